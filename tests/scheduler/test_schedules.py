from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.i18n import ENGLISH
from scheduler.schedules import (
    At,
    Calendar,
    Cron,
    Every,
    ScheduleError,
    count_between,
    dump,
    load,
    parse_moment,
    runs_per_day,
    shortest_gap,
    upcoming,
)

iso = datetime.fromisoformat
BERLIN, NEW_YORK = ZoneInfo("Europe/Berlin"), ZoneInfo("America/New_York")
NOW = iso("2027-01-02T12:00+01:00")  # A Saturday.
WORKDAYS = (0, 1, 2, 3, 4)


def calendar(*times, zone=BERLIN, **fields):
    return Calendar(tuple(map(time.fromisoformat, times or ["09:00"])), zone, **fields)


def cron(expression):
    return Cron(expression, BERLIN)


def in_utc(schedule, after, count):
    return [f"{moment:%m-%d %H:%M}" for moment in upcoming(schedule, iso(after), count)]


def test_daily_fires_in_its_own_zone_after_being_stored():
    stored = dump(calendar("09:00", zone=ZoneInfo("Europe/Helsinki")))
    assert load(stored).next_after(NOW).isoformat() == "2027-01-03T07:00:00+00:00"


@pytest.mark.parametrize("daily", [cron("0 8 * * *"), calendar("08:00")], ids=["cron", "calendar"])
def test_daily_keeps_its_wall_clock_time_across_a_change(daily):
    assert in_utc(daily, "2027-03-27T00:00Z", 2) == ["03-27 07:00", "03-28 06:00"]


@pytest.mark.parametrize("daily", [cron("30 2 * * *"), calendar("02:30")], ids=["cron", "calendar"])
def test_skipped_and_repeated_times_run_once(daily):
    assert in_utc(daily, "2027-03-27T12:00Z", 2) == ["03-28 01:00", "03-29 00:30"]
    assert in_utc(daily, "2027-10-30T12:00Z", 2) == ["10-31 00:30", "11-01 01:30"]
    assert in_utc(daily, "2027-10-31T01:10Z", 1) == ["11-01 01:30"]


def test_hourly_cron_follows_real_time():
    assert in_utc(cron("30 * * * *"), "2027-03-28T00:00Z", 3) == ["03-28 00:30", "03-28 01:30", "03-28 02:30"]
    assert in_utc(cron("30 * * * *"), "2027-10-31T00:00Z", 3) == ["10-31 00:30", "10-31 01:30", "10-31 02:30"]


def test_days_follow_the_wall_clock_and_hours_elapse():
    start = "2027-03-27T08:00+01:00"
    assert in_utc(calendar("08:00", interval=2, start=date(2027, 3, 27)), start, 1) == ["03-29 06:00"]
    hours = upcoming(Every(8 * 3600, iso(start), BERLIN), iso(start), 3)
    assert [f"{moment.astimezone(BERLIN):%H:%M}" for moment in hours] == ["16:00", "00:00", "09:00"]


def test_interval_does_not_drift_and_stops_at_its_end():
    every = Every(3600, NOW, BERLIN, until=NOW + timedelta(hours=3))
    assert in_utc(every, "2027-01-02T12:59:59Z", 5) == ["01-02 13:00", "01-02 14:00"]
    assert in_utc(every, "2020-01-01T00:00Z", 1) == ["01-02 12:00"]


def test_one_shot_is_strictly_after():
    assert At(NOW, BERLIN).next_after(NOW - timedelta(microseconds=1)) == NOW
    assert At(NOW, BERLIN).next_after(NOW) is None


