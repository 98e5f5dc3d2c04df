"""Long lists, a page at a time."""

from dataclasses import dataclass

from bot.web.visit import Visit

LAST_PAGE = 1_000_000


@dataclass(frozen=True)
class Paging:
    size: int
    number: int  # from 0

    @classmethod
    def of(cls, visit: Visit, size: int) -> "Paging":
        return cls(size, min(visit.number("page"), LAST_PAGE))

    @property
    def skip(self) -> int:
        return self.size * self.number

    def is_last(self, total: int) -> bool:
        return self.skip + self.size >= total
