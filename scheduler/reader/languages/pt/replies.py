"""Replies that put a reminder off, and the places where words that cannot be read must be a time."""

from scheduler.reader.meanings.amounts import bare_minutes
from scheduler.reader.meanings.romance import delayed
from scheduler.reader.parsing.patterns import Rules
from scheduler.reader.slots import UNCLEAR, When

RULES: Rules = {
    "snooze": {"adia|adie|adiar|soneca [isso|isto]": True, "agora|hoje|ainda nao [,]": True},
    "move": {"muda|mude|passa|passe|deixa|deixe|joga|remarca [isso|isto]": True, "<snooze>": True},
    "sequel": {
        "<snooze> [por|em|de] <span> $": lambda _, span: delayed(span),
        "<snooze> <number> $": lambda _, number: bare_minutes(number),
        "me da|de <span> $": delayed,
        "<move> [para|pro|ate] <point> $": lambda _, point: point,
    },
    "event": {
        "no meu|seu|nosso aniversario $": When(some_day=True),
        "no dia de|do [meu] pagamento|aniversario|salario": When(some_day=True),
        "na lua cheia|nova": When(some_day=True),
    },
    "unknown": {"ou|e [às|as] <face> $": UNCLEAR, "#.#|#.#.# $": UNCLEAR, "com antecedencia": UNCLEAR},
}
