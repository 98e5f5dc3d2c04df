"""Members' shares, who made each job, rotations, channels, and messages about another chat."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "shares",
        sa.Column("chat_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("person_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("is_stopped", sa.Boolean(), nullable=False),
        sa.Column("tokens_day", sa.Text(), nullable=False),
        sa.Column("tokens_today", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["chat_id"], ["chats.id"], name="fk_shares_chat_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("chat_id", "person_id", name="pk_shares"),
    )
    for flag in ("is_channel", "only_admins_schedule"):
        op.add_column("chats", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    for table in ("jobs", "runs"):
        op.add_column(table, sa.Column("creator_name", sa.Text(), nullable=False, server_default=""))
        op.add_column(table, sa.Column("by_member", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("jobs", sa.Column("rotation", sa.JSON()))
    op.add_column("deliveries", sa.Column("managed_id", sa.BigInteger()))
    op.execute("UPDATE jobs SET creator_name = addressee WHERE addressee_id = creator_id")
