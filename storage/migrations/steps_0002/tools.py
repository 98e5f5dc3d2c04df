"""A task keeps the list of servers' tools that its card showed."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    for table in ("jobs", "runs"):
        op.add_column(table, sa.Column("tools", sa.JSON(), nullable=True))
