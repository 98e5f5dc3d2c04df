"""A table of the web page's links, sessions and calendar feeds."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "web_keys",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("chat_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("expires_at", sa.Double()),
        sa.ForeignKeyConstraint(["chat_id"], ["chats.id"], name="fk_web_keys_chat_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("digest", name="pk_web_keys"),
    )
    op.create_index("ix_web_keys_chat_id", "web_keys", ["chat_id"])
