"""Simplified Chinese."""

from collections.abc import Sequence

from bot.i18n.cldr import CldrWording

WEEKDAYS = "一二三四五六日"


class Chinese(CldrWording):
    def weekday(self, weekday: int) -> str:
        return f"周{WEEKDAYS[weekday]}"

    def weekly(self, weekdays: Sequence[int]) -> str:
        return f"每{self.on_weekdays(weekdays)}"

    def fortnightly(self, weekday: int) -> str:
        return f"每两周的{self.weekday(weekday)}"

    def on_weekdays(self, weekdays: Sequence[int]) -> str:
        return self.listed(map(self.weekday, weekdays))

    def on_nth(self, positions: Sequence[int], weekday: int | None, months: Sequence[int]) -> str:
        day = "工作日" if weekday is None else self.weekday(weekday)
        return self.in_months(months) + self.listed(f"{_position(n)}个" for n in positions) + day

    def on_monthdays(self, positions: Sequence[int], months: Sequence[int]) -> str:
        return self.in_months(months) + self.listed(
            f"{n}日" if n > 0 else f"{_position(n)}天" for n in positions
        )

    def in_months(self, months: Sequence[int]) -> str:
        return self.listed(f"{month}月" for month in months)


def _position(position: int) -> str:
    return "最后一" if position == -1 else f"第{position}" if position > 0 else f"倒数第{-position}"


WORDING = Chinese("zh")
