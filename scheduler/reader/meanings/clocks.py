"""Times of day and their zones."""

import re
from datetime import time

from scheduler.phrases import Phrase
from scheduler.places import zones
from scheduler.reader.slots import (
    MORNING,
    NIGHT,
    Clock,
    Part,
    Span,
    When,
)
from scheduler.schedules.units import DAY, HOUR, MINUTE


def face(digits: str) -> Clock | None:
    """Reads 5, 05, 5:30, 17.30, 1730 or 17:30:15."""
    fields = re.split("[:;.]", re.sub(r"^(\d\d?)(\d\d)$", r"\1:\2", digits))
    hour, minute, second = [*map(int, fields), 0, 0][:3]
    if hour * HOUR + minute > DAY or max(minute, second) > 59 or any(len(field) != 2 for field in fields[1:]):
        return None
    return Clock(hour * HOUR + minute * MINUTE + second, exact=digits[0] == "0" or hour > 12)


def run_together(digits: str) -> When | None:
    """Reads 930 or 1745 with no "at" before it, where 100 or 1742 is more likely a number."""
    clock = face(digits) if re.fullmatch(r"\d(15|30|45)|\d{3}[05]", digits) else None
    return clock and at(clock)


def spoken(hour: int, minute: int | None = None) -> Clock | None:
    return face(f"{hour}:{minute or 0:02}") if hour <= 12 else None


def with_meridiem(clock: Clock, hours: int) -> Clock | None:
    if clock.seconds >= 13 * HOUR:
        return clock if hours else None
    return Clock(clock.seconds % (12 * HOUR) + hours * HOUR)


def in_part(clock: Clock, part: Part) -> Clock | None:
    seconds = part.place(clock)
    return None if seconds is None else Clock(seconds)


def on_its_day(clock: Clock, part: Part) -> Clock | None:
    """As `in_part`, but the small hours belong to the day named: "в пятницу в 2 ночи" is early on Friday."""
    found = in_part(clock, part) or (in_part(clock, MORNING) if part == NIGHT else None)
    return Clock(found.seconds - DAY) if found and found.seconds > DAY else found


def later_tonight(clock: Clock) -> When | None:
    """Whoever says "today" of the small hours means the coming ones."""
    late = in_part(clock, NIGHT)
    return When(offset=0, clocks=(late,)) if late and late.seconds > DAY and clock.exact else None


def minutes_on(clock: Clock, minutes: int) -> Clock:
    seconds = clock.seconds + minutes * MINUTE
    return Clock(seconds % DAY if clock.exact or seconds >= HOUR else seconds + 12 * HOUR, clock.exact)


def zone_named(name: str) -> When | None:
    try:
        return When(zones=(zones.parse_zone(name),))
    except ValueError:
        return None


def place_named(name: str) -> When | None:
    """Every zone that the name could mean. One that looks like a name but is unknown gets a question."""
    found = tuple(dict.fromkeys(place.zone for place in zones.find_places(name)))
    return When(zones=found) if found or name.split()[0].istitle() else None


def at(*clocks: Clock) -> When:
    return When(clocks=clocks)


def working_hours(first: str, last: str) -> When | None:
    """Reads 9-5 or 9-17, which are unlike a range of amounts: that runs upwards, and not far."""
    start, end = int(first), int(last)
    if not 5 < start <= 12 or not (0 < end < start or (start < 10 and 15 < end <= 24)):
        return None
    return When(hours=(Clock(start * HOUR, exact=False), Clock(end * HOUR, exact=end > 12)), needs_step=True)


def face_24(digits: str) -> Clock | None:
    """As `face`, for a language in which 6:30 is always in the morning. A bare 6 still may not be."""
    clock = face(digits)
    return clock and Clock(clock.seconds, exact=clock.exact or len(digits) > 2)


def written(digits: str) -> Clock | None:
    """As `face_24`, where people also speak of twelve hours: 3:30 is seldom at night, and 8:30 may be pm."""
    clock = face(digits)
    if not clock or clock.exact or len(digits) <= 2 or clock.seconds < 6 * HOUR:
        return clock
    return Clock(clock.seconds, by_custom=True)


def hour_and_minute(hour: int, minute: int | None = None) -> Clock | None:
    return face(f"{hour}:{minute or 0:02}")


def into_hour(minutes: int, hour: int) -> Clock | None:
    """Counts towards the hour that is named: "halb acht" and "полвосьмого" are 7:30."""
    return hour_and_minute(hour - 1 or 12, minutes) if 0 < minutes < 60 and 0 < hour <= 24 else None


def between(first: Clock, last: Clock) -> When:
    return When(hours=(first, last))


def during(first: int, last: int) -> When:
    hours = between(Clock(first * HOUR), Clock(last * HOUR))
    return hours | When(note=Phrase("Those hours are {first} to {last}.", first=time(first), last=time(last)))


def clock_or_delay(hour: str, minute: str) -> When | None:
    """Reads 8h15, which is a time of day beside a day. 1h30 is never one, and 18h30 always is."""
    if len(minute) != 2 or (len(hour) == 1 and int(hour) < 5) or not (clock := face(f"{hour:0>2}:{minute}")):
        return None
    delay = When(delay=Span(seconds=clock.seconds))
    return at(clock) if int(hour) > 12 or hour[0] == "0" else When(either=(delay, at(clock)))


def utc_offset(sign: str, digits: str) -> When | None:
    """Reads the +0200 or -05:00 of a timestamp."""
    if not (found := re.fullmatch(r"([01]\d):?(00|30|45)", digits)):
        return None
    return zone_named(f"UTC{sign}{found[1]}:{found[2]}") or When(zones=())


def and_later_hour(first: Clock, hour: int) -> When | None:
    """Reads "at 9 and 21", whatever follows. A smaller number may be an amount."""
    return at(first, Clock(hour * HOUR)) if first.seconds < 13 * HOUR <= hour * HOUR < DAY else None
