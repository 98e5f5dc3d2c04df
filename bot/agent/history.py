"""A conversation's memory of its turns, and of the scheduled messages that it was sent."""

import json
from collections.abc import Sequence

from pydantic import AliasChoices, BaseModel, Field

from bot.agent.messages import ModelMessage, Request, Step, ToolResult
from bot.agent.outside import taint_of_message
from bot.agent.transcript import Transcript
from bot.telegram.events import Event
from bot.telegram.text import shorten
from scheduler import kinds
from storage import deliveries
from storage.database import Transaction
from storage.models import Conversation, Delivery, Run, Taint, Turn

BUDGET = 8000  # characters, as sent
KEPT_RESULT = 300
KEPT_TEXT = 3000
DELIVERIES_SEARCHED = 20
# A taint passes to every later exchange, so without an end a chat would ask for taps for ever.
TAINTED_FOR_SECONDS = 12 * 3600


class Exchange(BaseModel, frozen=True):
    at: float
    messages: list[ModelMessage]
    taint: Taint | None = Field(None, validation_alias=AliasChoices("taint", "sources"))  # as once stored
    is_own: bool = False  # its first message has no outside text
    speaker_id: int | None = None  # None for an anonymous admin, and 0 for someone who writes as a channel

    @property
    def said(self) -> str:
        """The person's message, without the clock that follows it."""
        return self.messages[0].content.rpartition("\n(")[0]

    @property
    def answer(self) -> str:
        return self.messages[-1].content

    def without_outside_text(self) -> list[ModelMessage]:
        if not self.taint:
            return self.messages
        return [self.messages[0], Step(content="(Left out.)")] if self.is_own else []


def recall(tx: Transaction, turn: Turn) -> list[Exchange]:
    exchanges = _stored(turn.conversation)
    if run := turn.run:  # it needs no page that was read for something else
        if turn.chat.is_group:  # nor may one member put words into another's task
            maker_id = run.creator_id or (0 if run.by_member else None)
            exchanges = [exchange for exchange in exchanges if exchange.speaker_id == maker_id]
        return _trimmed([exchange for exchange in exchanges if exchange.taint is None])
    exchanges = sorted([*exchanges, *_scheduled(tx, turn)], key=lambda exchange: exchange.at)
    oldest = tx.now.timestamp() - TAINTED_FOR_SECONDS
    return _trimmed([exchange for exchange in exchanges if exchange.taint is None or exchange.at > oldest])


def record(tx: Transaction, turn: Turn, transcript: Transcript, told: str) -> None:
    """Keeps the turn, ending with what the chat was really told."""
    conversation = turn.conversation or Conversation(chat_id=turn.chat_id, thread_id=turn.thread_id)
    if conversation.cleared_at and conversation.cleared_at > turn.created_at:
        return
    messages, speaker = _condensed(transcript, told), Event.model_validate(turn.event).sender
    exchange = Exchange(
        at=tx.now.timestamp(),
        messages=messages,
        taint=transcript.taint,
        is_own=transcript.is_request_own,
        speaker_id=None if speaker.is_anonymous_admin else speaker.id or 0,
    )
    conversation.exchanges = [
        kept.model_dump(mode="json", exclude_defaults=True)
        for kept in _trimmed([*_stored(conversation), exchange])
    ]
    tx.add(conversation)


def _condensed(transcript: Transcript, told: str) -> list[ModelMessage]:
    first, *steps = transcript.messages
    request = Request(content=_both_ends(first.content))
    answer = Step(content=told[:KEPT_TEXT] or "(The cards said it all.)")
    last = (
        steps.pop().model_copy(update={"content": answer.content})
        if transcript.answer is not None
        else answer
    )
    # Tool calls stay where they fit: a history of bare confirmations teaches a model to skip the tool.
    whole = [request, *map(_shortened, [*steps, last])]
    return whole if _size(whole) <= BUDGET // 2 and not transcript.unanswered_calls() else [request, answer]


def _both_ends(text: str) -> str:
    """A person's own words come after the message that they quote."""
    half = KEPT_TEXT // 2
    return text if len(text) <= KEPT_TEXT else f"{text[:half]}…{text[-half:]}"


def _shortened(message: ModelMessage) -> ModelMessage:
    if isinstance(message, ToolResult):
        return message.model_copy(update={"content": shorten(message.content, KEPT_RESULT)})
    return message.model_copy(update={"response_items": ()}) if isinstance(message, Step) else message


def _stored(conversation: Conversation | None) -> list[Exchange]:
    return [Exchange.model_validate(exchange) for exchange in conversation.exchanges] if conversation else []


def _scheduled(tx: Transaction, turn: Turn) -> list[Exchange]:
    """The latest message of each job, so that a frequent one cannot crowd out the conversation."""
    cleared_at = turn.conversation and turn.conversation.cleared_at
    rows = [
        row
        for row in deliveries.latest(tx, turn.chat, DELIVERIES_SEARCHED)[::-1]
        if row.thread_id == turn.thread_id and not (cleared_at and row.created_at <= cleared_at)
    ]
    latest = {row.run.job_id: row.run for row in rows if row.run and kinds.of(row.run).is_plain}
    return [_exchange(run, [row for row in rows if row.run is run]) for run in latest.values()]


def _exchange(run: Run, parts: Sequence[Delivery]) -> Exchange:
    messages: list[ModelMessage] = [
        Request(content=f"[Scheduled] {shorten(run.message, KEPT_RESULT)} (job #{run.number})"),
        Step(content="\n".join(part.text for part in parts)[:KEPT_TEXT]),
    ]
    taint = Taint.merged(parts[0].taint, taint_of_message(run))
    return Exchange(
        at=parts[0].created_at.timestamp(), messages=messages, taint=taint, is_own=not taint_of_message(run)
    )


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


def _size(messages: Sequence[ModelMessage]) -> int:
    return len(json.dumps([message.stored() for message in messages], ensure_ascii=False))
