"""The pages of /jobs: the list, and each job with its buttons."""

from collections.abc import Sequence
from datetime import date, datetime

from bot.i18n import Locale
from bot.telegram.buttons import Press, RowId, in_rows
from bot.telegram.outbox import Message
from bot.telegram.text import join, shorten
from bot.views import agenda, cards, runs
from bot.views.cards import Opens
from scheduler import jobs, kinds
from scheduler.agenda import Fate
from scheduler.jobs import Verb, breaks
from scheduler.phrases import plural
from storage.base import Json
from storage.models import About, Job, JobState, Run, Subject

PAGE = 8
CARRIED_BYTES = 56  # of a search, from page to page: a button's data has room for 64


class TurnTo(Press):
    verb = "jobs"
    page: RowId
    words: str | None = None  # that were searched for


def listing(found: Sequence[Job], words: str, page: int, now: datetime, locale: Locale) -> Message:
    if words and not found:
        none = locale.tr("No job has “{words}” in it.", words=shorten(words, 60))
        return Message(none, [[TurnTo(page=0).button(locale.tr("All jobs"))]])
    if not found:
        return Message(locale.tr('No jobs here yet. Try "/remind tomorrow at 9 call the bank".'))
    total, last = len(found), (len(found) - 1) // PAGE
    page = min(page, last)
    shown = found[page * PAGE : (page + 1) * PAGE]
    entries = [cards.entry(job, now, locale) for job in shown]
    position = plural(
        "Page {page} of {pages}, {count} job.",
        "Page {page} of {pages}, {count} jobs.",
        total,
        page=page + 1,
        pages=last + 1,
    )
    text = join("\n\n", [*entries, locale.tr(position)] if last else entries)
    openers = [cards.button(f"#{job.number}", Opens.DETAILS, job) for job in shown]
    arrows = [(locale.tr("◀ Previous"), page - 1), (locale.tr("Next ▶"), page + 1)]
    carried = words.replace(":", " ").encode()[:CARRIED_BYTES].decode(errors="ignore") or None
    paging = [TurnTo(page=to, words=carried).button(label) for label, to in arrows if 0 <= to <= last]
    return Message(text, [*in_rows(openers, 4), paging], Subject(About.JOBS), taint=cards.taint_of(shown))


def details(
    job: Job, recent: Sequence[Run], record: dict[date, list[Fate]], now: datetime, locale: Locale
) -> Message:
    notes = [locale.tr("Tokens used: {tokens:,}", tokens=job.tokens)] if job.tokens else []
    notes += filter(None, [cards.maker(job, locale)])
    if len(record) > 1:
        notes += agenda.record(record, now.astimezone(jobs.schedule_of(job).zone).date(), locale)
    if recent:
        notes += ["\n" + locale.tr("Recent runs:"), *(_run_line(run, now, locale) for run in recent)]
    always = [
        cards.button(locale.tr("Reschedule"), Opens.NEW_TIME, job),
        cards.button(locale.tr("Delete"), Verb.REMOVE, job),
        TurnTo(page=0).button(locale.tr("All jobs")),
    ]
    return cards.card(job, now, locale, notes, [_controls(job, now, locale), always])


def ask_for_time(job: Job, locale: Locale) -> str:
    title = cards.title(job)
    if kinds.of(job).has_rounds or jobs.is_series(job):
        return locale.tr('When should {title} run? Such as "10am" or "weekdays at 9:30".', title=title)
    return locale.tr('When should {title} run? Such as "5pm" or "tomorrow at 10".', title=title)


def _controls(job: Job, now: datetime, locale: Locale) -> list[Json]:
    if job.state == JobState.UNREADABLE:
        return []
    run_now = cards.button(locale.tr("Run now"), Verb.RUN, job)
    resume = cards.button(locale.tr("Resume"), Verb.RESUME, job)
    if job.state != JobState.ACTIVE or breaks.current(job, now):
        return [resume, run_now]
    skip = [cards.button(locale.tr("Skip next"), Verb.SKIP, job)] if jobs.is_series(job) else []
    return [
        cards.button(locale.tr("Pause"), Verb.PAUSE, job),
        *([resume] if breaks.ahead(job, now) else skip),
        run_now,
    ]


def _run_line(run: Run, now: datetime, locale: Locale) -> str:
    """A reminder's result is its own message, which the card shows already."""
    result = "" if kinds.of(run).takes_nudges else shorten(runs.result(run, locale), 60)
    return runs.line(run, now, locale) + (f" · {result}" if result else "")
