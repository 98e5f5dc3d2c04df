"""Portuguese. Monday to Friday are feminine, and Saturday and Sunday masculine."""

from collections.abc import Sequence
from datetime import date

from bot.i18n.cldr import CldrWording

WEEKDAYS = ("segunda", "terça", "quarta", "quinta", "sexta", "sábado", "domingo")
# Without the vowel that gives the gender.
POSITIONS = {1: "primeir", 2: "segund", 3: "terceir", 4: "quart", 5: "quint"}
POSITIONS |= {-1: "últim", -2: "penúltim", -3: "antepenúltim"}
SATURDAY = 5


class Portuguese(CldrWording):
    def day(self, day: date, *, year: bool) -> str:
        """As in "ter 5 de jan": CLDR's dots would double a full stop, and its comma muddle a list."""
        return super().day(day, year=year).replace(".", "").replace(",", "")

    def weekly(self, weekdays: Sequence[int]) -> str:
        every = "toda" if weekdays[0] < SATURDAY else "todo"
        return f"{every} {self.listed(WEEKDAYS[day] for day in weekdays)}"

    def fortnightly(self, weekday: int) -> str:
        return f"a cada duas semanas, {self.on_weekdays([weekday])}"

    def on_weekdays(self, weekdays: Sequence[int]) -> str:
        return self.listed(f"{'às' if day < SATURDAY else 'aos'} {WEEKDAYS[day]}s" for day in weekdays)

    def on_nth(self, positions: Sequence[int], weekday: int | None, months: Sequence[int]) -> str:
        gender = "a" if weekday is not None and weekday < SATURDAY else "o"
        day = "dia útil" if weekday is None else self.weekday(weekday)
        return (
            f"{self.listed(f'n{gender} {_position(n, gender)}' for n in positions)} {day}{self._of(months)}"
        )

    def on_monthdays(self, positions: Sequence[int], months: Sequence[int]) -> str:
        days = (f"no dia {n}" if n > 0 else f"no {_position(n, 'o')} dia" for n in positions)
        return self.listed(days) + self._of(months)

    def in_months(self, months: Sequence[int]) -> str:
        return f"em {self.listed(map(self.month, months))}"

    def _of(self, months: Sequence[int]) -> str:
        return f" de {self.listed(map(self.month, months))}" if months else ""


def _position(position: int, gender: str) -> str:
    if position in POSITIONS:
        return POSITIONS[position] + gender
    numbered = f"{abs(position)}{'ª' if gender == 'a' else 'º'}"
    return numbered if position > 0 else f"{numbered} últim{gender}"


WORDING = Portuguese("pt")
