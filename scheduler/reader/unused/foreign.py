"""Notices days and repeats in a language that cannot be read.

A clock time looks the same in every language, so without this "vendredi à 18:00" would be today's.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from scheduler.reader import languages
from scheduler.reader.detecting import signs
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.slots import DATE, REPEAT, has

INDEX = Path(__file__).with_name("foreign_words.txt")  # Made by scripts/build_foreign_words.py.
# Scripts whose words are not set apart by spaces, or take their endings and particles without one.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_WORD = re.compile(
    r"[^\s\d!-&(-/:-@[-`{-~，。、：]+"
)  # Unlike \w, it keeps the vowel signs of Indic scripts.
_NEAR = 40  # Characters either side of the time, or from the start, in which to look.
_LONGEST_ENDING, _LONGEST_UNSPACED = 3, 12


def foreign_words(sentence: Sentence) -> tuple[str, ...]:
    """Other languages' time words that stand near the time that was read, if that names no day in words."""
    if any(has(m.when, DATE | REPEAT) and _has_letters(sentence.words_of(m)) for m in sentence.mentions):
        return ()
    code, vocabulary = sentence.language.code, sentence.language.vocabulary
    known = {token.text.lower() for token in sentence.tokens if token.key in vocabulary}
    found = (
        word
        for word, leads in _words_near(sentence)
        if word.lower() not in known
        and word.lower() not in vocabulary
        and (speakers := _speakers(word.casefold(), may_be_short=leads or not word.isascii()))
        and code not in speakers
        and not all(token.key in known for token in sentence.language.tokeniser.tokenise(word))
    )
    return tuple(dict.fromkeys(found))


def is_in_another_script(sentence: Sentence) -> bool:
    """Whether most of its letters are not Latin, though no word of it was read."""
    if sentence.text.isascii() or sentence.asks_in_words or sentence.language.code != languages.DEFAULT:
        return False
    if any(_has_letters(sentence.words_of(mention)) for mention in sentence.mentions):
        return False
    letters = [letter for token in sentence.tokens if token.key.isalpha() for letter in token.text]
    return 2 * sum(letter > "\u024f" for letter in letters) > len(letters)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _words_near(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it leads straight up to the time. After the task's mark, all are the task's."""
    tokens, text = sentence.tokens, sentence.text
    is_native = sentence.asks_in_words or signs(text, sentence.language.code) > 0
    if sentence.asks_in_words:
        words, task = sentence.words, tokens[sentence.asks[0].end :]
        marks = [token.start for token in tokens if token.key in words.connectors]
        marks += (token.start for token in task if token.key.endswith(words.verb_endings))
        text = text[: min(marks, default=len(text))]
    first_time = next(
        (tokens[m.start].start for m in sentence.mentions if not _has_letters(sentence.words_of(m))), 0
    )
    own_script = languages.script(sentence.language.code)
    stretches = [
        (tokens[m.start].start - _NEAR, tokens[m.end - 1].end + _NEAR) for m in sentence.mentions[:2]
    ]
    for found in _WORD.finditer(text[:1000]):
        if is_native and found[0].isascii() and found[0].istitle() and found.start():
            continue  # Someone's name.
        if (
            own_script
            and UNSPACED.search(found[0])
            and not any(map(str.isalpha, own_script.sub("", found[0])))
        ):
            continue  # Chinese shares its characters with Japanese.
        if any(start < found.end() and found.start() < end for start, end in [(0, _NEAR), *stretches]):
            yield found[0], not is_native and 0 < first_time - found.end() <= len(" um ")


def _speakers(word: str, *, may_be_short: bool) -> set[str]:
    """The languages that have it as a time word. A listed stem ends in "-" and a short weekday in "."."""
    index = _index()
    if UNSPACED.search(word):
        word = word[: 2 * _NEAR]
        forms = [word[i : i + size] for i in range(len(word)) for size in range(1, _LONGEST_UNSPACED)]
    else:
        word = word.replace("’", "'").replace("ʼ", "'")
        stems = (word[: len(word) - cut] for cut in range(_LONGEST_ENDING + 1))
        # A short stem in plain letters would match too many ordinary words.
        forms = [f"{stem}-" for stem in stems if len(stem) >= 6 or not word.isascii()]
        forms = [word] if word in index else forms  # Ukrainian "четвер" is also the stem of "четверг".
    forms += [f"{word}."] * may_be_short
    return {code for form in forms if form in index for code in index[form].split()}


@cache
def _index() -> dict[str, str]:
    index: dict[str, str] = {}
    for line in INDEX.read_text("utf-8").splitlines():
        code, *words = line.split()
        for word in words if code != "#" else ():
            index[word] = f"{index[word]} {code}" if word in index else code
    return index
