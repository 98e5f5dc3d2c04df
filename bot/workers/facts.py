"""Finding out what a handler needs from the network or another process. See `Unknown`."""

import asyncio
import logging
from subprocess import SubprocessError
from zoneinfo import ZoneInfo

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from bot.agent.model import Model, ModelError
from bot.chat.voice import Obstacle, Speech
from bot.dialogue.scene import Fact, Standing, Unknown
from bot.net import documents
from bot.telegram import parsing
from bot.telegram.client import patiently
from bot.telegram.events import Event
from scheduler.places import zones
from storage import speakers
from storage.database import Database

log = logging.getLogger(__name__)

REFUSALS = (BadRequest, Forbidden, ChatMigrated)
TELEGRAMS_OWN_SERVER = "https://api.telegram.org/"


class FactFinder:
    def __init__(self, database: Database, bot: Bot, model: Model | None) -> None:
        self.database, self.bot, self.model = database, bot, model

    async def find_out(self, event: Event, unknown: Unknown) -> str:
        match unknown.fact:
            case Fact.STANDING:
                return await self.standing(unknown.chat_id, unknown.person_id, event)
            case Fact.SPEECH:
                return (await self._transcribe(event)).model_dump_json()
            case Fact.ZONE_OF_LOCATION:
                return await self._locate(event)
            case Fact.INVITATION:
                return await self._read_calendar(event, unknown.zone)

    async def _read_calendar(self, event: Event, zone: ZoneInfo) -> str:
        """Empty if that failed."""
        attachment = event.attachment
        assert attachment
        try:
            file = await patiently(lambda: self.bot.get_file(attachment.file_id), REFUSALS)
            body = bytes(await file.download_as_bytearray())
            return (await documents.events(body, zone, chat_id=event.chat_id)).model_dump_json()
        except (TelegramError, OSError, documents.DocumentError) as error:
            log.warning("could not read a calendar: %s", type(error).__name__)
            return ""

    async def _locate(self, event: Event) -> str:
        """Empty if that failed."""
        assert event.location
        try:
            return (await asyncio.to_thread(zones.zone_at, *event.location)).key
        except (ValueError, OSError, SubprocessError) as error:
            log.warning("could not locate: %s", type(error).__name__)
            return ""

    async def _transcribe(self, event: Event) -> Speech:
        assert self.model
        try:
            file = await patiently(lambda: self.bot.get_file(event.voice_id or ""), REFUSALS)
            # From the disk, if `file_path` is there.
            audio = bytes(await file.download_as_bytearray())
            return Speech(text=await self.model.transcribe(audio))
        except ModelError as error:
            log.warning("could not transcribe: %s", error)
            return Speech(obstacle=Obstacle.PROVIDER)
        except (TelegramError, OSError) as error:
            is_missing = isinstance(error, InvalidToken | OSError)  # the first is PTB's name for any 404
            if is_missing and not self.bot.base_url.startswith(TELEGRAMS_OWN_SERVER):
                log.warning(
                    "cannot read a voice note: run the server at TELEGRAM_API_URL with --local, "
                    "and let the bot read its --dir at the same path"
                )
                return Speech(obstacle=Obstacle.OWN_SERVER)
            log.warning("could not download a voice note: %s", type(error).__name__)
            return Speech(obstacle=Obstacle.DOWNLOAD)

    async def standing(self, chat_id: int, person_id: int, event: Event | None = None) -> Standing:
        try:
            member = await patiently(lambda: self.bot.get_chat_member(chat_id, person_id), REFUSALS)
        except ChatMigrated as moved:
            return await self.standing(moved.new_chat_id, person_id, event)
        except REFUSALS:
            return await self._standing_among_hidden(event, chat_id, person_id)
        if parsing.is_admin(member):
            return Standing.ADMIN
        if not parsing.is_present(member):
            return Standing.OUTSIDER
        return Standing.MEMBER if getattr(member, "can_send_messages", True) else Standing.MUTED

    async def _standing_among_hidden(self, event: Event | None, chat_id: int, person_id: int) -> Standing:
        """Telegram promises to look a member up only for a bot that is an admin."""
        try:
            admins = await patiently(lambda: self.bot.get_chat_administrators(chat_id), REFUSALS)
        except (Forbidden, ChatMigrated):  # the bot is no longer there itself
            return Standing.OUTSIDER
        except BadRequest:
            admins = ()
        if any(admin.user.id == person_id and parsing.is_admin(admin) for admin in admins):
            return Standing.ADMIN
        is_speaking_there = event and (event.chat_id, event.sender.id) == (chat_id, person_id)
        if is_speaking_there or await self.database.run(speakers.is_known_member, chat_id, person_id):
            return Standing.MEMBER
        return Standing.OUTSIDER
