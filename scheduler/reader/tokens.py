"""Cuts text into tokens, each with a key for the grammar to match and its place in the text."""

import re
from functools import lru_cache
from typing import NamedTuple

from scheduler.reader.spelling import respelt

OPAQUE, EMOJI = "<opaque>", "<emoji>"

_TOKEN = re.compile(
    r"""
      (?P<opaque>  # The user's own text, in which no time words are looked for.
          (?:https?://|www\.)\S+ | (?<=\s)["“`]+[^"“”`\n]{1,300}["”`]+ | [$€£\#]\d[\d.,]*\b
        | \b[\w.+-]{1,64}+@[\w-]+\.[\w.-]+ | \b[a-z][\w-]{0,63}+\.(?:com|org|net|io|pdf|txt|py)\b\S* )
    | (?P<command> ^\s*/[a-z]+(?:@\w+)? )
    | (?P<handle> @[a-z]\w+ (?: (?:[ ,&]|\band\b)++ @[a-z]\w+ )* )  # One name, or a list of them.
    | (?P<zone> \b(?:africa|america|asia|atlantic|australia|europe|indian|pacific|etc)/[\w/+-]+ )
    | (?P<timestamp> \d{4}-\d\d-\d\dT\d\d:[\d:.]{2,15}[+-]\d\d:?\d\d )
    | (?P<shorthand> \b2(?:day|nite|night|mo?r+o?w?)\b | \bto-do\b | \bb4\b )
    | (?P<meridiem> (?<![a-z])[ap]\.\s?m\b\.? )
    | (?P<digits> \d{4}-\d\d?-\d\d?(?!\d) | \d\d?-\d\d?-\d{4}(?!\d)
        | \d+(?:st|nd|rd|th)\b | \d+(?:[:;./]\d+){0,2} )
    | (?P<possessive> (?:['’]|(?<=[a-z]))s\b )
    | (?P<word>  # The 's stays on its word, unless that names a time.
          [a-z]{0,6}(?:day|night|week|weekend|month|year|hour|morrow|morning|noon|evening)(?=['’]s\b)
        | (?:today|tonight|tomorrow)(?=s\b) | [^\W\d_]+(?:['’][^\W\d_]+)? )
    | (?P<mark> [\S\n] )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"(?<!\S)(\d\d?)[.)] +\S")
_KEYS = {"handle": "@name", "zone": "Area/City", "possessive": "'s", "timestamp": "#T#"}
_MARKS = {"–": "-", "—": "-", "&": "and", "@": "at", "~": "around", "’": "'"}
_FIRST_EMOJI = "←"


class Token(NamedTuple):
    key: str  # A word in lower case, a mark, or the shape of digits: "#", "#:#", "#th".
    text: str
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    numbering = _numbering(text)
    return [
        Token(OPAQUE if m.start() in numbering else _key(str(m.lastgroup), m[0]), m[0].strip(), *m.span())
        for m in _TOKEN.finditer(text)
    ]


def _numbering(text: str) -> set[int]:
    """Where a list's numbers stand, which are no hours: "1. milk 2. eggs", or one that opens a line."""
    markers, counted = list(_LIST_NUMBER.finditer(text)), list[int]()
    for marker in markers:
        if int(marker[1]) == len(counted) + 1:
            counted.append(marker.start())
    opening = {m.start() for m in markers if not m.start() or text[m.start() - 1] == "\n"}
    return opening | set(counted) if len(counted) > 1 else opening


@lru_cache(maxsize=2048)
def _key(group: str, text: str) -> str:
    text = text.lower()
    match group:
        case "word" | "shorthand":
            return respelt(text.replace("’", "'").replace("'", ""))
        case "digits":
            too_long = re.search(r"\d{10}", text)
            return OPAQUE if too_long else re.sub("[a-z]+", "th", re.sub(r"\d+", "#", text)).replace(";", ":")
        case "mark" if text >= _FIRST_EMOJI:
            return EMOJI
        case "mark":
            return OPAQUE if text == "#" else _MARKS.get(text, text)
        case "meridiem":
            return f"{text[0]}m"
        case "command":
            return text.strip().partition("@")[0]
    return _KEYS.get(group, OPAQUE)
