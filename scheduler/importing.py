"""Storing many jobs from another program at once.

The limit on a chat's jobs is not applied: it restrains people, and here it would lose their jobs.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import insert, select

from scheduler import schedules
from scheduler.schedules import Schedule
from storage.base import Json
from storage.database import Queue, Transaction
from storage.imports import Import
from storage.models import Chat, Job, JobState, Kind


class Imported(NamedTuple):
    """A job whose message and schedule have passed `jobs.check_message` and `jobs.check`."""

    origin: str  # its identity in the file, so that it is imported only once
    kind: Kind
    name: str
    message: str
    thread_id: int
    creator_id: int | None
    schedule: Schedule
    next_at: datetime
    state: JobState
    created_at: datetime


def known_origins(tx: Transaction) -> set[str]:
    return set(tx.scalars(select(Import.origin)))


def add_all(tx: Transaction, wanted: Iterable[tuple[Chat, Imported]]) -> int:
    """The chats must be locked. Returns how many jobs were added."""
    rows = [_numbered(chat, job) for chat, job in wanted]
    # Straight into the tables: building objects would take several times as long.
    tx.connection().execute(insert(Job), rows)
    tx.connection().execute(insert(Import), [{"origin": row["origin"]} for row in rows])
    tx.wake(Queue.JOBS)
    return len(rows)


def _numbered(chat: Chat, job: Imported) -> Json:
    chat.last_number += 1
    return job._asdict() | {
        "chat_id": chat.id,
        "number": chat.last_number,
        "schedule": schedules.dump(job.schedule),
        "state": JobState.SUSPENDED if chat.suspended and job.state == JobState.ACTIVE else job.state,
    }
