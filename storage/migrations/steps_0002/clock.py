"""Adds the record of what the clock last said."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "clock_marks",
        sa.Column("id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("before_jump", sa.Double),
        sa.PrimaryKeyConstraint("id", name="pk_clock_marks"),
    )
