"""Chats refuse the bot as their jobs fall due, and open again hours later. Nobody tells the bot."""

import asyncio
import contextlib
import itertools
import time
from datetime import timedelta
from functools import partial
from random import Random

from benchmarks.chaos.audit import Audit
from benchmarks.chaos.faults import PATIENCE
from benchmarks.chaos.storm import quiet_world
from benchmarks.chaos.workload import TAG, TOPICS, Item, Sort, store
from bot.services.reachability import LONGEST_RETRY
from storage.database import Database
from tests.standins.chats import BOT
from tests.standins.refusals import Refusal, bad_request, too_many_requests

CHATS_EACH = 4
JOBS = (Sort.REMINDER, Sort.REMINDER, Sort.TASK, Sort.REMINDER)
CLOSED_FOR = (timedelta(minutes=2), timedelta(hours=1), timedelta(hours=5))  # the bot is restarted after each


def _mute(telegram, chat):
    chat.muted = True
    return partial(setattr, chat, "muted", False)


def _remove(telegram, chat):
    telegram.kick_bot(chat.id, notify=False)
    return partial(chat.members.update, {BOT["id"]: "member"})


def _refuse(refusal, telegram, chat):
    return telegram.fail("sendMessage", refusal, times=None, when=lambda call: call.chat == chat.id).lift


# Each closes a chat, and returns what opens it again.
CLOSINGS = (
    _mute,
    _remove,
    partial(_refuse, bad_request("TOPIC_CLOSED")),  # the job's topic, and the general one too
    partial(_refuse, bad_request("SOMETHING_NEW")),
    partial(_refuse, Refusal(413, "Request Entity Too Large")),
    partial(_refuse, too_many_requests(600)),
)


def run(folder, seed):
    """Returns the figures, and the violations by name."""
    places = Random(seed).sample(TOPICS[::2], CHATS_EACH * len(CLOSINGS))
    with quiet_world(folder) as world:
        telegram, items, openings = world.start().telegram, [], []
        world.model.default = lambda request: f"Report on {TAG.findall(request.prompt)[-1]}."
        start = time.time() + 600
        for (chat, topic), close in zip(places, itertools.cycle(CLOSINGS)):
            telegram.chat(chat).topics[topic] = "open"
            openings.append(close(telegram, telegram.chat(chat)))
            for n, sort in enumerate(JOBS):
                items.append(Item(f"zq{len(items):05}", sort, chat, topic, [start + 70 * n]))
        with contextlib.closing(Database(world.env["DATABASE_URL"])) as database:
            asyncio.run(database.run(store, items))
        for span in (timedelta(minutes=10), *CLOSED_FOR):
            world.restart(span).settle(PATIENCE)
        asked_while_closed, refused = len(world.model.requests), {call.chat for call in telegram.refused}
        for reopen in openings:
            reopen()
        world.restart(LONGEST_RETRY).settle(PATIENCE)
    # What cannot be told from a message's own fault earns the chat a notice.
    notices = [message for message in telegram.sent if message.text.startswith("⚠️")]
    violations = Audit(items, [message for message in telegram.sent if message not in notices]).violations
    for message in telegram.sent:
        if message not in notices and "\nLate: " not in message.text:
            violations["late without a word"].append(message)
    for chat, _ in places:
        assert chat in refused, f"Chat {chat} refused nothing"
    figures = {
        "occurrences due": len(items),
        "sends refused": len(telegram.refused),
        "model calls": f"{asked_while_closed} while closed, {len(world.model.requests)} in all",
        "notices": len(notices),
    }
    return figures, violations
