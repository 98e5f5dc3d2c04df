"""What is kept about a chat for the model: lasting facts, and the conversation in hand."""

from collections.abc import Sequence

from scheduler import jobs
from scheduler.phrases import Refusal
from storage.database import Transaction
from storage.models import Chat, Conversation, Job

MOST_FACTS = 30
FACT_LENGTH = 200


def checked(fact: str) -> str:
    if len(fact) > FACT_LENGTH:
        raise Refusal("A fact may have {most} characters at most.", most=FACT_LENGTH)
    return " ".join(fact.split())


def remember(chat: Chat, fact: str) -> bool:
    """False if it was known already."""
    fact = checked(fact)
    if fact.casefold() in map(str.casefold, chat.memory):
        return False
    if len(chat.memory) >= MOST_FACTS:
        raise Refusal("Memory is full, at {most} facts. Forget one first.", most=MOST_FACTS)
    chat.memory = [*chat.memory, fact]
    return True


def drop(chat: Chat, fact: str) -> None:
    chat.memory = [kept for kept in chat.memory if kept != fact]


def start_afresh(tx: Transaction, chat: Chat, thread_id: int) -> Sequence[Job]:
    """Ends the topic's conversation, and returns the jobs that ended with it."""
    tx.merge(Conversation(chat_id=chat.id, thread_id=thread_id, cleared_at=tx.now))
    return jobs.end_conversation(tx, chat, thread_id)
