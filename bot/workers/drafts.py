"""Showing an answer while it is written. Like "typing", a draft is a courtesy: it is never stored."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from telegram import Bot
from telegram.constants import ChatAction
from telegram.error import RetryAfter, TelegramError

from bot.agent.loop import Loop
from bot.telegram.client import retry_after
from storage.models import Turn

TYPING_SECONDS = 4.5  # Telegram shows the indicator for five
GATHER_SECONDS = 0.03  # an answer that comes all at once needs no draft
GAP_SECONDS = 1  # between one chat's drafts
SHARED_GAP_SECONDS = 0.1  # between any two, which leaves most of Telegram's allowance to real messages
LAST_DRAFT_SECONDS = 1


class Drafts:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._queue = asyncio.Lock()
        self._free_at = 0.0

    @asynccontextmanager
    async def shown(self, loop: Loop) -> AsyncIterator[None]:
        """Lets the person who waits for this turn see that it is under way."""
        if not loop.turn.event:
            yield
            return
        sending = asyncio.Lock()
        tasks = [asyncio.create_task(each) for each in (self._type(loop.turn), self._draft(loop, sending))]
        try:
            yield
        finally:
            try:
                # A draft that arrived after the reply would stay on the screen.
                with suppress(TimeoutError):
                    async with asyncio.timeout(LAST_DRAFT_SECONDS):
                        await sending.acquire()
            finally:
                for task in tasks:
                    task.cancel()

    async def _type(self, turn: Turn) -> None:
        while True:
            with suppress(TelegramError):
                await self.bot.send_chat_action(
                    turn.chat.telegram_id, ChatAction.TYPING, turn.thread_id or None
                )
            await asyncio.sleep(TYPING_SECONDS)

    async def _draft(self, loop: Loop, sending: asyncio.Lock) -> None:
        turn, shown = loop.turn, ""
        while await loop.has_new_words.wait():
            await asyncio.sleep(GATHER_SECONDS)
            loop.has_new_words.clear()
            text = await asyncio.to_thread(loop.draft)
            if text.plain in ("", shown):
                continue
            await self._take_a_slot()
            draft = {"chat_id": turn.chat.telegram_id, "draft_id": turn.id % 2**31 or 1, "text": text.plain}
            details = {"entities": list(text.entities), "message_thread_id": turn.thread_id}
            try:
                async with sending:
                    await self.bot.do_api_request(
                        "sendMessageDraft", draft | {name: value for name, value in details.items() if value}
                    )
            except TelegramError as error:
                if isinstance(error, RetryAfter):
                    self._free_at = asyncio.get_running_loop().time() + retry_after(error)
                return
            shown = text.plain
            await asyncio.sleep(GAP_SECONDS)

    async def _take_a_slot(self) -> None:
        now = asyncio.get_running_loop().time
        async with self._queue:
            await asyncio.sleep(max(0, self._free_at - now()))
            self._free_at = max(self._free_at, now() + SHARED_GAP_SECONDS)
