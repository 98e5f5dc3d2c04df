"""A language and a clock, and how sentences and values are written in them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from string import Formatter
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot.i18n import schedules
from bot.i18n.catalogues import translations
from bot.i18n.wording import LANGUAGES, SOURCE_LANGUAGE, wording
from bot.telegram.text import Text, join
from scheduler.phrases import LocalDay, LocalTime, Phrase, Weekday, plural
from scheduler.schedules import Schedule
from scheduler.schedules.units import DAY, HOUR, MINUTE

if TYPE_CHECKING:  # `cronogram when` has no need of SQLAlchemy
    from storage.models import Chat


@dataclass(frozen=True)
class Locale:
    language: str = SOURCE_LANGUAGE
    twelve_hour: bool = False

    def tr(self, sentence: Phrase | str, /, **values: object) -> str:
        """The sentence in this language, with each value written as `value` writes it."""
        parts = self._parts(sentence, values)
        return "".join(part if isinstance(part, str) else part.plain for part in parts)

    def rich(self, sentence: Phrase | str, /, **values: object) -> Text:
        """As `tr`, keeping the formatting of values that are `Text`, such as mentions."""
        return join("", self._parts(sentence, values))

    def value(self, value: object) -> str:
        match value:
            case str():
                return value
            case Phrase():
                return self.tr(value)
            case LocalTime():
                return self._briefly(*value)
            case LocalDay(day, today):
                return self.day(day, year=day.year != today.year)
            case Weekday(number):
                return wording(self.language).weekday(number)
            case datetime():
                return self.tr("{day} at {time}", day=value.date(), time=time(value.hour, value.minute))
            case date():
                return self.day(value)
            case time() if self.twelve_hour:
                return wording(self.language).twelve_hour(value)
            case time():
                return value.isoformat("seconds" if value.second else "minutes")
            case timedelta():
                return self.tr(_duration(round(abs(value.total_seconds()))))
            case ZoneInfo():
                return self._zone(value)
            case list():
                return self.listed(value)
        if isinstance(value, Schedule):
            described = self.value(schedules.describe(value, wording(self.language)))
            return described[:1].upper() + described[1:]
        return str(value)

    def day(self, day: date, *, year: bool = True) -> str:
        return wording(self.language).day(day, year=year)

    def listed(self, items: Iterable[object]) -> str:
        """As in "Ann, Bob and Cy"."""
        return wording(self.language).listed(map(self.value, items))

    def _briefly(self, moment: datetime, zone: ZoneInfo, now: datetime) -> str:
        """As in "Tue 5 Jan 18:00", with the year and the seconds only where they matter."""
        local = moment.astimezone(zone)
        is_near = abs(moment.timestamp() - now.timestamp()) < HOUR
        clock = time(local.hour, local.minute, local.second if is_near else 0)
        return f"{self.day(local, year=local.year != now.astimezone(zone).year)} {self.value(clock)}"

    def _zone(self, zone: ZoneInfo) -> str:
        """As in "Berlin time", "UTC" or "UTC+3"."""
        name = zone.key.rpartition("/")[2]
        if offset := re.fullmatch(r"GMT([+-][1-9]\d?)", name):
            return f"UTC{-int(offset[1]):+}"  # The IANA names carry the opposite sign.
        if re.fullmatch(r"UTC|UCT|Universal|Zulu|Greenwich|GMT[+-]?0?", name):
            return "UTC"
        return name if name.isupper() else self.tr("{city} time", city=wording(self.language).city(zone))

    def _parts(self, sentence: Phrase | str, values: dict[str, object]) -> Iterator[Text | str]:
        phrase = sentence if isinstance(sentence, Phrase) else Phrase(sentence, **values)
        catalogue, count = translations(self.language), phrase.values.get("count")
        if phrase.plural_template and isinstance(count, int):
            template = catalogue.ngettext(phrase.template, phrase.plural_template, count)
        else:
            template = phrase.template and catalogue.gettext(phrase.template)
        if not phrase.values:
            yield template
            return
        has_a_stop = False  # as the German "8. Jan." has, which then also ends the sentence
        for literal, name, spec in _parsed(template):
            yield literal.removeprefix(".") if has_a_stop else literal
            if not name:
                continue
            value = phrase.values[name]
            if spec and isinstance(value, int | float):  # "{count:,}"
                value = wording(self.language).number(value)
            yield (written := value if isinstance(value, Text) else self.value(value))
            has_a_stop = not isinstance(value, str) and isinstance(written, str) and written.endswith(".")


ENGLISH = Locale()


def locale_of(chat: "Chat") -> Locale:
    return Locale(chat.language if chat.language in LANGUAGES else SOURCE_LANGUAGE, chat.twelve_hour)


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None]]:
    return [(literal, name, spec) for literal, name, spec, _ in Formatter().parse(template)]


def _duration(seconds: int) -> Phrase:
    """As in "2 h 30 min": the largest unit and the one below it."""
    counts = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE, seconds % MINUTE
    phrases = (
        plural("{count:,} day", "{count:,} days", counts[0]),
        Phrase("{count} h", count=counts[1]),
        Phrase("{count} min", count=counts[2]),
        Phrase("{count} s", count=counts[3]),
    )
    largest = next((place for place, count in enumerate(counts) if count), 3)
    if largest == 3 or not counts[largest + 1]:
        return phrases[largest]
    return Phrase("{hours} {minutes}", hours=phrases[largest], minutes=phrases[largest + 1])
