"""The two wire formats. A malformed reply raises whatever it trips on, and `Model` catches that."""

import json
import secrets
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from bot.agent.messages import Function, ModelMessage, Request, Step, ToolCall, ToolResult
from bot.agent.streams import ChatStream, ResponseStream
from storage.base import Json


class ChatCompletions:
    path = "/chat/completions"
    stream = ChatStream
    streaming: ClassVar[Json] = {"stream": True, "stream_options": {"include_usage": True}}

    def request(self, messages: Sequence[ModelMessage], tools: Sequence[Json]) -> Json:
        body: Json = {"messages": [self._sendable(message) for message in messages]}
        return body | ({"tools": [{"type": "function", "function": tool} for tool in tools]} if tools else {})

    def is_cut_off(self, body: Json) -> bool:
        return bool(body["choices"][0].get("finish_reason") == "length")

    def reply(self, body: Json) -> Step:
        message = body["choices"][0]["message"]
        calls: list[ToolCall] = []
        for call in message.get("tool_calls", ()):
            is_reused = any(earlier.id == call.get("id") for earlier in calls)
            calls.append(_call(call | {"id": None} if is_reused else call))
        content = message.get("content") or message.get("refusal") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        return Step.model_validate(message | {"role": "assistant", "content": content, "tool_calls": calls})

    def _sendable(self, message: ModelMessage) -> Json:
        sendable = message.stored()
        sendable.pop("response_items", None)
        if isinstance(message, Request) and message.images:
            images = ({"type": "image_url", "image_url": {"url": url}} for url in message.images)
            sendable["content"] = [{"type": "text", "text": message.content}, *images]
        for call in sendable.get("tool_calls", ()):
            call["type"] = "function"
            # Servers that parse earlier calls refuse the whole request if one had broken arguments.
            if not _is_object(call["function"]["arguments"]):
                call["function"]["arguments"] = "{}"
        # LiteLLM replaces an empty text with a sentence of its own, which Claude then repeats.
        return sendable | {"content": message.content or None} if "tool_calls" in sendable else sendable


class Responses:
    path = "/responses"
    stream = ResponseStream
    streaming: ClassVar[Json] = {"stream": True}

    def request(self, messages: Sequence[ModelMessage], tools: Sequence[Json]) -> Json:
        body: Json = {
            "input": [item for message in messages for item in self._items(message)],
            "store": False,
        }
        return body | (
            {"tools": [{"type": "function", "strict": False, **tool} for tool in tools]} if tools else {}
        )

    def is_cut_off(self, body: Json) -> bool:
        return body.get("status") == "incomplete"

    def reply(self, body: Json) -> Step:
        items = body["output"]
        calls = [_call({"id": i["call_id"], "function": i}) for i in items if i["type"] == "function_call"]
        said = [item for item in items if item["type"] == "message"]
        # Commentary is what the model says while it works. It counts only where there is nothing else.
        answers = [item for item in said if item.get("phase") != "commentary"] or said
        texts = ("".join(p.get("text") or p.get("refusal", "") for p in item["content"]) for item in answers)
        return Step(content="\n\n".join(texts), tool_calls=tuple(calls), response_items=items)

    def _items(self, message: ModelMessage) -> Iterator[Json]:
        match message:
            case Step(response_items=items) if items:
                yield from items
            case ToolResult(tool_call_id=call_id):
                yield {"type": "function_call_output", "call_id": call_id, "output": message.content}
            case Request(images=urls) if urls:
                images = ({"type": "input_image", "image_url": url, "detail": "auto"} for url in urls)
                yield {"role": "user", "content": [{"type": "input_text", "text": message.content}, *images]}
            case _:
                if message.content:
                    yield {"role": message.role, "content": message.content}
                for call in message.tool_calls if isinstance(message, Step) else ():
                    yield {"type": "function_call", "call_id": call.id, **call.function.model_dump()}


def tokens(body: Json) -> int:
    """0 if the provider gave no believable count."""
    usage = body.get("usage")
    total = usage.get("total_tokens") if isinstance(usage, dict) else None
    return total if isinstance(total, int) and 0 < total < 10**9 else 0


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _call(call: dict[str, Any]) -> ToolCall:
    # Some compatible servers leave out or reuse the id, or send the arguments as an object.
    arguments = call["function"].get("arguments")
    written = arguments if isinstance(arguments, str) else json.dumps(arguments or {})
    function = Function(name=str(call["function"]["name"]), arguments=written)
    call_id = str(call.get("id") or f"call_{secrets.token_hex(6)}")
    return ToolCall.model_validate(call | {"id": call_id, "function": function})