RULES = {
    "Weekdays at 09:00": (cron("0 9 * * 1-5"), "01-04 01-05 01-06 01-07 01-08 01-11"),
    "Every Sunday at 09:00": (cron("0 9 * * 7"), "01-03 01-10"),
    "Every Sunday at 00:00": (cron("@weekly"), "01-03 01-10"),
    "Weekends at 09:00": (cron(" 0  9 ? * SAT,0\n"), "01-03 01-09"),
    "Every Monday, Friday, Saturday and Sunday at 09:00": (cron("0 9 * * 5-1"), "01-03 01-04 01-08"),
    "Every day at 09:00": (cron("0 9 * * 0-7"), "01-03 01-04"),
    "Every Friday and also on the 13th at 09:00": (cron("0 9 13 * 5"), "01-08 01-13 01-15"),
    "On the cron schedule 0 9 */2 * 1": (cron("0 9 */2 * 1"), "01-11 01-25 02-01"),
    "On the cron schedule 0 9 15W * *": (cron("0 9 15W * *"), "01-15 02-15 03-15 04-15 05-14"),
    "Monthly on the last day at 09:00": (cron("0 9 L * *"), "01-31 02-28"),
    "Monthly on the second Monday at 09:00": (cron("0 9 * * 1#2"), "01-11 02-08"),
    "Monthly on the last Friday at 09:00": (cron("0 9 * * L5"), "01-29 02-26"),
    "Monthly on the 31st (in months that have it) at 09:00": (cron("0 9 31 * *"), "01-31 03-31"),
    "Monthly on the 1st, 15th and 29th (in months that have it) at 09:00": (
        cron("0 9 */14 * *"),
        "01-15 01-29",
    ),
    "On the 5th in March at 09:00": (cron("0 9 5 mar *"), "03-05"),
    "Every 15 minutes": (cron("*/15 * * * *"), "01-02"),
    "Every hour at :00 and :45": (cron("*/45 * * * *"), "01-02"),
    "Weekdays, every 30 minutes from 09:00 to 17:30": (cron("*/30 9-17 * * 1-5"), "01-04"),
    "Monthly on the first Monday at 09:00": (
        calendar(unit="month", weekdays=(0,), nth=(1,)),
        "01-04 02-01 03-01",
    ),
    "Monthly on the last weekday at 09:00": (
        calendar(unit="month", weekdays=WORKDAYS, nth=(-1,)),
        "01-29 02-26",
    ),
    "Monthly on the 31st (or the month's last day) at 09:00": (
        calendar(unit="month", monthdays=(31,)),
        "01-31 02-28 03-31 04-30 05-31",
    ),
    "Yearly on the 29th of February (or the month's last day) at 09:00": (
        calendar(unit="year", months=(2,), monthdays=(29,)),
        "02-28 02-29 02-28",
    ),
    "Every other Friday at 09:00, from Fri 8 Jan 2027": (
        calendar(unit="week", interval=2, weekdays=(4,), start=date(2027, 1, 8)),
        "01-08 01-22 02-05",
    ),
    "Every day, every 2 hours from 09:00 to 15:00": (calendar("09", "11", "13", "15"), "01-02 01-02 01-03"),
    "Every day at 09:00 and 21:00, until Sun 3 Jan 2027 at 09:00": (
        calendar("21:00", "09:00", until=iso("2027-01-03T09:00")),
        "01-02 01-03",
    ),
    "Every 2 hours": (Every(7200, NOW, BERLIN), "01-02"),
    "Every 90 minutes": (Every(5400, NOW, BERLIN), "01-02"),
    "Every 24 hours": (Every(86_400, NOW, BERLIN), "01-03 01-04"),
    "Tue 5 Jan 2027 at 18:00": (At(iso("2027-01-05T17:00Z"), BERLIN), "01-05"),
}


@pytest.mark.parametrize("words", RULES)
def test_rule_fires_on_the_days_that_its_words_say(words):
    schedule, days = RULES[words]
    moments = upcoming(schedule, NOW, len(days.split()))
    assert " ".join(f"{moment.astimezone(BERLIN):%m-%d}" for moment in moments) == days
    assert ENGLISH.value(schedule) == words
    assert load(dump(schedule)) == schedule


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        *[(text, "five fields") for text in ("0 0 9 * * *", "0 0 9 * * * 2027", "@reboot", "", "0 9")],
        *[
            (text, "starts where it ends")
            for text in ("0 9-9 * * *", "0 9 * * 1-1", "0 9 * * mon-1", "0 9 * * 7-0")
        ],
        *[(text, "Use an interval") for text in ("*/90 * * * *", "0 */36 * * *")],
        *[(text, "valid cron minute") for text in ("R 9 * * *", "H 9 * * *", "*/0 * * * *", "٣ 9 * * *")],
        *[(text, "valid cron day of month") for text in ("0 9 LW * *", "0 9 L-1 * *", "0 9 32 * *")],
        *[(text, "valid cron weekday") for text in ("0 9 * * monday", "0 9 * * 5L", "0 9 * * 1#1,5")],
        *[(text, "other cron day field") for text in ("0 9 1-7 * L5", "0 9 3 * 1#1", "0 9 15W * 1")],
        ("0 24 * * *", "valid cron hour"),
        ("0 9 * * 1/2", "includes Sunday"),
        ("0 9 30 2 *", "never fire"),
        pytest.param("1," * 200 + "1 * * * *", "at most 300", id="long"),
    ],
)
def test_cron_trap_is_refused_with_its_reason(expression, reason):
    with pytest.raises(ScheduleError, match=reason):
        cron(expression)


IMPOSSIBLE = {
    "no zone": lambda: At(iso("2027-01-01T09:00"), BERLIN),
    "far year": lambda: At(iso("9999-12-31T23:59-12:00"), BERLIN),
    "negative interval": lambda: Every(-5, NOW, BERLIN),
    "huge interval": lambda: Every(10**400, NOW, BERLIN),
    "interval that is no number": lambda: Every(float("nan"), NOW, BERLIN),
    "ends first": lambda: Every(60, NOW, BERLIN, until=NOW),
    "no times": lambda: Calendar((), BERLIN),
    "no start": lambda: calendar(interval=2),
    "zero interval": lambda: calendar(interval=0),
    "no weekday": lambda: calendar(unit="week"),
    "32nd": lambda: calendar(unit="month", monthdays=(32,)),
    "sixth Monday": lambda: calendar(unit="month", weekdays=(0,), nth=(6,)),
    "Mondays 7 days from a Saturday": lambda: calendar(interval=7, weekdays=(0,), start=NOW.date()),
    "until before start": lambda: calendar(start=date(2027, 2, 1), until=iso("2027-01-01T00:00")),
}


