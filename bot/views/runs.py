"""How a run is shown in a job's history."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.i18n import Locale
from bot.views import cards
from scheduler.phrases import LocalTime, Phrase
from scheduler.places import zones
from storage.models import Progress, Reason, Run, Status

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
}


def line(run: Run, now: datetime, locale: Locale) -> str:
    zone = ZoneInfo(run.zone)
    if zone == zones.UNKNOWN:
        return f"{cards.time_words(run.due_at, zone, now, locale)}: {status(run, locale)}"
    return f"{locale.value(LocalTime(run.due_at, zone, now))}: {status(run, locale)}"


def status(run: Run, locale: Locale) -> str:
    """Never says "ok" of something that did not arrive."""
    own = locale.tr(STATUSES[run.status])
    if run.status == Status.QUEUED or run.delivery is None:
        return own
    delivery = locale.tr(DELIVERIES[run.delivery])
    return delivery if run.status == Status.OK else f"{own}, {delivery}"


def result(run: Run, locale: Locale) -> str:
    """The start of what the run produced, or why it produced nothing."""
    return locale.tr(REASONS[run.reason]) if run.reason in REASONS else run.result_preview
