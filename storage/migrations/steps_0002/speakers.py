"""A table of who has been heard in each group."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "speakers",
        sa.Column("chat_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("person_id", sa.BigInteger(), nullable=False),
        sa.Column("heard_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["chat_id"], ["chats.id"], name="fk_speakers_chat_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("chat_id", "person_id", name="pk_speakers"),
    )
