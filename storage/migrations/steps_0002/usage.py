"""What the owner's charts show: tokens by day, and when a run's message arrived."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "usage",
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_usage"),
    )
    op.add_column("runs", sa.Column("delivered_at", sa.Double()))
