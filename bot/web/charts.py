"""The geometry of a bar chart. A template draws it."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import chain, count
from typing import NamedTuple

from bot.i18n import Locale
from bot.i18n.wording import wording
from scheduler.schedules.units import DAY, HOUR, MINUTE

# Half of each is round too, for the line across the middle.
ROUND_SECONDS = (2, 4, 10, 20, MINUTE, 2 * MINUTE, 4 * MINUTE, 10 * MINUTE, 20 * MINUTE, HOUR, 4 * HOUR, DAY)


class Chart(NamedTuple):
    bars: list[tuple[float, str]]  # each one's share of the height, and its value in words
    top: str
    middle: str


def of_counts(values: Sequence[int], locale: Locale) -> Chart:
    round_numbers = (step * 10**power for power in count(1) for step in (1, 2, 3, 4, 6, 8))
    top = next(number for number in round_numbers if number >= max(values))
    return _chart(values, top, wording(locale.language).number)


def of_seconds(values: Sequence[float], locale: Locale) -> Chart:
    top = next(seconds for seconds in chain(ROUND_SECONDS, count(2 * DAY, 2 * DAY)) if seconds >= max(values))
    return _chart(values, top, lambda seconds: locale.value(timedelta(seconds=seconds)))


def _chart(values: Sequence[float], top: int, worded: Callable[[float], str]) -> Chart:
    return Chart([(max(value, 0) / top, worded(value)) for value in values], worded(top), worded(top // 2))
