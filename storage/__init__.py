"""Tables, transactions and migrations, the same on SQLite and PostgreSQL."""

from storage import chats, imports, models, standups  # so that `Base.metadata` is always whole

__all__ = ["chats", "imports", "models", "standups"]
