"""The way to and from Telegram: the inbox, the outbox and message formatting."""
