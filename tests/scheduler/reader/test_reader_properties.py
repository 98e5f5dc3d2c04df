"""Promises that hold for any text at all."""

import sys
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.i18n import ENGLISH
from scheduler.reader import read
from scheduler.schedules import dump, load, upcoming

PIECES = """
    remind me|set a reminder|to|that|for|and|or|,|.|at|on|in|from|until|starting|except|before|after|my|the|of
    0|1|5|12|31|99|2027|999999999|1st|31st|0th|5pm|12am|17:30|24:00|5.30|3/4|29/2
    2027-02-30|0001-01-01|9999-12-31|May|IST|on the hour
    noon|midnight|morning|tonight|evening|today|tomorrow|Friday|Sunday|Mondays|weekends|weekdays|February
    next week|this month|next year|this weekend|last day|fifth Monday|of every month|Christmas|Easter|UTC|EST
    every|other|daily|yearly|second|minutes|hours|days|weeks|months|years|twice a day|3 times|for 10 days
    every 2 hours|every 3 days|every 5 months|every 7 days|from 9 to 5|from 10pm to 2am|in 10 minutes
    in 2 days|Monday and Friday|the 1st and 15th|9am and 5pm
    snooze|move it to|payday|at :15|monthly|930|not|during office hours|Fri 8 Jan 2027 at 06:00
    an hour before|2 days before|3 months after|the night before|until done|until Friday|after work
    and then|and again|20 minutes|10 mins early|9-5|hourly|@bob and @cy
"""
pieces = st.sampled_from([piece for line in PIECES.strip().splitlines() for piece in line.strip().split("|")])
texts = st.lists(pieces, max_size=7).map(" ".join)
moments = st.datetimes(datetime(2027, 1, 1), datetime(2028, 12, 31), timezones=st.just(UTC))  # noqa: DTZ001
zones = st.sampled_from(["UTC", "America/Santiago", "Pacific/Kiritimati", "Australia/Lord_Howe"]).map(
    ZoneInfo
)
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


@seeded
@given(texts | st.text(), st.lists(texts, max_size=2), moments, zones)
def test_any_text_gives_a_question_or_a_schedule_that_will_fire(text, answers, now, zone):
    reading = read(text, now, zone, answers)
    assert (reading.schedule is None) != (reading.question is None)
    if reading.schedule:
        assert load(dump(reading.schedule)).next_after(now) > now
        assert ENGLISH.value(reading.schedule)


@seeded
@given(st.lists(pieces | st.text(max_size=4), max_size=7).map(" ".join), moments, zones)
def test_message_holds_only_what_was_written_in_its_order(text, now, zone):
    written = iter(text)
    assert all(character in written for character in read(text, now, zone).message.replace(" ", ""))


@seeded
@given(texts, moments, zones)
def test_every_choice_is_an_answer(text, now, zone):
    question = read(text, now, zone).question
    for choice in question.choices if question else ():
        assert read(text, now, zone, [choice.value]).has_time


@seeded
@given(texts, moments, zones)
def test_reading_that_needs_no_zone_is_the_same_in_any(text, now, zone):
    here, there = read(text, now, ZoneInfo("UTC")), read(text, now, zone)
    if here.schedule and not here.needs_zone:
        assert upcoming(here.schedule, now, 3) == upcoming(there.schedule, now, 3)


def calls_to_read(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        read(text, datetime(2027, 1, 6, tzinfo=UTC), ZoneInfo("UTC"))
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "unit", ["1st and ", "at 5 ", "remind me ", "every monday or ", "after the ", "for 1 day, ", '"a ']
)
def test_work_grows_no_faster_than_the_text(unit):
    calls_to_read(unit)  # The grammar is built on first use.
    assert calls_to_read(unit * 240) < 4.5 * calls_to_read(unit * 60)
