"""A job can be paused for a period."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("jobs", sa.Column("breaks", sa.JSON(), nullable=True))
