"""Reads what is said to and about check-ins, in any language that has a table for it.

A language's table is `WORDS` in `languages/<code>/checkins.py`. Days, times and durations within these words
are left to `parts`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from importlib import import_module

from scheduler.reader.detecting import signs
from scheduler.reader.languages import CODES

LONGEST_ORDER = 500
BULLET = re.compile(r"^\W+\s(?=\w)")
NUMBER = r"(\d\d?)[.)、）](?!\d)"


class Action(StrEnum):
    """Buttons carry these values, so none may be renamed."""

    SHOW = auto()
    HELP = auto()
    STATS = auto()
    EXPORT = auto()

    JOIN = auto()
    LEAVE = auto()
    SKIP = auto()
    AWAY = auto()
    BACK = auto()
    WORKDAYS = auto()
    UNBLOCK = auto()
    IN_PRIVATE = auto()
    IN_GROUP = auto()

    NEW = auto()
    SCHEDULE = auto()
    QUESTIONS = auto()
    WINDOW = auto()
    DIGEST = auto()
    OWN_TIME = "apart"
    SAME_TIME = "together"
    DAY_OFF = "off"
    DAY_ON = "on"
    HOLIDAYS = auto()
    NO_HOLIDAYS = auto()
    WEEKLY = auto()
    NO_WEEKLY = auto()
    PIN = auto()
    NO_PIN = auto()
    UNDO = auto()
    START = auto()
    PAUSE = auto()
    RESUME = auto()
    DELETE = auto()


SAID_OF_ANOTHER = {Action.AWAY, Action.SKIP, Action.BACK, Action.JOIN, Action.LEAVE}


class Sort(StrEnum):
    """A sort of check-in that has ready-made questions."""

    STANDUP = auto()
    RETRO = auto()
    MOOD = auto()


@dataclass(frozen=True)
class Words:
    """Regular expressions, matched whatever the case.

    In a form, the group `words` holds what the action needs, `who` someone other than the speaker, and
    `name` a new check-in's. The first form that matches the whole text counts.
    """

    excuses: Sequence[tuple[Action, str]]  # forms that also count in reply to a prompt
    orders: Sequence[tuple[Action, str]]
    questions: str  # the word before a list of them
    own_time: str  # anywhere in a schedule
    digest_at: str  # between a schedule and its digest's time
    beside_schedule: str  # one word that may stand beside a schedule and say nothing
    standup: str
    sorts: Mapping[Sort, str]  # in a check-in's name
    asks_for_plan: str  # anywhere in a question
    asks_for_blocker: str
    plan_label: str  # how a part of an answer opens
    blocker_label: str
    blocked: str  # opens a sentence that is a blocker
    nothing: str  # a whole answer to the question about blockers
    not_blocked: str  # a whole sentence
    aside: str  # before or after an order, an excuse or a "no", and no part of it: "sorry", "so far"


@dataclass(frozen=True)
class CheckInOrder:
    action: Action
    words: str = ""
    who: str | None = None  # empty for whoever wrote the message that was replied to
    name: str = ""  # of a new check-in


@dataclass(frozen=True)
class ScheduleWords:
    time_words: str
    own_time: bool
    digest_time: str


@dataclass
class Report:
    plan: str = ""
    blocker: str = ""
    is_clear: bool = False  # it says that nothing is in the way


def read_order(text: str) -> CheckInOrder:
    """What follows /standup. Anything that is no other order is taken for a schedule."""
    for words in _tables():
        if listed := re.fullmatch(
            rf"(?is)(?:{words.questions})(?![a-z])[:：]?\s*(.*)", text
        ):  # with line ends
            return CheckInOrder(Action.QUESTIONS, listed[1])
    forms = [form for words in _likeliest_first(text) for form in (*words.excuses, *words.orders)]
    return _first_match(forms, text) or _for_another(text) or CheckInOrder(Action.SCHEDULE, text)


def read_excuse(text: str) -> CheckInOrder | None:
    return _first_match([form for words in _likeliest_first(text) for form in words.excuses], text)


def read_questions(text: str) -> list[str]:
    listed = (re.sub(r"^\s*(\d+[.)]|[-•*])\s+", "", line).strip() for line in re.split(r"[\n|｜]", text))
    return [question for question in listed if question]


def split_schedule(text: str) -> ScheduleWords:
    text, *digest_time = _any("digest_at").split(text, maxsplit=1)
    text, own_time = _any("own_time").subn(" ", text)
    # Or "daily standup" would be read as its name.
    return ScheduleWords(_any("standup").sub(" ", text), own_time > 0, "".join(digest_time).strip())


def says_only_schedule(other_words: str) -> bool:
    """For the words that reading a schedule has left over, as in "set up a standup for the team at 9"."""
    return not re.search(r"\w", _any("beside_schedule").sub("", other_words))


def sort_of(name: str) -> Sort:
    named = (sort for words in _tables() for sort, form in words.sorts.items() if re.search(form, name, re.I))
    return next(named, Sort.STANDUP)


def read_report(text: str, questions: Sequence[str], question: int | None = None) -> Report:
    """The plan and the blocker in an answer, where its numbers or labels tell them from the rest."""
    report = Report()
    for about, words in _marked(text, questions, question):
        if about == "plan":
            report.plan = _joined(report.plan, words)
        elif means_nothing(words):
            report.is_clear = not report.blocker
        elif not report.is_clear:
            report.blocker = _joined(report.blocker, words)
    return report


def means_nothing(text: str) -> bool:
    """As "no" and "none so far, thanks" do in answer to a question."""
    return len(text) <= LONGEST_ORDER and all(
        _any("nothing").fullmatch(clause) or _any("not_blocked").fullmatch(clause)
        for clause in map(_bare, re.split("[,，]", text))
    )


def _marked(text: str, questions: Sequence[str], question: int | None) -> Iterator[tuple[str, str]]:
    """The sentences that are about a "plan" or a "blocker". A label alone on its line heads those below."""
    for asked, answer in _by_question(text, questions, question):
        usual = next((about for about in ("blocker", "plan") if _any(f"asks_for_{about}").search(asked)), "")
        heading = usual
        for sentence in _sentences(answer):
            about, words = _labelled(BULLET.sub("", sentence))
            if about and not words:
                heading = about
            elif about:
                yield about, words
            elif _any("blocked").match(words) or _any("not_blocked").fullmatch(_bare(words)):
                yield "blocker", sentence
            elif heading != usual and re.fullmatch(
                r"|[\w ]{1,20}[:：].*", sentence
            ):  # a gap or another label
                heading = usual
            elif heading and sentence:
                yield heading, sentence


def _by_question(text: str, questions: Sequence[str], question: int | None) -> Iterable[tuple[str, str]]:
    """Numbers stand for the questions only if every question has one. Otherwise they may be a list."""
    if question is not None or len(questions) == 1:
        return [(questions[question or 0], text)]
    for before in (r"(?m)^[ \t]*", r"(?<![^\s，。；])"):
        _, *numbered = re.split(before + NUMBER, text)
        if [*map(int, numbered[::2])] == [*range(1, len(questions) + 1)]:
            return zip(questions, numbered[1::2], strict=True)
    return [("", text)]


def _sentences(text: str) -> Iterator[str]:
    """An empty one stands for an empty line."""
    label = f"{_any('plan_label').pattern}|{_any('blocker_label').pattern}"
    for line in text.splitlines():
        yield from re.split(rf"(?i)(?<=[.;!])\s+|(?<=[。；])(?=.)|[,，] ?(?={label})", line.strip())


def _labelled(sentence: str) -> tuple[str, str]:
    for about in ("blocker", "plan"):
        if label := _any(f"{about}_label").match(sentence.replace(" - ", " – ")):
            return about, sentence[label.end() :].strip()
    return "", sentence


def _joined(earlier: str, words: str) -> str:
    """A list's items are given commas in place of their bullets."""
    item = BULLET.sub("", words)
    return f"{earlier}{', ' if item != words and earlier[-1:].isalnum() else ' '}{item}".strip()


