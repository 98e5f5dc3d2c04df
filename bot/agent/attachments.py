"""Bringing the photo or file of a request before the model. It is outside text, and is never stored."""

import base64
from dataclasses import replace

from telegram import Bot
from telegram.error import TelegramError

from bot.agent.briefing import Briefing
from bot.agent.messages import Request
from bot.agent.model import ModelError
from bot.agent.openings import Passage
from bot.net import documents
from bot.net.documents import Document, DocumentError, Selection
from bot.telegram.events import Attachment
from scheduler.problems import Problem

MOST_BYTES = 10 * 2**20
TEXT_LENGTH = 24_000
PICTURES = ("image/jpeg", "image/png", "image/webp")


async def included(briefing: Briefing, bot: Bot, chat_id: int) -> Briefing:
    """Also puts it into the transcript's request. Raises `ModelError` if it cannot be had."""
    if not (attachment := briefing.request.attachment):
        return briefing
    request, body = briefing.request, await _download(bot, attachment)
    if attachment.media_type in PICTURES:
        request = replace(
            request, images=(f"data:{attachment.media_type};base64,{base64.b64encode(body).decode()}",)
        )
    else:
        selection = Selection(briefing.zone, length=TEXT_LENGTH)
        try:
            excerpt = await documents.read(Document(body, attachment.media_type), selection, chat_id=chat_id)
        except DocumentError:
            raise ModelError(Problem.FILE_UNREADABLE) from None
        text = Passage(f"[The file's text:\n{excerpt.text}\n]\n", is_outside=True)
        request = replace(request, passages=[text, *request.passages])
    briefing.transcript.messages[0] = Request(content=request.whole, images=request.images)
    return replace(briefing, request=request)


async def _download(bot: Bot, attachment: Attachment) -> bytes:
    if attachment.size > MOST_BYTES:
        raise ModelError(Problem.FILE_TOO_BIG)
    try:
        return bytes(await (await bot.get_file(attachment.file_id)).download_as_bytearray())
    except (TelegramError, OSError) as error:
        raise ModelError(Problem.FILE_LOST, type(error).__name__) from None
