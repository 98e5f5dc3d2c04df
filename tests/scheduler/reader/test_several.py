"""Several alerts or rules in one request, lists, days off, and repeats that count from completion."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from scheduler import reader, schedules
from scheduler.reader import read
from scheduler.schedules import amend

BERLIN = ZoneInfo("Europe/Berlin")
MONDAY = datetime.fromisoformat("2027-01-04T10:00+01:00")


def said(text, *answers, zone=BERLIN, **how):
    return reader.read(f"remind me {text}", MONDAY, zone, answers, **how)


def times(schedule, count=3, after=MONDAY):
    assert schedules.load(schedules.dump(schedule)) == schedule
    return ", ".join(
        f"{at.astimezone(BERLIN):%m-%d %H:%M}" for at in schedules.upcoming(schedule, after, count)
    )


ALERTS = {
    "on 14 March and a week before to row": "03-07 09:00, 03-14 09:00",
    "to row Friday at 3pm and an hour before": "01-08 14:00, 01-08 15:00",
    "Friday at 3pm, 1 day before and 2 hours before to row": "01-07 15:00, 01-08 13:00, 01-08 15:00",
    "every year on 14 March and a week before to row": "03-07 09:00, 03-14 09:00, 03-07 09:00",
    "Mondays at 9 and Fridays at 5 to row": "01-08 17:00, 01-11 09:00, 01-15 17:00",
    "Tuesdays at 9 and Fridays at 5 until 10 January to row": "01-05 09:00, 01-08 17:00",
    "today and tomorrow at 5pm to row": "01-04 17:00, 01-05 17:00",
    "tomorrow at 5pm to row and again at 7pm": "01-05 17:00, 01-05 19:00",
    "on 3 March, 5 April and 9 May to row": "03-03 09:00, 04-05 09:00, 05-09 09:00",
    "next week Monday at 9am and Tuesday at 10am to row": "01-11 09:00, 01-12 10:00",
    "every day at 8am except 6 January to row": "01-05 08:00, 01-07 08:00, 01-08 08:00",
    "Tuesdays at 8am except next week to row": "01-05 08:00, 01-19 08:00, 01-26 08:00",
}


@pytest.mark.parametrize("text", ALERTS)
def test_each_alert_takes_from_the_others_what_it_leaves_unsaid(text):
    reading = said(text)
    assert (times(reading.schedule), reading.message) == (ALERTS[text], "row")


@pytest.mark.parametrize(
    "text",
    ["Friday at 5pm or Monday at 9am to row", "at 5pm to row and at 7pm to swim", "at 5pm and in an hour"],
)
def test_alternatives_and_separate_errands_are_asked_about(text):
    assert said(text).question


def test_an_alert_that_has_passed_is_left_out_only_with_a_tap():
    text = "Friday at 3pm and a week before to row"
    [keep] = said(text).question.choices
    assert times(said(text, keep.value).schedule) == "01-08 15:00"


def test_a_list_has_a_reminder_for_each_line_on_its_headings_day():
    reading = said("tomorrow:\r\n1. 9am bins\n2. vet at 2pm\n\nFriday\n• 18:00 choir")
    assert [(item.message, times(item.schedule)) for item in reading.items] == [
        *(("bins", "01-05 09:00"), ("vet", "01-05 14:00"), ("choir", "01-08 18:00"))
    ]


def test_details_under_a_time_are_no_list():
    assert not said("tomorrow at 7am\nflight at 11am\nlunch at 1pm").items


def test_public_holidays_are_those_of_the_chosen_country_or_else_of_the_zone():
    text = "weekdays at 8am except public holidays to row"
    assert times(said(text).schedule, 2) == "01-05 08:00, 01-06 08:00"
    assert times(said(text, country="DE-BY").schedule, 2) == "01-05 08:00, 01-07 08:00"
    assert said(text, zone=ZoneInfo("UTC")).question


@pytest.mark.parametrize(
    ("gap", "following"),
    [
        ("3 days", "01-12 09:00"),
        ("2 weeks", "01-23 09:00"),
        ("month", "02-09 09:00"),
        ("6 hours", "01-09 21:30"),
    ],
)
def test_a_repeat_may_count_from_when_it_was_done(gap, following):
    done_at = datetime.fromisoformat("2027-01-09T15:30+01:00")
    anew = amend.after_completion(said(f"every {gap} after I do it to row").schedule, done_at)
    assert times(anew, 1, done_at) == following


def test_a_new_time_suits_alerts_that_share_one_and_otherwise_asks():
    def changed(text, words):
        return reader.read_change(said(text).schedule, [words], MONDAY, BERLIN)

    assert times(changed("on 14 March and a week before", "6pm").schedule) == "03-07 18:00, 03-14 18:00"
    assert changed("Friday at 3pm and an hour before", "6pm").question
    assert (
        times(changed("daily at 8am except 6 January", "weekdays").schedule, 2) == "01-05 08:00, 01-07 08:00"
    )


@pytest.mark.parametrize(
    ("text", "hour"),
    [
        ("dinner is tomorrow at 8pm, remind me at 7:30", 19),
        ("meeting tomorrow at 8pm, remind me at 7:30", 19),
        ("meeting tomorrow at 8pm, remind me at 7:30am", 7),
        ("meeting tomorrow at 3pm, remind me at 7:30", 7),
        ("明天晚上八点开会，七点半提醒我", 19),
    ],
)
def test_a_bare_hour_just_before_an_evening_event_is_in_the_evening(text, hour):
    reading = read(text, datetime(2027, 1, 6, 10, tzinfo=BERLIN), BERLIN)
    assert reading.schedule.moment.astimezone(BERLIN).hour == hour
