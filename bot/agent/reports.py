"""What the model has to say to the chat, made ready before the turn's last transaction begins."""

from dataclasses import dataclass, field

from bot.agent.control_text import without_silence
from bot.agent.tools.watching import KEEP_NOTE
from bot.agent.transcript import Effect, Transcript
from bot.telegram.text import Text, split
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from storage.models import Taint


@dataclass(frozen=True)
class Report:
    markdown: str = ""
    text: Text = field(default_factory=Text)
    taint: Taint | None = None
    wants_silence: bool = False


def of(transcript: Transcript, *, is_scheduled: bool) -> Report:
    """Slow for a long reply, so call it on neither the event loop nor the database's thread."""
    markdown, wants_silence = transcript.answer or "", transcript.did(Effect.STAYED_SILENT)
    if is_scheduled:
        markdown, is_written = without_silence(_gathered(transcript))
        wants_silence |= is_written
    return Report(markdown, transcript.outside.render(markdown), transcript.taint, wants_silence)


def draft(transcript: Transcript, words: str) -> Text:
    """The latest screenful of an unfinished answer. Empty if the turn's ending might hold it back."""
    if transcript.did(Effect.CORRECTED, Effect.ASKED_FOR_TAP) or cues.has(words, Cue.CLAIM):
        return Text()
    return (split(transcript.outside.render(words)) or [Text()])[-1]


def _gathered(transcript: Transcript) -> str:
    """All that was written since the model last looked something up. A report often comes beside a call."""
    written: list[str] = []
    for step in reversed(transcript.steps):
        if not all(
            call.name == KEEP_NOTE.name or call.function in transcript.changes for call in step.tool_calls
        ):
            break
        if step.content and not any(step.content in later for later in written):
            written = [step.content, *(later for later in written if later not in step.content)]
    if len(written) > 1:
        written = [text for text in written if not _is_remark(text)] or written[-1:]
    return "\n\n".join(written)


def _is_remark(text: str) -> bool:
    return cues.is_only(text, Cue.NOTE_KEPT) or cues.is_only(text, Cue.DONE)
