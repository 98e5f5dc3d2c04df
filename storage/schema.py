"""Opening a database: checking it, creating it, and migrating it after a backup."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    NullPool,
    String,
    Table,
    create_engine,
    func,
    insert,
    inspect,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError

from storage import exports, sequences
from storage.base import Base
from storage.database import LEASE_LABEL, Database, StorageError, cause

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
MIGRATION_LOCK = 0x63726F6E6F  # any number that all workers agree on
WORKERS = f"""
    SELECT count(*) FROM leases, pg_stat_activity
    WHERE application_name = '{LEASE_LABEL}' || id AND datname = current_database()"""

version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


class Unusable(StorageError):
    """The text is the driver's, and does not say what to do."""


@contextmanager
def open_database(url: str, *, worker: bool = False, create: bool = False) -> Iterator[Database]:
    """Yields an up-to-date database. Only `worker` and `create` may create or migrate it.

    A worker has a SQLite file to itself.
    """
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(url, worker=worker)))
        with explaining(database):
            if database.path:
                if worker or create:
                    _create_file(database.path)
                    check_writable(database.path)
                check_file(database.path)
                if worker:
                    stack.enter_context(_lock(database.path))
            if worker or create:
                was_there = _bring_up_to_date(database, locked=worker)
                log.info("%s the database %s", "opened" if was_there else "created", place(database))
            else:
                _require_up_to_date(database)
        yield database


def exists(url: str) -> bool:
    with closing(Database(url)) as database, explaining(database):
        if database.path and not database.path.exists():
            return False
        return _found(database) is not None


@contextmanager
def explaining(database: Database) -> Iterator[None]:
    """Turns a failure to use the database into a `StorageError`."""
    try:
        yield
    except Timeout:
        raise StorageError(f"Another Cronogram is already running on {place(database)}.") from None
    except (DBAPIError, OSError, sqlite3.Error) as error:
        raise unusable(database, error) from None


def unusable(database: Database, error: Exception) -> StorageError:
    reason = cause(error) if isinstance(error, DBAPIError) else error
    return Unusable(f"Cannot use the database {place(database)} (DATABASE_URL): {reason}")


def has_postgres_workers(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql" and bool(connection.scalar(text(WORKERS)))


def place(database: Database) -> str:
    """Where the database is, without its password."""
    return str(database.path.absolute() if database.path else database.engine.url.set(query={}))


def revisions() -> list[str]:
    """Migration files are named `<revision>_<subject>.py`, and sort in the order that they apply."""
    return sorted(file.name.partition("_")[0] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(connection: Connection, revision: str = "head") -> None:
    from alembic import command, config  # 10 MB that an up-to-date database never needs

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, revision)


@cache
def tables_at(revision: str) -> MetaData:
    if revision == revisions()[-1]:
        return Base.metadata
    tables = MetaData()
    with create_engine("sqlite://", poolclass=NullPool).connect() as connection:
        migrate(connection, revision)
        tables.reflect(connection)
    return tables


def check_file(path: Path) -> None:
    if not path.exists():
        raise _missing(str(path))
    with closing(sqlite3.connect(path, timeout=30)) as connection:
        # SQLite notices missing pages by itself, but reads the rest of a partial one as zeros.
        connection.execute("PRAGMA schema_version")
        if path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0]:
            raise sqlite3.DatabaseError("the file is cut short")
        connection.execute("SELECT 1 FROM sqlite_master")


def check_writable(path: Path) -> None:
    """SQLite opens such a file without complaint, and each write would then look like a passing outage."""
    for each in (path, *(Path(f"{path}-{part}") for part in ("wal", "shm")), path.resolve().parent):
        if each.exists() and not os.access(each, os.W_OK):
            raise StorageError(f"Cannot write to {each.absolute()} (DATABASE_URL). Check its owner and mode.")


def backup_name(database: Database) -> Path:
    """A SQLite file is copied beside itself. PostgreSQL is exported to the bot's data folder."""
    now = f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"
    if database.path:
        return Path(f"{database.path}.{now}.backup")
    return user_data_path("cronogram") / f"postgresql.{now}.jsonl"


