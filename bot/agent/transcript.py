"""A turn's progress. It is stored with each tool's effect, so a resumed turn repeats none of them."""

from enum import StrEnum, auto

from pydantic import BaseModel

from bot.agent.messages import ModelMessage, Step, ToolCall, ToolResult
from storage.base import Json
from storage.models import Turn

ERROR = "Error: "


class Deed(StrEnum):
    """What a tool call has really done, whatever the model goes on to say."""

    LOOKED = auto()  # at the jobs or their runs
    SCHEDULED = auto()
    CORRECTED = auto()  # the model's time gave way to the person's words
    CHANGED = auto()  # a job, in any other way
    SHOWED = auto()  # something that concerns no job
    ASKED_FOR_TAP = auto()
    ASKED_FOR_ZONE = auto()
    STAYED_SILENT = auto()


class Outside(BaseModel, frozen=True):
    """The outside text that a turn has in view. See `trust`."""

    inherited: list[str] | None = None  # the sources of the marked text that it was given
    is_fresh: bool = False  # it has read some itself
    fetched: list[str] = []
    links: list[str] = []  # the addresses in what it has read

    @property
    def is_in_view(self) -> bool:
        return self.is_fresh or self.inherited is not None

    @property
    def addresses(self) -> list[str]:
        return [*self.fetched, *(self.inherited or ()), *self.links]


class Transcript(BaseModel):
    messages: list[ModelMessage]  # begins with the request
    tokens: int = 0
    outside: Outside = Outside()
    deeds: list[Deed] = []
    fetches: int = 0
    added: list[int] = []  # job ids
    note: str = ""  # for the job's next run, if this one succeeds

    def did(self, *deeds: Deed) -> bool:
        return any(deed in self.deeds for deed in deeds)

    @property
    def has_shown(self) -> bool:
        """Whether code has put a card or a question in the chat."""
        return bool({*self.deeds} - {Deed.LOOKED, Deed.STAYED_SILENT})

    @property
    def steps(self) -> list[Step]:
        return [message for message in self.messages if isinstance(message, Step)]

    @property
    def answer(self) -> str | None:
        """The model's last words, once it has stopped calling tools."""
        last = self.messages[-1] if self.messages else None
        return last.content if isinstance(last, Step) and not last.tool_calls else None

    @property
    def is_over(self) -> bool:
        return self.answer is not None or self.did(Deed.ASKED_FOR_ZONE, Deed.STAYED_SILENT)

    def unanswered_calls(self) -> list[ToolCall]:
        for results, message in enumerate(reversed(self.messages)):
            if not isinstance(message, ToolResult):
                return list(message.tool_calls[results:]) if isinstance(message, Step) else []
        return []

    def left_refused(self, tool: str) -> bool:
        """Whether a call was refused in the last step that used this tool, and so was never put right."""
        results = {m.tool_call_id: m.content for m in self.messages if isinstance(m, ToolResult)}
        for step in reversed(self.steps):
            if calls := [call for call in step.tool_calls if call.name == tool]:
                return any(results.get(call.id, "").startswith(ERROR) for call in calls)
        return False

    def record(self, call: ToolCall, result: str) -> None:
        self.messages.append(ToolResult(tool_call_id=call.id, content=result))

    def stored(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)

    def or_stored(self, turn: Turn) -> "Transcript":
        """The stored transcript is ahead if a tool committed just as its caller was interrupted."""
        if turn.transcript and len(turn.transcript["messages"]) > len(self.messages):
            return Transcript.model_validate(turn.transcript)
        return self
