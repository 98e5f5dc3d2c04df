"""Times of day and their zones."""

from functools import partial

from scheduler.reader.languages.zh.words import COUNTERS
from scheduler.reader.meanings.clocks import (
    at,
    between,
    during,
    face,
    in_part,
    minutes_on,
    with_meridiem,
    zone_named,
)
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import (
    AFTERNOON,
    EVENING,
    MIDDAY,
    MORNING,
    NIGHT,
    SAME_TIME,
    THIS_TIME,
    UNCLEAR,
    VAGUE,
    Clock,
    Part,
    When,
)
from scheduler.schedules.units import DAY, HOUR

A_LITTLE = Clock(HOUR, exact=False)  # What 一点 more often means.
SMALL_HOURS = Part(5, 0, 8)
# With a clock time, these only say which half of the day it is in: 下午八点, 晚上一点.
_HALVES = {MORNING: Part(9, 1, 13), AFTERNOON: Part(15, 12, 24), EVENING: NIGHT}
_ZONES = {
    "北京|中国|上海|国内": "Asia/Shanghai",
    "香港": "Asia/Hong_Kong",
    "台北|台湾": "Asia/Taipei",
    "新加坡": "Asia/Singapore",
    "东京|日本": "Asia/Tokyo",
    "首尔|韩国": "Asia/Seoul",
    "伦敦|英国": "Europe/London",
    "巴黎|法国": "Europe/Paris",
    "柏林|德国": "Europe/Berlin",
    "莫斯科": "Europe/Moscow",
    "纽约|美东|美国东部": "America/New_York",
    "洛杉矶|旧金山|美西|美国西部|太平洋": "America/Los_Angeles",
    "悉尼": "Australia/Sydney",
}


def placed(part: Part, clock: Clock) -> Clock | None:
    return in_part(Clock(clock.seconds, exact=clock.seconds >= 13 * HOUR), _HALVES.get(part, part))


def _hour(hour: int, minutes: int | None = None) -> Clock | None:
    return face(f"{hour}:{minutes or 0:02}") if hour <= 24 else None


