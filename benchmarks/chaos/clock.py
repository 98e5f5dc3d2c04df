"""The clock of a running bot is set wrong and put right: by hours, weeks and years, in both directions."""

import asyncio
import contextlib
import time
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from random import Random
from unittest import mock

import time_machine

from benchmarks.chaos.faults import PATIENCE
from benchmarks.chaos.storm import quiet_world
from benchmarks.chaos.workload import PRIVATE, TAG, Item, Sort, store
from storage.database import Database

DAY = 86400
NOON = datetime.fromisoformat("2031-03-03T12:00Z").timestamp()
ERRORS = (timedelta(hours=3), timedelta(days=3), timedelta(days=20), timedelta(days=400))
SERIES = 3
MOST_STALL = 10  # seconds of this process's CPU time, from a step until the bot has caught up


def run(folder, seed):
    """Each day, the clock is wrong for a while at noon. What is due that evening must then arrive."""
    errors = [sign * error.total_seconds() for error in ERRORS for sign in (1, -1)]
    Random(seed).shuffle(errors)
    evenings = [NOON + day * DAY + DAY / 4 for day in range(len(errors))]
    items = [Item(f"zq{n:05}", Sort.REMINDER, *PRIVATE[n], [at]) for n, at in enumerate(evenings)]
    for n in range(len(items), len(items) + SERIES):
        items.append(Item(f"zq{n:05}", Sort.REMINDER_SERIES, *PRIVATE[n], evenings))
    with (
        quiet_world(folder) as world,
        time_machine.travel(NOON) as clock,
        mock.patch("bot.workers.ticker.DOUBT_SECONDS", 0.5),
    ):
        world.env["TICK_SECONDS"] = "0.2"
        for item in items:
            world.telegram.chat(item.chat)
        world.start()
        with contextlib.closing(Database(world.env["DATABASE_URL"])) as database:
            asyncio.run(database.run(store, items, 100 * 365 * DAY))
        stalls = []
        for error, evening in zip(errors, evenings, strict=True):
            noon = evening - DAY / 4
            stalls += [_step(world, clock, to) for to in (noon, noon + error, noon + 60, evening + 1)]
    violations = audit(items, world.telegram.sent)
    if max(stalls) > MOST_STALL:
        violations["stalled"].append(f"for {max(stalls):.0f} s")
    figures = {
        "steps": len(stalls),
        "occurrences due": sum(len(item.times) for item in items),
        "sent by a wrong clock": sum("Late" in message.text for message in world.telegram.sent),
        "longest to catch up": f"{max(stalls):.1f} s of CPU",
    }
    return figures, violations


def audit(items, sent):
    """Whatever a wrong clock made the bot send, each occurrence arrives once at its true time.

    A step forward cannot be told from downtime, so it may cause more. Those must say that they are late.
    """
    violations, on_time = defaultdict(list), Counter()
    by_tag = {item.tag: item for item in items}
    for message in sent:
        item = by_tag.get(tag[0]) if (tag := TAG.search(message.text)) else None
        if not item or item.chat != message.chat:
            violations["wrong chat"].append(f"{message} in {message.chat}")
        elif due := [at for at in item.times if 0 <= message.at - at < PATIENCE]:
            on_time[item, due[0]] += 1
        elif "\nLate: " not in message.text:
            violations["early"].append(f"{message} at {message.at}")
    for item in items:
        for day, at in enumerate(item.times):
            if (count := on_time[item, at]) != 1:
                violations["done twice" if count else "lost"].append(f"{item.sort.value} {item.tag}, {day=}")
    return violations


def _step(world, clock, to):
    """Returns the CPU time until the bot has seen the new time and done all that it makes due."""
    start = time.process_time()
    clock.move_to(to)
    world.until(
        lambda: world.sql("SELECT 1 FROM clock_marks WHERE abs(seen_at - :to) < 900", to=to), timeout=PATIENCE
    )
    world.settle(PATIENCE)
    return time.process_time() - start
