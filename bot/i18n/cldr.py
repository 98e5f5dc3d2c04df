"""Dates, lists, numbers and cities as Unicode's CLDR writes them, through Babel."""

from collections.abc import Iterable
from datetime import date, datetime, time
from typing import Literal
from zoneinfo import ZoneInfo

from babel import Locale, dates, lists, numbers

from bot.i18n.wording import Wording


class CldrWording(Wording):
    def __init__(self, language: str) -> None:
        self.cldr = Locale.parse(language)

    def day(self, day: date, *, year: bool) -> str:
        midnight = datetime(day.year, day.month, day.day)  # noqa: DTZ001
        return dates.format_skeleton("yMMMEd" if year else "MMMEd", midnight, locale=self.cldr)

    def twelve_hour(self, clock: time) -> str:
        return dates.format_skeleton("hms" if clock.second else "hm", clock, locale=self.cldr)

    def listed(self, items: Iterable[str]) -> str:
        return lists.format_list(list(items), locale=self.cldr)

    def number(self, number: float) -> str:
        return numbers.format_decimal(round(number), locale=self.cldr)

    def city(self, zone: ZoneInfo) -> str:
        return dates.get_timezone_location(zone, locale=self.cldr, return_city=True)

    def weekday(self, weekday: int) -> str:
        return str(dates.get_day_names("wide", "format", self.cldr)[weekday])

    def month(self, month: int, form: Literal["format", "stand-alone"] = "stand-alone") -> str:
        """The `format` form is the one that a date takes: the genitive, in Russian."""
        return str(dates.get_month_names("wide", form, self.cldr)[month])
