"""Repeats, their limits, and nudges."""

from scheduler.reader.languages.zh.dates import at_clock, joined
from scheduler.reader.languages.zh.holidays import lunar
from scheduler.reader.meanings.dates import last_of, months_through
from scheduler.reader.meanings.repeats import (
    DAILY,
    MONTHLY,
    WEEKLY,
    YEARLY,
    all_months_but,
    as_habit,
    days_in_a_row,
    every,
    from_to,
    in_parts,
    nudging,
    often,
    on_days,
    past_each_hour,
    quiet_after,
    quiet_before,
    quiet_between,
    quiet_in,
    without_days,
)
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import EVENING, MORNING, UNCLEAR, Span, When
from scheduler.schedules.units import HOUR, WEEKEND, WORKDAYS

_FORTNIGHTLY = When(every=(2, "week"))


def _apart(span: Span) -> When:
    """每隔一天 leaves a day out, but 每隔一小时 is hourly and 每隔三天 is commonly every third day."""
    return every(span.times(2) if span in (Span(days=1), Span(days=7)) else span)


def _weekly(days: tuple[int, ...]) -> When:
    return on_days((days,))


def _second_rule(first: When, days: tuple[int, ...], time: When) -> When | None:
    """Reads 工作日8点, 周末10点."""
    return first | When(also=(_weekly(days) | time,)) if {"weekdays", "clocks"} <= first.keys() else None


def _each_quarter(day: When) -> When:
    """Its first days are in its first month, and its last days in its last."""
    first = 3 if min(day.get("nth") or day.get("monthdays", (1,))) < 0 else 1
    return MONTHLY | day | When(months=tuple(range(first, 13, 3)))


def _off(days: tuple[tuple[int, ...], ...]) -> When:
    return When(without=on_days(days)["weekdays"], no_holidays="")


