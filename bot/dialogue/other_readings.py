"""What else a request may have meant, such as the other half of the day: one tap on the job's card."""

from collections.abc import Sequence
from dataclasses import replace

from bot.dialogue import questions
from bot.dialogue.questions import Answer, Choice, Pending
from bot.dialogue.scene import Scene
from bot.telegram.outbox import Buttons, Message
from bot.telegram.text import shorten
from bot.views import cards
from scheduler import jobs, schedules
from scheduler.jobs import Change
from scheduler.phrases import LocalTime, Refusal
from scheduler.places.zones import UNKNOWN
from scheduler.schedules import At, Schedule
from storage.models import Job

MOST = 3
LONGEST_LABEL = 50


class Instead(Pending):
    """Its choices' values are stored schedules."""

    kind = "instead"
    job_id: int
    schedule: str  # the job's, when the others were offered
    buttons: Buttons  # the card's own


def on_card(scene: Scene, job: Job, card: Message, others: Sequence[Schedule]) -> Message:
    """The card, with a button for each other schedule that the job could have."""
    current = _as_it_runs(job)
    choices = [
        Choice(_label(scene, other, current), schedules.dump(other))
        for other in others
        if other != current and _is_possible(scene, other)
    ]
    if not choices:
        return card
    distinct = list(dict.fromkeys(choices))[:MOST]
    offered = Instead(job_id=job.id, schedule=job.schedule, buttons=card.buttons)
    question = questions.store(scene, offered, distinct)
    return replace(card, buttons=[*([button] for button in questions.buttons(question)), *card.buttons])


def answer(scene: Scene, offered: Instead, answer: Answer) -> bool:
    """The new card offers the way back."""
    if not answer.choice:
        return False
    job = jobs.by_id(scene.tx, scene.chat, offered.job_id)
    if job.schedule != offered.schedule:
        raise Refusal("#{number} has been moved since. Reply to its card with a time.", number=job.number)
    before, wanted = _as_it_runs(job), schedules.load(answer.choice)
    jobs.change(scene.tx, scene.actor, job, Change(schedule=wanted, recurring=True))
    card = cards.card(job, scene.tx.now, scene.locale, buttons=offered.buttons)
    scene.show(on_card(scene, job, card, [before]))
    return True


def _as_it_runs(job: Job) -> Schedule:
    schedule = jobs.schedule_of(job)
    return schedule if jobs.repeats(job) else At(job.next_at, schedule.zone)


def _is_possible(scene: Scene, schedule: Schedule) -> bool:
    try:
        jobs.check(schedule, scene.settings.limits, scene.tx.now)
    except Refusal:
        return False
    return True


def _label(scene: Scene, other: Schedule, current: Schedule) -> str:
    """Names no more than differs."""
    tr, now = scene.locale.tr, scene.tx.now
    if not isinstance(other, At):
        return tr("{when} instead", when=shorten(scene.locale.value(other), LONGEST_LABEL))
    if other.zone == UNKNOWN:
        return tr("In {duration} instead", duration=other.moment - now)
    local = other.moment.astimezone(other.zone)
    if isinstance(current, At) and current.moment.astimezone(other.zone).date() == local.date():
        return tr("{when} instead", when=local.time())
    return tr("{when} instead", when=LocalTime(other.moment, other.zone, now))
