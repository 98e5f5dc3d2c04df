"""The days on which a check-in holds no round: those that its admins name, and public holidays."""

import re
from datetime import date
from functools import lru_cache

from storage.models import CheckIn


def is_off(checkin: CheckIn, day: date) -> bool:
    return day in checkin.days_off or bool(checkin.holidays and day in _holidays(checkin.holidays, day.year))


def region(words: str) -> str | None:
    """The ISO code for "de", "Germany" or "DE-BY", if its holidays are known."""
    from holidays import list_supported_countries
    from holidays.registry import COUNTRIES

    country, _, part = re.sub(r"[\s_]", "", words).upper().partition("-")
    codes = {name.upper(): names[1] for names in COUNTRIES.values() for name in names}
    if not (code := codes.get(country)):
        return None
    if not part:
        return code
    parts = list_supported_countries(include_aliases=False)[code]
    return next((f"{code}-{known}" for known in parts if known.upper() == part), None)


@lru_cache(maxsize=256)
def _holidays(code: str, year: int) -> frozenset[date]:
    from holidays import country_holidays

    country, _, part = code.partition("-")
    return frozenset(country_holidays(country, part or None, year))