RULES: Rules = {
    "kind_of_day": {"<weekdays>": same, "工作日|平日": WORKDAYS, "周末|双休日": WEEKEND},
    "days": {"[每] [个] <kind_of_day>": same},
    "rhythm": {
        "每 <span>": every,
        "每 [一] <unit>": every,
        "每 [一] 日": DAILY,
        "每 月": MONTHLY,
        "[每] 隔|间隔 <span>": _apart,
        "每 过 <span>": every,
        "[每] 隔 天|日": When(every=(2, "day")),
        "[每] 隔 周": _FORTNIGHTLY,
        "每 双 周": _FORTNIGHTLY,
    },
    "times": {"<number> 次|遍|回": same},
    # A repeat that a time of day may follow.
    "rule": {
        "<rhythm>": lambda rhythm: None if rhythm == WEEKLY else rhythm,  # 每周五点外卖 is on Fridays.
        "每|逢 [逢] [一] [个] <days>+": on_days,
        "每 [个] 周 ['s] <days>+": on_days,
        "[每] 隔 [一] [个] <weekdays>": lambda days: _weekly(days) | _FORTNIGHTLY,
        "<rhythm> ['s] <days>+": lambda rhythm, days: rhythm | on_days(days),
        "每 [个] 季度 ['s] <in_month>": _each_quarter,
        "<rhythm> ['s] <in_month>": lambda rhythm, day: (
            rhythm | day if rhythm.get("every", (1, "day"))[1] == "month" else None
        ),
        "每 [个] 月 <number> $": lambda day: MONTHLY | When(monthdays=(day,)),
        "每 [个] 月 ['s] <number> [日|号] <to> <monthday>": lambda first, _, last: (
            MONTHLY | When(monthdays=tuple(range(first, last + 1))) if first < last else None
        ),
        "每 [逢] [个] <monthday>+": lambda days: MONTHLY | When(monthdays=days),
        "每 [逢] [个|年] ['s] <date>": lambda day: day | YEARLY,
        "每 [逢] [个|年] ['s] <holiday>": lambda day: day | YEARLY,
        "每 [逢] [个] [月] ['s] <lunar_days>": lambda days: days | MONTHLY,
        "农历 每 [个] 月 ['s] <lunar_day>+": lambda days: lunar(None, *days) | MONTHLY,
        "农历 每 年 ['s] <month_number> <lunar_day>": lambda month, day: lunar(month, day) | YEARLY,
        "[每] [逢] [个] 法定 工作日": DAILY | When(working_days="CN"),
        "每 年 ['s] <month_number>": lambda month: When(month=month) | YEARLY,
        "每 年 ['s] #.#|#/#": UNCLEAR,
        "<rhythm> <times>": lambda rhythm, count: often(count, rhythm),
        "<span> <times>": lambda span, count: often(count, every(span)),
        "工作日|平日 [每] [天]": _weekly(WORKDAYS),
        "[从] <weekday_range> ['s] 每 天": lambda days: days_in_a_row(days) | DAILY,
        "<kind_of_day> ['s] 每 天": _weekly,
    },
    "repeat": {
        "<rule> [<timed>]": joined,
        "<rule> <before> $": lambda rule, _: rule if rule.keys() & {"monthdays", "weekdays"} else None,
        "每 [一] [个] 周": WEEKLY,
        "每 [个] <two_weekdays> <timed>": lambda days, time: _weekly(days) | time,
        "<nightly>": same,
        "<nightly> <face>": at_clock,
        "<rhythm> ['s] 整 点": lambda rhythm: past_each_hour(rhythm, 0),
        "<rhythm> ['s] [第] <number> 分": past_each_hour,
        "每 [逢] [个] 整 点": past_each_hour(When(step=HOUR), 0),
    },
    "nightly": {
        "每 晚": DAILY | in_parts((EVENING,)),
        "每 早": DAILY | in_parts((MORNING,)),
        "每 [个] <part>": lambda part: DAILY | in_parts((part,)),
    },
    "point": {"<any_moment>": same, "<stretch>": same, "<delay>": same, "现在": When()},
    "ongoing": {"接下来|未来|今后|连续|连着|持续|这|最近 ['s] <span> [内|里]": same},
    "recurring": {"重复|循环|周期性|定期 ['s] 事件|事项|活动|日程|会议|任务": When(repeats=True)},
    "days_off": {"[法定|公共] 节假日|假日|假期": True},
    "left_out": {
        "<days>+": without_days,
        "<days_off>": When(no_holidays=""),
        "<days>+ [和|及|与|,|或] <days_off>": lambda days, _: _off(days),
        "<days_off> [和|及|与|,|或] <days>+": lambda _, days: _off(days),
        "<month_number>+": all_months_but,
        "<month_number> <to> <month_number>": lambda first, _, last: all_months_but(
            months_through(first, last)
        ),
        "<hours>": lambda hours: quiet_between(*hours["hours"]),
        "<clock> <after>": lambda clock, _: quiet_after(clock),
        "<clock> <before>": lambda clock, _: quiet_before(clock),
        "<part>": quiet_in,
        "<likely_day>": lambda day: When(not_on=day),
        "<stretch>": lambda stretch: When(not_on=stretch),
    },
    "done": {"[我] 完成|做完|确认|回复|搞定 [了]": True, "我 吃|做|交|点 了|完成": True},
    "time": {
        "[设|设置|设定] 为|成 [一] [个] <recurring>": same,
        "<any_moment> 's <rhythm>": lambda moment, rhythm: None if "offset" in moment else moment | rhythm,
        "设|设置|设定 为|成 <repeat> [重复|循环]": same,
        "[按] <repeat> 重复|循环": same,
        "设|设置|设定 为|成 重复|循环 $": When(repeats=True),
        ", [要|需要] 重复|循环 $": When(repeats=True),
        "<repeat>": same,
        "<repeat> ,|; [每] [个] <kind_of_day> <timed>": _second_rule,
        "<span> <within> <repeat>": lambda span, _, repeat: repeat | When(lasting=span),
        "<ongoing>": lambda span: When(lasting=span),
        "<ongoing> <timed>": lambda span, time: DAILY | time | When(lasting=span) if span.days else None,
        "为期|坚持|共|一共|总共 <span>": lambda span: When(lasting=span),
        "[连|连续] 吃|服|用|做|练 <span> $": lambda span: When(lasting=span) if span.days > 1 else None,
        "共|一共|总共|重复|连续 [提醒] <times>": lambda count: When(count=count),
        "接下来|未来|连续 ['s] <number> 个 <kind_of_day>": lambda count, days: (
            _weekly(days) | When(count=count)
        ),
        "从|自 <point> 开始|起": lambda point: When(start=point),
        "<point> 开始|起 $": lambda point: When(start=point),
        "[从] <likely_day> [开始] <to> <likely_day> [为止|结束|期间]": lambda first, _, last: from_to(
            first, last
        ),
        "从 现在|今天 [开始|起] ['s] <span> [<after>]": lambda span, on: When(delay=span) if on else UNCLEAR,
        "直到|一直到|截止到|截至|截止|持续到 <point> [为止|结束|止]": lambda point: When(
            until=last_of(point)
        ),
        "到 <likely_day> $": lambda day: When(until=day),
        "[还|吃|做|交|用] 到 <stretch> $": lambda stretch: When(until=last_of(stretch)),
        "<repeat> [,] 到 <likely_day>": lambda repeat, day: repeat | When(until=day),
        "<likely_day> <before> [,] <repeat>": lambda day, _, repeat: repeat | When(until=day),
        "只|仅|仅限 [在] <days>+": on_days,
        "到|在 <point> 为止|结束|截止|止": lambda point: When(until=last_of(point)),
        "[但|但是] 除了|除|除去|不含|不包括|跳过|排除 <left_out> [以外|之外|外]": same,
        "[但|但是] 不要 <left_out> $": same,
        "[但|但是] <left_out> 除外|不算|跳过": same,
        "[但|但是] <left_out> 不用|不要|不|别|不必|休息 [提醒|叫|响|打扰] [我] [了] $": same,
        "[但|但是] <left_out> [就] 不用|不要|别|不必 [再] 提醒|叫|喊 我": same,
        "[一直] 直到|到 <done> [为止]": When(nudge=0),
        "[没|不] [完成|做完|回复] [就] 每 [隔] <span> 催 [我] [一] [次]": nudging,
        "[从|按] [每] [次] [上] [次] <done> 后|之后|以后|时间|时 [开始|起] [算|算起|计算] $": When(
            from_completion=True
        ),
        "[每] [次] <done> 后|之后 [再] [过|隔] <span>": lambda _, span: (
            every(span) | When(from_completion=True)
        ),
        "直到 [我] 删除|取消 [为止]": When(lasting=Span()),
    },
    "sequel": {
        "寒假|暑假|假期 [期间|里] $": UNCLEAR,
        "[(] 含|包括|包含 调休 [)]": UNCLEAR,
        "和|及|以及 当 天|日": When(also=(When(shift=Span()),)),
        "<repeat> 's": same,  # Here it is the reminder's own, unlike in 写每周的总结.
        "以后|今后|往后 <any_moment>": as_habit,
        "天 天 [<timed>]": lambda time: joined(DAILY, time),
        "<ongoing>": lambda span: When(lasting=span, repeats=True),
        "[各] <times>": lambda count: When() if count == 1 else UNCLEAR,  # In all, or each day?
        "重复|循环|定期 ['s]": When(repeats=True),
    },
    "event": {
        "个|'s <recurring>": same,
        "直到": When(until=When()),
        "单|双|单数|双数|奇数|偶数 周|日|号": UNCLEAR,
        "每 次|当": UNCLEAR,
        "期间 $": UNCLEAR,
    },
}
