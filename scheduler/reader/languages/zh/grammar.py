"""Chinese, put together from its tables."""

from scheduler.reader.language import Language
from scheduler.reader.languages.zh import amounts, clocks, dates, holidays, parts, repeats, replies, requests
from scheduler.reader.languages.zh.spelling import SPELLING
from scheduler.reader.languages.zh.words import WORDS

_TABLES = amounts, clocks, dates, holidays, repeats, replies, requests, parts

LANGUAGE = Language("zh", tuple(table.RULES for table in _TABLES), WORDS, SPELLING)
