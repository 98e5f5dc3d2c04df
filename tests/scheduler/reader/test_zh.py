"""What Chinese sentences mean when said in Shanghai on Wednesday 6 January 2027 at 10:00."""

import itertools
import re
from datetime import date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.i18n import ENGLISH
from scheduler.reader import checkins, cues, parts, read, read_change
from scheduler.reader.checkins import Action
from scheduler.reader.cues import Cue
from scheduler.reader.orders import Period, read_order
from scheduler.schedules import upcoming
from tests.scheduler.reader.test_reader import table, words

SHANGHAI = ZoneInfo("Asia/Shanghai")
NOW = datetime(2027, 1, 6, 10, tzinfo=SHANGHAI)


def said(text):
    return read(text, NOW, SHANGHAI)


TIMES = """
    大后天中午 | Sat 9 Jan at 12:00
    下周三下午两点一刻 | Wed 13 Jan at 14:15
    下週三下午兩點半 | Wed 13 Jan at 14:30
    明天１８：３０ | Thu 7 Jan at 18:30
    明天 下午 3 点 | Thu 7 Jan at 15:00
    周五晌午 | Fri 8 Jan at 12:00
    聽日下午4點踏半 | Thu 7 Jan at 16:30
    聽日下午4點兩個字 | Thu 7 Jan at 16:10
    后半夜三点 | Thu 7 Jan at 03:00
    今年的最后一天 | Fri 31 Dec at 09:00
    光棍节中午 | Thu 11 Nov at 12:00
    周五三点 | Fri 8 Jan at 15:00
    周五十二点 | Fri 8 Jan at 12:00
    周五晚 | Fri 8 Jan at 19:00
    聽日朝早8點 | Thu 7 Jan at 08:00
    等下11点 | Wed 6 Jan at 11:00
    20号之前每天晚上8点 | Every day at 20:00, until Wed 20 Jan
    周五晚上 | Fri 8 Jan at 19:00
    明早7点零5分 | Thu 7 Jan at 07:05
    明天差五分八点 | Thu 7 Jan at 07:55
    今晚12点 | Thu 7 Jan at 00:00
    今晚1点 | Thu 7 Jan at 01:00
    明天凌晨1点 | Thu 7 Jan at 01:00
    二〇二七年三月五日 | Fri 5 Mar at 09:00
    2027-03-05 14:00 | Fri 5 Mar at 14:00
    3/4 | Thu 4 Mar at 09:00
    下个月底 | Sun 28 Feb at 09:00
    两个半钟头以后 | Wed 6 Jan at 12:30
    过20分钟 | Wed 6 Jan at 10:20
    两周后的周五 | Fri 22 Jan at 09:00
    中秋节晚上8点 | Wed 15 Sep at 20:00
    腊月廿三 | Sat 30 Jan at 09:00
    大年初二 | Sun 7 Feb at 09:00
    明年端午 | Sun 28 May 2028 at 09:00
    清明节 | Mon 5 Apr at 09:00
    每晚10点 | Every day at 22:00
    每天早晚8点 | Every day at 08:00 and 20:00
    每周一三五早上8点 | Every Monday, Wednesday and Friday at 08:00
    每周二四晚7点 | Every Tuesday and Thursday at 19:00
    每周一至周五8:30 | Weekdays at 08:30
    每隔两小时 | Every 2 hours
    每隔一天 | Every 2 days at 09:00, from Fri 8 Jan
    隔周周一 | Every other Monday at 09:00, from Mon 11 Jan
    每月1号和15号 | Monthly on the 1st and 15th at 09:00
    每月最后一个周五 | Monthly on the last Friday at 09:00
    每天9点到18点每小时 | Every day, every hour from 09:00 to 18:00
    每月初一十五 | Day 1 and day 15 of every lunar month at 09:00
    每年中秋节前三天 | Every year on day 12 of lunar month 8 at 09:00
    连续三天早上8点 | Every day at 08:00, until Sat 9 Jan
    从明天开始每天8点直到1月20号 | Every day at 08:00, from Thu 7 Jan, until Wed 20 Jan
    工作日8点，周末10点 | Weekdays at 08:00; also weekends at 10:00
"""


