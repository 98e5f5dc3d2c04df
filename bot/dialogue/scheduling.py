"""Making and changing jobs at a person's word, with the card that says so. Chat and the agent share it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from difflib import SequenceMatcher

from bot.dialogue import other_readings, questions
from bot.dialogue.scene import Scene
from bot.telegram.outbox import Message
from bot.views import cards
from scheduler import jobs
from scheduler.jobs import Change, Draft, Verb
from scheduler.schedules import Every, Schedule
from storage.models import About, Job, Run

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
    scene.send(
        other_readings.on_card(scene, job, cards.added(job, card_time(scene), scene.locale, notes), others)
    )
    return job


def reword(scene: Scene, job: Job, message: str) -> None:
    """For an edit that says nothing new about the time, which stays wherever it has been moved since."""
    _show_edited(scene, jobs.change(scene.tx, scene.actor, job, Change(message=message)))


def _show_edited(scene: Scene, job: Job, notes: Sequence[str] = (), others: Sequence[Schedule] = ()) -> None:
    notes = [*notes, scene.locale.tr("Changed to match your edit.")]
    card = cards.card(job, scene.tx.now, scene.locale, notes)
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


def replied_about(scene: Scene) -> Job | Run | None:
    """The job whose card, or the run whose message, the speaker replied to."""
    if job_id := scene.replied_to(About.JOB):
        return scene.tx.get(Job, job_id)
    run_id = scene.replied_to(About.RUN)
    return scene.tx.get(Run, run_id) if run_id else None


def act(scene: Scene, job: Job, verb: Verb) -> Message:
    """Does it if the speaker may, and returns the card that tells of it."""
    jobs.apply(scene.tx, scene.actor, job, verb)
    if verb == Verb.REMOVE:
        return cards.removed(job, scene.locale)
    return cards.card(job, scene.tx.now, scene.locale, [cards.note_on(job, verb, scene.locale)])
