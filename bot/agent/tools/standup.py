"""The `standup` tool: the /standup command's actions, and the history of rounds."""

import re
from typing import Literal

from pydantic import Field

from bot.agent import trust
from bot.agent.tools.tool import Arguments, Call, Tool
from bot.agent.transcript import Deed
from bot.chat.standups import commands, records
from scheduler.phrases import Refusal

DEFAULT_DAYS = 14


class StandupArguments(Arguments):
    action: Literal[
        "show", "schedule", "questions", "window", "digest", "apart", "together", "pause", "resume", "start",
        "delete", "join", "leave", "skip", "away", "back", "off", "on", "export", "history",
    ] = Field(description="apart: each in their own time; together undoes it")  # fmt: skip
    value: str = Field(
        "",
        description="schedule: 'weekdays at 9:30'. questions: 'a | b'. window: '90 min'. digest: '18:00'."
        " away (the speaker, back on): 'Monday'. skip (the speaker; empty for today),"
        " off, on (a team day off, its undoing): '26 March', 'from 1 May to 5 May'. history: days back",
    )


class HistoryArguments(Arguments):
    action: Literal["history"]
    value: str = Field("", description="Days back")


def use(call: Call, arguments: StandupArguments | HistoryArguments) -> str:
    action, value = arguments.action, arguments.value
    if action == "history":
        trust.note_reading(call.transcript)
        return records.history(call.scene.tx, call.scene.chat, _days_in(value))
    if action != "show":
        call.confirm(f"Standup: {action} {value}".strip() + "?", spelt_out=_is_spelt_out(call, action, value))
    commands.perform(call.scene, action, value)
    deed = Deed.SHOWED if action in ("show", "export") else Deed.SCHEDULED
    return call.shown("The standup has answered the user, with its result or a question.", deed)


def _is_spelt_out(call: Call, action: str, value: str) -> bool:
    """Asking "why did Bob delete the branch?" about a digest is not asking to delete the standup."""
    names_it = re.search(r"(?i)\bstand-?up", call.scene.event.text) is not None
    return call.in_own_words(value or action) and (names_it or action in ("skip", "away", "back"))


def _days_in(value: str) -> int:
    days = re.fullmatch(r"(?i)([1-9]\d{0,5})(?: days?)?", value)
    if value and not days:
        raise Refusal("For history, give `value` as a number of days, such as 14.")
    return int(days[1]) if days else DEFAULT_DAYS


STANDUP = Tool(
    "standup", "Set up or change this group's standup, or read past answers.", StandupArguments, use
)
HISTORY_WHEN_FIRED = Tool("standup", "Read this group's past standup answers.", HistoryArguments, use)
