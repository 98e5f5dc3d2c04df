"""The processes that run `bot.net.formats`, shared fairly among chats.

Starting one costs ten times as much as reading a page, so they are kept while documents are waiting.
"""

import asyncio
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from bot.net.formats.request import Excerpt, ParseRequest

MOST_AT_ONCE = 2
MOST_CPU_SECONDS = 8.0  # for one document; time spent waiting for the processor is no fault of the page
MOST_SECONDS = 30.0

_ROOT = Path(__file__).parents[2]  # so that nothing is imported from the folder in which the bot runs
_Process = subprocess.Popen[bytes]


class Unreadable(Exception):
    pass


class Parsers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, thread_name_prefix="parser")
        self._chats: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._idle: list[_Process] = []
        self._idle_lock = threading.Lock()
        self._unread = 0

    async def read(self, body: bytes, request: ParseRequest, chat_id: int) -> Excerpt:
        """A chat has one place in the queue at a time, so chats are served in rotation."""
        self._unread += 1
        try:
            async with self._chats.setdefault(chat_id, asyncio.Lock()):
                return await asyncio.wrap_future(self._threads.submit(self._parse, body, request))
        finally:
            self._unread -= 1
            self._threads.submit(self._stop_if_unneeded)

    def _parse(self, body: bytes, request: ParseRequest) -> Excerpt:
        with self._idle_lock:
            process = self._idle.pop() if self._idle else _start()
        try:
            excerpt = _ask(process, body, request)
        except (OSError, ValueError):
            _stop(process)
            raise Unreadable from None
        with self._idle_lock:
            self._idle.append(process)
        self._stop_if_unneeded()
        return excerpt

    def _stop_if_unneeded(self) -> None:
        with self._idle_lock:
            while self._idle and not self._unread:
                _stop(self._idle.pop())


def _start() -> _Process:
    command = [sys.executable, "-m", "bot.net.formats"]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=_ROOT
    )


def _ask(process: _Process, body: bytes, request: ParseRequest) -> Excerpt:
    assert process.stdin
    assert process.stdout
    header = [request, len(body), MOST_CPU_SECONDS]
    deadline = threading.Timer(MOST_SECONDS, process.kill)
    deadline.start()
    try:
        process.stdin.write(json.dumps(header).encode() + b"\n" + body)
        process.stdin.flush()
        return Excerpt(*json.loads(process.stdout.readline()))
    finally:
        deadline.cancel()


def _stop(process: _Process) -> None:
    with suppress(OSError), process:  # closing its input fails if that was left unread
        process.kill()
