"""A list with a time on each line, perhaps under headings that give the day."""

import re
from typing import NamedTuple

from scheduler.reader.language import Language
from scheduler.reader.parsing.attribution import choose
from scheduler.reader.parsing.reminder_text import message
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.slots import DATE, REPEAT, TIME, When, drop, has, is_elapsed
from scheduler.schedules.several import MOST_PARTS

_BULLET = re.compile(r"^\s*(?:[-–—*•·▪☐]|\d\d?[.)）、](?=\s))\s*")


class Item(NamedTuple):
    line: str
    heading: When

    def with_heading(self, when: When) -> When:
        names_its_day = has(when, DATE | REPEAT) or is_elapsed(when)
        return (drop(self.heading, DATE | REPEAT) if names_its_day else self.heading) | when


def items(text: str, language: Language) -> list[Item]:
    """Nothing unless every line is a heading, or has both a time and words of its own."""
    lines = [_BULLET.sub("", line) for line in text.splitlines() if line.strip()]
    found: list[Item] = []
    heading = When()
    for line in lines if len(lines) <= 2 * MOST_PARTS else ():
        sentence = Sentence(line, language)
        when, used = choose(sentence)
        words = (token.key for token in language.tokeniser.tokenise(message(sentence, used)))
        has_words = any(word.isalnum() and word not in language.words.fillers for word in words)
        if not has_words and not has(when, {"clocks"}):
            heading = drop(when, {"lean"})
        elif has_words and has(when, TIME | DATE | REPEAT):
            found.append(Item(line, heading))
        else:
            return []
    return found if 2 <= len(found) <= MOST_PARTS else []
