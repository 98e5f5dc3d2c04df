"""A standup's card: its settings, its roster and the buttons that change them, kept current."""

from datetime import date, datetime

from sqlalchemy import select

from bot.chat.standups import prompts, timing
from bot.i18n import ENGLISH
from bot.telegram import outbox
from bot.telegram.outbox import Buttons, Message, button
from bot.telegram.text import bold, lines, shorten
from bot.views import cards
from scheduler import jobs
from scheduler.wording import duration_words, moment_words, zone_words
from storage import deliveries
from storage.database import Transaction
from storage.models import About, Chat, JobState, Subject
from storage.standups import Member, Round, Standup

NEXT_SHOWN = 3
# The lists are cut so that the card stays one message.
NAMES_SHOWN = 25
DAYS_OFF_SHOWN = 10
ABSENCE_LENGTH = 26


def new(tx: Transaction, chat: Chat, standup: Standup) -> Message:
    """Only the newest card is kept current. The buttons of older ones still work."""
    for row in deliveries.about(tx, chat, _subject(standup)):
        row.subject = None
    return _message(tx, standup)


def refresh(tx: Transaction, chat: Chat, standup: Standup) -> None:
    if standup.job.state != JobState.UNREADABLE and (rows := deliveries.about(tx, chat, _subject(standup))):
        outbox.rewrite(tx, chat, rows, _message(tx, standup), shared=True)


def _subject(standup: Standup) -> Subject:
    return Subject(About.STANDUP, standup.job_id)


def _message(tx: Transaction, standup: Standup) -> Message:
    job = standup.job
    if job.state == JobState.REMOVED:
        return cards.removed(job, ENGLISH)
    today = timing.day_at(tx.now, timing.home_zone(standup))
    days_off = [timing.day_words(day, tx.now) for day in standup.days_off if day >= today]
    coming = _coming(tx, standup)
    text = lines(
        "👥 " + bold(f"#{job.number} Standup"),
        f"{cards.rule(job, ENGLISH)}. {_digest_words(tx, standup, coming[0] if coming else job.next_at)}",
        _kept_digest_words(tx, standup),
        _next_words(tx, standup, coming),
        f"No standup on {_some(days_off, DAYS_OFF_SHOWN)}." if days_off else None,
        prompts.numbered(standup.questions),
        _roster_words(tx, standup, today),
    )
    return Message(text, _buttons(standup), _subject(standup))


def _coming(tx: Transaction, standup: Standup) -> list[datetime]:
    """The starts of the next rounds that will really ask someone."""
    job = standup.job
    since = tx.now - 2 * timing.ROUND_THE_WORLD
    recent = tx.execute(
        select(Round.day, Round.opened_at, Round.has_asked).where(
            Round.job_id == job.id, Round.opened_at > since
        )
    ).all()
    waiting = [opened_at for _, opened_at, has_asked in recent if not has_asked]
    taken = {day for day, *_ in recent}
    zone = jobs.schedule_of(job).zone
    scheduled = jobs.upcoming(job, NEXT_SHOWN + len(taken)) if job.state == JobState.ACTIVE else []
    return sorted([*waiting, *(start for start in scheduled if timing.day_at(start, zone) not in taken)])


def _next_words(tx: Transaction, standup: Standup, coming: list[datetime]) -> str:
    if not coming:
        return ENGLISH.tr(cards.STATES.get(standup.job.state, cards.NO_ROUNDS))
    zone = jobs.schedule_of(standup.job).zone
    return "Next: " + ", ".join(moment_words(start, zone, tx.now) for start in coming[:NEXT_SHOWN])


def _digest_words(tx: Transaction, standup: Standup, start: datetime) -> str:
    round_, zone = timing.round_at(tx, standup, start), timing.home_zone(standup)
    due = round_.closes_at.astimezone(zone)
    if not round_.own_time:
        return f"Digest {duration_words(standup.window_seconds)} later, at {due:%H:%M}."
    days_later = (due.date() - date.fromisoformat(round_.day)).days
    later = {0: "", 1: " the next day"}.get(days_later, f" {days_later} days later")
    return f"Digest at {due:%H:%M}{later}, {zone_words(zone)}. Members set their zone with /timezone."


def _kept_digest_words(tx: Transaction, standup: Standup) -> str | None:
    """The round in hand keeps its end when the window is shortened."""
    round_ = tx.scalar(select(Round).filter_by(job_id=standup.job_id, closed_at=None, own_time=None))
    if not round_ or (round_.closes_at - round_.opened_at).total_seconds() <= standup.window_seconds:
        return None
    return f"This round's digest stays at {round_.closes_at.astimezone(timing.home_zone(standup)):%H:%M}."


def _roster_words(tx: Transaction, standup: Standup, today: str) -> str:
    names = [member.name + _absence_words(member, today, tx.now) for member in standup.members]
    return f"In ({len(names)}): {_some(names, NAMES_SHOWN)}" if names else "Nobody is in yet. Tap Join."


def _absence_words(member: Member, today: str, now: datetime) -> str:
    if member.back_on > today:
        return f" (back {timing.day_words(member.back_on, now)})"
    coming = [day for day in member.days_away if day >= today]
    return f" (skips {shorten(timing.days_words(coming, now), ABSENCE_LENGTH)})" if coming else ""


def _some(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def _buttons(standup: Standup) -> Buttons:
    if timing.in_own_time(standup):
        deadline, mode = ("Digest time", "digest"), ("Same time for all", "together")
    else:
        deadline, mode = ("Window", "window"), ("Each in their own time", "apart")
    state = ("Pause", "pause") if standup.job.state == JobState.ACTIVE else ("Resume", "resume")
    rows = [
        [("Join", "join"), ("Leave", "leave")],
        [("Questions", "questions"), ("Schedule", "schedule"), deadline],
        [mode],
        [state, ("Start now", "start"), ("Export", "export"), ("Delete", "delete")],
    ]
    return [[button(label, "standup", action, standup.job_id) for label, action in row] for row in rows]
