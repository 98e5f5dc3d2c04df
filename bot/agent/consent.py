"""A tool call that waits for a person's tap. See `trust` for when one must."""

from dataclasses import replace

from bot.agent import tools
from bot.agent.tools.tool import Call
from bot.agent.transcript import Transcript
from bot.chat import questions
from bot.chat.scene import Scene
from bot.gateway.events import Happening
from scheduler.jobs import Refusal
from storage.base import Json
from storage.models import Question

CONFIRM = "Confirm"
MOST_PER_TURN = 5


def ask(call: Call, description: str, tool: str, arguments: str) -> str:
    if call.transcript.taps_asked >= MOST_PER_TURN:
        raise Refusal("Too many changes await the user's confirmation.")
    call.transcript.taps_asked += 1
    call.transcript.has_asked = True
    scene = call.scene
    payload: Json = {"event": scene.event.stored(), "tool": tool, "arguments": arguments}
    questions.ask(scene, "consent", description, [CONFIRM, "Cancel"], sources=[], **payload)
    return call.shown("NOT done yet: it happens only if the user taps Confirm.")


def answer(scene: Scene, question: Question, text: str) -> bool:
    if scene.event.kind != Happening.PRESS:
        return False
    if text == CONFIRM:
        request = questions.waiting_event(question)
        tool = next(tool for tool in tools.FOR_GROUPS if tool.name == question.payload["tool"])
        arguments = tool.parse(question.payload["arguments"])
        if tool is tools.fetch.FETCH:  # the request is made again, with the address now in the person's words
            scene.replays.append(request.but(text=f"{request.text}\n{arguments.url}", command="ask"))
        else:
            request = request.but(facts=request.facts | scene.event.facts)
            tool.use(Call(replace(scene, event=request), Transcript(messages=[])), arguments)
    return True
