"""Sparing the turns that queued behind a hanging model from each waiting out a deadline of their own.

The first of them gets a short try, since the hang may have been one request's alone. If the model is silent
through that too, the rest do not ask it.
"""

from datetime import UTC, datetime
from typing import NamedTuple

from storage.models import Turn

SHORT_TRY = 0.25  # of a turn's deadline


class _Stall(NamedTuple):
    at: datetime
    is_confirmed: bool


class Stalls:
    def __init__(self, turn_seconds: float) -> None:
        self._turn_seconds = turn_seconds
        self._by_conversation: dict[tuple[int, int], _Stall] = {}

    def patience(self, turn: Turn) -> float | None:
        """The seconds that this turn waits for a first reply. None if it has its whole deadline."""
        if not (stall := self._behind(turn)):
            return None
        return 0 if stall.is_confirmed else self._turn_seconds * SHORT_TRY

    def record(self, turn: Turn, *, has_hung: bool) -> None:
        conversation = turn.chat_id, turn.thread_id
        if has_hung:
            self._by_conversation[conversation] = _Stall(datetime.now(UTC), bool(self._behind(turn)))
        else:
            self._by_conversation.pop(conversation, None)

    def _behind(self, turn: Turn) -> _Stall | None:
        stall = self._by_conversation.get((turn.chat_id, turn.thread_id))
        # A stall in the future means that the clock has been set back.
        return stall if stall and turn.ready_at <= stall.at <= datetime.now(UTC) else None
