"""Times every command, button, tool action and CLI command, at a usual size and at ten times that.

python -m benchmarks.features [--database sqlite|postgresql] [--json FILE]

The bot runs in this process with its pacing lifted, so a figure is its own work plus two loopback requests.
"""

import contextlib
import json
import statistics
import tempfile
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import typer
from rich.console import Console
from rich.table import Table
from sqlalchemy import insert

from scheduler import schedules
from storage import chats
from storage.models import Access, Delivery, Job, Kind, Progress, Run, Status
from storage.schema import open_database
from tests.rig import OWNER, World
from tests.standins.model import call
from tests.standins.postgres import Postgres, fresh_database
from tests.standins.telegram import SUPERGROUP, USERNAME

SIZES = {"usual": 1, "ten times": 10}
JOBS, RUNS, UNSENT, MEMBERS = 49, 1000, 10_000, 20  # ten times the jobs leaves room for a few under the limit
CHAT, BURIED = OWNER, 2
PLANTS = ("roses", "tomatoes", "orchids", "basil", "lawn", "cactus", "lemon tree")
REPEATS = 5


def seed(url, size):
    """One chat with many jobs and runs, and another whose outbox waits out a flood."""
    now, zone = datetime.now(UTC), ZoneInfo("Europe/Berlin")
    with open_database(url, worker=True) as database, database.transaction() as tx:
        chat, buried = chats.lock(tx, CHAT), chats.lock(tx, BURIED)
        chat.access, chat.last_number = Access.ALLOWED, JOBS * size
        errand = {
            "chat_id": chat.id,
            "kind": Kind.REMINDER,
            "message": "Water the plants",
            "creator_id": CHAT,
        }
        tx.execute(insert(Job), [errand | stored_job(n + 1, zone, now) for n in range(JOBS * size)])
        run = errand | {"job_id": 0, "zone": zone.key, "one_shot": False, "started_at": now}
        run |= {"status": Status.OK, "delivery": Progress.DELIVERED, "finished_at": now, "number": 2}
        tx.execute(insert(Run), [run | {"due_at": now - timedelta(minutes=n)} for n in range(RUNS * size)])
        unsent = {"chat_id": buried.id, "text": "Waiting", "entities": [], "created_at": now}
        tx.execute(insert(Delivery), [unsent | {"ready_at": now + timedelta(days=1)}])
        tx.execute(insert(Delivery), [unsent] * (UNSENT * size))


def stored_job(number, zone, now):
    """Each has a time of its own on weekdays, from tomorrow on."""
    schedule = schedules.Cron(f"{number % 60} {8 + number // 60} * * 1-5", zone)
    return {
        "number": number,
        "message": f"Water the {PLANTS[number % len(PLANTS)]}",
        "schedule": schedules.dump(schedule),
        "next_at": schedule.next_after(now + timedelta(days=1)),
        "created_at": now,
    }


class Stopwatch:
    """Each method does one thing as a user would, and notes the time until the bot's visible answer."""

    def __init__(self, world):
        self.world, self.telegram = world, world.telegram
        self.times = defaultdict(list)

    @contextlib.contextmanager
    def timing(self, name):
        self.world.settle()
        began = time.perf_counter()
        yield
        self.times[name].append(1000 * (time.perf_counter() - began))

    def say(self, name, text, chat=CHAT, **how):
        with self.timing(name):
            return self.telegram.ask(chat, text, **how)

    def press(self, message, label, name=None, **how):
        edits = message.edits
        with self.timing(f"button {name or label}"):
            self.telegram.press(message, label, **how)
            return self.telegram.wait_for_edit(message, count=edits + 1)

    def tool(self, tool, chat=CHAT, named="", **arguments):
        cue = f"cue{time.monotonic_ns()}"
        self.world.model.on(cue, call(tool, **arguments), "Finished.")
        with self.timing(f"tool {tool} {arguments['action']}{named}"):
            self.telegram.wait(chat, "Finished.", after=self.telegram.say(chat, f"/ask@{USERNAME} {cue}"))
        result = self.world.model.tool_result(cue)
        assert not result.startswith("Error"), result

    def cli(self, *arguments):
        with self.timing(f"cronogram {arguments[0]}"):
            done = self.world.cli(*arguments)
        assert done.returncode == 0, done.stderr + done.stdout


def commands(watch):
    for command in ("start", "help", "status", "memory", "new", "forget", "timezone Pune", "timezone Berlin"):
        watch.say(f"/{command.split()[0]}", f"/{command}")
    watch.say("/ask", "/ask hello")
    card = watch.say("/remind", "/remind every other Friday at 5pm water the fern")
    watch.press(card, "Undo")
    with watch.timing("voice note"):
        watch.telegram.wait(CHAT, "Noted", after=watch.telegram.voice(CHAT, "hello"))


def buttons(watch):
    watch.say("/jobs with words", "/jobs orchids")
    page = watch.say("/jobs", "/jobs")
    watch.press(page, "Next")
    watch.press(page, page.buttons[0], "job details")
    for label in ("Pause", "Resume", "Skip next", "Delete"):
        watch.press(page, label)
    watch.press(page, "Undo", "Undo delete")
    for label in ("Done", "Tomorrow"):
        watch.world.settle()
        latest = watch.telegram.to(CHAT)[-1]
        with watch.timing("button Run now"):
            watch.telegram.press(page, "Run now")
            reminder = watch.telegram.wait(CHAT, "Water", after=latest)
        watch.press(reminder, label)


