"""Finding out what a handler needs from the network or another process. See `Unknown`."""

import asyncio
import logging
from subprocess import SubprocessError

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.agent.model import Model, ModelError
from bot.dialogue.scene import Fact, Standing, Unknown
from bot.telegram import events
from bot.telegram.client import patiently
from bot.telegram.events import Event
from bot.telegram.text import clean
from scheduler.places import zones
from storage.database import Database

log = logging.getLogger(__name__)

REFUSALS = (BadRequest, Forbidden, ChatMigrated)


class FactFinder:
    def __init__(self, database: Database, bot: Bot, model: Model | None) -> None:
        self.database, self.bot, self.model = database, bot, model

    async def find_out(self, event: Event, unknown: Unknown) -> str:
        match unknown.fact:
            case Fact.STANDING:
                return await self._standing(unknown.chat_id, unknown.person_id)
            case Fact.SPEECH:
                return await self._transcribe(event)
            case Fact.ZONE_OF_LOCATION:
                return await self._locate(event)

    async def _locate(self, event: Event) -> str:
        """Empty if that failed."""
        assert event.location
        try:
            return (await asyncio.to_thread(zones.zone_at, *event.location)).key
        except (ValueError, OSError, SubprocessError) as error:
            log.warning("could not locate: %s", type(error).__name__)
            return ""

    async def _transcribe(self, event: Event) -> str:
        """Empty if that failed."""
        assert self.model
        try:
            file = await patiently(lambda: self.bot.get_file(event.voice_id or ""), REFUSALS)
            return clean(await self.model.transcribe(bytes(await file.download_as_bytearray())))
        except (TelegramError, ModelError) as error:
            log.warning("could not transcribe: %s", type(error).__name__)
            return ""

    async def _standing(self, chat_id: int, person_id: int) -> Standing:
        try:
            member = await patiently(lambda: self.bot.get_chat_member(chat_id, person_id), REFUSALS)
        except ChatMigrated as moved:
            return await self._standing(moved.new_chat_id, person_id)
        except REFUSALS:
            return Standing.OUTSIDER
        if member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR):
            return Standing.ADMIN
        return Standing.MEMBER if events.is_present(member) else Standing.OUTSIDER
