"""What is said about time zones."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.i18n import Locale
from bot.telegram.text import shorten
from scheduler.phrases import LocalTime, Phrase
from storage.base import Json

HINT = Phrase("Send a city (Pune, São Paulo), a zone (Europe/Berlin) or an offset (UTC+3).")


def nowhere(place: str) -> Phrase:
    return Phrase("I don't know where “{place}” is. {hint}", place=shorten(place, 60), hint=HINT)


def name(zone: ZoneInfo, locale: Locale) -> str:
    """UTC+3 is "Etc/GMT-3" to IANA, which would only confuse."""
    return locale.value(zone) if zone.key.startswith("Etc/") else zone.key


def state(zone: ZoneInfo | None, locale: Locale, *, for_group: bool) -> str:
    if zone and for_group:
        return locale.tr("This group's time zone is {zone}.", zone=name(zone, locale))
    if zone:
        return locale.tr("Your time zone is {zone}.", zone=name(zone, locale))
    if for_group:
        return locale.tr("This group's time zone is not set.")
    return locale.tr("Your time zone is not set.")


def changed(zone: ZoneInfo, now: datetime, locale: Locale, *, for_group: bool) -> str:
    values = {"zone": name(zone, locale), "time": LocalTime(now.replace(second=0), zone, now)}
    if for_group:
        return locale.tr("🌍 This group's time zone is {zone}, where it is {time}.", **values)
    return locale.tr("🌍 Your time zone is {zone}, where it is {time}.", **values)


def offer_to_move(count: int, old: Sequence[str], new: ZoneInfo, locale: Locale) -> str:
    return locale.tr(
        "Move repeating jobs ({count} here) from {old} to the same clock times in {new}?"
        " One-off reminders keep their moment.",
        count=count,
        old=[ZoneInfo(key) for key in old],
        new=new,
    )


def location_keyboard(locale: Locale) -> Json:
    return {
        "keyboard": [[{"text": locale.tr("Share location"), "request_location": True}]],
        "one_time_keyboard": True,
        "resize_keyboard": True,
    }
