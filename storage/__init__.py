"""Tables, transactions and migrations, the same on SQLite and PostgreSQL."""

from storage import chats, identity, imports, models  # so that `Base.metadata` is always whole

__all__ = ["chats", "identity", "imports", "models"]
