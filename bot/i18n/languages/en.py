"""English. It does without Babel, which would add 10 MB to every bot."""

from collections.abc import Iterable, Sequence
from datetime import date, time
from zoneinfo import ZoneInfo

from bot.i18n.wording import Wording

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
POSITIONS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}


class English(Wording):
    def day(self, day: date, *, year: bool) -> str:
        words = f"{WEEKDAYS[day.weekday()][:3]} {day.day} {MONTHS[day.month - 1][:3]}"
        return f"{words} {day.year}" if year else words

    def twelve_hour(self, clock: time) -> str:
        seconds = f":{clock:%S}" if clock.second else ""
        return f"{clock.hour % 12 or 12}:{clock:%M}{seconds} {'am' if clock.hour < 12 else 'pm'}"

    def listed(self, items: Iterable[str]) -> str:
        *others, last = list(items) or [""]
        return f"{', '.join(others)} and {last}" if others else last

    def number(self, number: float) -> str:
        return f"{number:,.0f}"

    def city(self, zone: ZoneInfo) -> str:
        return zone.key.rpartition("/")[2].replace("_", " ")

    def weekday(self, weekday: int) -> str:
        return WEEKDAYS[weekday]

    def month(self, month: int) -> str:
        return MONTHS[month - 1]

    def weekly(self, weekdays: Sequence[int]) -> str:
        return f"every {self.listed(map(self.weekday, weekdays))}"

    def fortnightly(self, weekday: int) -> str:
        return f"every other {self.weekday(weekday)}"

    def on_weekdays(self, weekdays: Sequence[int]) -> str:
        return f"on {self.listed(map(self.weekday, weekdays))}"

    def on_nth(self, positions: Sequence[int], weekday: int | None, months: Sequence[int]) -> str:
        day = "weekday" if weekday is None else self.weekday(weekday)
        return f"on the {self.listed(map(_position, positions))} {day}{self._of(months)}"

    def on_monthdays(self, positions: Sequence[int], months: Sequence[int]) -> str:
        days = (_ordinal(n) if n > 0 else f"{_position(n)} day" for n in positions)
        return f"on the {self.listed(days)}{self._of(months)}"

    def in_months(self, months: Sequence[int]) -> str:
        return f"in {self.listed(map(self.month, months))}"

    def _of(self, months: Sequence[int]) -> str:
        return f" of {self.listed(map(self.month, months))}" if months else ""


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _position(position: int) -> str:
    return POSITIONS.get(position) or (
        _ordinal(position) if position > 0 else f"{_position(-position)} to last"
    )


WORDING = English()
