"""Ways of telling the time that Spanish and Portuguese have in common."""

from datetime import timedelta
from typing import Literal

from scheduler.phrases import Phrase
from scheduler.reader.meanings.amounts import hours_and_minutes, scaled
from scheduler.reader.meanings.clocks import face, in_part, minutes_on, place_named
from scheduler.reader.meanings.dates import dotted, numeric
from scheduler.reader.meanings.repeats import DAILY, MONTHLY, WEEKLY, YEARLY, every, from_to, often, on_days
from scheduler.reader.slots import DATE, MORNING, VAGUE, Clock, Part, Span, When, has
from scheduler.schedules.units import HOUR

SMALL_HOURS = Part(5, 0, 8)
LONG_AFTERNOON = Part(15, 12, 22)  # It lasts until dark: "las nueve de la tarde".
_WEEKS_IN = {8: 1, 15: 2}  # Both ends are counted, so "quince días" are two weeks.


def before_hour(minutes: int, hour: Clock) -> Clock:
    return minutes_on(hour, -minutes)


def of_part(clock: Clock, part: Part) -> Clock | None:
    """The part decides, even for 8h or 08:00. Twelve "in the morning" is noon."""
    if part == MORNING and clock.seconds // HOUR == 12:
        return Clock(clock.seconds)
    return in_part(Clock(clock.seconds, exact=clock.seconds >= 13 * HOUR), part)


def hours_of_part(first: Clock, last: Clock, part: Part) -> When | None:
    end = of_part(last, part)
    return end and When(hours=(first, end))


def counted_every(span: Span) -> When:
    """Every fifteen days is how one says every two weeks."""
    if span != Span(days=15):
        return every(span)
    return every(Span(days=14)) | When(note=Phrase("I took that as {length}.", length=timedelta(weeks=2)))


def counted_from(day: When, days: int) -> When | None:
    """Reads "de hoy en ocho" and "sexta a quinze dias"."""
    return day | When(shift=Span(days=7 * _WEEKS_IN[days])) if days in _WEEKS_IN else None


def from_one_to_the_next(amount: float, again: float, unit: Span) -> When | None:
    """Reads "de 8 em 8 horas"."""
    return counted_every(scaled(amount, unit)) if amount == again else None


def hours_apart(digits: str) -> When | None:
    """Reads a prescription's "8/8h"."""
    hours, again = map(int, digits.split("/"))
    return from_one_to_the_next(hours, again, Span(seconds=HOUR))


def on_weekdays(days: tuple[int, ...]) -> When:
    return When(weekdays=days)


def on_monthdays(days: tuple[int, ...]) -> When | None:
    return When(monthdays=days) if max(days) <= 31 else None


def in_month(days: tuple[int, ...], month: When) -> When:
    return month | When(monthdays=days)


def delayed(span: Span) -> When:
    return When(delay=span)


def hours_ahead(digits: str) -> When | None:
    """Reads "en 1:30 hs"."""
    span = hours_and_minutes(*digits.replace(";", ":").split(":"))
    return span and delayed(span)


def joined(*parts: When | None) -> When:
    when = When()
    for part in parts:
        when |= part or When()
    return when


def written_clock(digits: str) -> Clock | None:
    """6h30 is in the morning, but 3h is more often said of the afternoon than of the night."""
    clock = face(digits)
    return clock and Clock(clock.seconds, exact=clock.exact or clock.seconds >= 5 * HOUR)


def full_year(digits: str) -> int | None:
    return int(digits) if 1900 <= int(digits) < 2200 else None


def between_days(first: When, last: When) -> When | None:
    """In "de mañana a las diez", the second is the first one's time, and no end."""
    return from_to(first, last) if has(last, DATE) else None


def days_a_week(count: int) -> When:
    return DAILY if count == 7 else often(count, WEEKLY)


def next_few(count: int, days: tuple[int, ...]) -> When:
    """Reads "los próximos tres domingos"."""
    return on_days((days,)) | When(count=count)


def place(*name: str | None) -> When | None:
    """Reads the words after "hora de", which may as well be a task: "hora de leer"."""
    given = [word for word in name if word]
    if given[0].islower() and (len(given[0]) < 4 or given[0].endswith(("ar", "er", "ir"))):
        return None
    found = place_named(" ".join(given))
    return found if found and (found["zones"] or all(map(str.istitle, given))) else None


def each_date(day: When) -> When:
    return day | (YEARLY if "month" in day else MONTHLY)


def surely_each_date(day: When) -> When | None:
    """A small number may be an amount: "cada día una pastilla"."""
    return each_date(day) if "month" in day or max(day.get("monthdays", (0,))) > 4 else None


def today_at(clock: Clock, part: Part) -> When | None:
    placed = of_part(clock, part)
    return placed and When(offset=0, clocks=(placed,))


def day_at(day: When, clock: Clock, zone: When | None = None) -> When:
    """The day's own part decides, as in "esta noite às 8h"."""
    placed = of_part(clock, day["parts"][0]) if "parts" in day else None
    return joined(day, When(clocks=(placed or clock,)), zone)


def day_first(digits: str) -> When | None:
    return numeric(digits, day_first=True)


def surely_a_date(digits: str) -> When | None:
    """Among a task's words, 1/2 is more likely a half."""
    return None if digits == "24/7" or len(digits) < 4 else day_first(digits)


def on_its_day(months: When, day: When) -> When | None:
    """Only after "monthly" is "the last day" or "the first Monday" one of the month."""
    return months | day if min(day.get("monthdays", (0,))) < 1 else None


def within_month(day: When, stretch: When) -> When | None:
    return day | stretch if stretch["period"][0] == "month" else None


def weekday_and_clock(weekday: int, digits: str) -> When | None:
    """Reads "mié 15.30", which cannot be a date."""
    clock = None if dotted(digits) else face(digits)
    return clock and When(weekdays=(weekday,), clocks=(clock,))


def weekday_and_date(weekday: int, digits: str) -> When | None:
    return (date := day_first(digits)) and on_weekdays((weekday,)) | date


def if_monthly(repeat: When) -> When | None:
    return repeat if "every" in repeat and repeat["every"][1] == "month" else None


def with_decimal_comma(whole: str, tenths: str) -> float | None:
    return float(f"{whole}.{tenths}") if len(tenths) == 1 else None


def dotted_with_year(digits: str) -> When | None:
    return dotted(digits) if digits[-4:-2] == "20" else None


def in_year(day: When, year: int | None) -> When:
    return day | When(year=year) if year else day


def surely_minutes_on(hour: Clock, minutes: int) -> Clock | None:
    """A smaller number may be a second hour: "a las 8 y 14"."""
    return minutes_on(hour, minutes) if 23 < minutes < 60 else None


def on_doing(word: str) -> When | None:
    """Reads the verb of "al llegar" or "ao sair"."""
    return VAGUE if word.lower().removesuffix("me").endswith(("ar", "er", "ir")) else None


def unless_one(clock: Clock) -> When | None:
    """The word for one is the indefinite article too."""
    return When(clocks=(clock,)) if clock.seconds != HOUR else None


def coming_one(unit: Literal["weekend", "week", "month", "year"]) -> When:
    """The coming weekend is this week's."""
    return When(period=(unit, int(unit != "weekend")))


def all_days_but(_: bool, days: tuple[tuple[int, ...], ...]) -> When:
    return When(without=on_days(days)["weekdays"])
