"""A conversation's memory of its turns, and of the scheduled messages that it was sent."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from bot.agent.dialects import without_items
from bot.agent.transcript import Transcript
from bot.gateway.text import shorten
from storage import deliveries
from storage.base import Json
from storage.database import Transaction
from storage.models import Conversation, Delivery, Kind, Turn

BUDGET = 8000  # characters, as sent
KEPT_RESULT = 300
KEPT_TEXT = 3000
DELIVERIES_SEARCHED = 20


@dataclass(frozen=True)
class Exchange:
    at: float
    messages: list[Json]
    sources: list[str] | None


def recall(tx: Transaction, turn: Turn) -> list[Exchange]:
    exchanges = _stored(turn.conversation)
    if turn.event:
        exchanges = sorted([*exchanges, *_scheduled(tx, turn)], key=lambda exchange: exchange.at)
    return _trimmed(exchanges)


def record(
    tx: Transaction, turn: Turn, transcript: Transcript, shown: str, sources: list[str] | None
) -> None:
    """Keeps the turn, ending with what the chat was really told."""
    conversation = turn.conversation or Conversation(chat_id=turn.chat_id, thread_id=turn.thread_id)
    if conversation.cleared_at and conversation.cleared_at > turn.created_at:
        return
    request, *steps = transcript.messages
    request = request | {"content": request["content"][:KEPT_TEXT]}
    answer = {"role": "assistant", "content": shown[:KEPT_TEXT] or "(The cards said it all.)"}
    if transcript.answer is not None:
        answer = without_items(steps.pop()) | answer
    # Tool calls stay where they fit: a history of bare confirmations teaches a model to skip the tool.
    steps = [
        step | {"content": shorten(step["content"], KEPT_RESULT)}
        if step["role"] == "tool"
        else without_items(step)
        for step in steps
    ]
    choices = [] if transcript.unanswered_calls() else [[request, *steps, answer]]
    bare = [request, {"role": "assistant", "content": answer["content"]}]
    messages = next((choice for choice in choices if _size(choice) <= BUDGET // 2), bare)
    kept = _trimmed([*_stored(conversation), Exchange(tx.now.timestamp(), messages, sources)])
    conversation.exchanges = [asdict(exchange) for exchange in kept]
    tx.add(conversation)


def _stored(conversation: Conversation | None) -> list[Exchange]:
    return [Exchange(**exchange) for exchange in conversation.exchanges] if conversation else []


def _scheduled(tx: Transaction, turn: Turn) -> list[Exchange]:
    """The latest message of each job, so that a frequent one cannot crowd out the conversation."""
    cleared_at = turn.conversation and turn.conversation.cleared_at
    latest: dict[int, list[Delivery]] = {}
    for row in deliveries.latest(tx, turn.chat, DELIVERIES_SEARCHED):
        if row.run and row.run.kind in (Kind.TASK, Kind.REMINDER) and row.thread_id == turn.thread_id:
            parts = latest.setdefault(row.run.job_id, [])
            if (not cleared_at or row.created_at > cleared_at) and (not parts or parts[0].run is row.run):
                parts.insert(0, row)
    return [
        Exchange(
            parts[0].created_at.timestamp(),
            [
                {
                    "role": "user",
                    "content": f"[Scheduled] {shorten(run.message, KEPT_RESULT)} (job #{run.number})",
                },
                {"role": "assistant", "content": "\n".join(part.text for part in parts)[:KEPT_TEXT]},
            ],
            parts[0].sources,
        )
        for parts in latest.values()
        if parts and (run := parts[0].run)
    ]


def _trimmed(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """The newest whole exchanges that fit."""
    kept: list[Exchange] = []
    room = BUDGET
    for exchange in reversed(exchanges):
        room -= _size(exchange.messages)
        if room < 0:
            break
        kept.insert(0, exchange)
    return kept


def _size(messages: list[Json]) -> int:
    return len(json.dumps(messages, ensure_ascii=False))
