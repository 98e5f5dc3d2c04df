"""Accents that people leave out when they type Spanish or Portuguese."""

import re

PLAIN = dict(zip("áàâãéêíóôõúüñç", "aaaaeeiooouunc", strict=True))

_ACCENTED = re.compile(f"[{''.join(PLAIN)}]")


def loosely(pattern: str) -> str:
    """Makes a regular expression's accents optional. It must have none within square brackets."""
    return _ACCENTED.sub(lambda letter: f"[{letter[0]}{PLAIN[letter[0]]}]", pattern)


def both_ways(words: str) -> str:
    """The words as they are, and again without their accents."""
    return f"{words} {words.translate(str.maketrans(PLAIN))}"
