"""Days, and moments made of a day and a time of day."""

import re

from scheduler.reader.languages.zh.clocks import A_LITTLE, placed
from scheduler.reader.languages.zh.words import DIGITS
from scheduler.reader.meanings.clocks import at, face
from scheduler.reader.meanings.dates import THIS_WEEKEND, dated, numeric, weekdays_through
from scheduler.reader.meanings.repeats import days_in_a_row
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import EVENING, MORNING, NIGHT, UNCLEAR, Clock, Span, When, drop
from scheduler.schedules.units import WEEKEND, WORKDAYS


def joined(*whens: When | None) -> When:
    whole = When()
    for when in whens:
        whole |= when or When()
    return whole


def at_clock(day: When, clock: Clock) -> When | None:
    """For a day that has its part in it: 今晚, 每早."""
    exact = placed(day["parts"][0], clock)
    return exact and drop(day, {"parts"}) | at(exact)


def _in_order(first: int, others: tuple[int, ...], fewest: int = 2) -> tuple[int, ...] | None:
    """Reads the 一三五 of 周一三五, which is unlike the 三三 of 周三三点."""
    days = (first, *others)
    return days if len(days) >= fewest and [*days] == sorted(set(days)) else None


def _by_digits(digits: str) -> tuple[int, ...] | None:
    """Reads the 135 of 周135."""
    first, *others = (int(digit) - 1 for digit in digits)
    return _in_order(first, tuple(others)) if set(digits) <= set("1234567") else None


def _month_first(digits: str) -> When | None:
    first, second, *rest = map(int, re.split("[-/.]", digits))
    if rest:
        return numeric(digits)
    return dated(second, first) if 1 <= first <= 12 and 1 <= second <= 31 else None


def _written_date(digits: str) -> When | None:
    """Nothing for a code such as 8-2-1034."""
    is_code = any(len(number) > 2 and number[:2] != "20" for number in re.split("[-/]", digits))
    return None if is_code else numeric(digits) or UNCLEAR


def _date_or_clock(digits: str) -> When | None:
    """3.15 is either. The rest of the sentence may settle which."""
    day, clock = _month_first(digits), face(digits)
    return When(either=(day, at(clock))) if day and clock else at(clock) if clock else day


def _in_week(ahead: int, days: tuple[int, ...]) -> When:
    return When(weekdays=days, period=("week", ahead))


