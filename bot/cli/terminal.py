"""The terminal in Telegram's place: it answers the bot's API calls and turns typed lines into updates."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from contextlib import aclosing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from telegram.request import BaseRequest, RequestData

from bot.cli.screen import Screen, is_interactive, piped_lines, typed_lines
from storage.base import Json

USER_ID = 1
MAX_WAIT_SECONDS = 120.0  # for the answer to a piped line
LOOK_SECONDS = 0.02

_KEPT_KEYBOARDS = 100
_USER = {"id": USER_ID, "is_bot": False, "first_name": "You"}
_BOT = {"id": 2, "is_bot": True, "first_name": "Cronogram", "username": "cronogram_bot"}
_CHAT = {"id": USER_ID, "type": "private", "first_name": "You"}
_COMMAND = re.compile(r"/\w+(?:@\w+)?", re.ASCII)
_HINT = (
    'Try "remind me in 10 seconds to stretch", or /help. Ctrl-D or /quit leaves.\n'
    "Type a button's number to press it. Start a line with > to reply to the last message."
)


class Terminal(BaseRequest):
    """One private chat. Pass the same instance as a bot's `request` and `get_updates_request`."""

    def __init__(self) -> None:
        # The database remembers ids from earlier launches and would take a repeat for a duplicate.
        self._ids = count(time.time_ns() // 1000)
        self._screen = Screen()
        self._updates: list[Json] = []
        self._latest: Json | None = None
        self._with_buttons: dict[int, Json] = {}
        self._typed = asyncio.Event()

    @property
    def read_timeout(self) -> None:
        return None

    async def initialize(self) -> None:
        """There is no connection to open."""

    async def shutdown(self) -> None:
        """There is no connection to close."""

    async def converse(self, is_answering: Callable[[], bool]) -> None:
        """Pass the user's lines to the bot until they leave or the input ends."""
        self._screen.note(_HINT)
        interactive = is_interactive()
        async with aclosing(typed_lines() if interactive else piped_lines()) as lines:
            async for line in lines:
                if line.strip().lower() == "/quit":
                    return
                if line.strip():
                    self.enter(line.strip())
                    if not interactive:
                        await self._wait_for_answer(is_answering)

    def enter(self, line: str) -> None:
        """Queue the update that a line stands for."""
        self._updates.append({"update_id": next(self._ids), **(self._press(line) or self._say(line))})
        self._typed.set()

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **_timeouts: Any
    ) -> tuple[int, bytes]:
        name, data = url.rpartition("/")[2], request_data or RequestData()
        try:
            result = await self._poll(data.parameters) if name == "getUpdates" else self._answer(name, data)
        except OSError as error:
            self._screen.note(f"Could not save the file: {error.strerror}.")
            return 400, json.dumps({"ok": False, "description": f"Bad Request: {error.strerror}"}).encode()
        return 200, json.dumps({"ok": True, "result": result}).encode()

    async def _poll(self, call: Json) -> list[Json]:
        self._updates = [update for update in self._updates if update["update_id"] >= call.get("offset", 0)]
        if not self._updates:
            self._typed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(call.get("timeout", 0)):
                    await self._typed.wait()
        return self._updates

    def _answer(self, name: str, data: RequestData) -> Json | bool:
        call: Json = data.parameters
        result: Json | bool = True
        match name:
            case "getMe":
                return _BOT
            case "sendMessage" | "editMessageText":
                result = self._show(call)
            case "editMessageReplyMarkup" if old := self._with_buttons.get(call["message_id"]):
                result = self._show({"text": old["text"], "entities": old["entities"], **call})
            case "sendDocument":
                filename, content, _ = data.multipart_data["document"]
                path = _save(filename, content if isinstance(content, bytes) else content.read())
                result = self._show({**call, "text": f"{call.get('caption', '')}\nSaved as {path}".lstrip()})
            case "answerCallbackQuery":
                self._screen.note(call.get("text", ""))
            case "setMessageReaction":
                self._screen.note("".join(reaction.get("emoji", "") for reaction in call.get("reaction", ())))
        return result

    def _show(self, call: Json) -> Json:
        message = self._message(_BOT, call["text"], call.get("entities", []))
        message["message_id"] = message_id = int(call.get("message_id") or message["message_id"])
        self._latest = message
        self._with_buttons.pop(message_id, None)
        if "inline_keyboard" in call.get("reply_markup", ()):
            message["reply_markup"] = call["reply_markup"]
        if buttons := _buttons(message):
            self._with_buttons[message_id] = message
        if len(self._with_buttons) > _KEPT_KEYBOARDS:
            del self._with_buttons[next(iter(self._with_buttons))]
        self._screen.message(call["text"], message["entities"], {n: b["text"] for n, b in buttons.items()})
        return message

    def _press(self, line: str) -> Json | None:
        message = next(reversed(self._with_buttons.values()), {})
        if not (button := _buttons(message).get(line)):
            return None
        query = {"id": str(next(self._ids)), "from": _USER, "chat_instance": "terminal", "message": message}
        return {"callback_query": {**query, "data": button["callback_data"]}}

    def _say(self, line: str) -> Json:
        text = (self._latest and line.removeprefix(">").lstrip()) or line
        command = _COMMAND.match(text)
        entities = [{"type": "bot_command", "offset": 0, "length": command.end()}] if command else []
        message = self._message(_USER, text, entities)
        if text != line:
            message["reply_to_message"] = self._latest
        return {"message": message}

    def _message(self, sender: Json, text: str, entities: list[Json]) -> Json:
        header = {"message_id": next(self._ids), "date": int(time.time()), "chat": _CHAT, "from": sender}
        return {**header, "text": text, "entities": entities}

    async def _wait_for_answer(self, is_answering: Callable[[], bool]) -> None:
        """A script cannot see the buttons that its next line presses, so they must be there first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                # In this order, because the bot stores an update before it confirms it.
                while len(self._updates) > 0 or await asyncio.to_thread(is_answering):
                    await asyncio.sleep(LOOK_SECONDS)


def _buttons(message: Json) -> dict[str, Json]:
    """The buttons that can be pressed here, by the number that presses each."""
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    pressable = (button for row in rows for button in row if "callback_data" in button)
    return {str(number): button for number, button in enumerate(pressable, 1)}


def _save(filename: str, content: bytes) -> Path:
    wanted = path = Path.cwd() / (Path(filename).name or "document")
    copies = count(2)
    while True:
        with suppress(FileExistsError), path.open("xb") as file:
            file.write(content)
            return path
        path = wanted.with_stem(f"{wanted.stem}-{next(copies)}")
