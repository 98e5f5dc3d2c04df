"""/today, the record, searching, and the one live message of an occurrence."""

import pytest

from tests.standins.telegram import GROUP, USERNAME
from tests.talk import MONDAY, REMIND, Talk, rule


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


def in_chat(me, words):
    """The bot's messages that begin so, and have not been deleted."""
    shown = me.telegram.chat(me.chat).messages.values()
    return [message for message in shown if message.from_bot and message.text.startswith(words)]


def test_today_shows_what_is_left_and_to_come_and_a_tap_ticks_each_off(me):
    for request in ("at 11am send the form", "tomorrow at 3pm dentist", "Friday at 9am rent"):
        me.say(f"/remind {request}")
    (form,) = me.at("4 11:00")
    me.at("5 08:00")
    today = me.say("/today")
    assert today.text == "Not done\nsend the form (Mon 4 Jan 11:00)\n\nToday\n15:00 dentist"
    me.tap(today, "✓ send the form")
    assert (today.text, form.text) == ("Today\n15:00 dentist", "⏰ send the form\n✓ Done")
    me.tap(today, "✓ 15:00 dentist")
    assert today.text == "Nothing more today."
    me.tap(today, "Undo")
    me.tap(today, "Week")
    assert today.text == "Tue 5 Jan\n15:00 dentist\n\nFri 8 Jan\n09:00 rent"
    me.at("5 15:00")
    me.tap(today, "Past week")
    assert today.text == "Mon 4 Jan\n✓ 11:00 send the form\n\nTue 5 Jan\n✗ 15:00 dentist"


def test_a_tick_on_an_old_agenda_is_for_the_occurrence_that_it_showed(me):
    me.say("/remind daily at 11am pill")
    today = me.say("/today")
    (reminder,) = me.at("4 11:00")
    assert me.double_tap(today, "pill") == "Already answered: ✓ Done"
    assert (reminder.text, me.texts_at("5 11:00")) == ("⏰ pill\n✓ Done", ["⏰ pill"])


def test_the_agenda_comes_every_morning_unless_it_is_empty(me):
    me.say("/remind tomorrow at 3pm dentist")
    today = me.say("/today")
    (card,) = me.tap(today, "Send every morning")
    assert rule(me.say("7:30am", reply_to=card)).startswith("Every day at 07:30")
    assert me.tap(today, "Send every morning")[0].text.startswith("📋 #2")
    (morning,) = me.at("5 07:30")
    assert (morning.text, morning.buttons) == ("Today\n15:00 dentist", ["✓ 15:00 dentist", "Week"])
    me.tap(morning, "dentist")
    assert me.at("6 07:30") == []


def test_today_takes_a_day_or_a_schedule(me):
    me.say("/remind daily at 11am pill")
    assert me.say("/today tomorrow").text == "Tue 5 Jan\n11:00 pill"
    assert rule(me.say("/today Mondays")).startswith("Every Monday")
    assert rule(me.say("/today weekdays at 7am")).startswith("Weekdays at 07:00")
    assert me.say("/today buy milk").text.startswith("Send /today alone")


def test_a_crowded_week_still_fits_into_one_message(me):
    for number in range(22):
        me.say(f"/remind daily at 11:{number:02}am {'long words ' * 20}")
    today = me.say("/today")
    assert (today.text.splitlines()[-1], len(today.buttons)) == ("…and 2 more", 14)
    assert (me.tap(today, "Week"), today.text.count("…and 14 more")) == ([], 7)


def test_a_series_shows_its_last_weeks(me):
    me.say("/remind daily at 11am pill")
    me.tap(me.at("4 11:00")[0], "Done")
    me.at("5 11:00")
    me.tap(me.say("/jobs 1"), "Skip next")
    me.tap(me.at("7 11:00")[0], "Done")
    details = me.say("/jobs PILL").text
    assert "Done 2 of 3 times:\n✓ ✗ – ✓ · · ·  from Mon 4 Jan" in details
    assert "Thu 7 Jan 11:00: done Thu 7 Jan 11:00" in details


def test_a_search_keeps_to_its_words_from_page_to_page(me):
    me.say("/remind at 11am something else")
    for day in range(20, 11, -1):
        me.say(f"/remind {day} March Полить цветы")
    found = me.say("/jobs ЦВЕТЫ")
    assert found.buttons[0] == "#10"
    me.tap(found, "Next")
    assert found.buttons == ["#2", "◀ Previous"]
    assert me.say("/jobs cactus").text == "No job has “cactus” in it."


def test_an_occurrence_keeps_one_live_message(me):
    me.say("remind me at 11am to stretch until I do it")
    *_, [nudge] = [me.at(moment) for moment in ("4 11:00", "4 11:15", "4 11:30")]
    assert in_chat(me, "⏰ stretch") == [nudge]
    me.tap(nudge, "1 h")
    (again,) = me.at("4 12:31")
    assert in_chat(me, "⏰ stretch") == [again]


def test_undo_brings_back_the_buttons_and_the_nudges(me):
    me.say("remind me at 11am to stretch until I do it")
    (reminder,) = me.at("4 11:00")
    me.say("done", reply_to=reminder)
    me.tap(reminder, "Undo")
    assert (reminder.text, len(reminder.buttons)) == ("⏰ stretch", 4)
    assert me.texts_at("4 11:16") == ["⏰ stretch"]


def test_done_on_a_snoozed_reminder_cancels_the_snooze(me):
    me.say("/remind at 11am stretch")
    (reminder,) = me.at("4 11:00")
    me.tap(reminder, "1 h")
    me.tap(reminder, "Done")
    assert (reminder.text, me.at("4 12:05")) == ("⏰ stretch\n✓ Done", [])


def test_a_group_is_told_who_did_it(me):
    group = Talk(me.world, GROUP)
    group.say(f"{REMIND} us at 11am to lock up", user=2)
    (reminder,) = group.at("4 11:00")
    group.tap(group.say(f"/today@{USERNAME}", user=3), "lock up", user=3)
    assert reminder.text == "⏰ everyone: lock up\n✓ Done by User3"
