"""What the first release stored opens whole, and all its work carries on. See `first_release/record.py`."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from storage import schema
from storage.database import StorageError
from tests.command import records
from tests.standins.chats import BOT, Message
from tests.standins.model import call

FILES = Path(__file__).with_name("first_release")
TEAM, SPREAD, EARLY = -1002000000001, -1002000000002, -1002000000003
ANN, BOB, CY = 11, 12, 13
SOON_AFTER = "2027-01-04T09:36+01:00"


def restore(url):
    """Puts the database there as that release left it."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((FILES / "sqlite.sql").read_text("utf-8"))
    else:
        import psycopg

        with psycopg.connect(url) as connection:
            connection.execute((FILES / "postgresql.sql").read_text("utf-8"))


class Chats:
    """Telegram as it was at the upgrade. `chats["prompt"]` is one of the old messages."""

    def __init__(self, world):
        self.world, self.telegram = world, world.telegram
        self.named, *messages = map(json.loads, (FILES / "telegram.jsonl").read_text("utf-8").splitlines())
        self.telegram.updates.number_from(600_001)
        for user, name in ((ANN, "Ann"), (BOB, "Bob"), (CY, "Cy")):
            self.telegram.user(user, first_name=name)
            for group in (TEAM, SPREAD, EARLY):
                self.telegram.join(group, user)
        for old in messages:
            room = self.telegram.chat(old["chat"])
            sender = BOT if old["from"] == BOT["id"] else self.telegram.user(old["from"])
            room.messages[old["id"]] = Message(old["id"], room.id, sender, old["text"], markup=old["markup"])
            room.last_id = old["id"]

    def __getitem__(self, name):
        chat, message_id = self.named[name]
        return self.telegram.chat(chat).messages[message_id]

    def tap(self, name, label, **how):
        self.telegram.press(self[name], label, **how)
        self.world.settle()

    def reply(self, name, text, **how):
        self.telegram.say(self[name].chat, text, reply_to=self[name], **how)
        self.world.settle()

    def due(self, chat):
        """Each active job's text, and its next time in Berlin."""
        return {
            job[
                "message"
            ]: f"{datetime.fromisoformat(job['next_at']).astimezone(ZoneInfo('Europe/Berlin')):%a %H:%M}"
            for job in records(self.world, "jobs", "--chat", chat, "--status", "active")
        }

    def at(self, time, chat):
        """Moves on to a time that day. Returns what the chat is sent."""
        before = len(self.telegram.to(chat))
        self.world.jump(f"2027-01-04T{time}+01:00").settle()
        return self.telegram.to(chat)[before:]


@pytest.fixture(params=["in place", "through an export"])
def chats(request, world, database_url, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(world.folder))
    if request.param == "in place":
        restore(database_url)
    else:
        records(world, "import", FILES / "export.jsonl")
    world.model.on("write a haiku", "Old pond.")
    world.model.on("plan my week", call("cron", action="add", message="twice", when="Fridays at 4pm"), "")
    world.model.on("say hello", "Hello.")
    chats = Chats(world)
    world.start(at=SOON_AFTER).settle()
    return chats


def test_unfinished_work_is_finished_and_the_day_goes_on(chats, world):
    telegram = world.telegram
    assert len(telegram.to(25, "catch the train")) == 1  # was unsent
    assert telegram.to(27, "Old pond.")  # a task's turn was in hand
    assert chats.due(29) == {"plan": "Fri 16:00"}  # a turn was half done,
    assert telegram.to(29, "Hello.")  # and another waited behind it
    assert chats.due(30) == {"post the letter": "Tue 17:00"}  # was received, and not handled

    replaced = chats["nudged"]
    [nudge] = chats.at("09:45:05", 21)
    assert "take the pill" in nudge.text
    telegram.press(replaced, "Done")  # as the nudge deletes it
    telegram.wait_for_edit(nudge, "✓ Done")
    assert chats.at("10:31", 21) == []
    assert len(telegram.to(23, "water the fern")) == 1  # was snoozed

    assert [message.mentions for message in chats.at("11:00:05", TEAM)] == [[BOB]]  # Cy is away
    chats.reply("prompt", "fixing the login", user=BOB)
    assert "shipped the export" in telegram.wait(TEAM, "fixing the login").text

    world.model.on("suggest a dinner", "Lentil curry.")
    assert "Lentil curry." in chats.at("12:00:05", 26)[0].text
    assert "vegetarian" in [r for r in world.model.requests if r.cue == "suggest a dinner"][-1].text
    telegram.ask(26, "what is she called?")
    assert "Mittens is a fine name." in world.model.requests[-1].text

    chats.reply("own-time prompt", "from Berlin", user=BOB)
    assert [message.mentions for message in chats.at("18:30:05", SPREAD)] == [[CY]]
    digest = chats.at("20:00:05", SPREAD)[-1]
    assert "from Tokyo" in digest.text and "from Berlin" in digest.text

    world.jump("2027-01-05T01:30:05+01:00").settle()
    assert telegram.to(SPREAD)[-1].mentions == [ANN]  # the next morning, in Tokyo
    before = len(telegram.to(TEAM))
    world.jump("2027-01-06T09:31+01:00").settle()
    assert not [m for m in telegram.to(TEAM)[before:] if m.mentions]  # a day off
    assert not world.sql("SELECT place FROM damaged_rows")


