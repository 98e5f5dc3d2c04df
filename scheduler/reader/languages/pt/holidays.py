"""Holidays by name."""

from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import Holiday, When

# The library's name for each: how people write it, and a country that keeps it on that date.
_HOLIDAYS = {
    "New Year's Eve": (("reveillon|réveillon", "passagem|virada de|do ano", "vespera de|do ano novo"), "US"),
    "New Year's Day": (("ano [-] novo",), "US"),
    "Epiphany": (("reis",), "ES"),
    "Carnival": (("[terca] [-] [feira] [de] carnaval",), "PT"),
    "Good Friday": (("sexta [-] [feira] santa",), "US"),
    "Easter Sunday": (("pascoa", "domingo de pascoa"), "US"),
    "Tiradentes' Day": (("tiradentes",), "BR"),
    "Labor Day": (("dia do trabalho|trabalhador",), "ES"),
    "Corpus Christi": (("corpus christi", "corpo de deus"), "PT"),
    "Halloween": (("halloween", "dia das bruxas"), "US"),
    "All Souls' Day": (("finados",), "BR"),
    "Christmas Eve": (("vespera|noite de|do natal", "consoada"), "US"),
    "Christmas Day": (("natal",), "US"),
}

RULES: Rules = {
    "feast": {
        pattern: When(holiday=Holiday(name, country))
        for name, (patterns, country) in _HOLIDAYS.items()
        for pattern in patterns
    },
    "holiday": {"<feast>": same, "dia de <feast>": same},
    # Brazil and Portugal keep these on different days.
    "event": {"no dia da|das|do|dos mae|maes|pai|pais|namorados|crianca|criancas": When(some_day=True)},
}
