"""The `memory` tool. The facts themselves are in every turn's prompt."""

from typing import Literal

from bot.agent.tools.tool import Arguments, Call, Tool
from bot.chat import memory
from scheduler.jobs import Refusal


class MemoryArguments(Arguments):
    action: Literal["remember", "forget"]
    fact: str


def use(call: Call, arguments: MemoryArguments) -> str:
    scene, fact = call.scene, arguments.fact
    if arguments.action == "remember":
        call.confirm(f"Remember this?\n{memory.checked(fact)}", spelt_out=call.in_own_words(fact))
        memory.remember(scene, fact)
        return call.shown("Remembered.")
    matches = [kept for kept in scene.chat.memory if fact.lower() in kept.lower()]
    if fact not in matches and len(matches) != 1:
        raise Refusal("Quote exactly one of the remembered facts.")
    fact = fact if fact in matches else matches[0]
    call.confirm(
        f"Forget this?\n{fact}", spelt_out="forget" in scene.event.text.lower() and call.in_own_words(fact)
    )
    memory.drop(scene, fact)
    scene.say(f"🧠 Forgot: {fact}")
    return call.shown("Forgotten.")


MEMORY = Tool(
    "memory", "Keep or drop a short lasting fact about this chat. Not for reminders.", MemoryArguments, use
)
