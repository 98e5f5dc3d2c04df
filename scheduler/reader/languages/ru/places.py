"""Zones and places, whose names are inflected: "по Москве", "в Нижнем Новгороде"."""

import re
from itertools import product
from zoneinfo import ZoneInfo

from scheduler.reader.meanings.clocks import place_named, zone_named
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import When

# These are known in lower case too, where any other word after "по" is likelier to be the task's.
_WELL_KNOWN = {
    "мск|москве|московскому|питеру|спб": "Europe/Moscow",
    "киеву|киевскому": "Europe/Kyiv",
    "минску|минскому": "Europe/Minsk",
    "екб|екатеринбургу|уральскому": "Asia/Yekaterinburg",
    "нск|новосибирску|новосибирскому": "Asia/Novosibirsk",
    "берлину|берлинскому|центральноевропейскому": "Europe/Berlin",
    "лондону|лондонскому": "Europe/London",
    "гринвичу": "UTC",
}
# An ending, and those that the dictionary form may have in its place. The first that fits counts.
_ENDINGS = {
    "скому": ("", "ск", "а", "ь"),
    "ему": ("ий",),
    "ем": ("ий",),
    "ии": ("ия",),
    "ах": ("ы", "и"),
    "е": ("", "а", "ь", "й", "я"),
    "у": ("", "а"),
    "ю": ("ь", "й"),
    "и": ("ь", "а"),
    "ы": ("а",),
    "а": ("",),
    "я": ("ь", "й"),
}


def _dictionary_forms(word: str) -> list[str]:
    ending = next((ending for ending in _ENDINGS if word.lower().endswith(ending)), "")
    return [*(word[: -len(ending)] + other for other in _ENDINGS.get(ending, ())), word]


def _names(*name: str | None) -> tuple[str, ...]:
    return tuple(map(" ".join, product(*(_dictionary_forms(word) for word in name if word))))


def _zone(names: tuple[str, ...]) -> When | None:
    return next((when for name in names if (when := place_named(name)) and when["zones"]), None)


def _zone_if_capitalised(names: tuple[str, ...]) -> When | None:
    return _zone(names) if re.fullmatch(r"([А-ЯЁ]\w+ ?|на )+", names[0]) else None


RULES: Rules = {
    "well_known": {names: When(zones=(ZoneInfo(key),)) for names, key in _WELL_KNOWN.items()},
    "name": {"* [-] [*]": _names, "* - * - *": _names},
    "named_zone": {"<zone_name>": same, "<abbreviation>": same, "мск": zone_named("Europe/Moscow")},
    "zone": {
        "[по] <named_zone>": same,
        "( <named_zone> )": same,
        "мск + #": lambda hours: zone_named(f"UTC+{3 + int(hours)}") or When(zones=()),
        "по <well_known> [времени]": same,
        "по местному|мой времени": When(zones=(None,)),
        "по <name> времени": lambda names: _zone(names) or When(zones=()),
        "по времени <name>": lambda names: _zone(names) or When(zones=()),
        "по <name>": _zone_if_capitalised,
    },
    # A whole answer about where someone is: the names that it may stand for.
    "place": {
        "[я|мы] [сейчас] [живу|живем|нахожусь] [в|из|по|на] [городе|г] [.] <name> [время|времени]": same,
        "[по] мск|московское|московскому [время|времени]": ("Europe/Moscow",),
        "[в|по] спб|мск": ("Europe/Moscow",),
        "[в|по] екб": ("Asia/Yekaterinburg",),
        "мск + #": lambda hours: (f"UTC+{3 + int(hours)}",),
    },
}
