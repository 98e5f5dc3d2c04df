"""How a run is shown in a job's history."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from bot.i18n import Locale
from bot.views import cards, problems
from scheduler.phrases import Phrase
from storage.models import Outcome, Progress, Reason, Run, Status

STATUSES: dict[str, Phrase] = {
    Status.QUEUED: Phrase("queued"),
    Status.OK: Phrase("ok"),
    Status.SILENT: Phrase("silent"),
    Status.UNCHANGED: Phrase("unchanged"),
    Status.FAILED: Phrase("failed"),
    Status.SKIPPED: Phrase("skipped"),
    Status.MISSED: Phrase("missed"),
}
DELIVERIES: dict[str, Phrase] = {
    Progress.PENDING: Phrase("not yet delivered"),
    Progress.DELIVERED: Phrase("delivered"),
    Progress.UNDELIVERED: Phrase("undelivered"),
}
REASONS: dict[str, Phrase] = {
    Reason.ON_REQUEST: Phrase("Skipped on request"),
    Reason.JOB_STOPPED: Phrase("The job was stopped"),
    Reason.STILL_BUSY: Phrase("An earlier run was still in hand"),
    Reason.NOT_NEEDED: Phrase("No longer needed"),
    Reason.DONE_EARLY: Phrase("Done early"),
    Reason.OWN_FAULT: Phrase("Something went wrong on my side"),
    Reason.DAY_OFF: Phrase("A day off"),
    Reason.HELD_ALREADY: Phrase("That day has had its round"),
    Reason.CALLED_OFF: Phrase("Called off"),
    Reason.ALL_AWAY: Phrase("Everybody was away"),
    Reason.NOT_ASKED: Phrase("I could not post its prompt"),
    Reason.WINDOW_PASSED: Phrase("Its window had passed"),
    **{str(problem): reason for problem, reason in problems.REASONS.items()},
}


def line(run: Run, now: datetime, locale: Locale) -> str:
    when = partial(cards.listed_time, zone=ZoneInfo(run.zone), now=now, locale=locale)
    if run.outcome == Outcome.DONE and run.answered_at:
        at = when(run.answered_at.replace(second=0))
        by_whom = run.answerer and locale.tr("done by {name}, {time}", name=run.answerer, time=at)
        done = by_whom or locale.tr("done {time}", time=at)
        return f"{when(run.due_at)}: {done}"
    return f"{when(run.due_at)}: {status(run, locale)}"


def status(run: Run, locale: Locale) -> str:
    """Never says "ok" of something that did not arrive."""
    if run.outcome == Outcome.SNOOZED:
        return locale.tr("snoozed")
    own = locale.tr(STATUSES[run.status])
    if run.status == Status.QUEUED or run.delivery is None:
        return own
    delivery = locale.tr(DELIVERIES[run.delivery])
    return delivery if run.status == Status.OK else f"{own}, {delivery}"


def result(run: Run, locale: Locale) -> str:
    """The start of what the run produced, or why it produced nothing."""
    return locale.tr(REASONS[run.reason]) if run.reason in REASONS else run.result_preview
