"""The `memory` tool. The facts themselves are in every turn's prompt."""

from typing import Literal

from bot.agent import guard
from bot.agent.calls import OtherChange, SpokenCall, ToolError
from bot.agent.tools.tool import Arguments, LocalTool
from bot.services import memory
from bot.views.memory import forgotten, remembered
from scheduler.reader.cues import Cue


class MemoryArguments(Arguments):
    action: Literal["remember", "forget"]
    fact: str


def use(call: SpokenCall, arguments: MemoryArguments) -> str:
    scene, locale = call.scene, call.scene.locale
    memory.require_control(scene.actor)  # before any question is asked
    if arguments.action == "remember":
        fact = memory.checked(arguments.fact)
        guard.admit(call, OtherChange(fact, Cue.REMEMBER), locale.tr("Remember this?\n{fact}", fact=fact))
        scene.send(remembered(fact, locale, is_new=memory.remember(scene.actor, fact)))
    else:
        fact = _kept(scene.chat.memory, arguments.fact)
        guard.admit(call, OtherChange(fact, Cue.FORGET), locale.tr("Forget this?\n{fact}", fact=fact))
        memory.drop(scene.actor, fact)
        scene.send(forgotten(fact, locale))
    return call.shown("Done.")


def _kept(facts: list[str], words: str) -> str:
    matches = [words] if words in facts else [fact for fact in facts if words.casefold() in fact.casefold()]
    if len(matches) != 1:
        raise ToolError("Quote exactly one of the remembered facts.")
    return matches[0]


MEMORY = LocalTool(
    "memory", "Keep or drop a short lasting fact about this chat. Not for reminders.", MemoryArguments, use
)
