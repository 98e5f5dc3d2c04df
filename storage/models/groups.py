"""What only groups have: their members' shares, and rotations."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base, ChatId


class Share(Base, kw_only=True):
    """What an ordinary member has had of a group. It outlasts their leaving, or rejoining would reset it."""

    __tablename__ = "shares"

    chat_id: Mapped[ChatId] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(primary_key=True)  # 0 for all who write as a channel
    name: Mapped[str] = mapped_column(default="")
    is_stopped: Mapped[bool] = mapped_column(default=False)
    tokens_day: Mapped[str] = mapped_column(default="")  # the UTC date of `tokens_today`
    tokens_today: Mapped[int] = mapped_column(default=0)


@dataclass(frozen=True)
class Seat:
    """A person's place in a rotation."""

    name: str  # a @username, unless there is an id
    id: int | None = None
    away: tuple[date, date] | None = None  # the first day and the last
