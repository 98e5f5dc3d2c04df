"""Holidays by name."""

from scheduler.reader.meanings.dates import dated
from scheduler.reader.parsing.patterns import Rules
from scheduler.reader.slots import Holiday, When

RULES: Rules = {
    "holiday": {
        "元旦 [节]": dated(1, 1),
        "情人节": dated(14, 2),
        "[三] [八] 妇女节": dated(8, 3),
        "植树节": dated(12, 3),
        "愚人节": dated(1, 4),
        "清明 [节]": When(holiday=Holiday("Tomb-Sweeping Day", "CN")),
        "[五] [一] 劳动节": dated(1, 5),
        "五 一 [节]": dated(1, 5),
        "青年节": dated(4, 5),
        "母亲节": When(month=5, nth=(2,), weekdays=(6,)),
        "[六] [一] 儿童节": dated(1, 6),
        "父亲节": When(month=6, nth=(3,), weekdays=(6,)),
        "教师节": dated(10, 9),
        "国庆 [节]": dated(1, 10),
        "万圣节|万圣夜": dated(31, 10),
        "双 十 一": dated(11, 11),
        "双 十 二": dated(12, 12),
        "双 #": lambda digits: dated(int(digits), int(digits)) if digits in ("11", "12") else None,
        "感恩节": When(month=11, nth=(4,), weekdays=(3,)),
        "复活节": When(holiday=Holiday("Easter Sunday", "US")),
        "平安夜": dated(24, 12),
        "圣诞 [节]": dated(25, 12),
        "跨年夜": dated(31, 12),
        "立春|春分|立夏|夏至|立秋|秋分|立冬|冬至|小年|发薪日": When(some_day=True),
    },
}
