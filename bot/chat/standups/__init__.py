"""Check-ins in the chat: `commands` for /standup and the card, `answers` for prompts and digests."""
