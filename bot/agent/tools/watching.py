"""Tools that let a repeating task report only what has changed."""

from pydantic import Field

from bot.agent import differences
from bot.agent.calls import FiredCall
from bot.agent.tools.tool import Arguments, LocalTool
from bot.agent.transcript import Effect

NOTE_LENGTH = 1000


class NoteArguments(Arguments):
    note: str = Field("", max_length=NOTE_LENGTH, description="Replaces the note that your next run will see")


class SilenceArguments(NoteArguments):
    ignore: str = Field(
        "", max_length=300, description="Counters that cannot matter, # for the number: '# viewing|# min ago'"
    )
    minutes: int = Field(
        0, ge=0, le=10**6, description="If time alone may bring news today: look again after this many"
    )


def keep_note(call: FiredCall, arguments: NoteArguments) -> str:
    call.transcript.note = arguments.note or call.transcript.note
    return "Kept."


def stay_silent(call: FiredCall, arguments: SilenceArguments) -> str:
    keep_note(call, arguments)
    call.transcript.counters = differences.counters_in(arguments.ignore)
    call.transcript.look_again_in = arguments.minutes
    call.transcript.effects.append(Effect.STAYED_SILENT)
    return "Nothing will be sent."


KEEP_NOTE = LocalTool(
    "keep_note",
    "Note what you have seen, to compare with next time.",
    NoteArguments,
    keep_note,
    is_private=False,
)
STAY_SILENT = LocalTool(
    "stay_silent",
    "No news: end this run and send nothing. You are next asked when a source changes, or tomorrow.",
    SilenceArguments,
    stay_silent,
    is_private=False,
)