def _listed(clocks: tuple[Clock, ...]) -> When | None:
    """三点，两点五十 is no list, but an event and the reminder shortly before it."""
    is_lead = len(clocks) == 2 and 0 < (clocks[0].seconds - clocks[1].seconds) % (DAY // 2) <= HOUR
    return None if is_lead and not clocks[1].exact else at(*clocks)


def _place(*characters: str | None) -> tuple[str, ...]:
    name = "".join(filter(None, characters))
    return name, name.removeprefix("在").removesuffix("市")


RULES: Rules = {
    "part": {
        "上 午": MORNING,
        "早|清|朝 上|晨|早": MORNING,
        "一 [大] 早": MORNING,
        "中|正|晌 午": MIDDAY,
        "下 午": AFTERNOON,
        "午 后": AFTERNOON,
        "傍晚|黄昏": EVENING,
        "晚 上|间": EVENING,
        "夜 里|间|晚": NIGHT,
        "深|半|午 夜": NIGHT,
        "凌晨": SMALL_HOURS,
    },
    "short_part": {"<part>": same, "早": MORNING, "晚": EVENING, "晚 上 凌晨": NIGHT},
    "minutes": {
        "[踏|搭] 半 [钟]": 30,
        "<number> 个 字": lambda fives: 5 * fives if fives < 12 else None,  # Cantonese.
        "整|钟 [整]": 0,
        "[过] <number> 刻 [钟]": lambda quarters: 15 * quarters if quarters < 4 else None,
        "[过|零] <number> 分": lambda n: n if n < 60 else None,
        "零|过 <number>": lambda n: n if n < 60 else None,
        "<spelt>": lambda n: n if 10 <= n < 60 else None,
        "#": lambda digits: int(digits) if len(digits) == 2 else None,
    },
    "short_of": {"差 <number> [分|分钟]": same, "差 一 刻": 15},
    "face": {
        "<number> 点|时 [<minutes>]": _hour,
        "<number> 点 <short_of>": lambda hour, early: (clock := _hour(hour)) and minutes_on(clock, -early),
        "<short_of> <number> 点": lambda early, hour: (clock := _hour(hour)) and minutes_on(clock, -early),
        "#:#|#:#:# [分|整]": face,
        "# : #": lambda hour, minute: face(f"{hour}:{minute}"),
    },
    "clock": {
        "<face>": same,
        "<part> ['s] <face>": placed,
        "后|下 半 夜 <face>": partial(placed, NIGHT),
        "完|玩 上 <face>": partial(placed, EVENING),  # Slips for 晚上.
        "<short_part> <face>": lambda part, clock: None if clock == A_LITTLE else placed(part, clock),
        "<short_part> #|#.# $": lambda part, digits: (clock := face(digits)) and placed(part, clock),
        "<part> #.#": lambda part, digits: (clock := face(digits)) and placed(part, clock),
        f"<short_part> # ^|分|分钟|天|小时|周|{'|'.join(COUNTERS.split())}": lambda part, digits: (
            (clock := face(digits)) and placed(part, clock) if 5 <= int(digits) <= 11 else None
        ),
        "#|#:# am": lambda digits: (clock := face(digits)) and with_meridiem(clock, 0),
        "#|#:# pm": lambda digits: (clock := face(digits)) and with_meridiem(clock, 12),
        "半|午 夜": Clock(DAY),
    },
    "to": {"到|至|-|~": True},
    "hours": {
        "[从] <clock> [开始] <to> <clock> [之间|期间|为止|结束]": lambda first, _, last: between(first, last),
        "[从] [<short_part>] <number> <to> <clock> [之间]": lambda part, hour, _, last: (
            (first := _hour(hour))
            and (first := placed(part, first) if part else first)
            and between(first, last)
        ),
        "早 <number> 晚 <number>": lambda first, last: between(
            Clock(first * HOUR), Clock((last + 12) * HOUR)
        ),
        "工作|上班 时间": during(9, 17),
        "白 天": during(9, 21),
    },
    "time_of_day": {
        "[大概|大约] <clock>+ [左右|前后|准时|之前|以前|前] [各|吧]": _listed,
        "<clock> 's 时候": at,
        "待|等|过|一 会|下 [儿] <clock>": at,
        "<hours>": same,
        "<part>+": lambda parts: When(parts=parts),
        "<part> 's 时候": lambda part: When(parts=(part,)),
        "早 晚 [各]": When(parts=(MORNING, EVENING)),
        "早 中 晚 [各]": When(parts=(MORNING, MIDDAY, EVENING)),
        "早 晚 [各] <face>": lambda clock: When(parts=(MORNING, EVENING), clocks=(clock,)),
        f"<clock> {'|'.join(COUNTERS.split())}": lambda clock: UNCLEAR if clock.seconds % HOUR else None,
        "<clock> 多": UNCLEAR,
        "后|下 半 夜": UNCLEAR,
        "<part> <digit> <digit> 点": UNCLEAR,  # 下午三四点
        "<part> 两 三 点": UNCLEAR,
    },
    "named_zone": {
        **{f"{names} 时间": partial(zone_named, zone) for names, zone in _ZONES.items()},
        "<zone_name> [时间]": same,
        "当地|本地 时间": When(zones=(None,)),
    },
    "zone": {"[(] <named_zone> [)]": same, "<abbreviation>": same},
    "time": {"<named_zone>": same},
    "place": {
        **{f"[我] [在|用] {names} [时间|时区]": (zone,) for names, zone in _ZONES.items()},
        "[我|我们] [人|现在|目前] 在|住 [在] * [*] [*] [*] [*]": _place,
        "* [*] [*] [*] [*] 时间|时区": _place,
        "东 <number> 区": lambda hours: (f"UTC+{hours}",),
    },
    "this_time": {
        "这|这个 [个] 时候|时间|点": THIS_TIME,
        "这 会 [儿]": THIS_TIME,
        "同一|同样|相同 ['s|个] 时候|时间": SAME_TIME,
    },
    "occasion": {
        "下|上|放 班|课|学": True,
        "到|回 家": True,
        "吃 完 [饭]": True,
        "饭|餐|睡|觉|早饭|晚饭|早餐|晚餐|起床": True,
    },
    # Times that differ from person to person.
    "event": {
        "<occasion> <after>": VAGUE,
        "<occasion> <before>": VAGUE,
        "'s 时候": VAGUE,
        "前|之前|以前|后|之后|以后|时 $": VAGUE,
        "这个|那个|同一 时候|时间": VAGUE,
        "日 出|落": VAGUE,
        "天 亮|黑": VAGUE,
    },
    "event_sequel": {
        "稍后|稍候|以后|之后|回头|有空|改天": VAGUE,
        "[过|等] 一 会 [儿]": VAGUE,
        "待|等|过 会|下 [儿]": VAGUE,
        "晚|迟 [一] 点|些": VAGUE,
    },
    "idiom": {
        "一 下|些|起|定|直|样|般|共|切": True,
        "一 点 点|儿|也|都": True,
        "早 午 餐": True,
        "早|晚|快|慢|多|少|好|大|小|有|吃|喝|买|带|加|放|做|穿|看|学|存|留|这|那|差|轻 一 点": True,
        "第|这|那 <number> 点": True,
        "<number> 点 建议|意见|要求|想法|问题|内容|原因|体会": True,
        "带|穿|加|关|锁|马|路|网|楼|身|戴 上": True,
    },
}
