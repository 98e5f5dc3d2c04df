"""A tool call that waits for a person's tap. See `trust` for when one must."""

from dataclasses import replace

from bot.agent import tools
from bot.agent.tools.tool import Call
from bot.agent.transcript import Deed, Transcript
from bot.dialogue import questions
from bot.dialogue.scene import Scene
from bot.net.addresses import parse_url
from bot.telegram.events import EventKind
from scheduler.phrases import Refusal
from storage.models import Question

CONFIRM = "Confirm"
MOST_PER_TURN = 5


def ask(call: Call, description: str, tool: str, arguments: str) -> str:
    if call.transcript.deeds.count(Deed.ASKED_FOR_TAP) >= MOST_PER_TURN:
        raise Refusal("Too many changes await the user's confirmation.")
    questions.ask(
        call.scene,
        "consent",
        description,
        [CONFIRM, "Cancel"],
        sources=[],
        event=call.scene.event.stored(),
        tool=tool,
        arguments=arguments,
        # A corrected time was shown, so it must be corrected again on the tap.
        is_whole_answer=call.is_held_to_the_sentence,
    )
    return call.shown("NOT done yet: it happens only if the user taps Confirm.", Deed.ASKED_FOR_TAP)


def answer(scene: Scene, question: Question, text: str) -> bool:
    if scene.event.kind != EventKind.PRESS:
        return False
    if text == CONFIRM:
        _carry_out(scene, question)
    return True


def _carry_out(scene: Scene, question: Question) -> None:
    request, waiting = questions.waiting_event(question), question.payload
    tool = next(tool for tool in tools.FOR_GROUPS if tool.name == waiting["tool"])
    arguments = tool.arguments.parse(waiting["arguments"])
    if isinstance(arguments, tools.fetch.FetchArguments):
        # The request is made again, with the address, just as it was shown, among the person's words.
        scene.replays.append(request.but(text=f"{request.text}\n{parse_url(arguments.url)}", command="ask"))
        return
    as_asked = replace(scene, event=request.but(facts=request.facts | scene.event.facts))
    call = Call(as_asked, Transcript(messages=[]), is_whole_answer=waiting["is_whole_answer"], is_tapped=True)
    tool.use(call, arguments)
