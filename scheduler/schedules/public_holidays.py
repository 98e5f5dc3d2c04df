"""Public holidays, from the `holidays` library. A country is its ISO code, perhaps with a region: "DE-BY"."""

from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from scheduler.schedules.clock import FIRST_YEAR, ScheduleError

if TYPE_CHECKING:
    from holidays import HolidayBase


def is_holiday(country: str, day: date) -> bool:
    return day in _of_year(country, day.year)


def is_working_day(country: str, day: date) -> bool:
    """By law, which may move a day off to make a longer holiday and have a weekend worked for it."""
    return _of_year(country, day.year).is_working_day(day)


def moved_days_known_until(country: str) -> int:
    """A government announces them year by year. After this one, only the holidays themselves are known."""
    return max(getattr(_of_year(country, FIRST_YEAR), "special_public_holidays", ()), default=FIRST_YEAR)


def country_of(zone: ZoneInfo) -> str | None:
    return _countries().get(zone.key)


@cache
def _countries() -> dict[str, str]:
    table = (files("tzdata.zoneinfo") / "zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {zone: code for code, _, zone, *_ in rows}


@lru_cache(maxsize=256)
def _of_year(code: str, year: int) -> "HolidayBase":
    from holidays import country_holidays

    country, _, region = code.partition("-")
    try:
        return country_holidays(country, region or None, year)
    except NotImplementedError:
        raise ScheduleError("I don't know the public holidays of {country}.", country=code) from None
