"""Which round a private message answers, and whether its sender may.

A member may be a stranger to the bot in every other way, and anyone can type a link or keep an old
message. So each private message is checked afresh, against what Telegram says of the group's members.
"""

from datetime import timedelta

from sqlalchemy import select

from bot.chat.standups import prompts
from bot.dialogue import questions
from bot.dialogue.scene import Scene, Standing, row_id
from bot.services import access
from bot.telegram.events import EventKind
from storage import deliveries
from storage.models import Access, Chat
from storage.standups import Answer, Round

QUESTION = "round"  # the kind that a link asks
NEXT_MESSAGE_WITHIN = timedelta(hours=1)


def round_meant(scene: Scene) -> Round | None:
    """None unless the router will certainly give this event to `answers`, or take it as /cancel."""
    event = scene.event
    if event.kind == EventKind.EDIT and (answer := answer_in(scene, event.message_id)):
        return scene.tx.get(Round, answer.round_id)
    if event.kind not in (EventKind.MESSAGE, EventKind.EDIT) or event.location:
        return None
    if event.command:
        if event.voice_id or event.kind == EventKind.EDIT:  # a voice note's words would replace its caption
            return None
        if event.command == "cancel":
            return awaited_round(scene)
        return linked_round(scene) if event.command == "start" else None
    topic, _, row = event.subject.partition(":")
    return scene.tx.get(Round, row_id(row)) if topic == "round" else None


def is_guest(scene: Scene) -> bool:
    """Whether answering is all that the sender may do in this chat."""
    return not access.permits(scene.settings, scene.chat)


def may_answer(scene: Scene, round_: Round) -> bool:
    group = scene.tx.get_one(Chat, round_.chat_id)
    if scene.chat.access == Access.REVOKED or group.suspended or not access.permits(scene.settings, group):
        return False
    return scene.standing(group) != Standing.OUTSIDER


def linked_round(scene: Scene) -> Round | None:
    """The open round that last asked the sender, or else the latest: in own time, days' rounds overlap."""
    text = scene.event.text
    job_id = row_id(text.removeprefix(prompts.LINK_PREFIX)) if text.startswith(prompts.LINK_PREFIX) else 0
    held = select(Round).filter_by(job_id=job_id, has_asked=True).order_by(Round.day.desc())
    for round_ in scene.tx.scalars(held.filter_by(closed_at=None)).all():
        if round_.attendance.get(str(scene.event.sender.id), {}).get("asked"):
            return round_
    return scene.tx.scalar(held.limit(1))


def awaited_round(scene: Scene) -> Round | None:
    """The round whose link was opened, for as long as a message can hardly be about anything else."""
    question = questions.awaited(scene)
    if (
        not question
        or question.kind != QUESTION
        or not (round_ := scene.tx.get(Round, question.payload["round"]))
    ):
        return None
    is_recent = scene.tx.now - question.created_at < NEXT_MESSAGE_WITHIN
    if is_guest(scene):
        return round_ if is_recent or not round_.closed_at else None
    has_spoken_since = any(
        row.created_at > question.created_at for row in deliveries.latest(scene.tx, scene.chat, 1)
    )
    return round_ if is_recent and not has_spoken_since else None


def answer_in(scene: Scene, message_id: int | None) -> Answer | None:
    """The answer that the sender gave in that message of this chat."""
    same = {
        "person_id": scene.event.sender.id,
        "message_id": message_id,
        "telegram_chat_id": scene.event.chat_id,
    }
    return scene.tx.scalar(select(Answer).filter_by(**same)) if message_id else None
