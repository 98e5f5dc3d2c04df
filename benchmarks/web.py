"""How heavy and how quick the web pages are: `python -m benchmarks.web [REQUESTS]`

One person, who is also the owner, has 500 jobs of every kind of schedule with a month of runs, and runs a
standup of 200 people with a year of rounds. Each page gets a new bot process, on SQLite. Telegram is the
stand-in. The first request, which compiles templates and queries, is given apart from the 200 that follow.
"""

import contextlib
import gzip
import random
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import psutil
from sqlalchemy import insert, select

from bot.web import rendering
from scheduler import jobs, reader, runs
from scheduler.actor import Actor
from scheduler.schedules import Cron
from storage import chats
from storage.database import Database
from storage.models import Answer, Attendance, CheckIn, Kind, Member, Presence, Round, Run, Status
from tests.rig import World
from tests.standins.telegram import ADMIN, GROUP, USERNAME
from tests.web.visitors import sign_in, start_with_web

ZONE = ZoneInfo("Europe/Berlin")
JOBS, PEOPLE = 500, 200
# The jobs take these in turn.
RULES = (
    "every day at {hour}:{minute:02}",
    "every weekday at {hour}:{minute:02}",
    "every Friday at {hour}:{minute:02}",
    "monthly on the 15th at {hour}:{minute:02}",
    "in {days} days at {hour}:{minute:02}",
    "every weekday at {hour}:{minute:02} except public holidays",
    "every Monday at {hour}:{minute:02} Tokyo time",
    "每月农历十五{hour}点{minute}分",
    "{minute} {hour} * * 1,3,5",
    "every {hours} hours",
)


def add_jobs(tx, dice):
    actor = Actor.operator(chats.lock(tx, ADMIN))
    for number in range(JOBS):
        clock = {"hour": dice.randint(13, 22), "minute": dice.randrange(60)}
        when = RULES[number % len(RULES)].format(**clock, days=dice.randint(2, 60), hours=dice.randint(8, 72))
        schedule = Cron(when, ZONE) if "*" in when else reader.read(when, tx.now, ZONE).schedule
        job = jobs.add(tx, actor, jobs.Draft(schedule, f"Chore {number}, which takes a while", Kind.REMINDER))
        past, at = [], tx.now - timedelta(days=30)
        while (at := schedule.next_after(at)) and at < tx.now:
            past.append({"due_at": at, "started_at": at, "finished_at": at, "status": Status.OK})
        same = runs.errand(job) | {"job_id": job.id, "zone": ZONE.key, "one_shot": False}
        if past:
            tx.execute(insert(Run), [same | each for each in past])
    return f"/jobs/{actor.chat.id}/1"


def add_rounds(tx):
    checkin = tx.scalars(select(CheckIn)).one()
    people = [{"person_id": 1000 + number, "name": f"Person {number}"} for number in range(PEOPLE)]
    joined = {"joined_at": tx.now - timedelta(days=400)}
    tx.execute(insert(Member), [who | joined | {"job_id": checkin.job_id, "days_away": []} for who in people])
    for at in (tx.now - timedelta(days=ago) for ago in range(365, 0, -1)):
        if at.weekday() < 5:
            where = {"chat_id": checkin.job.chat_id, "thread_id": 0, "job_id": checkin.job_id}
            times = {"day": at.date(), "own_time": None, "opened_at": at, "closes_at": at, "closed_at": at}
            tx.add(
                held := Round(
                    **where,
                    **times,
                    name="Standup",
                    has_asked=True,
                    is_posted=True,
                    questions=checkin.questions,
                )
            )
            tx.flush()
            rows = [who | {"round_id": held.id} for who in people]
            said = {
                "text": "Reviewed the billing change. Next, the search index. No blockers.",
                "sent_at": at,
            }
            tx.execute(insert(Attendance), [row | joined | {"presence": Presence.ANSWERED} for row in rows])
            tx.execute(
                insert(Answer), [row | said | {"telegram_chat_id": GROUP, "message_id": 1} for row in rows]
            )
    return f"/team/{checkin.job_id}"


def weight(page):
    """The page with its styles, script and icon, as they are sent: compressed."""
    names = {url.split("/")[2].partition("?")[0] for url in page.find("//head//@href | //head//@src")}
    return sum(
        len(gzip.compress(each, 6)) for each in (page.html.encode(), *map(rendering.assets().get, names))
    )


def spawn(world):
    """Waits until the bot is idle, since the rest of its start would be counted as a page's work."""
    process = world.spawn()
    world.until(lambda: psutil.Process(process.pid).cpu_percent(0.5) < 5, "the end of the bot's start")
    return process


def main(requests=200):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(World(Path(folder))) as world:
        start_with_web(world, ALLOWED_USERS=str(ADMIN))
        world.telegram.ask(GROUP, f"/standup@{USERNAME} weekdays at 9:30")
        visitor = sign_in(world, ADMIN)
        world.stop()
        with (
            contextlib.closing(Database(world.env["DATABASE_URL"])) as database,
            database.transaction() as tx,
        ):
            job, team = add_jobs(tx, random.Random(1)), add_rounds(tx)
        own = ("/", "/?view=month", "/?view=day", "/jobs", "/jobs?words=chore+49", job, "/settings")
        of_team = ("", "/people", "/people/1000", "/search?q=billing", "/search?q=invoice", "/settings")
        teams = ("/team", *(team + each for each in of_team), "/owner", "/owner/access")
        print(f"{'page':26} {'kB':>5} {'first ms':>9} {'median':>7} {'p95':>7} {'CPU':>7}")
        for path in (*own, *teams):
            process, spans = spawn(world), []  # anew, so that no page meets the limit on requests
            bot = psutil.Process(process.pid)
            for turn in range(requests + 1):
                if turn == 1:
                    cpu = sum(bot.cpu_times()[:2])
                began = time.perf_counter()
                page = visitor.get(path)
                spans.append((time.perf_counter() - began) * 1000)
                assert page.status == 200, (path, page.status)
            cpu = (sum(bot.cpu_times()[:2]) - cpu) * 1000 / requests
            median, p95 = statistics.quantiles(spans[1:], n=20, method="inclusive")[9::9]
            times = f"{spans[0]:9.0f} {median:7.0f} {p95:7.0f} {cpu:7.0f}"
            print(f"{path:26} {weight(page) / 1000:5.1f} {times}")
            process.end()
            world.processes.clear()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
