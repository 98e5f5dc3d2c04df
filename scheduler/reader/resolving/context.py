"""What a reading is made against, and what it has assumed so far."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from scheduler.phrases import Phrase
from scheduler.schedules.clock import moment_of
from scheduler.schedules.units import DAY, HOUR, MINUTE


@dataclass
class Context:
    now: datetime  # In UTC.
    zone: ZoneInfo
    assumed: list[Phrase] = field(default_factory=list)
    country: str | None = None  # Whose public holidays count.
    default_time: time | None = None  # The person's own, for words that name only a day.

    @property
    def today(self) -> date:
        return self.day_of(self.now)

    def afresh(self) -> "Context":
        """For trying another reading, which must leave no notes in this one."""
        return replace(self, assumed=[])

    def assume(self, note: Phrase) -> None:
        if note not in self.assumed:
            self.assumed.append(note)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def moment(self, day: date, seconds: int) -> datetime:
        return moment_of(datetime.combine(day, time()) + timedelta(seconds=seconds), self.zone)


def time_of(seconds: int) -> time:
    return time(seconds % DAY // HOUR, seconds % HOUR // MINUTE, seconds % MINUTE)
