"""Recognises short utterances, such as "stop it" or "thanks", in any language that has a table of cues.

A language's table is `CUES` in `languages/<code>/cues.py`: a regular expression for each `Cue`. Patterns give
only the words. Case, word boundaries, apostrophes and where in the text to look are settled here.
"""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from importlib import import_module
from pathlib import Path

from scheduler.reader.languages import CODES, script
from scheduler.reader.parsing.tokens import HAN


class Cue(Enum):
    # Words that say nothing themselves.
    ASIDE = auto()  # around a short utterance: "please", "ok"
    LEAD_IN = auto()  # before an order: "sorry", "could you"
    GLUE = auto()  # what a model adds when it turns a request into a job or a fact: "the", "remind"

    # Whole utterances.
    YES = auto()
    DISMISSAL = auto()  # "never mind"
    THANKS = auto()
    DONE = auto()
    STOP = auto()  # in reply to a reminder
    FIRST = auto()  # of several choices
    SECOND = auto()
    THIRD = auto()

    # The verbs of orders.
    REMOVE = auto()
    PAUSE = auto()
    RESUME = auto()
    SKIP = auto()
    RUN = auto()
    MOVE = auto()
    SWAP = auto()  # two people's turns
    REMEMBER = auto()
    FORGET = auto()
    ERASE = auto()
    WORK = auto()  # what only the assistant can do: "summarise"

    # The rest of an order about jobs, as in "pause everything but the pill ones until Friday".
    EVERYTHING = auto()
    EXCEPT = auto()  # before the jobs that it leaves alone
    ONES = auto()  # beside a job's name or in place of it, and no part of it: "ones", "next", "alarms"
    UNTIL = auto()
    REWORD = auto()  # before a job's new words: "change the text to"
    CORRECTION = auto()  # beside the right time for the job just made: "no", "I meant"

    # How other sentences open.
    INQUIRY = auto()  # "when", "do I"
    SHOW = auto()  # in a wish to see what is set or left: "list", "not done", and the "take" of "did I take"
    TICK = auto()  # around the name of what is done: "mark", "as"
    REMARK = auto()  # "I", "my"

    # Anywhere in a person's message.
    JOB = auto()  # "reminder"
    JOB_NUMBER = auto()  # before a job's number
    STANDUP = auto()
    THE_GROUP = auto()  # as in "/timezone group Berlin"
    THAT_ONE = auto()  # "it"
    INSTEAD = auto()
    RELATIVE = auto()  # a time counted from one that only the conversation names: "later"
    NEW_TIME = auto()  # before the time that a job is moved to: "to"
    REMIND = auto()  # a request to be reminded, as opposed to one for work
    IN_TURN = auto()  # after the people of a rotation
    FOR_ANOTHER = auto()  # opens a reminder for someone who has no @username: "Dad to"
    COMPOSED = auto()  # what would have to be written afresh each time: "a different joke"
    CONDITION = auto()  # one that the assistant could watch for: "as soon as", but not "when I"
    AND = auto()
    NEXT_REQUEST = auto()  # the end of a request that another follows: the "call and" of "call and remind me"

    # Anywhere in a model's reply.
    CLAIM = auto()  # that a job is set or changed: "I'll remind you"
    PROMISE = auto()  # of work, which may or may not be scheduled: "I'll check"
    REPORT = auto()  # of a change, which may or may not be to a job: "moved"
    PLEASANTRY = auto()  # a question that needs no answer: "anything else?"
    NOTE_KEPT = auto()  # a remark on its own bookkeeping: "I have saved a note"


Cues = Mapping[Cue, str]

LONGEST_UTTERANCE = 200
QUESTION_MARKS = ("?", "？")
_LETTER = rf"[^\W\d_{HAN}]"
# Latin, Greek and Cyrillic. Compiling visits each character of a class, and every pattern has several edges.
_ALPHABETS = "[A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0386-\u052f\u1e00-\u1eff]"
_EDGE = rf"(?-i:(?<!{_ALPHABETS})|(?!{_ALPHABETS}))"
_WORD = re.compile(rf"{_LETTER}+|\d+|[{HAN}]")  # Chinese has no spaces, so each character is a word.

_ANYWHERE = "{cue}"
_OPENING = r"(?:\W|{aside}|{lead_in})*?{cue}"
_ALONE = r"(?:[^\w?？]|{aside})*?{cue}(?:{cue}|{aside}|[^\w?？])*+"


def is_only(text: str, cue: Cue) -> bool:
    """Whether the text says this and no more, as "ok, done!" does and "done?" does not."""
    is_short = len(text) <= LONGEST_UTTERANCE
    return is_short and any(pattern.fullmatch(_plain(text)) for pattern in _patterns(text, cue, _ALONE))


def opens(text: str, *cues: Cue) -> bool:
    """Whether the text begins with one of these, as "please stop it" does and "why stop?" does not."""
    start = _plain(text[:LONGEST_UTTERANCE])
    return any(pattern.match(start) for cue in cues for pattern in _patterns(start, cue, _OPENING))


def has(text: str, *cues: Cue) -> bool:
    return any(find(text, cue) for cue in cues)


def has_question_mark(text: str) -> bool:
    return any(mark in text for mark in QUESTION_MARKS)


def find(text: str, cue: Cue) -> list[re.Match[str]]:
    """Each place where the cue occurs, in the language that has it most often."""
    found = (list(pattern.finditer(_plain(text))) for pattern in _patterns(text, cue, _ANYWHERE))
    return max(found, key=len, default=[])


def without(text: str, *cues: Cue) -> str:
    for cue in cues:
        for found in reversed(find(text, cue)):
            text = f"{text[: found.start()]} {text[found.end() :]}"
    return text


def split(text: str, cue: Cue) -> list[str]:
    edges = [0, *(edge for found in find(text, cue) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def word_spans(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _WORD.finditer(text)]


def words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def content_words(text: str) -> set[str]:
    """The words that carry the text's meaning."""
    return words(without(text, Cue.GLUE))


@cache
def languages() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("languages/*/cues.py"))


def table(language: str) -> Cues:
    cues: Cues = import_module(f"scheduler.reader.languages.{language}.cues").CUES
    return cues


def _patterns(text: str, cue: Cue, shape: str) -> Iterator[re.Pattern[str]]:
    """A language with a script of its own is not loaded for a text that has none of it."""
    for language in languages():
        if language not in CODES or not (own := script(language)) or own.search(text.lower()):
            yield _compiled(language, cue, shape)


@cache
def _compiled(language: str, cue: Cue, shape: str) -> re.Pattern[str]:
    def whole(cue: Cue) -> str:
        return f"(?:{_EDGE}(?:{table(language).get(cue, '(?!)')}){_EDGE})"

    return re.compile(
        shape.format(cue=whole(cue), aside=whole(Cue.ASIDE), lead_in=whole(Cue.LEAD_IN)), re.IGNORECASE
    )


def _plain(text: str) -> str:
    return text.replace("’", "'")