def agenda(watch):
    card = watch.say("/remind", "/remind in 20 minutes feed the cat")
    page = watch.say("/today", "/today")
    tick = next(label for label in page.buttons if "feed the cat" in label)
    watch.press(page, tick, "tick")
    watch.press(page, "Undo", "Undo tick")
    for label in ("Week", "Past week", "Today"):
        watch.press(page, label)
    watch.press(card, "Undo")


def orders(watch):
    """Without a model, which would be given these."""
    for verb in ("pause", "resume"):
        answer = watch.say(f"{verb} several jobs", f"{verb} the orchids ones")
        assert f"{verb}d" in answer.text.lower(), answer.text
    watch.say("a long order", f"skip {'the orchids on the sill and ' * 6}the tulip ones on Friday")


def preferences(watch):
    page = watch.say("/settings", "/settings")
    for label in ("12-hour clock", "24-hour clock", "Language"):
        watch.press(page, label, "of /settings")


def groups(watch):
    for command, words in (("poll", "Where for lunch? | Pizza | Sushi"), ("post", "The shop opens at ten.")):
        card = watch.say(f"/{command}", f"/{command}@{USERNAME} every Monday at 11am: {words}", SUPERGROUP)
        watch.press(card, "Undo", "Undo in a group")
    watch.say("/groups", "/groups")


def tools(watch):
    watch.tool("cron", action="add", message="Stretch", when="every day at 8", verbatim=True)
    [(number,)] = watch.world.sql("SELECT max(number) FROM jobs")
    watch.tool("cron", action="list")
    watch.tool("cron", action="update", job_id=number, when="every day at 10")
    for action in ("pause", "resume", "skip", "history", "remove"):
        watch.tool("cron", action=action, job_id=number)
    for action in ("pause", "resume"):
        watch.tool("cron", named=", several", action=action, job_id="3,4,5,6,7")
    watch.tool("cron", action="run", job_id=1)
    for action in ("remember", "forget"):
        watch.tool("memory", action=action, fact="Likes tea")


def standup(watch, size):
    telegram, people = watch.telegram, range(1000, 1000 + MEMBERS * size)
    card = watch.say("/standup", f"/standup@{USERNAME} weekdays at 9:30", SUPERGROUP)
    for person in people:
        watch.press(card, "Join", user=person)
    with watch.timing("standup prompt"):
        telegram.press(card, "Start now")
        telegram.wait(SUPERGROUP, "Reply to this", after=card)
    prompt = telegram.to(SUPERGROUP, "Reply to this")[-1]
    reactions = telegram.calls["setMessageReaction"]
    for count, person in enumerate(people[:-1]):
        with watch.timing("standup answer"):
            telegram.say(SUPERGROUP, "Finished the export. " * 8, user=person, reply_to=prompt)
            telegram.until(lambda count=count: reactions[count:])
    with watch.timing("standup digest"):
        telegram.say(SUPERGROUP, "The last answer", user=people[-1], reply_to=prompt)
        telegram.wait(SUPERGROUP, "The last answer")
    watch.say("/standup export", f"/standup@{USERNAME} export", SUPERGROUP)
    watch.say("/standup stats", f"/standup@{USERNAME} stats", SUPERGROUP)
    watch.tool("standup", SUPERGROUP, action="history")


def command_line(watch):
    folder = watch.world.folder
    watch.cli("when", "tomorrow at 9")
    watch.cli("jobs")
    watch.cli("runs")
    watch.world.model.default = lambda request: call(next(iter(request.tools))) if request.tools else "Noted."
    watch.cli("doctor")
    if watch.world.env["DATABASE_URL"].startswith("sqlite"):
        watch.cli("backup", folder / "copy.db")
    watch.cli("export", folder / "export")
    with watch.timing("cronogram import"):
        done = watch.world.cli("import", folder / "export", DATABASE_URL=f"sqlite:///{folder}/new.db")
    assert done.returncode == 0, done.stderr


def measure(size, url):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(World(Path(folder), url)) as world:
        seed(world.env["DATABASE_URL"], size)
        watch = Stopwatch(world.start())
        for _ in range(REPEATS):
            for exercise in (commands, buttons, agenda, preferences, groups, tools):
                exercise(watch)
        standup(watch, size)
        command_line(watch)
        world.without_model().restart()
        for _ in range(REPEATS):
            orders(watch)
        return {name: statistics.median(times) for name, times in watch.times.items()}


def main(
    database: Annotated[list[str] | None, typer.Option(help="sqlite or postgresql. Default: both.")] = None,
    json_file: Annotated[Path | None, typer.Option("--json", help="Also write the results here.")] = None,
):
    columns = {}
    for kind in database or ("sqlite", "postgresql"):
        for label, size in SIZES.items():
            with contextlib.ExitStack() as stack:
                server = stack.enter_context(Postgres()) if kind == "postgresql" else None
                url = stack.enter_context(fresh_database(server.url)) if server else None
                columns[f"{kind}, {label}"] = measure(size, url)
    table = Table("Median, ms", *columns)
    for name in next(iter(columns.values())):
        table.add_row(name, *(f"{times[name]:,.0f}" if name in times else "" for times in columns.values()))
    Console(width=130).print(table)
    if json_file:
        json_file.write_text(json.dumps(columns, indent=2) + "\n")


if __name__ == "__main__":
    typer.run(main)
