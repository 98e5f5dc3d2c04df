"""Texts that are one thing and nothing else: a day, some days, or a move of something already scheduled."""

from scheduler.reader.meanings.dates import day_range, range_in_month
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import When

RULES: Rules = {
    "one_day": {"[в|на] <full_day>": same, "через <span>": lambda span: When(delay=span)},
    "return_day": {
        "до <month>": lambda month: When(month=month),
        "[до|по] <one_day>": same,
        "на <span>": lambda span: When(delay=span),
    },
    "day_range": {
        "[всю|весь] <one_day>": day_range,
        "[с] <one_day> по|до|- <one_day>": day_range,
        "[с] <monthday> по|до|- <one_day>": range_in_month,
    },
    "day_ranges": {"<day_range>+": same},
    "duration": {"[на] <span>": same},
    "move_by": {
        "[на] <span> позже|попозже|позднее|вперед": same,
        "[на] <span> раньше|пораньше|назад": lambda span: span.times(-1),
        "позже|попозже на <span>": same,
        "раньше|пораньше на <span>": lambda span: span.times(-1),
    },
    "signed_move": {"+ <span>": same, "- <span>": lambda span: span.times(-1)},
}
