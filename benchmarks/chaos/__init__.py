"""Running the real bot under faults, and auditing what Telegram received."""
