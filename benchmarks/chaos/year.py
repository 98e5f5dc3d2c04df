"""A year in the life of one bot, without a restart, on a moved clock."""

import gc
import sys
import time
from datetime import timedelta
from unittest import mock

import time_machine

from benchmarks.chaos.storm import quiet_world
from tests.standins.telegram import GROUP, USERNAME

PERSON = 7
# Standup rounds are kept for over a year, so they are shortened here to level off with the rest.
ROUNDS_KEPT = timedelta(days=30)
MOST_GROWTH = {"rows": 1.1, "database pages": 1.1, "blocks of memory": 1.02}


def run(folder, days_per_step):
    """Returns the figures, and the violations by name: whatever still grew in the second half."""
    with (
        quiet_world(folder) as world,
        time_machine.travel(time.time()) as clock,
        mock.patch("bot.workers.ticker.PRUNE_SECONDS", 0.25),
        mock.patch("storage.pruning.ROUNDS_KEPT", ROUNDS_KEPT),
    ):
        _set_up(world.start())
        sent, halves = 0, []
        for _ in range(2):
            for _ in range(0, 183, days_per_step):
                clock.shift(timedelta(days=days_per_step))
                sent += _live_a_day(world)
            halves.append(_measure(world))
    middle, end = halves
    figures = {"messages sent": sent} | {name: f"{middle[name]}, then {end[name]}" for name in end}
    grown = [f"{name}: {figures[name]}" for name in end if end[name] > MOST_GROWTH[name] * middle[name]]
    return figures, {"unbounded": grown} if grown else {}


def _set_up(world):
    world.telegram.ask(PERSON, "/remind every day at 7am to take the pill, keep on at me till I do")
    world.add(PERSON, message="report the weather", cron_expr="0 8 * * *")
    card = world.telegram.ask(GROUP, f"/standup@{USERNAME} every day at 9:30am")
    world.telegram.press(card, "Join", user=PERSON)
    world.settle()


def _live_a_day(world):
    """Returns how many messages the bot sent. The stand-ins forget them, since they share its memory."""
    telegram = world.telegram
    telegram.say(PERSON, "/remind in 2 hours to stretch")
    telegram.say(PERSON, "hello")
    world.settle()
    sent = len(telegram.sent)
    for record in (telegram.sent, telegram.calls, world.model.requests, world.model._by_cue):
        record.clear()
    for chat in (telegram.chat(PERSON), telegram.chat(GROUP)):
        chat.sent.clear()
        for old in list(chat.messages)[:-10]:
            del chat.messages[old]
    return sent


def _measure(world):
    world.until(lambda: not world.sql("SELECT 1 FROM runs WHERE started_at < :t", t=time.time() - 31 * 86400))
    tables = world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    gc.collect()
    return {
        "rows": sum(world.sql(f"SELECT count(*) FROM {name}")[0][0] for (name,) in tables),
        "database pages": world.sql("PRAGMA page_count")[0][0],
        "blocks of memory": sys.getallocatedblocks(),
    }
