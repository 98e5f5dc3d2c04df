"""Keeping under Telegram's limits, with sliding windows, so that a short exchange is never slowed."""

import asyncio
import time
from collections import deque

# (messages, seconds)
PRIVATE_LIMIT = (5, 5.0)
GROUP_LIMIT = (20, 61.0)
# The overall rate is kept in slices this long: a burst is even, and a person never waits a whole second.
SLICE_SECONDS = 0.1
SWEEP_SECONDS = 60


class Window:
    def __init__(self, most: int, seconds: float) -> None:
        self.seconds = seconds
        self.sends: deque[float] = deque(maxlen=most)

    def wait(self, now: float) -> float:
        return max(0, self.sends[0] + self.seconds - now) if len(self.sends) == self.sends.maxlen else 0


class Pacer:
    def __init__(self, rate: float, *, per_chat: bool = True) -> None:
        self._per_chat = per_chat
        self.slice = max(1, round(rate * SLICE_SECONDS))
        self._overall = Window(self.slice, self.slice / rate)
        self._chats: dict[int, Window] = {}
        self._held_until = self._swept_at = 0.0

    def reserve(self, chat_id: int) -> float:
        """Counts a message to the chat and returns 0, or returns how long the chat must wait."""
        if not self._per_chat:
            return 0
        now = time.monotonic()
        if now - self._swept_at > SWEEP_SECONDS:
            self._chats = {chat: w for chat, w in self._chats.items() if w.sends[-1] + w.seconds > now}
            self._swept_at = now
        if chat_id not in self._chats:
            self._chats[chat_id] = Window(*(GROUP_LIMIT if chat_id < 0 else PRIVATE_LIMIT))
        window = self._chats[chat_id]
        if not (wait := window.wait(now)):
            window.sends.append(now)
        return wait

    def wait(self) -> float:
        """Seconds until the bot as a whole may send one more message."""
        now = time.monotonic()
        return max(self._overall.wait(now), self._held_until - now)

    async def slot(self) -> None:
        while (wait := self.wait()) > 0:
            await asyncio.sleep(wait)
        self._overall.sends.append(time.monotonic())

    def hold(self, seconds: float) -> None:
        self._held_until = time.monotonic() + seconds
