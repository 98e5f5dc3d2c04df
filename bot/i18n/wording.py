"""What a language words in code: values, and those pieces of a schedule that must agree in case or gender.

Everything else is a whole sentence in its catalogue.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from datetime import date, time
from functools import cache
from importlib import import_module
from zoneinfo import ZoneInfo

# Each language by the name that it has for itself.
LANGUAGES = {
    "en": "English",
    "zh": "中文",
    "ru": "Русский",
    "es": "Español",
    "de": "Deutsch",
    "pt": "Português",
}
SOURCE_LANGUAGE, *TRANSLATED = LANGUAGES


class Wording(ABC):
    """Weekdays count from Monday as 0. A negative position counts from the end: -1 is the last."""

    @abstractmethod
    def day(self, day: date, *, year: bool) -> str:
        """As in "Tue 5 Jan"."""

    @abstractmethod
    def twelve_hour(self, clock: time) -> str:
        """As in "6:30 pm"."""

    @abstractmethod
    def listed(self, items: Iterable[str]) -> str: ...

    @abstractmethod
    def number(self, number: float) -> str:
        """Whole, with its digits grouped."""

    @abstractmethod
    def city(self, zone: ZoneInfo) -> str: ...

    @abstractmethod
    def weekday(self, weekday: int) -> str: ...

    @abstractmethod
    def month(self, month: int) -> str: ...

    @abstractmethod
    def weekly(self, weekdays: Sequence[int]) -> str:
        """As in "every Monday and Friday"."""

    @abstractmethod
    def fortnightly(self, weekday: int) -> str:
        """As in "every other Friday"."""

    @abstractmethod
    def on_weekdays(self, weekdays: Sequence[int]) -> str:
        """As in "on Monday and Friday"."""

    @abstractmethod
    def on_nth(self, positions: Sequence[int], weekday: int | None, months: Sequence[int]) -> str:
        """As in "on the first Monday of May". With no weekday it counts working days."""

    @abstractmethod
    def on_monthdays(self, positions: Sequence[int], months: Sequence[int]) -> str:
        """As in "on the 1st and 15th", or "on the 14th of March"."""

    @abstractmethod
    def in_months(self, months: Sequence[int]) -> str:
        """As in "in May and June"."""


@cache
def wording(language: str) -> Wording:
    found: Wording = import_module(f"bot.i18n.languages.{language}").WORDING
    return found
