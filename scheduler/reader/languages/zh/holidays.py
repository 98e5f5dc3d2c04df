"""Holidays by name, and dates of the lunar calendar."""

from scheduler.reader.meanings.dates import dated
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import UNCLEAR, Holiday, When


def lunar(month: int | None, *days: int) -> When:
    return When(lunar=True, monthdays=days) | (When(month=month) if month else When())


RULES: Rules = {
    "lunar_month": {"正月": 1, "冬月": 11, "腊月": 12},
    "lunar_day": {"初 <number> [日]": lambda day: day if day <= 10 else None, "<number> [日|号]": same},
    "lunar_date": {
        "农历 ['s] <month_number> <lunar_day>": lunar,
        "[农历] <lunar_month> <lunar_day>": lunar,
        # Only the lunar calendar numbers its days so.
        "<month_number> 初 <spelt>": lunar,
        "<month_number> 廿 [<digit>]": lambda month, ones: lunar(month, 20 + (ones or 0)),
        "[农历] 大 年 <lunar_day>": lambda day: lunar(1 if day < 29 else 12, day),
        "[农历] 闰 <month_number> <lunar_day>": UNCLEAR,
    },
    "lunar_days": {
        "农历 <lunar_day>+": lambda days: lunar(None, *days),
        "[农历] 初 <digit> [,|和] 十 五": lambda first: lunar(None, first, 15),
        "初 <spelt>": lambda day: lunar(None, day) if day <= 10 else None,
    },
    "holiday": {
        "<lunar_date>": same,
        "春节|农历新年": lunar(1, 1),
        "元宵 [节]": lunar(1, 15),
        "端午 [节]": lunar(5, 5),
        "七夕 [节]": lunar(7, 7),
        "中元节": lunar(7, 15),
        "中秋 [节]": lunar(8, 15),
        "重阳 [节]": lunar(9, 9),
        "腊八 [节]": lunar(12, 8),
        "除夕 [夜]": lunar(12, -1),
        "年 三 十": lunar(12, -1),
        "元旦 [节]": dated(1, 1),
        "情人节": dated(14, 2),
        "[三] [八] 妇女节": dated(8, 3),
        "三 八 节": dated(8, 3),
        "植树节": dated(12, 3),
        "愚人节": dated(1, 4),
        "清明 [节]": When(holiday=Holiday("Tomb-Sweeping Day", "CN")),
        "[五] [一] 劳动节": dated(1, 5),
        "五 一 [节]": dated(1, 5),
        "青年节": dated(4, 5),
        "母亲节": When(month=5, nth=(2,), weekdays=(6,)),
        "[六] [一] 儿童节": dated(1, 6),
        "六 一 [节]": dated(1, 6),
        "建党节": dated(1, 7),
        "建军节": dated(1, 8),
        "父亲节": When(month=6, nth=(3,), weekdays=(6,)),
        "教师节": dated(10, 9),
        "国庆 [节]": dated(1, 10),
        "万圣节|万圣夜": dated(31, 10),
        "双 十 一": dated(11, 11),
        "光棍节": dated(11, 11),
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
