"""Finding and closing the questions that the bot has asked."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from storage.database import Transaction
from storage.models import Chat, OpenQuestion


def put_to(tx: Transaction, chat: Chat, thread_id: int, person_id: int | None) -> Sequence[OpenQuestion]:
    return matching(tx, chat_id=chat.id, thread_id=thread_id, person_id=person_id)


def matching(tx: Transaction, **columns: object) -> Sequence[OpenQuestion]:
    """Oldest first."""
    return tx.scalars(select(OpenQuestion).filter_by(**columns).order_by(OpenQuestion.id)).all()


def close(tx: Transaction, question: OpenQuestion) -> None:
    """It may be gone already: answering one question can close others, or erase the chat."""
    tx.execute(delete(OpenQuestion).filter_by(id=question.id))
