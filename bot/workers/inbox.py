"""Handling stored updates: each chat's in order, and chats side by side."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable
from contextlib import suppress

from telegram import Bot
from telegram.error import TelegramError

from bot.agent.model import Model
from bot.dialogue.scene import Acknowledgement, Setup, Unknown
from bot.settings import SettingsError
from bot.telegram.events import Event
from bot.workers import reception
from bot.workers.facts import FactFinder
from storage import updates
from storage.database import Database, LeaseLost, Queue, Transaction
from storage.models import Update

log = logging.getLogger(__name__)

MOST_CHATS_AT_ONCE = 200
# With more waiting for the database, ticks and the record of finished sends would queue behind them all.
MOST_TRANSACTIONS = 2


class Inbox:
    def __init__(self, database: Database, bot: Bot, model: Model | None, setup: Setup) -> None:
        self.database, self.bot, self.setup = database, bot, setup
        self.finder = FactFinder(database, bot, model)
        self.busy_chats: set[int] = set()
        self.tasks = asyncio.TaskGroup()
        self.transactions = asyncio.Semaphore(MOST_TRANSACTIONS)

    async def run(self) -> None:
        async with self.tasks:
            while True:
                by_chat = defaultdict(list)
                if len(self.busy_chats) < MOST_CHATS_AT_ONCE:
                    for update in await self.database.run(updates.unhandled, set(self.busy_chats)):
                        by_chat[update.telegram_chat_id].append(update)
                for chat_id, batch in by_chat.items():
                    self.busy_chats.add(chat_id)
                    self.tasks.create_task(self._handle_chat(chat_id, batch))
                if sum(map(len, by_chat.values())) < updates.BATCH:
                    await self.database.wait(Queue.INBOX)

    async def _handle_chat(self, chat_id: int, batch: list[Update]) -> None:
        for update in batch:
            try:
                await self._handle(update.id, Event.model_validate(update.event))
            except (LeaseLost, SettingsError):
                raise
            except Exception:
                log.exception("dropping update id=%s", update.id)
                await self.database.run(updates.consume, update.id)
        self.busy_chats.remove(chat_id)
        self.database.wake(Queue.INBOX)

    async def _handle(self, update_id: int, event: Event) -> None:
        def handle(tx: Transaction) -> Acknowledgement:
            is_first_time = updates.consume(tx, update_id)
            return reception.handle(tx, self.setup, event) if is_first_time else Acknowledgement()

        while True:
            try:
                async with self.transactions:
                    acknowledgement = await self.database.run(handle)
                break
            except Unknown as unknown:
                event = event.but(
                    facts=event.facts | {unknown.key: await self.finder.find_out(event, unknown)}
                )
        if event.press_id:
            self._try(self.bot.answer_callback_query(event.press_id, acknowledgement.toast or None))
        elif (reaction := acknowledgement.reaction) and event.message_id:
            self._try(self.bot.set_message_reaction(event.chat_id, event.message_id, reaction))

    def _try(self, courtesy: Awaitable[object]) -> None:
        """A toast or a reaction is worthless later, so it is neither stored nor retried."""

        async def quietly() -> None:
            with suppress(TelegramError):
                await courtesy

        self.tasks.create_task(quietly())
