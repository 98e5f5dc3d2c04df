"""Where a repeat starts and ends."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from scheduler.phrases import Phrase
from scheduler.reader.questions import (
    Unclear,
    choice,
)
from scheduler.reader.resolving.context import Context
from scheduler.reader.resolving.days import days, moved, window
from scheduler.reader.resolving.one_shots import moment
from scheduler.reader.slots import DATE, REPEAT, STRETCHES, TIME, Span, When, has, only
from scheduler.schedules import Calendar, Every, upcoming
from scheduler.schedules.units import DAY

MOST_COUNTED = 500
_END_CHOICES = (
    choice(Phrase("For a week"), When(lasting=Span(days=7))),
    choice(Phrase("For a month"), When(lasting=Span(months=1))),
    choice(Phrase("No end"), When(lasting=Span())),
)


def has_unknown_end(when: When) -> bool:
    is_unknown = when.get("until") == When() or when.get("count", 0) > MOST_COUNTED
    return is_unknown and has(when, REPEAT | TIME)


def check_end(when: When) -> None:
    if has_unknown_end(when):
        too_many = Phrase("I can count up to {most} times. Until when?", most=MOST_COUNTED)
        raise Unclear(too_many if "count" in when else Phrase("Until when?"), *_END_CHOICES)


def first_day(when: When, context: Context) -> date | None:
    point = only(when.get("start", When()), DATE)
    if point.keys() <= STRETCHES and (stretch := window(point, context.today)):
        return max(stretch[0], context.today)
    return next(days(point, context)) if point else None


def last_moment(point: When, first: datetime, context: Context) -> datetime:
    """The last moment that "until ..." includes, for a repeat that begins at `first`."""
    if not point.keys() & {"offset", "delay", "period"}:  # "Until Friday" is the Friday after it begins.
        context = replace(context, now=max(context.now, first - timedelta(seconds=1)))
    if has(point, TIME) or point.get("delay", Span()).seconds:
        return moment(point, context)
    if point.keys() <= STRETCHES and (stretch := window(point, context.today)):
        if stretch[0] <= context.today:
            return context.moment(stretch[1], DAY - 1)
        return context.moment(stretch[0], -1)  # "Until March" ends with February.
    return context.moment(next(days(When(which="this") | point, context)), DAY - 1)


def last_counted(schedule: Calendar | Every, count: int, context: Context) -> datetime | None:
    return max(upcoming(schedule, context.now, count), default=None)


def calendar_end(when: When, rule: Calendar, context: Context) -> datetime | None:
    """On the wall clock."""
    if not (first := rule.next_after(context.now)):
        return None
    end = None
    if "count" in when and has(when.get("until", When()), DATE):
        counted = last_counted(rule, when["count"], context) or first
        end = min(counted, last_moment(when["until"], first, context))
    elif "count" in when:
        end = last_counted(rule, when["count"], context)
    elif has(when.get("until", When()), DATE):
        end = last_moment(when["until"], first, context)
    elif (span := when.get("lasting", Span())).roughly():
        # Ten days of doses that begin one evening end on the morning of the eleventh.
        local = first.astimezone(context.zone)
        day = moved(local.date(), Span(span.months, span.days + span.seconds // DAY))
        if earlier := [clock for clock in rule.times if clock < local.time()]:
            return datetime.combine(day, earlier[-1])
        return datetime.combine(day - timedelta(days=1), rule.times[-1])
    return end.astimezone(context.zone).replace(tzinfo=None) if end else None
