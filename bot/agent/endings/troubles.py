"""Troubles that are no job's fault, such as an empty account. They pause nothing, and are told once."""

from datetime import timedelta

from bot.agent.model import ModelError
from bot.services import access, budget
from bot.settings import Settings
from bot.telegram import outbox
from bot.telegram.outbox import Message
from bot.views import cards
from storage import chats
from storage.database import Transaction
from storage.models import Chat

QUIET_FOR = timedelta(days=1)
THE_REST = "Reminders, commands and standups go on."


class OverBudget(ModelError):
    pass


def tell_owners(tx: Transaction, settings: Settings, error: ModelError) -> None:
    notice = Message(f"⚠️ Agent turns are failing: {error}. {THE_REST}")
    access.tell_owners(tx, settings, notice, f"model {error}", _quiet_for(tx, error))


def tell_chat(tx: Transaction, chat: Chat, thread_id: int, error: ModelError) -> None:
    until = tx.now + _quiet_for(tx, error)
    if chats.first_notice(tx, chat, f"model {error}", until):
        back = f" It is back in {cards.span_words(tx.now, until)}." if isinstance(error, OverBudget) else ""
        text = f"⚠️ The assistant has stopped for now: {error}.{back} {THE_REST}"
        outbox.put(tx, chat, thread_id, Message(text))


def _quiet_for(tx: Transaction, error: ModelError) -> timedelta:
    return budget.renewal(tx) - tx.now if isinstance(error, OverBudget) else QUIET_FOR
