"""Handling stored updates: each chat's in order, and chats side by side."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Sequence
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
LOOK_AHEAD_SECONDS = 0.5


class Inbox:
    def __init__(self, database: Database, bot: Bot, model: Model | None, setup: Setup) -> None:
        self.database, self.bot, self.setup = database, bot, setup
        self.finder = FactFinder(database, bot, model)
        self.busy_chats: set[int] = set()
        self.passed_over: set[int] = set()  # busy chats, of which more updates may be waiting
        self.tasks = asyncio.TaskGroup()
        self.transactions = asyncio.Semaphore(MOST_TRANSACTIONS)

    async def run(self) -> None:
        look_ahead_at = 0.0
        async with self.tasks:
            while True:
                self.passed_over = set(self.busy_chats)
                has_room = len(self.busy_chats) < MOST_CHATS_AT_ONCE
                oldest = await self.database.run(updates.unhandled, set(self.busy_chats)) if has_room else []
                self._start(oldest)
                is_crowded = not has_room or len(oldest) == updates.BATCH
                if is_crowded and time.monotonic() >= look_ahead_at:
                    await self._let_regulars_pass()
                    look_ahead_at = time.monotonic() + LOOK_AHEAD_SECONDS
                if is_crowded:
                    self.passed_over = set(self.busy_chats)
                if len(oldest) < updates.BATCH:
                    await self.database.wait(Queue.INBOX, most=LOOK_AHEAD_SECONDS if is_crowded else 5)

    async def _let_regulars_pass(self) -> None:
        """So that they do not wait for a crowd of strangers who wrote first."""
        if len(self.busy_chats) < 3 * MOST_CHATS_AT_ONCE:
            owners = self.setup.settings.owners
            self._start(await self.database.run(updates.of_regulars, set(self.busy_chats), owners))

    def _start(self, waiting: Sequence[Update]) -> None:
        by_chat = defaultdict(list)
        for update in waiting:
            by_chat[update.telegram_chat_id].append(update)
        for chat_id, batch in by_chat.items():
            self.busy_chats.add(chat_id)
            self.tasks.create_task(self._handle_chat(chat_id, batch))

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
        if chat_id in self.passed_over:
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
