"""Russian."""

from collections.abc import Sequence
from datetime import date, time

from babel import dates

from bot.i18n.cldr import CldrWording

MASCULINE, FEMININE, NEUTER = range(3)
# The accusative, its gender, and the dative plural.
WEEKDAYS = (
    ("понедельник", MASCULINE, "понедельникам"),
    ("вторник", MASCULINE, "вторникам"),
    ("среду", FEMININE, "средам"),
    ("четверг", MASCULINE, "четвергам"),
    ("пятницу", FEMININE, "пятницам"),
    ("субботу", FEMININE, "субботам"),
    ("воскресенье", NEUTER, "воскресеньям"),
)
EVERY = ("каждый", "каждую", "каждое")
POSITIONS = {
    1: ("первый", "первую", "первое"),
    2: ("второй", "вторую", "второе"),
    3: ("третий", "третью", "третье"),
    4: ("четвёртый", "четвёртую", "четвёртое"),
    5: ("пятый", "пятую", "пятое"),
    -1: ("последний", "последнюю", "последнее"),
    -2: ("предпоследний", "предпоследнюю", "предпоследнее"),
}
IN_MONTH = (
    *("январе", "феврале", "марте", "апреле", "мае", "июне"),
    *("июле", "августе", "сентябре", "октябре", "ноябре", "декабре"),
)


class Russian(CldrWording):
    def day(self, day: date, *, year: bool) -> str:
        """As in "вт 5 янв 2027". CLDR's comma and dots would clash with those of the sentence around it."""
        return dates.format_date(day, "E d MMM y" if year else "E d MMM", self.cldr).replace(".", "")

    def twelve_hour(self, clock: time) -> str:
        """As in "6:30 вечера"."""
        return dates.format_skeleton("Bhms" if clock.second else "Bhm", clock, locale=self.cldr)

    def weekly(self, weekdays: Sequence[int]) -> str:
        name, gender, _ = WEEKDAYS[weekdays[0]]
        return f"{EVERY[gender]} {name}" if len(weekdays) == 1 else self.on_weekdays(weekdays)

    def fortnightly(self, weekday: int) -> str:
        return f"раз в две недели {self.on_weekdays([weekday])}"

    def on_weekdays(self, weekdays: Sequence[int]) -> str:
        return f"по {self.listed(WEEKDAYS[day][2] for day in weekdays)}"

    def on_nth(self, positions: Sequence[int], weekday: int | None, months: Sequence[int]) -> str:
        name, gender = ("будний день", MASCULINE) if weekday is None else WEEKDAYS[weekday][:2]
        which = self.listed(_position(n, gender) for n in positions)
        return f"{'во' if positions[0] == 2 else 'в'} {which} {name} {self._of(months)}".strip()

    def on_monthdays(self, positions: Sequence[int], months: Sequence[int]) -> str:
        if months and min(positions) > 0:
            return f"{self.listed(map(str, positions))} {self._of(months)}"
        numbered = self.listed(f"{n}-го" for n in positions if n > 0)
        from_end = [f"в {_position(n, MASCULINE)} день" for n in positions if n < 0]
        days = self.listed([f"{numbered} числа", *from_end] if numbered else from_end)
        return f"{days} {self._of(months)}".strip()

    def in_months(self, months: Sequence[int]) -> str:
        return f"в {self.listed(IN_MONTH[month - 1] for month in months)}"

    def _of(self, months: Sequence[int]) -> str:
        return self.listed(self.month(month, "format") for month in months)


def _position(position: int, gender: int) -> str:
    if position in POSITIONS:
        return POSITIONS[position][gender]
    return f"{abs(position)}-{'йюе'[gender]}" + (" с конца" if position < 0 else "")


WORDING = Russian("ru")
