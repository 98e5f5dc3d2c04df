"""Taking updates from Telegram. Each is stored before Telegram is told that it arrived."""

import logging
from collections.abc import Sequence
from functools import partial

from telegram import Bot, Update

from bot.monitoring.pulse import Pulse
from bot.telegram import parsing
from bot.telegram.client import patiently
from storage import updates
from storage.base import Json
from storage.database import Database

log = logging.getLogger(__name__)

POLL_SECONDS = 10


async def store(database: Database, bot: Bot, received: Sequence[Json]) -> None:
    """An update that cannot be read is passed over: Telegram would repeat it, and hold back the rest."""
    rows = []
    for raw in received:
        try:
            event = parsing.parse(Update.de_json(raw, bot), bot.bot)
        except Exception:
            log.exception("unreadable update id=%s", raw["update_id"])
            continue
        if event:
            # A move queues with the supergroup, ahead of what is said there.
            rows.append((raw["update_id"], event.new_chat_id or event.chat_id, event.stored()))
    if rows:
        await database.run(updates.store, rows)


async def poll(database: Database, bot: Bot, pulse: Pulse) -> None:
    pulse.beat("polling")
    await patiently(bot.delete_webhook)
    offset = None
    while True:
        request = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": parsing.UPDATE_TYPES}
        # `Bot.get_updates` would fail the whole batch for one update that it cannot read.
        received = await patiently(partial(bot.do_api_request, "getUpdates", request))
        await store(database, bot, received)
        # The next call confirms them. No offset is kept beyond that: after a quiet week, ids start anew.
        offset = received[-1]["update_id"] + 1 if received else None
        pulse.beat("polling")
