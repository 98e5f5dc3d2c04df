"""What a reading is made against, and the two ways it speaks up: an assumption or a question."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from scheduler.schedules.clock import moment_of
from scheduler.wording import DAY, HOUR, MINUTE, clock_words


class Unclear(Exception):
    """The person has to be asked. Each choice is itself an answer that can be read."""

    def __init__(self, text: str, *choices: str) -> None:
        super().__init__(text)
        self.text, self.choices = text, choices


@dataclass
class Context:
    now: datetime  # In UTC.
    zone: ZoneInfo
    assumed: list[str] = field(default_factory=list)

    @property
    def today(self) -> date:
        return self.day_of(self.now)

    def assume(self, note: str) -> None:
        if note not in self.assumed:
            self.assumed.append(note)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def moment(self, day: date, seconds: int) -> datetime:
        return moment_of(datetime.combine(day, time()) + timedelta(seconds=seconds), self.zone)


def time_of(seconds: int) -> time:
    return time(seconds % DAY // HOUR, seconds % HOUR // MINUTE, seconds % MINUTE)


def time_words(seconds: int) -> str:
    return clock_words(time_of(seconds))
