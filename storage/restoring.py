"""Loading an export. Rows keep their ids, because buttons carry them, so the database must be empty.

An older export is loaded into a scratch file of its own revision and migrated there, like any database.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from pydantic import AwareDatetime, Field, Strict, TypeAdapter, ValidationError
from sqlalchemy import JSON, Boolean, Column, Connection, Table, column, delete, select, text
from sqlalchemy.exc import DataError, IntegrityError
from typing_extensions import TypedDict

from storage import exports, identity, schema, sequences
from storage.base import Base, Json, Moment
from storage.database import Database, Queue, StorageError, Transaction, cause
from storage.exports import Advance, Header, Whole
from storage.identity import Identity
from storage.imports import Import
from storage.models import Access, Invitation, JobState, Kind, Progress, Status

OPENING = re.compile(r'\s*\{.*"format"\s*:\s*"cronogram"')
# With any other word in these, a row would be stored and never acted on.
WORDS = {
    ("chats", "access"): Access,
    ("jobs", "kind"): Kind,
    ("jobs", "state"): JobState,
    ("runs", "kind"): Kind,
    ("runs", "status"): Status,
    ("runs", "delivery"): Progress,
    ("deliveries", "state"): Progress,
}


def read_header(line: str) -> Header:
    try:
        given = json.loads(line)
        if int(given["version"]) != exports.VERSION or given["revision"] not in schema.revisions():
            raise StorageError("The export is from a newer Cronogram. Upgrade to import it.")
        return Header.model_validate(given)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise _broken("its first line cannot be read") from None


def load(tx: Transaction, header: Header, lines: Iterable[str], advance: Advance, *, dry_run: bool) -> bool:
    """Stores the lines that follow the header. False if this export was imported before."""
    tables = exports.carried(Base.metadata)
    if tx.on_postgres:
        tx.execute(text(f"LOCK TABLE {', '.join(table.name for table in tables)} IN EXCLUSIVE MODE"))
    origin = f"export:{header.id}"
    if tx.get(Import, origin):
        return False
    if any(tx.execute(select(table).limit(1)).first() for table in tables if table.name != "identity"):
        raise StorageError(
            "This database already holds data, and an export only goes into an empty one."
            " Point DATABASE_URL at a new database."
        )
    with tx.begin_nested() as attempt:
        owners = tx.execute(delete(Identity).returning(Identity.bot_id, Identity.username)).all()
        if header.revision == schema.revisions()[-1]:
            _store(tx.connection(), tables, header, lines, advance)
            last_ids = header.last_ids
        else:
            last_ids = _store_older(tx, tables, header, lines, advance)
        _check_words(tx)
        for bot_id, username in owners:  # a bot has started here already, and may be running
            identity.claim(tx, bot_id, username)
        if dry_run:
            attempt.rollback()
            return True
    tx.execute(delete(Invitation))
    tx.add(Import(origin=origin))
    sequences.continue_after(tx.connection(), last_ids)
    for queue in Queue:
        tx.wake(queue)
    return True


def _store(
    connection: Connection, tables: list[Table], header: Header, lines: Iterable[str], advance: Advance
) -> None:
    stored: Counter[str] = Counter()
    for table, group in groupby(_rows(tables, lines), itemgetter(0)):
        while batch := [row for _, row in islice(group, exports.BATCH)]:
            _insert(connection, table, _as_stored(connection, table, batch))
            stored[table.name] += len(batch)
            advance(len(batch))
    if stored != Counter(header.rows):
        raise _broken(f"it is cut short or altered, with {stored.total():,} rows of {header.total:,}")


def _store_older(
    tx: Transaction, tables: list[Table], header: Header, lines: Iterable[str], advance: Advance
) -> dict[str, int]:
    """Returns the last ids, which a migration may have moved on."""
    with _scratch_database() as scratch:
        with scratch.engine.begin() as connection:
            schema.migrate(connection, header.revision)
            _store(connection, exports.carried(schema.tables_at(header.revision)), header, lines, advance)
            sequences.continue_after(connection, header.last_ids)
        try:
            schema.migrate_file(scratch)
        except (ValueError, LookupError, TypeError, IntegrityError) as error:
            raise _broken(f"its rows cannot be migrated ({type(error).__name__})") from None
        with scratch.engine.begin() as connection:
            for table in tables:
                # Both databases take SQLite's cells as they are, except its booleans, which are numbers.
                cells = [column(c.name, c.type if isinstance(c.type, Boolean) else None) for c in table.c]
                rows = connection.execute(select(*cells).select_from(table))
                for batch in rows.partitions(exports.BATCH):
                    _insert(tx.connection(), table, list(map(tuple, batch)))
            # SQLite keeps no count for some of the tables for which PostgreSQL does.
            return header.last_ids | sequences.last_ids(connection)


@contextmanager
def _scratch_database() -> Iterator[Database]:
    with (
        TemporaryDirectory(prefix="cronogram-") as folder,
        closing(Database(f"sqlite:///{Path(folder, 'older.db')}")) as scratch,
        schema.explaining(scratch),
    ):
        yield scratch


def _check_words(tx: Transaction) -> None:
    for (table, name), words in WORDS.items():
        cell = Base.metadata.tables[table].c[name]
        if tx.scalar(select(1).where(cell.not_in(list(words))).limit(1)):
            raise _broken(f"one of its {table} has an unknown {name!a}")


def _rows(tables: list[Table], lines: Iterable[str]) -> Iterator[tuple[Table, Json]]:
    named = {table.name: table for table in tables}
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        try:
            [(name, given)] = json.loads(line).items()
            table = named[name]
            row = _row_reader(table).validate_python(given, extra="forbid")
        except ValidationError as error:
            problem = error.errors()[0]
            field = next(iter(problem["loc"]), "row")
            raise _broken(f"line {number}, {field!a}: {problem['msg']}") from None
        except (ValueError, LookupError, AttributeError, RecursionError):
            raise _broken(f"line {number} is cut short or is not a row") from None
        yield table, row


@cache
def _row_reader(table: Table) -> TypeAdapter[Json]:
    """SQLite would store any value in any column, so types are checked here."""
    fields = {column.name: _type_of(column) for column in table.columns}
    return TypeAdapter(TypedDict(table.name, fields))  # type: ignore[operator]


def _type_of(column: Column[Any]) -> Any:
    kind: Any
    if isinstance(column.type, Moment):
        kind = Annotated[AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC))]
    elif isinstance(getattr(column.type, "impl", None), JSON):
        kind = Any
    elif (kind := column.type.python_type) is str:
        kind = Annotated[str, Field(pattern=r"^[^\x00]*$")]
    elif kind in (int, bool):
        kind = Annotated[Whole if kind is int else bool, Strict()]
    if column.nullable:
        return Annotated[kind | None, Field(default=None)]
    return Annotated[kind, Field(default=getattr(column.default, "arg", ...))]


def _as_stored(connection: Connection, table: Table, rows: list[Json]) -> list[tuple[Any, ...]]:
    dialect, columns = connection.dialect, []
    for each in table.columns:
        values, convert = (
            map(itemgetter(each.name), rows),
            each.type.dialect_impl(dialect).bind_processor(dialect),
        )
        columns.append(map(convert, values) if convert else values)
    return list(zip(*columns, strict=True))


def _insert(connection: Connection, table: Table, rows: list[tuple[Any, ...]]) -> None:
    """Straight to the driver: SQLAlchemy's work on each row would double the time that an import takes."""
    names = ", ".join(f'"{each.name}"' for each in table.columns)
    marks = ", ".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(table.columns))
    try:
        connection.exec_driver_sql(f'INSERT INTO "{table.name}" ({names}) VALUES ({marks})', rows)
    except (IntegrityError, DataError) as error:
        raise _broken(f"its {table.name} do not fit ({cause(error)})") from None


def _broken(why: str) -> StorageError:
    return StorageError(f"The export is broken: {why}. Nothing was imported.")
