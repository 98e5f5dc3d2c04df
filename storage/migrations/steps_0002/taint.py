"""The mark on outside text is named for what it is. Its values stay as they are."""

from alembic import op


def upgrade() -> None:
    for table in ("jobs", "deliveries"):
        op.alter_column(table, "sources", new_column_name="taint")
