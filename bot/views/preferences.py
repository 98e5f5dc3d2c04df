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
from scheduler import habits
from storage.models import Chat


class Preference(StrEnum):
    ALL = auto()
    LANGUAGE = auto()
    ZONE = auto()
    MEMBERS = auto()
    TIME = auto()
    COUNTRY = auto()
    QUIET = auto()


class Open(Press):
    verb = "settings"
    preference: Preference


class SetLanguage(Press):
    verb = "language"
    language: str


class SetClock(Press):
    verb = "clock"
    hours: int


class SetSchedulers(Press):
    verb = "schedulers"
    only_admins: bool


def overview(chat: Chat, zone: ZoneInfo | None, locale: Locale) -> Message:
    tr, other_clock = locale.tr, 24 if chat.twelve_hour else 12
    country = habits.country(chat, zone)
    quiet = hours(chat.quiet_from, chat.quiet_until, locale) if chat.quiet_from and chat.quiet_until else None
    text = lines(
        bold(tr("This group's settings") if chat.is_group else tr("Your settings")),
        tr("Language: {language}", language=LANGUAGES[locale.language]),
        tr("Clock: {example}", example=time(18, 30)),
        tr("Time zone: {zone}", zone=zones.name(zone, locale)) if zone else tr("Time zone: not set"),
        tr("Default time: {time}", time=habits.default_time(chat)),
        tr("Public holidays: {country}", country=country) if country else tr("Public holidays: not set"),
        tr("Quiet hours: {hours}", hours=quiet) if quiet else tr("Quiet hours: none"),
    )
    buttons = [
        # The globe lets someone find their way out of a language that they cannot read.
        Open(preference=Preference.LANGUAGE).button(tr("🌐 Language")),
        SetClock(hours=other_clock).button(tr("{hours}-hour clock", hours=other_clock)),
        Open(preference=Preference.ZONE).button(tr("Time zone")),
        Open(preference=Preference.TIME).button(tr("Default time")),
        Open(preference=Preference.COUNTRY).button(tr("Public holidays")),
        Open(preference=Preference.QUIET).button(tr("Quiet hours")),
    ]
    if chat.is_group and not chat.is_channel:
        is_restricted = chat.only_admins_schedule
        text = lines(
            text, tr("Who may schedule: admins") if is_restricted else tr("Who may schedule: everyone")
        )
        switch = tr("Let everyone schedule") if is_restricted else tr("Only admins schedule")
        buttons += [
            SetSchedulers(only_admins=not is_restricted).button(switch),
            Open(preference=Preference.MEMBERS).button(tr("Members")),
        ]
    return Message(text, in_rows(buttons, 2))


def hours(start: time, end: time, locale: Locale) -> str:
    return f"{locale.value(start)}–{locale.value(end)}"


def languages(locale: Locale) -> Message:
    choices = [SetLanguage(language=code).button(name) for code, name in LANGUAGES.items()]
    back = Open(preference=Preference.ALL).button(locale.tr("◀ Back"))
    return Message(locale.tr("Which language shall I write in?"), [*in_rows(choices, 3), [back]])
