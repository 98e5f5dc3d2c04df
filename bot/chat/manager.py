"""/jobs, the buttons of a job, and moving one by a reply to its card."""

from bot.chat import orders, reminders
from bot.dialogue import other_readings, questions, reading, rescheduling, scheduling
from bot.dialogue.questions import Answer, Pending
from bot.dialogue.scene import Scene, row_id
from bot.telegram.events import EventKind
from bot.telegram.outbox import Message
from bot.views import cards
from bot.views import manager as pages
from bot.views.cards import Manage, Opens
from scheduler import agenda, jobs, runs
from scheduler.jobs import Change, Verb
from scheduler.phrases import Phrase
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from storage.models import Job

RECENT_RUNS = 5


class Move(Pending):
    kind = "move"
    job: int
    words: str = ""  # the new time, if the message says more than that


def command(scene: Scene) -> None:
    words = scene.event.text
    if number := row_id(words.lstrip("#")):
        scene.send(details(scene, jobs.numbered(scene.tx, scene.chat, number)))
        return
    found = jobs.search(scene.tx, scene.chat, words)
    if words and len(found) == 1:
        scene.send(details(scene, found[0]))
    else:
        scene.send(pages.listing(found, words, 0, scene.tx.now, scene.locale))


def turn_to(scene: Scene, wanted: pages.TurnTo) -> None:
    words = wanted.words or ""
    found = jobs.search(scene.tx, scene.chat, words)
    scene.show(pages.listing(found, words, wanted.page, scene.tx.now, scene.locale))


def details(scene: Scene, job: Job) -> Message:
    recent = runs.history(scene.tx, scene.chat, RECENT_RUNS, job.number)
    return pages.details(job, recent, agenda.record(scene.tx, job), scene.tx.now, scene.locale)


def press(scene: Scene, wanted: Manage) -> None:
    action, locale = wanted.action, scene.locale
    job = jobs.by_id(scene.tx, scene.chat, wanted.job_id, removed_too=action == Verb.RESTORE)
    if action is Opens.DETAILS:
        scene.show(details(scene, job))
    elif action is Opens.NEW_TIME:
        jobs.require_control(scene.actor, job)
        questions.ask(scene, Move(job=job.id), pages.ask_for_time(job, locale), takes_text=True)
    else:
        _apply(scene, job, action, wanted.occurrence or 0)


def _apply(scene: Scene, job: Job, verb: Verb, shown_next: int) -> None:
    try:
        jobs.apply(scene.tx, scene.actor, job, verb, shown_next)
        if scene.event.kind == EventKind.PRESS:  # a typed Undo needs no message but the card
            scene.tell(cards.note_on(job, verb, scene.locale))
    except jobs.StaleSkip as stale:  # the card is brought up to date all the same
        scene.tell(scene.locale.tr(stale.phrase))
    if verb != Verb.RUN:
        scene.show(cards.removed(job, scene.locale) if verb == Verb.REMOVE else details(scene, job))


def answer_move(scene: Scene, asked: Move, answer: Answer) -> bool:
    if questions.dismissed(scene, answer.text, Phrase("OK, it stays as it is.")):
        return True
    return _move(scene, asked.job, asked.words) or reading.no_time_in(scene, answer.text)


def reply_to_card(scene: Scene, job_id: int) -> bool:
    if orders.skips_days(scene):  # as new time words, "skip Friday" would leave out every Friday
        return orders.about(scene, job_id)
    return reminders.done_under_card(scene, job_id) or _move(scene, job_id) or orders.about(scene, job_id)


def correct_latest(scene: Scene) -> bool:
    job_id = orders.corrected(scene)
    return job_id is not None and _move(questions.taken_as(scene, Move(job=job_id)), job_id)


def move_to(scene: Scene, job: Job, words: str) -> bool:
    return _move(questions.taken_as(scene, Move(job=job.id, words=words)), job.id, words)


def _move(scene: Scene, job_id: int, words: str = "") -> bool:
    """False unless the message is time words."""
    words = cues.without(words or scene.event.text, Cue.CORRECTION)
    if not rescheduling.is_change(scene, words):
        return False
    job = jobs.by_id(scene.tx, scene.chat, job_id)
    jobs.require_control(scene.actor, job)
    read = rescheduling.read_change(scene, job, [words, *scene.event.answers])
    if reading.settle(scene, read):
        # The new schedule alone says how often.
        wanted = Change(read.schedule, recurring=True, nudge_seconds=read.nudge_seconds)
        jobs.change(scene.tx, scene.actor, job, wanted)
        notes = [*map(scene.locale.tr, read.assumed)]
        card = cards.card(job, scheduling.card_time(scene), scene.locale, notes)
        card = other_readings.on_card(scene, job, card, read.others)
        if scene.origin or not scene.revise(card, cards.rule(job, scene.locale)):
            scene.send(card)
    return True
