"""What is kept about a chat for the model: lasting facts, and the conversation in hand."""

from collections.abc import Sequence

from scheduler import jobs
from scheduler.actor import Actor
from scheduler.phrases import Phrase, Refusal
from storage import chats
from storage.database import Transaction
from storage.models import Chat, Conversation, Job

MOST_FACTS = 30
FACT_LENGTH = 200
ONLY_ADMINS_ERASE = Phrase("Only an admin of this group can erase its data.")


def checked(fact: str) -> str:
    if len(fact) > FACT_LENGTH:
        raise Refusal("A fact may have {most} characters at most.", most=FACT_LENGTH)
    return " ".join(fact.split())


def require_control(actor: Actor) -> None:
    """The facts go into every prompt in the chat, those of the admins' tasks too."""
    actor.require_admin(Phrase("Only an admin can change what I remember in this group."))


def remember(actor: Actor, fact: str) -> bool:
    """False if it was known already."""
    require_control(actor)
    chat, fact = actor.chat, checked(fact)
    if fact.casefold() in map(str.casefold, chat.memory):
        return False
    if len(chat.memory) >= MOST_FACTS:
        raise Refusal("Memory is full, at {most} facts. Forget one first.", most=MOST_FACTS)
    chat.memory = [*chat.memory, fact]
    return True


def drop(actor: Actor, fact: str) -> None:
    require_control(actor)
    actor.chat.memory = [kept for kept in actor.chat.memory if kept != fact]


def start_afresh(tx: Transaction, chat: Chat, thread_id: int) -> Sequence[Job]:
    """Ends the topic's conversation, and returns the jobs that ended with it."""
    tx.merge(Conversation(chat_id=chat.id, thread_id=thread_id, cleared_at=tx.now))
    return jobs.end_conversation(tx, chat, thread_id)


def erase(tx: Transaction, actor: Actor) -> None:
    """All that is kept about the chat, its jobs included."""
    actor.require_admin(ONLY_ADMINS_ERASE)
    chats.erase(tx, actor.chat)
