"""English, put together from its tables."""

from scheduler.reader.language import Language
from scheduler.reader.languages.en import (
    amounts,
    clocks,
    dates,
    holidays,
    limits,
    parts,
    repeats,
    replies,
    requests,
)
from scheduler.reader.languages.en.spelling import SPELLING
from scheduler.reader.languages.en.words import WORDS

_TABLES = amounts, clocks, dates, holidays, repeats, limits, replies, requests, parts

LANGUAGE = Language("en", tuple(table.RULES for table in _TABLES), WORDS, SPELLING)
