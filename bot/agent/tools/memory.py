"""The `memory` tool. The facts themselves are in every turn's prompt."""

from typing import Literal

from bot.agent import intent
from bot.agent.tools.tool import Arguments, Call, Tool
from bot.services import memory
from bot.views.memory import forgotten, remembered
from scheduler.phrases import Refusal


class MemoryArguments(Arguments):
    action: Literal["remember", "forget"]
    fact: str


def use(call: Call, arguments: MemoryArguments) -> str:
    scene, action = call.scene, arguments.action
    fact = memory.checked(arguments.fact) if action == "remember" else _kept(call, arguments.fact)
    call.confirm(
        f"{action.capitalize()} this?\n{fact}",
        spelt_out=intent.orders(scene, action) and call.in_own_words(fact),
    )
    if action == "remember":
        scene.send(remembered(fact, scene.locale, is_new=memory.remember(scene.chat, fact)))
    else:
        memory.drop(scene.chat, fact)
        scene.send(forgotten(fact, scene.locale))
    return call.shown("Done.")


def _kept(call: Call, words: str) -> str:
    facts = call.scene.chat.memory
    matches = [words] if words in facts else [fact for fact in facts if words.casefold() in fact.casefold()]
    if len(matches) != 1:
        raise Refusal("Quote exactly one of the remembered facts.")
    return matches[0]


MEMORY = Tool(
    "memory", "Keep or drop a short lasting fact about this chat. Not for reminders.", MemoryArguments, use
)
