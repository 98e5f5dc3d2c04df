"""A text taken apart into its request, its mentions of time, and the rest."""

from itertools import accumulate

from scheduler.reader.asking import find_asks
from scheduler.reader.grammar import requests
from scheduler.reader.grammar.requests import Request
from scheduler.reader.mentions import Mention, find_mentions
from scheduler.reader.scanning import scan
from scheduler.reader.tokens import tokenise


class Sentence:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, tokenise(text)
        self.keys = [*(token.key for token in self.tokens), ""]  # The empty key lies beyond both ends.
        self.phrases, self.is_read_through = scan(self.tokens)
        self.asks = find_asks(self.keys, self.phrases)
        self.mentions = find_mentions(self.keys, self.phrases, self.asks)
        self.request = self.asks[0].request if self.asks else Request()
        self.has_task = self._has_task()
        self._subordinators = [0, *accumulate(key in requests.SUBORDINATORS for key in self.keys)]

    def _has_task(self) -> bool:
        """Whether the reminder is *to do* something, and not *about* something."""
        if not self.asks:
            return True
        connectors = requests.CONNECTORS - {"for"}
        return next((key for key in self.keys[self.asks[0].end :] if key in connectors), "") == "to"

    def asks_again(self, first: Mention, second: Mention) -> bool:
        """Whether another request stands between two mentions."""
        return any(first.end <= ask.head < second.start for ask in self.asks)

    def subordinate(self, first: Mention, second: Mention) -> bool:
        """Whether a word such as "that" or "about" stands between two mentions."""
        return self._subordinators[second.start] > self._subordinators[first.end]

    def words_of(self, mention: Mention) -> str:
        return self.text[self.tokens[mention.start].start : self.tokens[mention.end - 1].end]

    def other_words(self) -> list[str]:
        taken = {
            p for phrase in self.phrases if phrase.role != "idiom" for p in range(phrase.start, phrase.end)
        }
        return [key for position, key in enumerate(self.keys) if position not in taken and key.isalpha()]
