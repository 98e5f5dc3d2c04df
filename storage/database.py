"""Connections and transactions.

A transaction is a plain function run on a thread: no `await`, and so no network call, can split one.
"""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from enum import StrEnum, auto
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Insert, create_engine, event, func, make_url, select
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.orm import Session

from storage import repairs
from storage.base import Base
from storage.models import Lease
from storage.typed_json import DamagedCell

T = TypeVar("T")
log = logging.getLogger(__name__)

CHANNEL = "cronogram"
LEASE_LABEL = "cronogram lease "  # with its id, names the connections that work under a lease
POSTGRES_THREADS = 4
LONGEST_RETRY_PAUSE = 2.0
POSTGRES_CONNECTION = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "tcp_user_timeout": 10_000,
    "client_encoding": "utf8",
}
# Frees the locks of a worker that froze with no lease to be evicted by, such as while migrating.
# It is no startup option, since PgBouncer refuses those and DATABASE_URL may have its own.
WORKER_SESSION = "SET idle_in_transaction_session_timeout = '10s'"
# PostgreSQL's codes for a write that failed, as over a quota, and for a server that has become read-only.
UNWRITABLE = ("XX000", "25006")


class StorageError(Exception):
    """The database cannot be used; the text says why in one line."""


class LeaseLost(Exception):
    """Other workers may have taken over this one's work, so it must drop all that it has in hand."""


class Queue(StrEnum):
    OUTBOX = auto()
    TURNS = auto()
    INBOX = auto()
    JOBS = auto()


