"""Telegram's side: the client, its events, formatted text and the outbox."""
