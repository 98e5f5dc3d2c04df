"""From a sentence, and the answers to earlier questions about it, to a reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from scheduler.phrases import Phrase
from scheduler.reader import languages
from scheduler.reader.answers import answered
from scheduler.reader.detecting import parse
from scheduler.reader.parsing.attribution import choose
from scheduler.reader.parsing.intent import is_request
from scheduler.reader.parsing.lists import Item, items
from scheduler.reader.parsing.reminder_text import message
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.questions import (
    WHEN_CHOICES,
    Question,
    Unclear,
    choice,
    shown,
)
from scheduler.reader.resolving.context import Context
from scheduler.reader.resolving.schedule import Resolver, alternatives, needs_zone, resolve
from scheduler.reader.slots import DATE, LIMITS, REPEAT, TIME, Span, When, drop, has, only
from scheduler.reader.unused import other_words, unused_words
from scheduler.reader.unused.foreign import foreign_words, is_in_another_script
from scheduler.schedules import Schedule, ScheduleError, parts_of, together
from scheduler.schedules.several import MOST_PARTS
from scheduler.schedules.units import MINUTE

LONGEST_TEXT = 5000
DEFAULT_NUDGE = 15 * MINUTE


@dataclass(frozen=True)
class Reading:
    """Exactly one of `schedule` and `question` is set."""

    message: str
    schedule: Schedule | None = None
    question: Question | None = None
    assumed: tuple[Phrase, ...] = ()  # A note for each default that was chosen.
    nudge_seconds: int | None = None
    is_request: bool = False  # The text asks for something to be scheduled, and does not just mention a time.
    has_time: bool = False  # There were time words in the text, or in the last answer if there is one.
    needs_zone: bool = False  # In another zone, the result would differ.
    addressee: str | None = None  # "@bob", "@bob @cy", "us" or "everyone"; None for the speaker.
    unused: tuple[str, ...] = ()  # Words that bear on time and found no place. With any, there is a question.
    others: tuple[Schedule, ...] = ()  # What else may have been meant, such as the other half of the day.
    is_foreign: bool = False  # The text seems to be in a language that cannot be read.
    language: str = languages.DEFAULT  # In which it was read.
    items: tuple["Reading", ...] = ()  # A list's lines, each a reminder. `schedule` then has all their times.


def read(
    text: str,
    now: datetime,
    zone: ZoneInfo,
    answers: Sequence[str] = (),
    *,
    language: str | None = None,
    country: str | None = None,
    default_time: time | None = None,
    strict: bool = False,
    resolver: Resolver = resolve,
) -> Reading:
    """Reads `text` as said at `now`. Each answer fills in or overrides its time words.

    An answer is typed text or a choice's value. `language` only breaks ties between the languages that fit.
    `country` says whose holidays are meant, if not those of the zone's. `default_time` is for a bare day.
    With `strict`, the text is to be a time and nothing else, so any other word is unused. `resolver` makes
    the schedule from the slots, and may be one that amends an existing schedule.
    """
    if any(len(written) > LONGEST_TEXT for written in (text, *answers)):
        too_long = Phrase("That is too long: I read up to {most:,} characters.", most=LONGEST_TEXT)
        return Reading("", question=Question(too_long))
    sentence = parse(text, language)
    code, (when, used) = sentence.language.code, choose(sentence)
    foreign = foreign_words(sentence)
    unused = other_words(sentence, used) if strict else foreign or unused_words(sentence, when, used)
    has_time = bool(drop(when, {"lean"}))
    if sentence.request.nudges:
        when.setdefault("nudge", 0)
    if sentence.request.repeats:
        when["repeats"] = True
    context = Context(now.astimezone(UTC), zone, country=country, default_time=default_time)
    if "\n" in text and not answers and (listed := _read_list(sentence, context, resolver)):
        return listed
    reading = _resolved(when, unused, context, resolver)
    for answer in answers:
        completed, asked = answered(when, answer, code), reading.question
        has_time = completed is not None
        if completed is None:
            continue
        if asked and (asked.is_open or asked.checks_a_reading or "unclear" in when):
            unused = ()  # They were asked for the whole time, and have given it.
        when, reading = completed, _resolved(completed, unused, context, resolver)
        should_settle = asked and (
            asked.choices == WHEN_CHOICES or answer in (c.value for c in asked.choices)
        )
        if should_settle and reading.question == asked:  # The earlier words are beyond repair.
            when = answered(only(when, {"nudge"}), answer, code) or when
            reading = _resolved(when, unused, context, resolver)
    return replace(
        reading,
        message=message(sentence, used),
        is_request=is_request(sentence),
        has_time=has_time,
        addressee=sentence.request.addressee,
        is_foreign=(bool(foreign) and not sentence.asks_in_words) or is_in_another_script(sentence),
        language=code,
    )


def _read_list(sentence: Sentence, context: Context, resolver: Resolver) -> Reading | None:
    """None unless every line is clear, since a question could be about any of them."""

    def line(item: Item) -> Reading:
        return read(
            item.line,
            context.now,
            context.zone,
            language=sentence.language.code,
            country=context.country,
            default_time=context.default_time,
            resolver=lambda when, its_context: resolver(item.with_heading(when), its_context),
        )

    lines = tuple(map(line, items(sentence.text, sentence.language)))
    schedules = [each.schedule for each in lines if each.schedule and each.message]
    if (
        not lines
        or len(schedules) < len(lines)
        or sum(len(parts_of(each)) for each in schedules) > MOST_PARTS
    ):
        return None
    return Reading(
        "\n".join(each.message for each in lines),
        together(*schedules),
        is_request=is_request(sentence),
        has_time=True,
        needs_zone=any(each.needs_zone for each in lines),
        addressee=sentence.request.addressee,
        language=sentence.language.code,
        items=lines,
    )


def _resolved(when: When, unused: tuple[str, ...], context: Context, resolver: Resolver) -> Reading:
    when, context = _with_nudges(when), context.afresh()
    nudge_seconds = (when["nudge"] or DEFAULT_NUDGE) if "nudge" in when else None
    reading = Reading("", nudge_seconds=nudge_seconds, needs_zone=needs_zone(when), unused=unused)
    try:
        schedule = resolver(when, context)
    except Unclear as unclear:
        return replace(reading, question=unclear.question)
    except ScheduleError as error:
        question = Question(Phrase("{problem} When?", problem=error.phrase), WHEN_CHOICES)
        return replace(reading, question=question)
    others = {other: change for other, change in alternatives(when, context, resolver) if other != schedule}
    if not unused:
        return replace(reading, schedule=schedule, assumed=tuple(context.assumed), others=tuple(others))
    offered = (choice(shown(each), change) for each, change in {schedule: When(), **others}.items())
    text = Phrase(
        "I couldn't work out “{words}”. Pick a time below, or send another.", words=" … ".join(unused)
    )
    return replace(reading, question=Question(text, tuple(offered), checks_a_reading=True))


def _with_nudges(when: When) -> When:
    """Reads "every 10 minutes until I do it" as one reminder that nudges, beginning in 10 minutes."""
    if when.get("nudge") == 0 and "step" in when and not has(when, LIMITS | {"hours"}):
        when = drop(when, {"step"}) | When(nudge=when["step"])
    if when.get("nudge") and not has(when, DATE | TIME | REPEAT | {"start"}):
        return when | When(delay=Span(seconds=when["nudge"]))
    return when
