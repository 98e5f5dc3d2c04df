"""A lease on PostgreSQL. It ends when its connection closes (a kill) or it is not renewed (a freeze).

The same connection hears other workers' wake-ups. Expiry is judged on the server's clock.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg

from storage.database import CHANNEL, LEASE_LABEL, POSTGRES_CONNECTION, LeaseLost, Queue
from storage.leases import LeaseHolder

LEASE_SECONDS = 12
RENEW_SECONDS = 1

NOW = "extract(epoch FROM clock_timestamp())"
LOCK = "'leases'::regclass::oid::integer, id::integer"  # another schema may hold another bot
LABEL = f"'{LEASE_LABEL}' || id"
EXPIRED = f"renewed_at < {NOW} - %(seconds)s"

TAKE = f"""
    INSERT INTO leases (renewed_at) VALUES ({NOW})
    RETURNING id, pg_advisory_lock({LOCK}), set_config('application_name', {LABEL}, false)"""
RENEW = f"UPDATE leases SET renewed_at = {NOW} WHERE id = %(lease)s"
# A worker that froze in a transaction holds its locks, even on its own lease, until it is disconnected.
EVICT = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
      AND application_name IN (SELECT {LABEL} FROM leases WHERE id != %(lease)s AND {EXPIRED})"""
REAP = f"""
    DELETE FROM leases WHERE id IN (
        SELECT id FROM leases WHERE id != %(lease)s AND ({EXPIRED} OR pg_try_advisory_xact_lock({LOCK}))
        FOR UPDATE SKIP LOCKED
    )"""
BECOME_GATEWAY = "INSERT INTO roles (name, lease_id) VALUES ('gateway', %(lease)s) ON CONFLICT DO NOTHING"


class PostgresLease(LeaseHolder):
    _connection: psycopg.AsyncConnection[Any] | None = None

    async def take(self) -> None:
        engine = self.database.engine
        _, from_url = engine.dialect.create_connect_args(engine.url)
        arguments: dict[str, Any] = {**POSTGRES_CONNECTION, **from_url}
        with self._lost_on_failure():
            self._connection = await psycopg.AsyncConnection.connect(autocommit=True, **arguments)
            await self._connection.execute(f"LISTEN {CHANNEL}")
            [(self.database.lease_id, *_)] = await (await self._connection.execute(TAKE)).fetchall()

    async def keep(self) -> None:
        assert self._connection
        with self._lost_on_failure():
            while True:
                async with asyncio.timeout(LEASE_SECONDS):
                    await self._renew()
                async for notice in self._connection.notifies(timeout=RENEW_SECONDS):
                    self._hear(notice.payload.split())

    async def release(self) -> None:
        self.database.lease_id = None
        if self._connection:
            await self._connection.close()

    async def _renew(self) -> None:
        started = time.monotonic()
        if not await self._changes(RENEW):
            raise LeaseLost("another worker ended it")
        self.valid_until = started + LEASE_SECONDS - RENEW_SECONDS
        await self._changes(EVICT)
        if await self._changes(REAP):
            self.database.wake(Queue.TURNS)
        if not self.is_gateway.is_set() and await self._changes(BECOME_GATEWAY):
            self.is_gateway.set()

    def _hear(self, words: list[str]) -> None:
        """A notice names its sender's lease, and the queues that have work."""
        if str(self.database.lease_id) not in words:
            self.database.wake(*(queue for queue in Queue if queue in words))

    async def _changes(self, statement: str) -> bool:
        assert self._connection
        arguments = {"lease": self.database.lease_id, "seconds": LEASE_SECONDS}
        return (await self._connection.execute(statement, arguments)).rowcount > 0

    @contextmanager
    def _lost_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, TimeoutError) as error:
            self.valid_until = 0
            raise LeaseLost(str(error).partition("\n")[0] or "the database did not answer") from error
