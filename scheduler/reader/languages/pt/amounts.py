"""Numbers and lengths of time, with the delays and lead times made from them."""

from scheduler.reader.languages.pt.words import FIRSTS, ONES, TEENS, TENS
from scheduler.reader.meanings.amounts import (
    bare_minutes,
    hours_and_minutes,
    ordinal_number,
    scaled,
    several_leads,
    total,
)
from scheduler.reader.meanings.romance import ahead_by, delayed, with_decimal_comma
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import UNCLEAR, Span, When
from scheduler.schedules.units import HOUR, MINUTE

RULES: Rules = {
    "ones": numbered(ONES, 1),
    "tens": numbered(TENS, 20, 10),
    "spelt": {
        "<ones>": same,
        **numbered(TEENS, 10),
        "<tens>": same,
        "<tens> e <ones>": lambda tens, ones: tens + ones,
    },
    "number": {"#": int, "<spelt>": same},
    "ordinal": {"#th": ordinal_number, **numbered(FIRSTS, 1)},
    "amount": {
        "[mais] [uns|umas] <number>": same,
        "cem": 100,
        "cento e <spelt>": lambda rest: 100 + rest,
        "#.#": float,
        "# , #": with_decimal_comma,
        "[mais] meio ^|dia": 1 / 2,
        "[um] quarto de": 1 / 4,
        "tres quartos de": 3 / 4,
        "um par de": 2,
    },
    "unit": {
        "s|seg|segundo": Span(seconds=1),
        "m|minuto": Span(seconds=MINUTE),
        "h|hora": Span(seconds=HOUR),
        "d|dia": Span(days=1),
        "semana": Span(days=7),
        "quinzena|quinzenas": Span(days=14),
        "mes": Span(months=1),
        "bimestre|bimestres": Span(months=2),
        "trimestre|trimestres": Span(months=3),
        "semestre|semestres": Span(months=6),
        "ano": Span(months=12),
    },
    "measure": {
        "<amount> <unit>": scaled,
        "[<number>] <unit> e meio": lambda whole, unit: scaled((whole or 1) + 0.5, unit),
        "<number> hora e um quarto": lambda whole: scaled(whole + 0.25, Span(seconds=HOUR)),
    },
    "and_measure": {"[e|,] <measure>": same},
    "span": {
        "<measure> [<and_measure>] [<and_measure>]": total,
        "# h #": hours_and_minutes,
        "# h|hora e # $": hours_and_minutes,
    },
    "within": {
        "em|apos|passados|passadas [aproximadamente|exatamente]": True,
        "daqui [a|à|ha|por]": True,
        "dentro|depois de": True,
        "em|daqui [a] cerca de": True,
    },
    "before": {"antes|adiantado": True, "de antecedencia": True},
    "few": {"uns|umas|alguns|algumas|varios|varias|poucos|poucas [poucos|poucas]": True},
    "then": {"e|,": False, "ou": True, "e depois|tambem|novamente": True},
    "lead": {"<measure> [antes]": same},
    "time": {
        "<lead>+ [,] <then> <measure> <before>": several_leads,
        "<within> <span>": lambda _, span: delayed(span),
        "num|numa <unit>": delayed,
        "<within> # '": lambda _, minutes: bare_minutes(int(minutes)),
        "[em|daqui|por|durante] [a] <span> a partir de agora|hoje": delayed,
        "em|daqui [a] <number> $": lambda number: bare_minutes(number) if number > 1 else None,
        "em|daqui [a] #:# $": UNCLEAR,
        "[com|em] <span> <before>": lambda span, _: ahead_by(span),
        "[quando] faltar|faltarem|faltando <span>": ahead_by,
        "<span> depois|apos": lambda span: When(shift=span),
        "no|o dia antes|anterior": ahead_by(Span(days=1)),
        "na|de vespera": ahead_by(Span(days=1)),
        "na semana anterior": ahead_by(Span(days=7)),
        "<within> <few> <unit>": UNCLEAR,
        "<within> <number> dia util": UNCLEAR,
        "<within> <number> ou|a|e|- <number> <unit>": UNCLEAR,
        "<few> <unit> <before>": UNCLEAR,
        "durante|por [os|as] [proximo] <span>": lambda span: When(lasting=span),
        "nos|nas|pelos|pelas|os|as proximo <span>": lambda span: When(lasting=span),
    },
    "sequel": {
        "[+] <span>": lambda span: When(lasting=span),
        "<span> mais tarde": delayed,
        "ha <span>": UNCLEAR,
        "<span> atras": UNCLEAR,
        "e [tambem] no [proprio|mesmo] dia $": When(also=(When(shift=Span()),)),
        "no proprio|mesmo dia": When(shift=Span()),
        "agora mesmo": delayed(Span(seconds=1)),
    },
    "idiom": {"ha <span>": True},
}
