"""Reads an English sentence as a schedule and a reminder's words, or as a question to ask back.

tokens → scanning (by the tables in `grammar`) → sentence → choosing → resolving → schedule
"""

from scheduler.reader.questions import Choice, Question
from scheduler.reader.reading import LONGEST_TEXT, Reading, read

__all__ = ["LONGEST_TEXT", "Choice", "Question", "Reading", "read"]
