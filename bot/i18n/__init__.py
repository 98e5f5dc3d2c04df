"""Sentences and values in a person's language."""

from bot.i18n.locale import ENGLISH, Locale, locale_of

__all__ = ["ENGLISH", "Locale", "locale_of"]
