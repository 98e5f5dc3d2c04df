"""Turns slots into a schedule of the right kind, or raises the question that stands in the way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from scheduler.phrases import Phrase
from scheduler.reader.questions import (
    EVERY_DAY,
    WHEN_CHOICES,
    Choice,
    TooLate,
    Unclear,
    choice,
    shown,
    time_choice,
)
from scheduler.reader.resolving.alerts import each_alert
from scheduler.reader.resolving.context import Context
from scheduler.reader.resolving.days import days
from scheduler.reader.resolving.intervals import interval
from scheduler.reader.resolving.one_shots import moment
from scheduler.reader.resolving.repeats import repeat, several
from scheduler.reader.slots import (
    DATE,
    LIMITS,
    PERIODS,
    REPEAT,
    TIME,
    VAGUE,
    Clock,
    Span,
    When,
    drop,
    has,
    is_elapsed,
    only,
)
from scheduler.schedules import At, Calendar, Every, Schedule, ScheduleError, together
from scheduler.schedules.units import DAY, HOUR, MINUTE, WORKDAYS

Resolver = Callable[[When, Context], Schedule]

_ON_WEEKDAYS = choice(Phrase("On weekdays"), When(weekdays=WORKDAYS, repeats=True))


def resolve(when: When, context: Context) -> Schedule:
    if "also" in when:
        return _alerts(when, context)
    context.zone = _named_zone(when) or context.zone
    when = _with_this_time(when, context)
    _check_understood(when, context)
    if "note" in when:
        context.assume(when["note"])
    schedule = _of_its_kind(when, context)
    if "from_completion" in when:
        if not isinstance(schedule, Every | Calendar) or has(when, {"weekdays", "nth", "monthdays", "hours"}):
            raise Unclear(Phrase('To count from when it is done, give a gap, such as "every 3 days".'))
        schedule = replace(schedule, from_completion=True)
    if not schedule.next_after(context.now):
        raise Unclear(Phrase("That is already over. When?"), *WHEN_CHOICES)
    return schedule


def _alerts(when: When, context: Context) -> Schedule:
    coming, passed = [], []
    for alert in each_alert(when):
        try:
            coming.append(resolve(alert, context))
        except TooLate as too_late:
            passed.append(too_late)
    if not coming:
        raise passed[0]
    if passed and "only_coming" not in when:
        rest = choice(shown(together(*coming)), When(only_coming=True))
        raise Unclear(Phrase("One of those times has passed. Shall I keep the rest?"), rest)
    return together(*coming)


def alternatives(when: When, context: Context, resolver: Resolver) -> Iterator[tuple[Schedule, When]]:
    """The schedules that each guess chose among, with the slots that settle it that way."""
    for change in _guesses(when):
        with suppress(Unclear, ScheduleError):
            yield resolver(when | change, context.afresh()), change


def _guesses(when: When) -> Iterator[When]:
    clock, *more = when.get("clocks") or when.get("start", When()).get("clocks") or (None,)
    if clock and not clock.exact and not more and "parts" not in when and "step" not in when:
        yield from (When(clocks=(Clock(clock.seconds + half),)) for half in (0, DAY // 2))
    if when.get("which") == "next" and not has(when, REPEAT):
        yield When(which="this")


def needs_zone(when: When) -> bool:
    """Whether the result would differ for a speaker in another zone."""
    if when.get("zones", (None,)) != (None,):
        return False
    slots = TIME | (REPEAT - {"step"}) | {"without", "months", "quiet", "either", "no_holidays"}
    if has(when, slots) or (has(when, DATE) and not is_elapsed(when)):
        return True
    return any(
        needs_zone(point) for point in (when.get("start"), when.get("until"), *when.get("also", ())) if point
    )


def _named_zone(when: When) -> ZoneInfo | None:
    zones = when.get("zones", (None,))
    if len(zones) != 1:
        named = (choice(shown(zone.key), When(zones=(zone,))) for zone in zones if zone)
        raise Unclear(Phrase("In which time zone?"), *named, choice(Phrase("My time"), When(zones=(None,))))
    return zones[0]


def _with_this_time(when: When, context: Context) -> When:
    """This time next week is also this day of the week."""
    if "this_time" not in when or is_elapsed(when):
        return when
    if move := whole_periods(when):
        when = drop(when, {"period"}) | When(delay=move)
    is_known = "vague" not in when if has(when, REPEAT) else has(when, DATE)
    if has(when, TIME) or not is_known:
        return when | VAGUE
    now = context.now.astimezone(context.zone)
    return when | When(clocks=(Clock(now.hour * HOUR + now.minute * MINUTE),))


def whole_periods(when: When) -> Span | None:
    """How far ahead "next week" is, where it is all that is said of the day."""
    unit, ahead = when.get("period", ("", 0))
    is_alone = only(when, DATE | REPEAT).keys() == {"period"}
    return PERIODS[unit].times(ahead) if is_alone and ahead and unit in PERIODS else None


def _check_understood(when: When, context: Context) -> None:
    if "crowded" in when:
        raise Unclear(
            Phrase("That holds too many numbers and times for me. When shall I remind you?"), *WHEN_CHOICES
        )
    if "both" in when:
        raise Unclear(
            Phrase("That takes two reminders. Pick one, then send me the other."), *_choices(when, context)
        )
    if "some_day" in when and has(when, TIME | {"every"}) and not has(when, DATE):
        raise Unclear(
            Phrase("On which day?"),
            choice(Phrase("Today"), When(offset=0)),
            choice(Phrase("Tomorrow"), When(offset=1)),
        )
    for point in (when, when.get("start", When()), when.get("until", When())):
        if "either" in point:
            raise Unclear(Phrase("Which do you mean?"), *_choices(point, context))
        if "unclear" in point or _has_idle_slots(point):
            choices = (EVERY_DAY, _ON_WEEKDAYS) if has(when, REPEAT) else WHEN_CHOICES
            raise Unclear(Phrase("I couldn't work out all of that. When shall I remind you?"), *choices)


def _has_idle_slots(when: When) -> bool:
    """Whether any slot would have no effect on a schedule of this kind."""
    rules_out_nothing = "not_on" in when and ("step" in when or not has(when, DATE | REPEAT))
    starts_twice = "start" in when and is_elapsed(when) and not has(when, REPEAT)
    is_yearly = when.get("every", (1, "day"))[1] == "year"
    is_daily = when.get("every") == (1, "day") and "weekdays" not in when
    shifts_nothing = "shift" in when and ("step" in when or (is_daily and when["shift"].days != 0))
    return (
        rules_out_nothing
        or shifts_nothing
        or starts_twice
        or ("quiet" in when and "step" not in when)
        or ("months" in when and is_yearly)
    )


def _choices(when: When, context: Context) -> Iterator[Choice]:
    for option in when["either"]:
        if isinstance(option, str):
            yield Choice(shown(option), option)
        elif "shift" in option:
            yield choice(Phrase("{lead} before", lead=timedelta(seconds=-option["shift"].roughly())), option)
        elif "clocks" in option:
            yield time_choice(option["clocks"][0].seconds)
        elif "every" in option:
            yield choice(shown(resolve(drop(when, {"either"}) | option, context.afresh())), option)
        elif "delay" in option:
            yield choice(Phrase("In {delay}", delay=timedelta(seconds=option["delay"].roughly())), option)
        else:
            yield choice(shown(next(days(option, context))), option)


def _of_its_kind(when: When, context: Context) -> Schedule:
    when = _as_one_stretch(when)
    if "step" in when:
        return interval(when, context)
    when = _with_time_from_limits(when)
    if "count" in when and not has(when, REPEAT | {"weekdays"}):  # "Twice at 3" need not be on two days.
        if when["count"] != len(when.get("clocks") or when.get("parts", ())):
            raise Unclear(
                Phrase("At what times?"), *([] if has(when, DATE) or not has(when, TIME) else [EVERY_DAY])
            )
        when = drop(when, {"count"})
    if has(when, REPEAT) or (has(when, LIMITS - {"start"}) and has(when, TIME)):
        return repeat(when, context)
    if "months" in when:
        raise Unclear(Phrase("On which day?"))
    if "count" in when:
        raise Unclear(Phrase("At what times?"))
    when = when.get("start", When()) | when
    if len(when.get("weekdays", ())) > 2 and only(when, DATE).keys() == {"weekdays"}:
        context.assume(Phrase("Every week, as several days are named."))
        return repeat(when, context)
    return several(when, context) if _names_several(when) else At(moment(when, context), context.zone)


def _as_one_stretch(when: When) -> When:
    """Days in a row are each of them once, unless something says that they come round again."""
    recurs = has(when, LIMITS | {"repeats", "often"}) or when.get("every", (1, "day")) != (1, "day")
    if "in_a_row" not in when or recurs or only(when, DATE - {"which"}).keys() != {"weekdays"}:
        return when
    first, last = When(weekdays=when["weekdays"][:1]), When(weekdays=when["weekdays"][-1:])
    start = first | When(which=when.get("which", "this"))
    return drop(when, DATE) | When(every=(1, "day"), start=start, until=last)


def _with_time_from_limits(when: When) -> When:
    """In "daily from Monday at 8" and "daily until Friday at 8", 8 is the repeat's time."""
    when, until = only(when.get("start", When()), TIME) | when, when.get("until", When())
    if has(until, DATE) and not has(when, TIME):
        return when | only(until, TIME) | When(until=drop(until, TIME))
    return when


def _names_several(when: When) -> bool:
    times = max(when.get("clocks", ()), when.get("parts", ()), key=len)
    weekdays = when.get("nth") or when.get("weekdays", ())
    return max(len(times), len(weekdays), len(when.get("monthdays", ()))) > 1
