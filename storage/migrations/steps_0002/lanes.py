"""A chat's one line of unsent messages becomes a line for each lane and asker."""

import sqlalchemy as sa
from alembic import op

READY, PENDING = sa.text("ready_at IS NOT NULL"), sa.text("state = 'pending'")


def upgrade() -> None:
    op.add_column("deliveries", sa.Column("lane", sa.Text(), nullable=False, server_default="other"))
    op.add_column("deliveries", sa.Column("asker_id", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("deliveries", sa.Column("late_note", sa.Text(), nullable=True))
    op.execute("UPDATE deliveries SET lane = 'answer' WHERE urgent")
    op.execute("UPDATE deliveries SET lane = 'due' WHERE run_id IS NOT NULL AND state != 'delivered'")
    # The first release wrote the note into the text.
    op.execute("UPDATE deliveries SET late_note = '' WHERE state != 'delivered' AND text LIKE '%\nLate: %'")
    op.execute(
        "UPDATE deliveries SET ready_at = created_at WHERE ready_at IS NULL AND id IN"
        " (SELECT min(id) FROM deliveries WHERE state = 'pending' GROUP BY chat_id, lane)"
    )
    op.drop_index("ix_deliveries_ready", "deliveries")
    op.drop_column("deliveries", "urgent")
    for name, columns, where in [
        ("ix_deliveries_ready", ["lane", "ready_at"], READY),
        ("ix_deliveries_line", ["chat_id", "lane", "asker_id", "id"], PENDING),
    ]:
        op.create_index(name, "deliveries", columns, sqlite_where=where, postgresql_where=where)
