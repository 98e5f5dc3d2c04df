"""Which round a private message answers, and whether its sender may.

A member may be a stranger to the bot in every other way, and anyone can type a link or keep an old
message. So each private message is checked afresh, against what Telegram says of the group's members.
"""

from datetime import timedelta

from sqlalchemy import select

from bot.chat import access, questions
from bot.chat.scene import Scene, Standing, row_id
from bot.gateway.events import Happening
from bot.standups import prompts
from storage.models import Access, Chat, Question
from storage.standups import Answer, Round

QUESTION = "round"  # the kind that a link asks
# Later, only a reply is an answer: something said about another matter must not end up in the digest.
NEXT_MESSAGE_WITHIN = timedelta(hours=1)


def round_meant(scene: Scene) -> Round | None:
    """None unless the router will certainly give this event to `answers`."""
    event = scene.event
    if event.kind == Happening.EDIT:
        answer = edited_answer(scene)
        return scene.tx.get(Round, answer.round_id) if answer else None
    if event.kind != Happening.MESSAGE or event.location:
        return None
    if event.command:
        # A voice note's words would take the place of its caption.
        return linked_round(scene) if event.command == "start" and not event.voice_id else None
    topic, _, row = event.subject.partition(":")
    if topic == "round":
        return scene.tx.get(Round, row_id(row))
    if not topic and (question := questions.awaited(scene)) and awaits_answer(scene, question):
        return scene.tx.get(Round, question.payload["round"])
    return None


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


def awaits_answer(scene: Scene, question: Question) -> bool:
    return question.kind == QUESTION and scene.tx.now - question.created_at < NEXT_MESSAGE_WITHIN


def edited_answer(scene: Scene) -> Answer | None:
    event = scene.event
    same = {"person_id": event.sender.id, "message_id": event.message_id, "telegram_chat_id": event.chat_id}
    return scene.tx.scalar(select(Answer).filter_by(**same))