class Transaction(Session):
    def __init__(self, engine: Engine, lease_id: int | None = None) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.now = datetime.now(UTC)
        self.lease_id = lease_id
        self.on_postgres = engine.name == "postgresql"
        self.woken: set[Queue] = set()
        self.before_commit: set[Callable[[Transaction], None]] = set()
        self.erases = False  # what it deletes must not stay behind in SQLite's write-ahead log

    def wake(self, queue: Queue) -> None:
        """Tells whoever serves the queue, once this commits, that there is work."""
        self.woken.add(queue)

    def isolate(
        self, items: Sequence[T], work: Callable[[Sequence[T]], None], give_up: Callable[[T], None]
    ) -> None:
        """Does `work` on all the items at once, but lets no single bad item fail the others."""
        try:
            with self.begin_nested():
                work(items)
        except Exception as error:
            if is_transient(error):
                raise
            if len(items) > 1:
                self.isolate(items[: len(items) // 2], work, give_up)
                self.isolate(items[len(items) // 2 :], work, give_up)
            else:
                log.exception("giving up on one %s", type(items[0]).__name__)
                give_up(items[0])

    def insert_new(self, model: type[Base], rows: list[dict[str, Any]]) -> None:
        """Inserts the rows that no unique constraint already has."""
        self.execute(_insert_new(model, self.on_postgres), rows)


@cache
def _insert_new(model: type[Base], on_postgres: bool) -> Insert:
    dialect = import_module(f"sqlalchemy.dialects.{'postgresql' if on_postgres else 'sqlite'}")
    statement: Insert = dialect.insert(model).on_conflict_do_nothing()
    return statement


class Database:
    def __init__(self, url: str, *, worker: bool = False) -> None:
        parsed = make_url(url)
        self.path = Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None
        if self.path:
            self.engine = create_engine(parsed, hide_parameters=True, connect_args={"timeout": 30})
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        else:
            arguments = {
                name: value for name, value in POSTGRES_CONNECTION.items() if name not in parsed.query
            }
            try:
                self.engine = create_engine(parsed, hide_parameters=True, connect_args=arguments)
            except ImportError:
                raise StorageError(
                    "PostgreSQL needs the `postgres` extra: pip install '.[postgres]'"
                ) from None
            if worker:
                event.listen(self.engine, "connect", _configure_postgres_worker)
        self.lease_id: int | None = None
        self._log_holds_erased = worker  # it may have been killed just after erasing
        self._threads = ThreadPoolExecutor(1 if self.path else POSTGRES_THREADS, "database")
        self._signals: defaultdict[Queue, asyncio.Event] = defaultdict(asyncio.Event)

    @contextmanager
    def transaction(self, lease_id: int | None = None) -> Iterator[Transaction]:
        """Commits when the block ends. With a lease, it runs only while that lease stands."""
        with Transaction(self.engine, lease_id) as tx, tx.begin():
            if lease_id and tx.on_postgres:
                _fence(tx, lease_id)
            yield tx
            for step in tx.before_commit:
                step(tx)
            if tx.woken and tx.on_postgres:
                tx.execute(select(func.pg_notify(CHANNEL, " ".join([str(lease_id), *tx.woken]))))
        if self.path and (tx.erases or self._log_holds_erased):
            self._log_holds_erased = not self._empty_log()

    def _empty_log(self) -> bool:
        """False while a reader, such as an export, needs the log. That is not waited for."""
        assert self.path
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.path, timeout=0)) as connection:
            is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not is_busy
        return False

    def snapshot(self) -> Transaction:
        """A consistent view for long reads, which holds up no writer. Use it in a `with` block."""
        options = {"read_only": True} if self.path else {"isolation_level": "REPEATABLE READ"}
        return Transaction(self.engine.execution_options(**options))

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Runs `work(tx, *arguments)` as one transaction, getting past an outage or a damaged cell.

        `work` may be run again, so it must change nothing but the database.
        """
        lease_id, pause = self.lease_id, 0.02

        def once() -> tuple[T, set[Queue]]:
            with self.transaction(lease_id) as tx:
                return work(tx, *arguments), tx.woken

        def attempt() -> tuple[T, set[Queue]]:
            while True:
                try:
                    return once()
                except DamagedCell as damaged:
                    if not self.repair(damaged):  # another worker has just done it
                        return once()

        while True:
            try:
                result, woken = await asyncio.get_running_loop().run_in_executor(self._threads, attempt)
            except DBAPIError as error:
                if not is_transient(error):
                    raise
                log.warning("database unavailable: %s", cause(error))
                await asyncio.sleep(pause)
                pause = min(pause * 2, LONGEST_RETRY_PAUSE)
            else:
                self.wake(*(queue for queue in Queue if queue in woken))
                return result

    def repair(self, damaged: DamagedCell) -> int:
        """Repairs every damaged cell of that one's type, and returns their number."""
        with self.transaction() as tx:
            return repairs.repair(tx, damaged.kind)

    def wake(self, *queues: Queue) -> None:
        for queue in queues:
            self._signals[queue].set()

    async def wait(self, queue: Queue, until: datetime | None = None, most: float | None = 5) -> None:
        """Returns when the queue is woken, at `until`, or after `most` seconds as a safety net."""
        if until and most:
            most = min(most, (until - datetime.now(UTC)).total_seconds())
        with suppress(TimeoutError):
            async with asyncio.timeout(most):
                await self._signals[queue].wait()
        self._signals[queue].clear()

    def close(self) -> None:
        self._threads.shutdown()
        self.engine.dispose()


def is_transient(error: BaseException) -> bool:
    """Whether `Database.run` can get past the error by running the whole transaction again."""
    if not isinstance(error, DBAPIError):
        return isinstance(error, DamagedCell)
    is_unwritable = getattr(error.orig, "sqlstate", None) in UNWRITABLE
    return isinstance(error, OperationalError) or error.connection_invalidated or is_unwritable


def cause(error: DBAPIError) -> str:
    """The driver's own first line, which unlike the rest quotes no data."""
    return str(error.orig).partition("\n")[0]


def _fence(tx: Transaction, lease_id: int) -> None:
    """Keeps the lease from being reaped until `tx` ends, and labels `tx` so that it can be evicted."""
    label = func.set_config("application_name", f"{LEASE_LABEL}{lease_id}", True)
    standing = select(label).where(Lease.id == lease_id).with_for_update(read=True, key_share=True)
    if tx.scalar(standing) is None:
        raise LeaseLost("another worker ended it")


def _configure_postgres_worker(connection: Any, _: object) -> None:
    connection.execute(WORKER_SESSION)
    connection.commit()


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None
    # By default, one cell that is not UTF-8 would fail every query that meets it.
    connection.text_factory = lambda cell: cell.decode("utf-8", "replace")
    # Without `temp_store`, a savepoint writes each page that it may have to restore to a temporary file.
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", "temp_store=MEMORY"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A deferred transaction that reads and then writes fails at once, whatever the busy timeout.
    read_only = connection.get_execution_options().get("read_only")
    connection.exec_driver_sql("BEGIN" if read_only else "BEGIN IMMEDIATE")
