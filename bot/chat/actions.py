"""What a person may do to a job, and the card that says it was done. Commands, buttons and tools share it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from difflib import SequenceMatcher

from bot.dialogue import questions
from bot.dialogue.scene import Scene, row_id
from bot.telegram.events import Sender
from bot.telegram.outbox import Message
from bot.views import cards
from scheduler import jobs, schedules
from scheduler.phrases import Refusal
from scheduler.schedules import At, Every, Schedule
from scheduler.wording import DAY
from storage.models import Job, JobState, Kind, Run

# A repeat whose request has waited longer than this does not begin by catching up.
CATCH_UP = timedelta(hours=1)
JUST_NOW = timedelta(seconds=5)


@dataclass(frozen=True)
class Draft:
    """A job that has been asked for."""

    schedule: Schedule
    message: str
    kind: Kind
    name: str = ""
    recurring: bool = True
    durable: bool = True
    nag_seconds: int | None = None
    addressee: Sender | None = None  # the speaker, if none
    quote_id: int | None = None
    notes: Sequence[str] = ()  # defaults that were chosen


def add(scene: Scene, draft: Draft, replacing: Job | None = None) -> Job:
    """Stores the draft and shows its card. An edited request replaces the job that it made before."""
    limits, event = scene.settings.limits, scene.event
    since = scene.tx.now if replacing else scene.asked_at
    if draft.recurring and not isinstance(draft.schedule, At):
        since = max(since, scene.tx.now - CATCH_UP)
    first = jobs.check(draft.schedule, limits, since, recurring=draft.recurring)
    questions.withdraw(scene)
    addressee = draft.addressee or event.sender
    details = {
        "kind": draft.kind,
        "name": draft.name,
        "recurring": draft.recurring,
        "durable": draft.durable,
        "nag_seconds": _nag_gap(scene, draft.nag_seconds),
        "addressee_id": addressee.id,
        "addressee": addressee.name if scene.chat.is_group and (addressee.id or draft.addressee) else "",
        "quote_id": draft.quote_id,
        "request_text": event.text,
    }
    if job := replacing:
        jobs.reword(job, draft.message)
        if job.schedule != schedules.dump(draft.schedule):  # mending a typo must not undo a skip
            jobs.reschedule(scene.tx, job, draft.schedule, first)
        for name, value in details.items():
            setattr(job, name, value)
        _show_edited(scene, job, draft.notes)
        return job
    details |= {"thread_id": event.thread_id, "creator_id": event.sender.id, "request_id": event.message_id}
    job = jobs.add(scene.tx, scene.chat, draft.schedule, first, message=draft.message, **details)
    scene.send(cards.added(job, card_time(scene), draft.notes))
    return job


def reword(scene: Scene, job: Job, message: str) -> None:
    """For an edit that says nothing new about the time, which stays wherever it has been moved since."""
    jobs.reword(job, message)
    _show_edited(scene, job)


def _show_edited(scene: Scene, job: Job, notes: Sequence[str] = ()) -> None:
    scene.send(cards.card(job, scene.tx.now, [*notes, "Changed to match your edit."]))


def _nag_gap(scene: Scene, seconds: int | None) -> int | None:
    return seconds and max(seconds, round(scene.settings.limits.min_interval))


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
    job = scene.tx.get(Job, row_id(job_id))
    if not job or job.chat_id != scene.chat.id or not job.number:
        raise Refusal("That job has finished or is gone.")
    if job.state == JobState.REMOVED and not removed_too:
        raise Refusal(f"#{job.number} has been removed.")
    return job


def replied_about(scene: Scene) -> Job | Run | None:
    """The job whose card, or the run whose message, the speaker replied to."""
    topic, _, row = scene.event.subject.partition(":")
    if topic == "job":
        return scene.tx.get(Job, row_id(row))
    return scene.tx.get(Run, row_id(row)) if topic == "run" else None


def require_control(scene: Scene, job: Job) -> None:
    if job.kind == Kind.STANDUP:
        scene.require_admin("change the standup")
    elif not (job.creator_id and job.creator_id == scene.event.sender.id) and not scene.is_admin:
        raise Refusal(f"Only the person who made #{job.number}, or an admin, can change it.")


def check_standup(schedule: Schedule, now: datetime) -> None:
    if isinstance(schedule, At):
        raise Refusal('A standup repeats. Try something like "weekdays at 9:30".')
    if (schedules.shortest_gap(schedule, now) or DAY) < DAY:
        raise Refusal("A standup runs at most once a day.")


def reschedule(scene: Scene, job: Job, schedule: Schedule, nag_seconds: int | None) -> None:
    if nag_seconds:
        if job.kind != Kind.REMINDER:
            raise Refusal("Only a plain reminder can be repeated until it is done.")
        job.nag_seconds = _nag_gap(scene, nag_seconds)
    if job.kind == Kind.STANDUP:
        check_standup(schedule, scene.tx.now)
        if (
            schedule.wall_clock
            and jobs.is_readable(job)
            and jobs.schedule_of(job).zone == cards.EARLIEST_ZONE
        ):
            schedule = schedule.in_zone(cards.EARLIEST_ZONE)  # it stays in each member's own time
    first = jobs.check(schedule, scene.settings.limits, scene.tx.now, recurring=job.recurring)
    jobs.reschedule(scene.tx, job, schedule, first)


# Each change, and the note that its card carries.
CHANGES: dict[str, tuple[Callable[[Scene, Job], None], str]] = {
    "pause": (lambda scene, job: jobs.pause(scene.tx, job), ""),
    "resume": (lambda scene, job: jobs.resume(scene.tx, job), "Resumed."),
    "skip": (lambda scene, job: jobs.skip(scene.tx, job), "Skipped one."),
    "run": (lambda scene, job: jobs.run_now(scene.tx, job), "Running it now."),
    "remove": (lambda scene, job: jobs.remove(scene.tx, job), ""),
    "restore": (lambda scene, job: jobs.restore(scene.tx, scene.chat, job), "Restored."),
}


def change(scene: Scene, job: Job, action: str) -> Message:
    """Makes the change if the speaker may, and returns the card that tells of it."""
    require_control(scene, job)
    do, _ = CHANGES[action]
    do(scene, job)
    return cards.removed(job) if action == "remove" else cards.card(job, scene.tx.now, [note_on(job, action)])


def note_on(job: Job, action: str) -> str:
    _, note = CHANGES[action]
    is_still_to_come = action == "run" and job.state == JobState.ACTIVE and not jobs.repeats(job)
    return f"{note} It will also come at its own time, unless you delete it." if is_still_to_come else note
