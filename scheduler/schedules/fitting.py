"""Finding the rule behind a list of moments, such as those of a calendar's repeating event."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from typing import Any
from zoneinfo import ZoneInfo

from scheduler.schedules.calendars import Calendar, Unit
from scheduler.schedules.clock import ScheduleError
from scheduler.schedules.elapsed import At
from scheduler.schedules.several import Single
from scheduler.schedules.units import WORKDAYS

MOST_STRAYS = 4
FIRST_DAYS_TRIED = 3  # the first moments may be the ones that were moved


def fit(
    moments: Sequence[datetime], zones: Sequence[ZoneInfo], unit: Unit, interval: int, *, is_endless: bool
) -> list[Single] | None:
    """A rule and a few one-shots that fire at exactly these moments, up to the last. None if none does."""
    fits: list[tuple[int, list[Single]]] = []
    for zone in dict.fromkeys(zones):
        local = [moment.astimezone(zone).replace(tzinfo=None) for moment in moments]
        for rule in _rules(local, zone, unit, interval):
            days = takewhile(local[-1].date().__ge__, rule.days_from(local[0].date()))
            due = {datetime.combine(day, rule.times[0]) for day in days}
            gaps = sorted(due.difference(local))
            strays = [
                At(moment, zone) for moment, wall in zip(moments, local, strict=True) if wall not in due
            ]
            # An endless rule with many gaps is the wrong rule, and would go astray after the last moment.
            if len(strays) <= MOST_STRAYS and len(gaps) < len(due) / 2:
                until = None if is_endless else max(due.intersection(local))
                exact = replace(rule, not_on=tuple(gap.date() for gap in gaps), until=until)
                fits.append((len(gaps) + len(strays), [exact, *strays]))
    return min(fits, key=lambda each: each[0])[1] if fits else None


def _rules(local: Sequence[datetime], zone: ZoneInfo, unit: Unit, interval: int) -> Iterator[Calendar]:
    def usual(values: list[Any]) -> tuple[Any, ...]:
        counts = Counter(values)
        return tuple(value for value, count in counts.items() if 2 * count > max(counts.values()))

    times = usual([each.time() for each in local])[:1]
    weekdays = usual([each.weekday() for each in local])
    shapes: list[dict[str, Any]] = [{}, {"weekdays": weekdays}]
    if unit in ("month", "year"):
        shapes = [{"monthdays": days} for days in (usual([each.day for each in local]), (-1,), (-2,))]
        for nth in (usual([(each.day + 6) // 7 for each in local]), (1,), (-1,), (-2,)):
            shapes += [{"weekdays": weekdays, "nth": nth}, {"weekdays": WORKDAYS, "nth": nth}]
    months = usual([each.month for each in local]) if unit == "year" else ()
    for first in local[: FIRST_DAYS_TRIED if interval > 1 else 1]:
        for shape in shapes:
            with suppress(ScheduleError):
                yield Calendar(times, zone, unit, interval, months=months, start=first.date(), **shape)
