"""Alembic's entry point. The caller supplies the connection and its transaction."""

from alembic import context

from storage.base import Base

context.configure(
    context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True
)
context.run_migrations()
