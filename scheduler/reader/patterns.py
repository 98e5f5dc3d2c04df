"""Matches tokens against a grammar: for each kind of thing, its patterns and what each one means.

A pattern is a row of items:

    next|coming   one of these words
    [the]         an item that may be absent
    <month>       something of another kind; gives its meaning
    <weekday>+    a list of them, joined by commas or "and"; gives a tuple
    #  #:#  #th   digits in that shape, and likewise @name and Area/City; gives the text
    *             any word; gives the text
    $             nothing, but the next word must be one that can follow a finished phrase

A meaning is a constant, or a function of what the items give (None for an absent one) that may return None
to decline. The longest match wins, and among equals the earliest pattern. No kind contains itself and lists
are bounded, so the work at each token is bounded too.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from scheduler.reader.tokens import Token

Rules = Mapping[str, Mapping[str, Any]]
Matches = dict[int, Any]  # The meaning for each position at which a match can end.

LONGEST_LIST = 12
_SEPARATORS = frozenset({",", "and", "/"})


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
    plain: bool = False  # Only words.

    @classmethod
    def parse(cls, text: str) -> "_Item":
        core = text.strip("[]")
        optional = core != text
        if core.startswith("<"):
            return cls(frozenset(), core.strip("<>+"), optional, core.endswith("+"), gives=True)
        gives = core[0] in "#*" or core in ("@name", "Area/City")
        return cls(
            frozenset(core.split("|")),
            None,
            optional,
            listed=False,
            gives=gives,
            plain=not gives and core != "$",
        )


_ANY_WORD, _PAUSE = frozenset("*"), frozenset("$")


class Grammar:
    def __init__(self, *parts: Rules, pauses: Iterable[str]) -> None:
        self.pauses = frozenset(pauses)
        self._patterns: dict[str, list[tuple[list[_Item], Any]]] = defaultdict(list)
        for part in parts:
            for kind, patterns in part.items():
                for pattern, meaning in patterns.items():
                    self._patterns[kind].append(([_Item.parse(item) for item in pattern.split()], meaning))
        self.by_first_key: dict[str, dict[str, list[tuple[list[_Item], Any]]]] = {}
        for kind in list(self._patterns):
            self._index(kind)

    def _index(self, kind: str) -> Iterable[str]:
        """Files a kind's patterns under each key that can begin them, and returns those keys."""
        if kind not in self.by_first_key:
            index = defaultdict(list)
            for items, meaning in self._patterns[kind]:
                keys: set[str] = set()
                for item in items:
                    keys.update(self._index(item.kind) if item.kind else item.keys)
                    if not item.optional:
                        break
                for key in keys:
                    index[key].append((items, meaning))
            self.by_first_key[kind] = dict(index)
        return self.by_first_key[kind]


class Matcher:
    """Matches within one text, remembering each result."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self._grammar, self._tokens = grammar, tokens
        self._keys = [*(token.key for token in tokens), ""]
        self._known: dict[tuple[str, int], Matches] = {}

    def matches(self, kind: str, start: int) -> Matches:
        index = self._grammar.by_first_key[kind]
        patterns = index.get(self._keys[start]) or index.get("*")
        if not patterns:
            return {}
        if (found := self._known.get((kind, start))) is None:
            found = self._known[kind, start] = {}
            for items, meaning in patterns:
                for end, given in self._row(items, start):
                    if (
                        end not in found
                        and (value := meaning(*given) if callable(meaning) else meaning) is not None
                    ):
                        found[end] = value
        return found

    def _row(self, items: list[_Item], start: int) -> list[tuple[int, tuple[Any, ...]]]:
        paths: list[tuple[int, tuple[Any, ...]]] = [(start, ())]
        for item in items:
            longer = []
            for position, given in paths:
                if item.plain:  # Most items, so they are spared a call.
                    if self._keys[position] in item.keys:
                        longer.append((position + 1, given))
                else:
                    for end, value in self._item(item, position).items():
                        longer.append((end, (*given, value) if item.gives else given))
                if item.optional:
                    longer.append((position, (*given, None) if item.gives else given))
            if not (paths := longer):
                break
        return paths

    def _item(self, item: _Item, start: int) -> Matches:
        if item.kind:
            return self._list(item.kind, start) if item.listed else self.matches(item.kind, start)
        key = self._keys[start]
        if item.keys == _PAUSE:
            return {start: None} if not key or key in self._grammar.pauses else {}
        fits = key.isalpha() if item.keys == _ANY_WORD else key in item.keys
        return {start + 1: self._tokens[start].text} if fits else {}

    def _list(self, kind: str, start: int) -> Matches:
        found: Matches = {}
        values: tuple[Any, ...] = ()
        while len(values) < LONGEST_LIST and (matches := self.matches(kind, start)):
            found |= {end: (*values, value) for end, value in matches.items()}
            start = max(matches)
            values = found[start]
            for _ in range(2):  # As in ", and".
                start += self._keys[start] in _SEPARATORS
            if start in found and self._keys[start - 1].startswith("#"):
                break  # Words may be listed with spaces alone, but not numbers.
        return found
