"""Chat Completions and Responses on the wire: checking a request, and wording a reply."""

import itertools
import json
import re
from dataclasses import dataclass, field

_ids = itertools.count(1)


class Malformed(Exception):
    """A request that a real provider would answer with 400."""


@dataclass
class Entry:
    """One message of a request, the same for both APIs."""

    role: str  # "system", "user", "assistant" or "tool"
    text: str = ""
    call_ids: list = field(default_factory=list)  # The calls that it makes or, for a tool, answers.


def require(condition, complaint):
    if not condition:
        raise Malformed(complaint)


def read(dialect, body):
    """The entries of a request and its tools by name, once both have been checked."""
    require(body.get("model"), "'model' is required")
    require(None not in body.values(), f"null given for {[name for name in body if body[name] is None]}")
    require(body.get("tools") != [], "'tools' may not be empty")
    require("tools" in body or "tool_choice" not in body, "'tool_choice' needs 'tools'")
    try:
        entries, tools = dialect.entries(body), dialect.tools(body)
    except (KeyError, TypeError) as error:
        raise Malformed(f"missing or mistyped field: {error!r}") from error
    require(entries, "the conversation is empty")
    unanswered = set()
    for entry in entries:
        if entry.role == "tool":
            require(entry.call_ids[0] in unanswered, f"no tool call for the result of {entry.call_ids[0]}")
            unanswered.remove(entry.call_ids[0])
        else:
            require(not unanswered, f"no result for the tool calls {unanswered}")
            unanswered = set(entry.call_ids)
    require(not unanswered, f"no result for the tool calls {unanswered}")
    return entries, tools


def _entry(message):
    role, content = message["role"], message.get("content")
    require(role in ("system", "developer", "user", "assistant", "tool"), f"unknown role {role!r}")
    require(content is not None or message.get("tool_calls"), f"a {role} message needs content")
    return Entry("system" if role == "developer" else role, _text(content))


def _text(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content or [])


def _words(text):
    return re.findall(r"\s*\S+\s*|\s+", text or "")


def _event(data):
    return (f"event: {data['type']}\n" if "type" in data else "") + f"data: {json.dumps(data)}\n\n"


class ChatCompletions:
    name = "chat"

    def entries(self, body):
        entries = []
        for message in body["messages"]:
            require(message.get("tool_calls") != [], "'tool_calls' may not be empty")
            entry = _entry(message)
            calls = message.get("tool_calls") or []
            require(
                all(isinstance(call["function"]["arguments"], str) for call in calls), "arguments are text"
            )
            entry.call_ids = (
                [message["tool_call_id"]] if entry.role == "tool" else [call["id"] for call in calls]
            )
            entries.append(entry)
        return entries

    def tools(self, body):
        return {tool["function"]["name"]: tool["function"] for tool in body.get("tools", [])}

    def reply(self, body, reply, tokens):
        message = {"role": "assistant", "content": reply.text} | reply.vendor
        if reply.reasoning:
            message["reasoning_content"] = reply.reasoning
        if reply.calls:
            message["tool_calls"] = [
                {"id": f"call_{next(_ids)}", "type": "function", "function": call.wire()} | call.vendor
                for call in reply.calls
            ]
        ending = "length" if reply.cut_off else "tool_calls" if reply.calls else "stop"
        return {
            "id": f"chatcmpl-{next(_ids)}",
            "object": "chat.completion",
            "created": 0,
            "model": body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": ending}],
            "usage": {
                "prompt_tokens": tokens[0],
                "completion_tokens": tokens[1],
                "total_tokens": sum(tokens),
            },
        }

    def stream(self, whole):
        """Each event, with the words of the answer that it holds."""
        (choice,) = whole["choices"]
        message = dict(choice["message"])
        text, calls = message.pop("content"), message.pop("tool_calls", [])
        deltas = [message | {"content": None}, *({"content": word} for word in _words(text))]
        for index, call in enumerate(calls):
            arguments = call["function"]["arguments"]
            deltas.append(
                {"tool_calls": [call | {"index": index, "function": call["function"] | {"arguments": ""}}]}
            )
            for piece in (arguments[:5], arguments[5:]):
                deltas.append({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
        frame = whole | {"object": "chat.completion.chunk", "usage": None}
        for delta in deltas:
            yield _event(frame | {"choices": [{"index": 0, "delta": delta}]}), delta.get("content")
        yield (
            _event(
                frame | {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]}
            ),
            None,
        )
        yield _event(frame | {"choices": [], "usage": whole["usage"]}) + "data: [DONE]\n\n", None


class Responses:
    name = "responses"

    def entries(self, body):
        require(body.get("store") is False, "without store=false the provider keeps the conversation")
        entries = [Entry("system", body["instructions"])] if body.get("instructions") else []
        items = (
            [{"role": "user", "content": body["input"]}] if isinstance(body["input"], str) else body["input"]
        )
        for item in items:
            entry = self._item(item)
            if entries and entry.role == entries[-1].role == "assistant":  # One reply is several items.
                entries[-1].text += entry.text
                entries[-1].call_ids += entry.call_ids
            else:
                entries.append(entry)
        return entries

    def _item(self, item):
        match item.get("type", "message"):
            case "function_call":
                require(item["name"] and isinstance(item["arguments"], str), "arguments are text")
                return Entry("assistant", call_ids=[item["call_id"]])
            case "function_call_output":
                return Entry("tool", _text(item["output"]), [item["call_id"]])
            case "reasoning":
                require(item.get("encrypted_content"), "reasoning is not stored: send encrypted_content back")
                return Entry("assistant")
            case "message":
                require(
                    item["role"] != "tool" and "tool_calls" not in item, "that is a Chat Completions message"
                )
                return _entry(item)
        raise Malformed(f"unknown item type {item['type']!r}")

    def tools(self, body):
        return {tool["name"]: tool for tool in body.get("tools", [])}

    def reply(self, body, reply, tokens):
        output = []
        if reply.reasoning:
            summary = [{"type": "summary_text", "text": reply.reasoning}]
            output.append({"type": "reasoning", "summary": summary, "encrypted_content": "sealed"})
        for phase, text in (("commentary", reply.commentary), ("final_answer", reply.text)):
            if text:
                content = [{"type": "output_text", "text": text, "annotations": []}]
                output.append({"type": "message", "role": "assistant", "phase": phase, "content": content})
        for call in reply.calls:
            output.append({"type": "function_call", "call_id": f"call_{next(_ids)}"} | call.wire())
        return {
            "id": f"resp_{next(_ids)}",
            "object": "response",
            "created_at": 0,
            "model": body["model"],
            "status": "incomplete" if reply.cut_off else "completed",
            "incomplete_details": {"reason": "max_output_tokens"} if reply.cut_off else None,
            "output": [item | {"id": f"item_{next(_ids)}"} for item in output],
            "usage": {"input_tokens": tokens[0], "output_tokens": tokens[1], "total_tokens": sum(tokens)},
        }

    def stream(self, whole):
        yield (
            _event({"type": "response.created", "response": whole | {"status": "in_progress", "output": []}}),
            None,
        )
        for index, item in enumerate(whole["output"]):
            place = {"output_index": index}
            yield _event({"type": "response.output_item.added", "item": item | {"content": []}} | place), None
            for word in _words("".join(part["text"] for part in item.get("content", ()))):
                yield _event({"type": "response.output_text.delta", "delta": word} | place), word
            yield _event({"type": "response.output_item.done", "item": item} | place), None
        yield _event({"type": f"response.{whole['status']}", "response": whole}), None
