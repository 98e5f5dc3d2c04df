"""A day, some days, a clock time or a duration, said on their own."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from scheduler.reader import parts

BERLIN = ZoneInfo("Europe/Berlin")
MONDAY = datetime.fromisoformat("2027-01-04T23:30+01:00")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("today", "01-04"),
        ("Monday", "01-11"),
        ("back on  FRIDAY.", "01-08"),
        ("until 26 March", "03-26"),
        ("for 2 weeks", "01-18"),
        ("next week", "01-11"),
        ("Friday at 5", None),
        ("in 2 hours", None),
        ("30 February", None),
        ("lunch on Friday", None),
        ("", None),
    ],
)
def test_a_day_is_all_of_the_text_and_not_in_the_past(text, meant):
    found = parts.day(text, MONDAY, BERLIN)
    assert (found and f"{found:%m-%d}") == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("26 March and 2 April", "03-26 04-02"),
        ("from 30 Jan to 1 Feb", "01-30 01-31 02-01"),
        ("30 Dec - 1 Jan", "12-30 12-31 01-01"),
        ("15-17 March", "03-15 03-16 03-17"),
        ("March 15 to 16", "03-15 03-16"),
        ("Friday to Monday", "01-08 01-09 01-10 01-11"),
        ("tue and thu", "01-05 01-07"),
        ("today and tomorrow", "01-04 01-05"),
        ("this weekend", "01-09 01-10"),
        ("from 5 March 2027 to 1 March 2027", ""),
        ("from 5 March 2027 to 1 March 2030", ""),
        ("soon", ""),
    ],
)
def test_days_are_listed_or_given_by_their_ends(text, meant):
    assert " ".join(f"{day:%m-%d}" for day in parts.days(text, MONDAY, BERLIN) or ()) == meant


def test_a_clock_time_names_no_day():
    texts = ["18:00", "at 6", "9:30am", "noon", "tomorrow at 6", "9 and 5", "tea at 5"]
    assert [*map(parts.clock, texts)] == [time(18), time(18), time(9, 30), time(12), None, None, None]


def test_a_duration_has_one_length():
    texts = ["90 min", "for an hour and a half", "1h30", "a month", "90", "at 5"]
    assert [*map(parts.duration, texts)] == [timedelta(minutes=90)] * 3 + [None] * 3
