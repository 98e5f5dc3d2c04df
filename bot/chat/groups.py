"""Managing a group or a channel from a private chat, and an admin's dealings with members.

A message in a private chat can be about another chat. A tap on it, or a reply to it, is given to the usual
handler in a scene of that chat, whose answers come back to the private one.
"""

from dataclasses import replace

from bot.chat.access import report_group
from bot.dialogue import questions
from bot.dialogue.scene import Scene
from bot.i18n import locale_of
from bot.services import access, groups
from bot.services.access import Admission
from bot.telegram import outbox
from bot.views import groups as views
from bot.views.groups import DealWith, Measure, OpenGroup
from scheduler import jobs, members, rotations
from scheduler.phrases import Refusal, plural
from storage import chats, deliveries, speakers
from storage.models import About, Chat, Subject


def command(scene: Scene) -> None:
    if scene.chat.is_group or not (person_id := scene.event.sender.id):
        raise Refusal("Send me /groups in a private chat, and manage this group quietly from there.")
    scene.show(views.listing(groups.of_person(scene.tx, scene.settings, person_id), scene.locale))


def open_(scene: Scene, press: OpenGroup) -> None:
    if press.chat_id is None or scene.chat.is_group:
        command(scene)
    else:
        there = enter(scene, press.chat_id)
        there.show(views.page(there.chat, jobs.count(scene.tx, there.chat), scene.locale))


def managed_id(scene: Scene) -> int | None:
    """The other chat that the quoted message is about, or else the question that awaits an answer."""
    tx, chat, event = scene.tx, scene.chat, scene.event
    if chat.is_group:
        return None
    if quote := event.quote:
        row = deliveries.shown_as(tx, chat, quote.message_id, quote.text) if quote.from_bot else None
        return row.managed_id if row else None
    question = None if event.command else questions.awaited(scene)
    for row in deliveries.about(tx, chat, Subject(About.QUESTION, question.id)) if question else []:
        # Someone who has left it meanwhile must not have all that they say taken for the answer.
        if (group := row.managed_id and tx.get(Chat, row.managed_id)) and _is_present(scene, group):
            return group.id
    return None


def enter(scene: Scene, chat_id: int) -> Scene:
    """Telegram is asked every time whether the person is still there."""
    if not (chat := scene.tx.get(Chat, chat_id, with_for_update={"key_share": True})):
        raise Refusal(groups.NOT_INSIDE)
    groups.require_inside(scene.tx, scene.settings, scene.actor_in(chat), is_present=_is_present(scene, chat))
    # The numbers of this chat's topic and message mean something else there.
    event = scene.event.but(managed_id=chat.id, thread_id=0, message_id=None)
    return replace(
        scene, chat=chat, event=event, origin=replace(scene, event=scene.event.but(managed_id=None))
    )


def joined_channel(scene: Scene) -> None:
    """Nothing is said in the channel itself, where its readers would see it."""
    tx, settings, channel, person_id = scene.tx, scene.settings, scene.chat, scene.event.sender.id
    channel.title, channel.is_channel = scene.event.title, True
    admission = access.admit(tx, settings, channel, person_id)
    if not person_id or admission not in (Admission.ADMITTED, Admission.SPONSORED):
        return
    if admission == Admission.SPONSORED:
        report_group(scene)
    access.welcome_back(tx, settings, channel)
    speakers.hear(tx, channel, person_id)
    if (own := chats.find(tx, person_id)) and access.permits(settings, own):
        page = views.page(channel, jobs.count(tx, channel), locale_of(own))
        outbox.put(tx, own, 0, page.about(channel))


def member_left(scene: Scene) -> None:
    who = scene.event.sender
    rotations.left_group(scene.tx, scene.actor)
    paused = members.pause_jobs_of(scene.tx, scene.chat, who.id) if who.id else []
    if paused and not scene.chat.is_channel:
        outbox.put(scene.tx, scene.chat, 0, views.left(who.name, paused, scene.locale))


def show_members(scene: Scene) -> None:
    scene.show(views.members(members.makers(scene.tx, scene.actor), scene.locale))


def deal_with(scene: Scene, press: DealWith) -> None:
    tx, actor, tr = scene.tx, scene.actor, scene.locale.tr
    match press.measure:
        case Measure.STOP:
            count = len(members.stop(tx, actor, press.person_id))
            scene.tell(tr(plural("{count} job is paused.", "{count} jobs are paused.", count)))
        case Measure.LET_BACK:
            members.let_back(tx, actor, press.person_id)
        case Measure.CLEAR:
            members.remove_jobs_of(tx, actor, press.person_id)
    show_members(scene)


def _is_present(scene: Scene, chat: Chat) -> bool:
    return chat.is_group and scene.standing(chat).may_write
