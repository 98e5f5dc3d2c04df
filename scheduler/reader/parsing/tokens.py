"""Cuts text into tokens, each with a key for the grammar to match and its place in the text."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from scheduler.reader.word_classes import WordClasses

OPAQUE, EMOJI, POSSESSIVE = "<opaque>", "<emoji>", "'s"
HAN = "\u3400-\u9fff"  # Written without spaces.

_NEVER = "(?!)"
# Ignoring case over the whole range of Han characters would make the pattern slow to compile.
_HAN, _LETTER = f"(?-i:[{HAN}])", rf"(?-i:[^\W\d_¼½¾{HAN}])"
_TOKEN = r"""
      (?P<opaque>  # The user's own text, in which no time words are looked for.
          (?:https?://|www\.)(?:(?!{han})\S)+ | [$€£¥₽\#]\d[\d.,]*(?<=\d)(?!{letter})
        | (?<=\s|{han})["“„«「`]+[^"“”„«»「」`\n]{{1,300}}["”“»」`]+
        | (?a: \bv\d+(?:\.\d+)+ )
        | (?a: \b[\w.+-]{{1,64}}+@[\w-]+\.[\w.-]+ )
        | (?a: \b[a-z][\w-]{{0,63}}+\.(?:com|org|net|io|pdf|txt|py)\b[!-~]* ) )
    | (?P<command> ^\s*/[a-z]+(?a:@\w+)? )
    | (?P<handle> (?a:@[a-z]\w+) (?: (?:[ ,&]|{ands})++ (?a:@[a-z]\w+) )* )  # One name, or a list of them.
    | (?P<zone> (?a: \b(?:africa|america|asia|atlantic|australia|europe|indian|pacific|etc)/[\w/+-]+ ) )
    | (?P<timestamp> \d{{4}}-\d\d-\d\dT\d\d:[\d:.]{{2,15}}[+-]\d\d:?\d\d )
    | (?P<special> {special} )
    | (?P<ordinal> \d+(?:{ordinal_endings})(?!{letter}|\d) )
    | (?P<digits> \d{{4}}-\d\d?-\d\d?(?!\d) | \d\d?-\d\d?-\d{{4}}(?!\d) | \d+(?:[:;./]\d+){{0,2}} )
    | (?P<possessive> {possessive} )
    | (?P<unspaced> {han}+ )
    | (?P<word> {letter}+(?:['’]{letter}+)? )
    | (?P<mark> [\S\n] )
"""
_LIST_NUMBER = re.compile(r"(?<!\S)(\d\d?)[.)] +(?=(\w*))\S")
_KEYS = {"handle": "@name", "zone": "Area/City", "possessive": POSSESSIVE, "timestamp": "#T#"}
_MARKS = {"–": "-", "—": "-", "’": "'", "#": OPAQUE}
_FIRST_EMOJI = "←"
# Each full-width character has a plain twin, so places in the text stay as they are.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0x3001: 0x2C, 0x3002: 0x2E}


class Token(NamedTuple):
    key: str  # A word in lower case, a mark, or the shape of digits: "#", "#:#", "#th".
    text: str
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Spelling:
    """How written words become keys, so that a language's tables need one spelling of each."""

    forms: Mapping[str, str] = field(default_factory=dict)  # A key, and its inflections and common slips.
    folded: Mapping[str, str] = field(default_factory=dict)  # Letters that count as others: "é" as "e".
    typed_as: tuple[Mapping[str, str], ...] = ()  # Ways to type a key without its letters: "ü" as "ue".
    long_words: str = ""  # A word that is one slip away from one of these is taken for it,
    lookalikes: str = ""  # unless it is one of these,
    exact_endings: tuple[str, ...] = ()  # or it ends so.
    # Regular expressions, in verbose form.
    special: str = _NEVER  # One word, though it does not look so. Its key has no dots or spaces: "p.m."
    ordinal_endings: str = _NEVER  # After digits, these make a "#th".
    possessive: str = _NEVER


class Tokeniser:
    def __init__(self, spelling: Spelling, words: WordClasses, vocabulary: Set[str]) -> None:
        self._spelling, self._time_nouns = spelling, words.time_nouns
        self._folded = str.maketrans({"'": "", "’": "", **spelling.folded})
        self._known = {word: word for word in f"{spelling.long_words} {spelling.lookalikes}".split()}
        self._known |= {form: key for key, forms in spelling.forms.items() for form in forms.split()}
        known = {word: word for word in vocabulary} | self._known
        for letters in (str.maketrans(dict(each)) for each in spelling.typed_as):
            self._known |= {
                typed: key for w, key in known.items() if (typed := w.translate(letters)) not in known
            }
        self._near = {slip: self._known[w] for w in spelling.long_words.split() for slip in _shortened(w)}
        self._vocabulary = {*vocabulary, *self._known}
        self._longest = max(map(len, self._vocabulary))
        ands = "|".join(map(re.escape, sorted(words.ands))) or _NEVER
        pattern = _TOKEN.format(han=_HAN, letter=_LETTER, ands=ands, **vars(spelling))
        self._pattern = re.compile(pattern, re.IGNORECASE | re.VERBOSE)
        self._key = lru_cache(maxsize=2048)(self._key_of)

    def tokenise(self, text: str) -> list[Token]:
        text = text if text.isascii() else text.translate(_PLAIN)
        numbering, tokens = self._numbering(text), list[Token]()
        for found in self._pattern.finditer(text):
            if found.lastgroup == "unspaced":
                tokens += self._cut_up(found[0], found.start())
            else:
                key = OPAQUE if found.start() in numbering else self._key(found.lastgroup, found[0])
                tokens.append(Token(key, found[0].strip(), *found.span()))
        return tokens

    def _cut_up(self, run: str, offset: int) -> Iterator[Token]:
        """The longest word that the language knows at each point, or else one character."""
        start, folded = 0, run.translate(self._folded)
        while start < len(run):
            ends = range(min(len(run), start + self._longest), start + 1, -1)
            end = next((end for end in ends if folded[start:end] in self._vocabulary), start + 1)
            word = folded[start:end]
            yield Token(self._known.get(word, word), run[start:end], offset + start, offset + end)
            start = end

    def _numbering(self, text: str) -> set[int]:
        """Where a list's numbers stand, which are no hours: "1. milk 2. eggs", or one that opens a line."""
        markers = [m for m in _LIST_NUMBER.finditer(text) if self._key("word", m[2]) not in self._time_nouns]
        counted = list[int]()
        for marker in markers:
            if int(marker[1]) == len(counted) + 1:
                counted.append(marker.start())
        opening = {m.start() for m in markers if not m.start() or text[m.start() - 1] == "\n"}
        return opening | set(counted) if len(counted) > 1 else opening

    def _key_of(self, group: str | None, text: str) -> str:
        text = text.lower()
        match group:
            case "word" | "special":
                return self._respelt(re.sub(r"[.\s]", "", text).translate(self._folded))
            case "digits" | "ordinal" if re.search(r"\d{10}", text):
                return OPAQUE
            case "digits":
                return re.sub(r"\d+", "#", text).replace(";", ":")
            case "ordinal":
                return "#th"
            case "mark":
                return self._known.get(text) or _MARKS.get(text, EMOJI if text >= _FIRST_EMOJI else text)
            case "command":
                return text.strip().partition("@")[0]
        return _KEYS.get(str(group), OPAQUE)

    def _respelt(self, word: str) -> str:
        if (
            word in self._vocabulary
            or not 5 <= len(word) <= 12
            or word.endswith(self._spelling.exact_endings)
        ):
            return self._known.get(word, word)
        return next((self._near[slip] for slip in _shortened(word) if slip in self._near), word)


def _shortened(word: str) -> list[str]:
    """The word, and the word less any one letter but its first. Words one slip apart share one of these."""
    return [word[:place] + word[place + 1 :] for place in range(len(word), 0, -1)]
