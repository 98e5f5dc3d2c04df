"""The queue of turns. Those of one conversation run in order; all others run side by side."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import bindparam, exists, func, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import aliased, joinedload

from storage import chats
from storage.base import Json
from storage.database import Queue, Transaction
from storage.models import Run, Status, Turn
from storage.models.outbox import PENDING_LITERAL

_other = aliased(Turn)
_NOW = bindparam("now", type_=Turn.ready_at.type)
# A turn that waits to retry is not ready, so it holds up nobody.
_AVAILABLE = (
    select(Turn.id)
    .where(
        Turn.lease_id.is_(None),
        Turn.ready_at <= _NOW,
        ~exists().where(
            _other.chat_id == Turn.chat_id, _other.thread_id == Turn.thread_id, _other.lease_id.is_not(None)
        ),
        ~exists().where(
            _other.chat_id == Turn.chat_id,
            _other.thread_id == Turn.thread_id,
            _other.id < Turn.id,
            (_other.attempts == 0) | (_other.ready_at <= _NOW),
        ),
    )
    .order_by(Turn.ready_at, Turn.id)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)
_INSERT = insert(Turn)
_INSERT_FOR_RUNS = _INSERT.from_select(
    ["chat_id", "thread_id", "run_id", "ready_at", "created_at"],
    select(Run.chat_id, Run.thread_id, Run.id, _NOW.label("ready_at"), _NOW.label("created_at"))
    .where(Run.job_id.in_(bindparam("jobs")), Run.status == Status.QUEUED)
    .where(
        Run.delivery == PENDING_LITERAL,
        ~exists().where(_other.run_id == Run.id),
    )
    .order_by(Run.due_at, Run.job_id),
)
_FOR_PEOPLE = _AVAILABLE.where(Turn.run_id.is_(None))
_MINE = select(Turn.id).where(Turn.lease_id == bindparam("lease"))
_TAKE = (
    update(Turn)
    .where(Turn.id.in_(bindparam("ids")))
    .values(lease_id=bindparam("lease"))
    .execution_options(synchronize_session=False)
)
_NEXT_RETRY = select(func.min(Turn.ready_at)).where(Turn.ready_at > _NOW)
_HELD = (
    select(Turn)
    .where(Turn.id.in_(bindparam("ids")), Turn.lease_id == bindparam("lease"))
    .options(joinedload(Turn.chat), joinedload(Turn.conversation), joinedload(Turn.run).joinedload(Run.job))
    .order_by(Turn.id)
)


def enqueue(
    tx: Transaction, chat_id: int, thread_id: int, *, event: Json, transcript: Json | None = None
) -> None:
    row = {"chat_id": chat_id, "thread_id": thread_id, "event": event, "transcript": transcript}
    tx.connection().execute(_INSERT, row | {"ready_at": tx.now, "created_at": tx.now})
    tx.wake(Queue.TURNS)


def enqueue_runs(tx: Transaction, job_ids: Sequence[int]) -> None:
    """A turn for each run of these jobs that waits for one."""
    if job_ids:
        tx.flush()
        tx.connection().execute(_INSERT_FOR_RUNS, {"jobs": job_ids, "now": tx.now})
        tx.wake(Queue.TURNS)


def claim(tx: Transaction, most: int, in_hand: Collection[int]) -> Sequence[Turn]:
    """Takes turns until this worker has `most`. People's come first, and have half as much room again."""
    # A claim that committed as its connection broke was never heard of by the worker.
    ids = [turn for turn in tx.scalars(_MINE, {"lease": tx.lease_id}) if turn not in in_hand]
    for available, limit in ((_FOR_PEOPLE, most * 3 // 2), (_AVAILABLE, most)):
        room = limit - len(in_hand) - len(ids)
        if room > 0 and (found := tx.scalars(available, {"now": tx.now, "most": room}).all()):
            try:
                with tx.begin_nested():
                    tx.execute(_TAKE, {"ids": found, "lease": tx.lease_id})
            except IntegrityError:  # another worker has just taken a turn of the same conversation
                tx.wake(Queue.TURNS)
            else:
                ids += found
    return tx.scalars(_HELD, {"ids": ids, "lease": tx.lease_id}).all() if ids else []


def hold(tx: Transaction, turns: Sequence[Turn]) -> Sequence[Turn]:
    """Locks the turns' chats and returns fresh copies of those that are still this worker's."""
    chats.lock_all(tx, [turn.chat_id for turn in turns])
    return tx.scalars(_HELD, {"ids": [turn.id for turn in turns], "lease": tx.lease_id}).all()


def first_spoken(tx: Transaction, chat_id: int, thread_id: int) -> Turn | None:
    return tx.scalar(
        select(Turn).filter_by(chat_id=chat_id, thread_id=thread_id, run_id=None).order_by(Turn.id).limit(1)
    )


def withdraw(tx: Transaction, turn: Turn) -> None:
    """Its worker, if it has one, wakes to find it gone."""
    tx.delete(turn)
    tx.wake(Queue.TURNS)


def gone(tx: Transaction, in_hand: Collection[int]) -> set[int]:
    return set(in_hand).difference(tx.scalars(_MINE, {"lease": tx.lease_id})) if in_hand else set()


def next_retry(tx: Transaction) -> datetime | None:
    return tx.scalar(_NEXT_RETRY, {"now": tx.now})


def events_waiting(tx: Transaction, chat_id: int) -> list[Json]:
    """The messages of the chat's people that are not answered yet."""
    return list(filter(None, tx.scalars(select(Turn.event).filter_by(chat_id=chat_id, run_id=None))))
