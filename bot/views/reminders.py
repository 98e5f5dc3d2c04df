"""A reminder as it arrives, with its buttons."""

from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cache

from bot.i18n import Locale
from bot.telegram.buttons import Press, RowId
from bot.telegram.files import takes_caption
from bot.telegram.outbox import Buttons, Message
from bot.telegram.text import Text, italic, lines, mention
from bot.views import cards
from scheduler.kinds import MOST_NUDGES
from scheduler.schedules import At
from storage.models import About, Job, Outcome, Run, Subject


class Delay(StrEnum):
    TEN_MINUTES = "10 min"
    HOUR = "1 h"
    TOMORROW = "Tomorrow"


SPANS = {Delay.TEN_MINUTES: timedelta(minutes=10), Delay.HOUR: timedelta(hours=1)}


class Done(Press):
    verb = "done"
    run_id: RowId


class UndoDone(Press):
    verb = "undone"
    run_id: RowId


class Snooze(Press):
    verb = "snooze"
    run_id: RowId
    delay: Delay


class Retry(Press):
    verb = "retry"
    run_id: RowId


def message(run: Run, locale: Locale, *notes: Text | str | None) -> Message:
    text = "⏰ " + addressed(run, run.message, locale) if run.addressee else f"⏰ {run.message}"
    shown = lines(text, *notes) if any(notes) else text
    files = run.enclosure.files if run.enclosure else ()
    return Message(shown, buttons(run, locale), Subject(About.RUN, run.id), run.quote_id, files=files)


def nudge(run: Run, locale: Locale) -> Message:
    is_last = run.nudges_sent == MOST_NUDGES
    again = message(run, locale, italic(locale.tr("This is the last nudge.")) if is_last else None)
    # Files that went ahead of the reminder are still in the chat.
    return again if takes_caption(again.files, Text() + again.text) else replace(again, files=())


def buttons(run: Run, locale: Locale) -> Buttons:
    done, delays = _labels(locale)
    if run.outcome == Outcome.DONE:
        return [[UndoDone(run_id=run.id).button(locale.tr("Undo"))]]
    if run.outcome:
        return [[Done(run_id=run.id).button(done)]]
    snoozes = (Snooze(run_id=run.id, delay=delay).button(label) for delay, label in delays.items())
    return [[Done(run_id=run.id).button(done), *snoozes]]


def under_report(run: Run, locale: Locale) -> Buttons:
    """A task's report keeps its words, so its button says that it is done."""
    if run.outcome == Outcome.DONE:
        return [[UndoDone(run_id=run.id).button(locale.tr("✓ Done · Undo"))]]
    return buttons(run, locale)


def answer(run: Run, locale: Locale) -> str | None:
    if run.outcome == Outcome.DONE:
        return locale.tr("✓ Done by {name}", name=run.answerer) if run.answerer else locale.tr("✓ Done")
    return locale.tr("💤 Snoozed.") if run.outcome == Outcome.SNOOZED else None


def addressed(run: Run, text: Text | str, locale: Locale) -> Text:
    """In a group, the text opens with whom it is for."""
    if not run.addressee:
        return Text() + text
    name, *others = cards.addressee(run, locale).partition(" @")
    whom = (mention(name, run.addressee_id) if run.addressee_id else Text(name)) + "".join(others)
    return whom + ": " + text


def snoozed(run: Run, job: Job, until: At, now: datetime, locale: Locale) -> str:
    """`job` is the one that will bring the run back."""
    when = cards.time_words(until.moment, until.zone, now, locale)
    if job.id == run.job_id:
        return locale.tr("💤 #{number} comes again {time} anyway.", number=job.number, time=when)
    return locale.tr("💤 Again {time}, as #{number}.", number=job.number, time=when)


@cache  # thousands of reminders may fall due in one second
def _labels(locale: Locale) -> tuple[str, dict[Delay, str]]:
    spans = {delay: locale.value(span) for delay, span in SPANS.items()}
    return locale.tr("Done"), spans | {Delay.TOMORROW: locale.tr("Tomorrow")}
