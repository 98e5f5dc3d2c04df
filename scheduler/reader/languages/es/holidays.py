"""Holidays by name."""

from scheduler.reader.meanings.dates import dated
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import Holiday, When

# The library's name for each: how people write it, and a country that keeps it on that date.
_HOLIDAYS = {
    "New Year's Eve": (("nochevieja", "noche vieja", "fin de ano", "vispera|visperas de ano nuevo"), "US"),
    "New Year's Day": (("ano nuevo",), "US"),
    "Epiphany": (("reyes [magos]",), "ES"),
    "Valentine's Day": (("san valentin", "los enamorados"), "US"),
    "Maundy Thursday": (("jueves santo",), "CO"),
    "Good Friday": (("viernes santo",), "US"),
    "Easter Monday": (("lunes de pascua",), "GB-ENG"),
    "Easter Sunday": (("pascua", "domingo de pascua|resurreccion"), "US"),
    "Labor Day": (("dia del trabajo|trabajador",), "ES"),
    "Halloween": (("halloween",), "US"),
    "All Saints' Day": (("todos los santos",), "ES"),
    "Thanksgiving Day": (("accion de gracias",), "US"),
    "Christmas Eve": (("nochebuena", "noche buena", "vispera|visperas de navidad"), "US"),
    "Christmas Day": (("navidad",), "US"),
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
        "dia [internacional] de la mujer": dated(8, 3),
        "dia de san juan": dated(24, 6),
        "dia de [los] muertos|difuntos": dated(2, 11),
        "dia de los [santos] inocentes": dated(28, 12),
    },
    # Each country keeps these on a day of its own.
    "event": {"el dia de|del [la|las] madre|madres|padre|nino|independencia|amigo": When(some_day=True)},
}
