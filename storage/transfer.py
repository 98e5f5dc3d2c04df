"""A whole database as JSON lines: a header, then `{"<table>": {<row>}}` for each row, parents first.

Rows keep their ids, because buttons in chats carry them. So an export can only go into an empty database.
"""

import json
import re
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby, islice
from operator import itemgetter
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, Strict, TypeAdapter, ValidationError
from sqlalchemy import Column, Table, delete, func, insert, select, text
from sqlalchemy.exc import DataError, IntegrityError
from typing_extensions import TypedDict

from storage import schema, sequences
from storage.base import Base, Json, Moment
from storage.database import Queue, StorageError, Transaction, cause
from storage.imports import Import
from storage.models import Access, Invitation, JobState, Kind, Progress, Status
from storage.typed_json import TypedJson

VERSION = 1
BATCH = 1000
OPENING = re.compile(r'\s*\{.*"format"\s*:\s*"cronogram"')
# Leases and roles describe running processes, and an invitation is a secret that is made afresh.
LEFT_BEHIND = ("leases", "roles", "invitations")
# With any other word in these, a row would be stored and never acted on.
WORDS = {
    "chats.access": Access,
    "jobs.kind": Kind,
    "jobs.state": JobState,
    "runs.kind": Kind,
    "runs.status": Status,
    "runs.delivery": Progress,
    "deliveries.state": Progress,
}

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


def describe(tx: Transaction) -> Header:
    return Header(
        revision=schema.revisions()[-1],
        id=uuid.uuid4(),
        exported_at=tx.now,
        rows={t.name: tx.execute(select(func.count()).select_from(t)).scalar_one() for t in _tables()},
        last_ids=sequences.last_ids(tx.connection()),
    )


def dump(tx: Transaction, header: Header, advance: Advance) -> Iterator[str]:
    """The lines, in ASCII, which no editor or shell can garble. `tx` is the snapshot that gave `header`."""
    encode = json.JSONEncoder(separators=(",", ":"), default=datetime.isoformat).encode
    yield header.model_dump_json() + "\n"
    for table in _tables():
        query = select(*_columns(table)).order_by(*table.primary_key).execution_options(yield_per=BATCH)
        result = tx.execute(query)
        names = list(result.keys())
        for batch in result.partitions():
            yield "".join(encode({table.name: dict(zip(names, row, strict=True))}) + "\n" for row in batch)
            advance(len(batch))


def read_header(line: str) -> Header:
    try:
        given = json.loads(line)
        if int(given["version"]) != VERSION or given["revision"] not in schema.revisions():
            raise StorageError("The export is from a newer Cronogram. Upgrade to import it.")
        return Header.model_validate(given)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise _broken("its first line cannot be read") from None


def load(tx: Transaction, header: Header, lines: Iterable[str], advance: Advance, *, dry_run: bool) -> bool:
    """Stores the lines that follow the header. False if this export was imported before."""
    if tx.on_postgres:
        tx.execute(text(f"LOCK TABLE {', '.join(table.name for table in _tables())} IN EXCLUSIVE MODE"))
    origin = f"export:{header.id}"
    if tx.get(Import, origin):
        return False
    if any(tx.execute(select(table).limit(1)).first() for table in _tables()):
        raise StorageError(
            "This database already holds data, and an export only goes into an empty one."
            " Point DATABASE_URL at a new database."
        )
    with tx.begin_nested() as attempt:
        _store(tx, header, lines, advance)
        if dry_run:
            attempt.rollback()
            return True
    tx.execute(delete(Invitation))
    tx.add(Import(origin=origin))
    sequences.continue_after(tx.connection(), header.last_ids)
    for queue in Queue:
        tx.wake(queue)
    return True


def _store(tx: Transaction, header: Header, lines: Iterable[str], advance: Advance) -> None:
    stored: Counter[str] = Counter()
    for table, group in groupby(_rows(lines), itemgetter(0)):
        while batch := [row for _, row in islice(group, BATCH)]:
            _insert(tx, table, batch)
            stored[table.name] += len(batch)
            advance(len(batch))
    if stored != Counter(header.rows):
        raise _broken(f"it is cut short or altered, with {stored.total():,} rows of {header.total:,}")


def _tables() -> list[Table]:
    return [table for table in Base.metadata.sorted_tables if table.name not in LEFT_BEHIND]


def _columns(table: Table) -> list[Column[Any]]:
    return [c for c in table.columns if not any(k.column.table.name in LEFT_BEHIND for k in c.foreign_keys)]


def _rows(lines: Iterable[str]) -> Iterator[tuple[Table, Json]]:
    readers = {table.name: (table, _row_reader(table)) for table in _tables()}
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        try:
            [(name, given)] = json.loads(line).items()
            table, reader = readers[name]
            row = reader.validate_python(given, extra="forbid")
        except ValidationError as error:
            problem = error.errors()[0]
            field = next(iter(problem["loc"]), "row")
            raise _broken(f"line {number}, {field!a}: {problem['msg']}") from None
        except (ValueError, LookupError, AttributeError, RecursionError):
            raise _broken(f"line {number} is cut short or is not a row") from None
        yield table, row


def _row_reader(table: Table) -> TypeAdapter[Json]:
    """SQLite would store any value in any column, so types are checked here."""
    fields = {column.name: _type_of(column) for column in _columns(table)}
    return TypeAdapter(TypedDict(table.name, fields))  # type: ignore[operator]


def _type_of(column: Column[Any]) -> Any:
    kind: Any
    if str(column) in WORDS:
        kind = WORDS[str(column)]
    elif isinstance(column.type, Moment):
        kind = Annotated[AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC))]
    elif isinstance(column.type, TypedJson):
        kind = dict[str, Any] | list[Any]
    elif column.type.python_type is str:
        kind = Annotated[str, Field(pattern=r"^[^\x00]*$")]
    else:
        kind = Annotated[Whole if column.type.python_type is int else column.type.python_type, Strict()]
    if column.nullable:
        return Annotated[kind | None, Field(default=None)]
    # An export from an earlier version lacks the columns that were added since.
    default = getattr(column.default, "arg", ...)
    return Annotated[kind, Field(default=default)]


def _insert(tx: Transaction, table: Table, rows: list[Json]) -> None:
    try:
        tx.execute(insert(table), rows)
    except (IntegrityError, DataError) as error:
        raise _broken(f"its {table.name} do not fit ({cause(error)})") from None


def _broken(why: str) -> StorageError:
    return StorageError(f"The export is broken: {why}. Nothing was imported.")
