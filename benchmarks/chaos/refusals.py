"""Each chat refuses everything for a few seconds, as its reminders fall due. Nobody writes to the bot."""

import asyncio
import contextlib
import time
from itertools import cycle

from benchmarks.chaos.faults import PATIENCE
from benchmarks.chaos.storm import quiet_world
from benchmarks.chaos.workload import GROUPS, Item, Sort, store
from storage.database import Database
from tests.standins.refusals import Refusal, bad_request, forbidden, too_many_requests

REFUSALS = (
    bad_request("not enough rights to send text messages to the chat"),
    bad_request("TOPIC_CLOSED"),
    bad_request("SOMETHING_NEW"),
    forbidden("bot was kicked from the group chat"),
    Refusal(413, "Request Entity Too Large"),
    too_many_requests(5),
)
CHATS, REMINDERS_EACH, REFUSING_SECONDS = 24, 3, 15


def run(folder):
    """Returns the figures, and the violations by name."""
    with quiet_world(folder) as world, contextlib.closing(Database(world.env["DATABASE_URL"])) as database:
        telegram, items, faults = world.telegram, [], []
        world.spawn()
        start = time.time() + 2
        for (chat, _), refusal in zip(GROUPS[:CHATS], cycle(REFUSALS)):
            telegram.chat(chat)
            faults.append(telegram.fail("sendMessage", refusal, times=None, when=_refusing(chat, start)))
            for n in range(REMINDERS_EACH):
                items.append(Item(f"zq{len(items):05}", Sort.REMINDER, chat, None, [start + n]))
        asyncio.run(database.run(store, items))
        while time.time() < start + PATIENCE and not all(telegram.to(item.chat, item.tag) for item in items):
            time.sleep(1)
        copies = {item.tag: len(telegram.to(item.chat, item.tag)) for item in items}
    figures = {
        "reminders due": len(items),
        "sends refused": sum(len(fault.hits) for fault in faults),
        "all had arrived after": f"{time.time() - start:.0f} s",
    }
    violations = {
        "lost": [tag for tag, count in copies.items() if not count],
        "done twice": [tag for tag, count in copies.items() if count > 1],
    }
    return figures, {name: tags for name, tags in violations.items() if tags}


def _refusing(chat, start):
    return lambda call: call.chat == chat and call.at < start + REFUSING_SECONDS
