"""Holidays by name."""

from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import NIGHT, UNCLEAR, Holiday, When

# The library's name for each: how people write it, and a country that keeps it on that date.
_HOLIDAYS = {
    "New Year's Eve": (("reveillon|réveillon", "passagem|virada de|do ano", "vespera de|do ano novo"), "US"),
    "New Year's Day": (("ano [-] novo",), "US"),
    "Epiphany": (("reis",), "ES"),
    "Valentine's Day": (("sao valentim",), "US"),
    "Carnival": (("[terca] [-] [feira] [de] carnaval",), "PT"),
    "Ash Wednesday": (("quarta [-] [feira] de cinzas",), "BR"),
    "Maundy Thursday": (("quinta [-] [feira] santa",), "CO"),
    "Good Friday": (("sexta [-] [feira] santa", "sexta [-] [feira] da paixao"), "US"),
    "Easter Monday": (("segunda [-] [feira] de pascoa",), "GB-ENG"),
    "Easter Sunday": (("pascoa", "domingo de pascoa"), "US"),
    "Tiradentes' Day": (("tiradentes",), "BR"),
    "Freedom Day": (("dia da liberdade",), "PT"),
    "Labor Day": (("dia do trabalho|trabalhador",), "ES"),
    "Corpus Christi": (("corpus christi", "corpo de deus"), "PT"),
    "Our Lady of Aparecida": (("nossa senhora [de] aparecida",), "BR"),
    "Halloween": (("halloween", "dia das bruxas"), "US"),
    "All Saints' Day": (("dia de todos os santos",), "PT"),
    "All Souls' Day": (("finados",), "BR"),
    "Republic Proclamation Day": (("[dia] [da] proclamacao da republica",), "BR"),
    "Thanksgiving Day": (("acao de gracas",), "US"),
    "Christmas Eve": (("vespera|noite de|do natal", "consoada"), "US"),
    "Christmas Day": (("natal",), "US"),
}

RULES: Rules = {
    "feast": {
        pattern: When(holiday=Holiday(name, country))
        for name, (patterns, country) in _HOLIDAYS.items()
        for pattern in patterns
    },
    "holiday": {
        "<feast>": same,
        "dia de <feast>": same,
        "noite de|do ano novo": When(monthdays=(31,), month=12, parts=(NIGHT,)),
    },
    "event": {
        # Brazil and Portugal keep these on different days.
        "no dia da|das|do|dos mae|maes|pai|pais|namorados|crianca|criancas": When(some_day=True),
    },
    # These are not the coming Saturday or Sunday, and the library has no date for them.
    "time": {"[no] sabado de aleluia": UNCLEAR, "[no] domingo de ramos|pentecostes": UNCLEAR},
}
