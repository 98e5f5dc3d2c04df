"""A chat's habits, who answered a reminder, and messages that a later one has replaced."""

import sqlalchemy as sa
from alembic import op

ONE_SHOTS = sa.text("one_shot AND number IS NOT NULL")


def upgrade() -> None:
    op.add_column("chats", sa.Column("country", sa.Text(), nullable=True))
    for name in ("default_time", "quiet_from", "quiet_until"):
        op.add_column("chats", sa.Column(name, sa.Text(), nullable=True))
    op.add_column("runs", sa.Column("answerer", sa.Text(), nullable=True))
    op.create_index(
        "ix_runs_one_shots", "runs", ["chat_id", "due_at"], sqlite_where=ONE_SHOTS, postgresql_where=ONE_SHOTS
    )
    op.add_column("deliveries", sa.Column("retracted_at", sa.Double(), nullable=True))
