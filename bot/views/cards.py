"""How a job is shown. Always written from the stored row, never from what a model said."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.i18n import Locale
from bot.telegram.buttons import Press, RowId
from bot.telegram.outbox import Buttons, Message
from bot.telegram.text import Text, bold, lines, shorten
from scheduler import jobs, kinds, rotations, schedules
from scheduler.jobs import Verb, breaks
from scheduler.phrases import LocalDay, LocalTime, Phrase, plural
from scheduler.places import zones
from scheduler.schedules import Schedule
from storage.base import Json
from storage.models import About, Job, JobState, Run, Subject, Taint

STATES: dict[str, Phrase] = {
    JobState.PAUSED: Phrase("Paused."),
    JobState.SUSPENDED: Phrase("Suspended until I can reach this chat."),
    JobState.UNREADABLE: Phrase("It cannot run until it is rescheduled."),
}
NO_ROUNDS = Phrase("No rounds are left.")
TURNS_SHOWN = 8
FREQUENT = 12  # runs a day
MOST_BREAKS_SHOWN = 5


class Opens(StrEnum):
    """What a job's button opens, if it changes nothing itself."""

    DETAILS = "open"
    NEW_TIME = "move"


class Manage(Press):
    verb = "job"
    action: Verb | Opens
    job_id: RowId
    occurrence: int | None = None  # the one to skip, in epoch seconds, so that a second tap skips no other


def button(label: str, action: Verb | Opens, job: Job) -> Json:
    occurrence = int(job.next_at.timestamp()) if action == Verb.SKIP else None
    return Manage(action=action, job_id=job.id, occurrence=occurrence).button(label)


def card(
    job: Job, now: datetime, locale: Locale, notes: Sequence[str] = (), buttons: Buttons = ()
) -> Message:
    name = f" ({shorten(job.name, 60)})" if job.name not in ("", job.message) else ""
    text = lines(
        f"{kinds.of(job).icon} " + bold(f"#{job.number}") + f" {shorten(job.message, 400)}{name}",
        _rule_and_nudges(job, locale),
        *time_off(job, now, locale),
        next_words(job, now, locale),
        *_for_whom(job, now, locale),
        _cost(job, now, locale),
        locale.tr("It may use {tools}.", tools=job.tools) if job.tools and kinds.of(job).uses_model else None,
        locale.tr("📎 Comes with what you sent.") if job.enclosure and job.enclosure.files else None,
        None if job.durable else locale.tr("It ends with this conversation, at /new."),
        *notes,
    )
    buttons = buttons or [[button(locale.tr("Manage"), Opens.DETAILS, job)]]
    return Message(text, buttons, Subject(About.JOB, job.id))


def added(job: Job, now: datetime, locale: Locale, notes: Sequence[str] = ()) -> Message:
    is_worth_trying = kinds.of(job).uses_model and jobs.repeats(job)
    try_it = [button(locale.tr("Run now"), Verb.RUN, job)] if is_worth_trying else []
    return card(job, now, locale, notes, [[*try_it, button(locale.tr("Undo"), Verb.REMOVE, job)]])


def removed(job: Job, locale: Locale) -> Message:
    undo = button(locale.tr("Undo"), Verb.RESTORE, job)
    return Message(locale.tr("🗑 Removed {title}", title=title(job)), [[undo]])


def unreadable(job: Job, locale: Locale) -> Message:
    text = locale.tr(
        "⚠️ I can't read {title}, so it did not run. It is kept: reschedule or delete it.", title=title(job)
    )
    return Message(text, [[button(locale.tr("Manage"), Opens.DETAILS, job)]])


def entry(job: Job, now: datetime, locale: Locale) -> Text:
    """The job as one item of a list."""
    heading = f"{kinds.of(job).icon} " + bold(title(job))
    when = f"{_rule_sentence(job, locale)} {next_words(job, now, locale, 1)}".rstrip()
    return lines(heading, when, *time_off(job, now, locale)[:2], maker(job, locale))


def taint_of(listed: Sequence[Job]) -> Taint | None:
    """A job that brings a message back has someone else's words in it."""
    return Taint() if any(job.quote_id or job.enclosure for job in listed) else None


def time_off(job: Job, now: datetime, locale: Locale) -> list[str]:
    if not (job.breaks and job.state == JobState.ACTIVE and jobs.is_readable(job)):
        return []
    zone = jobs.schedule_of(job).zone
    today, said = now.astimezone(zone).date(), []
    for start, end in breaks.ahead(job, now)[:MOST_BREAKS_SHOWN]:
        first, back = LocalDay(start.astimezone(zone).date(), today), end.astimezone(zone)
        last = LocalDay(back.date() - timedelta(days=1), today)
        if back.time() != time():
            said.append(locale.tr("Paused until {time}.", time=LocalTime(end, zone, now)))
        elif first == last:
            said.append(locale.tr("Not on {day}.", day=first))
        elif start <= now:
            said.append(locale.tr("Paused until {day}.", day=LocalDay(back.date(), today)))
        else:
            said.append(locale.tr("Not from {first} to {last}.", first=first, last=last))
    return said


def maker(job: Job, locale: Locale) -> str | None:
    return locale.tr("Made by {name}.", name=shorten(job.creator_name, 40)) if job.creator_name else None


