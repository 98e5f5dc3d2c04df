"""A text taken apart into its request, its mentions of time, and the rest."""

from itertools import accumulate

from scheduler.reader.asking import find_asks
from scheduler.reader.grammar import requests
from scheduler.reader.grammar.requests import Request
from scheduler.reader.mentions import Mention, find_mentions
from scheduler.reader.scanning import scan
from scheduler.reader.slots import REPEAT, has
from scheduler.reader.tokens import tokenise


class Sentence:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, tokenise(text)
        self.keys = [*(token.key for token in self.tokens), ""]  # The empty key lies beyond both ends.
        self.phrases = list(scan(self.tokens))
        self.asks = find_asks(self.keys, self.phrases)
        self.mentions = find_mentions(self.keys, self.phrases, self.asks)
        self.request = self.asks[0].request if self.asks else Request()
        connectors = (
            (key for key in self.keys[self.asks[0].end :] if key in requests.CONNECTORS)
            if self.asks
            else iter(["to"])
        )
        self.has_task = (
            next((key for key in connectors if key != "for"), "") == "to"
        )  # Not *about* something.
        self._subordinators = [0, *accumulate(key in requests.SUBORDINATORS for key in self.keys)]

    @property
    def is_request(self) -> bool:
        own = [mention for mention in self.mentions if mention.own and not mention.event]
        if not self.asks:
            return any("nag" in mention.when for mention in own)
        if own:
            return True
        following = self.keys[self.asks[0].end]
        if following in requests.QUESTION_WORDS:
            return False
        if self.request.weak and self.request.kept and following != "to":  # "Tell me about tomorrow" is chat.
            return any(has(m.when, REPEAT | {"delay"}) and not m.aside for m in self.mentions)
        is_bare_noun = (
            self.request.noun
            and self.asks[0].head == self.asks[0].start
            and following not in requests.CONNECTORS | {":"}
        )
        return bool(self.mentions) or not (self.request.weak or is_bare_noun)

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
