"""A schedule in words. The pieces are in lower case, since any of them may open the description."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import datetime, time

from bot.i18n.wording import Wording
from scheduler.phrases import Phrase, plural
from scheduler.schedules import At, Calendar, Cron, Every, Schedule, Several
from scheduler.schedules.cron import CronDays
from scheduler.schedules.public_holidays import moved_days_known_until
from scheduler.schedules.units import DAY, HOUR, MINUTE, WEEKEND, WORKDAYS, gaps

MOST_LISTED = 8
EVERY_DAY = Phrase("every day")

Piece = Phrase | str


def describe(schedule: Schedule, words: Wording) -> Piece | datetime:
    match schedule:
        case At(moment, zone):
            return moment.astimezone(zone)
        case Every():
            return _counted(_interval(schedule), schedule)
        case Several(parts):
            first, *others = (describe(part, words) for part in parts)
            return Phrase("{first}; also {others}", first=first, others=others)
        case Cron():
            return _cron(schedule, words)
        case Calendar():
            return _counted(_excepting(_calendar(schedule, words), schedule), schedule)


def _counted(rule: Phrase, schedule: Every | Calendar) -> Phrase:
    return Phrase("{rule}, counted from when it is done", rule=rule) if schedule.from_completion else rule


def _excepting(rule: Phrase, schedule: Calendar) -> Phrase:
    if country := schedule.working_days_of:
        rule = Phrase(
            "{rule}, on official working days only ({country}; moved days are not yet known after {year})",
            rule=rule,
            country=country,
            year=str(moved_days_known_until(country)),
        )
    if country := schedule.not_on_holidays_of:
        rule = Phrase("{rule}, except public holidays ({country})", rule=rule, country=country)
    if len(days := list(schedule.not_on)) > 3:
        return Phrase(
            "{rule}, except some days from {first} to {last}", rule=rule, first=days[0], last=days[-1]
        )
    return Phrase("{rule}, except {days}", rule=rule, days=days) if days else rule


def _interval(schedule: Every) -> Phrase:
    rule = _every_so_many(schedule.seconds)
    if schedule.has_set_start and (first := schedule.next_after(schedule.anchor)):
        rule = Phrase("{rule}, from {start}", rule=rule, start=first.astimezone(schedule.zone))
    if schedule.until:
        rule = Phrase("{rule}, until {end}", rule=rule, end=schedule.until.astimezone(schedule.zone))
    return rule


def _every_so_many(seconds: int) -> Phrase:
    """In one unit, so that it is exact: "every 90 minutes", "every 24 hours"."""
    if seconds % DAY == 0 and seconds > 3 * DAY:
        return _every(seconds // DAY, "day")
    if seconds % HOUR == 0:
        return _every(seconds // HOUR, "hour")
    return _every(seconds // MINUTE, "minute") if seconds % MINUTE == 0 else _every(seconds, "second")


def _every(count: int, unit: str) -> Phrase:
    """Some languages use their singular for 21 too, so a count of one has a sentence of its own."""
    one, several = {
        "second": (Phrase("every second"), plural("every {count} second", "every {count} seconds", count)),
        "minute": (Phrase("every minute"), plural("every {count} minute", "every {count} minutes", count)),
        "hour": (Phrase("every hour"), plural("every {count} hour", "every {count} hours", count)),
        "day": (EVERY_DAY, plural("every {count} day", "every {count} days", count)),
        "week": (Phrase("every week"), plural("every {count} week", "every {count} weeks", count)),
        "month": (Phrase("monthly"), plural("every {count} month", "every {count} months", count)),
        "year": (Phrase("yearly"), plural("every {count} year", "every {count} years", count)),
    }[unit]
    return one if count == 1 else several


def _calendar(schedule: Calendar, words: Wording) -> Phrase:
    start, until, last_time = schedule.start, schedule.until, schedule.times[-1]
    end = until and (until if until.time() < last_time else until.date())
    if start and start == end:
        return _with_times(start, schedule.times)
    by_week = schedule.unit in ("day", "week")
    rule = _with_times(_by_week(schedule, words) if by_week else _by_month(schedule, words), schedule.times)
    if start:
        rule = Phrase("{rule}, from {start}", rule=rule, start=start)
    return Phrase("{rule}, until {end}", rule=rule, end=end) if end else rule


def _with_times(days: object, times: Sequence[time]) -> Phrase:
    steps = set(gaps(times))
    if len(times) <= 3 or len(steps) > 1:
        return Phrase("{days} at {times}", days=days, times=list(times))
    return Phrase(
        "{days}, {every_hour} from {first} to {last}",
        days=days,
        every_hour=_every_so_many(steps.pop()),
        first=times[0],
        last=times[-1],
    )


def _by_week(schedule: Calendar, words: Wording) -> Piece:
    weekdays, every = schedule.weekdays, _every(schedule.interval, schedule.unit)
    days: Piece
    if schedule.interval == 1:
        days = _weekly(weekdays, words)
    elif not weekdays:
        days = every
    elif schedule.unit == "day":
        days = Phrase(
            "{every_3_days} (only {on_days})", every_3_days=every, on_days=words.on_weekdays(weekdays)
        )
    elif schedule.interval == 2 and len(weekdays) == 1:
        days = words.fortnightly(weekdays[0])
    else:
        days = _on(every, words.on_weekdays(weekdays))
    return _within(days, schedule.months, words)


def _by_month(schedule: Calendar, words: Wording) -> Phrase:
    months = schedule.months
    if schedule.lunar:
        return _lunar(schedule)
    if schedule.nth:
        weekday = None if schedule.weekdays == WORKDAYS else schedule.weekdays[0]
        on_days = words.on_nth(_from_the_end_last(schedule.nth), weekday, months)
    else:
        on_days = words.on_monthdays(_from_the_end_last(schedule.monthdays), months)
    days = _on(_every(schedule.interval, schedule.unit), on_days)
    shortest = min(monthrange(2001, month)[1] for month in months or (2,))
    is_clamped = max(schedule.monthdays, default=0) > shortest
    return Phrase("{days} (or the month's last day)", days=days) if is_clamped else days


def _lunar(schedule: Calendar) -> Phrase:
    days = [
        Phrase("the last day") if day == -1 else Phrase("day {number}", number=day)
        for day in _from_the_end_last(schedule.monthdays)
    ]
    if not schedule.months:
        return Phrase("{days} of every lunar month", days=days)
    return Phrase("every year on {days} of lunar month {months}", days=days, months=list(schedule.months))


def _cron(schedule: Cron, words: Wording) -> Phrase:
    days, times = schedule.days and _cron_days(schedule.days, words), schedule.times
    if days and len({clock.hour for clock in times}) == 24:
        hourly = _hourly([clock.minute for clock in times if clock.hour == 0])
        return hourly if days == EVERY_DAY else Phrase("{days}, {every_hour}", days=days, every_hour=hourly)
    if days and (len(times) <= MOST_LISTED or len(set(gaps(times))) == 1):
        return _with_times(days, times)
    return Phrase("on the cron schedule {expression}", expression=schedule.expression)


def _hourly(minutes: list[int]) -> Phrase:
    if len(minutes) > 1 and 60 % minutes[1] == 0 and minutes == [*range(0, 60, minutes[1])]:
        return _every(minutes[1], "minute")
    return Phrase("every hour at {minutes}", minutes=[f":{minute:02}" for minute in minutes])


def _cron_days(days: CronDays, words: Wording) -> Piece | None:
    monthly = _every(1, "month")
    if days.nth:
        return _within(_on(monthly, words.on_nth([days.nth], days.weekdays[0], ())), days.months, words)
    if not days.monthdays:
        return _within(_weekly(days.weekdays, words), days.months, words)
    if len(days.monthdays) > MOST_LISTED:
        return None
    on_days: Piece = words.on_monthdays(_from_the_end_last(days.monthdays), ())
    if max(days.monthdays) > 28:
        on_days = Phrase("{on_days} (in months that have it)", on_days=on_days)
    if not days.weekdays:
        return _within(on_days, days.months, words) if days.months else _on(monthly, on_days)
    both = Phrase("{weekly} and also {on_days}", weekly=_weekly(days.weekdays, words), on_days=on_days)
    if not days.months:
        return both
    return Phrase("{days}, only {in_months}", days=both, in_months=words.in_months(days.months))


def _weekly(weekdays: tuple[int, ...], words: Wording) -> Piece:
    if len(weekdays) in (0, 7):
        return EVERY_DAY
    return {WORKDAYS: Phrase("weekdays"), WEEKEND: Phrase("weekends")}.get(weekdays) or words.weekly(weekdays)


def _on(every: Phrase, on_days: Piece) -> Phrase:
    return Phrase("{monthly} {on_days}", monthly=every, on_days=on_days)


def _within(days: Piece, months: Sequence[int], words: Wording) -> Piece:
    return Phrase("{days} {in_months}", days=days, in_months=words.in_months(months)) if months else days


def _from_the_end_last(positions: Sequence[int]) -> list[int]:
    return sorted(positions, key=lambda position: (position < 0, position))
