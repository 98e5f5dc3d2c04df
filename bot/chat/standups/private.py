"""Which round a private message answers, and whether its sender may.

A member may be a stranger to the bot in every other way, and anyone can type a link or keep an old
message. So each private message is checked afresh, against what Telegram says of the group's members.
"""

from datetime import timedelta

from bot.dialogue import questions
from bot.dialogue.checkins.announcing import Answering
from bot.dialogue.scene import Scene, Standing, row_id
from bot.services import access
from bot.telegram.events import EventKind
from bot.views.checkins.prompts import LINK_PREFIX
from scheduler.checkins import answers, finding
from storage import deliveries
from storage.models import About, Access, Chat, Round

NEXT_MESSAGE_WITHIN = timedelta(hours=1)


def is_answer(scene: Scene) -> bool:
    """Whether this is a member's private message that can only reach `answers`, or be taken as /cancel."""
    round_ = None if scene.chat.is_group else _round_meant(scene)
    return round_ is not None and may_answer(scene, round_)


def is_guest(scene: Scene) -> bool:
    """Whether answering is all that the sender may do in this chat."""
    return not access.permits(scene.settings, scene.chat)


def may_answer(scene: Scene, round_: Round) -> bool:
    group = scene.tx.get_one(Chat, round_.chat_id)
    if scene.chat.access == Access.REVOKED or group.suspended or not access.permits(scene.settings, group):
        return False
    return scene.standing(group) != Standing.OUTSIDER


def linked_round(scene: Scene) -> Round | None:
    text = scene.event.text
    job_id = row_id(text.removeprefix(LINK_PREFIX)) if text.startswith(LINK_PREFIX) else 0
    return finding.round_for(scene.tx, job_id, scene.event.sender.id)


def awaited_round(scene: Scene) -> Round | None:
    """The round that last asked here, for as long as a message can hardly be about anything else."""
    question = questions.awaited(scene)
    asked = Answering.of(question)
    if not (question and asked and (round_ := scene.tx.get(Round, asked.round))):
        return None
    is_recent = scene.tx.now - question.created_at < NEXT_MESSAGE_WITHIN
    if is_guest(scene):
        return round_ if is_recent or not round_.closed_at else None
    has_spoken_since = any(
        row.created_at > question.created_at for row in deliveries.latest(scene.tx, scene.chat, 1)
    )
    return round_ if is_recent and not has_spoken_since else None


def unanswered_round(scene: Scene) -> Round | None:
    """An open round that has asked here and still waits, however much has been said since."""
    for _, asked in reversed(questions.of_kind(scene, Answering)):
        round_, person_id = scene.tx.get(Round, asked.round), scene.event.sender.id
        if not round_ or round_.closed_at:
            continue
        if answers.has_open_question(scene.tx, round_.id, person_id) or answers.is_silent(
            scene.tx, round_, person_id
        ):
            return round_
    return None


def _round_meant(scene: Scene) -> Round | None:
    event, tx = scene.event, scene.tx
    is_edit = event.kind == EventKind.EDIT
    if is_edit and (answer := finding.answer_in(tx, scene.chat, event.sender.id, event.message_id)):
        return tx.get(Round, answer.round_id)
    if event.kind not in (EventKind.MESSAGE, EventKind.EDIT) or event.location:
        return None
    if not event.command:
        return tx.get(Round, scene.replied_to(About.ROUND))
    if event.voice_id or is_edit:  # a voice note's words would replace its caption
        return None
    if event.command == "cancel":
        return awaited_round(scene)
    return linked_round(scene) if event.command == "start" else None
