"""How jobs and runs are shown. Always written from the stored row, never from what a model said."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.i18n import Locale
from bot.telegram.outbox import Buttons, Message, button
from bot.telegram.text import Text, bold, lines, shorten
from scheduler import jobs, reminders, runs, schedules
from scheduler.phrases import Phrase
from scheduler.places import zones
from scheduler.schedules import Schedule, ScheduleError
from scheduler.wording import MINUTE, duration_words, moment_words, zone_words
from storage.base import Json
from storage.models import About, Job, JobState, Kind, Reason, Run, Subject

ICONS = {Kind.REMINDER: "⏰", Kind.TASK: "🤖", Kind.STANDUP: "👥"}
STATES = {
    JobState.PAUSED: "Paused.",
    JobState.SUSPENDED: "Suspended until I can reach this chat.",
    JobState.UNREADABLE: "It cannot run until it is rescheduled.",
}
REASONS: dict[str, Phrase] = {
    Reason.ON_REQUEST: Phrase("Skipped on request"),
    Reason.JOB_STOPPED: Phrase("The job was stopped"),
    Reason.STILL_BUSY: Phrase("An earlier run was still in hand"),
    Reason.NOT_NEEDED: Phrase("No longer needed"),
    Reason.OWN_FAULT: Phrase("Something went wrong on my side"),
    Reason.DAY_OFF: Phrase("A day off"),
    Reason.HELD_ALREADY: Phrase("That day has had its round"),
    Reason.CALLED_OFF: Phrase("Called off"),
    Reason.ALL_AWAY: Phrase("Everybody was away"),
    Reason.WINDOW_PASSED: Phrase("Its window had passed"),
}
NO_ROUNDS = "No rounds are left."
# A standup in its members' own time is scheduled where each day begins first.
EARLIEST_ZONE = ZoneInfo("Etc/GMT-14")
FREQUENT = 12  # runs a day


def title(job: Job | Run, most: int = 60) -> str:
    name = job.name if isinstance(job, Job) else ""
    return f"#{job.number} {shorten(name or job.message, most)}"


def icon(job: Job) -> str:
    return ICONS.get(Kind(job.kind), "") if job.kind in ICONS else "⚠️"


def span_words(start: datetime, end: datetime) -> str:
    """To the nearest minute, unless it is so short that seconds matter."""
    seconds = (end - start).total_seconds()
    return duration_words(seconds if seconds < 2 * MINUTE else round(seconds / MINUTE) * MINUTE)


def time_words(moment: datetime, zone: ZoneInfo, now: datetime) -> str:
    """A clock time means nothing to someone whose zone is unknown, so they are told how far off it is."""
    if zone != zones.UNKNOWN:
        return f"{moment_words(moment, zone, now)} ({zone_words(zone)})"
    return f"in {span_words(now, moment)}" if moment > now else f"{span_words(moment, now)} ago"


def schedule_words(schedule: Schedule) -> str:
    if isinstance(schedule, schedules.Every) and not schedule.until:
        return schedule.describe()
    return f"{schedule.describe()}, {zone_words(schedule.zone)}"


def rule(job: Job) -> str:
    """The job's schedule in words."""
    try:
        schedule = jobs.schedule_of(job)
    except ScheduleError:
        return "Unreadable schedule"
    if job.kind == Kind.STANDUP and schedule.zone == EARLIEST_ZONE:
        return f"{schedule.describe()}, in each member's own time"
    if jobs.repeats(job):
        return schedule_words(schedule)
    if schedule.zone == zones.UNKNOWN:
        return "Once"
    return schedule_words(schedules.At(job.next_at, schedule.zone))


def next_words(job: Job, now: datetime, most: int = 3) -> str:
    """When it will really fire, or why it will not."""
    if job.state != JobState.ACTIVE:
        return STATES.get(JobState(job.state), "")
    try:
        schedule = jobs.schedule_of(job)
    except ScheduleError:
        return STATES[JobState.UNREADABLE]
    if job.next_at <= now:
        return "Due now."
    if not jobs.repeats(job):
        return f"In {span_words(now, job.next_at)}."
    if schedule.zone == zones.UNKNOWN:
        return f"Next in {span_words(now, job.next_at)}."
    times = ", ".join(moment_words(moment, schedule.zone, now) for moment in jobs.upcoming(job, most))
    if not times:
        return NO_ROUNDS
    named_in_rule = schedule.kind != "every"
    return f"Next: {times}" + ("" if named_in_rule else f" ({zone_words(schedule.zone)})")


def describe(job: Job, now: datetime, notes: Sequence[str] = ()) -> Text:
    name = f" ({shorten(job.name, 60)})" if job.name not in ("", job.message) else ""
    return lines(
        f"{icon(job)} " + bold(f"#{job.number}") + f" {shorten(job.message, 400)}{name}",
        f"{rule(job)}.{_nagging(job)}",
        next_words(job, now),
        f"For {job.addressee}." if job.addressee and job.addressee_id != job.creator_id else None,
        _cost(job, now),
        None if job.durable else "It ends with this conversation, at /new.",
        *notes,
    )


def entry(job: Job, now: datetime) -> Text:
    """The job as one item of a list."""
    return lines(f"{icon(job)} " + bold(title(job)), f"{rule(job)}. {next_words(job, now, 1)}")


def card(job: Job, now: datetime, notes: Sequence[str] = (), buttons: Buttons = ()) -> Message:
    return Message(describe(job, now, notes), buttons or [[manage_button(job)]], Subject(About.JOB, job.id))


def added(job: Job, now: datetime, notes: Sequence[str]) -> Message:
    try_it = [button("Run now", "job", "run", job.id)] if job.kind == Kind.TASK and jobs.repeats(job) else []
    return card(job, now, notes, [[*try_it, button("Undo", "job", "remove", job.id)]])


def removed(job: Job) -> Message:
    return Message(f"🗑 Removed {title(job)}", [[button("Undo", "job", "restore", job.id)]])


def manage_button(job: Job) -> Json:
    return button("Manage", "job", "open", job.id)


def result(run: Run, locale: Locale) -> str:
    """The start of what the run produced, or why it produced nothing."""
    return locale.tr(REASONS[run.reason]) if run.reason in REASONS else run.result_preview


def run_line(run: Run, now: datetime) -> str:
    zone = ZoneInfo(run.zone)
    words = time_words if zone == zones.UNKNOWN else moment_words
    return f"{words(run.due_at, zone, now)}: {runs.outcome(run)}"


def _nagging(job: Job) -> str:
    if not job.nudge_seconds:
        return ""
    return (
        f" Again every {duration_words(job.nudge_seconds)} until done, up to {reminders.MOST_NUDGES} times."
    )


def _cost(job: Job, now: datetime) -> str | None:
    if job.kind != Kind.TASK or job.state != JobState.ACTIVE or not jobs.repeats(job):
        return None
    daily = schedules.runs_per_day(jobs.schedule_of(job), now)
    return f"That is about {daily:,.0f} model runs a day." if daily >= FREQUENT else None
