"""Texts that are one thing and nothing else: a day, some days, or a move of something already scheduled."""

from scheduler.reader.meanings.dates import day_range, range_in_month
from scheduler.reader.meanings.romance import delayed
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import Span, When

RULES: Rules = {
    "one_day": {"<likely_day>": same, "<within> <span>": lambda _, span: delayed(span)},
    "return_day": {
        "ate <month>": lambda month: When(month=month),
        "[ate|volto] [ao|à] <one_day>": same,
        "[por|durante] <span>": delayed,
    },
    "day_range": {
        "[todo] <one_day>": day_range,
        "[de|do|da|desde] <one_day> a|à|ao|ate|- <one_day>": day_range,
        "[de|do] <the_monthday> a|ao|ate|- <one_day>": range_in_month,
    },
    "day_ranges": {"<day_range>+": same},
    "duration": {"[por|durante] <span>": same},
    "move_by": {
        "<span> depois": same,
        "<span> mais tarde": same,
        "atrasa|atrase [em] <span>": same,
        "<span> antes": lambda span: span.times(-1),
        "<span> mais cedo": lambda span: span.times(-1),
        "adianta|adiante|antecipa|antecipe [em] <span>": lambda span: span.times(-1),
        "[o|no] dia seguinte $": Span(days=1),
        "[o|no] dia anterior $": Span(days=-1),
    },
    "signed_move": {"+ <span>": same, "- <span>": lambda span: span.times(-1)},
}
