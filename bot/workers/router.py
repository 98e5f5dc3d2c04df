"""Which function answers each command, button, answer and reply. The place to start reading.

    Telegram → receiving → inbox → reception → router → a handler → outbox → Telegram

A handler is a plain function that is given a `Scene`: the chat, the event and one open transaction. It
answers with `scene.say` or raises a `Refusal`. It never waits for the network, so words for the agent
are only queued here, as a turn.
"""

from collections.abc import Callable
from typing import Any

from bot.agent import consent
from bot.chat import (
    access,
    agenda,
    groups,
    guide,
    invitations,
    keeping,
    manager,
    memory,
    orders,
    posts,
    preferences,
    reminders,
    rotations,
    status,
    stopping,
    talk,
    timezones,
    web,
)
from bot.chat.standups import answers as standup_answers
from bot.chat.standups import commands as standup
from bot.dialogue import enclosures, other_readings, questions, reading, requests
from bot.dialogue.checkins.admin_orders import Setting
from bot.dialogue.checkins.announcing import Answering
from bot.dialogue.orders import Undo, answer_undo
from bot.dialogue.questions import Answer, Pending, Pick
from bot.dialogue.scene import Scene
from bot.dialogue.zones import Follow, Where
from bot.telegram import buttons
from bot.telegram.buttons import Press
from bot.telegram.events import EventKind
from bot.views.access import Decide, ShowRoll
from bot.views.agenda import EveryMorning, Show, Tick, Untick
from bot.views.cards import Manage
from bot.views.checkins.presses import CardPress, PromptPress
from bot.views.groups import DealWith, OpenGroup
from bot.views.manager import TurnTo
from bot.views.memory import DropFact
from bot.views.preferences import Open, SetClock, SetLanguage, SetSchedulers
from bot.views.reminders import Done, Retry, Snooze, UndoDone
from scheduler.phrases import Refusal
from storage.base import Json
from storage.models import About, OpenQuestion

COMMANDS: dict[str, Callable[[Scene], None]] = {
    "start": guide.start,
    "help": guide.help_,
    "ask": talk.ask,
    "remind": talk.remind,
    "today": agenda.command,
    "jobs": manager.command,
    "settings": preferences.show,
    "timezone": timezones.command,
    "standup": standup.command,
    "poll": posts.command,
    "post": posts.command,
    "groups": groups.command,
    "memory": memory.show,
    "stop": stopping.stop,
    "new": memory.new_conversation,
    "forget": memory.ask_to_forget,
    "web": web.command,
    "status": status.command,
    "allow": access.command,
    "revoke": access.command,
}
# By the command of the message that was edited. An edit of any other changes nothing.
EDITS: dict[str, Callable[[Scene], None]] = {
    "": talk.edit,
    "ask": talk.edit,
    "remind": talk.edit,
    "standup": standup.edit,
    "poll": posts.edit,
    "post": posts.edit,
}
# In reply to a message about another chat, these act on that chat.
MANAGING = {"remind", "today", "jobs", "settings", "standup", "poll", "post", "memory"}

# Anyone can forge a press, so each handler checks who may.
BUTTONS: dict[type[Press], Callable[[Scene, Any], None]] = {
    Pick: lambda scene, pick: _pick(scene, pick),
    TurnTo: manager.turn_to,
    Manage: manager.press,
    Done: reminders.done,
    UndoDone: reminders.undo,
    Snooze: reminders.snooze,
    Retry: reminders.retry,
    Show: agenda.show,
    Tick: agenda.tick,
    Untick: agenda.untick,
    EveryMorning: agenda.every_morning,
    Open: preferences.open_,
    SetLanguage: preferences.set_language,
    SetClock: preferences.set_clock,
    SetSchedulers: preferences.set_schedulers,
    DropFact: memory.drop_fact,
    CardPress: standup.press,
    PromptPress: standup_answers.press,
    OpenGroup: groups.open_,
    DealWith: groups.deal_with,
    Decide: access.decide,
    ShowRoll: access.show_roll,
}

# By the kind of question that the bot asked. Each returns False if the text is no answer to it.
ANSWERS: dict[type[Pending], Callable[[Scene, Any, Answer], bool]] = {
    reading.When: reading.answer_when,
    reading.Remind: requests.resume,
    requests.Offer: requests.answer_offer,
    enclosures.Bundle: keeping.answer,
    invitations.Invited: invitations.answer,
    other_readings.Instead: other_readings.answer,
    Where: timezones.answer_where,
    Follow: timezones.answer_follow,
    preferences.Prefer: preferences.answer,
    manager.Move: manager.answer_move,
    posts.WhichChat: posts.answer_which_chat,
    orders.Reword: orders.answer_reword,
    orders.TimeOff: orders.answer_time_off,
    Undo: answer_undo,
    memory.Forget: memory.answer_forget,
    Setting: standup.answer_setting,
    Answering: standup_answers.answer_offer,
    standup_answers.Confirmed: standup_answers.take_confirmed,
    consent.Consent: consent.answer,
    consent.Paused: consent.go_on,
}

