"""What a person may do to a job, and the card that says it was done. Commands, buttons and tools share it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from difflib import SequenceMatcher

from bot.dialogue import other_readings, questions
from bot.dialogue.scene import Scene, row_id
from bot.telegram.outbox import Message
from bot.views import cards
from scheduler import jobs
from scheduler.jobs import Change, Draft
from scheduler.schedules import Every, Schedule
from storage.models import Job, JobState, Run

JUST_NOW = timedelta(seconds=5)


def add(
    scene: Scene,
    draft: Draft,
    replacing: Job | None = None,
    notes: Sequence[str] = (),
    others: Sequence[Schedule] = (),
) -> Job:
    """Stores the draft and shows its card. An edited request replaces the job that it made before."""
    draft = replace(draft, request_text=scene.event.text)
    questions.withdraw(scene)
    if replacing:
        _show_edited(scene, jobs.replace(scene.tx, scene.actor, replacing, draft), notes, others)
        return replacing
    job = jobs.add(scene.tx, scene.actor, draft)
    scene.send(other_readings.on_card(scene, job, cards.added(job, card_time(scene), notes), others))
    return job


def reword(scene: Scene, job: Job, message: str) -> None:
    """For an edit that says nothing new about the time, which stays wherever it has been moved since."""
    _show_edited(scene, jobs.change(scene.tx, scene.actor, job, Change(message=message)))


def _show_edited(scene: Scene, job: Job, notes: Sequence[str] = (), others: Sequence[Schedule] = ()) -> None:
    card = cards.card(job, scene.tx.now, [*notes, "Changed to match your edit."])
    scene.send(other_readings.on_card(scene, job, card, others))


def card_time(scene: Scene) -> datetime:
    """Telegram dates a message to the whole second, which would show "in 10 seconds" as 9."""
    return scene.asked_at if abs(scene.tx.now - scene.asked_at) < JUST_NOW else scene.tx.now


def made_by_request(scene: Scene) -> Sequence[Job]:
    """The jobs that this very message has made before."""
    message_id = scene.event.message_id
    return jobs.listing(scene.tx, scene.chat, request_id=message_id) if message_id else []


def earlier_version(scene: Scene, draft: Draft, besides: Collection[int] = ()) -> Job | None:
    candidates = [job for job in made_by_request(scene) if job.id not in besides]
    return max(
        candidates,
        key=lambda job: SequenceMatcher(None, job.message, draft.message).quick_ratio(),
        default=None,
    )


def twin(scene: Scene, draft: Draft) -> Job | None:
    """The same job, made by this very message. An interval is the same whenever it began."""

    def is_same(job: Job) -> bool:
        stored = jobs.schedule_of(job)
        if isinstance(stored, Every) and isinstance(draft.schedule, Every) and not stored.has_set_start:
            stored = replace(stored, anchor=draft.schedule.anchor)
        return stored == draft.schedule

    worded_alike = (job for job in made_by_request(scene) if job.message == draft.message.strip())
    return next(filter(is_same, worded_alike), None)


def by_id(scene: Scene, job_id: str, *, removed_too: bool = False) -> Job:
    return jobs.by_id(scene.tx, scene.chat, row_id(job_id), removed_too=removed_too)


def replied_about(scene: Scene) -> Job | Run | None:
    """The job whose card, or the run whose message, the speaker replied to."""
    topic, _, row = scene.event.subject.partition(":")
    if topic == "job":
        return scene.tx.get(Job, row_id(row))
    return scene.tx.get(Run, row_id(row)) if topic == "run" else None


# Each change, and the note that its card carries.
CHANGES = {
    "pause": (jobs.pause, ""),
    "resume": (jobs.resume, "Resumed."),
    "skip": (jobs.skip, "Skipped one."),
    "run": (jobs.run_now, "Running it now."),
    "remove": (jobs.remove, ""),
    "restore": (jobs.restore, "Restored."),
}


def change(scene: Scene, job: Job, action: str) -> Message:
    """Makes the change if the speaker may, and returns the card that tells of it."""
    do, _ = CHANGES[action]
    do(scene.tx, scene.actor, job)
    return cards.removed(job) if action == "remove" else cards.card(job, scene.tx.now, [note_on(job, action)])


def note_on(job: Job, action: str) -> str:
    _, note = CHANGES[action]
    is_still_to_come = action == "run" and job.state == JobState.ACTIVE and not jobs.repeats(job)
    return f"{note} It will also come at its own time, unless you delete it." if is_still_to_come else note
