"""Which workers are alive, and which one is the gateway.

A worker holds one lease. Its turns and its role point at that row, so deleting the row frees them
all, and every transaction checks that the row still stands (see `Database.transaction`).
"""

import asyncio
import math
import time
from abc import ABC, abstractmethod
from contextlib import suppress

from sqlalchemy import delete, insert, update
from sqlalchemy.exc import DBAPIError

from storage.database import Database, LeaseLost, Transaction
from storage.models import Lease

FILE_RENEW_SECONDS = 10


class LeaseHolder(ABC):
    def __init__(self, database: Database) -> None:
        self.database = database
        self.is_gateway = asyncio.Event()
        self.valid_until = math.inf

    def check(self) -> None:
        """Call before acting on the world, which no transaction can fence."""
        if time.monotonic() > self.valid_until:
            raise LeaseLost("it was not renewed in time")

    @abstractmethod
    async def take(self) -> None: ...

    @abstractmethod
    async def keep(self) -> None:
        """Renews the lease until cancelled, or raises `LeaseLost`."""

    @abstractmethod
    async def release(self) -> None: ...


class FileLease(LeaseHolder):
    """On SQLite the file lock already shuts out other workers, so earlier leases are simply void."""

    async def take(self) -> None:
        def replace(tx: Transaction) -> int:
            tx.execute(delete(Lease))
            return tx.execute(insert(Lease).values(renewed_at=tx.now).returning(Lease.id)).scalar_one()

        self.database.lease_id = await self.database.run(replace)
        self.is_gateway.set()

    async def keep(self) -> None:
        """Renewal only shows `cronogram doctor` that the bot is alive."""
        while True:
            await asyncio.sleep(FILE_RENEW_SECONDS)
            await self.database.run(lambda tx: tx.execute(update(Lease).values(renewed_at=tx.now)))

    async def release(self) -> None:
        with suppress(DBAPIError), self.database.transaction() as tx:
            tx.execute(delete(Lease))


def new_lease(database: Database) -> LeaseHolder:
    if database.path:
        return FileLease(database)
    from storage.postgres_lease import PostgresLease  # psycopg is an extra

    return PostgresLease(database)
