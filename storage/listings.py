"""Jobs and runs across all chats, as an operator sees them. Rows are streamed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, or_, select

from storage import chats
from storage.base import Json
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Kind, Run

BATCH = 1000


@dataclass(frozen=True)
class Filter:
    chat: int | None = None  # Telegram's id
    job: int | None = None
    status: str | None = None
    most: int | None = None


def jobs(tx: Transaction, wanted: Filter) -> Iterator[Json]:
    """Newest first. Removed jobs are shown only when asked for."""
    columns = (
        *(Job.name, Job.message, Job.state.label("status"), Job.schedule, Job.next_at, Job.recurring),
        *(Job.creator_id, Job.created_at, Job.failures, Job.tokens, Job.origin),
    )
    conditions = [Job.state == wanted.status if wanted.status else Job.state != JobState.REMOVED]
    if wanted.job is not None:
        conditions.append(Job.id == wanted.job)
    return _stream(tx, Job, columns, conditions, wanted)


def runs(tx: Transaction, wanted: Filter) -> Iterator[Json]:
    """Newest first. A status may be that of the run or of its delivery."""
    columns = (
        *(Run.job_id, Run.status, Run.delivery, Run.due_at, Run.started_at, Run.finished_at, Run.zone),
        *(Run.missed, Run.tokens, Run.result_preview, Run.reason),
    )
    conditions = []
    if wanted.status:
        conditions.append(or_(Run.status == wanted.status, Run.delivery == wanted.status))
    if wanted.job is not None:
        conditions.append(Run.job_id == wanted.job)
    return _stream(tx, Run, columns, conditions, wanted)


def lock_jobs(tx: Transaction, ids: Collection[int]) -> Sequence[Job]:
    """Those of the jobs that `jobs` lists, with their chats locked."""
    named = Job.id.in_(ids), Job.kind != Kind.FOLLOW_UP, Job.state != JobState.REMOVED
    chats.lock_all(tx, tx.scalars(select(Job.chat_id).where(*named)).all())
    return tx.scalars(select(Job).where(*named).order_by(Job.id)).all()


def _stream(
    tx: Transaction,
    table: type[Job] | type[Run],
    columns: tuple[Any, ...],
    conditions: list[ColumnElement[bool]],
    wanted: Filter,
) -> Iterator[Json]:
    whose = (Chat.telegram_id.label("chat_id"), table.thread_id, table.number, table.kind)
    query = select(table.id, *whose, *columns).join_from(table, Chat)
    query = query.where(table.kind != Kind.FOLLOW_UP, *conditions)
    if wanted.chat is not None:
        query = query.where(Chat.telegram_id == wanted.chat)
    query = query.order_by(table.id.desc()).limit(wanted.most).execution_options(yield_per=BATCH)
    result = tx.connection().execute(query)
    names = list(result.keys())
    return (dict(zip(names, row, strict=True)) for row in result)
