"""Reading a document's bytes: a page, a feed, JSON, a calendar, a PDF or plain text."""

import time
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.net.formats.request import Excerpt, ParseRequest
from bot.net.invitations import MOST_EVENTS, CalendarFile
from bot.net.parsers import Parsers, Unreadable
from bot.telegram.text import clean

PART_LENGTH = 7700  # with the marks around it, under 8,000

_parsers = Parsers()


class DocumentError(Exception):
    """Worded for the model. It quotes nothing from the document."""


@dataclass(frozen=True)
class Document:
    body: bytes
    content_type: str = ""  # with its charset, if that is known
    url: str = ""  # against which its links are resolved


@dataclass(frozen=True)
class Selection:
    """Which text of a document is wanted."""

    zone: ZoneInfo | None = None  # for a calendar's times; UTC without one
    find: str = ""  # only the passages with these words
    part: int = 1
    length: int = PART_LENGTH


async def read(document: Document, selection: Selection, *, chat_id: int) -> Excerpt:
    """Parses in a process that is killed past its limits. The text says where it was cut."""
    zone = selection.zone.key if selection.zone else "UTC"
    wanted = selection.length, selection.find, selection.part
    request = ParseRequest(document.content_type, document.url, *wanted, zone, time.time())
    try:
        excerpt = await _parsers.read(document.body, request, chat_id)
    except Unreadable:
        raise DocumentError("It is too complex or too broken to read.") from None
    if not excerpt.text:
        raise DocumentError("There is no text to read in it. Pictures, scans and scripts are not read.")
    return excerpt._replace(text=clean(excerpt.text), rest=clean(excerpt.rest))


async def events(body: bytes, zone: ZoneInfo, *, chat_id: int) -> CalendarFile:
    """Reads an `.ics` file in the same process, since an odd rule can take for ever to expand."""
    request = ParseRequest("", "", MOST_EVENTS, "", 1, zone.key, time.time(), wants_events=True)
    try:
        return CalendarFile.model_validate_json((await _parsers.read(body, request, chat_id)).text)
    except (Unreadable, ValueError):
        raise DocumentError("It is too complex or too broken to read.") from None
