"""A chat's language and clock."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("chats", sa.Column("language", sa.Text(), nullable=False, server_default=""))
    for flag in ("has_chosen_language", "twelve_hour"):
        op.add_column("chats", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    # A group that has been spoken to in English must not change with whoever happens to write next.
    op.execute("UPDATE chats SET language = 'en' WHERE telegram_id < 0")
