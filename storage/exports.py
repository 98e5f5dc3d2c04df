"""A whole database as JSON lines: a header, then `{"<table>": {<row>}}` for each row, parents first.

An export has the tables of one revision, and the values as they are stored, whatever they mean to the models.
"""

import json
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Double,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    cast,
    func,
    select,
)
from sqlalchemy.types import TypeEngine

from storage import sequences
from storage.base import Moment

VERSION = 1
BATCH = 1000
# Leases, roles and the clock mark describe running processes. An invitation is a secret that is made afresh.
LEFT_BEHIND = ("leases", "roles", "clock_marks", "invitations", "alembic_version")

Advance = Callable[[int], object]  # is told of each batch of rows
Whole = Annotated[int, Field(ge=-(2**63), lt=2**63)]


class Header(BaseModel):
    format: Literal["cronogram"] = "cronogram"
    version: int = VERSION
    revision: str
    id: uuid.UUID
    exported_at: datetime
    rows: dict[str, int]
    last_ids: dict[str, Whole]

    @property
    def total(self) -> int:
        return sum(self.rows.values())


class _StoredJson(TypeDecorator[Any]):
    """Any JSON. A damaged cell is read as a string, and is repaired wherever it is next used."""

    impl = JSON
    cache_ok = True

    def column_expression(self, column: Any) -> Any:
        return cast(column, _JsonText)


class _JsonText(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: object) -> Any:
        try:
            return None if value is None else json.loads(value)
        except (ValueError, RecursionError):
            return value


@cache
def carried(metadata: MetaData) -> list[Table]:
    """The tables and columns that an export holds, parents first."""
    plain = MetaData()
    return [
        Table(table.name, plain, *(_plain(column) for column in table.columns if _is_carried(column)))
        for table in metadata.sorted_tables
        if table.name not in LEFT_BEHIND
    ]


def describe(connection: Connection, revision: str, tables: list[Table]) -> Header:
    return Header(
        revision=revision,
        id=uuid.uuid4(),
        exported_at=datetime.now(UTC),
        rows={t.name: connection.execute(select(func.count()).select_from(t)).scalar_one() for t in tables},
        last_ids=sequences.last_ids(connection),
    )


def dump(connection: Connection, header: Header, tables: list[Table], advance: Advance) -> Iterator[str]:
    """The lines, in ASCII, which no editor or shell can garble. Use the snapshot that gave `header`."""
    encode = json.JSONEncoder(separators=(",", ":"), default=lambda time: time.isoformat()).encode
    yield header.model_dump_json() + "\n"
    for table in tables:
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=BATCH)
        names = table.columns.keys()
        for batch in connection.execute(query).partitions():
            yield "".join(encode({table.name: dict(zip(names, row, strict=True))}) + "\n" for row in batch)
            advance(len(batch))


def save(path: Path, lines: Iterable[str]) -> None:
    """Writes a new file that only its owner can read, and that is left behind only if it is whole."""
    path.touch(0o600, exist_ok=False)
    try:
        with path.open("w", encoding="ascii", newline="\n") as file:
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def _is_carried(column: Column[Any]) -> bool:
    return not any(key.column.table.name in LEFT_BEHIND for key in column.foreign_keys)


def _plain(column: Column[Any]) -> Column[Any]:
    stored: TypeEngine[Any] = column.type
    while isinstance(stored, TypeDecorator):
        stored = stored.impl_instance
    if isinstance(stored, JSON):
        stored = _StoredJson(none_as_null=column.nullable)
    elif isinstance(stored, Double):
        stored = Moment()
    default = getattr(column.default, "arg", None)
    return Column(
        column.name,
        stored,
        primary_key=column.primary_key,
        nullable=column.nullable,
        default=default if isinstance(default, str | int) else None,
    )
