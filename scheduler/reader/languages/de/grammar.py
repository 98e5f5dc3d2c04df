"""German, put together from its tables."""

from scheduler.reader.language import Language
from scheduler.reader.languages.de import amounts, clocks, dates, parts, repeats, requests
from scheduler.reader.languages.de.spelling import SPELLING
from scheduler.reader.languages.de.words import WORDS

_TABLES = amounts, clocks, dates, repeats, requests, parts

LANGUAGE = Language("de", tuple(table.RULES for table in _TABLES), WORDS, SPELLING)
