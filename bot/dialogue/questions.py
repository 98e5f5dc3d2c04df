"""Asking a person something, and matching their tap or next message to it. It survives restarts."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select

from bot.dialogue.scene import Scene, row_id
from bot.telegram.events import Event
from bot.telegram.outbox import Message, button
from bot.telegram.text import Text, lines
from scheduler.phrases import Refusal
from storage import updates
from storage.base import Json
from storage.models import Question

# After this long only a reply or a tap answers a question, not whatever is said next.
AWAITED_FOR = timedelta(days=1)
SHORT_LABEL = 24  # two such fit side by side
# The kinds that hold a request back until they are answered.
HOLDING = ("when", "zone", "offer")
DISMISSAL = re.compile(r"(?i)\W*(cancel( it| that)?|never ?mind|nvm|forget (it|that)|no( thanks)?|stop)\W*")


def ask(
    scene: Scene,
    kind: str,
    text: Text | str,
    choices: Sequence[str] = (),
    *,
    takes_text: bool = False,
    keyboard: Json | None = None,
    sources: list[str] | None = None,
    subject: str | None = None,
    **payload: Any,
) -> None:
    """`kind` picks the function in `bot.workers.router.ANSWERS` that will be given the answer."""
    if kind in HOLDING:
        withdraw(scene)
    question = store(scene, kind, choices, takes_text=takes_text, **payload)
    if takes_text and scene.chat.is_group:
        text = lines(text, "Reply to this message to answer.")
    buttons = [button(label, "answer", question.id, index) for index, label in enumerate(choices)]
    across = 2 if max(map(len, choices), default=0) <= SHORT_LABEL else 1
    rows = [buttons[start : start + across] for start in range(0, len(buttons), across)]
    scene.send(Message(text, rows, subject or f"question:{question.id}", sources=sources, keyboard=keyboard))


def store(
    scene: Scene, kind: str, choices: Sequence[str] = (), *, takes_text: bool = False, **payload: Any
) -> Question:
    question = Question(
        chat_id=scene.chat.id,
        thread_id=scene.event.thread_id,
        person_id=scene.event.sender.id,
        kind=kind,
        payload=payload,
        choices=list(choices),
        takes_text=takes_text,
        created_at=scene.tx.now,
    )
    scene.tx.add(question)
    scene.tx.flush()
    return question


def waiting_event(question: Question) -> Event:
    """The event that a question was asked about."""
    return Event.model_validate(question.payload["event"])


def replay(scene: Scene, question: Question) -> None:
    """Has that event handled again. Another chat's goes through the inbox, to be let in as any other."""
    event = waiting_event(question)
    if question.chat_id == scene.chat.id:
        scene.replays.append(event)
    else:  # Telegram's own update ids are positive
        updates.store(scene.tx, [(-question.id, event.chat_id, event.stored())])


def open_to_speaker(scene: Scene) -> Sequence[Question]:
    mine = select(Question).filter_by(
        chat_id=scene.chat.id, thread_id=scene.event.thread_id, person_id=scene.event.sender.id
    )
    return scene.tx.scalars(mine.order_by(Question.id)).all()


def awaited(scene: Scene) -> Question | None:
    """The question that this message may be the answer to."""
    topic, _, number = scene.event.subject.partition(":")
    if topic == "question":
        question = scene.tx.get(Question, row_id(number))
        if not question or question.person_id == scene.event.sender.id:
            return question
        # Two people who were both asked for their city may each reply to the other's question.
        return next((q for q in open_to_speaker(scene) if q.kind == question.kind == "zone"), None)
    if scene.event.quote:
        return None
    recent = [q for q in open_to_speaker(scene) if q.takes_text and q.created_at > scene.tx.now - AWAITED_FOR]
    return recent[-1] if recent else None


def close(scene: Scene, question: Question) -> None:
    scene.tx.execute(delete(Question).filter_by(id=question.id))


def withdraw(scene: Scene) -> None:
    """Drops the questions that hold an earlier version of this message, so that no answer revives it."""
    for question in open_to_speaker(scene):
        held = question.payload.get("event") if question.kind in HOLDING else None
        if held and scene.event.message_id and held.get("message_id") == scene.event.message_id:
            close(scene, question)


def dismissed(scene: Scene, text: str, outcome: str) -> bool:
    """Takes "never mind" for an answer."""
    if is_dismissal := bool(DISMISSAL.fullmatch(text)):
        scene.say(f"OK, {outcome}.")
    return is_dismissal


def cancel(scene: Scene) -> bool:
    """/cancel, which is how other bots are told "never mind". False if no answer is awaited."""
    if question := awaited(scene):
        close(scene, question)
        scene.say("OK, never mind. Nothing was scheduled or changed.")
    return question is not None


def has_moved_on(scene: Scene, *, is_request: bool) -> bool:
    """Whether a message that is no answer was meant as something else, rather than as an attempt at one."""
    is_reply = scene.event.subject.startswith("question:")
    return is_request or (scene.settings.has_model and not is_reply)


def stop_waiting(scene: Scene) -> None:
    """The speaker has moved on. Buttons, and replies to the questions, still work."""
    for question in open_to_speaker(scene):
        question.takes_text = False


def chosen(scene: Scene, question_id: str, index: str) -> tuple[Question, str]:
    question = scene.tx.get(Question, row_id(question_id))
    if not question or question.chat_id != scene.chat.id or row_id(index) >= len(question.choices):
        raise Refusal("That has been answered already, or is too old.")
    # Anonymous admins press buttons as themselves.
    if question.person_id != scene.event.sender.id and (question.person_id or not scene.is_admin):
        raise Refusal("That question is for someone else.")
    return question, question.choices[row_id(index)]
