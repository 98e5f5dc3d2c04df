"""German."""

from collections.abc import Sequence

from bot.i18n.cldr import CldrWording

POSITIONS = {1: "ersten", 2: "zweiten", 3: "dritten", 4: "vierten", 5: "fünften"}
POSITIONS |= {-1: "letzten", -2: "vorletzten", -3: "drittletzten"}


class German(CldrWording):
    def weekly(self, weekdays: Sequence[int]) -> str:
        return f"jeden {self.listed(map(self.weekday, weekdays))}"

    def fortnightly(self, weekday: int) -> str:
        return f"jeden zweiten {self.weekday(weekday)}"

    def on_weekdays(self, weekdays: Sequence[int]) -> str:
        return f"am {self.listed(map(self.weekday, weekdays))}"

    def on_nth(self, positions: Sequence[int], weekday: int | None, months: Sequence[int]) -> str:
        day = "Werktag" if weekday is None else self.weekday(weekday)
        return f"am {self.listed(map(_position, positions))} {day} {self.in_months(months)}".strip()

    def on_monthdays(self, positions: Sequence[int], months: Sequence[int]) -> str:
        days = self.listed(f"{n}." if n > 0 else f"{_position(n)} Tag" for n in positions)
        is_date = len(months) == 1 and min(positions) > 0
        return f"am {days} {self.month(months[0]) if is_date else self.in_months(months)}".strip()

    def in_months(self, months: Sequence[int]) -> str:
        return f"im {self.listed(map(self.month, months))}" if months else ""


def _position(position: int) -> str:
    return POSITIONS.get(position) or (f"{position}." if position > 0 else f"{-position}.-letzten")


WORDING = German("de")
