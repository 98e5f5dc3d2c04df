"""Seconds, days of the week, and times of day counted in seconds."""

from collections.abc import Sequence
from datetime import time
from itertools import pairwise

MINUTE, HOUR, DAY = 60, 3600, 86_400
WORKDAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)


def seconds_into_day(clock: time) -> int:
    return clock.hour * HOUR + clock.minute * MINUTE + clock.second


def gaps(times: Sequence[time]) -> list[int]:
    """Seconds on the wall clock from each of the sorted times to the next."""
    return [seconds_into_day(later) - seconds_into_day(earlier) for earlier, later in pairwise(times)]
