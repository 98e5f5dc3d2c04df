"""A turn's progress. It is stored with each tool's effect, so a resumed turn repeats none of them."""

from enum import StrEnum, auto

from pydantic import AliasChoices, BaseModel, Field

from bot.agent.messages import Function, ModelMessage, Step, ToolCall, ToolResult
from bot.agent.outside import Outside
from scheduler.problems import Problem
from storage.base import Json
from storage.models import Source, Taint, Turn

ERROR = "Error: "


class Effect(StrEnum):
    """What a tool call has really done, whatever the model goes on to say."""

    LOOKED = auto()  # at the jobs or their runs
    SCHEDULED = auto()
    CORRECTED = auto()  # the model's time gave way to the person's words
    CHANGED = auto()  # a job, in any other way
    SHOWED = auto()  # something that concerns no job
    ANSWERED = auto()  # its card answers the whole message
    ASKED_FOR_TAP = auto()
    ASKED_FOR_TIME = auto()
    ASKED_FOR_ZONE = auto()
    ASKED_TO_CALL = auto()  # a server's tool
    CALLED = auto()
    STAYED_SILENT = auto()
    REPEATED = auto()  # nothing: the model is going round in circles


class Browsing(StrEnum):
    """A turn reads the web in one stretch. If it could start again, the starts could spell out a secret."""

    NOT_YET = auto()
    ON = auto()
    OVER = auto()


class Transcript(BaseModel):
    messages: list[ModelMessage]  # begins with the request
    tokens: int = 0
    outside: Outside = Outside()
    is_private: bool = False  # private context is in view
    is_request_own: bool = False  # it has no outside text
    browsing: Browsing = Browsing.NOT_YET
    private_steps: list[int] = []  # those that called on the web with private context in view
    # The alias is the name in turns that the first release left waiting.
    effects: list[Effect] = Field(default=[], validation_alias=AliasChoices("effects", "deeds"))
    changes: list[Function] = []  # the calls that have put something in the chat
    confirmed: Function | None = None  # the call of a server's tool that the person has just agreed to
    in_doubt: list[str] = []  # the servers' tools that were sent a call and have not answered
    fetches: int = 0
    added: list[int] = []  # job ids
    note: str = ""  # for the job's next run, if this one succeeds
    sources: list[Source] = []  # what a scheduled run has read
    failed_sources: dict[str, Problem] = {}  # by address
    is_unchanged: bool = False  # they read as they did, so the model was not asked
    counters: list[str] = []  # whose numbers the model has no use for
    look_again_in: int = 0  # minutes

    def did(self, *effects: Effect) -> bool:
        return any(effect in self.effects for effect in effects)

    @property
    def is_mixed(self) -> bool:
        return self.is_private and self.outside.is_in_view

    @property
    def taint(self) -> Taint | None:
        """Of whatever the model writes now."""
        return Taint(is_private=self.is_private) if self.outside.is_in_view else None

    @property
    def has_shown(self) -> bool:
        """Whether code has put a card or a question in the chat."""
        return bool({*self.effects} - {Effect.LOOKED, Effect.CALLED, Effect.STAYED_SILENT, Effect.REPEATED})

    @property
    def awaits_an_answer(self) -> bool:
        """The request is taken up again once the person has answered."""
        return self.did(Effect.ASKED_FOR_TIME, Effect.ASKED_FOR_ZONE, Effect.ASKED_TO_CALL)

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
        is_cut_short = self.did(Effect.ANSWERED, Effect.STAYED_SILENT, Effect.REPEATED)
        return self.answer is not None or self.awaits_an_answer or is_cut_short

    def unanswered_calls(self) -> list[ToolCall]:
        for results, message in enumerate(reversed(self.messages)):
            if not isinstance(message, ToolResult):
                return list(message.tool_calls[results:]) if isinstance(message, Step) else []
        return []

    def was_refused(self, call: ToolCall) -> bool:
        results = {m.tool_call_id: m.content for m in self.messages if isinstance(m, ToolResult)}
        return results.get(call.id, "").startswith(ERROR)

    def left_refused(self, tool: str) -> bool:
        """Whether a call was refused in the last step that used this tool, and so was never put right."""
        for step in reversed(self.steps[: -1 if self.did(Effect.REPEATED) else None]):
            if calls := [call for call in step.tool_calls if call.name == tool]:
                return any(map(self.was_refused, calls))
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
