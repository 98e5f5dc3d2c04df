"""Adds what each message last said, starting from the requests that jobs have kept."""

from zlib import crc32

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    wordings = op.create_table(
        "wordings",
        sa.Column("chat_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("message_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("command", sa.Text()),
        sa.Column("checksum", sa.BigInteger()),
        sa.Column("heard_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["chat_id"], ["chats.id"], name="fk_wordings_chat_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("chat_id", "message_id", name="pk_wordings"),
    )
    op.create_index("ix_wordings_heard_at", "wordings", ["heard_at"])
    requests = sa.text(
        "SELECT chat_id, request_id, request_text, created_at FROM jobs"
        " WHERE request_id IS NOT NULL AND request_text IS NOT NULL ORDER BY id"
    )
    latest = {
        (chat_id, message_id): {"checksum": crc32(str(text).encode()), "heard_at": created_at}
        for chat_id, message_id, text, created_at in op.get_bind().execute(requests)
    }
    op.bulk_insert(wordings, [{"chat_id": c, "message_id": m, **row} for (c, m), row in latest.items()])
