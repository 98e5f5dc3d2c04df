"""Texts that are one thing and nothing else: a day, some days, or a move of something already scheduled."""

from scheduler.reader.meanings.dates import day_range, range_in_month
from scheduler.reader.meanings.romance import delayed
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import Span, When

RULES: Rules = {
    "one_day": {"<likely_day>": same, "<within> <span>": lambda _, span: delayed(span)},
    "return_day": {
        "hasta <month>": lambda month: When(month=month),
        "[hasta|vuelvo] <one_day>": same,
        "[por|durante] <span>": delayed,
    },
    "day_range": {
        "[toda|todo] <one_day>": day_range,
        "[de|del|desde] <one_day> a|al|hasta|- <one_day>": day_range,
        "[del|desde] <the_monthday> a|al|hasta|- <one_day>": range_in_month,
    },
    "day_ranges": {"<day_range>+": same},
    "duration": {"[por|durante] <span>": same},
    "move_by": {
        "<span> despues": same,
        "<span> mas tarde": same,
        "retrasa|retrasalo|atrasa|atrasalo <span>": same,
        "<span> antes": lambda span: span.times(-1),
        "<span> mas temprano|pronto": lambda span: span.times(-1),
        "adelanta|adelantalo <span>": lambda span: span.times(-1),
        "[al|el] dia siguiente $": Span(days=1),
        "[al|el] dia anterior|antes $": Span(days=-1),
    },
    "signed_move": {"+ <span>": same, "- <span>": lambda span: span.times(-1)},
}
