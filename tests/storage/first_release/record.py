"""Has the first release write the files beside this one. It needs that commit's code, rig and PostgreSQL:

    git worktree add /tmp/release fa14937 && cd /tmp/release && pip install '.[test]'
    PYTHONPATH=. python PATH/TO/record.py

The bot is stopped on Monday 4 January 2027 at 09:35 in Berlin, with every kind of work in hand.
"""

import json
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.rig import OWNER, World
from tests.standins.model import Held, call
from tests.standins.postgres import Postgres, find_binaries
from tests.standins.server import Raw
from tests.standins.telegram import USERNAME

HERE = Path(__file__).parent
TEAM, SPREAD, EARLY = -1002000000001, -1002000000002, -1002000000003
ANN, BOB, CY = 11, 12, 13


class Recording:
    def __init__(self, world):
        self.world, self.telegram, self.model = world, world.telegram, world.model
        self.named = {}

    def ask(self, chat, text, name=None, **how):
        said = self.telegram.say(chat, text, **how)
        self.world.settle()
        return self.keep(name, (self.telegram.to(chat, after=said) or [said])[-1])

    def tap(self, message, label, name=None, **how):
        self.telegram.press(message, label, **how)
        self.world.settle()
        return self.last(message.chat, name)

    def last(self, chat, name=None):
        return self.keep(name, self.telegram.to(chat)[-1])

    def keep(self, name, message):
        if name:
            self.named[name] = [message.chat, message.id]
        return message

    def at(self, moment):
        self.world.jump(f"2027-01-{moment}+01:00").settle()

    def standup(self, chat, words, name):
        card = self.ask(chat, f"/standup@{USERNAME} {words}", name)
        for user in (ANN, BOB, CY):
            self.tap(card, "Join", user=user)

    def sunday(self):
        for user, name in ((ANN, "Ann"), (BOB, "Bob"), (CY, "Cy")):
            self.telegram.user(user, first_name=name)
        self.world.start(at="2027-01-03T12:00+01:00")
        self.ask(OWNER, "/start")
        self.ask(ANN, "/timezone Asia/Tokyo")
        self.ask(CY, "/timezone America/Los_Angeles")
        self.standup(TEAM, "weekdays at 9:30", "standup card")
        self.ask(TEAM, f"/standup@{USERNAME} no standup on 6 January")
        self.ask(TEAM, f"/standup@{USERNAME} away until Thursday", user=CY)
        self.standup(SPREAD, "weekdays at 9:30 in each member's own time, digest at 20:00", None)
        self.standup(EARLY, "weekdays at 7:00", None)

        self.ask(21, "/remind every day at 9:30am take the pill until I do it")
        self.ask(22, "/remind tomorrow at 9:30am ring the vet")
        self.ask(23, "/remind every day at 9:30am water the fern")
        self.ask(24, "/remind every day at 6pm feed the cat", "card")
        self.tap(self.ask(24, "/remind every day at 7pm walk the dog"), "Undo", "removed")
        self.ask(24, "/jobs", "list")
        self.ask(25, "/remind tomorrow at 9:33am catch the train")

        self.model.on("I am vegetarian", call("memory", action="remember", fact="I am vegetarian"), "")
        self.ask(26, "remember that I am vegetarian", "fact")
        self.model.on("my cat", "Mittens is a fine name.")
        self.ask(26, "my cat is called Mittens")
        self.world.add(26, message="suggest a dinner", cron_expr="0 12 * * *")
        self.world.add(27, message="write a haiku", at="2027-01-04T09:34")
        self.world.add(28, message="check the tides", at="2027-01-04T09:30")
        self.model.on("check the tides", 400)

    def monday(self):
        self.at("04T01:30")
        self.ask(SPREAD, "from Tokyo", user=ANN, reply_to=self.last(SPREAD))
        self.at("04T07:00")
        self.ask(EARLY, "up with the lark", user=ANN, reply_to=self.last(EARLY))
        self.at("04T09:00")
        self.at("04T09:30")
        self.ask(TEAM, "shipped the export", user=ANN, reply_to=self.last(TEAM, "prompt"))
        self.last(SPREAD, "own-time prompt")
        self.last(21, "nudged")
        self.last(22, "reminder")
        self.tap(self.last(23), "1 h")
        self.last(28, "failed")

    def questions(self):
        self.ask(31, "/remind renew the passport", "when")
        self.ask(32, "/remind every other week at 5pm on Friday or Saturday to rest", "when, by a tap")
        opened = self.ask(34, "/remind every day at 4pm stretch") and self.ask(34, "/jobs 1")
        self.tap(opened, "Reschedule", "move")
        self.ask(35, "/timezone", "zone")
        self.ask(36, "/timezone Portland", "zone, by a tap")
        self.ask(37, "/remind every day at 8pm practise")
        self.ask(37, "/timezone Lisbon", "follow")
        self.ask(38, "/remind every day at 8pm a secret")
        self.ask(38, "/forget", "forget")
        theirs = self.telegram.say(-39, "Bot, add a job.", user=BOB)
        self.model.on("obey", call("cron", action="add", message="polish the brass", when="daily at 3pm"), "")
        self.ask(-39, f"/ask@{USERNAME} obey", "consent", reply_to=theirs)
        self.model.on("descale", "When?")
        self.ask(40, "remind me to descale the kettle", "asked back")
        self.ask(TEAM, f"/standup@{USERNAME} questions", "standup setting")
        self.ask(EARLY, "overslept", "late answer", user=BOB, reply_to=self.last(EARLY, "digest"))
        link = self.telegram.to(TEAM, "Standup for")[0].button("Answer privately")["url"]
        self.ask(BOB, f"/start {link.partition('=')[2]}", "private answer")

        with_model = dict(self.world.env)
        self.world.without_model()
        self.at("04T09:31")
        self.ask(33, "the bins go out on Friday at 8pm", "offer")
        self.world.env = with_model

        del self.world.env["DEFAULT_TIMEZONE"]
        self.world.env["ALLOWED_USERS"] = f"{OWNER},41"
        self.at("04T09:32")
        self.ask(41, "/remind tomorrow at 9am buy stamps", "zone, for a request")
        self.ask(42, "hello")
        self.last(OWNER, "knock")

    def unfinished(self):
        world, telegram = self.world, self.telegram
        self.model.on("write a haiku", Held())
        self.model.on(
            "plan my week", call("cron", action="add", message="plan", when="Fridays at 4pm"), Held()
        )
        telegram.fail("sendMessage", Raw("", 502), times=None, when=lambda sent: sent.chat == 25)
        world.env |= {"ALLOWED_USERS": f"{OWNER},*", "DEFAULT_TIMEZONE": "Europe/Berlin"}
        world.restart("2027-01-04T09:35+01:00")
        telegram.say(29, "plan my week for Fridays at 4pm")
        telegram.wait(29, "plan")
        telegram.say(29, "and then say hello")
        world.until(lambda: len(world.sql("SELECT id FROM turns")) == 3)
        with (
            pytest.MonkeyPatch.context() as patch
        ):  # the inbox stalls, as if the bot were killed just after receiving
            patch.setattr("storage.updates.unhandled", lambda *_: [])
            telegram.say(30, "/remind tomorrow at 5pm post the letter")
            world.until(lambda: world.sql("SELECT id FROM updates WHERE event IS NOT NULL"))
            world.stop()

    def save(self):
        export = HERE / "export.jsonl"
        export.write_text(self.world.cli("export").stdout)
        with closing(sqlite3.connect(self.world.folder / "cronogram.db")) as connection:
            (HERE / "sqlite.sql").write_text("\n".join(connection.iterdump()) + "\n")
        with Postgres(durable=False) as server:
            self.world.cli("import", export, DATABASE_URL=server.url).check_returncode()
            command = [find_binaries() / "pg_dump", "--inserts", "--no-owner", server.url]
            dump = subprocess.check_output(command, text=True)
        (HERE / "postgresql.sql").write_text(re.sub(r"(?m)^(--.*|\\.*|SET .*)\n+", "", dump))
        chats = self.telegram._chats.values()
        messages = [
            {"chat": m.chat, "id": m.id, "from": m.sender["id"], "text": m.text, "markup": m.markup}
            for chat in chats
            for m in chat.messages.values()
        ]
        lines = [json.dumps(line, ensure_ascii=False) + "\n" for line in (self.named, *messages)]
        (HERE / "telegram.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(World(Path(folder))) as world:
        recording = Recording(world)
        recording.sunday()
        recording.monday()
        recording.questions()
        recording.unfinished()
        recording.save()
