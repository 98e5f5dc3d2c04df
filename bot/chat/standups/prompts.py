"""The messages that ask for answers: the prompt and the nudge."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.chat.standups import timing
from bot.dialogue.scene import Setup
from bot.telegram.outbox import Message, button
from bot.telegram.text import Text, bold, join, lines, mention
from scheduler.wording import duration_words, zone_words
from storage.models import About, Subject
from storage.standups import Round

LINK_PREFIX = "standup-"


def title(round_: Round) -> str:
    return f"Standup for {timing.day_words(round_.day)}"


def numbered(questions: list[str]) -> Text:
    return lines(*(f"{number}. {question}" for number, question in enumerate(questions, 1)))


def subject(round_: Round) -> Subject:
    """Replies to a message with this subject are answers."""
    return Subject(About.ROUND, round_.id)


def prompt(setup: Setup, round_: Round, people: list[str], zone: ZoneInfo) -> Message:
    day = timing.day_at(round_.closes_at, zone)
    other_day = "" if day == round_.day else f" on {timing.day_words(day)}"
    deadline = f"{round_.closes_at.astimezone(zone):%H:%M}{other_day}, {zone_words(zone)}"
    text = lines(
        bold(title(round_)),
        _mentions(round_, people),
        numbered(round_.questions),
        f"Reply to this message by {deadline}.",
    )
    return _asking(setup, round_, text)


def nudge(setup: Setup, round_: Round, people: list[str], left: timedelta) -> Message:
    seconds = left.total_seconds()
    roughly = duration_words(seconds if seconds < 55 else 60 * round(seconds / 60))
    text = _mentions(round_, people) + f": the digest goes out in {roughly}. Reply to this message to answer."
    return _asking(setup, round_, text)


def _mentions(round_: Round, people: list[str]) -> Text:
    return join(", ", (mention(round_.attendance[person]["name"], int(person)) for person in people))


def _asking(setup: Setup, round_: Round, text: Text) -> Message:
    excuses = [button("Skip today", "round", "skip", round_.id), button("Away", "round", "away", round_.id)]
    link = f"https://t.me/{setup.username}?start={LINK_PREFIX}{round_.job_id}"
    return Message(text, [excuses, [{"text": "Answer privately", "url": link}]], subject(round_))
