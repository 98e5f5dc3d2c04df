"""The `standup` tool: the /standup command's actions, and the history of rounds."""

import re
from typing import Literal

from pydantic import Field

from bot.agent import guard
from bot.agent.calls import Call, Order, SpokenCall, ToolError
from bot.agent.tools.tool import Arguments, LocalTool
from bot.agent.transcript import Effect
from bot.chat.standups import commands, records
from scheduler.reader.cues import Cue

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


def use(call: SpokenCall, arguments: StandupArguments) -> str:
    action, value = arguments.action, arguments.value
    if action == "history":
        return read_history(call, arguments)
    if action != "show":
        # Asking "why did Bob delete the branch?" about a digest is not asking to delete the standup.
        subject = None if action in ("skip", "away", "back") else Cue.STANDUP
        question = call.scene.locale.tr("Standup: {command}?", command=f"{action} {value}".strip())
        guard.admit(call, Order(value or action, subject=subject), question)
    commands.perform(call.scene, action, value)
    effect = Effect.SHOWED if action in ("show", "export") else Effect.SCHEDULED
    return call.shown("The standup has answered the user, with its result or a question.", effect)


def read_history(call: Call, arguments: StandupArguments | HistoryArguments) -> str:
    call.transcript.outside = call.transcript.outside.with_reading()
    return records.history(call.tx, call.chat, _days_in(arguments.value))


def _days_in(value: str) -> int:
    days = re.fullmatch(r"(?i)([1-9]\d{0,5})(?: days?)?", value)
    if value and not days:
        raise ToolError("For history, give `value` as a number of days, such as 14.")
    return int(days[1]) if days else DEFAULT_DAYS


STANDUP = LocalTool(
    "standup", "Set up or change this group's standup, or read past answers.", StandupArguments, use
)
HISTORY_WHEN_FIRED = LocalTool(
    "standup", "Read this group's past standup answers.", HistoryArguments, read_history
)
