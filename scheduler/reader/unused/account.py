"""What each token of a sentence is to its reading."""

from collections.abc import Set
from enum import Enum, auto

from scheduler.reader.parsing.mentions import Mention
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.parsing.tokens import POSSESSIVE
from scheduler.reader.slots import REPEAT, When, drop, has

REACH = 4  # Small words that may lie between a time and what qualifies it.
NOTHING = range(0)
_LONGEST_RUN = 12


class Is(Enum):
    USED = auto()
    SPARE = auto()  # In a time phrase that was left to the task.
    NOUN = auto()
    NUMBER = auto()
    QUALIFIER = auto()
    NEGATION = auto()
    LINK = auto()
    WORD = auto()  # Any other word.
    EDGE = auto()  # A mark, a connector, a request, or an end of the text.


BEARING = frozenset({Is.NOUN, Is.NUMBER, Is.QUALIFIER})
TIMES = frozenset({Is.USED, Is.SPARE, Is.NOUN})


class Account:
    """`keys` and `kinds` are padded, so that a look just past either end of the text finds an edge."""

    def __init__(self, sentence: Sentence, when: When, used: list[Mention]) -> None:
        self.sentence, self.words, self.when, self.repeats = sentence, sentence.words, when, has(when, REPEAT)
        self.keys = sentence.keys + [""] * REACH
        self.kinds = [*map(self._kind_of, self.keys)]
        self.counted = [m for m in sentence.mentions if not m.event and (m in used or _is_within(m, when))]
        self.idioms: set[int] = set()
        for piece in sentence.pieces:
            if piece.role == "idiom":
                self.idioms.update(range(piece.start, piece.end))
            elif piece.role in ("time", "request", "closing"):
                self._mark(piece.start, piece.end, Is.SPARE if piece.role == "time" else Is.EDGE)
        for mention in self.counted:
            self._mark(mention.start, mention.end, Is.USED)

    def run_end(self, start: int, kinds: Set[Is]) -> int:
        """The end of the run of these kinds that begins here."""
        end = start
        while end - start < _LONGEST_RUN and self.kinds[end] in kinds:
            end += 1
        return end

    def run_start(self, end: int, kinds: Set[Is]) -> int:
        start = end
        while end - start < _LONGEST_RUN and self.kinds[start - 1] in kinds:
            start -= 1
        return start

    def describes(self, end: int) -> bool:
        """Whether the words that end here describe what follows: "*2* tickets", "*last day* of school"."""
        if self.keys[end] in self.words.topic_marks:
            end = self.run_end(end + 1, {Is.LINK})
        is_word = self.kinds[end] is Is.WORD and self.keys[end] not in self.words.pauses
        return is_word or self.keys[end] == POSSESSIVE

    def is_lone_name(self, start: int, end: int) -> bool:
        return end - start == 1 and self.keys[start] in self.words.names

    def ruled_out(self, negation: int) -> range:
        """A negation and the time that it rules out. In "*not* to forget" there is none."""
        words, before = self.words, self.keys[negation - 1]
        is_exception = self.keys[negation] in words.exceptions or before in words.buts
        is_set_off = is_exception or before in (",", "(")
        start = self.run_end(negation + 1, {Is.LINK, Is.NEGATION, Is.QUALIFIER, Is.NUMBER})
        if self.repeats and is_set_off and self.kinds[start] is Is.WORD:  # "skipping *public* holidays"
            start += 1
        is_name = self.is_lone_name(start, self.run_end(start, BEARING))
        if self.kinds[start] in TIMES and (is_set_off or not is_name):
            return range(negation, self.run_end(start, TIMES))
        is_exception |= self.keys[negation + 1] in words.conditions
        limits_repeat = self.repeats and is_exception and self.keys[negation + 1] not in words.task_marks
        return range(negation, start + 1) if limits_repeat else NOTHING  # "unless it rains"

    def _kind_of(self, key: str) -> Is:
        words = self.words
        if key in words.time_nouns or key == "#th":
            return Is.NOUN
        if key in words.numbers or key.startswith("#"):
            return Is.NUMBER
        if key in words.qualifiers:
            return Is.QUALIFIER
        if key in words.negations or key in words.exceptions:
            return Is.NEGATION
        if key in words.links or key in words.joiners or key in words.buts or key in ("-", "(", "/", "+"):
            return Is.LINK
        return Is.WORD if key.isalpha() and key not in words.connectors else Is.EDGE

    def _mark(self, start: int, end: int, kind: Is) -> None:
        self.kinds[start:end] = [kind] * (end - start)


def _is_within(mention: Mention, when: When) -> bool:
    return drop(mention.when, {"note"}).items() <= when.items()
