"""A lease on PostgreSQL. It ends when its connection closes (a kill) or it is not renewed (a freeze).

The same connection hears other workers' wake-ups. Expiry is judged on the server's clock.
"""

import asyncio
import time
from typing import Any

import psycopg

from storage.database import CHANNEL, POSTGRES_CONNECTION, LeaseLost, Queue
from storage.leases import LeaseHolder

LEASE_SECONDS = 12
RENEW_SECONDS = 1

NOW = "extract(epoch FROM clock_timestamp())"
LOCK = "hashtext('cronogram'), id::integer"
TAKE = f"INSERT INTO leases (renewed_at) VALUES ({NOW}) RETURNING id, pg_advisory_lock({LOCK})"
RENEW = f"UPDATE leases SET renewed_at = {NOW} WHERE id = %s RETURNING id"
REAP = f"""
    DELETE FROM leases WHERE id IN (
        SELECT id FROM leases
        WHERE id != %s AND (renewed_at < {NOW} - {LEASE_SECONDS} OR pg_try_advisory_xact_lock({LOCK}))
        FOR UPDATE SKIP LOCKED
    ) RETURNING id"""
BECOME_GATEWAY = (
    "INSERT INTO roles (name, lease_id) VALUES ('gateway', %s) ON CONFLICT DO NOTHING RETURNING 1"
)


class PostgresLease(LeaseHolder):
    _connection: psycopg.AsyncConnection[Any] | None = None

    async def take(self) -> None:
        engine = self.database.engine
        arguments: dict[str, Any] = {
            **POSTGRES_CONNECTION,
            **engine.dialect.create_connect_args(engine.url)[1],
        }
        try:
            self._connection = await psycopg.AsyncConnection.connect(autocommit=True, **arguments)
            await self._connection.execute(f"LISTEN {CHANNEL}")
            [(self.database.lease_id, _)] = await (await self._connection.execute(TAKE)).fetchall()
        except psycopg.OperationalError as error:
            raise LeaseLost from error

    async def keep(self) -> None:
        assert self._connection
        try:
            while True:
                async with asyncio.timeout(LEASE_SECONDS):
                    await self._renew()
                async for notice in self._connection.notifies(timeout=RENEW_SECONDS):
                    sender, *queues = notice.payload.split()
                    if sender != str(self.database.lease_id):
                        self.database.wake(*map(Queue, queues))
        except (psycopg.Error, TimeoutError) as error:
            raise LeaseLost from error
        finally:
            self.valid_until = 0

    async def release(self) -> None:
        if self._connection:
            await self._connection.close()

    async def _renew(self) -> None:
        started = time.monotonic()
        if not await self._changes(RENEW):
            raise LeaseLost
        self.valid_until = started + LEASE_SECONDS - RENEW_SECONDS
        if await self._changes(REAP):
            self.database.wake(Queue.TURNS)
        if not self.is_gateway.is_set() and await self._changes(BECOME_GATEWAY):
            self.is_gateway.set()

    async def _changes(self, statement: str) -> bool:
        assert self._connection
        return (await self._connection.execute(statement, [self.database.lease_id])).rowcount > 0
