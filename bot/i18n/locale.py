"""A language and a clock, and how sentences and values are written in them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from string import Formatter
from zoneinfo import ZoneInfo

from bot.telegram.text import Text, join
from scheduler import wording
from scheduler.phrases import LocalTime, Phrase, Weekday
from scheduler.schedules import Schedule
from storage.models import Chat


@dataclass(frozen=True)
class Locale:
    language: str = "en"

    def tr(self, sentence: Phrase | str, /, **values: object) -> str:
        """The sentence in this language, with each value written as `value` writes it."""
        return "".join(
            part if isinstance(part, str) else part.plain for part in self._parts(sentence, values)
        )

    def rich(self, sentence: Phrase | str, /, **values: object) -> Text:
        """As `tr`, keeping the formatting of values that are `Text`, such as mentions."""
        return join("", self._parts(sentence, values))

    def value(self, value: object) -> str:
        match value:
            case Phrase():
                return self.tr(value)
            case LocalTime(moment, zone, now):
                return wording.moment_words(moment, zone, now)
            case Weekday(number):
                return wording.WEEKDAY_NAMES[number]
            case datetime():
                return f"{self.day(value)} at {self.value(value.time().replace(second=0))}"
            case date():
                return self.day(value)
            case time():
                return wording.clock_words(value)
            case timedelta():
                return wording.duration_words(value.total_seconds())
            case ZoneInfo():
                return wording.zone_words(value)
            case list():
                return self.listed(value)
        return value.describe() if isinstance(value, Schedule) else str(value)

    def day(self, day: date, *, year: bool = True) -> str:
        return wording.date_words(day, year=year)

    def listed(self, items: Iterable[object]) -> str:
        """As in "Ann, Bob and Cy"."""
        return wording.list_words(map(self.value, items))

    def _parts(self, sentence: Phrase | str, values: dict[str, object]) -> Iterator[Text | str]:
        phrase = sentence if isinstance(sentence, Phrase) else Phrase(sentence, **values)
        is_many = phrase.plural_template and phrase.values["count"] != 1
        template = phrase.plural_template if phrase.plural_template and is_many else phrase.template
        if not phrase.values:
            yield template
            return
        for literal, name, spec, _ in Formatter().parse(template):
            yield literal
            if name:
                value = phrase.values[name]
                yield value if isinstance(value, Text) else format(value, spec) if spec else self.value(value)


ENGLISH = Locale()


def locale_of(chat: Chat) -> Locale:
    return ENGLISH
