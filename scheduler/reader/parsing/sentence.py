"""A text taken apart into its request, its mentions of time, and the rest."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, groupby

from scheduler.reader.language import Language
from scheduler.reader.meanings.requests import Request
from scheduler.reader.parsing.mentions import Mention, find_mentions
from scheduler.reader.parsing.requests import find_asks
from scheduler.reader.parsing.scanning import scan
from scheduler.reader.parsing.task_times import without_task_times


class Sentence:
    def __init__(self, text: str, language: Language) -> None:
        self.language, self.words = language, language.words
        self.text, self.tokens = text, language.tokeniser.tokenise(text)
        self.keys = [*(token.key for token in self.tokens), ""]  # The empty key lies beyond both ends.
        self.pieces, self.is_read_through = scan(self.tokens, language)
        self.asks = find_asks(self.keys, self.pieces, self.words)
        mentions = find_mentions(self.keys, self.pieces, self.asks, self.words)
        self.mentions = without_task_times(mentions, self.keys, self.asks, self.words)
        self.request = self.asks[0].request if self.asks else Request()
        self.has_task = self._has_task()
        self._subordinators = [0, *accumulate(self._opens_clause())]

    def _opens_clause(self) -> Iterator[bool]:
        words, signs, taken = self.words, set[str](), self._taken()
        for position, key in enumerate(self.keys):
            yield key in words.subordinators or (key in signs and position not in taken)
            if key in words.task_marks and position not in taken:
                signs |= words.clause_signs
            elif signs and key in words.tellings:  # "to ask Al *to* come on Friday"
                signs |= words.task_marks

    def _taken(self) -> set[int]:
        return {p for piece in self.pieces if piece.role != "idiom" for p in range(piece.start, piece.end)}

    def _has_task(self) -> bool:
        """Whether the reminder is *to do* something, and not *about* something."""
        if not self.asks:
            return True
        if endings := self.words.verb_endings:
            timed = {p for mention in self.mentions for p in range(mention.start, mention.end)}
            rest = (self.keys[p] for p in range(self.asks[0].end, len(self.tokens)) if p not in timed)
            idle = self.words.topic_marks | self.words.purposes | self.words.lead_ins
            return next((key for key in rest if key.isalpha() and key not in idle), "").endswith(endings)
        connectors = self.words.connectors - self.words.purposes
        first = next((key for key in self.keys[self.asks[0].end :] if key in connectors), None)
        return first in self.words.task_marks if self.words.task_marks else first is None

    @cached_property
    def letters_read(self) -> int:
        """How much of the text its language's tables make sense of."""
        read = (piece for piece in self.pieces if piece.role in ("time", "request", "closing"))
        return sum(len(token.text) for piece in read for token in self.tokens[piece.start : piece.end])

    @property
    def asks_in_words(self) -> bool:
        return any(key.isalpha() for ask in self.asks for key in self.keys[ask.start : ask.end])

    @property
    def is_request_with_time(self) -> bool:
        return self.asks_in_words and bool(self.mentions)

    def asks_again(self, first: Mention, second: Mention) -> bool:
        """Whether another request stands between two mentions."""
        return any(first.end <= ask.head < second.start for ask in self.asks)

    def subordinate(self, first: Mention, second: Mention) -> bool:
        """Whether a word such as "that" or "about" stands between two mentions."""
        return self._subordinators[second.start] > self._subordinators[first.end]

    def words_of(self, mention: Mention) -> str:
        return self.text[self.tokens[mention.start].start : self.tokens[mention.end - 1].end]

    def words_at(self, positions: Iterable[int]) -> tuple[str, ...]:
        """The text of each unbroken run of these tokens."""
        ordered = sorted({position for position in positions if position < len(self.tokens)})
        runs = ([p for _, p in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]))
        return tuple(self.text[self.tokens[run[0]].start : self.tokens[run[-1]].end].strip() for run in runs)

    def other_words(self) -> list[str]:
        taken = self._taken()
        return [key for position, key in enumerate(self.keys) if position not in taken and key.isalpha()]
