"""Days: by name, by number, and by their distance from today."""

import re

from scheduler.reader.languages.en.words import MONTHS, WEEKDAYS
from scheduler.reader.meanings.amounts import ordinal_number
from scheduler.reader.meanings.clocks import face
from scheduler.reader.meanings.dates import (
    END_OF_WEEK,
    THIS_WEEKEND,
    dated,
    days_of_month,
    dotted,
    nth_from_now,
    numeric,
    surely_dotted,
    weekdays_through,
    weeks_on,
    with_part,
)
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import EVENING, NIGHT, UNCLEAR, Span, When
from scheduler.schedules.units import WORKDAYS

RULES: Rules = {
    "safe_weekday": numbered(WEEKDAYS, 0),
    "weekday": {**numbered(WEEKDAYS, 0), "wed": 2, "sat": 5, "sun": 6},  # These three are other words too.
    "weekday_range": {"<weekday> to|through|thru|- <weekday>": weekdays_through},
    "month": numbered(MONTHS, 1),
    "year": {
        "[,|of|-|in] #": lambda digits: int(digits) if re.fullmatch(r"(19|2\d)\d\d", digits) else None,
        "' #": lambda digits: int(digits) if len(digits) == 2 else None,
    },
    "monthday": {"[the] <ordinal>": same, "<number>": lambda n: n if n < 100 else None},
    "position": {"<ordinal>": same, "last|final": -1, "<ordinal> [to] last": lambda n: -n, "penultimate": -2},
    "the_position": {"[the] <position>": same},
    "the_ordinal": {"[the] <ordinal>": same},
    "kind_of_day": {
        "<weekday>": lambda day: (day,),
        "weekday|workday": WORKDAYS,
        "business|working|work|week day": WORKDAYS,
    },
    "nth_weekday": {
        "<the_position>+ <kind_of_day> [<part>]": lambda nth, days, part: with_part(
            When(nth=nth, weekdays=days), part
        ),
    },
    # A day within a month that is named next.
    "in_month": {
        "<the_position>+ [day|days]": lambda days: When(monthdays=days),
        "<nth_weekday>": same,
        "[at] [the] beginning|start": When(monthdays=(1,)),
        "[in] [the] middle": When(monthdays=(15,)),
        "[at] [the] end": When(monthdays=(-1,)),
    },
    "whole_month": {
        "[the] month": When(),
        "this month": When(period=("month", 0)),
        "[the] next month": When(period=("month", 1)),
        "<month> [<year>]": lambda month, year: dated(None, month, year),
    },
    "near": {
        "today": When(offset=0),
        "tonight": When(offset=0, parts=(NIGHT,)),
        "this <part>": lambda part: When(offset=0, parts=(part,)),
        "this eve": When(offset=0, parts=(EVENING,)),
        "tomorrow": When(offset=1),
        "[the] day after tomorrow": When(offset=2),
    },
    "day": {
        "<near>": same,
        "<safe_weekday>": lambda day: When(weekdays=(day,)),
        "<weekday> [,|and|/|+] <weekday>+": lambda first, others: When(weekdays=(first, *others)),
        "[the] this|coming|upcoming [coming|upcoming] <weekday>+": lambda days: When(
            weekdays=days, which="this"
        ),
        "[this] next <weekday>+": lambda days: When(weekdays=days, which="next"),
        "<month> [.] <monthday> [<year>]": lambda month, day, year: dated(day, month, year),
        "<monthday> [of|-|/] <month> [<year>]": dated,
        "<month> <year>": lambda month, year: dated(None, month, year),
        "<nth_weekday> of|in [the] month": lambda day: day | When(every=(1, "month")),
        "<in_month> of|in <whole_month>": lambda day, month: day | month,
        "in|during the month of <month> [<year>]": lambda month, year: dated(None, month, year),
        "mid [-] <month>": lambda month: dated(15, month),
        "#-#-#|#/#/#": lambda digits: numeric(digits) or UNCLEAR,
        "#.#.#": lambda digits: dotted(digits) if re.search(r"20\d\d", digits) else None,
        "[in] this|next <month>": lambda month: When(month=month),
        "[of] this week": When(period=("week", 0)),
        "[of|early] next week": When(period=("week", 1)),
        "[of|in] [the] week after next": When(period=("week", 2)),
        "this month": When(period=("month", 0)),
        "[early] next month": When(period=("month", 1)),
        "[of] this year": When(period=("year", 0)),
        "[of] next year": When(period=("year", 1)),
        "this [coming|upcoming] weekend": THIS_WEEKEND,
        "next weekend": When(period=("weekend", 1)),
        "[at] [the] end of [the|this] week": END_OF_WEEK | When(which="this"),
        "[at] [the] end of next week": END_OF_WEEK | When(period=("week", 1)),
        "eow": END_OF_WEEK | When(which="this"),
        "at month [-] end": When(monthdays=(-1,)),
        "eom": When(monthdays=(-1,)),
        "[at] [the] beginning|start of next week": When(period=("week", 1)),
        "[at] [the] end of [the|this] year": dated(31, 12),
        "[at] [the] end of next year": dated(31, 12) | When(period=("year", 1)),
        "[at] [the] end <year>": lambda year: dated(31, 12, year),
        "[at] [the] beginning|start of next year": When(period=("year", 1)),
        "<holiday> <year>": lambda day, year: day | When(year=year),
        "<holiday> next year": lambda day: day | When(period=("year", 1)),
        "<month> - # - <year>": lambda month, day, year: dated(int(day), month, year),
    },
    # A day, if it comes where one is expected.
    "likely_day": {
        "<day>": same,
        "<weekday>": lambda day: When(weekdays=(day,)),
        "<holiday> [<part>]": with_part,
        "[the] weekend": THIS_WEEKEND,
        "the <the_ordinal>+ $": lambda days: When(monthdays=days),
        "[the] #th": lambda digits: When(monthdays=(ordinal_number(digits),)),
        "[the] #/#": numeric,
        "[the] <dotted> .": same,
        "[the] #.#.#": dotted,
    },
    "dotted": {"#.#": dotted},
    "plain_dotted": {"[on] [the] <dotted> .": same, "on [the] <dotted>": same, "#.#|#.#.#": surely_dotted},
    "timed": {"at <likely>": same, "<clock>": same},
    "until_day": {"to|through|thru|until|till|-": True},
    "on": {"on or before": True, "no later than": True},
    "shaky": {
        "before [the|this|next] weekend|week|month": UNCLEAR,
        "on|by|before|for <likely_day>": same,
        "on <nth_weekday>": same,
        "on|by [the] <dotted>": same,
        "in|during <year>": lambda year: When(year=year),
        "the #th": lambda digits: When(monthdays=(ordinal_number(digits),)),
        "#/#": lambda digits: None if digits == "24/7" else numeric(digits),
        "on the <number>": lambda day: When(monthdays=(day,)) if day <= 31 else None,
        "in|by|before|during <month> [<year>]": lambda month, year: dated(None, month, year),
        "at|over|during the weekend": THIS_WEEKEND,
        "this|next <holiday>": same,
    },
    "time": {
        "[<on>] <day>": lambda _, day: day,
        "on [a] <weekday> $": lambda day: When(weekdays=(day,)),
        "[on] <weekday> [.] <clock>": lambda day, clock: When(weekdays=(day,), clocks=(clock,)),
        "[on] <weekday> at <likely>": lambda day, clock: When(weekdays=(day,), clocks=(clock,)),
        "[on] <weekday> <part>": lambda day, part: When(weekdays=(day,), parts=(part,)),
        "on <holiday>": same,
        "[on] the <nth_weekday> $": same,
        "<plain_dotted> [,] <timed>": lambda day, clock: day | When(clocks=(clock,)),
        "[on] <day> # h $": lambda day, hour: (clock := face(f"{hour:0>2}")) and day | When(clocks=(clock,)),
        "[in] <number> <plural> [from] now|hence": nth_from_now,
        "in <number> <plural>": nth_from_now,
        "not [on] <day> [,] but [on] <day>": lambda _, day: day,
        "not [on] <day>": lambda day: When(not_on=day),
        "[on] chinese|lunar|orthodox <holiday>": lambda _: When(some_day=True),
        "on black|cyber|fat|ash|palm|shrove|maundy|holy|whit|mothering|remembrance <weekday>": lambda _: When(
            some_day=True
        ),
        "[the] <part> of <day>": lambda part, day: with_part(day, part),
        "[in] <span> from <day>": lambda span, day: day | When(shift=span),
        "a week [on] <day>": lambda day: day | When(shift=Span(days=7)),
        "a fortnight [on] <day>": lambda day: day | When(shift=Span(days=14)),
        "[on] <weekday> week $": lambda day: When(weekdays=(day,), shift=Span(days=7)),
        "[on] <weekday> # at <likely>": lambda weekday, day, clock: When(
            weekdays=(weekday,), monthdays=(int(day),), clocks=(clock,)
        ),
        "<near> week $": lambda day: day | When(shift=Span(days=7)),
        "sometime <day>": same,
        "late tonight": When(offset=0, parts=(NIGHT,)),
        "[on] <weekday> [.] [,] <month> [.] <monthday> [<year>]": lambda weekday, month, day, year: (
            When(weekdays=(weekday,)) | dated(day, month, year)
        ),
        "[from] <monthday> <until_day> <monthday> [of] <month>": lambda first, _, last, month: days_of_month(
            first, last, When(month=month)
        ),
        "[from] <month> <monthday> <until_day> <monthday> $": lambda month, first, _, last: days_of_month(
            first, last, When(month=month)
        ),
        "<day> eve $": lambda day: with_part(day, EVENING),
        "[the] <weekday> after next": UNCLEAR,
        "[on] the <weekday> after|before": lambda _: UNCLEAR,
        "[on] the same day [as] next week": When(delay=Span(days=7)),
        "[the] next business|working|work day": UNCLEAR,
        "<the_position> week|weekend of|in <whole_month>": UNCLEAR,
        "#-#-# t <clock>": lambda digits, clock: (numeric(digits) or UNCLEAR) | When(clocks=(clock,)),
        "after <day>": UNCLEAR,
        "same again <day>": UNCLEAR,
        "late|later|mid [-] this|next week|month|year": UNCLEAR,
        "in|this|next [the] spring|summer|autumn|fall|winter $": UNCLEAR,
        "on #/#|#.#|#.#.# $": UNCLEAR,
        "on # - # $": UNCLEAR,
    },
    "bare_time": {"<span> on <day>": weeks_on, "<span> <near>": weeks_on},
    "past": {"yesterday": True, "last night|week|month|year|weekend": True, "last <weekday>": True},
    "sequel": {
        "<likely_day> $": same,
        "<dotted> [,] <timed>": lambda day, clock: day | When(clocks=(clock,)),
        "#.#.#": dotted,
        "[the] <dotted> .": same,
        "<weekday>": lambda day: When(weekdays=(day,)),
        "<past>": UNCLEAR,
    },
    "idiom": {
        "<past>": True,
        "<month> <number> dollars|bucks|euros|pounds|quid": True,
        "<monthday> may be|have|not|need": True,
        "#/# a|an": True,
        "good morning|afternoon|evening|night": True,
        "black|cyber|fat|ash|taco|palm|casual <weekday>": True,
        "sunday school|roast|paper|newspaper|times": True,
        "friday|saturday night live|lights|fever": True,
        "the sun": True,
        "best before [date|dates]": True,
        "email|emails|message|notes|invoice|receipt|photos|leftovers from <safe_weekday>": True,
        "for|take|book|get|request <day> off": True,
        "look|looking|looks|named after": True,
    },
}