@pytest.mark.parametrize(("text", "meaning"), table(TIMES))
def test_time_is_read_wherever_it_stands(text, meaning):
    for form in ("{}提醒我喂猫", "请提醒我{}喂猫。", "提醒我喂猫，{}", "帮我设一个{}喂猫的提醒"):
        reading = said(form.format(text))
        assert (words(reading), reading.message, reading.language) == (meaning, "喂猫", "zh"), form
        assert reading.is_request


TASKS = """
    明天提醒我早一点出门 | Thu 7 Jan at 09:00 | 早一点出门
    每天提醒我多喝一点水 | Every day at 09:00 | 多喝一点水
    提醒我周五晚一点出门 | Fri 8 Jan at 09:00 | 晚一点出门
    明天提醒我如果晚上加班就带饭 | Thu 7 Jan at 09:00 | 如果晚上加班就带饭
    如果明天晚上下雨，6点提醒我收衣服 | Thu 7 Jan at 18:00 | 如果明天晚上下雨，收衣服
    嗯那个就是明天上午11点吧提醒我还花呗 | Thu 7 Jan at 11:00 | 还花呗
    下午3点提醒我取件8-2-1034 | Wed 6 Jan at 15:00 | 取件8-2-1034
    拜托每月5号前提醒我交社保 | Monthly on the 5th at 09:00 | 交社保
    明天提醒我告诉小李三点开会 | Thu 7 Jan at 09:00 | 告诉小李三点开会
    每天中午提醒我吃药，连吃7天 | Every day at 12:00, until Tue 12 Jan | 吃药
    明天提醒我做三天的饭 | Thu 7 Jan at 09:00 | 做三天的饭
    周五早上提醒我把闹钟调到六点 | Fri 8 Jan at 09:00 | 把闹钟调到六点
    周五提醒我把面试改到四点 | Fri 8 Jan at 09:00 | 把面试改到四点
    面试是四点，三点四十提醒我 | Wed 6 Jan at 15:40 | 面试是四点
    明天提醒我清理重复事件 | Thu 7 Jan at 09:00 | 清理重复事件
    明天一点提醒我开会 | Thu 7 Jan at 13:00 | 开会
    明天提醒我十分重要的面试 | Thu 7 Jan at 09:00 | 十分重要的面试
    提醒我周一一起爬山 | Mon 11 Jan at 09:00 | 一起爬山
    提醒我周一三楼开会 | Mon 11 Jan at 09:00 | 三楼开会
    周一下午提醒我看一下周报 | Mon 11 Jan at 15:00 | 看一下周报
    提醒我每周五点外卖 | Every Friday at 09:00 | 点外卖
    明天9点提醒我坐5号线去3号楼 | Thu 7 Jan at 09:00 | 坐5号线去3号楼
    今晚8点提醒我明天带伞 | Wed 6 Jan at 20:00 | 明天带伞
    下午3点提醒我订周五机票 | Wed 6 Jan at 15:00 | 订周五机票
    明天上午提醒我10点签字 | Thu 7 Jan at 10:00 | 签字
    设一个明天9点把申请寄出去的提醒 | Thu 7 Jan at 09:00 | 把申请寄出去
    明天3点答辩，提前一刻钟提醒我 | Thu 7 Jan at 14:45 | 明天3点答辩
    明天3点答辩，提前1小时和10分钟提醒我 | Thu 7 Jan at 14:00; also Thu 7 Jan at 14:50 | 明天3点答辩
    每天8点提醒我打卡，周末和节假日除外 | Weekdays at 08:00, except public holidays (CN) | 打卡
    每天8点提醒我打卡，除了明天 | Every day at 08:00, except Thu 7 Jan | 打卡
    每天提醒我不要周末加班 | Every day at 09:00 | 不要周末加班
    每3天提醒我浇花，完成后算起 | Every 3 days at 09:00, from Sat 9 Jan, counted from when it is done | 浇花
"""


@pytest.mark.parametrize(("text", "meaning", "message"), table(TASKS))
def test_the_task_keeps_words_that_only_look_like_its_time(text, meaning, message):
    assert (words(said(text)), said(text).message) == (meaning, message)


def documented():
    page = (Path(__file__).parents[3] / "README.zh.md").read_text("utf-8")
    return re.findall(r"^\| `([^/`]+)` \|.*?(\d\d:\d\d)", page, re.MULTILINE)


