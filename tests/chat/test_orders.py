"""Time off, orders about several jobs, corrections and lists."""

import pytest

from tests.standins.telegram import ADMIN, GROUP
from tests.talk import MONDAY, REMIND, Talk, rule


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


@pytest.fixture
def pill(me):
    return me.say("/remind every day at 8am take the pill")


@pytest.fixture
def several(me, pill):
    me.say("/remind every day at 6pm gym")
    me.say("/remind on Wednesday at 3pm pack the gym bag")


def states(me):
    return [state for (state,) in me.world.sql("select state from jobs where number > 0 order by number")]


def test_a_pause_ends_by_itself_and_nothing_comes_of_the_days_between(me, pill):
    card = me.say("pause until Thursday", reply_to=pill)
    assert "Paused until Thu 7 Jan.\nNext: Thu 7 Jan 08:00" in card.text
    assert me.at("6 12:00") == []
    assert me.texts_at("7 08:00") == ["⏰ take the pill"]


def test_a_range_leaves_the_days_before_it_alone_and_can_be_undone(me, pill):
    card = me.say("pause from 6 to 8 January", reply_to=pill)
    assert "Not from Wed 6 Jan to Fri 8 Jan.\nNext: Tue 5 Jan 08:00, Sat 9 Jan 08:00" in card.text
    assert me.texts_at("5 08:00") == ["⏰ take the pill"]
    me.tap(card, "Undo")
    assert me.texts_at("6 08:00") == ["⏰ take the pill"]


def test_days_off_are_not_counted_as_missed(me, pill):
    me.say("pause from 6 to 8 January", reply_to=pill)
    assert "1 more was missed." in me.texts_at("9 12:00")[0]


def test_a_skipped_day_survives_a_new_time(me, pill):
    me.say("skip", reply_to=pill)
    me.say("skip Thursday", reply_to=pill)
    assert "Next: Wed 6 Jan 09:00, Fri 8 Jan 09:00" in me.say("9am", reply_to=pill).text


def test_a_one_shot_in_a_pause_is_put_off_and_never_dropped(me, several):
    card = me.say("pause everything but my pills until the 20th")
    assert card.text.startswith("⏸ Paused 2 jobs:") and "pill" not in card.text
    assert [text for text in me.texts_at("20 15:00") if "gym" in text] == ["⏰ pack the gym bag"]


def test_resuming_early_brings_back_the_first_times(me, several):
    me.say("pause all my reminders for two weeks")
    card = me.say("resume everything")
    assert "Wed 6 Jan 2027 at 15:00" in card.text and "Next: Tue 5 Jan 08:00" in card.text


def test_several_are_removed_with_one_card_and_one_undo(me, several):
    card = me.say("delete the gym ones")
    assert states(me) == ["active", "removed", "removed"]
    me.tap(card, "Undo")
    assert states(me) == ["active"] * 3


def test_a_name_that_finds_nothing_changes_nothing(me, several):
    assert me.say("delete everything except the vitamins").text == "No job has “vitamins” in it."
    assert "Shall I remind you?" in me.say("cancel the gym membership tomorrow at 5pm").text
    assert states(me) == ["active"] * 3


def test_everything_is_only_what_is_a_members_own(world):
    group = Talk(world.without_model().start(at=MONDAY), GROUP)
    group.say(f"{REMIND} every day at 9am open the shop", user=ADMIN)
    own = group.say(f"{REMIND} every day at 5pm water the fern", user=31)
    group.say("delete everything", user=31, reply_to=own)
    assert states(group) == ["active", "removed"]


def test_a_reply_can_give_new_words(me, pill):
    assert "#1 take two pills\n" in me.say("change the text to “take two pills”", reply_to=pill).text
    me.tap(me.say("half a pill", reply_to=pill), "Change the text")
    assert me.texts_at("5 08:00") == ["⏰ half a pill"]


def test_no_and_a_time_corrects_the_card_just_sent(me, pill):
    assert rule(me.say("No, 8pm")) == "Every day at 20:00, Berlin time."
    me.at("4 12:00")
    me.say("no, 7pm")
    assert rule(me.say("/jobs 1")) == "Every day at 20:00, Berlin time."


def test_a_list_makes_a_reminder_of_each_line(me):
    card = me.say("/remind tomorrow\n9am bank\n2pm dentist")
    assert card.text.startswith("Set 2 reminders:")
    me.edit(me.said, "/remind tomorrow\n9am bank\n3pm dentist")
    assert me.texts_at("5 09:00") == ["⏰ bank"]
    assert me.at("5 14:00") == []
    assert me.texts_at("5 15:00") == ["⏰ dentist"]


def test_a_repeat_can_count_from_when_it_was_done(me):
    me.say("/remind every 3 days at 9am after I do it water the fern")

    me.at("7 09:00")
    rung = me.telegram.to(7)[-1]
    me.at("8 20:00")
    me.tap(rung, "Done")
    assert "Next: Mon 11 Jan 09:00" in me.say("/jobs 1").text


def test_the_model_pauses_several_for_a_period(world):
    me = Talk(world.start(at=MONDAY))
    me.say("/remind every day at 8am take the pill")
    me.say("/remind every day at 6pm gym")
    assert "2 jobs" in world.tool(7, action="pause", job_id="all", when="until Thursday")
    assert me.at("6 20:00") == []
    assert me.texts_at("7 08:00") == ["⏰ take the pill"]


def test_undoing_a_resume_on_a_day_leaves_the_job_paused(me, pill):
    me.say("pause", reply_to=pill)
    card = me.say("resume on Thursday", reply_to=pill)
    assert states(me) == ["active"]
    me.tap(card, "Undo")
    assert states(me) == ["paused"]


def test_the_model_resumes_all_on_a_day_and_leaves_the_running_ones_alone(world):
    me = Talk(world.start(at=MONDAY))
    me.say("pause", reply_to=me.say("/remind every day at 8am take the pill"))
    me.say("/remind every day at 6pm gym")
    world.tool(7, action="resume", job_id="all", when="Thursday")
    assert me.texts_at("4 18:00") == ["⏰ gym"]
    assert states(me) == ["active", "active"]
