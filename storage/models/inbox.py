"""What Telegram has sent."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base, Id, Json, partial_index


class Update(Base, kw_only=True):
    """The inbox. A handled update keeps only its ids, to recognise a repeat."""

    __tablename__ = "updates"
    __table_args__ = (partial_index("ix_updates_unhandled", "id", where="event IS NOT NULL"),)

    id: Mapped[Id] = mapped_column(init=False)
    telegram_id: Mapped[int | None] = mapped_column(unique=True)  # None once a later update has taken it
    telegram_chat_id: Mapped[int]
    source: Mapped[str | None] = mapped_column(default=None)  # the ids of its message and its tap
    event: Mapped[Json | None]
    received_at: Mapped[datetime] = mapped_column(index=True)
