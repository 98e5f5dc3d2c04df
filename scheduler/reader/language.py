"""What a language gives the engine: patterns, classes of words, and how its text is cut into tokens."""

from dataclasses import dataclass
from functools import cached_property

from scheduler.reader.meanings import neutral
from scheduler.reader.parsing.patterns import Grammar, Rules
from scheduler.reader.parsing.tokens import EMOJI, Spelling, Tokeniser
from scheduler.reader.word_classes import WordClasses

_PAUSE_MARKS = frozenset([*".,;:!?)(-\n", "", EMOJI])


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    rules: tuple[Rules, ...]
    words: WordClasses
    spelling: Spelling

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(
            *self.rules,
            neutral.RULES,
            pauses=self.words.pauses | _PAUSE_MARKS,
            pause_endings=self.words.verb_endings,
            separators=self.words.ands,
        )

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.spelling, self.words, self.vocabulary)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return self.words.all | self.grammar.vocabulary
