"""The default time, the country and quiet hours, as set in /settings."""

from datetime import time

import pytest

from scheduler.reader import parts
from tests.standins.telegram import GROUP, USERNAME
from tests.talk import MONDAY, Talk, rule


@pytest.fixture
def me(world):
    return Talk(world.start(at=MONDAY))


def question(me, label):
    (asked,) = me.tap(me.say("/settings"), label)
    return asked


def test_the_default_time_is_for_requests_that_name_only_a_day(me):
    asked = question(me, "Default time")
    me.tap(asked, "10:00")
    assert "Default time: 10:00" in asked.text
    assert "No time given, so 10:00." in me.say("/remind on Friday pay rent").text
    question(me, "Default time")
    assert "Default time: 07:45" in me.say("7:45").text
    assert rule(me.say("/remind every Monday bins")).startswith("Every Monday at 07:45")
    assert "07:45" in me.world.add(7, message="joke", when="tomorrow").text


def test_the_country_follows_the_zone_until_one_is_named(me):
    assert "Public holidays: DE" in me.say("/settings").text
    question(me, "Public holidays")
    assert "Public holidays: AT" in me.say("Österreich").text
    card = me.say("/remind weekdays at 8am except public holidays badge in")
    assert "Next: Tue 5 Jan 08:00, Thu 7 Jan 08:00" in card.text  # Epiphany
    asked = question(me, "Public holidays")
    me.tap(asked, "Follow the time zone")
    assert "Public holidays: DE" in asked.text


def test_in_quiet_hours_only_a_reminder_makes_a_sound(me):
    me.tap(question(me, "Quiet hours"), "22:00–07:00")
    me.world.add(7, message="tell a joke", when="every day at 11pm and 7am")
    me.say("/remind at 11pm lock the door until I do it")
    heard = {message.text: message.silent for message in me.at("4 23:00")}
    assert heard == {"⏰ lock the door": False, "Noted.": True}
    assert me.at("4 23:15") == []
    assert [message.silent for message in me.at("5 07:00")] == [False, False]
    asked = question(me, "Quiet hours")
    me.tap(asked, "No quiet hours")
    assert "Quiet hours: none" in asked.text


def test_a_groups_habits_are_for_its_admins(me):
    group = Talk(me.world, GROUP)
    settings = group.say(f"/settings@{USERNAME}", user=3)
    assert group.toast(settings, "Quiet hours", user=3).startswith("Only an admin")


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("21:30-06:30", time(21, 30), time(6, 30)),
        ("22-7", time(22), time(7)),
        ("from 10 to 7", time(22), time(7)),
        ("9pm to 10", time(21), time(10)),
        ("12 to 7", time(0), time(7)),
        ("1 to 8", time(1), time(8)),
        ("1pm to 3", time(13), time(15)),
    ],
)
def test_hours_that_leave_it_open_are_a_nights(words, start, end):
    assert parts.hours(words) == (start, end)
