"""Finding and closing the questions that the bot has asked."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, select

from storage.database import Transaction
from storage.models import Chat, OpenQuestion

_PUT_TO = (
    select(OpenQuestion)
    .filter_by(chat_id=bindparam("chat"), thread_id=bindparam("thread"))
    .where(
        OpenQuestion.person_id.is_not_distinct_from(bindparam("person", type_=OpenQuestion.person_id.type))
    )
    .order_by(OpenQuestion.id)
)
# A month of Undo buttons is open too, and no message should have to load those.
_OF_KINDS = _PUT_TO.where(OpenQuestion.kind.in_(bindparam("kinds")))
_TAKING_TEXT = _PUT_TO.where(OpenQuestion.takes_text)


def put_to(
    tx: Transaction, chat: Chat, thread_id: int, person_id: int | None, kinds: Sequence[str]
) -> Sequence[OpenQuestion]:
    wanted = {"chat": chat.id, "thread": thread_id, "person": person_id, "kinds": kinds}
    return tx.scalars(_OF_KINDS, wanted).all()


def taking_text(tx: Transaction, chat: Chat, thread_id: int, person_id: int | None) -> Sequence[OpenQuestion]:
    return tx.scalars(_TAKING_TEXT, {"chat": chat.id, "thread": thread_id, "person": person_id}).all()


def matching(tx: Transaction, **columns: object) -> Sequence[OpenQuestion]:
    """Oldest first."""
    return tx.scalars(select(OpenQuestion).filter_by(**columns).order_by(OpenQuestion.id)).all()


def close(tx: Transaction, question: OpenQuestion) -> None:
    """It may be gone already: answering one question can close others, or erase the chat."""
    tx.execute(delete(OpenQuestion).filter_by(id=question.id))
