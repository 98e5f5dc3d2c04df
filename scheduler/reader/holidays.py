"""Holidays by name. The dates come from the holidays library, which is loaded when one is named."""

from datetime import date
from functools import lru_cache

from scheduler.reader.slots import Holiday

# The library's name for each: how people write it, and the country whose date is meant.
HOLIDAYS = {
    "New Year's Eve": ("new year|years ['s] eve", "US"),
    "New Year's Day": ("new year|years ['s] [day]", "US"),
    "Martin Luther King Jr. Day": ("mlk|martin [luther] [king] [jr] day", "US"),
    "Groundhog Day": ("groundhog day", "US"),
    "Valentine's Day": ("valentines [day]", "US"),
    "Washington's Birthday": ("presidents ['] day", "US"),
    "Saint Patrick's Day": ("st|saint [.] patricks|paddys day", "US"),
    "Good Friday": ("good friday", "US"),
    "Easter Monday": ("easter monday", "GB-ENG"),
    "Easter Sunday": ("easter [sunday|day]", "US"),
    "Mother's Day": ("mothers ['] day", "US"),
    "Memorial Day": ("memorial day", "US"),
    "Juneteenth National Independence Day": ("juneteenth", "US"),
    "Father's Day": ("fathers ['] day", "US"),
    "Independence Day": ("independence day", "US"),
    "Labor Day": ("labor day", "US"),
    "Columbus Day": ("columbus day", "US"),
    "Halloween": ("halloween", "US"),
    "Veterans Day": ("veterans ['] day", "US"),
    "Thanksgiving Day": ("thanksgiving [day]", "US"),
    "Christmas Eve": ("christmas|xmas eve", "US"),
    "Christmas Day": ("christmas|xmas [day]", "US"),
    "Boxing Day": ("boxing day", "GB-ENG"),
}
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
