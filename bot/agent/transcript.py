"""A turn's progress. It is stored with each tool's effect, so a resumed turn repeats none of them."""

from pydantic import BaseModel

from storage.base import Json
from storage.models import Turn


class Transcript(BaseModel):
    messages: list[Json]  # begins with the user message
    tokens: int = 0
    sources: list[str] | None = None  # see `trust`
    has_read_outside: bool = False
    links: list[str] = []  # the addresses in the outside text that it has read
    fetches: int = 0
    taps_asked: int = 0
    added: list[int] = []  # job ids
    has_scheduled: bool = False  # a job was added or updated
    has_changed_jobs: bool = False
    has_seen_jobs: bool = False
    has_shown: bool = False  # code has put a card or a question in the chat
    has_asked: bool = False  # the person's tap or answer will finish the work
    is_silent: bool = False
    is_over: bool = False  # a tool has ended the turn

    @property
    def steps(self) -> int:
        return sum(message["role"] == "assistant" for message in self.messages)

    @property
    def answer(self) -> str | None:
        """The model's last words, once it has stopped calling tools."""
        last = self.messages[-1] if self.messages else {}
        return last["content"] if last.get("role") == "assistant" and "tool_calls" not in last else None

    def unanswered_calls(self) -> list[Json]:
        for results, message in enumerate(reversed(self.messages)):
            if message["role"] != "tool":
                return list(message.get("tool_calls", ())[results:])
        return []

    def record(self, call: Json, result: str) -> None:
        self.messages = [*self.messages, {"role": "tool", "tool_call_id": call["id"], "content": result}]

    def or_stored(self, turn: Turn) -> "Transcript":
        """The stored transcript is ahead if a tool committed just as its caller was interrupted."""
        if turn.transcript and len(turn.transcript["messages"]) > len(self.messages):
            return Transcript.model_validate(turn.transcript)
        return self
