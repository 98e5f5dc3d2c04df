"""Schedules in real time, which the wall clock does not move. Their zone only serves to show them."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import ClassVar, Self
from zoneinfo import ZoneInfo

from scheduler.schedules.clock import LAST_YEAR, ScheduleError, in_utc
from scheduler.schedules.units import DAY

LONGEST_INTERVAL = 3660 * DAY


@dataclass(frozen=True)
class At:
    """Once."""

    moment: datetime
    zone: ZoneInfo

    kind: ClassVar[str] = "at"
    wall_clock: ClassVar[bool] = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "moment", in_utc(self.moment))

    def next_after(self, moment: datetime) -> datetime | None:
        return self.moment if self.moment > moment.astimezone(UTC) else None

    def in_zone(self, zone: ZoneInfo) -> Self:
        return replace(self, zone=zone)


@dataclass(frozen=True)
class Every:
    """At each whole number of intervals after the anchor, up to and including `until`."""

    seconds: int
    anchor: datetime
    zone: ZoneInfo
    until: datetime | None = None
    has_set_start: bool = False  # The first occurrence was chosen, so the description names it.
    from_completion: bool = False  # It starts anew each time that it is done.

    kind: ClassVar[str] = "every"
    wall_clock: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if not 1 <= self.seconds <= LONGEST_INTERVAL or self.seconds % 1:
            raise ScheduleError("The interval must be a whole number of seconds, from 1 second to 10 years.")
        object.__setattr__(self, "seconds", int(self.seconds))
        object.__setattr__(self, "anchor", in_utc(self.anchor))
        if self.until:
            object.__setattr__(self, "until", in_utc(self.until))
            if not self.count_to(self.until):
                raise ScheduleError("That schedule ends before its first run.")

    def count_to(self, moment: datetime) -> int:
        """How many occurrences there are up to and including a moment."""
        elapsed = moment - self.anchor
        if self.until:
            elapsed = min(elapsed, self.until - self.anchor)
        return max(0, elapsed // timedelta(seconds=self.seconds))

    def next_after(self, moment: datetime) -> datetime | None:
        found = self.anchor + timedelta(seconds=self.seconds * (self.count_to(moment) + 1))
        return None if found.year > LAST_YEAR or (self.until and found > self.until) else found

    def in_zone(self, zone: ZoneInfo) -> Self:
        return replace(self, zone=zone)
