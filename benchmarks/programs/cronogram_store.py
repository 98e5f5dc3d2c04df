"""Cronogram's scheduler with no bot around it: `seed`, `list CHAT`, `add CHAT`, `tick` or `fire COUNT`."""

import asyncio
import gc
import itertools
import json
import os
import statistics
import sys
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import func, insert, select

from bot.dialogue.scene import Setup
from bot.settings import Settings
from bot.workers import ticker
from scheduler import jobs, schedules
from scheduler.actor import Actor
from scheduler.jobs import Draft
from storage import chats
from storage.models import Access, Chat, Job, Kind, Run
from storage.schema import open_database

ZONE = ZoneInfo("UTC")
SAMPLES = 200


async def seed(database):
    """Writes in bulk the rows that `jobs.add` would write one at a time."""
    wanted, numbers = json.load(sys.stdin), Counter()

    def row(chat, message, due, verbatim):
        numbers[chat] += 1
        moment = datetime.fromtimestamp(due, UTC)
        return {
            "chat_id": ids[chat],
            "number": numbers[chat],
            "kind": Kind.REMINDER if verbatim else Kind.TASK,
            "message": message,
            "creator_id": chat,
            "schedule": schedules.dump(schedules.At(moment, ZONE)),
            "next_at": moment,
            "created_at": tx.now,
        }

    with database.transaction() as tx:
        new_chats = [
            {"telegram_id": chat, "access": Access.ALLOWED, "last_number": count, "memory": []}
            for chat, count in Counter(job[0] for job in wanted).items()
        ]
        tx.execute(insert(Chat), new_chats)
        ids = dict(tx.execute(select(Chat.telegram_id, Chat.id)).all())
        rows = itertools.starmap(row, wanted)
        while some := list(itertools.islice(rows, 10_000)):
            tx.execute(insert(Job.__table__), some)


async def typical(database, work):
    """The median time of a transaction, thread hop and commit included, and its last result."""
    times = []
    for _ in range(SAMPLES):
        began = time.perf_counter()
        count = await database.run(work)
        times.append(time.perf_counter() - began)
    return {"seconds": statistics.median(times), "count": count}


async def list_jobs(database, chat):
    return await typical(database, lambda tx: len(jobs.listing(tx, chats.lock(tx, chat))))


async def add(database, chat):
    def add_one(tx):
        draft = Draft(schedules.At(tx.now + timedelta(days=1), ZONE), "New", Kind.TASK)
        return jobs.add(tx, Actor.operator(chats.lock(tx, chat)), draft).number

    return await typical(database, add_one)


async def tick(database):
    setup = Setup(Settings(), "bot", False)
    return await typical(database, lambda tx: ticker.tick(tx, setup)[0])


async def fire(database, count):
    """Each job is gone, and its run and its turn or message are on disk, before the clock stops."""
    setup = Setup(Settings(), "bot", False)
    await database.run(lambda tx: tx.scalar(select(Job).limit(1)))  # The first query builds the mappers.
    gc.freeze()  # as `cronogram run` does after its imports
    began = time.perf_counter()
    while count > 0 and (fired := (await database.run(ticker.tick, setup))[0]):
        count -= fired
    seconds = time.perf_counter() - began
    with database.snapshot() as tx:
        runs, left = (tx.scalar(select(func.count()).select_from(table)) for table in (Run, Job))
    return {"seconds": seconds, "count": runs, "left": left}


if __name__ == "__main__":
    action = {"seed": seed, "list": list_jobs, "add": add, "tick": tick, "fire": fire}[sys.argv[1]]
    with open_database(os.environ["DATABASE_URL"], worker=True) as opened:
        print(json.dumps(asyncio.run(action(opened, *map(int, sys.argv[2:])))))
