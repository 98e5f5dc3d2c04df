"""The coming events of an iCalendar file as JSON, each with all its starts. See `bot.net.invitations`."""

import json
import re
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events
from w3lib.encoding import html_to_unicode

from bot.net.formats.excerpts import shorten
from bot.net.formats.request import ParseRequest

MOST_ALARMS = 5
MOST_STARTS = 1000
TITLE_LENGTH = 200
# For each frequency, its unit and how many days of it are looked at.
PERIODS = {
    "DAILY": ("day", 740),
    "WEEKLY": ("week", 1100),
    "MONTHLY": ("month", 2200),
    "YEARLY": ("year", 4400),
}
# A line may be folded in the middle of a character, so it is joined before it is decoded.
FOLD = re.compile(rb"(?:\r\n?|\n)[ \t]")
LINE_END = re.compile(r"\r\n?|\n")


def text(body: bytes, request: ParseRequest) -> str:
    """`request.room` is the most events wanted."""
    _, source = html_to_unicode(request.content_type, FOLD.sub(b"", body))
    if not source.lstrip().upper().startswith("BEGIN:VCALENDAR"):
        return ""
    # Forgets the last file's zones, whose names this one may use for others.
    icalendar.use_zoneinfo()  # type: ignore[no-untyped-call]
    now = datetime.fromtimestamp(request.now, ZoneInfo(request.zone))
    source = "\n".join(line.rstrip() for line in LINE_END.split(source))
    events: list[dict[str, Any]] = []
    left_out = Counter[str]()
    for calendar in icalendar.Calendar.from_ical(source.strip(), multiple=True):
        series = defaultdict(list)
        for place, part in enumerate(calendar.walk("VEVENT")):
            series[str(part.get("UID", place))].append(part)
        for parts in series.values():
            if str(calendar.get("METHOD", "")).upper() == "CANCEL" or all(map(_is_cancelled, parts)):
                left_out["cancelled"] += 1
                continue
            alone = calendar.copy()
            alone.subcomponents = parts
            try:
                events += filter(None, [_event(alone, now)])
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
                left_out["unreadable"] += 1
    events.sort(key=lambda event: event["starts"][0])
    left_out["later"] = len(events[request.room :])
    return json.dumps({"events": events[: request.room], **left_out}, default=datetime.isoformat)


def _event(calendar: Any, now: datetime) -> dict[str, Any] | None:
    """None if it is over."""
    main = min(calendar.subcomponents, key=lambda part: "RECURRENCE-ID" in part)
    rule: Any = next(iter(main.rrules), {})
    if (interval := int(rule.get("INTERVAL", [1])[0])) < 1:
        raise ValueError("such a rule never moves on")
    unit, days = PERIODS.get(rule.get("FREQ", [""])[0], (None, 2 if rule else 4400))
    today = datetime.combine(now.date(), time(), now.tzinfo)
    end = max(now, _moment(main.start, now)) + timedelta(days=days)
    found = [
        each for each in recurring_ical_events.of(calendar).between(today, end) if not _is_cancelled(each)
    ]
    is_all_day = not isinstance(main.start, datetime)
    starts = sorted({_moment(each.start, now) for each in found})
    starts = [start for start in starts if start >= (today if is_all_day else now)]
    if not starts:
        return None
    sample = found[0] if len(starts) == 1 and len(found) == 1 else main
    zone = None if is_all_day else sample.start.tzinfo
    is_finite = "COUNT" in rule or "UNTIL" in rule
    goes_on = (bool(rule) and (not is_finite or _goes_on(calendar, end))) or len(starts) > MOST_STARTS
    leads, alerts = _alarms(sample, now)
    return {
        "title": shorten(" ".join(str(sample.get("SUMMARY", "")).split()), TITLE_LENGTH),
        "place": shorten(" ".join(str(sample.get("LOCATION", "")).split()), TITLE_LENGTH),
        "starts": starts[:MOST_STARTS],
        "is_all_day": is_all_day,
        "zone": getattr(zone, "key", None),
        "has_unknown_zone": not (is_all_day or zone) and "TZID" in main["DTSTART"].params,
        "unit": unit,
        "interval": interval,
        "is_endless": bool(rule) and not is_finite,
        "goes_on": goes_on,
        "leads": leads,
        "alerts": alerts,
    }


def _goes_on(calendar: Any, end: datetime) -> bool:
    return next(iter(recurring_ical_events.of(calendar).after(end)), None) is not None


def _alarms(event: Any, now: datetime) -> tuple[list[float], list[datetime]]:
    """Seconds before each start, and fixed moments."""
    leads, alerts = [], []
    # Apple writes an alarm that does nothing where the person has chosen none.
    for alarm in [each for each in event.walk("VALARM") if each.get("ACTION") != "NONE"][:MOST_ALARMS]:
        if isinstance(trigger := alarm.TRIGGER, timedelta):
            length = event.duration if alarm.TRIGGER_RELATED == "END" else timedelta()
            leads.append(-(trigger + length).total_seconds())
        elif trigger:
            alerts.append(_moment(trigger, now))
    return leads, alerts


def _is_cancelled(event: Any) -> bool:
    return str(event.get("STATUS", "")).upper() == "CANCELLED"


def _moment(when: date, now: datetime) -> datetime:
    """A day, or a time with no zone, is the reader's."""
    moment = when if isinstance(when, datetime) else datetime.combine(when, time())
    return moment.replace(tzinfo=moment.tzinfo or now.tzinfo).astimezone(UTC)
