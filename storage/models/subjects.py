"""What a message of the bot's is about, which lets a reply or a later change find it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from sqlalchemy import Dialect, Text, TypeDecorator


class About(StrEnum):
    JOB = auto()
    JOBS = auto()  # the list, which has no id
    RUN = auto()
    QUESTION = auto()
    STANDUP = auto()
    ROUND = auto()
    DIGEST = auto()


@dataclass(frozen=True)
class Subject:
    about: About
    id: int = 0

    def __str__(self) -> str:
        return f"{self.about}:{self.id}" if self.id else self.about

    @classmethod
    def parse(cls, stored: str) -> "Subject | None":
        """None for a damaged value, whose message can still be sent."""
        about, _, row_id = stored.partition(":")
        try:
            return cls(About(about), int(row_id or 0))
        except ValueError:
            return None


class SubjectColumn(TypeDecorator[Subject]):
    """One indexed value, such as "job:12"."""

    impl = Text
    cache_ok = True

    @property
    def python_type(self) -> type[str]:
        return str  # as it is in an export

    def process_bind_param(self, value: Subject | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Subject | None:
        return None if value is None else Subject.parse(value)
