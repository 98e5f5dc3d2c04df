"""Keeping a reminder's messages in line with its answer, wherever that was given."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from bot.i18n import locale_of
from bot.telegram import outbox
from bot.telegram.outbox import Message
from bot.telegram.text import Text
from bot.views import reminders as views
from scheduler import kinds
from storage import deliveries
from storage.database import Transaction
from storage.models import About, Chat, Run, Subject


def restate(tx: Transaction, chat: Chat, runs: Iterable[Run], note: str | None = None) -> None:
    """`note` takes the place of the usual word on the answer."""
    locale = locale_of(chat)
    for run in runs:
        sent = (row for row in deliveries.about(tx, chat, Subject(About.RUN, run.id)) if row.run_id)
        for _, parts in groupby(sent, attrgetter("run_id")):
            rows = list(parts)
            if kinds.of(run).uses_model:  # what the model wrote is kept nowhere else, so it stays as it is
                written = Text(rows[-1].text, tuple(rows[-1].entities))
                outbox.rewrite(tx, chat, rows[-1:], Message(written, views.under_report(run, locale)))
            else:
                outbox.rewrite(tx, chat, rows, views.message(run, locale, note or views.answer(run, locale)))
