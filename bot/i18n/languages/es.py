"""Spanish."""

from collections.abc import Sequence
from datetime import date

from bot.i18n.cldr import CldrWording

POSITIONS = {1: "primer", 2: "segundo", 3: "tercer", 4: "cuarto", 5: "quinto"}
POSITIONS |= {-1: "último", -2: "penúltimo", -3: "antepenúltimo"}


class Spanish(CldrWording):
    def day(self, day: date, *, year: bool) -> str:
        """Without the comma after the weekday, since days are listed with commas."""
        return super().day(day, year=year).replace(",", "")

    def weekly(self, weekdays: Sequence[int]) -> str:
        if len(weekdays) > 3 and weekdays[-1] - weekdays[0] == len(weekdays) - 1:
            return f"de {self.weekday(weekdays[0])} a {self.weekday(weekdays[-1])}"
        return f"todos {self.on_weekdays(weekdays)}"

    def fortnightly(self, weekday: int) -> str:
        return f"cada dos {self._plural(weekday)}"

    def on_weekdays(self, weekdays: Sequence[int]) -> str:
        return f"los {self.listed(map(self._plural, weekdays))}"

    def on_nth(self, positions: Sequence[int], weekday: int | None, months: Sequence[int]) -> str:
        day = "día laborable" if weekday is None else self.weekday(weekday)
        return f"el {self.listed(map(_position, positions))} {day}{self._of(months)}"

    def on_monthdays(self, positions: Sequence[int], months: Sequence[int]) -> str:
        numbered = "el {}" if months else "el día {}"
        days = (numbered.format(n) if n > 0 else f"el {_position(n)} día" for n in positions)
        return self.listed(days) + self._of(months)

    def in_months(self, months: Sequence[int]) -> str:
        return f"en {self.listed(map(self.month, months))}"

    def _of(self, months: Sequence[int]) -> str:
        return f" de {self.listed(map(self.month, months))}" if months else ""

    def _plural(self, weekday: int) -> str:
        return self.weekday(weekday).removesuffix("s") + "s"


def _position(position: int) -> str:
    return POSITIONS.get(position) or (f"{position}.º" if position > 0 else f"{-position}.º último")


WORDING = Spanish("es")
