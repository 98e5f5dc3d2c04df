"""Holidays by name."""

from scheduler.reader.parsing.patterns import Rules
from scheduler.reader.slots import Holiday, When

# The library's name for each: how people write it, and the country whose date is meant.
_HOLIDAYS = {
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

RULES: Rules = {
    "holiday": {
        pattern: When(holiday=Holiday(name, country)) for name, (pattern, country) in _HOLIDAYS.items()
    }
}
