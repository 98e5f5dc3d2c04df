"""/jobs: a paged list, and a page of buttons for each job."""

from datetime import datetime

from bot.chat import requests
from bot.dialogue import questions, rescheduling, scheduling
from bot.dialogue.scene import Scene, row_id
from bot.i18n import ENGLISH
from bot.telegram.outbox import Message, button
from bot.telegram.text import join, shorten
from bot.views import cards
from scheduler import jobs, runs
from scheduler.jobs import Change
from scheduler.phrases import Refusal
from storage.base import Json
from storage.models import About, Job, JobState, Kind, Question, Run, Subject

PAGE = 8
RECENT_RUNS = 5


def command(scene: Scene) -> None:
    if number := row_id(scene.event.text.lstrip("#")):
        scene.send(details(scene, jobs.numbered(scene.tx, scene.chat, number)))
    else:
        turn_to(scene, "0")


def turn_to(scene: Scene, wanted: str) -> None:
    total = jobs.count(scene.tx, scene.chat)
    if not total:
        scene.show(Message('No jobs here yet. Try "/remind tomorrow at 9 call the bank".'))
        return
    last = (total - 1) // PAGE
    page = min(row_id(wanted), last)
    shown = jobs.listing(scene.tx, scene.chat, offset=page * PAGE, most=PAGE)
    entries = [cards.entry(job, scene.tx.now) for job in shown]
    openers = [button(f"#{job.number}", "job", "open", job.id) for job in shown]
    arrows = [("◀ Previous", page - 1), ("Next ▶", page + 1)]
    paging = [button(label, "jobs", to) for label, to in arrows if 0 <= to <= last]
    footer = [f"Page {page + 1} of {last + 1}, {total} jobs."] if last else []
    scene.show(
        Message(join("\n\n", [*entries, *footer]), [openers[:4], openers[4:], paging], Subject(About.JOBS))
    )


def details(scene: Scene, job: Job) -> Message:
    notes = [f"Tokens used: {job.tokens:,}"] if job.tokens else []
    if recent := runs.history(scene.tx, scene.chat, RECENT_RUNS, job.number):
        notes += ["\nRecent runs:", *(_run_line(run, scene.tx.now) for run in recent)]
    always = [
        button("Reschedule", "job", "move", job.id),
        button("Delete", "job", "remove", job.id),
        button("All jobs", "jobs", 0),
    ]
    return cards.card(job, scene.tx.now, notes, [_controls(job), always])


def press(scene: Scene, action: str, job_id: str, occurrence: str = "") -> None:
    job = scheduling.by_id(scene, job_id, removed_too=action == "restore")
    if action == "open":
        scene.show(details(scene, job))
    elif action == "move":
        ask_for_time(scene, job)
    elif action == "skip" and row_id(occurrence) != _occurrence(job):
        scene.tell("That occurrence has passed or was skipped already.")
        scene.show(details(scene, job))
    elif action in scheduling.CHANGES:
        card = scheduling.change(scene, job, action)
        scene.tell(scheduling.note_on(job, action))
        if action != "run":
            scene.show(card if action == "remove" else details(scene, job))
    else:
        raise Refusal("That button no longer works.")


def ask_for_time(scene: Scene, job: Job) -> None:
    jobs.require_control(scene.actor, job)
    is_series = job.kind == Kind.STANDUP or _is_series(job)
    examples = '"10am" or "weekdays at 9:30"' if is_series else '"5pm" or "tomorrow at 10"'
    text = f"When should {cards.title(job)} run? Such as {examples}."
    questions.ask(scene, "move", text, takes_text=True, job=job.id)


def answer_move(scene: Scene, question: Question, text: str) -> bool:
    if questions.dismissed(scene, text, "it stays as it is"):
        return True
    if not rescheduling.is_change(scene, text):
        return requests.no_time_in(scene, text)
    job_id = str(question.payload["job"])
    scene.event = scene.event.but(subject=f"job:{job_id}")  # should a further question bring it back
    return reply_to_card(scene, job_id)


def reply_to_card(scene: Scene, job_id: str) -> bool:
    """Time words in reply to a job's card move that job."""
    if not rescheduling.is_change(scene, scene.event.text):
        return False
    job = scheduling.by_id(scene, job_id)
    jobs.require_control(scene.actor, job)
    reading = rescheduling.read_change(scene, job, [scene.event.text, *scene.event.answers])
    if requests.settle(scene, reading):
        assert reading.schedule
        # The new schedule alone says how often.
        wanted = Change(reading.schedule, recurring=True, nudge_seconds=reading.nag_seconds)
        jobs.change(scene.tx, scene.actor, job, wanted)
        scene.send(cards.card(job, scheduling.card_time(scene), [*map(scene.locale.tr, reading.assumed)]))
    return True


def _controls(job: Job) -> list[Json]:
    if job.state == JobState.UNREADABLE:
        return []
    run_now = button("Run now", "job", "run", job.id)
    if job.state != JobState.ACTIVE:
        return [button("Resume", "job", "resume", job.id), run_now]
    # It names the occurrence, so that a second tap does not skip a second one.
    skip = [button("Skip next", "job", "skip", job.id, _occurrence(job))] if _is_series(job) else []
    return [button("Pause", "job", "pause", job.id), *skip, run_now]


def _is_series(job: Job) -> bool:
    return jobs.is_readable(job) and jobs.repeats(job)


def _occurrence(job: Job) -> int:
    return int(job.next_at.timestamp())


def _run_line(run: Run, now: datetime) -> str:
    result = shorten(cards.result(run, ENGLISH), 60) if run.kind != Kind.REMINDER else ""
    return cards.run_line(run, now) + (f" · {result}" if result else "")
