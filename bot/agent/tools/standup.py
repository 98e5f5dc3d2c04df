"""The `standup` tool: the /standup command's actions, and the history of rounds."""

from typing import Literal

from pydantic import Field

from bot.agent import trust
from bot.agent.tools.tool import Arguments, Call, Tool
from bot.chat.scene import row_id
from bot.standups import commands, records

DEFAULT_DAYS = 14


class StandupArguments(Arguments):
    action: Literal[
        "show", "schedule", "questions", "window", "digest", "pause", "resume", "start", "delete",
        "join", "leave", "skip", "away", "back", "off", "export", "history",
    ]  # fmt: skip
    value: str = Field(
        "",
        description="schedule: 'weekdays at 9:30', optionally 'in their own time'. questions: 'a | b'."
        " window: '90 min'. digest: '18:00'. away (the speaker): 'Monday'. off (the team): '26 March'."
        " history: days back",
    )


class HistoryArguments(Arguments):
    action: Literal["history"]
    value: str = Field("", description="Days back")


def use(call: Call, arguments: StandupArguments | HistoryArguments) -> str:
    if arguments.action == "history":
        trust.note_reading(call.transcript)
        return records.history(call.scene.tx, call.scene.chat, row_id(arguments.value) or DEFAULT_DAYS)
    if arguments.action != "show":
        spelt_out = call.in_own_words(arguments.value or arguments.action)
        call.confirm(f"Standup: {arguments.action} {arguments.value}?", spelt_out=spelt_out)
    commands.perform(call.scene, arguments.action, arguments.value)
    call.transcript.has_changed_jobs = call.transcript.has_scheduled = True
    return call.shown("The standup has answered the user, with its result or a question.")


STANDUP = Tool(
    "standup", "Set up or change this group's standup, or read past answers.", StandupArguments, use
)
HISTORY_WHEN_FIRED = Tool("standup", "Read this group's past standup answers.", HistoryArguments, use)
