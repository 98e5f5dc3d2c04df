"""What the reader asks back. A choice carries the slots that it stands for, so no label is ever read."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple, cast
from zoneinfo import ZoneInfo

from scheduler.phrases import Phrase
from scheduler.reader.resolving.context import time_of
from scheduler.reader.slots import Clock, Holiday, Part, Span, When
from scheduler.schedules.units import HOUR, MINUTE

_CHOSEN = "\x1e"  # Opens a choice's value. It cannot be typed into a chat.


class Choice(NamedTuple):
    label: Phrase
    value: str  # To be stored, and given back to `read` as an answer.


@dataclass(frozen=True)
class Question:
    text: Phrase
    choices: tuple[Choice, ...] = ()
    checks_a_reading: bool = False  # The choices are whole schedules, read without the unused words.

    @property
    def is_open(self) -> bool:
        """Whether any time would do, and the choices are only suggestions."""
        return any(choice in WHEN_CHOICES for choice in self.choices)


class Unclear(Exception):
    """The person has to be asked."""

    def __init__(self, text: Phrase, *choices: Choice) -> None:
        super().__init__(text.template)
        self.question = Question(text, choices)


class TooLate(Unclear):
    """The time has passed."""


def shown(value: object) -> Phrase:
    """A label that is one value: a date, a time, a schedule, or the person's own words."""
    return Phrase("{value}", value=value)


def choice(label: Phrase, when: When) -> Choice:
    """Waiting questions are stored with their values, so a slot may be added but not renamed or reshaped."""
    return Choice(label, _CHOSEN + json.dumps(_plain(when), separators=(",", ":"), default=str))


def day_choice(day: date) -> Choice:
    return choice(shown(day), When(year=day.year, month=day.month, monthdays=(day.day,)))


def moment_choice(local: datetime) -> Choice:
    clock = Clock(local.hour * HOUR + local.minute * MINUTE)
    return choice(
        shown(local), When(year=local.year, month=local.month, monthdays=(local.day,), clocks=(clock,))
    )


def time_choice(*seconds: int) -> Choice:
    return choice(shown([*map(time_of, seconds)]), When(clocks=tuple(map(Clock, seconds))))


def slots_of(answer: str) -> When | None:
    """What a chosen answer stands for. None for one that was typed."""
    if not answer.startswith(_CHOSEN):
        return None
    try:
        return _restored(json.loads(answer[1:]))
    except (ValueError, TypeError, LookupError, AttributeError):
        return None


def _plain(when: When) -> dict[str, object]:
    kept = {slot: value for slot, value in when.items() if slot not in ("note", "either")}
    return {slot: _plain(cast(When, v)) if isinstance(v, dict) else v for slot, v in kept.items()}


def _restored(plain: dict[str, Any]) -> When:
    return cast(When, {slot: _SHAPES.get(slot, _frozen)(value) for slot, value in plain.items()})


def _frozen(value: object) -> object:
    return tuple(value) if isinstance(value, list) else value


_SHAPES: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("clocks", "hours", "quiet"), lambda clocks: tuple(Clock(*clock) for clock in clocks)),
    **dict.fromkeys(("delay", "lasting", "shift"), lambda span: Span(*span)),
    **dict.fromkeys(("start", "until", "perhaps", "not_on"), _restored),
    "parts": lambda parts: tuple(Part(*part) for part in parts),
    "holiday": lambda holiday: Holiday(*holiday),
    "zones": lambda keys: tuple(key and ZoneInfo(key) for key in keys),
}

IN_AN_HOUR = choice(Phrase("In 1 hour"), When(delay=Span(seconds=HOUR)))
EVERY_DAY = choice(Phrase("Every day"), When(every=(1, "day")))


def tomorrow_at(seconds: int) -> Choice:
    label = Phrase("Tomorrow at {time}", time=time_of(seconds))
    return choice(label, When(offset=1, clocks=(Clock(seconds),)))


WHEN_CHOICES = (
    choice(Phrase("In 10 min"), When(delay=Span(seconds=10 * MINUTE))),
    IN_AN_HOUR,
    tomorrow_at(9 * HOUR),
)
