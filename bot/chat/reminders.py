"""Answering a reminder, with its buttons or in words."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from bot.chat import orders
from bot.dialogue import answers, other_readings, reading, scheduling
from bot.dialogue.scene import Scene
from bot.telegram.outbox import Message
from bot.views.reminders import SPANS, Done, Retry, Snooze, UndoDone, snoozed
from scheduler import reminders
from scheduler.phrases import Refusal
from scheduler.reader import Reading, cues
from scheduler.reader.cues import Cue
from scheduler.schedules import At
from storage import deliveries
from storage.models import About, Run, Subject


def done(scene: Scene, press: Done) -> None:
    _confirm(scene, reminders.done(scene.tx, scene.actor, press.run_id), scene.locale.tr("✓ Done"))


def undo(scene: Scene, press: UndoDone) -> None:
    _confirm(scene, reminders.undo(scene.tx, scene.actor, press.run_id), scene.locale.tr("Not done."))


def snooze(scene: Scene, press: Snooze) -> None:
    run, pressed_at = reminders.unanswered(scene.tx, scene.actor, press.run_id), scene.event.sent_at
    zone = scene.zone or ZoneInfo(run.zone)
    span = SPANS.get(press.delay)
    _bring_back(
        scene, run, At(pressed_at + span, zone) if span else reminders.tomorrow(run, pressed_at, zone)
    )


def retry(scene: Scene, press: Retry) -> None:
    reminders.retry(scene.tx, scene.actor, press.run_id)
    scene.close(note := scene.locale.tr("Trying again."))
    scene.tell(note)


def reply(scene: Scene, run_id: int) -> bool:
    """Takes "done", or time words, in reply to a reminder. False for anything else."""
    run, text = scene.tx.get(Run, run_id), scene.event.text
    if run and orders.about_series(scene, run):
        return True
    if run is None or not reminders.is_answerable(run):
        return False
    if cues.is_only(text, Cue.DONE) or (run.one_shot and cues.is_only(text, Cue.STOP)):
        done(scene, Done(run_id=run_id))
        return True
    if not reading.is_only_time(scene, text):
        return False
    reminders.unanswered(scene.tx, scene.actor, run_id)
    if read := reading.settle(scene, reading.read(scene, text, scene.event.answers)):
        if not isinstance(read.schedule, At):
            raise Refusal("A reply brings this back once. To change a series, use /jobs.")
        _bring_back(scene, run, read.schedule, read)
    return True


def done_with_latest(scene: Scene) -> bool:
    """In a private chat, "done" straight after a reminder needs no reply to say which is meant."""
    if scene.chat.is_group or scene.event.quote or not cues.is_only(scene.event.text, Cue.DONE):
        return False
    for row in deliveries.latest(scene.tx, scene.chat, 1):
        if row.subject and row.subject.about == About.RUN and row.thread_id == scene.event.thread_id:
            return reply(scene, row.subject.id)
    return False


def _bring_back(scene: Scene, run: Run, until: At, read: Reading | None = None) -> None:
    quote, locale = scene.event.quote, scene.locale
    job = reminders.snooze(scene.tx, scene.actor, run.id, until, quote.message_id if quote else None)
    note = snoozed(run, job, until, scheduling.card_time(scene), locale)
    answers.restate(scene.tx, scene.chat, [run], note)
    if read and job.id != run.job_id:  # a reply to this note must not move the series
        said = Message(" ".join([note, *map(locale.tr, read.assumed)]), subject=Subject(About.JOB, job.id))
        scene.send(other_readings.on_card(scene, job, said, read.others))
    else:
        scene.tell(note)


def _confirm(scene: Scene, runs: Sequence[Run], note: str) -> None:
    answers.restate(scene.tx, scene.chat, runs)
    scene.tell(note)
