"""Texts that are one thing and nothing else: a day, some days, or a move of something already scheduled."""

from scheduler.reader.meanings.dates import day_range
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import When

RULES: Rules = {
    "one_day": {"<likely_day>": same, "<stretch>": same, "<delay>": same},
    "return_day": {"[到|直到|至] <one_day> [回来|为止]": same, "<span>": lambda span: When(delay=span)},
    "day_range": {
        "[从] <date> <to> <monthday>": lambda first, _, last: day_range(
            first, first | When(monthdays=(last,))
        ),
        "[从] <one_day> <to> <one_day>": lambda first, _, last: day_range(first, last),
        "<one_day>": day_range,
    },
    "day_ranges": {"<day_range>+": same},
    "duration": {"<length>": same},
    "move_by": {
        "推迟|延迟|延后|推后|顺延|晚 <length>": same,
        "往|向 后 [推|挪|移|延] <length>": same,
        "提前|提早|早 <length>": lambda span: span.times(-1),
        "往|向 前 [推|挪|移|提] <length>": lambda span: span.times(-1),
    },
    "signed_move": {"+ <span>": same, "- <span>": lambda span: span.times(-1)},
}
