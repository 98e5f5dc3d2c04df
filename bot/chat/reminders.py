"""Answering a reminder, with its buttons or in words."""

from collections.abc import Sequence
from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.chat import orders
from bot.dialogue import answers, other_readings, reading, scheduling
from bot.dialogue.scene import Scene
from bot.telegram.outbox import Message
from bot.views import cards
from bot.views.reminders import SPANS, Done, Retry, Snooze, UndoDone, buttons, snoozed
from scheduler import agenda, jobs, reminders
from scheduler.phrases import Refusal
from scheduler.places.zones import UNKNOWN
from scheduler.reader import Reading, cues
from scheduler.reader.cues import Cue
from scheduler.schedules import At
from storage.models import About, Run, Subject

JUST_RUNG = timedelta(minutes=15)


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


def done_by_number(scene: Scene, number: int) -> None:
    entry = agenda.meant(scene.tx, scene.chat, number, scene.zone or UNKNOWN)
    runs = reminders.tick(scene.tx, scene.actor, entry.job_id, entry.at)
    answers.restate(scene.tx, scene.chat, runs)
    scene.say(f"✓ {cards.title(runs[-1])}", buttons(runs[-1], scene.locale))


def done_under_card(scene: Scene, job_id: int) -> bool:
    if not cues.is_only(scene.event.text, Cue.DONE):
        return False
    rung = (run for run in agenda.undone(scene.tx, scene.chat) if run.job_id == job_id)
    done_by_number(scene, (next(rung, None) or jobs.by_id(scene.tx, scene.chat, job_id)).number or 0)
    return True


def answer_latest(scene: Scene) -> bool:
    """In a private chat, "done" or a time straight after a reminder needs no reply to say which is meant."""
    event = scene.event
    if scene.chat.is_group or event.attachment or event.forwarded_at:
        return False
    if not ((row := scene.just_said(About.RUN)) and row.subject):
        return False
    if cues.is_only(event.text, Cue.DONE):
        return reply(scene, row.subject.id)
    if not row.run or row.run.outcome or event.sent_at - row.created_at >= JUST_RUNG:
        return False
    may_mean_the_series = row.run.job and cues.opens(event.text, Cue.MOVE)
    is_a_timer = reading.read(scene, event.text).is_request and not cues.has(event.text, Cue.JOB)
    is_snooze = reading.is_only_time(scene, event.text) and not (may_mean_the_series or is_a_timer)
    return is_snooze and reply(scene, row.subject.id)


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