def back_up(source: Path, target: Path) -> None:
    """Copies a SQLite database consistently, even while it is written to. Never overwrites."""
    target.touch(0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
            original.backup(copy)
    except BaseException:
        target.unlink()
        raise


def _missing(where: str) -> StorageError:
    return StorageError(f"There is no database at {where} (DATABASE_URL). `cronogram run` makes one.")


def _lock(path: Path) -> FileLock:
    return FileLock(f"{path.resolve()}.lock", blocking=False, mode=0o600)


def _create_file(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)


def _revision(connection: Connection) -> str | None:
    """None for a database that has none of our tables yet."""
    tables = set(inspect(connection).get_table_names())
    found: str | None = connection.scalar(select(version)) if version.name in tables else None
    if found and found not in revisions():
        if "deliveries" not in tables:
            raise StorageError("DATABASE_URL names another program's database, which has migrations too.")
        raise StorageError(f"The database is from a newer Cronogram (format {found}). Upgrade to open it.")
    # A PostgreSQL database may be shared with other programs; a file may not.
    in_the_way = tables if connection.dialect.name == "sqlite" else tables & set(Base.metadata.tables)
    if in_the_way and not found:
        raise StorageError(f"DATABASE_URL names another program's database, with a table {min(in_the_way)}.")
    return found


def _found(database: Database) -> str | None:
    with database.snapshot() as tx:
        if tx.on_postgres and (encoding := tx.scalar(text("SHOW server_encoding"))) != "UTF8":
            raise StorageError(
                f"The database at DATABASE_URL is in {encoding}, which cannot hold people's messages."
                " Make one with `createdb -E UTF8 -T template0 NAME`."
            )
        return _revision(tx.connection())


def _require_up_to_date(database: Database) -> None:
    found = _found(database)
    if not found:
        raise _missing(place(database))
    if found != revisions()[-1]:
        raise StorageError("The database is from an older Cronogram. `cronogram run` migrates it.")


def _bring_up_to_date(database: Database, *, locked: bool) -> bool:
    """False if it was empty."""
    found = _found(database)
    if database.path:
        with closing(database.engine.raw_connection()) as raw:
            raw.cursor().execute("PRAGMA journal_mode=WAL")
    if found == revisions()[-1]:
        return True
    if found and database.path:
        with ExitStack() if locked else _lock(database.path):
            back_up(database.path, backup := backup_name(database))
            log.info("migrating from format %s; the backup is %s", found, backup.absolute())
            migrate_file(database)
        return True
    with database.engine.begin() as connection:
        if not database.path:
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        found = _revision(connection)  # another worker may have come first
        if not found:
            Base.metadata.create_all(connection)
            version.create(connection, checkfirst=True)
            connection.execute(insert(version).values(version_num=revisions()[-1]))
        elif found != revisions()[-1]:
            _migrate_postgres(connection, found, backup_name(database))
    return found is not None


def _migrate_postgres(connection: Connection, found: str, backup: Path) -> None:
    """The backup is an export in the old format, which the version that wrote the database can import."""
    if has_postgres_workers(connection):
        raise StorageError("An older Cronogram is running on this database. Stop all its workers to upgrade.")
    tables = exports.carried(tables_at(found))
    connection.execute(text(f"LOCK TABLE {', '.join(table.name for table in tables)} IN EXCLUSIVE MODE"))
    # Writing the backup and converting rows leave the connection idle for as long as they take.
    connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '10min'"))
    header = exports.describe(connection, found, tables)
    try:
        backup.parent.mkdir(0o700, parents=True, exist_ok=True)
        exports.save(backup, exports.dump(connection, header, tables, lambda _: None))
    except OSError as error:
        raise StorageError(
            f"The database was not migrated, since its backup cannot be written to {backup.parent}:"
            f" {error.strerror}. Mend that, or name another folder in XDG_DATA_HOME."
        ) from None
    log.info("migrating from format %s; the backup is %s", found, backup)
    migrate(connection)


def migrate_file(database: Database) -> None:
    """SQLite alters a table by copying and dropping it. That must neither cascade nor restart its ids."""
    with database.engine.connect() as connection:
        connection.detach()  # so that nothing else gets a connection without foreign keys
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        with connection.begin():
            last_ids = sequences.last_ids(connection)
            migrate(connection)
            sequences.continue_after(connection, last_ids)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise sqlite3.IntegrityError("the migration would orphan rows, so it was undone")
