"""Typed orders about jobs: "skip Friday" under a card, "delete the gym ones", "no, 8pm"."""

from collections.abc import Sequence
from datetime import timedelta

from bot.dialogue import orders, questions, zones
from bot.dialogue.questions import YES, Answer, Choice, Pending
from bot.dialogue.scene import Scene, row_id
from bot.telegram.text import shorten
from bot.views import cards
from scheduler import jobs, kinds
from scheduler.jobs import Change, Verb
from scheduler.jobs.orders import Order, affected
from scheduler.phrases import Refusal
from scheduler.places.zones import UNKNOWN
from scheduler.reader import cues
from scheduler.reader.checkins import read_excuse
from scheduler.reader.cues import Cue
from scheduler.reader.orders import JobOrder, new_words, period, read_order
from storage.models import About, Delivery, Job, Run, Subject

JUST_MADE = timedelta(minutes=15)
VERBS = {Cue.REMOVE: Verb.REMOVE, Cue.PAUSE: Verb.PAUSE, Cue.RESUME: Verb.RESUME, Cue.SKIP: Verb.SKIP}


class Reword(Pending):
    kind = "reword"
    job_id: int
    message: str


class TimeOff(Pending):
    kind = "time_off"
    order: Order


def about(scene: Scene, job_id: int) -> bool:
    """Takes a reply to one of a job's messages as an order about that job."""
    if (said := _read(scene)) and not (said.spared or said.is_for_all):
        job = jobs.by_id(scene.tx, scene.chat, job_id)
        if all(_is_named(job, name) for name in said.names):
            return _carry_out(scene, said, [job])
    if words := new_words(scene.event.text):
        _reword(scene, job_id, words)
    return bool(words)


def about_series(scene: Scene, run: Run) -> bool:
    """Under a job's result, a bare "skip" or "stop" may mean just that one. A pause cannot."""
    said = _read(scene)
    return bool(said and run.job and (said.period or said.verb == Cue.PAUSE)) and about(scene, run.job_id)


def about_any(scene: Scene) -> bool:
    """Takes a message as an order about the jobs that it names. False unless every name finds one."""
    if not (said := _read(scene)) or not (said.names or said.is_for_all):
        return False
    every = jobs.search(scene.tx, scene.chat)
    for name in (*said.names, *said.spared):
        if not any(_is_named(job, name) for job in every):
            if not (said.is_for_all or cues.has(scene.event.text, Cue.JOB, Cue.ONES)):
                return False  # such as "cancel the milk order at 5"
            raise Refusal("No job has “{words}” in it.", words=shorten(name, 60))
    found = [
        job
        for job in every
        if not said.names or any(_is_named(job, name) for name in said.names)
        if not any(_is_named(job, name) for name in said.spared)
    ]
    return _carry_out(scene, said, found, is_sweeping=said.is_for_all or len(found) > 1)


def about_latest(scene: Scene) -> bool:
    """For "delete it" straight after a card."""
    job_id = _just_shown(scene)
    return job_id is not None and about(scene, job_id)


def skips_days(scene: Scene) -> bool:
    said = _read(scene)
    return bool(said and said.verb == Cue.SKIP and said.period and not (said.names or said.is_for_all))


def corrected(scene: Scene) -> int | None:
    """The job that "no, 8pm" is about, if it comes straight after its card."""
    text = scene.event.text
    is_correction = len(text) <= cues.LONGEST_UTTERANCE and cues.has(text, Cue.CORRECTION)
    return _just_shown(scene) if is_correction and not skips_days(scene) else None


def _just_shown(scene: Scene) -> int | None:
    row = _just_answered(scene, About.JOB)
    return row.subject.id if row and row.subject else None


def _just_answered(scene: Scene, about: About | None = None) -> Delivery | None:
    row, event = scene.just_said(about), scene.event
    is_fresh = row and row.asker_id == event.sender.id and event.sent_at - row.created_at < JUST_MADE
    return row if is_fresh else None


