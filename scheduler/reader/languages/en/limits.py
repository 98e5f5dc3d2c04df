"""Where a repeat begins and ends, what it leaves out, and nudges."""

from scheduler.reader.meanings.dates import last_of, months_through
from scheduler.reader.meanings.repeats import (
    all_months_but,
    from_to,
    from_until,
    nudging,
    on_days,
    quiet_after,
    quiet_before,
    quiet_between,
    quiet_in,
)
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import (
    NIGHT,
    Clock,
    Span,
    When,
)
from scheduler.schedules.units import WEEKEND

RULES: Rules = {
    "time_of_day": {
        "[at] <clock>": lambda clock: When(clocks=(clock,)),
        "<part>": lambda part: When(parts=(part,)),
    },
    "full_day": {
        "<likely_day>": same,
        "<weekday> [,] <day>": lambda weekday, day: When(weekdays=(weekday,)) | day,
    },
    "point": {
        "<year>": lambda year: When(year=year),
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
    "period": {"week": "week", "month": "month", "year": "year"},
    "starting": {"starting|beginning|commencing [on|from]": True, "as of": True},
    "until": {
        "until|till|til|untill|through|thru": True,
        "ending [on]": True,
        "[but|and] stop|stopping [on]": True,
        "up to": True,
    },
    "done": {
        "[its|it|im|i] [is|am] done|finished": True,
        "i|we|they|you [have] do|did|done|finish|confirm|reply|respond|answer|acknowledge [it|so|them]": True,
        "ive done it|them": True,
        "i say|press|tap|hit|click|mark [it] [as] done|stop|so": True,
    },
    "completion": {
        "[when] i|we|ive [have] [last] do|did|done|finish|finished|complete|completed it|them|so": True,
        "[when] its|it [is|was] [last] done|finished|completed": True,
        "[the] [last] completion": True,
        "the last time [i] [did] [it] $": True,
    },
    "nudging": {
        "[and] keep on at me|us": True,
        "[and] keep reminding|nagging|bugging|pinging|asking|nudging [me|us]": True,
        "[and] [then] nag|bug|pester|repeat|again [me|us|it]": True,
    },
    "except": {
        "except|excluding|not|skipping [for]": True,
        "excl [.]": True,
        "but|and|though not|never|skip|skipping|exclude|excluding|omit": True,
        "[but|and] leave|leaving out": True,
        "never|barring": True,
        ".|,|; skip": True,
        "with the exception of": True,
        "aside from": True,
        "apart from": True,
        "other than": True,
    },
    "quiet": {
        "[between|from] <end> and|to|until|till|- <end>": quiet_between,
        "after|past <end>": quiet_after,
        "later than <end>": quiet_after,
        "before <end>": quiet_before,
        "before <end> or|and|nor [not] after <end>": lambda first, last: When(
            quiet=(quiet_after(last)["quiet"][0], Clock(first.seconds))
        ),
        "at|in|during [the] <part>": quiet_in,
        "overnight|nights": quiet_in(NIGHT),
    },
    "time": {
        "for the rest of the|this <period>": lambda period: When(until=When(period=(period, 0))),
        "throughout <month>": lambda month: When(month=month),
        "for the month of <month>": lambda m: When(start=When(month=m), until=When(month=m, monthdays=(-1,))),
        "<starting> <point>": lambda _, point: When(start=point),
        "from <point> <until> <point>": lambda first, _, last: from_until(first, last),
        "from <point> up until <point>": from_until,
        "from <point> to|- <point>": from_to,
        "between <point> and <point>": from_to,
        "<month> to|through|thru|until|- <month> $": lambda first, last: from_to(
            When(month=first), When(month=last)
        ),
        "through|thru <point>": lambda point: When(until=last_of(point)) if point else None,
        "<until> <point> inclusive|included": lambda _, point: When(until=last_of(point)),
        "<until> and including <point>": lambda _, point: When(until=last_of(point)),
        "up until <point>": lambda point: When(until=point) if point else None,
        "<until> <point>": lambda _, point: When(until=point) if point else None,
        "<except> <days>+": lambda _, days: When(without=on_days(days)["weekdays"]),
        "<except> <days>+ or|nor <days>+": lambda _, days, more: When(
            without=on_days(days + more)["weekdays"]
        ),
        "no <plural>+": lambda days: When(without=on_days(days)["weekdays"]),
        "[with] <days>+ excluded|excepted": lambda days: When(without=on_days(days)["weekdays"]),
        "[with] <plural>+ off $": lambda days: When(without=on_days(days)["weekdays"]),
        "[but] only [on] <plural>+": on_days,
        "<except> [in|from] <month> <until_day> <month>": lambda _, first, __, last: all_months_but(
            months_through(first, last)
        ),
        "<except> [at|during|over] [the] weekend|weekends": lambda _: When(without=WEEKEND),
        "<except> [in|during] <month>+ $": lambda _, months: all_months_but(months),
        "<except> <quiet>": lambda _, quiet: quiet,
        "except|excluding|skipping [on|for] <likely_day>": lambda day: When(not_on=day),
        "<except> [on] [bank|public|national|federal] holidays": When(no_holidays=""),
        "<except> <days>+ and|or [on] [bank|public|national|federal] holidays": lambda _, days: When(
            without=on_days(days)["weekdays"], no_holidays=""
        ),
        "[counted|counting] after|from|since <completion>": When(from_completion=True),
        "but not [on] <likely_day>": lambda day: When(not_on=day),
        "[<nudging>] [<interval>] <until> <done>": lambda _, span, *__: nudging(span),
        # Without a time before it, the "up" is the task's: "lock up until I do it".
        "[<nudging>] <interval> up until <done>": lambda _, span, __: nudging(span),
        "<nudging> <interval>": lambda _, span: nudging(span),
        "[and] keep on at me|us": When(nudge=0),
        "<until> i cancel|stop|delete [it|this] [the] [reminder]": When(lasting=Span()),
    },
}
