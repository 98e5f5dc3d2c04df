"""Replies that put a reminder off, and the places where words that cannot be read must be a time."""

from scheduler.reader.meanings.amounts import bare_minutes
from scheduler.reader.meanings.romance import delayed
from scheduler.reader.parsing.patterns import Rules
from scheduler.reader.slots import UNCLEAR, When

RULES: Rules = {
    "snooze": {
        "pospon|posponer|posponlo|pospone|posponelo|aplaza|aplazar|aplazalo|retrasalo|postergalo": True,
        "ahora|hoy|todavia|aun no [,]": True,
    },
    "move": {"muevelo|movelo|pasalo|cambialo|dejalo|ponlo": True, "<snooze>": True},
    "sequel": {
        "<snooze> [por] <span> [mas] $": lambda _, span: delayed(span),
        "<snooze> <number> $": lambda _, number: bare_minutes(number),
        "dame <span> [mas] $": delayed,
        "<move> [a|al|para|hasta] <point> $": lambda _, point: point,
    },
    "event": {
        "en mi|su|nuestro cumpleanos|cumple|aniversario $": When(some_day=True),
        "el dia de|del [mi|su] pago|cobro|cumpleanos": When(some_day=True),
        "en|con [la] luna llena|nueva": When(some_day=True),
    },
    "unknown": {
        "o|u|y [a] [las] <face> $": UNCLEAR,
        "#.#|#.#.# $": UNCLEAR,
        "con antelacion|tiempo|anticipacion": UNCLEAR,
    },
}
