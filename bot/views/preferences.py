"""/settings: one message, which each tap rewrites."""

from datetime import time
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from bot.i18n import Locale
from bot.i18n.wording import LANGUAGES
from bot.telegram.buttons import Press, in_rows
from bot.telegram.outbox import Message
from bot.telegram.text import bold, lines
from bot.views import zones
from storage.models import Chat


class Preference(StrEnum):
    ALL = auto()
    LANGUAGE = auto()
    ZONE = auto()


class Open(Press):
    verb = "settings"
    preference: Preference


class SetLanguage(Press):
    verb = "language"
    language: str


class SetClock(Press):
    verb = "clock"
    hours: int


def overview(chat: Chat, zone: ZoneInfo | None, locale: Locale) -> Message:
    tr, other_clock = locale.tr, 24 if chat.twelve_hour else 12
    text = lines(
        bold(tr("This group's settings") if chat.is_group else tr("Your settings")),
        tr("Language: {language}", language=LANGUAGES[locale.language]),
        tr("Clock: {example}", example=time(18, 30)),
        tr("Time zone: {zone}", zone=zones.name(zone, locale)) if zone else tr("Time zone: not set"),
    )
    buttons = [
        # The globe lets someone find their way out of a language that they cannot read.
        Open(preference=Preference.LANGUAGE).button(tr("🌐 Language")),
        SetClock(hours=other_clock).button(tr("{hours}-hour clock", hours=other_clock)),
        Open(preference=Preference.ZONE).button(tr("Time zone")),
    ]
    return Message(text, in_rows(buttons, 2))


def languages(locale: Locale) -> Message:
    choices = [SetLanguage(language=code).button(name) for code, name in LANGUAGES.items()]
    back = Open(preference=Preference.ALL).button(locale.tr("◀ Back"))
    return Message(locale.tr("Which language shall I write in?"), [*in_rows(choices, 3), [back]])
