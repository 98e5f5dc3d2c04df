"""Holidays by name. The dates come from the holidays library, which is loaded when one is named."""

from datetime import date
from functools import lru_cache

from scheduler.reader.slots import Holiday

# Other countries keep these on other days.
VARY_BY_COUNTRY = frozenset(
    {"Mother's Day", "Father's Day", "Independence Day", "Labor Day", "Thanksgiving Day"}
)


@lru_cache(maxsize=256)
def holiday_in(year: int, holiday: Holiday) -> date | None:
    from holidays import country_holidays

    country, _, region = holiday.country.partition("-")
    categories = country_holidays(country).supported_categories
    known = country_holidays(
        country, region or None, year, observed=False, language="en_US", categories=categories
    )
    return min(known.get_named(holiday.name, lookup="exact"), default=None)
