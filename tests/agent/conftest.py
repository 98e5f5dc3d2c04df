"""A chat whose every turn is scripted on the spot, and a site on loopback for the bot to fetch."""

import contextlib
import itertools
from dataclasses import dataclass

import pytest

from tests.rig import World
from tests.standins.model import call
from tests.standins.server import Raw, Server

MONDAY = "2027-03-08T10:00+01:00"

_chat_ids = itertools.count(100)


def cron(action, **arguments):
    return call("cron", action=action, **arguments)


@dataclass
class Turn:
    replies: list  # The bot's messages.
    requests: list  # What the model was sent.

    @property
    def texts(self):
        return [reply.text for reply in self.replies]

    @property
    def results(self):
        """Of the tool calls, as far as the model was shown them."""
        return self.requests[-1].tool_results

    @property
    def asks_for_a_tap(self):
        return any("Confirm" in reply.buttons for reply in self.replies)


class Talk:
    """Each method gives the model a script, one reply a step, acts, and waits for the bot to finish."""

    def __init__(self, world, chat=None):
        self.world, self.id = world, chat or next(_chat_ids)

    def say(self, text, *script, **how):
        return self.during(lambda: self.world.telegram.say(self.id, text, **how), *script)

    def press(self, message, label, *script, **how):
        return self.during(lambda: self.world.telegram.press(message, label, **how), *script)

    def at(self, moment, *script):
        return self.during(lambda: self.world.jump(moment), *script)

    def add(self, message, when="every day at 8am", **arguments):
        """Returns the job's card."""
        turn = self.say("/ask set it up", cron("add", message=message, when=when, **arguments))
        if turn.asks_for_a_tap:
            turn = self.press(turn.replies[0], "Confirm")
        return turn.replies[0]

    def run(self, card, *script):
        """Fires a repeating task by its card's button."""
        if not hasattr(card, "run_now"):
            card.run_now = card.button("Run now")["callback_data"]
        turn = self.press(card, None, *script, data=card.run_now)
        return Turn([reply for reply in turn.replies if "Running it now" not in reply.text], turn.requests)

    def during(self, action, *script):
        model, telegram = self.world.model, self.world.telegram
        model.default = lambda request: script[request.step] if request.step < len(script) else ""
        sent, asked = len(telegram.to(self.id)), len(model.requests)
        action()
        self.world.settle()
        return Turn(telegram.to(self.id)[sent:], model.requests[asked:])

    def column(self, name, table="jobs", where="number > 0"):
        rows = self.world.sql(
            f"SELECT t.{name} FROM {table} t JOIN chats ON chats.id = chat_id"
            f" WHERE telegram_id = :chat AND {where} ORDER BY t.id",
            chat=self.id,
        )
        return [value for (value,) in rows]

    @property
    def jobs(self):
        return self.column("message", where="number > 0 AND state = 'active'")


class Site(Server):
    def __init__(self):
        self.pages, self.visits = {}, []
        super().__init__()

    def serve(self, path, text, content_type="text/plain"):
        self.pages[path] = Raw(text, content_type=content_type)
        return self.url + path

    async def handle(self, request):
        self.visits.append(request.path_qs)
        return self.pages.get(request.path, Raw("", 404)).response()


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture(scope="module")
def shared_world(tmp_path_factory):
    """One bot for a whole module, whose tests each have a chat of their own and leave the clock alone."""
    with contextlib.closing(World(tmp_path_factory.mktemp("world"))) as world:
        world.env |= {"FETCH_ALLOWED_HOSTS": "127.0.0.1", "MIN_INTERVAL_SECONDS": "60"}
        yield world.start(at=MONDAY)


@pytest.fixture
def chat(shared_world):
    yield Talk(shared_world)
    shared_world.sql("DELETE FROM jobs")
