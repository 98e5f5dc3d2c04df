"""A tool call that waits for a person's tap. `guard` decides when one must."""

import json
from dataclasses import replace

from pydantic import AliasChoices, Field

from bot.agent import tools
from bot.agent.calls import Call, SpokenCall, ToolError
from bot.agent.messages import ToolCall
from bot.agent.tools.tool import RemoteTool
from bot.agent.transcript import Effect, Transcript
from bot.dialogue import questions
from bot.dialogue.questions import NO, YES, Answer, Choice, Pending
from bot.dialogue.scene import Scene
from bot.telegram.events import Event, EventKind
from bot.telegram.text import Text, lines, styled
from scheduler.phrases import Refusal
from storage import turns
from storage.base import Json
from storage.models import Taint

MOST_PER_TURN = 5
LONGEST_SHOWN = 3500  # of a call's arguments, so that the question is one message


class Consent(Pending):
    kind = "consent"
    event: Event
    tool: str
    arguments: str
    # The question showed the sentence's time, so the tap must store that one. The alias is as once stored.
    is_corrected: bool = Field(False, validation_alias=AliasChoices("is_corrected", "is_whole_answer"))


class Paused(Pending):
    """A turn that goes on from where it stopped, if the person agrees to its call of a server's tool."""

    kind = "paused turn"
    event: Event
    transcript: Json


def ask(call: SpokenCall, made: ToolCall, question: str) -> str:
    scene, transcript = call.scene, call.transcript
    if transcript.effects.count(Effect.ASKED_FOR_TAP) >= MOST_PER_TURN:
        raise ToolError("Too many changes await the user's confirmation.")
    is_corrected = transcript.did(Effect.CORRECTED)
    waiting = Consent(event=scene.event, tool=made.name, arguments=made.arguments, is_corrected=is_corrected)
    _put(scene, waiting, question)
    return call.shown("NOT done yet: it happens only if the user taps Confirm.", Effect.ASKED_FOR_TAP)


def pause(call: Call, made: ToolCall, label: str, arguments: Json) -> str:
    assert isinstance(call, SpokenCall)  # a task has only free tools
    written = json.dumps(arguments, ensure_ascii=False, indent=1)
    shown = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in written)
    if len(shown) > LONGEST_SHOWN:
        raise ToolError("The arguments are too long for the user to check.")
    scene, agreed = call.scene, call.transcript.model_copy(update={"confirmed": made.function, "tokens": 0})
    question = lines(scene.locale.tr("Use {tool}?", tool=label), styled(shown, "pre") if arguments else None)
    _put(scene, Paused(event=scene.event, transcript=agreed.stored()), question)
    return call.shown("The user is being asked.", Effect.ASKED_TO_CALL)


def go_on(scene: Scene, paused: Paused, given: Answer) -> bool:
    if scene.event.kind != EventKind.PRESS:
        return False
    if given.choice == YES:
        request = paused.event
        turns.enqueue(
            scene.tx, scene.chat.id, request.thread_id, event=request.stored(), transcript=paused.transcript
        )
    return True


def answer(scene: Scene, waiting: Consent, given: Answer) -> bool:
    if scene.event.kind != EventKind.PRESS:
        return False
    try:
        if given.choice == YES:
            _carry_out(scene, waiting)
    except ToolError:
        raise Refusal("That can no longer be done as it was shown. Ask me again.") from None
    return True


def _put(scene: Scene, waiting: Pending, question: Text | str) -> None:
    choices = [Choice(scene.locale.tr("Confirm"), YES), Choice(scene.locale.tr("Cancel"), NO)]
    questions.ask(scene, waiting, question, choices, taint=Taint())


def _carry_out(scene: Scene, waiting: Consent) -> None:
    request, tool = waiting.event, next(tool for tool in tools.FOR_GROUPS if tool.name == waiting.tool)
    arguments = tool.arguments.parse(waiting.arguments)
    if isinstance(tool, RemoteTool):  # the first release asked about addresses
        turns.enqueue(scene.tx, scene.chat.id, request.thread_id, event=request.stored())
        return
    as_asked = replace(scene, event=request.but(facts=request.facts | scene.event.facts))
    transcript = Transcript(messages=[], effects=[Effect.CORRECTED] if waiting.is_corrected else [])
    tool.use(SpokenCall(as_asked, transcript, is_confirmed=True), arguments)