# For these a word is as good as a tap. It is not for what erases, or lets outside text act.
YES_OR_NO = (requests.Offer, invitations.Invited, Follow, orders.Reword, orders.TimeOff, Answering)

# By the subject of the message replied to. Each returns False to leave it to the agent.
REPLIES: dict[About, Callable[[Scene, int], bool]] = {
    About.RUN: reminders.reply,
    About.JOB: manager.reply_to_card,
    About.STANDUP: standup.reply_to_card,
    About.ROUND: standup_answers.reply,
    About.DIGEST: standup_answers.reply_to_digest,
}


def route(scene: Scene) -> None:
    scene = _in_chat_meant(scene)
    event = scene.event
    if event.answering:  # it was held for a further question
        _answer(scene, *event.answering, Answer(event.text))
    elif event.kind == EventKind.BOT_ADDED:
        guide.greet(scene)
    elif event.kind == EventKind.PRESS:
        _press(scene, event.text)
    elif event.kind == EventKind.EDIT:
        _edit(scene)
    elif invitations.take(scene) or keeping.take(scene):
        return
    elif event.command:
        _command(scene)
    elif event.location:
        timezones.shared_location(scene)
    elif undo := orders.typed_undo(scene):
        _press(scene, undo)
    elif not _answers_something(scene):
        talk.ask(scene)


def _in_chat_meant(scene: Scene) -> Scene:
    event = scene.event
    is_about_this_one = (event.command and event.command not in MANAGING) or (
        event.kind == EventKind.PRESS and buttons.parse(event.text, [OpenGroup])
    )
    if not event.managed_id or is_about_this_one:
        return scene
    if event.kind == EventKind.EDIT:
        raise Refusal("That edit changed nothing. Send it as a new command.")
    return groups.enter(scene, event.managed_id)


def _edit(scene: Scene) -> None:
    if not standup_answers.edit(scene) and scene.event.command in EDITS:
        EDITS[scene.event.command](scene)


def _command(scene: Scene) -> None:
    command = scene.event.command
    if command == "start" and standup_answers.open_link(scene):
        return
    if command == "cancel":  # it answers the open question, from which any other command moves on
        questions.cancel(scene)
    elif command in COMMANDS:
        if not scene.event.answers:  # else this is an earlier command, come back with its answer
            questions.stop_waiting(scene)
        COMMANDS[command](scene)
    elif not scene.chat.is_group:  # in a group it may be meant for another bot
        scene.say(scene.locale.tr("I don't know that command. /help lists mine."))


def _press(scene: Scene, data: str) -> None:
    if not (press := buttons.parse(data, BUTTONS)):
        raise Refusal("That button no longer works.")
    BUTTONS[type(press)](scene, press)


def _answers_something(scene: Scene) -> bool:
    """Takes the text as a reply to one of the bot's messages, or as the answer to an open question."""
    if rotations.reply(scene):
        return True
    if (subject := scene.event.subject) and subject.about in REPLIES:
        return REPLIES[subject.about](scene, subject.id)
    if answered := questions.yes_or_no(scene, YES_OR_NO):
        if not _settle(scene, *answered):
            scene.say(scene.locale.tr("OK, never mind. Nothing was scheduled or changed."))
        return True
    if question := questions.awaited(scene):
        if _settle(scene, question, questions.typed(question, scene.event.text)):
            return True
        questions.stop_waiting(scene)
    return reminders.answer_latest(scene) or manager.correct_latest(scene)


def _pick(scene: Scene, pick: Pick) -> None:
    question, choice = questions.picked(scene, pick)
    if scene.event.kind == EventKind.PRESS:  # and not a typed "undo"
        scene.close(f"→ {choice.label}")
    _settle(scene, question, Answer(choice=choice.value))


def _settle(scene: Scene, question: OpenQuestion, answer: Answer) -> bool:
    if answered := _answer(scene, question.kind, question.payload, answer):
        questions.close(scene, question)
    return answered


def _answer(scene: Scene, kind: str, values: Json, answer: Answer) -> bool:
    for known, handler in ANSWERS.items():
        if pending := known.load(kind, values):
            return handler(questions.taken_as(scene, pending), pending, answer)
    if answer.choice:
        raise Refusal("That has been answered already, or is too old.")
    return False
