"""Numbers and lengths of time, with the delays and lead times made from them."""

from scheduler.reader.languages.es.words import FIRSTS, ONES, TENS, TO_29
from scheduler.reader.meanings.amounts import (
    bare_minutes,
    fraction,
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
    "tens": numbered(TENS, 30, 10),
    "spelt": {
        "<ones>": same,
        **numbered(TO_29, 10),
        "<tens> [y] <ones>": lambda tens, ones: tens + ones,
        "<tens>": same,
        "veinte y <ones>": lambda ones: 20 + ones,
    },
    "number": {"#": int, "<spelt>": same, "cien": 100, "ciento <spelt>": lambda n: 100 + n},
    "ordinal": {"#th": ordinal_number, **numbered(FIRSTS, 1)},
    "fraction": {
        "medio|½": 1 / 2,
        "[un] cuarto": 1 / 4,
        "<number> cuartos": lambda n: n / 4,
        "#/#": fraction,
    },
    "amount": {
        "[unos|unas|otros|otras] <number>": same,
        "#.#": float,
        "# , #": with_decimal_comma,
        "otro|otra": 1,
        "un par de": 2,
        "[un] <fraction> [de]": same,
    },
    "unit": {
        "s|segundo": Span(seconds=1),
        "m|minuto": Span(seconds=MINUTE),
        "h|hora": Span(seconds=HOUR),
        "d|dia": Span(days=1),
        "semana": Span(days=7),
        "quincena|quincenas": Span(days=14),
        "mes": Span(months=1),
        "trimestre|trimestres": Span(months=3),
        "semestre|semestres": Span(months=6),
        "ano": Span(months=12),
    },
    "measure": {
        "<amount> <unit>": scaled,
        "[<number>] <unit> y <fraction>": lambda whole, unit, part: scaled((whole or 1) + part, unit),
    },
    "and_measure": {"[y|,|con] <measure>": same},
    "span": {
        "<measure> [<and_measure>] [<and_measure>]": total,
        "# h|hora [y] # $": hours_and_minutes,
        "# h #": hours_and_minutes,
    },
    "within": {
        "[justo|ahorita|como] en|tras [aproximadamente|exactamente|como]": True,
        "dentro|despues|luego de": True,
    },
    "before": {"antes": True, "de antelacion|anticipacion|adelanto": True, "por adelantado": True},
    "few": {"unos|unas|algunos|algunas|varios|varias|pocos|pocas [cuantos|cuantas|pocos|pocas]": True},
    "then": {"y|,": False, "o": True, "y luego|tambien|nuevamente": True},
    "lead": {"<measure> [antes]": same},
    "time": {
        "<lead>+ [,] <then> <measure> <before>": several_leads,
        "<within> <span> [mas]": lambda _, span: delayed(span),
        "de aqui|aca a|en <span>": delayed,
        "al cabo de <span>": delayed,
        "pasados|pasadas <span>": delayed,
        "[en|dentro|durante|por] [de] <span> a partir de ahora|ahorita|hoy|ya": delayed,
        "[en|por|durante] <span> desde ahora|ahorita|hoy": delayed,
        "en <number> $": lambda number: bare_minutes(number) if number > 1 else None,
        "<within> # '": lambda _, minutes: delayed(Span(seconds=int(minutes) * MINUTE)),
        "en #:# $": UNCLEAR,
        "[con|en] <span> <before>": lambda span, _: ahead_by(span),
        "cuando falte|falten <span>": ahead_by,
        "<span> despues": lambda span: When(shift=span),
        "el dia antes|anterior|previo": ahead_by(Span(days=1)),
        "la vispera": ahead_by(Span(days=1)),
        "la semana antes|anterior|previa": ahead_by(Span(days=7)),
        "el dia despues": When(shift=Span(days=1)),
        "<within> <few> <unit>": UNCLEAR,
        "<within> <number> dia laborable": UNCLEAR,
        "<within> <number> o|a|y|- <number> <unit>": UNCLEAR,
        "<few> <unit> <before>": UNCLEAR,
        "durante|por [los|las] [proximo|siguiente] <span>": lambda span: When(lasting=span),
        "[en] los|las proximo|siguiente <span>": lambda span: When(lasting=span),
    },
    "sequel": {
        "[+] <span> [mas]": lambda span: When(lasting=span),
        "<span> mas tarde": delayed,
        "hace <span>": UNCLEAR,
        "y [tambien] el|ese mismo dia": When(also=(When(shift=Span()),)),
        "el|ese mismo dia": When(shift=Span()),
        "ahora mismo": delayed(Span(seconds=1)),
    },
    "idiom": {"hace <span>": True},
}
