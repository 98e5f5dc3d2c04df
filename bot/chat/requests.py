"""Moved to `bot.dialogue`. This goes once its last importer has followed."""

from bot.dialogue.reading import EXAMPLE, is_only_time, no_time_in, read, read_message, settle
from bot.dialogue.requests import addressee, offer, only_words_edited, remind

__all__ = [
    "EXAMPLE",
    "addressee",
    "is_only_time",
    "no_time_in",
    "offer",
    "only_words_edited",
    "read",
    "read_message",
    "remind",
    "settle",
]
