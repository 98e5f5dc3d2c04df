"""Which function answers each command, button, answer and reply. The place to start reading.

    Telegram → gateway.receiving → inbox → reception → router → a handler → gateway.outbox → Telegram

A handler is a plain function that is given a `Scene`: the chat, the event and one open transaction. It
answers with `scene.say` or raises a `Refusal`. It never waits for the network, so words for the agent
are only queued here, as a turn.
"""

from collections.abc import Callable
from inspect import signature

from bot.agent import consent
from bot.chat import guide, manager, memory, reminders, requests, talk, timezones
from bot.chat.standups import answers as standup_answers
from bot.chat.standups import commands as standup
from bot.dialogue import questions
from bot.dialogue.scene import Scene
from bot.services import access, budget
from bot.telegram.events import EventKind
from scheduler.phrases import Refusal
from storage.models import Question

COMMANDS: dict[str, Callable[[Scene], None]] = {
    "start": guide.start,
    "help": guide.help_,
    "ask": talk.ask,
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

# A button's data is a verb and its arguments, such as "job:pause:12". Anyone can forge it.
BUTTONS: dict[str, Callable[..., None]] = {
    "jobs": manager.turn_to,
    "job": manager.press,
    "done": reminders.done,
    "snooze": reminders.snooze,
    "retry": reminders.retry,
    "answer": lambda scene, question_id, index: _choose(scene, question_id, index),
    "fact": memory.press_delete,
    "access": access.decide,
    "standup": standup.press,
    "round": standup_answers.press,
}

# By the kind of question that the bot asked. Each returns False if the text is no answer to it.
ANSWERS: dict[str, Callable[[Scene, Question, str], bool]] = {
    "when": requests.answer_when,
    "offer": requests.answer_offer,
    "move": manager.answer_move,
    "zone": timezones.answer_zone,
    "follow": timezones.answer_follow,
    "forget": memory.answer_forget,
    "consent": consent.answer,
    "standup": standup.answer_setting,
    "round": standup_answers.answer_late,
}

# By the subject of the message replied to, such as "run:7". Each returns False to leave it to the agent.
REPLIES: dict[str, Callable[[Scene, str], bool]] = {
    "run": reminders.reply,
    "job": manager.reply_to_card,
    "standup": standup.reply_to_card,
    "round": standup_answers.reply,
    "digest": standup_answers.reply_to_digest,
}


def route(scene: Scene) -> None:
    event = scene.event
    if event.kind == EventKind.BOT_ADDED:
        guide.greet(scene)
    elif event.kind == EventKind.PRESS:
        _press(scene)
    elif event.kind == EventKind.EDIT:
        _edit(scene)
    elif event.command:
        _command(scene)
    elif event.location:
        timezones.shared_location(scene)
    elif not _answers_something(scene):
        talk.ask(scene)


def _edit(scene: Scene) -> None:
    if standup_answers.edit(scene):
        return
    if scene.event.command != "standup":
        talk.edit(scene)
    elif scene.tx.now - scene.event.sent_at < questions.AWAITED_FOR:
        standup.edit(scene)


def _command(scene: Scene) -> None:
    command = scene.event.command
    if command == "start" and standup_answers.open_link(scene):
        return
    if command == "cancel" and questions.cancel(scene):
        return
    if command in COMMANDS:
        if not scene.event.answers:  # else this is an earlier command, come back with its answer
            questions.stop_waiting(scene)
        COMMANDS[command](scene)
    elif not scene.chat.is_group:  # in a group it may be meant for another bot
        scene.say("I don't know that command. /help lists mine.")


def _press(scene: Scene) -> None:
    verb, *arguments = scene.event.text.split(":")
    try:
        signature(BUTTONS[verb]).bind(scene, *arguments)
    except (KeyError, TypeError):
        raise Refusal("That button no longer works.") from None
    BUTTONS[verb](scene, *arguments)


def _answers_something(scene: Scene) -> bool:
    """Takes the text as a reply to one of the bot's messages, or as the answer to an open question."""
    topic, _, row = scene.event.subject.partition(":")
    if topic in REPLIES:
        return REPLIES[topic](scene, row)
    if question := questions.awaited(scene):
        if _answer(scene, question, scene.event.text):
            return True
        questions.stop_waiting(scene)
    return reminders.done_with_latest(scene)


def _choose(scene: Scene, question_id: str, index: str) -> None:
    question, choice = questions.chosen(scene, question_id, index)
    scene.close(f"→ {choice}")
    _answer(scene, question, choice)


def _answer(scene: Scene, question: Question, text: str) -> bool:
    if answered := ANSWERS[question.kind](scene, question, text):
        questions.close(scene, question)
    return answered
