"""What happens to each event, all within the transaction that marks it as handled."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from inspect import signature

from sqlalchemy import select

from bot import budget
from bot.agent import consent
from bot.chat import access, actions, guide, manager, memory, questions, reminders, requests, timezones
from bot.chat.scene import Acknowledgement, Fact, Scene, Setup, Unknown
from bot.gateway import settling
from bot.gateway.events import Event, Happening
from bot.standups import answers
from bot.standups import commands as standup
from scheduler import jobs
from scheduler.jobs import Refusal
from scheduler.schedules import ScheduleError
from storage import chats, deliveries, turns
from storage.database import Transaction, is_transient
from storage.models import Question, Run, Turn

log = logging.getLogger(__name__)

MOST_BACKLOG = 200
MAX_VOICE_SECONDS = 300
NO_MODEL = f"I have no model to talk with, but I keep reminders. Try:\n{requests.EXAMPLE}"


def ask(scene: Scene) -> None:
    """Plain words go to the agent, or to the reader when there is no model."""
    event = scene.event
    if not event.text and not event.quote:
        raise Refusal(
            "Put your question after /ask." if event.command else "I can read text and voice notes."
        )
    if scene.settings.has_model:
        if scene.chat.is_group:
            scene.standing(scene.chat)  # the turn cannot stop to find it out
        turns.enqueue(scene.tx, scene.chat.id, event.thread_id, event=event.stored())
    elif requests.read_message(scene).is_request or actions.made_by_request(scene):
        requests.remind(scene)
    elif about := actions.replied_about(scene):  # such as "stop this"
        scene.send(manager.details(scene, jobs.numbered(scene.tx, scene.chat, about.number or 0)))
    elif event.command or not (scene.chat.is_group and event.quote):
        scene.say(NO_MODEL)


def answer_by_button(scene: Scene, question_id: str, index: str) -> None:
    question, choice = questions.chosen(scene, question_id, index)
    scene.close(f"→ {choice}")
    _answer(scene, question, choice)


COMMANDS: dict[str, Callable[[Scene], None]] = {
    "start": guide.start,
    "help": guide.help_,
    "ask": ask,
    "remind": requests.remind,
    "jobs": manager.command,
    "timezone": timezones.command,
    "standup": standup.command,
    "memory": memory.show,
    "new": memory.new_conversation,
    "forget": memory.ask_to_forget,
    "status": budget.status,
    "allow": access.command,
    "revoke": access.command,
}
# A button's data is a verb and its arguments.
BUTTONS: dict[str, Callable[..., None]] = {
    "jobs": manager.turn_to,
    "job": manager.press,
    "done": reminders.done,
    "snooze": reminders.snooze,
    "retry": reminders.retry,
    "answer": answer_by_button,
    "fact": memory.press_delete,
    "access": access.decide,
    "standup": standup.press,
    "round": answers.press,
}
# By the kind of question. Each returns False if the text is no answer to it.
ANSWERS: dict[str, Callable[[Scene, Question, str], bool]] = {
    "when": requests.answer_when,
    "offer": requests.answer_offer,
    "move": manager.answer_move,
    "zone": timezones.answer_zone,
    "follow": timezones.answer_follow,
    "forget": memory.answer_forget,
    "consent": consent.answer,
    "standup": standup.answer_setting,
    "round": answers.answer_privately,
}
# By the subject of the message replied to. Each returns False to leave the reply to `ask`.
REPLIES: dict[str, Callable[[Scene, str], bool]] = {
    "run": reminders.reply,
    "job": manager.reply_to_card,
    "round": answers.reply,
}


def handle(tx: Transaction, setup: Setup, event: Event) -> Acknowledgement | None:
    if event.kind == Happening.MOVED:
        chat = chats.move(tx, event.chat_id, event.new_chat_id or event.chat_id)
        if chat.suspended == settling.UNREACHABLE:
            settling.resume(tx, chat)
        return None
    scene = Scene(tx, setup, chats.lock(tx, event.chat_id), event)
    if event.kind == Happening.BOT_REMOVED:
        settling.suspend(tx, scene.chat, settling.UNREACHABLE)
    elif event.kind == Happening.MEMBER_LEFT:
        answers.member_left(scene)
    else:
        scene.chat.title = event.title
        _with_subject(scene)
        if not _flooded(scene):
            _guarded(scene, _admit_and_route)
    return scene.acknowledgement


def _guarded(scene: Scene, handler: Callable[[Scene], None]) -> None:
    """A handler that refuses or fails changes nothing, and the person is told."""
    try:
        with scene.tx.begin_nested():
            handler(scene)
    except (Refusal, ScheduleError) as refusal:
        scene.tell(str(refusal))
    except Exception as error:
        if isinstance(error, Unknown) or is_transient(error):
            raise
        log.exception("handler failed chat=%s", scene.chat.id)
        scene.tell("Something went wrong on my side, and nothing was changed.")
    else:
        for event in scene.replays:
            event = event.but(chat_id=scene.event.chat_id, facts=event.facts | scene.event.facts)
            _guarded(replace(scene, event=event, replays=[]), _route)


def _admit_and_route(scene: Scene) -> None:
    # A member may answer a standup in private without being allowed anything else.
    if not answers.is_private_answer(scene):
        if not access.admit(scene):
            return
        if scene.chat.suspended:
            settling.resume(scene.tx, scene.chat)
    if scene.event.voice_id:
        _hear(scene)
    _guarded(replace(scene, replays=[]), _route)


def _route(scene: Scene) -> None:
    event = scene.event
    if event.kind == Happening.BOT_ADDED:
        if scene.chat.is_group:
            guide.start(scene)
    elif event.kind == Happening.PRESS:
        _press(scene)
    elif event.kind == Happening.EDIT:
        if not answers.edit(scene) and _edits_a_request(scene):
            COMMANDS[event.command or "ask"](scene)
    elif event.command == "start" and answers.open_link(scene):
        return
    elif event.command in COMMANDS:
        if not event.answers:
            questions.stop_waiting(scene)
        COMMANDS[event.command](scene)
    elif event.command:
        if not scene.chat.is_group:  # in a group it may be meant for another bot
            scene.say("I don't know that command. /help lists mine.")
    elif event.location:
        timezones.shared_location(scene)
    elif not _answers_something(scene):
        ask(scene)


def _press(scene: Scene) -> None:
    verb, *arguments = scene.event.text.split(":")
    try:
        signature(BUTTONS[verb]).bind(scene, *arguments)
    except (KeyError, TypeError):
        raise Refusal("That button no longer works.") from None
    BUTTONS[verb](scene, *arguments)


def _answers_something(scene: Scene) -> bool:
    topic, _, row = scene.event.subject.partition(":")
    if topic in REPLIES:
        return REPLIES[topic](scene, row)
    if question := questions.awaited(scene):
        if _answer(scene, question, scene.event.text):
            return True
        questions.stop_waiting(scene)
    return False


def _answer(scene: Scene, question: Question, text: str) -> bool:
    if answered := ANSWERS[question.kind](scene, question, text):
        questions.close(scene, question)
    return answered


def _edits_a_request(scene: Scene) -> bool:
    """Other edits, such as a typo mended in an old message, must not be acted on again."""
    event, tx = scene.event, scene.tx
    if event.command not in ("", "ask", "remind"):
        return False
    if actions.made_by_request(scene):
        return True
    if tx.scalar(select(Run.id).filter_by(chat_id=scene.chat.id, request_id=event.message_id).limit(1)):
        return False
    waiting = tx.scalars(select(Turn.event).filter_by(chat_id=scene.chat.id, run_id=None))
    if any(queued and queued.get("message_id") == event.message_id for queued in waiting):
        return True
    is_recent = tx.now - event.sent_at < questions.AWAITED_FOR
    return is_recent and (event.command == "remind" or requests.read_message(scene).is_request)


def _with_subject(scene: Scene) -> None:
    quote = scene.event.quote
    if quote and quote.from_bot and scene.event.kind != Happening.PRESS:
        row = deliveries.shown_as(scene.tx, scene.chat, quote.message_id, quote.text)
        scene.event = scene.event.but(subject=row.subject or "" if row else "")


def _hear(scene: Scene) -> None:
    if not scene.settings.has_model:
        raise Refusal("I can't transcribe voice notes without a model provider. Please type it.")
    if scene.event.voice_seconds > MAX_VOICE_SECONDS:
        raise Refusal(
            f"I can transcribe up to {MAX_VOICE_SECONDS // 60} minutes. Please send a shorter note."
        )
    if not (heard := scene.fact(Unknown(Fact.SPEECH))):
        raise Refusal("The model provider could not transcribe that voice note. Please type it.")
    scene.event = scene.event.but(text=heard, voice_id=None)
    scene.say(f"🎤 {heard}")


def _flooded(scene: Scene) -> bool:
    """Bounds what one chat can queue. Answers to a standup queue nothing, so they always pass."""
    if scene.event.subject.startswith("round:") or scene.event.kind == Happening.PRESS:
        return False
    if chats.backlog(scene.tx, scene.chat) < MOST_BACKLOG:
        return False
    if chats.first_notice(scene.tx, scene.chat, "flood", scene.tx.now + timedelta(minutes=5)):
        log.warning("flood chat=%s", scene.chat.id)
        scene.say("Too many messages at once. Please send again any that I have not answered.")
    return True
