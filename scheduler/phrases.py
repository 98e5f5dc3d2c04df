"""What the core has to say, kept as a whole sentence and its values until an edge knows the language."""

from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo


class Phrase:
    """An English sentence with `{named}` values. Write it as a literal, so that it reaches the catalogues."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values
        self.plural_template: str | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.template)

    def __repr__(self) -> str:
        return f"Phrase({self.template!r}, **{self.values!r})"


def plural(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """A sentence whose form depends on `{count}`."""
    phrase = Phrase(one, count=count, **values)
    phrase.plural_template = many
    return phrase


class LocalTime(NamedTuple):
    """A moment on a zone's clock. It is written briefly: with its year only if that is not `now`'s."""

    moment: datetime
    zone: ZoneInfo
    now: datetime


class LocalDay(NamedTuple):
    """A day that is written with its year only if that is not `today`'s."""

    day: date
    today: date


class Weekday(NamedTuple):
    """A day of the week, which is written by its name. Monday is 0."""

    number: int


class Refusal(Exception):
    """A request that cannot be met. The phrase tells a person, or the model, why."""

    def __init__(self, why: Phrase | str, /, **values: object) -> None:
        self.phrase = why if isinstance(why, Phrase) else Phrase(why, **values)

    def __str__(self) -> str:
        """In English with bare values, which is enough for an operator. A locale words it for a chat."""
        template, values = self.phrase.template, self.phrase.values
        return template.format_map(values) if values else template
