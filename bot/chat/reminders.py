"""A delivered reminder: its message, its nudges, and Done and Snooze, which act on that occurrence only."""

import re
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.chat import actions, requests
from bot.dialogue.scene import Scene, row_id
from bot.telegram import outbox
from bot.telegram.events import EventKind
from bot.telegram.outbox import Buttons, Message, button
from bot.telegram.text import Text, italic, lines, mention
from bot.views import cards
from scheduler import firing, jobs, runs
from scheduler.phrases import Refusal
from scheduler.schedules import At
from storage import deliveries
from storage.database import Transaction
from storage.models import About, Chat, Job, JobState, Kind, Run, Status, Subject

NAG = "nag"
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
    runs.finish(tx, run, Status.OK, run.message, sending=True)
    if run.nag_seconds:
        jobs.cancel_follow_ups(tx, run.job_id, NAG)  # only the latest occurrence keeps nagging
        _nag_again(tx, run, run.due_at, jobs.MOST_NUDGES)


def nag(tx: Transaction, chat: Chat, step: Run) -> None:
    _, run_id, left = step.message.split()
    run = tx.get(Run, int(run_id))
    # After downtime a nudge can fall due together with the next occurrence.
    if run is None or run.answered or runs.superseded(tx, run):
        runs.finish(tx, step, Status.SKIPPED, "No longer needed")
        return
    note = italic("This is the last nudge.") if left == "1" else None
    outbox.put(tx, chat, run.thread_id, message(run, note), run_id=step.id)
    runs.finish(tx, step, Status.OK, run.message, sending=True)
    _nag_again(tx, run, step.due_at, int(left) - 1)


def done(scene: Scene, run_id: str) -> None:
    _answer(scene, unanswered(scene, run_id), "✓ Done")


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
    run = unanswered(scene, run_id)
    _again(scene, run, At(scene.tx.now, ZoneInfo(run.zone)), run.kind, run.quote_id)
    _answer(scene, run, "Trying again.")


def unanswered(scene: Scene, run_id: str) -> Run:
    run, sender = scene.tx.get(Run, row_id(run_id)), scene.event.sender
    if run is None or run.chat_id != scene.chat.id:
        raise Refusal("That reminder is too old to change. Reply to it with /remind and a time.")
    if run.answered:
        raise Refusal(f"Already answered: {run.answered}")
    is_theirs = sender.id and sender.id in (run.creator_id, run.addressee_id)
    named = set() if run.addressee_id else set(run.addressee.lower().split())
    names_them = named & {"everyone", f"@{sender.username}".lower()}
    if not (is_theirs or names_them or scene.is_admin):
        raise Refusal("That reminder is someone else's.")
    return run


def _bring_back(scene: Scene, run: Run, schedule: At, *notes: str) -> None:
    agents_reply = scene.event.quote if run.kind == Kind.TASK else None
    quote_id = agents_reply.message_id if agents_reply else run.quote_id
    when = cards.time_words(schedule.moment, schedule.zone, actions.card_time(scene))
    # "Tomorrow" on a daily pill must not ask for it twice.
    if (series := run.job) and series.state == JobState.ACTIVE and series.next_at == schedule.moment:
        _answer(scene, run, f"💤 #{series.number} comes again {when} anyway.")
        return
    job = _again(scene, run, schedule, Kind.REMINDER, quote_id)
    _answer(scene, run, " ".join([f"💤 Again {when}, as #{job.number}.", *notes]), Subject(About.JOB, job.id))


def _again(scene: Scene, run: Run, schedule: At, kind: str, quote_id: int | None) -> Job:
    """A one-shot of its own, so that the series is left alone and /jobs shows it."""
    errand: dict[str, Any] = runs.errand(run) | {"kind": kind, "quote_id": quote_id, "request_id": None}
    del errand["chat_id"], errand["number"]
    return jobs.add(scene.tx, scene.chat, schedule, schedule.moment, **errand)


def _answer(scene: Scene, run: Run, note: str, subject: Subject | None = None) -> None:
    run.answered = note
    jobs.cancel_follow_ups(scene.tx, run.job_id, f"{NAG} {run.id} ")
    if scene.event.kind == EventKind.PRESS:
        scene.close(note)
        scene.tell(note)
    else:
        scene.say(note, subject=subject)


def _nag_again(tx: Transaction, run: Run, last_due: datetime, left: int) -> None:
    if left and run.nag_seconds:
        gap = timedelta(seconds=run.nag_seconds)
        jobs.follow_up(tx, run, f"{NAG} {run.id} {left}", last_due + gap * ((tx.now - last_due) // gap + 1))
