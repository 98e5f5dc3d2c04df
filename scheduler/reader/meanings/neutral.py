"""Patterns that are the same in every language, and are added to each one's tables."""

from functools import partial

from scheduler.reader.meanings.clocks import place_named, utc_offset, zone_named
from scheduler.reader.meanings.dates import timestamp
from scheduler.reader.meanings.requests import SPEAKER, Request
from scheduler.reader.parsing.patterns import Rules, words
from scheduler.reader.slots import When

ZONE_ABBREVIATIONS = words("""
    et est edt ct cst cdt mt mst mdt pt pst pdt akst hst bst cet cest eet eest msk ist jst kst sgt hkt aest
    aedt awst nzst nzdt brt sast
""")

RULES: Rules = {
    "zone_name": {
        "Area/City": zone_named,
        "utc|gmt|z": lambda: zone_named("UTC"),
        "utc|gmt + #|#:#": lambda offset: zone_named(f"UTC+{offset}") or When(zones=()),
        "utc|gmt - #|#:#": lambda offset: zone_named(f"UTC-{offset}") or When(zones=()),
    },
    "abbreviation": {name: partial(place_named, name) for name in ZONE_ABBREVIATIONS},
    "offset": {"+ #|#:#": partial(utc_offset, "+"), "- #|#:#": partial(utc_offset, "-")},
    "time": {"#T#": timestamp},
    "request": {"/remind": SPEAKER, "/standup": Request(weak=True, repeats=True)},
}
