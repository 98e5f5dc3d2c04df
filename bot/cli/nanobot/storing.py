"""Deciding which of nanobot's jobs are new, and storing those all at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import select

from bot.cli.nanobot.jobs_file import Candidate
from bot.services import reachability
from scheduler import importing
from storage.database import Transaction
from storage.models import Access, Chat, Suspension

CHATS_AT_ONCE = 500


class Treatment(StrEnum):
    ADD = auto()
    KNOWN = auto()
    SKIP = auto()


class Planned(NamedTuple):
    treatment: Treatment
    candidate: Candidate
    reason: str = ""


def plan(tx: Transaction, candidates: Iterable[Candidate]) -> Iterator[Planned]:
    known = importing.known_origins(tx)
    revoked = set(tx.scalars(select(Chat.telegram_id).filter_by(access=Access.REVOKED)))
    added = set()
    for candidate in candidates:
        if candidate.origin in known:
            yield Planned(Treatment.KNOWN, candidate)
        elif candidate.reason:
            yield Planned(Treatment.SKIP, candidate, candidate.reason)
        elif candidate.chat_id in revoked:
            yield Planned(
                Treatment.SKIP, candidate, f"An owner has revoked its chat. Send /allow {candidate.chat_id}."
            )
        elif candidate.origin in added:
            yield Planned(Treatment.SKIP, candidate, "An earlier job of its chat has the same id.")
        else:
            added.add(candidate.origin)
            yield Planned(Treatment.ADD, candidate)


def store(tx: Transaction, candidates: Iterable[Candidate], advance: Callable[[int], None]) -> None:
    by_chat = defaultdict(list)
    for candidate in candidates:
        if candidate.job:
            by_chat[candidate.chat_id].append(candidate.job)
    chat_ids = list(by_chat)
    for start in range(0, len(chat_ids), CHATS_AT_ONCE):
        chats = _admit(tx, chat_ids[start : start + CHATS_AT_ONCE])
        advance(importing.add_all(tx, [(chat, job) for chat in chats for job in by_chat[chat.telegram_id]]))


def _admit(tx: Transaction, telegram_ids: list[int]) -> Sequence[Chat]:
    """Returns the chats, locked and allowed."""
    tx.insert_new(Chat, [{"telegram_id": each, "memory": []} for each in telegram_ids])
    query = select(Chat).where(Chat.telegram_id.in_(telegram_ids)).order_by(Chat.id)
    chats = tx.scalars(query.with_for_update(key_share=True)).all()
    for chat in chats:
        chat.access = Access.ALLOWED
        if chat.suspended == Suspension.NOT_ALLOWED:
            reachability.resume(tx, chat)
    return chats
