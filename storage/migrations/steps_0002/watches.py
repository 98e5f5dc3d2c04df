"""A task keeps what its sources last said."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("jobs", sa.Column("watch", sa.JSON(), nullable=True))
