"""Who takes part, and the card that shows it. A bot cannot list a group's members, so they join."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from bot.chat import cards
from bot.gateway import outbox
from bot.gateway.events import Sender
from bot.gateway.outbox import Message, button
from bot.gateway.text import bold, lines, shorten
from scheduler import jobs
from scheduler.jobs import Refusal
from scheduler.wording import date_words, duration_words, zone_words
from storage import deliveries
from storage.database import Transaction
from storage.models import Chat, JobState
from storage.standups import Member, Standup

MOST_MEMBERS = 2000
NAMES_ON_CARD = 60
NAME_LENGTH = 40


def name_of(sender: Sender) -> str:
    # With its "@", a name could ping someone from a list that must ping nobody.
    return shorten(sender.name.replace("@", ""), NAME_LENGTH) or "Someone"


def member(standup: Standup, person_id: int | None) -> Member | None:
    return next((member for member in standup.members if member.person_id == person_id), None)


def join(tx: Transaction, standup: Standup, sender: Sender) -> Member:
    if sender.id is None:
        raise Refusal(
            "You are posting anonymously, so I can't tell who you are. Use the buttons, or post as yourself."
        )
    if not (joined := member(standup, sender.id)):
        if len(standup.members) >= MOST_MEMBERS:
            raise Refusal(f"This standup is full, at {MOST_MEMBERS:,} members.")
        joined = Member(job_id=standup.job_id, person_id=sender.id, name="", joined_at=tx.now)
        standup.members.append(joined)
    joined.name = name_of(sender)
    return joined


def leave(standup: Standup, person_id: int | None) -> None:
    if leaving := member(standup, person_id):
        standup.members.remove(leaving)


def in_own_time(standup: Standup) -> bool:
    return jobs.schedule_of(standup.job).zone == cards.EARLIEST_ZONE


def refresh_card(tx: Transaction, chat: Chat, standup: Standup) -> None:
    rows = deliveries.about(tx, chat, _subject(standup))
    if rows and standup.job.state != JobState.REMOVED:
        outbox.rewrite(tx, chat, rows, card(tx, standup), shared=True)


def new_card(tx: Transaction, chat: Chat, standup: Standup) -> Message:
    """Only the newest card is kept current. The buttons of older ones still work."""
    for row in deliveries.about(tx, chat, _subject(standup)):
        row.subject = None
    return card(tx, standup)


def card(tx: Transaction, standup: Standup) -> Message:
    job, zone = standup.job, ZoneInfo(standup.zone)
    today = tx.now.astimezone(zone).date().isoformat()
    if own_time := in_own_time(standup):
        timing = (
            f"Digest at {standup.digest_time}, {zone_words(zone)}. Members set their zone with /timezone."
        )
    else:
        closing = (job.next_at + timedelta(seconds=standup.window_seconds)).astimezone(
            jobs.schedule_of(job).zone
        )
        timing = f"Digest {duration_words(standup.window_seconds)} later, at {closing:%H:%M}."
    names = [m.name + (f" (back {_day(m.back_on)})" if m.back_on > today else "") for m in standup.members]
    more = f" and {len(names) - NAMES_ON_CARD} more" if len(names) > NAMES_ON_CARD else ""
    days_off = [_day(day) for day in standup.days_off if day >= today]
    text = lines(
        "👥 " + bold(f"#{job.number} Standup"),
        f"{cards.rule(job)}. {timing}",
        cards.next_words(job, tx.now),
        f"No standup on {', '.join(days_off)}." if days_off else None,
        *(f"{number}. {question}" for number, question in enumerate(standup.questions, 1)),
        f"In ({len(names)}): {', '.join(names[:NAMES_ON_CARD])}{more}"
        if names
        else "Nobody is in yet. Tap Join.",
    )
    controls = [
        {"Join": "join", "Leave": "leave"},
        {"Questions": "questions", "Schedule": "schedule"}
        | ({"Digest time": "digest"} if own_time else {"Window": "window"}),
        {"Same time for all": "together"} if own_time else {"Each in their own time": "apart"},
        ({"Pause": "pause"} if job.state == JobState.ACTIVE else {"Resume": "resume"})
        | {"Start now": "start", "Export": "export", "Delete": "delete"},
    ]
    buttons = [
        [button(label, "standup", action, job.id) for label, action in row.items()] for row in controls
    ]
    return Message(text, buttons, _subject(standup))


def _subject(standup: Standup) -> str:
    return f"standup:{standup.job_id}"


def _day(day: str) -> str:
    return date_words(date.fromisoformat(day), year=False)