@pytest.mark.parametrize(("text", "clock"), documented())
def test_readme_example_fires_at_the_time_shown(text, clock):
    assert f"{said(text).schedule.next_after(NOW).astimezone(SHANGHAI):%H:%M}" == clock


@pytest.mark.parametrize(
    "text",
    ["下午三四点", "休息日9点", "非工作日9点", "迪拜时间9点", "25点", "2月30号", "下班后", "农历闰五月初三"],
)
def test_what_cannot_be_known_brings_a_question(text):
    assert said(f"{text}提醒我喂猫").question


@pytest.mark.parametrize("text", ["明天后半夜", "春节后第一个工作日", "两个月零三天的下午四点"])
def test_a_loosely_counted_time_brings_a_question(text):
    assert said(f"{text}提醒我喂猫").question


@pytest.mark.parametrize("text", ["定一个周六8点的循环闹钟", "把周六8点游泳设为重复事项"])
def test_a_recurring_entry_repeats(text):
    assert words(said(text)) == "Every Saturday at 08:00"


@pytest.mark.parametrize("text", ["如果明天晚上下雨就提醒我收衣服", "要是我晚上有空，提醒我练琴"])
def test_the_evening_of_a_condition_is_not_the_reminders(text):
    assert said(text).question and "晚上" in said(text).message


def test_qualifier_changes_the_schedule_or_brings_a_question():
    of_a_repeat = """
        周末除外 除了周一 下雨天除外 节假日不用提醒 只在单周 直到三月 连续两周 共5次 从下个月开始 八月除外
        寒假期间
    """
    of_a_one_shot = "提前一天 提前两小时 东京时间 然后每天 或者周六 和3月30号 农历"
    forms = ("{}，{}，提醒我喂猫", "提醒我{}，{}，喂猫")
    cases = [
        *itertools.product(forms, ("每天8点", "每周一和周六18:00"), of_a_repeat.split()),
        *itertools.product(forms, ("周五3点", "3月12号中午"), of_a_one_shot.split()),
    ]
    ignored = [
        form.format(when, qualifier)
        for form, when, qualifier in cases
        if said(form.format(when, qualifier)).schedule == said(f"{when}提醒我喂猫").schedule
    ]
    assert ignored == []


@pytest.mark.parametrize(
    "text",
    ["我明天三点开会", "取消明天8点的闹钟", "把明天8点的闹钟取消", "你昨天为什么没提醒我", "明天天气好吗"],
)
def test_talk_about_a_time_is_no_request(text):
    assert not said(text).is_request


def test_an_alarm_turned_to_a_time_rings_then():
    assert words(said("把闹钟调到早上六点")) == "Thu 7 Jan at 06:00"


def test_skipping_a_reminder_does_not_ask_for_another():
    assert not any(said(text).is_request for text in ("明天的起床提醒跳过", "明天不用叫我起床了"))
    assert words(said("每天早上7点叫我起床，周末不用叫我起床")) == "Weekdays at 07:00"


def test_nudges_zones_and_addressees():
    assert said("明天9点提醒我交表，每10分钟催我一次").nudge_seconds == 600
    assert said("纽约时间明天9点提醒我开会").schedule.zone.key == "America/New_York"
    assert said("明天提醒大家开会").addressee == "everyone"
    assert said("明天提醒 @li_lei 交表").addressee == "@li_lei"


def days_of(text, count, start=NOW):
    return [moment.astimezone(SHANGHAI).date() for moment in upcoming(said(text).schedule, start, count)]


def test_quarters_are_the_calendars():
    assert days_of("每季度第一天", 2) == [date(2027, 4, 1), date(2027, 7, 1)]
    assert days_of("每个季度末", 2) == [date(2027, 3, 31), date(2027, 6, 30)]


@pytest.mark.parametrize("text", ["北京时间", "我在杭州", "我住在深圳市", "东八区"])
def test_a_place_may_be_given_in_a_sentence(text):
    assert [place.zone.utcoffset(NOW) for place in parts.places(text)] == [timedelta(hours=8)]


def test_lunar_holidays_agree_with_an_independent_library():
    from holidays import China

    known = China(years=range(2027, 2047), observed=False, language="en_US")
    for text, name in (("每年中秋节", "Mid-Autumn Festival"), ("每年除夕", "Chinese New Year's Eve")):
        assert days_of(text, 20) == sorted(known.get_named(name, lookup="exact"))


