"""What Telegram has sent."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base, Id, Json, partial_index


class Update(Base, kw_only=True):
    """The inbox. A handled update keeps only its id, to recognise a repeat."""

    __tablename__ = "updates"
    __table_args__ = (partial_index("ix_updates_unhandled", "id", where="event IS NOT NULL"),)

    id: Mapped[Id] = mapped_column(init=False)
    telegram_id: Mapped[int] = mapped_column(unique=True)
    telegram_chat_id: Mapped[int]
    event: Mapped[Json | None]
    received_at: Mapped[datetime] = mapped_column(index=True)
