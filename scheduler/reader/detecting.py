"""Finds the language of a text from its own words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from scheduler.reader import languages
from scheduler.reader.parsing.patterns import Matcher
from scheduler.reader.parsing.scanning import MOST_EFFORT
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.parsing.tokens import Token

_SAMPLE = 400  # Characters in which to look for signs of a language.
_REMEMBERED = 8  # The same words are tried as one kind of thing after another.
_WORD = re.compile(r"(?<![/@\w])[^\W\d_]+")


def parse(text: str, hint: str | None = None) -> Sentence:
    """The text, taken apart in the language that reads the most of it. The hint only breaks ties."""
    best = None
    for code in _candidates(text, hint):
        sentence = Sentence(text, languages.load(code))
        if not best or sentence.letters_read > best.letters_read:
            best = sentence
        if best.is_request_with_time:
            break
    assert best
    return best


def whole(text: str, kind: str, hint: str | None = None) -> Any:
    """What all of the text means as one thing of a kind, in the likeliest language that can say."""
    for code in _candidates(text, hint):
        tokens = _tokens(text, code)
        if (
            meaning := Matcher(languages.load(code).grammar, tokens).matches(kind, 0).get(len(tokens))
        ) is not None:
            return meaning
    return None


def find(text: str, kind: str, hint: str | None = None) -> tuple[Any, str] | None:
    """The meaning of the first and longest thing of a kind in the text, and the text without it."""
    for language in map(languages.load, _candidates(text, hint)):
        tokens = language.tokeniser.tokenise(text)
        matcher = Matcher(language.grammar, tokens)
        for start in range(len(tokens)):
            if (end := max(found := matcher.matches(kind, start), default=start)) > start:
                return found[end], f"{text[: tokens[start].start]} {text[tokens[end - 1].end :]}".strip()
            if matcher.effort > MOST_EFFORT:
                break
    return None


def says_nothing(text: str, hint: str | None = None) -> bool:
    """Whether the text has no words but such as may surround a time: "ok, make it ... please"."""
    return any(
        all(
            key in language.words.fillers
            for key, written, *_ in language.tokeniser.tokenise(text)
            if any(map(str.isalnum, written))
        )
        for language in map(languages.load, _candidates(text, hint))
    )


def signs(text: str, code: str) -> int:
    """How many of the text's words point to a language."""
    sample = text[:_SAMPLE].lower()
    if script := languages.script(code):
        return len(script.findall(sample))
    return sum(map(languages.markers(code).__contains__, _WORD.findall(sample)))


@lru_cache(maxsize=_REMEMBERED)
def _tokens(text: str, code: str) -> Sequence[Token]:
    return languages.load(code).tokeniser.tokenise(text)


@lru_cache(maxsize=_REMEMBERED)
def _candidates(text: str, hint: str | None) -> Sequence[str]:
    """The likeliest first. A task may be in one language and its time in another, so there are several."""
    hint = hint and hint[:2].lower()
    counts = {code: signs(text, code) for code in languages.CODES}
    possible = (code for code in counts if counts[code] or code in (hint, languages.DEFAULT))
    return sorted(possible, key=lambda code: (-counts[code], code != hint, code != languages.DEFAULT))
