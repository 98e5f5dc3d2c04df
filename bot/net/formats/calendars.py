"""The coming events of an iCalendar file, in the reader's zone."""

from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events

from bot.net.formats.excerpts import shorten
from bot.net.formats.request import ParseRequest

MOST_EVENTS = 200
HORIZON = timedelta(days=400)
# An event this near says how near, so that a task which watches for it sees time pass.
SOON = timedelta(hours=3)
DETAIL_LENGTH = 200


def text(source: str, request: ParseRequest) -> str:
    zone = ZoneInfo(request.zone)
    now = datetime.fromtimestamp(request.now, zone)
    calendar = icalendar.Calendar.from_ical(source)
    # One event with no start would make the whole calendar unreadable.
    calendar.subcomponents = [c for c in calendar.subcomponents if c.name != "VEVENT" or "DTSTART" in c]
    lines = [f"{calendar.get('X-WR-CALNAME', 'Calendar')}: events from today on, in {zone.key} time"]
    today = datetime.combine(now.date(), time(), zone)
    event: Any
    for event in recurring_ical_events.of(calendar, skip_bad_series=True).after(today):
        if len(lines) > MOST_EVENTS or (len(lines) > 1 and _moment(event.start, zone) > now + HORIZON):
            lines.append("[Later events are left out.]")
            break
        lines.append(_line(event, now, zone))
    return "\n".join(lines if len(lines) > 1 else [*lines, "There are none."])


def _line(event: Any, now: datetime, zone: ZoneInfo) -> str:
    is_cancelled = str(event.get("STATUS", "")).upper() == "CANCELLED"
    details = (" ".join(str(event.get(name, "")).split()) for name in ("SUMMARY", "LOCATION", "DESCRIPTION"))
    fields = [_span(event, now, zone), "CANCELLED" if is_cancelled else ""]
    return " | ".join(filter(None, [*fields, *(shorten(detail, DETAIL_LENGTH) for detail in details)]))


def _span(event: Any, now: datetime, zone: ZoneInfo) -> str:
    start, end = _moment(event.start, zone), _moment(event.end, zone)
    if not isinstance(event.start, datetime):
        last = end - timedelta(days=1)  # the end of an all-day event is the day after it
        return f"{start:%a %Y-%m-%d}{f' to {last:%a %Y-%m-%d}' if last > start else ''}, all day"
    span = f"{start:%a %Y-%m-%d %H:%M}"
    if end > start:
        span += f" to {end:%H:%M}" if end.date() == start.date() else f" to {end:%a %Y-%m-%d %H:%M}"
    if not event.start.tzinfo:
        span += " (its zone is not known)"
    if (seconds := start.timestamp() - now.timestamp()) <= 0:
        return f"{span} ({'over' if end.timestamp() <= now.timestamp() else 'under way'})"
    return f"{span} (in {seconds / 60:.0f} min)" if seconds <= SOON.total_seconds() else span


def _moment(when: date, zone: ZoneInfo) -> datetime:
    if not isinstance(when, datetime):
        return datetime.combine(when, time(), zone)
    return when.astimezone(zone) if when.tzinfo else when.replace(tzinfo=zone)