def _bare(text: str) -> str:
    """Without the greetings, apologies, punctuation and emoji at either end."""
    text, run = " ".join(text.split()), rf"(?i)(?:[^\w@]|{_any('aside').pattern})++"
    return re.sub(run, lambda found: found[0] if 0 < found.start() < found.end() < len(text) else "", text)


def _for_another(text: str) -> CheckInOrder | None:
    """An order after a name, with a short verb between or none: "@bob is off on Friday"."""
    if named := re.fullmatch(r"(?a:(@\w++)) ?([^@]+)", text):
        for words in (named[2], re.sub(r"^\w{1,4} ", "", named[2])):
            if (order := read_order(words)).action in SAID_OF_ANOTHER:
                return replace(order, who=named[1])
    return None


def _first_match(forms: Sequence[tuple[Action, str]], text: str) -> CheckInOrder | None:
    text = _bare(text)
    for action, form in forms if len(text) <= LONGEST_ORDER else ():
        if found := re.fullmatch(form, text, re.IGNORECASE):
            named = found.groupdict("")
            return CheckInOrder(
                action, named.get("words", "").strip(), named.get("who"), named.get("name", "")
            )
    return None


@cache
def _any(field: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{getattr(words, field)})" for words in _tables()), re.IGNORECASE)


def _likeliest_first(text: str) -> list[Words]:
    """Languages share words: "ausente até segunda" opens as a Spanish order does."""
    return [_table(code) for code in sorted(CODES, key=lambda code: (-signs(text, code), code))]


@cache
def _tables() -> list[Words]:
    return [*map(_table, sorted(CODES))]


def _table(code: str) -> Words:
    words: Words = import_module(f"scheduler.reader.languages.{code}.checkins").WORDS
    return words
