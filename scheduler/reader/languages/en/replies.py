"""Replies that put a reminder off, and the places where words that cannot be read must be a time."""

from scheduler.reader.meanings.amounts import bare_minutes
from scheduler.reader.parsing.patterns import Rules
from scheduler.reader.slots import UNCLEAR, VAGUE, When

RULES: Rules = {
    "snooze": {"snooze [it|this|that]": True, "not now|today|yet [,]": True},
    "move": {"move|push|postpone|reschedule|change|make it|this|that [back]": True, "<snooze>": True},
    "sequel": {
        "<snooze> [for] <span> $": lambda _, span: When(delay=span),
        "<snooze> [for] <number> $": lambda _, number: bare_minutes(number),
        "give me <span> $": lambda span: When(delay=span),
        "<move> [to|until|till|til] <point> $": lambda _, point: point,
    },
    "event": {
        "on [my|his|her|our] payday|birthday|bday|anniversary $": When(some_day=True),
        "on eid|diwali|holi|hanukkah|passover|purim|pentecost|nowruz": When(some_day=True),
        "on|at [the] [next] full|new moon": When(some_day=True),
    },
    "idiom": {"on my phone|watch|calendar": True},
    "unknown": {
        "on|next [my|our|his|her|their|the] * [*] $": When(some_day=True),
        "at * $": VAGUE,  # "at dinner"
        "late": VAGUE,
        "breakfast|lunch|dinner to": VAGUE,
        "and [the] next|following [<weekday>] $": UNCLEAR,  # "this Friday and next"
        "and <span> $": UNCLEAR,  # "in 5 and 10 minutes"
        "[and|or|actually|-|'|:|.] <face> $": UNCLEAR,  # "at 5 or 6"
        "#.#|#.#.# $": UNCLEAR,
        "<unit> $": UNCLEAR,
        "actually|beforehand": UNCLEAR,
        "no [,] wait": UNCLEAR,
        "in advance": UNCLEAR,
        "ahead of time": UNCLEAR,
    },
}