RULES: Rules = {
    "day_name": {**numbered(" ".join(DIGITS.split()[:6]), 0), "日|天|七": 6},
    "weekday": {
        "周 <day_name>": same,
        "周 #": lambda digit: int(digit) - 1 if 1 <= int(digit) <= 7 else None,
    },
    "day_digit": {"#": lambda digit: digit if len(digit) == 1 else None},
    "weekday_range": {
        "<weekday> <to> [周] <day_name>": lambda first, _, last: weekdays_through(first, last),
        "<weekday> <to> <weekday>": lambda first, _, last: weekdays_through(first, last),
    },
    "weekdays": {
        "<weekday>+": same,
        "<weekday_range>": same,
        "<weekday> [,|和] <day_name>+ $": _in_order,
        "<weekday> [,] <day_name>+": lambda first, others: _in_order(first, others, fewest=3),
        "周 六 [,] 日": (5, 6),
        "周 # , <day_digit>+": lambda first, others: _by_digits(first + "".join(others)),
        "周 #": _by_digits,
    },
    # Two days with nothing between them, where a time of day follows.
    "two_weekdays": {"<weekday> [,|和] <day_name>": lambda first, second: _in_order(first, (second,))},
    "ahead": {"这|本|今|这个 [一] [个]": 0, "下 [一] [个]": 1, "下 下 [个]": 2, "下 下 下 [个]": 3},
    "figure": {"<digit>": same, "零": 0},
    "year": {
        "# 年": lambda digits: When(year=int(digits)) if len(digits) == 4 else None,
        "二 零 <figure> <figure> 年": lambda tens, ones: When(year=2000 + 10 * tens + ones),
        "今 年": When(period=("year", 0)),
        "明 年": When(period=("year", 1)),
        "后 年": When(period=("year", 2)),
        "去 年": When(period=("year", -1)),
    },
    "month_number": {"<number> 月 [份]": lambda month: month if 1 <= month <= 12 else None},
    "month": {
        "[<year>] ['s] <month_number>": lambda year, month: joined(year, When(month=month)),
        "# 年 <month_number>": lambda year, month: dated(None, month, int(year)) if len(year) == 2 else None,
        "<ahead> 月": lambda ahead: When(period=("month", ahead)),
    },
    "monthday": {"<number> 日|号": lambda day: day if day < 100 else None},
    "position": {"第 <number>": same, "最后 [一]": -1, "倒数 第 <number>": lambda n: -n, "首": 1},
    # A day within the month that was just named.
    "in_month": {
        "<monthday>+": lambda days: When(monthdays=days),
        "<number> ,|和 <monthday>+": lambda first, days: When(monthdays=(first, *days)),
        "<position> 天|日": lambda day: When(monthdays=(day,)),
        "<position> [个] <weekday>": lambda nth, day: When(nth=(nth,), weekdays=(day,)),
        "<position> 个 工作日": lambda nth: When(nth=(nth,), weekdays=WORKDAYS),
        "[月] 初": When(monthdays=(1,)),
        "[月] 中|中旬": When(monthdays=(15,)),
        "[月] 底|末": When(monthdays=(-1,)),
        "[月] 底|末 最后 一 天": When(monthdays=(-1,)),
        "<position> [个] 周|周末": UNCLEAR,
    },
    "near": {
        "今天": When(offset=0),
        "明天": When(offset=1),
        "后 天|日": When(offset=2),
        "大 后 天": When(offset=3),
        "大 大 后 天": When(offset=4),
    },
    "near_part": {
        "今 早|晨 [上]": When(offset=0, parts=(MORNING,)),
        "今 晚|夜 [上]": When(offset=0, parts=(NIGHT,)),
        "明|听 早|晨|朝 [上|早]": When(offset=1, parts=(MORNING,)),
        "明|听 晚 [上]": When(offset=1, parts=(EVENING,)),
        "后 晚": When(offset=2, parts=(EVENING,)),
        "今 <part>": lambda part: When(offset=0, parts=(part,)),
        "明 <part>": lambda part: When(offset=1, parts=(part,)),
        "这|这个 [个] <part>": lambda part: When(offset=0, parts=(part,)),
    },
    "date": {
        "[公历|阳历] <month> ['s] <in_month>": joined,
        "<month> <number>": lambda month, day: month | When(monthdays=(day,)) if day > 9 else None,
        "<month> <digit> $": lambda month, day: month | When(monthdays=(day,)),
        "<month> #": lambda month, day: month | When(monthdays=(int(day),)),
        "#-#-#|#/#/#": _written_date,
        "#.#.# [日|号]": lambda digits: numeric(digits) if digits[:2] == "20" else None,
        "#.#|#/# 日|号": _month_first,
    },
    "day": {
        "<near>": same,
        "<date>": same,
        "[<year>] ['s] <lunar_date>": joined,
        "[从] <weekday_range>": days_in_a_row,
        "这|本|这个 <weekday_range>": lambda days: _in_week(0, days),
        "<weekdays>": lambda days: When(weekdays=days),
        "<ahead> <weekdays>": lambda ahead, days: (
            _in_week(ahead, days) if ahead else When(weekdays=days, which="this")
        ),
        "<ahead> 周 ['s] <weekdays>": _in_week,
        "<ahead> 周末": lambda ahead: When(period=("weekend", ahead)),
        "<ahead> 周 周末": lambda ahead: When(period=("weekend", ahead)),
        "<near> [(] <weekday> [)]": lambda day, weekday: day | When(weekdays=(weekday,)),
        "<date> [(] <weekday> [)]": lambda day, weekday: day | When(weekdays=(weekday,)),
        "月 底|末": When(monthdays=(-1,)),
        "月 中 $": When(monthdays=(15,)),
        "[<year>] 年 初": lambda year: joined(year, dated(1, 1)),
        "月 初": When(monthdays=(1,)),
        "[<year>] 年 底|末": lambda year: joined(year, dated(31, 12)),
        "<year> 底|末": lambda year: year | dated(31, 12),
        "<year> ['s] 最后 一 天": lambda year: year | dated(31, 12),
        "<year> ['s] 第 一 天": lambda year: year | dated(1, 1),
    },
    # A day, if it comes where one is expected.
    "likely_day": {
        "<day>": same,
        "<monthday>+": lambda days: When(monthdays=days),
        "[<year>] ['s] <holiday> [那|当] [天]": joined,
        "周末": THIS_WEEKEND,
        "周末 两 天": When(weekdays=WEEKEND),
        "农历 <lunar_day>": lambda day: When(lunar=True, monthdays=(day,)),
        "#/#": _month_first,
        "# - #": lambda month, day: _month_first(f"{month}-{day}"),
    },
    "stretch": {
        "<ahead> 周": lambda ahead: When(period=("week", ahead)),
        "<month>": same,
        "<year>": same,
    },
    "timed": {
        "['s] <this_time>": same,
        "['s|,] [在] <time_of_day>": same,
        "<short_part> $": lambda part: When(parts=(part,)),
        "晚 ^|一|点|些|半|几|两|#|睡|起|退|班|课|报|高|操|托": When(
            parts=(EVENING,)
        ),  # In those it is "late".
        "#.# $": lambda digits: (clock := face(digits)) and at(clock),
    },
    "moment": {
        "<day>": same,
        "<likely_day> <timed>": joined,
        "<near_part>": same,
        "<likely_day> 's 时候": same,
        "<stretch> ['s] <this_time>": joined,
        "<ahead> 周 ['s] 今天": lambda ahead: When(delay=Span(days=7 * ahead)),
        "<ahead> 月 ['s] 今天": lambda ahead: When(delay=Span(months=ahead)),
        "明 年 ['s] 今天": When(delay=Span(months=12)),
        "<near_part> ['s] [凌晨] <face> [左右|之前|以前|前]": at_clock,
        "<near_part> #|#.# $": lambda day, digits: (clock := face(digits)) and at_clock(day, clock),
        "<delay> <timed>": lambda delay, time: None if delay["delay"].seconds else delay | time,
    },
    "any_moment": {"<moment>": same, "<likely_day>": same, "<time_of_day>": same},
    "time": {
        "<moment> [之前|以前|前]": same,
        "<time_of_day>": lambda time: None if time == at(A_LITTLE) else time,
        "一 点 钟|整": at(A_LITTLE),
        "<any_moment> ['s] <before> <span>": lambda moment, _, span: moment | When(shift=span.times(-1)),
        "<any_moment> ['s] <after> <span>": lambda moment, _, span: moment | When(shift=span),
        "<occasion> <before> <span>": lambda _, __, span: When(shift=span.times(-1)),
        "<occasion> <after> <span>": lambda _, __, span: When(shift=span),
        "<occasion> <span> <after>": lambda _, span, __: When(shift=span),
        "完 [*] <span> <after>": lambda _, span, __: When(shift=span),
        "<any_moment> 提前 <length>": lambda moment, span: moment | When(shift=span.times(-1)),
        "<delay> 's <weekday>": lambda delay, day: delay | When(weekdays=(day,)),
        "<likely_day> $": same,
        "在|于 <likely_day>": same,
        "<number> 日": lambda day: When(monthdays=(day,)) if 9 < day <= 31 else None,  # Unlike 三日游.
        "<stretch> [内]": lambda stretch: stretch if "period" in stretch else None,
        "<stretch> $": same,
        "#:#": UNCLEAR,
        "下|每 周 # 点": UNCLEAR,
        "下 [一] 个 工作日": UNCLEAR,
        "<position> 个 工作日": UNCLEAR,
        "年|节 前|后": UNCLEAR,
        "<likely_day> 之后|以后 $": UNCLEAR,
        # It may count from the day itself, or from the days off around it.
        "<holiday> <after> ['s] <position> [个] 天|工作日|周|周末": UNCLEAR,
        "<span> 's <clock>": lambda span, _: UNCLEAR if span.months else None,
        "前 一 [天] 晚 [上]": When(shift=Span(days=-1), parts=(EVENING,)),
        "前 一 天 <time_of_day>": lambda time: time | When(shift=Span(days=-1)),
    },
    "past": {
        "昨天|昨晚|昨日": True,
        "前 天": True,
        "上|上个 [上] [个] <weekday>": True,
        "上|上个 [上] [个] 周|周末": True,
        "上|上个 [个] 月 [<in_month>]": True,
    },
    "sequel": {
        "<time_of_day>": same,
        "<likely_day> [之前|以前|前]": same,
        "<stretch>": same,
        "到 <clock> $": lambda clock: When(until=at(clock)),
        "到 [了] <any_moment>": same,
        "# $": lambda digits: (
            numeric(f"{digits[:4]}-{digits[4:6]}-{digits[6:]}")
            if re.fullmatch(r"20\d\d[01]\d[0-3]\d", digits)
            else None
        ),
        "<digit> <digit> 点": UNCLEAR,
        "两 三 点": UNCLEAR,
        "#.# $": _date_or_clock,
        "#.# <timed>": lambda digits, time: (day := _month_first(digits)) and day | time,
        "当 天|日": When(shift=Span()),
        "第 二 天": When(shift=Span(days=1)),
        "来 周|月": UNCLEAR,  # Japanese.
        "明 后 天|日": UNCLEAR,
        "<number> 点": UNCLEAR,
        "<past> $": UNCLEAR,
        "<past> <timed>": UNCLEAR,
    },
    "idiom": {
        "<past>": True,
        "<clock> 那|这 班|趟|场|节|个": True,
        "把|将 <number> 号 提醒|闹钟|任务": True,  # A job, by its number.
        "今天 是 <weekday>": True,
        "今天 是 <monthday>": True,
        "今天 是 <date>": True,
        "<number> 号 线|楼|门|房|厅|口|床|馆|院|位|桌|车|电池|会议室|窗口|柜|机|店": True,
        "早|晚|下 上|午 好": True,
    },
}
