"""A reminder keeps the files that it brings back."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    for table in ("jobs", "runs"):
        op.add_column(table, sa.Column("enclosure", sa.JSON(), nullable=True))
    op.add_column("deliveries", sa.Column("files", sa.JSON(), nullable=True))