def test_a_reaction_to_an_old_request_does_not_bring_its_removed_job_back(chats, world):
    request = world.telegram.chat(24).messages[3]
    assert request.text.endswith("walk the dog")
    world.telegram.edit(request, request.text)
    world.settle()
    assert "walk the dog" not in chats.due(24)


def test_open_questions_take_their_answers(chats, world):
    telegram = world.telegram
    chats.reply("when", "Friday at 5pm")
    assert chats.due(31) == {"renew the passport": "Fri 17:00"}
    chats.tap("when, by a tap", "Friday")
    assert list(chats.due(32).values()) == ["Fri 17:00"]
    chats.tap("offer", "Schedule")
    assert list(chats.due(33).values()) == ["Fri 20:00"]
    chats.reply("move", "5pm")
    assert chats.due(34) == {"stretch": "Mon 17:00"}

    chats.reply("zone", "Tokyo")
    chats.tap("zone, by a tap", "Maine")
    chats.reply("zone, for a request", "London")
    zones = dict(world.sql("SELECT id, zone FROM people WHERE id IN (35, 36)"))
    assert zones == {35: "Asia/Tokyo", 36: "America/New_York"}
    assert chats.due(41) == {"buy stamps": "Tue 10:00"}
    chats.tap("follow", "Move them")
    assert chats.due(37) == {"practise": "Mon 21:00"}

    chats.tap("forget", "Erase everything")
    assert chats.due(38) == {}
    chats.tap("consent", "Confirm")
    assert chats.due(-39) == {"polish the brass": "Mon 15:00"}
    world.model.on(
        "Saturday", call("cron", action="add", message="descale the kettle", when="Saturday at 11am"), ""
    )
    chats.reply("asked back", "Saturday at 11am")
    assert chats.due(40) == {"descale the kettle": "Sat 11:00"}

    chats.reply("standup setting", "What did you learn?")
    assert "What did you learn?" in telegram.chat(TEAM).messages[4].text  # the card
    chats.tap("late answer", "Add it", user=BOB)
    assert "overslept" in chats["digest"].text
    telegram.say(BOB, "said in private")
    assert "shipped the export" in telegram.wait(TEAM, "said in private").text


def test_old_buttons_work(chats, world):
    telegram = world.telegram
    chats.tap("reminder", "1 h")
    assert chats.due(22) == {"ring the vet": "Mon 10:36"}
    chats.tap("removed", "Undo")
    chats.tap("list", "#1")
    assert "Pause" in chats["list"].buttons
    chats.tap("card", "Undo")
    assert chats.due(24) == {"walk the dog": "Mon 19:00"}
    chats.tap("fact", "Undo")
    assert "remember nothing" in telegram.ask(26, "/memory").text
    world.model.on("check the tides", "High at noon.")
    chats.tap("failed", "Retry")
    assert telegram.to(28, "High at noon.")
    chats.tap("knock", "Allow")
    assert world.sql("SELECT access FROM chats WHERE telegram_id = 42") == [("allowed",)]

    chats.tap("prompt", "Skip today", user=BOB)
    telegram.wait(TEAM, "shipped the export")  # nobody else was awaited
    chats.tap("standup card", "Pause")
    assert chats.due(TEAM) == {}


def test_postgresql_is_backed_up_before_it_is_migrated(postgres_url, tmp_path, monkeypatch):
    restore(postgres_url)
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "file"))
    with pytest.raises(StorageError, match="not migrated"), schema.open_database(postgres_url, worker=True):
        pass

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with schema.open_database(postgres_url, worker=True):
        [backup] = tmp_path.glob("cronogram/*.jsonl")
    header, *rows = map(json.loads, backup.read_text().splitlines())
    _, *released = map(json.loads, (FILES / "export.jsonl").read_text().splitlines())
    assert header["revision"] == "0001"
    assert [row for row in released if row not in rows] == []
    assert backup.stat().st_mode & 0o777 == 0o600


def test_postgresql_is_not_migrated_under_an_older_worker(postgres_url):
    import psycopg

    restore(postgres_url)
    with psycopg.connect(postgres_url, autocommit=True, application_name="cronogram lease 5") as worker:
        worker.execute("INSERT INTO leases VALUES (5, 0)")
        with pytest.raises(StorageError, match="Stop all"), schema.open_database(postgres_url, worker=True):
            pass


@pytest.mark.parametrize("cell", ["[cut", "{}", "[]", "[{}]", "null"])
@pytest.mark.parametrize("is_migrated", [False, True], ids=["before the upgrade", "after it"])
def test_the_bot_goes_on_with_every_json_cell_damaged(world, is_migrated, cell):
    restore(world.env["DATABASE_URL"])
    if is_migrated:
        with schema.open_database(world.env["DATABASE_URL"], worker=True):
            pass
    columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.type = 'JSON'"
    for table, column in world.sql(columns):
        world.sql(f"UPDATE {table} SET {column} = :cell WHERE {column} IS NOT NULL", cell=cell)
    chats = Chats(world)
    world.start(at=SOON_AFTER).settle()
    assert world.telegram.to(25, "catch the train")
    assert "stretch" in world.telegram.ask(26, "/remind in 2 hours to stretch").text
    assert "feed the cat" in chats.at("18:00:05", 24)[0].text
