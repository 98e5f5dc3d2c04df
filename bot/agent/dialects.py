"""The two wire formats. A malformed reply raises whatever it trips on, and `Model` catches that."""

import json
import secrets
from collections.abc import Iterator, Sequence
from typing import Any

from storage.base import Json

# The Responses API's own items for a step. They hold its reasoning, which the next step needs back.
ITEMS = "response_items"


class ChatCompletions:
    path = "/chat/completions"

    def request(self, messages: Sequence[Json], tools: Sequence[Json]) -> Json:
        body: Json = {"messages": [_sendable(message) for message in messages]}
        return body | ({"tools": [{"type": "function", "function": tool} for tool in tools]} if tools else {})

    def is_cut_off(self, body: Json) -> bool:
        return bool(body["choices"][0].get("finish_reason") == "length")

    def reply(self, body: Json) -> tuple[Json, int]:
        message = body["choices"][0]["message"]
        calls: list[Json] = []
        for call in message.pop("tool_calls", ()):
            is_reused = any(earlier["id"] == call.get("id") for earlier in calls)
            call_id = None if is_reused else call.get("id")
            calls.append(call | _call(call_id, call["function"]["name"], call["function"].get("arguments")))
        content = message.get("content") or message.get("refusal") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        return message | _assistant(content, calls), _tokens(body)


class Responses:
    path = "/responses"

    def request(self, messages: Sequence[Json], tools: Sequence[Json]) -> Json:
        body: Json = {
            "input": [item for message in messages for item in self._items(message)],
            "store": False,
        }
        return body | (
            {"tools": [{"type": "function", "strict": False, **tool} for tool in tools]} if tools else {}
        )

    def is_cut_off(self, body: Json) -> bool:
        return body.get("status") == "incomplete"

    def reply(self, body: Json) -> tuple[Json, int]:
        if "error" in body:
            raise ValueError
        items = body["output"]
        calls = [
            _call(i["call_id"], i["name"], i.get("arguments")) for i in items if i["type"] == "function_call"
        ]
        parts = [part for item in items if item["type"] == "message" for part in item["content"]]
        text = "".join(part.get("text") or part.get("refusal", "") for part in parts)
        return _assistant(text, calls) | {ITEMS: items}, _tokens(body)

    def _items(self, message: Json) -> Iterator[Json]:
        if ITEMS in message:
            yield from message[ITEMS]
        elif message["role"] == "tool":
            yield {
                "type": "function_call_output",
                "call_id": message["tool_call_id"],
                "output": message["content"],
            }
        else:
            if message["content"]:
                yield {"role": message["role"], "content": message["content"]}
            for call in message.get("tool_calls", ()):
                yield {"type": "function_call", "call_id": call["id"], **call["function"]}


def without_items(message: Json) -> Json:
    return {key: value for key, value in message.items() if key != ITEMS}


def _sendable(message: Json) -> Json:
    """Servers that parse earlier calls refuse the whole request if one had broken arguments."""
    calls = [
        call
        if _is_object(call["function"]["arguments"])
        else call | _call(call["id"], call["function"]["name"], {})
        for call in message.get("tool_calls", ())
    ]
    return without_items(message) | ({"tool_calls": calls} if calls else {})


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _assistant(text: Any, calls: list[Json]) -> Json:
    if not isinstance(text, str):
        raise TypeError
    return {"role": "assistant", "content": text} | ({"tool_calls": calls} if calls else {})


def _call(call_id: Any, name: Any, arguments: Any) -> Json:
    # Some compatible servers leave out or reuse the id, or send the arguments as an object.
    function = {
        "name": str(name),
        "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments or {}),
    }
    return {"id": str(call_id or f"call_{secrets.token_hex(6)}"), "type": "function", "function": function}


def _tokens(body: Json) -> int:
    usage = body.get("usage")
    total = usage.get("total_tokens") if isinstance(usage, dict) else None
    return total if isinstance(total, int) and 0 < total < 10**9 else 0
