"""Carrying out an order: which check-in it means, and which function takes it."""

from collections.abc import Sequence
from datetime import timedelta

from bot.dialogue import questions
from bot.dialogue.checkins import admin_orders, announcing, member_orders
from bot.dialogue.checkins.admin_orders import USAGE, Setting
from bot.dialogue.scene import Scene
from bot.views.checkins import export, results
from scheduler.checkins import finding, history, rounds, settings, timing
from scheduler.phrases import Phrase, Refusal
from scheduler.reader.checkins import Action, CheckInOrder
from storage.models import CheckIn

STATS_PERIOD = timedelta(weeks=4)
FOR_ANYONE = {Action.HELP, Action.SHOW, Action.STATS, Action.EXPORT, *member_orders.ACTIONS}
# The actions that need words, and how to ask for them.
NEEDS = {
    Action.SCHEDULE: Phrase('When should it run? Such as "weekdays at 9:30".'),
    Action.QUESTIONS: Phrase("What should I ask? One question on each line."),
    Action.WINDOW: Phrase('How long should people have to answer? Such as "90 min".'),
    Action.DIGEST: Phrase('At what time should the digest go out? Such as "18:00".'),
    Action.AWAY: Phrase('When are you back? Such as "Monday" or "26 March".'),
    Action.WORKDAYS: Phrase('Which days do you work? Such as "Monday to Wednesday".'),
    Action.DAY_OFF: Phrase('Which day has no standup? Such as "26 March".'),
    Action.DAY_ON: Phrase('Which day has a standup after all? Such as "26 March".'),
    Action.HOLIDAYS: Phrase('Whose public holidays? Such as "DE", "US" or "GB-SCT".'),
}


def perform(scene: Scene, order: CheckInOrder, named: CheckIn | None = None) -> None:
    """`named` is the check-in that the person has picked, if they have."""
    settings.require_group(scene.actor)
    if (
        order.action == Action.SCHEDULE
        and not scene.is_admin
        and admin_orders.has_other_words(scene, order.words)
    ):
        raise Refusal(admin_orders.UNREAD)  # a member hardly meant the schedule
    if order.action not in FOR_ANYONE:  # before any question is asked
        scene.actor.require_admin(Phrase("Only an admin of this group can change the standup."))
    here = [named] if named else in_view(scene)
    if not here and order.action in member_orders.FOR_ALL_CHECKINS:  # said in another topic
        here = finding.in_topic(scene.tx, scene.chat, None)

    if order.action == Action.HELP:
        scene.say(scene.locale.tr(USAGE))
    elif order.action == Action.EXPORT:
        scene.send(export.file(history.export(scene.tx, scene.actor), scene.locale))
    elif order.action == Action.NEW or (order.action == Action.SCHEDULE and order.words and not here):
        admin_orders.create(scene, order)
    elif not here:
        raise Refusal("There is no standup here. An admin can set one up: /standup weekdays at 9:30")
    elif order.action in NEEDS and not order.words:
        is_for_all = order.action in member_orders.FOR_ALL_CHECKINS and not named
        asked = Setting(action=order.action, job=None if is_for_all else _the_one(scene, here).job_id)
        questions.ask(scene, asked, scene.locale.tr(NEEDS[order.action]), takes_text=True)
    else:
        _act(scene, order, here)


def in_view(scene: Scene) -> Sequence[CheckIn]:
    """The topic's check-ins. From a private chat, the whole group's."""
    return finding.in_topic(scene.tx, scene.chat, None if scene.origin else scene.event.thread_id)


def called(scene: Scene, name: str) -> CheckIn | None:
    here = in_view(scene)
    return next((each for each in here if each.job.message.casefold() == name.casefold()), None)


def _act(scene: Scene, order: CheckInOrder, here: Sequence[CheckIn]) -> None:
    tx = scene.tx
    if order.action == Action.SHOW:
        for checkin in here:
            announcing.show_card(scene, checkin)
    elif order.action == Action.STATS:
        for checkin in here:
            today = timing.day_at(checkin, tx.now)
            scene.send(results.stats(history.stats(tx, checkin, today - STATS_PERIOD), today, scene.locale))
    elif order.action in member_orders.ACTIONS:
        for who in member_orders.people_meant(scene, order):
            is_for_all = order.action in member_orders.FOR_ALL_CHECKINS
            theirs = [
                each for each in finding.of_member(tx, scene.chat, who.id) if is_for_all and each in here
            ]
            member_orders.perform(scene, scene.actor, theirs or [_the_one(scene, here)], who, order)
    elif order.action == Action.START:  # the prompt is answer enough
        rounds.start_now(tx, scene.actor, _the_one(scene, here))
    else:
        admin_orders.change(scene, order, _the_one(scene, here))


def _the_one(scene: Scene, here: Sequence[CheckIn]) -> CheckIn:
    """Among several, the one that was given no name of its own."""
    if len(here) == 1:
        return here[0]
    if one := called(scene, scene.locale.tr("Standup")) or called(scene, "Standup"):
        return one
    names = [each.job.message for each in here]
    raise Refusal(
        "Which one? There are {names}. Put its name after /standup, as in: /standup {name} pause",
        names=names,
        name=names[0],
    )
