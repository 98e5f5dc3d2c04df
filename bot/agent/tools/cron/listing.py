"""A chat's jobs and runs, as the `cron` tool shows them to the model."""

from collections.abc import Sized
from contextlib import suppress
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.agent.calls import Call, SpokenCall, ToolError
from bot.agent.outside import taint_of_message
from bot.agent.tools.cron.arguments import CronArguments, job_number
from bot.agent.transcript import Effect
from bot.i18n import ENGLISH
from bot.telegram.text import shorten
from bot.views import cards
from bot.views import runs as run_views
from scheduler import agenda, jobs, runs
from scheduler.agenda import Entry, Fate
from scheduler.phrases import LocalTime
from scheduler.places.zones import UNKNOWN
from scheduler.reader import parts
from scheduler.schedules.clock import FIRST_YEAR, LAST_YEAR, midnight
from storage.models import Job, JobState, Kind, Status, Taint

MOST_LISTED = 50
MOST_RUNS = 10


def of_search(call: SpokenCall, arguments: CronArguments) -> str:
    if not arguments.when:
        return of_jobs(call, arguments.message)
    call.transcript.effects.append(Effect.LOOKED)
    zone = call.scene.zone or UNKNOWN
    first, last = _period(arguments.when, call.tx.now, zone)
    start, end = midnight(first, zone), midnight(last + timedelta(days=1), zone)
    entries = agenda.between(call.tx, call.chat, start, end, arguments.message)
    listed = [_occurrence(call, entry, zone) for entry in entries[:MOST_LISTED]] or ["Nothing."]
    return "\n".join([f"From {first} to {last}, {zone.key}:", *listed, *_more(entries)])


def of_jobs(call: Call, words: str = "") -> str:
    """Soonest first, and then what has rung and is not done."""
    call.transcript.effects.append(Effect.LOOKED)
    found, is_wanted = jobs.search(call.tx, call.chat, words), jobs.matcher(words)
    if words and not found and (everything := jobs.search(call.tx, call.chat)):
        found, heading = everything, ["No job has those words. These are all:"]
    else:
        heading = [] if found else ["This chat has no jobs."]
    left = [run for run in agenda.undone(call.tx, call.chat) if is_wanted(run)][-MOST_RUNS:]
    listed = [line(call, job) for job in found[:MOST_LISTED]]
    undone = [_occurrence(call, Entry(run.due_at, run), ZoneInfo(run.zone)) for run in left]
    return "\n".join([*heading, *listed, *_more(found), *undone])


def of_runs(call: Call, job_id: str) -> str:
    transcript, listed = call.transcript, []
    transcript.effects.append(Effect.LOOKED)
    for run in runs.history(call.tx, call.chat, MOST_RUNS, job_number(job_id) if job_id else None):
        may_quote_a_page = run.kind == Kind.TASK and run.status == Status.OK
        transcript.outside = transcript.outside.with_taint(
            Taint() if may_quote_a_page else taint_of_message(run)
        )
        fields = cards.title(run), run_views.line(run, call.tx.now, ENGLISH), run_views.result(run, ENGLISH)
        listed.append(" | ".join(fields))
    return "\n".join(listed) or "No runs yet."


def line(call: Call, job: Job) -> str:
    call.transcript.outside = call.transcript.outside.with_taint(taint_of_message(job))
    words = f"{job.name}: {job.message}" if job.name else job.message
    fields = [f"job_id {job.number}", job.kind, shorten(words, 160), cards.rule(job, ENGLISH), job.state]
    if job.state == JobState.ACTIVE:
        fields.append(cards.next_words(job, call.tx.now, ENGLISH, 1))
    return " | ".join(fields)


def _occurrence(call: Call, entry: Entry, zone: ZoneInfo) -> str:
    source = entry.source
    call.transcript.outside = call.transcript.outside.with_taint(taint_of_message(source))
    fate = "rang, not done" if entry.fate == Fate.LEFT else entry.fate
    when = ENGLISH.value(LocalTime(entry.at, zone, call.tx.now)) + (" and often after" * entry.is_frequent)
    return " | ".join([f"job_id {source.number}", source.kind, shorten(source.message, 160), when, fate])


def _more(found: Sized) -> list[str]:
    more = len(found) - MOST_LISTED
    return [f"…and {more} more. Narrow the list with message or when."] if more > 0 else []


def _period(words: str, now: datetime, zone: ZoneInfo) -> tuple[date, date]:
    """The reader knows only days to come, so most of the past is given by dates."""
    today = now.astimezone(zone).date()
    days_ago = {"yesterday": (1, 1), "last week": (today.weekday() + 7, today.weekday() + 1)}
    if ago := days_ago.get(words.strip().lower()):
        return today - timedelta(ago[0]), today - timedelta(ago[1])
    with suppress(ValueError):
        named = [date.fromisoformat(each.strip()) for each in words.split("/")]
        if all(FIRST_YEAR < day.year < LAST_YEAR for day in named):
            return min(named), max(named)
    if days := parts.days(words, now, zone):
        return days[0], days[-1]
    raise ToolError(f"Give `when` as days, such as 'today', or dates: {today - timedelta(days=7)}/{today}.")
