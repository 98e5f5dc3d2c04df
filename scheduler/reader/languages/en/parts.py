"""Texts that are one thing and nothing else: a day, some days, or a move of something already scheduled."""

from scheduler.reader.meanings.dates import day_range, range_in_month
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import Span, When

RULES: Rules = {
    "one_day": {
        "[on] <full_day>": same,
        "[on] <likely_day>": same,
        "[on] [the] <dotted>": same,
        "[for] [the] rest of the|this <period>": lambda period: When(period=(period, 0)),
        "in <span>": lambda span: When(delay=span),
    },
    "return_day": {
        "[until|till|til|back] <one_day>": same,
        "until|till|til <month>": lambda month: When(month=month),
        "for <span>": lambda span: When(delay=span),
    },
    "through": {"to|until|till|through|thru|-": True},
    "day_range": {
        "[all] <one_day>": day_range,
        "through|thru <one_day>": lambda last: day_range(When(offset=0), last),
        "[from] <one_day> <through> <one_day>": lambda first, _, last: day_range(first, last),
        "[from] <monthday> <through> <one_day>": lambda first, _, last: range_in_month(first, last),
        "[from] <month> <monthday> <through> <monthday>": lambda month, first, _, last: range_in_month(
            first, When(month=month, monthdays=(last,))
        ),
    },
    "day_ranges": {"<day_range>+": same},
    "duration": {"[for] <span>": same},
    "move_by": {
        "[by] <span> later|after": same,
        "[by] <span> earlier|sooner|before": lambda span: span.times(-1),
        "[the] day later|after $": Span(days=1),
        "[the] day earlier|before $": Span(days=-1),
        "[the] week later|after $": Span(days=7),
        "[the] week earlier|before $": Span(days=-7),
    },
    "signed_move": {"+ <span>": same, "- <span>": lambda span: span.times(-1)},
}
