"""A tool call that waits for a person's tap. `guard` decides when one must."""

from dataclasses import replace

from pydantic import AliasChoices, Field

from bot.agent import tools
from bot.agent.calls import SpokenCall, ToolError
from bot.agent.messages import ToolCall
from bot.agent.tools.tool import RemoteTool
from bot.agent.transcript import Effect, Transcript
from bot.dialogue import questions
from bot.dialogue.questions import NO, YES, Answer, Choice, Pending
from bot.dialogue.scene import Scene
from bot.telegram.events import Event, EventKind
from scheduler.phrases import Refusal
from storage import turns
from storage.models import Taint

MOST_PER_TURN = 5


class Consent(Pending):
    kind = "consent"
    event: Event
    tool: str
    arguments: str
    # The question showed the sentence's time, so the tap must store that one. The alias is as once stored.
    is_corrected: bool = Field(False, validation_alias=AliasChoices("is_corrected", "is_whole_answer"))


def ask(call: SpokenCall, made: ToolCall, question: str) -> str:
    scene, transcript, tr = call.scene, call.transcript, call.scene.locale.tr
    if transcript.effects.count(Effect.ASKED_FOR_TAP) >= MOST_PER_TURN:
        raise ToolError("Too many changes await the user's confirmation.")
    is_corrected = transcript.did(Effect.CORRECTED)
    waiting = Consent(event=scene.event, tool=made.name, arguments=made.arguments, is_corrected=is_corrected)
    choices = [Choice(tr("Confirm"), YES), Choice(tr("Cancel"), NO)]
    questions.ask(scene, waiting, question, choices, taint=Taint())
    return call.shown("NOT done yet: it happens only if the user taps Confirm.", Effect.ASKED_FOR_TAP)


def answer(scene: Scene, waiting: Consent, given: Answer) -> bool:
    if scene.event.kind != EventKind.PRESS:
        return False
    try:
        if given.choice == YES:
            _carry_out(scene, waiting)
    except ToolError:
        raise Refusal("That can no longer be done as it was shown. Ask me again.") from None
    return True


def _carry_out(scene: Scene, waiting: Consent) -> None:
    request, tool = waiting.event, next(tool for tool in tools.FOR_GROUPS if tool.name == waiting.tool)
    arguments = tool.arguments.parse(waiting.arguments)
    if isinstance(tool, RemoteTool):  # the first release asked about addresses
        turns.enqueue(scene.tx, scene.chat.id, request.thread_id, event=request.stored())
        return
    as_asked = replace(scene, event=request.but(facts=request.facts | scene.event.facts))
    transcript = Transcript(messages=[], effects=[Effect.CORRECTED] if waiting.is_corrected else [])
    tool.use(SpokenCall(as_asked, transcript, is_confirmed=True), arguments)
