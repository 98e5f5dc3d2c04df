"""The JobQueue ticks the scheduler, and what firing has to tell is worded into the outbox.

Timers are only hints: they wake the loop below, and the database decides what is due.
"""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from telegram.ext import JobQueue

from bot.dialogue.checkins import announcing
from bot.dialogue.scene import Setup
from bot.i18n import locale_of
from bot.monitoring.pulse import Pulse
from bot.services import access, reachability
from bot.telegram import outbox
from bot.telegram.outbox import Message
from bot.views import agenda, cards, posts, reminders
from scheduler import firing, jumps
from scheduler.notices import AgendaDue, CheckInFired, Notice, Nudge, Publish, Ring
from storage import pruning
from storage.database import Database, Queue, Transaction
from storage.models import Job, JobState, Run, Suspension

log = logging.getLogger(__name__)

BATCH = 250
PRUNE_SECONDS = 3600
# Long enough for a host that has just started to set its clock from the network.
DOUBT_SECONDS = 120
# When what is due is locked by someone else, look again after this long.
CONTENDED = timedelta(milliseconds=20)
# One timer, set anew each time: a repeating one would list every tick that a jump of the clock passes over.
# By default APScheduler drops a job that is over a second late.
TIMER = {"id": "tick", "replace_existing": True, "misfire_grace_time": None, "max_instances": 2}


async def run(database: Database, job_queue: JobQueue[Any], setup: Setup, pulse: Pulse) -> None:
    async def wake(_: object) -> None:
        database.wake(Queue.JOBS)

    gap = timedelta(seconds=setup.settings.tick_seconds)
    armed_for = looked_at = None
    try:
        while True:
            if not (looked_at and looked_at <= datetime.now(UTC) < looked_at + jumps.LOOK_EVERY):
                looked_at = await _look_at_clock(database, pulse)
            fired, next_due = await database.run(tick, setup)
            pulse.beat("ticks")
            pulse.counts["fired"] += fired
            now = datetime.now(UTC)
            if next_due and next_due <= now and fired:
                continue
            wake_at = (
                now + CONTENDED if next_due and next_due <= now else min(next_due or now + gap, now + gap)
            )
            if not (armed_for and now < armed_for <= wake_at):
                armed_for = wake_at
                job_queue.run_once(wake, wake_at, job_kwargs=TIMER)
            # The JobQueue follows the wall clock, and would sleep on if that were set back.
            await database.wait(Queue.JOBS, most=2 * setup.settings.tick_seconds)
    finally:
        job_queue.scheduler.remove_all_jobs()


async def prune(database: Database, setup: Setup) -> None:
    while True:
        while await database.run(_prune, setup.settings.history_kept):
            await asyncio.sleep(0.05)
        await asyncio.sleep(PRUNE_SECONDS)


async def _look_at_clock(database: Database, pulse: Pulse) -> datetime:
    """Holds everything back while a wild jump may yet be put right. Returns the time that it accepted."""
    believed_at = time.monotonic() + DOUBT_SECONDS
    if not (accepted := await database.run(_accept_clock, False)):
        log.warning("the clock has jumped by months; waiting %s s in case it is put right", DOUBT_SECONDS)
    while not accepted:
        pulse.beat("ticks")
        await asyncio.sleep(min(1, DOUBT_SECONDS))
        accepted = await database.run(_accept_clock, time.monotonic() >= believed_at)
    return accepted


def _accept_clock(tx: Transaction, has_held: bool) -> datetime | None:
    if not has_held and jumps.is_wild(tx):
        return None
    jumps.accept(tx)
    return tx.now


def _prune(tx: Transaction, kept: timedelta) -> bool:
    return not jumps.is_wild(tx) and pruning.prune(tx, kept)


def tick(tx: Transaction, setup: Setup) -> tuple[int, datetime | None]:
    """Fires one batch. Returns its size and when the next job is due."""
    next_due = firing.next_due(tx)
    if next_due is None or next_due > tx.now:
        return 0, next_due
    batch = firing.due(tx, BATCH)
    if batch:
        tx.isolate(batch, lambda some: _fire(tx, setup, some), lambda job: _set_aside(tx, job))
        log.info("fired jobs=%s", len(batch))
    return len(batch), firing.next_due(tx)


def _fire(tx: Transaction, setup: Setup, batch: Sequence[Job]) -> None:
    for chat in {job.chat for job in batch}:
        if not access.permits(setup.settings, chat):
            reachability.suspend(tx, chat, Suspension.NOT_ALLOWED)
    notices = firing.fire(tx, [job for job in batch if job.state == JobState.ACTIVE])
    outbox.put_due(tx, list(_worded(tx, setup, notices)))


def _worded(tx: Transaction, setup: Setup, notices: Iterable[Notice]) -> Iterator[tuple[Run, Message]]:
    for notice in notices:
        chat, run = notice.chat, notice.run
        match notice:
            case Ring():
                yield run, reminders.message(run, locale_of(chat))
            case Publish():
                yield run, posts.message(run)
            case Nudge(reminder=reminder):
                yield run, reminders.nudge(reminder, locale_of(chat))
            case AgendaDue(day=day):
                yield run, agenda.today(day, tx.now, locale_of(chat))
            case CheckInFired(told=told):  # it also changes earlier messages, and writes to other chats
                announcing.announce_fired(tx, setup, chat, run, told)


def _set_aside(tx: Transaction, job: Job) -> None:
    firing.set_aside(job)
    log.error("unreadable job id=%s chat=%s", job.id, job.chat_id)
    if job.number:
        outbox.put(tx, job.chat, job.thread_id, cards.unreadable(job, locale_of(job.chat)))
