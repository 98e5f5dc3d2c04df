"""Putting a streamed reply together, into the body that would have come without streaming."""

from typing import Any

from storage.base import Json

# Some servers send these whole with every piece.
_NEVER_SPLIT = ("role", "id", "type", "name", "format")


class ChatStream:
    def __init__(self) -> None:
        self._message: Json = {}
        self._calls: list[Json] = []
        self._by_index: dict[int | None, Json] = {}
        self._ending: str | None = None
        self._usage: Json | None = None

    @property
    def text(self) -> str:
        content = self._message.get("content")
        return content if isinstance(content, str) else ""

    @property
    def body(self) -> Json | None:
        """None until the reply is complete."""
        choice = {"message": self._message | {"tool_calls": self._calls}, "finish_reason": self._ending}
        return {"choices": [choice], "usage": self._usage} if self._ending else None

    def add(self, chunk: Json) -> bool:
        """Whether the model has got any further."""
        self._usage = chunk.get("usage") or self._usage
        choice = (chunk.get("choices") or [{}])[0]
        self._ending = choice.get("finish_reason") or self._ending
        delta = choice.get("delta") or {}
        has_news = any(value for name, value in delta.items() if name != "role")
        for piece in delta.pop("tool_calls", None) or ():
            _merge(self._call_for(piece.pop("index", None), piece.get("id")), piece)
        _merge(self._message, delta)
        return has_news

    def _call_for(self, index: int | None, call_id: str | None) -> Json:
        """Servers that leave out the index, or reuse it, still give each call an id of its own."""
        call = self._by_index.get(index)
        if call is None or (call_id and call.get("id") not in (None, "", call_id)):
            call = self._by_index[index] = {}
            self._calls.append(call)
        return call


class ResponseStream:
    def __init__(self) -> None:
        self.text = ""
        self.body: Json | None = None
        self._is_commentary = False

    def add(self, event: Json) -> bool:
        match event["type"]:
            case "response.output_item.added":
                self._is_commentary = event["item"].get("phase") == "commentary"
            case "response.output_text.delta" if not self._is_commentary:
                self.text += event["delta"]
            case "response.completed" | "response.incomplete" | "response.failed":
                self.body = event["response"]
            case "error":
                self.body = {"error": event}
        return bool(event.get("delta") or event.get("item"))


def _merge(whole: Json, piece: Json) -> None:
    for name, value in piece.items():
        known: Any = whole.get(name)
        if isinstance(known, dict) and isinstance(value, dict):
            _merge(known, value)
        elif isinstance(value, str | list) and type(known) is type(value) and name not in _NEVER_SPLIT:
            whole[name] += value
        elif value or not known:
            whole[name] = known if value is None else value
