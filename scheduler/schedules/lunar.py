"""The Chinese lunar calendar, from the `tyme4py` library."""

from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple


class _Month(NamedTuple):
    number: int  # Negative for a leap month, so that a yearly date falls in the regular one.
    first: date
    length: int


@lru_cache(maxsize=1024)
def lunar_days(year: int, months: tuple[int, ...], monthdays: tuple[int, ...]) -> list[date]:
    """Those lunar dates within a year of the common calendar. With no months, in every month."""
    days = {
        month.first + timedelta(days=min(day, month.length) - 1 if day > 0 else month.length + day)
        for month in (*_months(year - 1), *_months(year))
        if not months or month.number in months
        for day in monthdays
    }
    return sorted(day for day in days if day.year == year)


@lru_cache(maxsize=256)
def _months(lunar_year: int) -> list[_Month]:
    from tyme4py.lunar import LunarYear  # type: ignore[import-untyped]

    months = []
    for month in LunarYear.from_year(lunar_year).get_months():
        day = month.get_first_julian_day().get_solar_day()
        first = date(day.get_year(), day.get_month(), day.get_day())
        months.append(_Month(month.get_month_with_leap(), first, month.get_day_count()))
    return months
