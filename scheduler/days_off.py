"""The days on which a check-in holds no round: those that its admins name, and public holidays."""

import re
from datetime import date

from scheduler.places.gazetteer import fold, regions_named
from scheduler.schedules.public_holidays import is_holiday
from storage.models import CheckIn


def is_off(checkin: CheckIn, day: date) -> bool:
    return day in checkin.days_off or bool(checkin.holidays and is_holiday(checkin.holidays, day))


def region(words: str) -> str | None:
    """The ISO code for "de", "DE-BY" or a country's name in the bot's languages, if it has holidays."""
    from holidays import list_supported_countries
    from holidays.registry import COUNTRIES

    country, _, part = re.sub(r"[\s_]", "", words).upper().partition("-")
    codes = {name.upper(): names[1] for names in COUNTRIES.values() for name in names}
    if not (code := codes.get(country)):
        named = (each.country for each in regions_named(fold(words)) if not each.state)
        return codes.get(next(named, ""))
    if not part:
        return code
    parts = list_supported_countries(include_aliases=False)[code]
    return next((f"{code}-{known}" for known in parts if known.upper() == part), None)
