"""/jobs: a paged list, and a page of buttons for each job."""

from bot.chat import actions, cards, questions, requests
from bot.chat.scene import Scene, row_id
from bot.gateway.outbox import Message, button
from bot.gateway.text import bold, join, lines, shorten
from scheduler import jobs, runs
from scheduler.jobs import Refusal
from storage.models import Job, JobState, Kind, Question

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
    entries = [
        lines(
            f"{cards.icon(job)} " + bold(cards.title(job)),
            f"{cards.rule(job)}. {cards.next_words(job, scene.tx.now, 1)}",
        )
        for job in shown
    ]
    openers = [button(f"#{job.number}", "job", "open", job.id) for job in shown]
    arrows = [("◀ Previous", page - 1), ("Next ▶", page + 1)]
    paging = [button(label, "jobs", to) for label, to in arrows if 0 <= to <= last]
    footer = [f"Page {page + 1} of {last + 1}, {total} jobs."] if last else []
    scene.show(Message(join("\n\n", [*entries, *footer]), [openers[:4], openers[4:], paging], "jobs"))


def details(scene: Scene, job: Job) -> Message:
    recent = [
        f"{cards.run_line(run, scene.tx.now)}"
        + (f" · {shorten(run.result_preview, 60)}" if run.result_preview != job.message else "")
        for run in runs.history(scene.tx, scene.chat, RECENT_RUNS, job.number)
    ]
    notes = [f"Tokens used: {job.tokens:,}"] if job.tokens else []
    notes += ["\nRecent runs:", *recent] if recent else []
    controls = [
        [
            button("Pause", "job", "pause", job.id)
            if job.state == JobState.ACTIVE
            else button("Resume", "job", "resume", job.id),
            # It names the occurrence, so that a second tap does not skip a second one.
            button("Skip next", "job", "skip", job.id, int(job.next_at.timestamp())),
            button("Run now", "job", "run", job.id),
        ],
        [
            button("Reschedule", "job", "move", job.id),
            button("Delete", "job", "remove", job.id),
            button("All jobs", "jobs", 0),
        ],
    ]
    if job.state == JobState.UNREADABLE:
        del controls[0]
    return cards.card(job, scene.tx.now, notes, controls)


def press(scene: Scene, action: str, job_id: str, occurrence: str = "") -> None:
    job = actions.by_id(scene, job_id, removed_too=action == "restore")
    if action == "open":
        scene.show(details(scene, job))
    elif action == "move":
        ask_for_time(scene, job)
    elif action == "skip" and row_id(occurrence) != int(job.next_at.timestamp()):
        scene.tell("That occurrence has passed or was skipped already.")
        scene.show(details(scene, job))
    elif action in actions.CHANGES:
        card = actions.change(scene, job, action)
        if action == "run":
            scene.tell("Running it now.")
        else:
            scene.show(card if action == "remove" else details(scene, job))
    else:
        raise Refusal("That button no longer works.")


def ask_for_time(scene: Scene, job: Job) -> None:
    actions.require_control(scene, job)
    example = "weekdays at 9:30" if job.kind == Kind.STANDUP else "tomorrow at 10"
    questions.ask(
        scene,
        "move",
        f'When should {cards.title(job)} run? Such as "{example}".',
        takes_text=True,
        job=job.id,
    )


def answer_move(scene: Scene, question: Question, text: str) -> bool:
    if not requests.is_only_time(scene, text):
        return False
    scene.replays.append(scene.event.but(subject=f"job:{question.payload['job']}"))
    return True


def reply_to_card(scene: Scene, job_id: str) -> bool:
    """Time words in reply to a job's card move that job."""
    if not requests.is_only_time(scene, scene.event.text):
        return False
    job = actions.by_id(scene, job_id)
    actions.require_control(scene, job)
    if reading := requests.settle(
        scene, requests.read_change(scene, job, [scene.event.text, *scene.event.answers])
    ):
        assert reading.schedule
        actions.reschedule(scene, job, reading.schedule)
        scene.send(cards.card(job, scene.tx.now, reading.assumed))
    return True
