"""A poll's message is its question and options, as the person wrote them: "Lunch? | Pizza | Sushi"."""

import re
from typing import NamedTuple

from scheduler.phrases import Refusal

# Telegram's limits.
LONGEST_QUESTION, LONGEST_OPTION, MOST_OPTIONS = 300, 100, 12


class Poll(NamedTuple):
    question: str
    options: list[str]


def read(message: str) -> Poll:
    question, *options = [part for each in re.split(r"[|｜\n]", message) if (part := each.strip())] or [""]
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise Refusal(
            "A poll needs a question and 2 to {most} options, as in: Lunch? | Pizza | Sushi",
            most=MOST_OPTIONS,
        )
    if len(question) > LONGEST_QUESTION or max(map(len, options)) > LONGEST_OPTION:
        raise Refusal(
            "A poll's question can have {question} characters, and each option {option}.",
            question=LONGEST_QUESTION,
            option=LONGEST_OPTION,
        )
    if len({option.casefold() for option in options}) < len(options):
        raise Refusal("Two of those options are the same.")
    return Poll(question, options)
