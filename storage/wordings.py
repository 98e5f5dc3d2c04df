"""What each message to the bot last said, as a checksum.

Telegram reports the first reaction to an older message as an edit, with the same words.
"""

from datetime import datetime
from zlib import crc32

from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base, ChatId
from storage.database import Transaction


class Wording(Base, kw_only=True):
    __tablename__ = "wordings"

    chat_id: Mapped[ChatId] = mapped_column(primary_key=True)
    message_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    command: Mapped[str | None]  # None if it is not known
    checksum: Mapped[int | None]  # None once the chat is erased, which no edit may undo
    heard_at: Mapped[datetime] = mapped_column(index=True)


def note(tx: Transaction, chat_id: int, message_id: int, command: str, text: str) -> None:
    row = {"chat_id": chat_id, "message_id": message_id, "command": command, "checksum": _checksum(text)}
    tx.insert_new(Wording, [row | {"heard_at": tx.now}])


def note_edit(tx: Transaction, chat_id: int, message_id: int, command: str, text: str) -> bool:
    """False if the message says what it said before."""
    if not (last := tx.get(Wording, (chat_id, message_id))):
        note(tx, chat_id, message_id, command, text)
        return True
    if last.checksum is None or (last.checksum == _checksum(text) and last.command in (None, command)):
        return False
    last.command, last.checksum, last.heard_at = command, _checksum(text), tx.now
    return True


def _checksum(text: str) -> int:
    return crc32(text.encode())
