"""Times each feature through chat, buttons, tools, web pages and the CLI, at a usual size and ten times that.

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
from urllib.parse import urlsplit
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
from tests.standins.telegram import ADMIN, SUPERGROUP, USERNAME
from tests.web.visitors import sign_in, start_with_web

SIZES = {"usual": 1, "ten times": 10}
JOBS, RUNS, UNSENT, MEMBERS = 49, 1000, 10_000, 20  # ten times the jobs leaves room for a few under the limit
CHAT, BURIED = OWNER, 2
PLANTS = ("roses", "tomatoes", "orchids", "basil", "lawn", "cactus", "lemon tree")
REPEATS = 5
REQUESTS = {
    "in Chinese": "每周五下午五点提醒我给花浇水",
    "in Russian": "напомни каждую пятницу в 17:00 полить цветы",
    "in Spanish": "recuérdame cada viernes a las 17:00 regar las plantas",
    "in German": "erinnere mich jeden Freitag um 17 Uhr an die Blumen",
    "in Portuguese": "me lembre toda sexta às 17h de regar as plantas",
    "except holidays": "weekdays at 7am except public holidays get up",
    "lunar": "每年农历八月十五早上九点提醒我回家",
    "a list": "tomorrow at 9am bank\ntomorrow at 1pm lunch\ntomorrow at 5pm gym",
    "4,000 characters": "tomorrow at 9am " + "read the notes that Ann left about the garden, " * 84,
}
INVITATION = (
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Dentist\nDTSTART:20200107T140000Z\n"
    "RRULE:FREQ=WEEKLY\nEND:VEVENT\nEND:VCALENDAR\n"
)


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

    def web(self, name, visitor, path, **form):
        """A form's time includes the page to which it leads."""
        with self.timing(f"web {name}"):
            page = visitor.post(path, **form) if form else visitor.get(path)
        assert page.status == 200, (name, page.text)
        return page

    def cli(self, command, *arguments):
        with self.timing(f"cronogram {command}"):
            done = self.world.cli(*command.split(), *arguments)
        assert done.returncode == 0, done.stderr + done.stdout


def commands(watch):
    for command in ("start", "help", "status", "memory", "new", "forget", "stop", "web", "allow"):
        watch.say(f"/{command}", f"/{command}")
    for city in ("Pune", "Berlin"):
        watch.say("/timezone", f"/timezone {city}")
    watch.say("/ask", "/ask hello")
    card = watch.say("/remind", "/remind every other Friday at 5pm water the fern")
    watch.press(card, "Undo")
    with watch.timing("voice note"):
        watch.telegram.wait(CHAT, "Noted", after=watch.telegram.voice(CHAT, "hello"))


def requests(watch):
    for name, words in REQUESTS.items():
        card = watch.say(f"/remind, {name}", f"/remind {words}")
        watch.press(card, "Undo")
    for name, content, how in (
        ("a photo with a time", b"photo", {"caption": "/remind tomorrow at 9am"}),
        ("an invitation", INVITATION.encode(), {"name": "invite.ics", "media_type": "text/calendar"}),
    ):
        with watch.timing(name):
            card = watch.telegram.wait(CHAT, after=watch.telegram.send_file(CHAT, content, **how))
        if "Undo" in card.buttons:
            watch.press(card, "Undo")
    card = watch.say("/remind", "/remind weekdays at 8am stretch")
    for words in ("10am", "skip Friday", "pause for two weeks", "change the text to swim", "delete"):
        watch.say("a reply to a card", words, reply_to=card)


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
    for verb in ("pause", "resume"):
        watch.say(f"{verb} every job", f"{verb} everything")
    for words in ("what's on tomorrow?", "did I water the basil?"):
        watch.say("a typed question", words)
    watch.say("a long order", f"skip {'the orchids on the sill and ' * 6}the tulip ones on Friday")


def preferences(watch):
    page = watch.say("/settings", "/settings")
    for label in ("12-hour clock", "24-hour clock", "Language"):
        watch.press(page, label, "of /settings")


def groups(watch):
    for command, words in (("poll", "Where for lunch? | Pizza | Sushi"), ("post", "The shop opens at ten.")):
        card = watch.say(f"/{command}", f"/{command}@{USERNAME} every Monday at 11am: {words}", SUPERGROUP)
        watch.press(card, "Undo", "Undo in a group")
    turns = f"/remind@{USERNAME} @ann, @bob and @cyril in turn every Monday at 9am to take the bins out"
    watch.press(watch.say("a rotation", turns, SUPERGROUP), "Undo", "Undo in a group")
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


def pages(watch, visitor):
    """`benchmarks.web` gives the pages' p95, with more kinds of job and a year of rounds."""
    for view in ("day", "week", "month"):
        watch.web(view, visitor, f"/?view={view}")
    for name in ("settings", "owner"):
        watch.web(name, visitor, f"/{name}")
    ticks = watch.web("jobs", visitor, "/jobs?words=water+the").find("//*[@name='job']/@value")
    for verb in ("pause", "resume"):
        watch.web(f"{verb} a page of jobs", visitor, "/jobs", job=ticks, verb=verb)
    sentence = "every other Friday at 5pm repot the fern"
    watch.web("reading", visitor, "/jobs/reading", sentence=sentence)
    watch.web("add", visitor, "/jobs/new", sentence=sentence)
    [job] = watch.web("search", visitor, "/jobs?words=repot").find("//ul[@class='list']//a/@href")
    watch.web("job", visitor, job)
    watch.web("edit", visitor, job, message="Repot the ivy", sentence="Mondays at 10am")
    watch.web("remove", visitor, f"{job}/act", action="remove")
    [address] = watch.web("new feed", visitor, "/settings/feed", verb="new").find("//*[@name='feed']/@value")
    watch.web("feed", visitor, urlsplit(address).path)


def team_pages(watch, visitor):
    [(job_id,)] = watch.world.sql("SELECT job_id FROM standups")
    for path in ("", "/people", "/people/1000", "/search?q=export"):
        watch.web(f"team{path.partition('?')[0]}", visitor, f"/team/{job_id}{path}")
    watch.web("team questions", visitor, f"/team/{job_id}/questions", questions="Done?\nNext?")
    watch.web("team schedule", visitor, f"/team/{job_id}/schedule", when="10:15", minutes=45)


def command_line(watch):
    folder = watch.world.folder
    watch.cli("when", "tomorrow at 9")
    watch.cli("jobs")
    watch.cli("jobs pause", 1)
    watch.cli("jobs resume", 1)
    watch.cli("runs")
    watch.cli("access")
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
        watch = Stopwatch(start_with_web(world))
        owner, admin = sign_in(world, CHAT), sign_in(world, ADMIN)
        for _ in range(REPEATS):
            for exercise in (commands, requests, buttons, agenda, preferences, groups, tools):
                exercise(watch)
        standup(watch, size)
        for _ in range(REPEATS):
            pages(watch, owner)
            team_pages(watch, admin)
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
