"""Tools that let a repeating task report only what has changed."""

from pydantic import Field

from bot.agent.calls import FiredCall
from bot.agent.tools.tool import Arguments, LocalTool
from bot.agent.transcript import Effect

NOTE_LENGTH = 1000


class NoteArguments(Arguments):
    note: str = Field("", max_length=NOTE_LENGTH, description="Replaces the note that your next run will see")


def keep_note(call: FiredCall, arguments: NoteArguments) -> str:
    call.transcript.note = arguments.note or call.transcript.note
    return "Kept."


def stay_silent(call: FiredCall, arguments: NoteArguments) -> str:
    keep_note(call, arguments)
    call.transcript.effects.append(Effect.STAYED_SILENT)
    return "Nothing will be sent."


KEEP_NOTE = LocalTool(
    "keep_note", "Note what you have seen, to compare with next time.", NoteArguments, keep_note
)
STAY_SILENT = LocalTool(
    "stay_silent", "End this run and send nothing, when there is no news.", NoteArguments, stay_silent
)
