"""Finding cells of JSON or time that cannot be read, and getting them out of the way of all the others."""

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, ForeignKey, Text, cast, delete, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from storage.base import Base, Id, IsoText, Moment
from storage.typed_json import UNREADABLE, TypedJson

log = logging.getLogger(__name__)

BATCH = 1000
# A job must not fire at a guessed time. With no schedule it counts as unreadable, and its chat is told.
ALSO_RESET = {"jobs.next_at": {"schedule": ""}}

Codec = TypedJson | Moment | IsoText


class DamagedRow(Base, kw_only=True):
    """A row as it was found, for an operator to salvage."""

    __tablename__ = "damaged_rows"

    id: Mapped[Id] = mapped_column(init=False)
    chat_id: Mapped[int | None] = mapped_column(ForeignKey("chats.id", ondelete="CASCADE"))
    place: Mapped[str]  # table.column
    content: Mapped[str]
    found_at: Mapped[datetime]


class Damage(NamedTuple):
    column: Column[Any]
    codec: Codec
    key: dict[str, Any]


def _find(tx: Session, kind: Any) -> Iterator[Damage]:
    for table in Base.metadata.sorted_tables:
        for column in table.columns:
            if isinstance(codec := column.type, Codec) and codec.kind == kind:
                cells = select(cast(column, Text), *table.primary_key).where(column.is_not(None))
                for text, *key in tx.execute(cells.execution_options(yield_per=BATCH)):
                    try:
                        codec.read(text)
                    except UNREADABLE:
                        yield Damage(column, codec, dict(zip(table.primary_key.c.keys(), key, strict=True)))


def repair(tx: Session, kind: Any) -> int:
    """Reads every cell of that type. Returns how many were damaged."""
    found = list(_find(tx, kind))
    for damage in found:
        _set_aside(tx, damage)
    return len(found)


def _set_aside(tx: Session, damage: Damage) -> None:
    column, table = damage.column, damage.column.table
    whole_row = select(*map(_as_stored, table.columns)).filter_by(**damage.key)
    row = tx.execute(whole_row.select_from(table).with_for_update()).mappings().first()
    if row is None:
        return
    chat_id = row["id"] if table.name == "chats" else row.get("chat_id")
    content = json.dumps(dict(row), default=str)
    tx.add(DamagedRow(chat_id=chat_id, place=str(column), content=content, found_at=datetime.now(UTC)))
    if substitutes := list(_substitutes(damage)):
        mended = {column.name: substitutes[0]} | ALSO_RESET.get(str(column), {})
        tx.execute(update(table).filter_by(**damage.key).values(mended))
    else:
        tx.execute(delete(table).filter_by(**damage.key))
    outcome = "the cell was reset" if substitutes else "the row was taken out"
    log.error("%s of %s was damaged: %s, and a copy is in damaged_rows", column, damage.key, outcome)


def _as_stored(column: Column[Any]) -> ColumnElement[Any]:
    return cast(column, Text).label(column.name) if isinstance(column.type, Codec) else column


def _substitutes(damage: Damage) -> Iterator[Any]:
    """The values that could stand in for the cell, best first."""
    match damage.codec:
        case Moment():
            yield datetime.now(UTC)
        case TypedJson(essential=True):
            return
        case TypedJson(substitute=substitute) if substitute is not None:
            yield substitute
    if damage.column.nullable:
        yield None
    for empty in ("[]", "{}"):
        with suppress(*UNREADABLE):
            yield damage.codec.read(empty)
