"""Repeats, their limits, and nagging."""

from scheduler.phrases import Phrase
from scheduler.reader.patterns import Rules, same
from scheduler.reader.slots import AFTERNOON, EVENING, MORNING, NIGHT, UNCLEAR, VAGUE, Clock, Part, Span, When
from scheduler.schedules.clock import DAY, HOUR, MINUTE
from scheduler.schedules.words import WEEKEND, WORKDAYS

_PLURALS = "mondays tuesdays wednesdays thursdays fridays saturdays sundays"
DAILY, WEEKLY = When(every=(1, "day")), When(every=(1, "week"))
MONTHLY, YEARLY = When(every=(1, "month")), When(every=(1, "year"))


def _every(span: Span) -> When:
    if span.seconds or not span.roughly():
        return When(step=span.roughly())
    if span.days:
        days = span.roughly() // DAY
        return When(every=(days, "day") if days % 7 else (days // 7, "week"))
    return When(every=(span.months, "month") if span.months % 12 else (span.months // 12, "year"))


def _on(groups: tuple[tuple[int, ...], ...]) -> When:
    return When(weekdays=tuple(day for group in groups for day in group), repeats=True)


def _in(parts: tuple[Part, ...]) -> When:
    return When(parts=parts, repeats=True)


def _often(count: int, repeat: When) -> When:
    if count == 1:
        return repeat
    if "step" in repeat:
        return When(step=repeat["step"] // max(count, 1))
    return When(often=(count, repeat.get("every", DAILY["every"])[1]))


def _from_until(first: When, last: When) -> When | None:
    return When(start=first, until=last) if first.keys() != {"clocks"} else None  # Those are hours of a day.


def _from_to(first: When, last: When) -> When | None:
    is_weekday_range = first.keys() == {"weekdays"} and "weekdays" in last  # "from Monday to Friday"
    return None if is_weekday_range else _from_until(first, last)


def _past_each_hour(repeat: When, minutes: int) -> When | None:
    if "step" not in repeat or minutes > 59:
        return None
    return repeat | When(hours=(Clock(minutes * MINUTE), Clock(DAY - 1)))


def _on_day_of_month(repeat: When, day: When) -> When | None:
    """Only after "monthly" is "on the last day" a day of the month."""
    is_monthly = "every" in repeat and repeat["every"][1] == "month"
    return repeat | day if is_monthly and min(day.get("monthdays") or day["nth"]) < 0 else None


def _every_nth(day: When) -> When:
    may_mean_alternate = day["nth"] == (2,)
    return (
        day
        | MONTHLY
        | (When(note=Phrase('For every 2 weeks, say "every other".')) if may_mean_alternate else When())
    )


def _nag(span: Span | None) -> When | None:
    return When(nag=span.seconds if span else 0) if not span or span.seconds == span.roughly() else None


RULES: Rules = {
    "every": {"every|each|ever": True},
    "plural": {
        **{name: (number,) for number, name in enumerate(_PLURALS.split())},
        "weekdays|workdays|weeknights": WORKDAYS,
        "business|working|work|week days": WORKDAYS,
        "weekends": WEEKEND,
        "<weekday_range>": same,
        "m - f": WORKDAYS,
        "mwf": (0, 2, 4),
    },
    "days": {"[every|on] <plural>": same, "[every|on] <kind_of_day>": same, "[the] weekend [day]": WEEKEND},
    "parts": {"mornings": MORNING, "afternoons": AFTERNOON, "evenings": EVENING, "nights": NIGHT},
    "listed_part": {"[every] <part>": same},
    "step": {
        "<span>": same,
        "<unit>": same,
        "single <unit>": same,
        "other|alternate <unit>": lambda unit: unit.times(2),
        "<ordinal> <unit>": lambda n, unit: unit.times(n),
        "quarter": Span(months=3),
        "quarter [of] [an] hour": Span(seconds=HOUR // 4),
    },
    "adverb": {
        "hourly": When(step=HOUR),
        "daily|everyday": DAILY,
        "nightly|everynight": _in((NIGHT,)),
        "weekly": WEEKLY,
        "fortnightly|biweekly": When(every=(2, "week")),
        "bi [-] weekly": When(every=(2, "week")),
        "monthly": MONTHLY,
        "quarterly": When(every=(3, "month")),
        "semi [-] annual|annually": When(every=(6, "month")),
        "yearly|annual|annually": YEARLY,
        "bimonthly|biannual|biannually": UNCLEAR,
        "bi [-] monthly|annual|annually": UNCLEAR,
    },
    "times": {"once": 1, "twice": 2, "thrice": 3, "<number> times|time|x": same},
    "months": {"<every> [single] month": MONTHLY, "<every> other month": When(every=(2, "month"))},
    "time_of_day": {
        "[at] <clock>": lambda clock: When(clocks=(clock,)),
        "<part>": lambda part: When(parts=(part,)),
    },
    "full_day": {
        "<likely_day>": same,
        "<weekday> [,] <day>": lambda weekday, day: When(weekdays=(weekday,)) | day,
    },
    "point": {
        "<full_day>": same,
        "<full_day> [,] <time_of_day>": lambda day, time: day | time,
        "<full_day> at <face>": lambda day, clock: day | When(clocks=(clock,)),
        "[at] <end>": lambda clock: When(clocks=(clock,)),
        "[at] <end> [on] <day>": lambda clock, day: When(clocks=(clock,)) | day,
        "[in] <month> [<year>]": lambda month, year: (
            When(month=month) | (When(year=year) if year else When())
        ),
        "in <span>": lambda span: When(delay=span),
        "now": When(),
    },
    "starting": {"starting|beginning|commencing [on|from]": True, "as of": True},
    "until": {"until|till|til|untill|through|thru": True, "ending [on]": True, "up to|until": True},
    "done": {
        "[its|it|im|i] [is|am] done|finished": True,
        "i|we|they|you [have] do|did|done|finish|confirm|reply|respond|answer|acknowledge [it|so|them]": True,
        "ive done it|them": True,
        "i say|press|tap|hit|click|mark [it] [as] done|stop|so": True,
    },
    "nagging": {
        "[and] keep on at me|us": True,
        "[and] keep reminding|nagging|bugging|pinging|asking|nudging [me|us]": True,
        "[and] [then] nag|bug|pester|repeat|again [me|us|it]": True,
    },
    "interval": {"every <step>": same},
    "rhythm": {"<every> <step>": lambda _, step: _every(step), "<adverb>": same},
    "past_the_hour": {"on the hour": 0, "at : #": int, "at <minutes> past [the] [hour] $": same},
    "except": {
        "except|excluding|not|skipping [for]": True,
        "excl [.]": True,
        "but not": True,
        "apart from": True,
        "other than": True,
    },
    "time": {
        "<rhythm>": same,
        "<rhythm> on <in_month> [of] [the|each|every] [month]": _on_day_of_month,
        "<rhythm> [,] <past_the_hour>": _past_each_hour,
        "on a <adverb> basis": same,
        "<every> <days>+": lambda _, days: _on(days),
        "[on|from] <plural>+": _on,
        "[on] <weekday>+ [,] and <plural>+": lambda days, more: _on((days, *more)),
        "[on] <plural>+ [,] and <weekday>+": lambda days, more: _on((*days, more)),
        "[on] <weekday>+ <parts>": lambda days, part: _on((days,)) | _in((part,)),
        "[on] <kind_of_day> <parts>": lambda days, part: _on((days,)) | _in((part,)),
        "<every> weeknight": _on((WORKDAYS,)) | _in((NIGHT,)),
        "<every> other <days>+": lambda _, days: _on(days) | When(every=(2, "week")),
        "[on] alternate|alternating <days>+": lambda days: _on(days) | When(every=(2, "week")),
        "<every> <listed_part>+": lambda _, parts: _in(parts),
        "<every> other <part>": lambda _, part: When(every=(2, "day"), parts=(part,)),
        "in the <parts>+": _in,
        "[on] <in_month> [of|in] <months>": lambda day, months: day | months,
        "<every> <in_month> of [the|each|every] month": lambda _, day: day | MONTHLY,
        "[on] <the_position>+ <plural> of [the|each|every] month": lambda nth, days: (
            When(nth=nth, weekdays=days) | MONTHLY
        ),
        "<every> <nth_weekday>": lambda _, day: _every_nth(day),
        "every|each|in <month> and|, <month>+": UNCLEAR,
        "<every> <the_ordinal>+ $": lambda _, days: When(monthdays=days) | MONTHLY,
        "<every> <month> [<monthday>]": lambda _, month, day: (
            When(month=month, monthdays=(day or 1,)) | YEARLY
        ),
        "<every> <monthday> [of] <month>": lambda _, day, month: When(month=month, monthdays=(day,)) | YEARLY,
        "<every> <holiday>": lambda _, day: day | YEARLY,
        "<times> a|an|per|each|every <unit>": lambda count, unit: _often(count, _every(unit)),
        "<number> days a|per|each|every week": lambda count: DAILY if count == 7 else _often(count, WEEKLY),
        "<times> <adverb>": _often,
        "[a] few|several times a|per|each|every <unit>": lambda unit: _often(3, _every(unit)),
        "all [this] week": DAILY | When(period=("week", 0)),
        "all next week": DAILY | When(period=("week", 1)),
        "once <interval>": _every,
        "for the month of <month>": lambda m: When(start=When(month=m), until=When(month=m, monthdays=(-1,))),
        "<starting> <point>": lambda _, point: When(start=point),
        "from <point> <until> <point>": lambda first, _, last: _from_until(first, last),
        "from <point> to|- <point>": _from_to,
        "<until> <point>": lambda _, point: When(until=point) if point else None,
        "<except> <days>+": lambda _, days: When(without=_on(days)["weekdays"]),
        "except|excluding [on|for] <likely_day>": UNCLEAR,
        "but not [on] <likely_day>": UNCLEAR,
        "[<nagging>] [<interval>] <until> <done>": lambda _, span, *__: _nag(span),
        "<nagging> <interval>": lambda _, span: _nag(span),
        "[and] keep on at me|us": When(nag=0),
        "<until> i cancel|stop|delete [it|this] [the] [reminder]": When(lasting=Span()),
    },
    "sequel": {
        "from <point> [on|onwards]": lambda point: When(start=point),
        "[for] <times> [only] $": lambda count: When(count=count) if count > 1 else None,
        "<parts>+": _in,
        "of every|each week": WEEKLY,
        "but|skip|minus <days>+": lambda days: When(without=_on(days)["weekdays"]),
        "<past_the_hour>": UNCLEAR,
        "and [at] <end> <days>": UNCLEAR,  # A second rule: "at 9 on weekdays and 11 on weekends".
        "( or the month 's last day )": When(),  # As a schedule describes itself.
        "recurring|recurrent|reoccurring|repeating|regularly": When(repeats=True),
        "forever|indefinitely": When(lasting=Span()),
        "[with] no end [date]": When(lasting=Span()),
        "until further notice": When(lasting=Span()),
    },
    # Words that tie the time to something only the speaker knows. They stay in the reminder's text.
    "event": {
        "after|whenever": VAGUE,
        "when|once|before|while i|we|im": VAGUE,
        "as soon as": VAGUE,
        "on my|the|our way": VAGUE,
        "except|excluding [on|for] [bank|public] holidays": UNCLEAR,
        "until|till|til": When(until=When()),
        "every payday|time|semester|term|season|shift|holiday|so|now": UNCLEAR,
    },
    # The same, but only where a time is expected.
    "event_sequel": {
        "before|during": VAGUE,
        "# - #": UNCLEAR,  # Hours or an amount: "4-6 piano".
        "every|except|excluding|unless [*]": lambda _: UNCLEAR,
    },
}