def note_on(job: Job, verb: Verb, locale: Locale) -> str:
    """What a card does not show by itself of the action just taken."""
    match verb:
        case Verb.RUN if job.state == JobState.ACTIVE and not jobs.repeats(job):
            return locale.tr("Running it now. It will also come at its own time, unless you delete it.")
        case Verb.RUN:
            return locale.tr("Running it now.")
        case Verb.RESUME:
            return locale.tr("Resumed.")
        case Verb.SKIP:
            return locale.tr("Skipped one.")
        case Verb.RESTORE:
            return locale.tr("Restored.")
    return ""


def title(job: Job | Run, most: int = 60) -> str:
    name = job.name if isinstance(job, Job) else ""
    return f"#{job.number} {shorten(name or job.message, most)}"


def span(start: datetime, end: datetime) -> timedelta:
    """To the nearest minute, unless it is so short that seconds matter."""
    exact, minute = end - start, timedelta(minutes=1)
    return exact if exact < 2 * minute else round(exact / minute) * minute


def time_words(moment: datetime, zone: ZoneInfo, now: datetime, locale: Locale) -> str:
    """A clock time means nothing to someone whose zone is unknown, so they are told how far off it is."""
    if zone != zones.UNKNOWN:
        return locale.tr("{time} ({zone})", time=LocalTime(moment, zone, now), zone=zone)
    if moment > now:
        return locale.tr("in {span}", span=span(now, moment))
    return locale.tr("{span} ago", span=span(moment, now))


def listed_time(moment: datetime, zone: ZoneInfo, now: datetime, locale: Locale) -> str:
    """As `time_words`, without the zone's name."""
    if zone == zones.UNKNOWN:
        return time_words(moment, zone, now, locale)
    return locale.value(LocalTime(moment, zone, now))


def schedule_words(schedule: Schedule, locale: Locale) -> str:
    if isinstance(schedule, schedules.Every) and not schedule.until:
        return locale.value(schedule)
    return locale.tr("{schedule}, {zone}", schedule=schedule, zone=schedule.zone)


def rule(job: Job, locale: Locale) -> str:
    """The job's schedule in words."""
    if not jobs.is_readable(job):
        return locale.tr("Unreadable schedule")
    schedule = jobs.schedule_of(job)
    if jobs.in_own_time(job):
        return locale.tr("{schedule}, in each member's own time", schedule=schedule)
    if jobs.repeats(job):
        return schedule_words(schedule, locale)
    if schedule.zone == zones.UNKNOWN:
        return locale.tr("Once")
    return schedule_words(schedules.At(job.next_at, schedule.zone), locale)


def next_words(job: Job, now: datetime, locale: Locale, most: int = 3) -> str:
    """When it will really fire, or why it will not."""
    if job.state != JobState.ACTIVE:
        return locale.tr(STATES[job.state]) if job.state in STATES else ""
    if not jobs.is_readable(job):
        return locale.tr(STATES[JobState.UNREADABLE])
    schedule = jobs.schedule_of(job)
    if job.next_at <= now:
        return locale.tr("Due now.")
    if not jobs.repeats(job):
        return locale.tr("In {span}.", span=span(now, job.next_at))
    if schedule.zone == zones.UNKNOWN:
        return locale.tr("Next in {span}.", span=span(now, job.next_at))
    times = ", ".join(locale.value(LocalTime(at, schedule.zone, now)) for at in jobs.upcoming(job, most))
    if not times:
        return locale.tr(NO_ROUNDS)
    if isinstance(schedule, schedules.Every):  # its rule names no zone
        return locale.tr("Next: {times} ({zone})", times=times, zone=schedule.zone)
    return locale.tr("Next: {times}", times=times)


def _for_whom(job: Job, now: datetime, locale: Locale) -> Iterator[str]:
    if not job.rotation:
        if job.addressee and (job.addressee_id != job.creator_id or " @" in job.addressee):
            yield locale.tr("For {name}.", name=addressee(job, locale))
        return
    coming = rotations.coming(job, min(len(job.rotation), TURNS_SHOWN)) if jobs.is_readable(job) else []
    names = (who.name if who else locale.tr("everyone") for who in coming)
    yield locale.tr("In turn: {names}.", names=" → ".join(names))
    for who in job.rotation:
        if who.away and who.away[1] >= now.date():
            first, last = (LocalDay(day, now.date()) for day in who.away)
            yield locale.tr("{name} is away from {first} to {last}.", name=who.name, first=first, last=last)
    yield locale.tr('Reply with "swap @name", "away until Monday" or "add @name".')


def addressee(source: Job | Run, locale: Locale) -> str:
    return locale.tr("everyone") if source.addressee == "everyone" else source.addressee


def _rule_sentence(job: Job, locale: Locale) -> str:
    return locale.tr("{schedule}.", schedule=rule(job, locale))


def _rule_and_nudges(job: Job, locale: Locale) -> str:
    if not job.nudge_seconds:
        return _rule_sentence(job, locale)
    nudges = plural(
        "Again every {gap} until done, up to {count} time.",
        "Again every {gap} until done, up to {count} times.",
        kinds.MOST_NUDGES,
        gap=timedelta(seconds=job.nudge_seconds),
    )
    return f"{_rule_sentence(job, locale)} {locale.tr(nudges)}"


def _cost(job: Job, now: datetime, locale: Locale) -> str | None:
    if not (kinds.of(job).uses_model and job.state == JobState.ACTIVE and jobs.is_series(job)):
        return None
    daily = round(schedules.runs_per_day(jobs.schedule_of(job), now))
    cost = plural(
        "That is about {count:,} model run a day.", "That is about {count:,} model runs a day.", daily
    )
    return locale.tr(cost) if daily >= FREQUENT else None
