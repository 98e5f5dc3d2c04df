"""The whole bot's tokens, day by day. A row names no chat, so it outlasts /forget."""

from datetime import date

from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base


class Usage(Base, kw_only=True):
    __tablename__ = "usage"

    day: Mapped[date] = mapped_column(primary_key=True)  # in UTC
    tokens: Mapped[int]
