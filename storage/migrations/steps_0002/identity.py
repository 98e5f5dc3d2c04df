"""The database learns its bot at the next start, and an update's id may come again for another update."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "identity",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("bot_id", sa.BigInteger(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_identity"),
    )
    with op.batch_alter_table("updates") as updates:
        updates.alter_column("telegram_id", existing_type=sa.BigInteger(), nullable=True)
        updates.add_column(sa.Column("source", sa.Text(), nullable=True))