@pytest.mark.parametrize("case", IMPOSSIBLE)
def test_impossible_schedule_is_refused(case):
    with pytest.raises(ScheduleError):
        IMPOSSIBLE[case]()


STORED = {
    '{"kind":"at","moment":"2027-01-02T11:00:00+00:00","zone":"Europe/Berlin"}': At(NOW, BERLIN),
    '{"kind":"every","seconds":60,"anchor":"2027-01-02T11:00:00+00:00","zone":"Europe/Berlin"}': Every(
        60, NOW, BERLIN
    ),
    '{"kind":"cron","expression":"0 9 * * *","zone":"Europe/Berlin"}': cron("0 9 * * *"),
    '{"kind":"calendar","times":["09:00:00"],"zone":"Europe/Berlin","unit":"year","interval":2,"weekdays":[0],'
    '"nth":[-1],"months":[5],"start":"2027-01-02","until":"2031-01-01T00:00:00"}': calendar(
        unit="year",
        interval=2,
        weekdays=(0,),
        nth=(-1,),
        months=(5,),
        start=NOW.date(),
        until=iso("2031-01-01"),
    ),
}


@pytest.mark.parametrize("text", STORED, ids=[schedule.kind for schedule in STORED.values()])
def test_stored_form_never_changes(text):
    assert load(text) == STORED[text]
    assert dump(STORED[text]) == text


@pytest.mark.parametrize(
    "text",
    [
        *("", "null", "[]", "{}", '{"kind":"lunar"}', '{"kind":"cron","expression":5,"zone":"UTC"}'),
        *(
            f'{{"kind":"cron","expression":"0 9 * * *","zone":"{zone}"}}'
            for zone in ("Mars", "Europe", "../x")
        ),
        '{"kind":"calendar","times":["09:00"],"zone":"UTC","unit":"week","weekdays":[1.0]}',
    ],
)
def test_unreadable_stored_form_is_a_schedule_error(text):
    with pytest.raises(ScheduleError):
        load(text)


def test_only_wall_clock_repeats_follow_a_move():
    schedules = [
        calendar("08:00"),
        cron("0 8 * * *"),
        At(iso("2027-01-03T07:00Z"), BERLIN),
        Every(3600, NOW, BERLIN),
    ]
    assert [s.in_zone(NEW_YORK).next_after(NOW).hour for s in schedules] == [13, 13, 7, 12]
    assert [s.wall_clock for s in schedules] == [True, True, False, False]


@pytest.mark.parametrize(
    ("schedule", "gap", "per_day"),
    [
        pytest.param(cron("0,1 9 * * *"), 60, 2, id="pair"),
        pytest.param(cron("0,59 0,23 * * *"), 60, 4, id="over midnight"),
        pytest.param(cron("59 1,2 * * *"), 3600, 2, id="beside a skipped hour"),
        pytest.param(cron("0 9 * * 1"), 7 * 86_400, 1 / 7, id="weekly"),
        pytest.param(Every(600, NOW, BERLIN), 600, 144, id="interval"),
        pytest.param(calendar(until=iso("2027-01-03T09:00")), None, 1, id="one left"),
        pytest.param(At(NOW + timedelta(days=1), BERLIN), None, 0, id="one-shot"),
    ],
)
def test_pace(schedule, gap, per_day):
    assert shortest_gap(schedule, NOW) == gap
    assert runs_per_day(schedule, NOW) == per_day


def test_missed_occurrences_are_counted():
    assert count_between(cron("0 * * * *"), NOW, NOW + timedelta(hours=5)) == 5
    assert count_between(cron("* * * * *"), NOW, NOW + timedelta(days=400)) == 100
    assert count_between(Every(1, NOW, BERLIN), NOW, NOW + timedelta(days=400)) == 34_560_000


@pytest.mark.parametrize(
    "text",
    [
        "2027-04-01T09:00",
        " 2027-04-01 09:00:00 ",
        "2027-04-01t13:00:00.000z",
        "2027-04-01T15:00+0200",
        "2027-04-01 13:00 UTC",
    ],
)
def test_moment_is_read_with_the_offset_of_its_own_day(text):
    assert parse_moment(text, NEW_YORK) == datetime(2027, 4, 1, 13, tzinfo=UTC)


@pytest.mark.parametrize("text", ["tomorrow", "2027-04-01", "2027-02-30T09:00", "0001-01-01T00:00+14:00", ""])
def test_unclear_moment_is_refused(text):
    with pytest.raises(ScheduleError):
        parse_moment(text, BERLIN)
