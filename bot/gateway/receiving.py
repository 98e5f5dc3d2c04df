"""Taking updates from Telegram. Each is stored before Telegram is told that it arrived."""

import logging
from collections.abc import Awaitable, Sequence

from telegram import Bot, Update

from bot.gateway import events
from bot.gateway.client import patiently
from bot.pulse import Pulse
from storage import updates
from storage.database import Database

log = logging.getLogger(__name__)

POLL_SECONDS = 10


async def store(database: Database, bot: Bot, received: Sequence[Update]) -> None:
    rows = []
    for update in received:
        try:
            event = events.parse(update, bot.bot)
        except Exception:
            log.exception("unreadable update id=%s", update.update_id)
            continue
        if event:
            rows.append((update.update_id, event.new_chat_id or event.chat_id, event.stored()))
    if rows:
        await database.run(updates.store, rows)


async def poll(database: Database, bot: Bot, pulse: Pulse) -> None:
    pulse.beat("polling")
    await patiently(bot.delete_webhook)
    offset = None

    def ask() -> Awaitable[Sequence[Update]]:
        return bot.get_updates(offset, timeout=POLL_SECONDS, allowed_updates=events.UPDATE_TYPES)

    while True:
        if received := await patiently(ask):
            await store(database, bot, received)
            offset = received[-1].update_id + 1  # the next call confirms them
        pulse.beat("polling")
