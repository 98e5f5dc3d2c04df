"""A delivered reminder: its message, its nudges, and Done and Snooze, which act on that occurrence only."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.chat import requests
from bot.dialogue import scheduling
from bot.dialogue.scene import Scene, row_id
from bot.telegram import outbox
from bot.telegram.events import EventKind
from bot.telegram.outbox import Buttons, Message, button
from bot.telegram.text import Text, italic, lines, mention
from bot.views import cards
from scheduler import firing, reminders
from scheduler.phrases import Refusal
from scheduler.schedules import At
from storage import deliveries
from storage.database import Transaction
from storage.models import About, Chat, Kind, Run, Subject

LATE = timedelta(minutes=1)
SNOOZES = {"10 min": timedelta(minutes=10), "1 h": timedelta(hours=1)}
TOMORROW = "Tomorrow"
_ASIDES = (
    r"(?:[^\w✅?]|\b(?:ok|okay|yes|yep|i|it['’]?s|all|already|just|now|please|thanks|thank you|thx)\b)*+"
)
DONE = re.compile(rf"(?i){_ASIDES}(?:done|(?:did|took) it|finished|✅|stop nagging(?: me)?){_ASIDES}")
STOP = re.compile(rf"(?i){_ASIDES}(?:stop|cancel|enough)(?: it| this| that)?{_ASIDES}")


def buttons(run: Run) -> Buttons:
    return [
        [
            button("Done", "done", run.id),
            *(button(label, "snooze", run.id, label) for label in (*SNOOZES, TOMORROW)),
        ]
    ]


def addressed(run: Run, text: Text | str) -> Text:
    """In a group, the text opens with whom it is for."""
    if not run.addressee:
        return Text() + text
    whom = mention(run.addressee, run.addressee_id) if run.addressee_id else Text(run.addressee)
    return whom + ": " + text


def lateness(run: Run, now: datetime) -> Text | None:
    if now - run.due_at < LATE and not run.missed:
        return None
    note = f"Late: this was due {cards.time_words(run.due_at, ZoneInfo(run.zone), now)}."
    if run.missed:
        at_least = "At least " if run.missed == firing.MOST_MISSED else ""
        note += f" {at_least}{run.missed} more {'was' if run.missed == 1 else 'were'} missed."
    return italic(note)


def message(run: Run, *notes: Text | str | None) -> Message:
    text = lines("⏰ " + addressed(run, run.message), *notes)
    return Message(text, buttons(run), Subject(About.RUN, run.id), reply_to=run.quote_id)


def deliver(tx: Transaction, chat: Chat, run: Run) -> None:
    outbox.put(tx, chat, run.thread_id, message(run, lateness(run, tx.now)), run_id=run.id)
    reminders.ring(tx, run)


def nag(tx: Transaction, chat: Chat, step: Run) -> None:
    if run := reminders.nudge(tx, step):
        note = italic("This is the last nudge.") if run.nudges_sent == reminders.MOST_NUDGES else None
        outbox.put(tx, chat, run.thread_id, message(run, note), run_id=step.id)


def done(scene: Scene, run_id: str) -> None:
    reminders.done(scene.tx, scene.actor, unanswered(scene, run_id))
    _answer(scene, "✓ Done")


def snooze(scene: Scene, run_id: str, label: str) -> None:
    run, pressed_at = unanswered(scene, run_id), scene.event.sent_at
    zone = scene.zone or ZoneInfo(run.zone)
    if label in SNOOZES:
        moment = pressed_at + SNOOZES[label]
    else:
        tomorrow = pressed_at.astimezone(zone).date() + timedelta(days=1)
        was = run.due_at.astimezone(zone)
        moment = datetime.combine(tomorrow, time(was.hour, was.minute), zone)
    _bring_back(scene, run, At(moment, zone))


def reply(scene: Scene, run_id: str) -> bool:
    """Takes "done", or time words, in reply to a reminder. False for anything else."""
    run = scene.tx.get(Run, row_id(run_id))
    if run is None or not (run.kind == Kind.REMINDER or run.one_shot):
        return False
    text = scene.event.text
    if DONE.fullmatch(text) or (run.one_shot and STOP.fullmatch(text)):
        done(scene, run_id)
        return True
    if not requests.is_only_time(scene, text):
        return False
    run = unanswered(scene, run_id)
    if reading := requests.settle(scene, requests.read(scene, text, scene.event.answers)):
        if not isinstance(reading.schedule, At):
            raise Refusal("A reply brings this back once. To change a series, use /jobs.")
        _bring_back(scene, run, reading.schedule, *map(scene.locale.tr, reading.assumed))
    return True


def done_with_latest(scene: Scene) -> bool:
    """In a private chat, "done" straight after a reminder needs no reply to say which is meant."""
    if scene.chat.is_group or scene.event.quote or not DONE.fullmatch(scene.event.text):
        return False
    for row in deliveries.latest(scene.tx, scene.chat, 1):
        topic, _, run_id = str(row.subject).partition(":")
        if topic == "run" and row.thread_id == scene.event.thread_id:
            return reply(scene, run_id)
    return False


def retry(scene: Scene, run_id: str) -> None:
    """Runs a one-shot task again, after the model had failed it."""
    reminders.retry(scene.tx, scene.actor, unanswered(scene, run_id))
    _answer(scene, "Trying again.")


def unanswered(scene: Scene, run_id: str) -> Run:
    return reminders.unanswered(scene.tx, scene.actor, row_id(run_id))


def _bring_back(scene: Scene, run: Run, schedule: At, *notes: str) -> None:
    quote = scene.event.quote
    job = reminders.snooze(scene.tx, scene.actor, run, schedule, quote.message_id if quote else None)
    when = cards.time_words(schedule.moment, schedule.zone, scheduling.card_time(scene))
    if job.id == run.job_id:
        _answer(scene, f"💤 #{job.number} comes again {when} anyway.")
    else:
        _answer(scene, " ".join([f"💤 Again {when}, as #{job.number}.", *notes]), Subject(About.JOB, job.id))


def _answer(scene: Scene, note: str, subject: Subject | None = None) -> None:
    if scene.event.kind == EventKind.PRESS:
        scene.close(note)
        scene.tell(note)
    else:
        scene.say(note, subject=subject)
