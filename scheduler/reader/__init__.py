"""Reads a sentence as a schedule and a reminder's words, or as a question to ask back.

`parsing` fills slots from a language's tables, `unused` checks that no word bearing on time was passed over,
and `resolving` turns the slots into a schedule. Only the folders in `languages` know any words.
"""

from scheduler.reader.changes import read_change
from scheduler.reader.detecting import says_nothing
from scheduler.reader.questions import Choice, Question
from scheduler.reader.reading import LONGEST_TEXT, Reading, read

__all__ = ["LONGEST_TEXT", "Choice", "Question", "Reading", "read", "read_change", "says_nothing"]
