"""Reminders asked for in plain words. The reader does the work, so none of this needs a model."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.chat import actions, questions, timezones
from bot.chat.actions import Draft
from bot.chat.cards import schedule_words
from bot.chat.scene import UTC_ZONE, Scene
from bot.gateway.events import Event, Happening, Sender
from bot.gateway.text import shorten
from scheduler import jobs, reader, schedules
from scheduler.jobs import Refusal
from scheduler.reader import Reading
from scheduler.schedules import ScheduleError
from storage.models import Job, Kind, Question

EXAMPLE = "/remind tomorrow at 6pm call Mum"
QUOTED_LENGTH = 1000
MOST_ANSWERS = 8
# What may surround time words that are meant on their own: "snooze until monday please".
FILLER = re.compile(
    r"(?i)(?:\W|\b(?:snooze|again|later|please|it|this|that|me|move|make|to|until|till|for|instead|ok)\b)*"
)


_read = lru_cache(maxsize=128)(reader.read)  # several steps look at the same message


def read(scene: Scene, text: str, answers: Sequence[str] = (), zone: ZoneInfo | None = None) -> Reading:
    return _read(text, scene.event.sent_at, zone or scene.zone or UTC_ZONE, tuple(answers))


def read_message(scene: Scene) -> Reading:
    event, text = scene.event, scene.event.text
    if named := _named(event):
        text = text.replace(named.name, "@someone", 1)
    if event.command == "remind" and not read(scene, text).is_request:
        text = f"/remind {text}"
    return read(scene, text, event.answers)


def read_change(scene: Scene, job: Job, words: Sequence[str], zone: ZoneInfo | None = None) -> Reading:
    """Reads new time words for a job. A bare "10am" keeps the days that it has, and so its repeating."""
    alone = read(scene, words[0], words[1:], zone)
    try:
        old = jobs.schedule_of(job)
    except ScheduleError:
        return alone
    if not jobs.repeats(job) or (alone.schedule and alone.schedule.kind != "at"):
        return alone
    # The rule's own description serves as the sentence to amend, if it reads back as that rule.
    described = read(scene, old.describe(), zone=old.zone).schedule
    if described and schedules.upcoming(described, scene.tx.now, 3) == schedules.upcoming(
        old, scene.tx.now, 3
    ):
        amended = read(scene, old.describe(), words, zone or old.zone)
        if amended.question or (amended.schedule and amended.schedule.kind != "at"):
            return replace(amended, needs_zone=False)
    raise Refusal(f'#{job.number} repeats, so give its whole new schedule, such as "every Friday at 10am".')


def is_only_time(scene: Scene, text: str) -> bool:
    reading = read(scene, text)
    return reading.has_time and FILLER.fullmatch(reading.message) is not None


def settle(scene: Scene, reading: Reading) -> Reading | None:
    """Returns a reading that has its schedule. Otherwise asks, and the answer brings the event back."""
    if reading.needs_zone and not scene.zone:
        timezones.ask_first(scene)
    elif question := reading.question:
        if len(scene.event.answers) >= MOST_ANSWERS:
            raise Refusal(f"I still can't work out the time, so nothing was scheduled. Try: {EXAMPLE}")
        questions.ask(
            scene, "when", question.text, question.choices, takes_text=True, event=scene.event.stored()
        )
    else:
        return reading
    return None


def answer_when(scene: Scene, question: Question, text: str) -> bool:
    request = questions.waiting_event(question)
    answers = (*request.answers, text)
    if scene.event.kind != Happening.PRESS and not read(scene, request.text, answers).has_time:
        return False
    # "In ten minutes" counts from the answer.
    scene.replays.append(request.but(answers=answers, sent_at=scene.event.sent_at))
    return True


def remind(scene: Scene, notes: Sequence[str] = ()) -> None:
    event = scene.event = scene.event.but(command="remind")
    if not event.text and not event.quote:
        raise Refusal(f"Tell me what and when, such as:\n{EXAMPLE}\nOr send /remind in reply to a message.")
    if not (reading := settle(scene, read_message(scene))):
        return
    assert reading.schedule
    message, quote = reading.message, event.quote
    # Replying is also how one addresses the bot, so its own message is meant only if nothing else is named.
    if quote and (not quote.from_bot or FILLER.fullmatch(message)):
        quoted = f"“{shorten(quote.text, QUOTED_LENGTH)}”" if quote.text else "This message"
        message = quoted if FILLER.fullmatch(message) else f"{message}\n{quoted}"
    else:
        quote = None
    draft = Draft(
        reading.schedule,
        message or "Reminder",
        Kind.REMINDER,
        nag_seconds=reading.nag_seconds,
        addressee=addressee(scene, reading),
        quote_id=quote.message_id if quote else None,
        notes=[*reading.assumed, *notes],
    )
    actions.add(scene, draft, actions.earlier_version(scene, draft))


def addressee(scene: Scene, reading: Reading) -> Sender | None:
    if not reading.addressee or not scene.chat.is_group:
        return None
    return _named(scene.event) or Sender(
        name=reading.addressee if reading.addressee[0] == "@" else "everyone"
    )


def offer(scene: Scene, text: str) -> None:
    """Follows `text` with the reader's own reading of the message, to be taken up with a tap."""
    reading = read_message(scene)
    if reading.schedule and (scene.zone or not reading.needs_zone):
        words = shorten(reading.message or "Reminder", 200)
        text += f"\nI read it as: {words}. {schedule_words(reading.schedule)}."
        label = f"Schedule: {shorten(reading.schedule.describe(), 45)}"
    else:
        label = "Set a reminder"
    questions.ask(scene, "offer", text, [label], event=scene.event.stored())


def answer_offer(scene: Scene, question: Question, text: str) -> bool:
    if text not in question.choices:
        return False
    scene.replays.append(questions.waiting_event(question).but(command="remind"))
    return True


def _named(event: Event) -> Sender | None:
    """Whom "remind Ann to…" means, when Ann has no username and was picked from the list."""
    return next(
        (m for m in event.mentions if re.search(rf"(?i)(^|remind\s+){re.escape(m.name)}", event.text)), None
    )
