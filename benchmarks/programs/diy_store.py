"""APScheduler's SQLAlchemy store on SQLite, tuned for speed: `seed`, `list CHAT` or `fire COUNT`."""

import asyncio
import gc
import json
import os
import pickle
import statistics
import sys
import time
from datetime import UTC, datetime

from apscheduler.jobstores.sqlalchemy import SQLAlchemyJobStore
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.date import DateTrigger
from sqlalchemy import create_engine, event

RUN_JOB = "__main__:run_job"  # Whichever program opens the store says what running a job means.

fired = asyncio.Queue()


async def run_job(chat, message, verbatim):
    fired.put_nowait(chat)


def open_scheduler():
    """Returns it paused, with its store. Commits are not flushed to disk, unlike Cronogram's."""
    engine = create_engine(os.environ["DATABASE_URL"])
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"
    event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
    store = SQLAlchemyJobStore(engine=engine)
    scheduler = AsyncIOScheduler(
        jobstores={"default": store}, job_defaults={"misfire_grace_time": None}, timezone=UTC
    )
    scheduler.start(paused=True)
    return scheduler, store


async def seed():
    """Writes in one transaction the rows that `add_job` would write one at a time."""
    scheduler, store = open_scheduler()
    sample = scheduler.add_job(RUN_JOB, args=(0, "", False))
    sample.remove()
    rows = []
    for number, (chat, message, due, verbatim) in enumerate(json.load(sys.stdin)):
        moment = datetime.fromtimestamp(due, UTC)
        own = {"id": str(number), "args": (chat, message, verbatim), "next_run_time": moment}
        state = sample.__getstate__() | own | {"trigger": DateTrigger(moment, UTC)}
        rows.append({"id": str(number), "next_run_time": due, "job_state": pickle.dumps(state)})
    with store.engine.begin() as connection:
        connection.execute(store.jobs_t.insert(), rows)


async def list_jobs(chat):
    """The store knows nothing of chats, so this has to load every job."""
    scheduler, _ = open_scheduler()
    times = []
    for _ in range(3):
        began = time.perf_counter()
        found = [job for job in scheduler.get_jobs() if job.args[0] == chat]
        times.append(time.perf_counter() - began)
    return {"seconds": statistics.median(times), "count": len(found)}


async def fire(count):
    scheduler, _ = open_scheduler()
    gc.freeze()  # as Cronogram does
    began = time.perf_counter()
    scheduler.resume()
    chats = [await fired.get() for _ in range(count)]
    return {"seconds": time.perf_counter() - began, "count": len(chats), "left": len(scheduler.get_jobs())}


if __name__ == "__main__":
    action = {"seed": seed, "list": list_jobs, "fire": fire}[sys.argv[1]]
    print(json.dumps(asyncio.run(action(*map(int, sys.argv[2:])))))
