"""Texts that are one thing and nothing else: a day, some days, or a move of something already scheduled."""

from scheduler.reader.meanings.dates import day_range, range_in_month
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import When

RULES: Rules = {
    "one_day": {
        "[am|an|den|dem|zum|im] <full_day>": same,
        "am|den|zum #": lambda day: When(monthdays=(int(day),)),
        "in <span>": lambda span: When(delay=span),
    },
    "return_day": {
        "bis <month>": lambda month: When(month=month),
        "[bis] <one_day>": same,
        "für <span>": lambda span: When(delay=span),
    },
    "day_range": {
        "[die] [ganze] <one_day>": day_range,
        "[von|vom] <monthday> bis|- <one_day>": range_in_month,
        "[von|vom] <one_day> bis|- <one_day>": day_range,
    },
    "day_ranges": {"<day_range>+": same},
    "duration": {"[für] <span> [lang]": same},
    "move_by": {
        "[um] <span> später|danach": same,
        "[um] <span> nach hinten": same,
        "[um] <span> früher|eher|vorher|vor|vorziehen": lambda span: span.times(-1),
        "[um] <span> nach vorn|vorne": lambda span: span.times(-1),
    },
    "signed_move": {"+ <span>": same, "- <span>": lambda span: span.times(-1)},
}
