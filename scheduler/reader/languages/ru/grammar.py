"""Russian, put together from its tables."""

from scheduler.reader.language import Language
from scheduler.reader.languages.ru import amounts, clocks, dates, parts, places, repeats, requests
from scheduler.reader.languages.ru.spelling import SPELLING
from scheduler.reader.languages.ru.words import WORDS

_TABLES = amounts, clocks, dates, repeats, requests, parts, places

LANGUAGE = Language("ru", tuple(table.RULES for table in _TABLES), WORDS, SPELLING)
