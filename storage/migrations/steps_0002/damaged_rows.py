"""A table for damaged rows. Those damaged already go there, so that later steps can read the rest."""

import json
import logging
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

log = logging.getLogger(__name__)

TAKE_OUT = object()
# Each JSON column's type and the type of its items, and what a damaged cell becomes.
COLUMNS: dict[str, tuple[type, type, Any]] = {
    "chats.memory": (list, str, []),
    "conversations.exchanges": (list, dict, []),
    "deliveries.document": (dict, str, None),
    "deliveries.entities": (list, dict, []),
    "deliveries.markup": (dict, str, None),
    "deliveries.sources": (list, str, []),
    "jobs.sources": (list, str, []),
    "members.days_away": (list, str, []),
    "questions.choices": (list, str, TAKE_OUT),
    "questions.payload": (dict, str, TAKE_OUT),
    "rounds.attendance": (dict, str, {}),
    "rounds.questions": (list, str, []),
    "standups.days_off": (list, str, []),
    "standups.questions": (list, str, []),
    "turns.event": (dict, str, TAKE_OUT),
    "turns.transcript": (dict, str, None),
    "updates.event": (dict, str, None),
}
KEYS = {"conversations": ["chat_id", "thread_id"], "members": ["job_id", "person_id"], "standups": ["job_id"]}


def upgrade() -> None:
    copies = op.create_table(
        "damaged_rows",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("chat_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("found_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["chat_id"], ["chats.id"], name="fk_damaged_rows_chat_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_damaged_rows"),
    )
    for place in COLUMNS:
        _repair(place, copies)


def _repair(place: str, copies: sa.Table) -> None:
    connection = op.get_bind()
    name, column = place.split(".")
    kind, item_kind, substitute = COLUMNS[place]
    key = KEYS.get(name, ["id"])
    table = sa.table(name, sa.column(column, sa.JSON(none_as_null=True)), *map(sa.column, key))
    cells = sa.select(sa.cast(table.c[column], sa.Text), *table.c[tuple(key)]).where(
        table.c[column].is_not(None)
    )
    rows = connection.execute(cells.execution_options(yield_per=1000))
    for values in [values for text, *values in rows if not _is_sound(text, kind, item_kind)]:
        where = dict(zip(key, values, strict=True))
        whole_row = sa.select(sa.text("*")).select_from(table).filter_by(**where)
        row = connection.execute(whole_row).mappings().one()
        chat_id = row["id"] if name == "chats" else row.get("chat_id")
        content = json.dumps(dict(row), default=str)
        connection.execute(
            copies.insert().values(chat_id=chat_id, place=place, content=content, found_at=time.time())
        )
        mend = table.delete() if substitute is TAKE_OUT else table.update().values({column: substitute})
        connection.execute(mend.filter_by(**where))
        log.error("%s of %s was damaged, and a copy of its row is in damaged_rows", place, where)


def _is_sound(text: str, kind: Any, item_kind: type) -> bool:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return False
    return isinstance(value, kind) and all(isinstance(item, item_kind) for item in value)
