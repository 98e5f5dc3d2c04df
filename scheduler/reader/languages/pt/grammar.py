"""Portuguese, put together from its tables."""

from scheduler.reader.language import Language
from scheduler.reader.languages.pt import amounts, clocks, dates, holidays, parts, repeats, replies, requests
from scheduler.reader.languages.pt.spelling import SPELLING
from scheduler.reader.languages.pt.words import WORDS

# Clocks come first, so that a bare "18h" is a time of day and not a delay.
_TABLES = clocks, amounts, dates, holidays, repeats, replies, requests, parts

LANGUAGE = Language("pt", tuple(table.RULES for table in _TABLES), WORDS, SPELLING)
