"""Lists of questions, names and days."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import groupby

from bot.i18n import Locale
from bot.telegram.text import Text, lines
from scheduler.phrases import LocalDay, plural


def numbered(questions: Sequence[str]) -> Text:
    return lines(*(f"{number}. {question}" for number, question in enumerate(questions, 1)))


def first_of(items: Sequence[str], total: int, locale: Locale) -> str:
    shown, others = ", ".join(items), total - len(items)
    if not others:
        return shown
    return locale.tr(plural("{items} and {count} more", "{items} and {count} more", others, items=shown))


def days(named: Collection[date], today: date, locale: Locale) -> str:
    """Days in a row are given by their first and last."""
    in_a_row = groupby(enumerate(sorted(named)), lambda each: each[1].toordinal() - each[0])
    spans = ([LocalDay(day, today) for _, day in span] for _, span in in_a_row)
    return ", ".join(
        locale.tr("{first} to {last}", first=span[0], last=span[-1]) if span[1:] else locale.value(span[0])
        for span in spans
    )
