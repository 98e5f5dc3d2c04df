"""Pausing, skipping or removing jobs at a person's word. However many, there is one card and one Undo."""

from collections.abc import Sequence
from dataclasses import replace

from bot.dialogue import questions, scheduling
from bot.dialogue.questions import YES, Answer, Choice, Pending
from bot.dialogue.scene import Scene
from bot.telegram.outbox import Message
from bot.views import cards
from bot.views import orders as views
from scheduler import jobs
from scheduler.jobs import Draft, Verb, breaks, orders
from scheduler.jobs.orders import Order
from scheduler.phrases import Phrase, Refusal, plural
from scheduler.reader.orders import Period
from storage.models import About, Break, Job, JobState, Subject


class Undo(Pending):
    kind = "undo"
    job_ids: list[int]
    order: Order | None = None  # None if they were added
    were_paused: Sequence[int] = ()


def for_period(scene: Scene, verb: Verb, period: Period) -> Order:
    """Whatever the verb, it comes to a pause: during the period, or until it begins for "resume"."""
    assert scene.zone
    if is_resumed := verb == Verb.RESUME:
        period = period.before(scene.zone)
    off = [Break(scene.tx.now, period.until)] if period.until else breaks.of_days(period.days, scene.zone)
    return Order(Verb.PAUSE, tuple(off), only_paused=is_resumed)


def carry_out(scene: Scene, order: Order, chosen: Sequence[Job]) -> None:
    if len(chosen) == 1 and not order.breaks:
        scene.send(scheduling.act(scene, chosen[0], order.verb))
        return
    were_paused = [job.id for job in chosen if job.state == JobState.PAUSED]
    orders.carry_out(scene.tx, scene.actor, order, chosen)
    card = _card(scene, views.done(order.verb, len(chosen)), chosen)
    scene.send(_with_undo(scene, card, chosen, order, were_paused) if orders.can_be_undone(order) else card)


def add_all(scene: Scene, drafts: Sequence[Draft]) -> None:
    """For a list. An edited one replaces all that it made before."""
    questions.withdraw(scene)
    orders.carry_out(scene.tx, scene.actor, Order(Verb.REMOVE), scheduling.made_by_request(scene))
    added = [jobs.add(scene.tx, scene.actor, replace(each, request_text=scene.event.text)) for each in drafts]
    heading = plural("Set {count} reminder:", "Set {count} reminders:", len(added))
    scene.send(_with_undo(scene, _card(scene, heading, added), added, None))


def answer_undo(scene: Scene, asked: Undo, answer: Answer) -> bool:
    if not answer.choice:
        return False
    left = [job for job_id in asked.job_ids if (job := scene.tx.get(Job, job_id))]
    if not left:
        raise Refusal("That job has finished or is gone.")
    if asked.order:
        orders.undo(scene.tx, scene.actor, asked.order, left, asked.were_paused)
        scene.show(_card(scene, Phrase("Undone:"), left))
    else:
        orders.carry_out(scene.tx, scene.actor, removal := Order(Verb.REMOVE), left)
        card = Message(views.several(views.done(Verb.REMOVE, len(left)), left, scene.tx.now, scene.locale))
        scene.show(_with_undo(scene, card, left, removal))
    return True


def _card(scene: Scene, heading: Phrase, chosen: Sequence[Job]) -> Message:
    if len(chosen) == 1:
        return cards.card(chosen[0], scene.tx.now, scene.locale)
    text = views.several(heading, chosen, scheduling.card_time(scene), scene.locale)
    return Message(text, subject=Subject(About.JOBS), taint=cards.taint_of(chosen))


def _with_undo(
    scene: Scene, card: Message, chosen: Sequence[Job], order: Order | None, were_paused: Sequence[int] = ()
) -> Message:
    undo = Undo(job_ids=[job.id for job in chosen], order=order, were_paused=were_paused)
    question = questions.store(scene, undo, [Choice(scene.locale.tr("Undo"), YES)])
    return replace(card, buttons=[questions.buttons(question)])
