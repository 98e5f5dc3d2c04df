"""What a chat's settings mean for its schedules: its country, its default time and its quiet hours."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from scheduler.reader.resolving.context import time_of
from scheduler.reader.resolving.times import DEFAULT_TIME
from scheduler.schedules.clock import moment_of
from scheduler.schedules.public_holidays import country_of
from storage.models import Chat


def country(chat: Chat, zone: ZoneInfo | None) -> str | None:
    """Whose public holidays count, as "DE" or "DE-BY": the chat's choice, or else where the zone lies."""
    return chat.country or (country_of(zone) if zone else None)


def default_time(chat: Chat) -> time:
    """For words that name only a day."""
    return chat.default_time or time_of(DEFAULT_TIME)


def end_of_quiet(chat: Chat, now: datetime) -> datetime | None:
    """None unless `now` is within the chat's quiet hours."""
    if not (chat.quiet_from and chat.quiet_until and chat.zone):
        return None
    zone = ZoneInfo(chat.zone)
    today = now.astimezone(zone).date()
    length = timedelta(days=chat.quiet_until < chat.quiet_from)
    for day in (today - length, today):
        end = moment_of(datetime.combine(day + length, chat.quiet_until), zone)
        if moment_of(datetime.combine(day, chat.quiet_from), zone) <= now < end:
            return end
    return None
