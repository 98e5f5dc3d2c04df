"""One chat, one member of a group or a crowd of strangers sends a flood, while reminders fall due."""

import asyncio
import contextlib
import statistics
import time
from pathlib import Path

from benchmarks.chaos.audit import Audit
from benchmarks.chaos.faults import PATIENCE
from benchmarks.chaos.storm import quiet_world
from benchmarks.chaos.workload import PRIVATE, TAG, Item, Sort, store
from bot.workers.reception import MOST_BACKLOG
from storage import chats
from storage.database import Database
from storage.models import Access
from tests.standins.telegram import GROUP

FLOODER, FIRST_STRANGER = 7, 5_000_000
GROUP_REMINDERS = 4  # as many as a flooded group keeps room for
REMINDERS_A_SECOND = 10
LEAST_READ_A_SECOND = 40
MOST_QUEUED = MOST_BACKLOG + 50  # with the notice to the flooder, and the reminders on their way out
TARGET = 1  # second of lateness, at p99 and for each reminder of the flooded group
MOST_MEDIAN_LATENESS = 2  # seconds: loose enough for a busy machine, and far less than the flood lasts
AFTERMATH = 2  # seconds for which reminders are still timed once the flood has been read
QUEUED = """
    SELECT (SELECT count(*) FROM turns)
         + (SELECT count(*) FROM deliveries WHERE state = 'pending' AND lane != 'stranger') AS work,
           (SELECT count(*) FROM updates WHERE event IS NOT NULL) AS unread"""


def one_chat(telegram, number):
    telegram.say(FLOODER, f"message {number}")


def one_member(telegram, _):
    telegram.say(GROUP, "/help", user=FLOODER)


def strangers(telegram, number):
    telegram.say(FIRST_STRANGER + number, "hi")


def run(folder, messages, send=one_chat, *, holds_to_target=True):
    """Returns the figures, and the violations by name. The target needs an idle machine."""
    with quiet_world(folder) as world:
        world.env["ALLOWED_USERS"] = str(FLOODER)
        telegram, bot = world.with_real_pacing().telegram, world.spawn()
        telegram.ask(FLOODER, "hello")
        telegram.ask(GROUP, "/jobs", user=FLOODER)
        with contextlib.closing(Database(world.env["DATABASE_URL"])) as database:
            asyncio.run(database.run(_allow_others))
            calm = _remind(telegram, database, 0, seconds=3)
            before = _lateness(telegram, calm)
            memory = _peak_megabytes(bot)
            # Stored beforehand: under the flood, this process would wait for SQLite's lock.
            planned = _remind(telegram, database, len(calm), seconds=messages // LEAST_READ_A_SECOND)
            begins = max(planned[0].times[0], time.time() + 1)
            in_group = [
                Item(f"zq9999{n}", Sort.REMINDER, GROUP, None, [begins + 2 + n])
                for n in range(GROUP_REMINDERS)
            ]
            asyncio.run(database.run(store, in_group))
        time.sleep(max(0, begins - time.time()))
        for number in range(messages):
            send(telegram, number)
        start, most_queued = time.time(), 0
        while telegram.updates.unconfirmed or world.sql(QUEUED)[0].unread:
            assert time.time() - start < 2 * PATIENCE, "The flood was never read"
            most_queued = max(most_queued, world.sql(QUEUED)[0].work)
            time.sleep(1)
        end = time.time()
        seconds = end - start
        timed = in_group + [item for item in planned if begins <= item.times[0] <= end + AFTERMATH]
        during = _lateness(telegram, timed)
        in_group_worst = max(_lateness(telegram, in_group))
        figures = {
            "messages": f"{messages}, read in {seconds:.0f} s",
            "most work queued": most_queued,
            "429s": telegram.floods,
            "model calls": len(world.model.requests),
            "peak memory": f"{memory} MB before, {_peak_megabytes(bot)} MB after",
            "lateness before": _spread(before),
            "lateness during": _spread(during),
            "worst in the group": f"{in_group_worst * 1000:.0f} ms",
        }
    tags = {item.tag for item in timed}
    reminders = [message for message in telegram.sent if tags.intersection(TAG.findall(message.text))]
    violations = Audit(timed, reminders).violations
    if most_queued > MOST_QUEUED:
        violations["unbounded"] = [f"{most_queued} queued"]
    if is_delayed(during, in_group_worst, holds_to_target=holds_to_target):
        violations["delayed"] = [f"{_spread(during)}; {figures['worst in the group']} in the group"]
    return figures, violations


def is_delayed(late, in_group_worst, *, holds_to_target):
    if holds_to_target:
        return max(_percentile(late, 99), in_group_worst) >= TARGET
    # One that had to wait for the group's limit would be most of a minute late.
    return statistics.median(late) > MOST_MEDIAN_LATENESS or in_group_worst > 10 * MOST_MEDIAN_LATENESS


def _allow_others(tx):
    for chat, _ in PRIVATE:
        chats.lock(tx, chat).access = Access.ALLOWED


def _remind(telegram, database, first, seconds):
    items, begins = [], time.time() + 1 + seconds / 25  # time enough to store them
    for n in range(seconds * REMINDERS_A_SECOND):
        chat, _ = PRIVATE[(first + n) % len(PRIVATE)]
        telegram.chat(chat)
        due = begins + n / REMINDERS_A_SECOND
        items.append(Item(f"zq{first + n:05}", Sort.REMINDER, chat, None, [due]))
    asyncio.run(database.run(store, items))
    return items


def _lateness(telegram, items):
    return [telegram.wait(item.chat, item.tag, timeout=PATIENCE).at - item.times[0] for item in items]


def _spread(late):
    median, p99 = (_percentile(late, rank) * 1000 for rank in (50, 99))
    return f"median {median:.0f} ms, p99 {p99:.0f} ms, of {len(late)}"


def _percentile(late, rank):
    return statistics.quantiles(late, n=100, method="inclusive")[rank - 1]


def _peak_megabytes(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024
