"""Matches tokens against a grammar: for each kind of thing, its patterns and what each one means.

A pattern is a row of items:

    next|coming   one of these words
    [the]         an item that may be absent
    <month>       something of another kind; gives its meaning
    <weekday>+    a list of them, joined by commas or "and"; gives a tuple
    #  #:#  #th   digits in that shape, and likewise @name and Area/City; gives the text
    *             any word; gives the text
    $             nothing, but the next word must be one that can follow a finished phrase
    ^|up|late     nothing, but the next word must be none of these

A meaning is a constant, or a function of what the items give (None for an absent one) that may return None
to decline. The longest match wins, and among equals the earliest pattern. No kind contains itself and lists
are bounded, so the work at each token is bounded too.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from scheduler.reader.parsing.tokens import Token

Rules = Mapping[str, Mapping[str, Any]]
Matches = dict[int, Any]  # The meaning for each position at which a match can end.

LONGEST_LIST = 12


def same(meaning: Any) -> Any:
    return meaning


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def numbered(patterns: str, first: int, step: int = 1) -> dict[str, int]:
    return {pattern: first + place * step for place, pattern in enumerate(patterns.split())}


class _Item(NamedTuple):
    keys: frozenset[str]
    kind: str | None
    optional: bool
    listed: bool
    gives: bool


class _Pattern(NamedTuple):
    items: list[_Item]
    meaning: Any


_ANY_WORD, _PAUSE = frozenset("*"), frozenset("$")


def _parse(text: str) -> _Item:
    core = text.strip("[]")
    if core.startswith("<"):
        return _Item(frozenset(), core.strip("<>+"), core != text, listed=core.endswith("+"), gives=True)
    gives = core[0] in "#*" or core in ("@name", "Area/City")
    return _Item(frozenset(core.split("|")), None, core != text, listed=False, gives=gives)


class Grammar:
    def __init__(
        self, *parts: Rules, pauses: Iterable[str], pause_endings: tuple[str, ...], separators: Iterable[str]
    ) -> None:
        self.pauses, self.separators = frozenset(pauses), frozenset({",", "/", *separators})
        self._pause_endings = pause_endings
        self.vocabulary: set[str] = set()
        self.by_first_key: dict[str, dict[str, list[_Pattern]]] = {}
        self.whole_keys: dict[str, set[str]] = {}  # Those that can be a whole match of the kind.
        self._patterns: dict[str, list[_Pattern]] = defaultdict(list)
        parse = cache(_parse)  # Patterns share most of their items.
        for part in parts:
            for kind, patterns in part.items():
                for pattern, meaning in patterns.items():
                    self._patterns[kind].append(_Pattern([*map(parse, pattern.split())], meaning))
        for kind in list(self._patterns):
            self._index(kind)

    def is_pause(self, key: str) -> bool:
        return key in self.pauses or key.endswith(self._pause_endings)

    def _index(self, kind: str) -> None:
        if kind in self.by_first_key:
            return
        if kind not in self._patterns:
            raise LookupError(f"A pattern names <{kind}>, which no table has.")
        index, whole = defaultdict(list), set[str]()
        for pattern in self._patterns[kind]:
            for item in pattern.items:
                self.vocabulary |= item.keys
                if item.kind:
                    self._index(item.kind)
            for key in self._first_keys(pattern):
                index[key].append(pattern)
            needed = [item for item in pattern.items if not item.optional and item.keys.isdisjoint("$^")]
            if len(needed) == 1:
                whole |= self.whole_keys[needed[0].kind] if needed[0].kind else needed[0].keys
        self.by_first_key[kind], self.whole_keys[kind] = dict(index), whole

    def _first_keys(self, pattern: _Pattern) -> set[str]:
        keys: set[str] = set()
        for item in pattern.items:
            keys.update(self.by_first_key[item.kind] if item.kind else item.keys)
            if not item.optional:
                break
        return keys


class Matcher:
    """Matches within one text, remembering each result."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self._grammar, self._tokens = grammar, tokens
        self._keys = [*(token.key for token in tokens), ""]
        self._known: dict[tuple[str, int], Matches] = {}
        self.effort = 0  # A count of what has been tried, by which a caller can give up.

    def matches(self, kind: str, start: int) -> Matches:
        index = self._grammar.by_first_key.get(kind, {})
        patterns = index.get(self._keys[start]) or index.get("*")
        if not patterns:
            return {}
        if (found := self._known.get((kind, start))) is None:
            found = self._known[kind, start] = {}
            self.effort += len(patterns)
            for items, meaning in patterns:
                for end, given in self._row(items, start):
                    if end not in found:
                        value = meaning(*given) if callable(meaning) else meaning
                        if value is not None:
                            found[end] = value
        return found

    def _row(self, items: list[_Item], start: int) -> list[tuple[int, tuple[Any, ...]]]:
        paths: list[tuple[int, tuple[Any, ...]]] = [(start, ())]
        for item in items:
            longer = []
            for position, given in paths:
                if item.gives:
                    for end, value in self._given(item, position).items():
                        longer.append((end, (*given, value)))
                elif "^" in item.keys:
                    if self._keys[position] not in item.keys:
                        longer.append((position, given))
                elif self._keys[position] in item.keys:
                    longer.append((position + 1, given))
                elif item.keys == _PAUSE and self._grammar.is_pause(self._keys[position]):
                    longer.append((position, given))
                if item.optional:
                    longer.append((position, (*given, None) if item.gives else given))
            if not (paths := longer):
                break
        return paths

    def _given(self, item: _Item, start: int) -> Matches:
        if item.kind:
            return self._list(item.kind, start) if item.listed else self.matches(item.kind, start)
        key = self._keys[start]
        fits = key.isalpha() if item.keys == _ANY_WORD else key in item.keys
        return {start + 1: self._tokens[start].text} if fits else {}

    def _list(self, kind: str, start: int) -> Matches:
        found: Matches = {}
        values: tuple[Any, ...] = ()
        while len(values) < LONGEST_LIST and (matches := self.matches(kind, start)):
            found |= {end: (*values, value) for end, value in matches.items()}
            self.effort += 1
            start = max(matches)
            values = found[start]
            for _ in range(2):  # As in ", and".
                start += self._keys[start] in self._grammar.separators
            if start in found and self._keys[start - 1].startswith("#") and self._keys[start] != "#th":
                break  # Words may be listed with spaces alone, but not numbers.
        return found
