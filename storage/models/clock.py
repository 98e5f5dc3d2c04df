"""What the clock last said, so that a jump is noticed across restarts."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base


class ClockMark(Base, kw_only=True):
    """There is one row."""

    __tablename__ = "clock_marks"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    seen_at: Mapped[datetime]
    before_jump: Mapped[datetime | None] = mapped_column(default=None)  # `seen_at` before the latest jump
