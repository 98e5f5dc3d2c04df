"""Tables, transactions and migrations, the same on SQLite and PostgreSQL."""

from storage import models, standups  # so that `Base.metadata` is always whole

__all__ = ["models", "standups"]
