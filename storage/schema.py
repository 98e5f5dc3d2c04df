"""Opening a database: checking it, creating it, and migrating it after a backup."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Column, Connection, MetaData, String, Table, func, insert, inspect, select
from sqlalchemy.exc import DBAPIError

from storage.base import Base
from storage.database import Database, StorageError, cause

MIGRATIONS = Path(__file__).with_name("migrations")
MIGRATION_LOCK = 0x63726F6E6F  # any number that all workers agree on

version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


@contextmanager
def open_database(url: str, *, worker: bool = False, create: bool = False) -> Iterator[Database]:
    """Yields an up-to-date database. A `worker` creates it if need be, and has a SQLite file to itself."""
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(url, worker=worker)))
        place = database.path or database.engine.url.render_as_string(hide_password=True).partition("?")[0]
        try:
            if database.path:
                _prepare_file(database.path, create=worker or create)
                if worker:
                    stack.enter_context(_lock(database.path))
            _bring_up_to_date(database, locked=worker)
        except Timeout:
            raise StorageError(f"Another Cronogram is already running on {place}.") from None
        except DBAPIError as error:
            raise StorageError(f"Cannot use the database {place} (DATABASE_URL): {cause(error)}") from None
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"Cannot use the database {place} (DATABASE_URL): {error}") from None
        yield database


def revisions() -> list[str]:
    """Migration files are named `<revision>_<subject>.py`, and sort in the order that they apply."""
    return sorted(file.name.partition("_")[0] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(connection: Connection) -> None:
    from alembic import command, config  # 10 MB that an up-to-date database never needs

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")


def back_up(source: Path, target: Path) -> None:
    """Copies a SQLite database consistently, even while it is written to. Never overwrites."""
    target.touch(0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
            original.backup(copy)
    except BaseException:
        target.unlink()
        raise


def _lock(path: Path) -> FileLock:
    return FileLock(f"{path.resolve()}.lock", blocking=False, mode=0o600)


def _prepare_file(path: Path, *, create: bool) -> None:
    if not path.exists():
        if not create:
            raise StorageError(f"There is no database at {path} (DATABASE_URL). `cronogram run` makes one.")
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
    with closing(sqlite3.connect(path, timeout=30)) as connection:
        # SQLite notices missing pages by itself, but reads the rest of a partial one as zeros.
        connection.execute("SELECT 1 FROM sqlite_master")
        if path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0]:
            raise sqlite3.DatabaseError("the file is cut short")


def _revision(connection: Connection) -> str | None:
    found = connection.scalar(select(version)) if inspect(connection).has_table(version.name) else None
    if found and found not in revisions():
        raise StorageError(f"The database is from a newer Cronogram (format {found}). Upgrade to open it.")
    return found


def _bring_up_to_date(database: Database, *, locked: bool) -> None:
    head = revisions()[-1]
    with database.snapshot() as tx:
        found = _revision(tx.connection())
    if database.path:
        with closing(database.engine.raw_connection()) as raw:
            raw.cursor().execute("PRAGMA journal_mode=WAL")
    if found == head:
        return
    with ExitStack() as stack:
        if found and database.path:
            if not locked:
                stack.enter_context(_lock(database.path))
            back_up(database.path, Path(f"{database.path}.{found}-{datetime.now(UTC):%Y%m%dT%H%M%S}.backup"))
        connection = stack.enter_context(database.engine.begin())
        if not database.path:
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        if _revision(connection):
            migrate(connection)
        else:
            Base.metadata.create_all(connection)
            version.create(connection, checkfirst=True)
            connection.execute(insert(version).values(version_num=head))