def typed_undo(scene: Scene) -> str | None:
    """The data of the Undo button just sent, if the message is its label."""
    label = scene.locale.tr("Undo")
    if scene.event.text.casefold().rstrip(".!。") not in (label.casefold(), "undo"):
        return None
    row = _just_answered(scene)
    if not row or not row.markup or row.managed_id:
        return None
    shown = (button for line in row.markup.get("inline_keyboard", ()) for button in line)
    return next((button["callback_data"] for button in shown if button["text"] == label), None)


def offer_time_off(scene: Scene) -> bool:
    """For "I'm on holiday until the 20th". It asks first, since some jobs matter on holiday too."""
    excuse = read_excuse(scene.event.text)
    if scene.chat.is_group or not scene.zone or not excuse or _read(scene):
        return False
    if not (away := period(excuse.words, scene.event.sent_at, scene.zone)):
        return False
    asked = TimeOff(order=orders.for_period(scene, Verb.PAUSE, away))
    if found := _repeating(scene, asked.order):
        question = scene.locale.tr("Pause everything that repeats for that time?")
        questions.ask(scene, asked, question, [Choice(scene.locale.tr("Pause"), YES)])
    return bool(found)


def answer_time_off(scene: Scene, asked: TimeOff, answer: Answer) -> bool:
    if answer.choice:
        if not (found := _repeating(scene, asked.order)):
            raise Refusal("That would change none of your jobs.")
        orders.carry_out(scene, asked.order, found)
    return answer.choice is not None


def may_be_new_words(scene: Scene, job: Job) -> bool:
    text = scene.event.text
    is_an_order = cues.opens(text, Cue.INQUIRY, Cue.MOVE, Cue.RUN, *VERBS)
    return kinds.of(job).is_plain and not (scene.chat.is_group or is_an_order or cues.has_question_mark(text))


def offer_new_words(scene: Scene, job: Job) -> None:
    asked = Reword(job_id=job.id, message=jobs.check_message(scene.event.text))
    question = scene.locale.tr(
        "Should {title} say “{words}” instead?", title=cards.title(job), words=shorten(asked.message, 200)
    )
    manage = [cards.button(scene.locale.tr("Manage"), cards.Opens.DETAILS, job)]
    stored = questions.store(scene, asked, [Choice(scene.locale.tr("Change the text"), YES)])
    scene.say(question, [[*questions.buttons(stored), *manage]], subject=Subject(About.QUESTION, stored.id))


def answer_reword(scene: Scene, asked: Reword, answer: Answer) -> bool:
    if answer.choice:
        _reword(scene, asked.job_id, asked.message)
    return answer.choice is not None


def _read(scene: Scene) -> JobOrder | None:
    return read_order(scene.event.text, scene.event.sent_at, scene.zone or UNKNOWN)


def _repeating(scene: Scene, order: Order) -> list[Job]:
    return affected(
        scene.tx, scene.actor, order, [*filter(jobs.is_series, jobs.search(scene.tx, scene.chat))]
    )


def _is_named(job: Job, name: str) -> bool:
    return job.number == number if (number := row_id(name)) else jobs.is_called(job, name)


def _carry_out(scene: Scene, said: JobOrder, found: Sequence[Job], *, is_sweeping: bool = False) -> bool:
    if said.period and not scene.zone:
        zones.ask_first(scene)
        return True
    verb = VERBS[said.verb]
    order = orders.for_period(scene, verb, said.period) if said.period else Order(verb)
    found = affected(scene.tx, scene.actor, order, found) if is_sweeping else found
    if not found:
        raise Refusal("That would change none of your jobs.")
    if said.period and said.verb == Cue.REMOVE and not all(map(jobs.is_series, found)):
        raise Refusal('Say "delete" to remove it for good, or "pause" to put it off.')
    orders.carry_out(scene, order, found)
    return True


def _reword(scene: Scene, job_id: int, words: str) -> None:
    job = jobs.by_id(scene.tx, scene.chat, job_id)
    jobs.change(scene.tx, scene.actor, job, Change(message=words, name=""))
    scene.send(cards.card(job, scene.tx.now, scene.locale, [scene.locale.tr("Changed.")]))