def test_leap_month_counts_for_a_monthly_date_and_not_for_a_yearly_one():
    may_2028 = datetime(2028, 5, 1, tzinfo=SHANGHAI)  # Its fifth lunar month comes twice.
    assert days_of("每月初五", 2, may_2028) == [date(2028, 5, 28), date(2028, 6, 27)]
    assert [day.year for day in days_of("每年五月初五", 2, may_2028)] == [2028, 2029]


def test_official_working_days_follow_the_moved_weekends_and_say_how_far_those_are_known():
    days = days_of("法定工作日7点", 30)
    assert date(2027, 2, 14) in days and date(2027, 2, 8) not in days and date(2027, 1, 9) not in days
    assert re.search(r"not yet known after 20(2[7-9]|[3-9]\d)", ENGLISH.value(said("法定工作日").schedule))


@pytest.mark.parametrize(
    ("old", "change", "new"),
    [
        ("明天8点", "推迟一小时", "明天9点"),
        ("明天8点", "提前10分钟", "明天7点50"),
        ("明天8点", "改成后天", "后天8点"),
        ("法定工作日8点", "改到7点半", "法定工作日7点半"),
        ("法定工作日8点", "直到3月1号", "法定工作日8点直到3月1号"),
        ("每年中秋节8点", "共3次", "每年中秋节8点共3次"),
    ],
)
def test_a_change_keeps_what_it_does_not_name(old, change, new):
    assert read_change(said(old).schedule, [change], NOW, SHANGHAI).schedule == said(new).schedule


def test_parts():
    assert parts.days("2月5日到7日", NOW, SHANGHAI) == [date(2027, 2, day) for day in (5, 6, 7)]
    assert parts.day("到下周一", NOW, SHANGHAI) == date(2027, 1, 11)
    assert (parts.clock("下午6点"), parts.duration("一个半小时")) == (time(18), timedelta(minutes=90))


UNTIL_THE_20TH = Period(until=datetime(2027, 1, 20, tzinfo=SHANGHAI))


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("暂停所有提醒直到20号，除了吃药", (Cue.PAUSE, UNTIL_THE_20TH, (), ("吃 药",), True)),
        ("除了吃药，其他都暂停", (Cue.PAUSE, None, (), ("吃 药",), True)),
        ("跳过周五", (Cue.SKIP, Period((date(2027, 1, 8),)), (), (), False)),
        ("把健身的提醒删掉", (Cue.REMOVE, None, ("健 身",), (), False)),
        ("删除#3和#5", (Cue.REMOVE, None, ("3", "5"), (), False)),
        ("明天提醒我把订阅取消", None),
        ("什么时候暂停", None),
    ],
)
def test_orders(text, order):
    found = read_order(text, NOW, SHANGHAI)
    assert (found and tuple(vars(found).values())) == order


def test_done_is_not_a_question_or_a_denial():
    assert all(cues.is_only(text, Cue.DONE) for text in ("完成了", "好了", "已经吃了。", "搞定！"))
    assert not any(cues.is_only(text, Cue.DONE) for text in ("还没完成", "完成了吗", "好的", "好了？"))


def test_a_claim_is_not_an_offer_or_a_refusal():
    claims = ("好的，我会在明天8点提醒你喂猫。", "已为你设置提醒", "提醒已设置好", "到时候提醒您")
    others = ("需要我提醒你吗？", "我不会提醒你", "你想几点收到提醒？", "还没有设置提醒")
    assert [cues.has(text, Cue.CLAIM) for text in claims + others] == [True] * 4 + [False] * 4


@pytest.mark.parametrize(
    ("text", "action", "rest"),
    [
        ("今天请假", Action.SKIP, ""),
        ("周五请假", Action.SKIP, "周五"),
        ("请假到下周一", Action.AWAY, "到下周一"),
        ("请假3天", Action.AWAY, "3天"),
        ("明天不开站会", Action.DAY_OFF, "明天"),
        ("新建复盘：每周五16:00", Action.NEW, "每周五16:00"),
        ("工作日9点半", Action.SCHEDULE, "工作日9点半"),
    ],
)
def test_standup_orders(text, action, rest):
    order = checkins.read_order(text)
    assert (order.action, order.words) == (action, rest)
