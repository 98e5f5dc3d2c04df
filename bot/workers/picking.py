"""Which deliveries go next, and whether they must say that they are late."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, cycle, islice
from zoneinfo import ZoneInfo

from bot.i18n import locale_of
from bot.telegram import outbox
from bot.telegram.outbox import Message
from bot.telegram.text import MAX_UNITS, italic, units
from bot.views import delivery as views
from scheduler import kinds
from scheduler.places import zones
from storage import deliveries
from storage.database import Transaction
from storage.models import Delivery, Lane, Progress, Run

LATE = timedelta(minutes=1)
# While both wait, they take turns like this, so that a flood of either leaves the other its share.
LANE_CYCLE = (Lane.ANSWER, Lane.DUE, Lane.DUE)


def pick(
    tx: Transaction, room: int, busy_chats: Collection[int], sent: int
) -> tuple[list[Delivery], datetime | None]:
    """At most one for each chat, and when to look again. `sent` counts the sends so far."""
    ready = deliveries.ready(tx, room, busy_chats) if room else []
    # A chat's lines take turns, and the one whose turn it is goes as soon as the best of them would.
    longest_ready: dict[int, Delivery] = {}
    for row in ready:
        longest_ready.setdefault(row.chat_id, row)
    chats = dict.fromkeys(row.chat_id for row in _by_rank(ready, sent))
    picked = [longest_ready[chat_id] for chat_id in islice(chats, room)]
    for row in picked:
        _mark_if_late(tx, row)
    return picked, tx.now if ready and len(ready) >= room else deliveries.next_ready(tx)


def _by_rank(ready: Sequence[Delivery], sent: int) -> Iterator[Delivery]:
    lanes = {lane: iter([row for row in ready if row.lane == lane]) for lane in Lane}
    start = sent % len(LANE_CYCLE)
    in_turn = (
        next(lanes[lane], None)
        for lane in islice(cycle(LANE_CYCLE), start, start + len(LANE_CYCLE) * len(ready))
    )
    return chain(filter(None, in_turn), *lanes.values())


def _mark_if_late(tx: Transaction, row: Delivery) -> None:
    """Here, just before the send, so that it does not matter what caused the delay."""
    if not (run := row.run) or not row.is_last_part or row.state == Progress.DELIVERED or row.late_note == "":
        return
    if row.chat.is_channel:  # its readers were promised no time
        return
    # A nudge or a check-in's prompt is written for the moment at which it is queued.
    due_at, missed = (run.due_at, run.missed) if kinds.of(run).is_plain else (row.created_at, 0)
    if tx.now - due_at < LATE and not missed:
        return
    note = views.late(due_at, _zone_of(run), missed, tx.now, locale_of(row.chat))
    if units(f"{row.text}\n{note}") <= MAX_UNITS:
        row.late_note = note
    elif row.state == Progress.PENDING:
        row.late_note = ""
        outbox.put(tx, row.chat, row.thread_id, Message(italic(note), subject=row.subject), lane=Lane.DUE)


def _zone_of(run: Run) -> ZoneInfo:
    try:
        return ZoneInfo(run.zone)
    except (KeyError, ValueError, OSError):  # one damaged row must not stop all sending
        return zones.UNKNOWN
