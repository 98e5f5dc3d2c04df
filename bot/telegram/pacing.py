"""Keeping under Telegram's limits, with sliding windows, so that a short exchange is never slowed."""

import asyncio
import time
from collections import deque
from typing import NamedTuple

from storage.models import Lane

# (messages, seconds)
PRIVATE_LIMIT = (6, 6.0)
GROUP_LIMIT = (20, 61.0)
# The shares of a chat's limit for all but what is due (5 of 6, 16 of 20), and for one member (14 of 20).
CHATTER_SHARE, MEMBER_SHARE = 0.8, 0.7
# When a full chat has room again, a first answer takes it, then what is due, then the rest.
DUE_LAG, CHATTER_LAG = 0.05, 0.5
# The overall rate is kept in slices this long: a burst is even, and a person never waits a whole second.
SLICE_SECONDS = 0.1
SWEEP_SECONDS = 60


class Send(NamedTuple):
    at: float
    lane: str
    asker_id: int


class ChatPace:
    def __init__(self, chat_id: int) -> None:
        self.is_group = chat_id < 0
        self.most, self.seconds = GROUP_LIMIT if self.is_group else PRIVATE_LIMIT
        self.sends: deque[Send] = deque()
        self.held_until = 0.0

    def forget(self, now: float) -> None:
        while self.sends and self.sends[0].at + self.seconds <= now:
            self.sends.popleft()

    def free_at(self, lane: str, asker_id: int) -> float:
        every = [send.at for send in self.sends]
        if lane == Lane.DUE:
            return max(self.held_until, self._free_at(every, 1, DUE_LAG))
        chatter = [send for send in self.sends if send.lane != Lane.DUE]
        own = [send.at for send in chatter if send.asker_id == asker_id]
        return max(
            self.held_until,
            self._free_at(every, 1, 0 if lane == Lane.ANSWER and not own else CHATTER_LAG),
            self._free_at([send.at for send in chatter], CHATTER_SHARE),
            self._free_at(own, MEMBER_SHARE) if self.is_group else 0,
        )

    def _free_at(self, times: list[float], share: float, lag: float = 0) -> float:
        most = round(self.most * share)
        return times[-most] + self.seconds + lag if len(times) >= most else 0


class Pacer:
    def __init__(self, rate: float, *, per_chat: bool = True) -> None:
        self._per_chat = per_chat
        self.slice = max(1, round(rate * SLICE_SECONDS))
        self._slice_seconds = self.slice / rate
        self._sends: deque[float] = deque(maxlen=self.slice)
        self._chats: dict[int, ChatPace] = {}
        self._held_until = self._swept_at = 0.0

    def reserve(self, chat_id: int, lane: str, asker_id: int = 0) -> float:
        """Counts a message to the chat and returns 0, or returns how long it must wait."""
        if not self._per_chat:
            return 0
        now = time.monotonic()
        pace = self._pace(chat_id, now)
        if not (wait := max(0, pace.free_at(lane, asker_id) - now)):
            pace.sends.append(Send(now, lane, asker_id))
        return wait

    def wait(self) -> float:
        """Seconds until the bot as a whole may send one more message."""
        free_at = self._sends[0] + self._slice_seconds if len(self._sends) == self.slice else 0
        return max(0, max(free_at, self._held_until) - time.monotonic())

    async def slot(self) -> None:
        while (wait := self.wait()) > 0:
            await asyncio.sleep(wait)
        self._sends.append(time.monotonic())

    def hold(self, chat_id: int, seconds: float, others_seconds: float) -> None:
        now = time.monotonic()
        self._pace(chat_id, now).held_until = now + seconds
        self._held_until = now + others_seconds

    def _pace(self, chat_id: int, now: float) -> ChatPace:
        if now - self._swept_at > SWEEP_SECONDS:
            for pace in self._chats.values():
                pace.forget(now)
            self._chats = {chat: p for chat, p in self._chats.items() if p.sends or p.held_until > now}
            self._swept_at = now
        if chat_id not in self._chats:
            self._chats[chat_id] = ChatPace(chat_id)
        self._chats[chat_id].forget(now)
        return self._chats[chat_id]
