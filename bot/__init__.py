"""Everything that knows Telegram, the model or the terminal."""
