"""Who has asked to be let in, who brought the bot into a group, and the usernames that they are found by."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("chats", sa.Column("username", sa.Text(), nullable=False, server_default=""))
    op.add_column("chats", sa.Column("asked_at", sa.Double(), nullable=True))
    op.add_column("chats", sa.Column("sponsor_id", sa.BigInteger(), nullable=True))
    # A stranger counted as told for a day.
    op.execute(
        "UPDATE chats SET asked_at ="
        " (SELECT until - 86400 FROM notices WHERE chat_id = chats.id AND name = 'private')"
    )
