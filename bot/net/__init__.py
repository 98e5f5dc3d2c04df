"""HTTP other than Telegram and the model: guarded downloads, and listening."""
