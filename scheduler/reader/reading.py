"""From a sentence, and the answers to earlier questions about it, to a reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from scheduler.reader.answers import answered
from scheduler.reader.choosing import choose
from scheduler.reader.context import Context, Unclear
from scheduler.reader.once import WHEN_CHOICES, moment
from scheduler.reader.repeating import repeat, several
from scheduler.reader.sentence import Sentence
from scheduler.reader.slots import DATE, LIMITS, REPEAT, TIME, Span, When, drop, has
from scheduler.schedules import At, Schedule, ScheduleError
from scheduler.wording import MINUTE

LONGEST_TEXT = 10_000
DEFAULT_NAG = 15 * MINUTE


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...] = ()  # Labels for buttons, each of them a valid answer.


@dataclass(frozen=True)
class Reading:
    """Exactly one of `schedule` and `question` is set."""

    message: str
    schedule: Schedule | None = None
    question: Question | None = None
    assumed: tuple[str, ...] = ()  # A note for each default that was chosen.
    nag_seconds: int | None = None
    is_request: bool = False  # The text asks for something to be scheduled, and does not just mention a time.
    has_time: bool = False  # There were time words in the text, or in the last answer if there is one.
    needs_zone: bool = False  # In another zone, the result would differ.
    addressee: str | None = None  # "@bob", "us" or "everyone"; None for the speaker.


def read(text: str, now: datetime, zone: ZoneInfo, answers: Sequence[str] = ()) -> Reading:
    """Reads `text` as said at `now`. Each answer fills in or overrides its time words."""
    if any(len(written) > LONGEST_TEXT for written in (text, *answers)):
        return Reading(
            "", question=Question(f"That is too long: I can read up to {LONGEST_TEXT:,} characters.")
        )
    sentence = Sentence(text)
    when, used = choose(sentence)
    has_time, request = bool(drop(when, {"lean"})), sentence.request
    if request and request.nags:
        when.setdefault("nag", 0)
    for answer in answers:
        completed = answered(when, answer)
        when, has_time = completed or when, completed is not None
    when = _with_nagging(when)
    context = Context(now.astimezone(UTC), zone)
    schedule = question = None
    try:
        schedule = _schedule(when, context)
    except Unclear as unclear:
        question = Question(unclear.text, unclear.choices)
    except ScheduleError as error:
        question = Question(f"{error} When?", WHEN_CHOICES)
    return Reading(
        message=sentence.message(used),
        schedule=schedule,
        question=question,
        assumed=tuple(context.assumed) if schedule else (),
        nag_seconds=when["nag"] or DEFAULT_NAG if "nag" in when else None,
        is_request=sentence.is_request,
        has_time=has_time,
        needs_zone=_needs_zone(when),
        addressee=request.addressee if request else None,
    )


def _with_nagging(when: When) -> When:
    """ "Every 10 minutes until I do it" is one reminder that nags, beginning in 10 minutes."""
    seconds, unit = when.get("every", (0, "day"))
    if "nag" in when and unit == "second" and not when["nag"] and not has(when, LIMITS | {"hours"}):
        when = drop(when, {"every"}) | When(nag=seconds)
    if when.get("nag") and not has(when, DATE | TIME | REPEAT):
        return (when.get("start") or When(delay=Span(seconds=when["nag"]))) | drop(when, {"start"})
    return when


def _schedule(when: When, context: Context) -> Schedule:
    zones = when.get("zones", (None,))
    if len(zones) != 1:
        raise Unclear("In which time zone?", *(zone.key for zone in zones if zone), "My time")
    context.zone = zones[0] or context.zone
    if "either" in when:
        raise Unclear("Which do you mean?", *when["either"])
    if "unclear" in when:
        raise Unclear("I couldn't work out the time. When?", *WHEN_CHOICES)
    if "note" in when:
        context.assume(when["note"])
    schedule: Schedule
    if "start" in when and not has(when, REPEAT) and not ("until" in when and has(when, TIME)):
        when = when["start"] | drop(when, LIMITS)
    if has(when, REPEAT) or (has(when, LIMITS) and has(when, TIME)):
        schedule = repeat(
            when
            | (
                drop(when.get("start", When()), DATE | REPEAT)
                if when.get("every", (1, "day"))[1] != "second" and not has(when, TIME)
                else When()
            ),
            context,
        )
    elif _names_several(when):
        schedule = several(when, context)
    else:
        schedule = At(moment(when, context), context.zone)
    if not schedule.next_after(context.now):
        raise Unclear("That is already over. When?", *WHEN_CHOICES)
    return schedule


def _names_several(when: When) -> bool:
    weekdays = () if when.get("which") == "weekend" else when.get("weekdays", ())
    lists = (
        when.get("clocks") or when.get("parts", ()),
        () if "nth" in when else weekdays,
        when.get("monthdays", ()),
    )
    return any(len(values) > 1 for values in lists)


def _needs_zone(when: When) -> bool:
    if when.get("zones", (None,)) != (None,):
        return False
    if when.get("every", (1, "second"))[1] != "second" or has(when, TIME | {"repeats", "often", "without"}):
        return True
    if "delay" in when and when["delay"].seconds:
        return False
    return has(when, DATE) or any(
        _needs_zone(point) for point in (when.get("start"), when.get("until")) if point
    )
