"""Several alerts or rules that are managed as one."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Self
from zoneinfo import ZoneInfo

from scheduler.schedules.calendars import Calendar
from scheduler.schedules.clock import ScheduleError
from scheduler.schedules.cron import Cron
from scheduler.schedules.elapsed import At, Every

MOST_PARTS = 20

Single = At | Every | Cron | Calendar


@dataclass(frozen=True)
class Several:
    """Whenever any of its parts fires. Parts that fall together fire once."""

    parts: tuple[Single, ...]

    kind: ClassVar[str] = "several"

    def __post_init__(self) -> None:
        if not 2 <= len(self.parts) <= MOST_PARTS or not all(isinstance(part, Single) for part in self.parts):
            raise ScheduleError("One job can have up to {most} alerts or rules.", most=MOST_PARTS)

    @property
    def zone(self) -> ZoneInfo:
        return self.parts[0].zone

    @property
    def wall_clock(self) -> bool:
        return any(part.wall_clock for part in self.parts)

    def next_after(self, moment: datetime) -> datetime | None:
        return min(filter(None, (part.next_after(moment) for part in self.parts)), default=None)

    def in_zone(self, zone: ZoneInfo) -> Self:
        return type(self)(tuple(part.in_zone(zone) for part in self.parts))


def parts_of(schedule: Single | Several) -> tuple[Single, ...]:
    return schedule.parts if isinstance(schedule, Several) else (schedule,)


def together(*schedules: Single | Several) -> Single | Several:
    """Without repeats, and with one-shots in the order that they come."""
    parts = dict.fromkeys(part for schedule in schedules for part in parts_of(schedule))
    once = sorted((part for part in parts if isinstance(part, At)), key=lambda part: part.moment)
    ordered: tuple[Single, ...] = (*once, *(part for part in parts if not isinstance(part, At)))
    return Several(ordered) if len(ordered) > 1 else ordered[0]
