"""Numbers and lengths of time, with the delays and lead times made from them."""

from scheduler.reader.languages.zh.words import DIGITS
from scheduler.reader.meanings.amounts import course, scaled, several_leads, total
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import UNCLEAR, Span, When
from scheduler.schedules.units import HOUR, MINUTE


def _before(span: Span, *_: object) -> When:
    return When(shift=span.times(-1))


RULES: Rules = {
    "digit": numbered(DIGITS, 1),
    "spelt": {
        "<digit>": same,
        "两|俩": 2,
        "零": 0,
        "十 [<digit>]": lambda ones: 10 + (ones or 0),
        "廿 [<digit>]": lambda ones: 20 + (ones or 0),
        "<digit> 十 [<digit>]": lambda tens, ones: 10 * tens + (ones or 0),
    },
    "number": {"#": int, "<spelt>": same},
    "amount": {
        "<number>": same,
        "#.#": float,
        "半": 0.5,
        "<digit> 百 [零] [<spelt>]": lambda hundreds, rest: 100 * hundreds + (rest or 0),
        "<number> 个 半": lambda whole: whole + 0.5,
        "<number> 点 五": lambda whole: whole + 0.5,
    },
    "unit": {
        "秒|秒钟|s": Span(seconds=1),
        "分钟|min|mins": Span(seconds=MINUTE),
        "刻 钟": Span(seconds=HOUR // 4),
        "[个] 小时|h": Span(seconds=HOUR),
        "个 钟": Span(seconds=HOUR),
        "天": Span(days=1),
        "[个] 周": Span(days=7),
        "个 月": Span(months=1),
        "[个] 季度": Span(months=3),
        "年": Span(months=12),
    },
    "measure": {
        "<amount> <unit>": lambda amount, unit: scaled(amount, unit) if amount < 2000 else None,
        "<number> 个 半 月": lambda months: Span(months=months, days=15),
        "<number> 年 半": lambda years: Span(months=12 * years + 6),
        "<number> 天 半": lambda days: Span(days=days, seconds=12 * HOUR),
        "<number> 分 <number> 秒": lambda minutes, seconds: Span(seconds=minutes * MINUTE + seconds),
    },
    "and_measure": {"[零|又] <measure>": same, "[零] <number> 分": lambda n: Span(seconds=n * MINUTE)},
    "span": {"<measure> [<and_measure>] [<and_measure>]": total},
    # 十分 is also "very" and 三日 a date, so they are lengths of time only where nothing else fits.
    "length": {
        "<span>": same,
        "<number> 分": lambda minutes: Span(seconds=minutes * MINUTE),
        "<number> 日": lambda days: Span(days=days),
    },
    "before": {"前|之前|以前": True},
    "after": {"[左右] 后|之后|以后|过后|候": True},
    "within": {"内|之内|以内": True},
    "few": {
        "[十] 几": True,
        "<digit> <digit>": True,
        "两 三": True,
        "一 两": True,
        "<number> 到|至|-|~ <number>": True,
    },
    "lead": {"[提前|提早] <span>": same},
    "delay": {
        "[大约|大概] [再] [过] <length> <after>": lambda span, _: When(delay=span),
        "[再] 过|等 <length>": lambda span: When(delay=span),
        "<span> <within>": lambda span, _: When(delay=span),
    },
    "time": {
        "<delay>": same,
        "提前|提早 <length>": _before,
        "提前|提早 <span> 和|及|以及|与|, <lead>+": lambda first, others: several_leads(
            (first, *others[:-1]), True, others[-1]
        ),
        "['s] <before> <span>": lambda _, span: _before(span),
        "<span> <before>": _before,
        "后|之后 <span>": lambda span: When(shift=span),
        "[提前|每|过] [隔] <few> <unit> [<after>]": UNCLEAR,
        "<number> 个 多 小时|月|周 <after>": UNCLEAR,
        "<number> [个] 工作日 <after>": UNCLEAR,
        "<span> $": lambda span: When(lasting=span) if span.seconds else course(span),  # 五分钟的计时器
    },
    "sequel": {"提前|提早 $": UNCLEAR, "马上|立刻|立即|现在 [就] $": When(delay=Span(seconds=1))},
}
