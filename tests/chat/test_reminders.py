"""A delivered reminder: Done, snoozes, replies and nudges."""

import pytest

from tests.standins.telegram import GROUP
from tests.talk import MONDAY, REMIND, Talk, rule


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


@pytest.fixture
def bins(me):
    """A weekly reminder, just delivered."""
    me.say("/remind every Monday at 11am bins")
    (reminder,) = me.at("4 11:00")
    return reminder


def test_done_takes_the_snoozes_away_and_leaves_the_series(me, bins):
    assert bins.buttons == ["Done", "10 min", "1 h", "Tomorrow"]
    assert me.double_tap(bins, "Done") == "Already answered: ✓ Done"
    assert (bins.text, bins.buttons) == ("⏰ bins\n✓ Done", ["Undo"])
    assert me.texts_at("11 11:00") == ["⏰ bins"]


@pytest.mark.parametrize(
    ("label", "before", "due"),
    [
        ("10 min", "4 11:39", "4 11:40:30"),
        ("1 h", "4 12:29", "4 12:30:30"),
        ("Tomorrow", "5 10:59", "5 11:00"),
    ],
)
def test_a_snooze_after_a_restart_comes_back_once_however_often_it_is_tapped(me, bins, label, before, due):
    me.at("4 11:30")
    assert me.double_tap(bins, label).startswith("Already answered: 💤")
    assert me.at(before) == []
    assert me.texts_at(due) == ["⏰ bins"]
    assert me.texts_at("11 11:00") == ["⏰ bins"]


def test_tomorrow_keeps_the_clock_time_across_a_clock_change(me):
    me.say("/remind 27 March at 8am run")
    (reminder,) = me.at("2027-03-27T08:00+01:00")
    assert me.toast(reminder, "Tomorrow") == "💤 Again Sun 28 Mar 08:00 (Berlin time), as #2."


def test_tomorrow_on_a_daily_reminder_does_not_double_it(me):
    me.say("/remind daily at 11am pill")
    assert (
        me.toast(me.at("4 11:00")[0], "Tomorrow") == "💤 #1 comes again Tue 5 Jan 11:00 (Berlin time) anyway."
    )
    assert me.say("3pm", reply_to=me.telegram.to(7)[-1]).text.startswith("Already answered")
    assert me.texts_at("5 11:00") == ["⏰ pill"]


def test_tomorrow_does_not_double_a_daily_reminder_whose_time_the_clocks_skip(me):
    me.say("/remind daily at 2:30am from 27 March pill")
    (reminder,) = me.at("2027-03-27T02:30+01:00")
    assert me.toast(reminder, "Tomorrow") == "💤 #1 comes again Sun 28 Mar 03:00 (Berlin time) anyway."


def test_a_reply_with_a_time_brings_it_back_and_can_be_corrected(me, bins):
    note = me.say("snooze until friday at 9am", reply_to=bins)
    assert note.text == "💤 Again Fri 8 Jan 09:00 (Berlin time), as #2."
    assert rule(me.say("10am", reply_to=note)) == "Fri 8 Jan 2027 at 10:00, Berlin time."
    assert me.texts_at("8 10:00") == ["⏰ bins"]


def test_an_unclear_reply_is_asked_about(me, bins):
    (note,) = me.tap(me.say("3/4", reply_to=bins), "Sat 3 Apr 2027")
    assert note.text.startswith("💤 Again Sat 3 Apr 09:00")


def test_a_reply_cannot_start_a_series(me, bins):
    assert me.say("every friday", reply_to=bins).text.startswith("A reply brings this back once.")


def test_buttons_outlive_their_job_and_touch_no_other(me, bins):
    me.tap(me.say("/jobs 1"), "Delete")
    me.say("/remind friday at 9am rent")
    assert me.toast(bins, "Tomorrow") == "💤 Again Tue 5 Jan 11:00 (Berlin time), as #3."
    assert me.texts_at("5 11:00") == ["⏰ bins"]
    assert me.texts_at("8 09:00") == ["⏰ rent"]


def test_a_button_whose_run_is_forgotten_says_what_to_do(me, bins):
    me.world.sql("DELETE FROM runs")
    assert me.toast(bins, "1 h") == "That reminder is too old to change. Reply to it with /remind and a time."
    assert "bins" in me.say("/remind 5pm", reply_to=bins).text


def test_a_one_off_tasks_reply_can_be_snoozed_without_the_model(world):
    me = Talk(world.start(at=MONDAY))
    world.add(7, message="tell a joke", when="at 11am")
    (reply,) = me.at("4 11:00")
    me.tap(reply, "Tomorrow")
    asked = len(world.model.requests)
    (again,) = me.at("5 11:00")
    assert (again.reply_to, len(world.model.requests)) == (reply, asked)


# Nudges


def test_nudges_survive_a_restart_and_end_with_done(me):
    me.say("remind me tomorrow at 10am to stretch, nag me every 10 min until done")
    heard = [me.at(f"5 {clock}") for clock in ("10:00", "10:10", "10:15", "10:20", "10:25")]
    assert list(map(len, heard)) == [1, 1, 0, 1, 0]
    me.tap(heard[0][0], "Done")
    assert me.at("5 10:30") == []


def test_only_the_latest_dose_keeps_nagging(me):
    me.say("remind me every day at 11am, 3pm and 7pm to take a pill, nag me every 90 min until done")
    counts = {clock: len(me.at(f"4 {clock}")) for clock in ("11:00", "12:30", "15:00", "15:30", "16:30")}
    assert counts == {"11:00": 1, "12:30": 1, "15:00": 1, "15:30": 0, "16:30": 1}
    assert [len(me.at(f"4 {clock}")) for clock in ("19:00", "20:00", "20:30")] == [1, 0, 1]


def test_nagging_ends_at_the_bound_that_the_card_gave(me):
    card = me.say("remind me at 11am to stretch until I do it")
    assert rule(card).endswith("Again every 15 min until done, up to 12 times.")
    texts = [text for n in range(14) for text in me.texts_at(f"4 {11 + n // 4}:{n % 4 * 15:02}")]
    assert texts == ["⏰ stretch"] * 12 + ["⏰ stretch\nThis is the last nudge."]


@pytest.mark.parametrize("words", ["Done!", "stop", "ok done", "done, thanks", "I did it", "stop nagging"])
def test_a_reply_ends_the_nudges(me, words):
    me.say("remind me at 11am to stretch until I do it")
    (reminder,) = me.at("4 11:00")
    assert me.say(words, reply_to=reminder).text == "✓ Done"
    assert me.at("4 11:15") == []


def test_a_snooze_holds_the_nudges_until_it_is_back(me):
    me.say("remind me at 11am to stretch until I do it")
    me.tap(me.at("4 11:00")[0], "Tomorrow")
    assert [len(me.at(moment)) for moment in ("4 11:15", "5 11:00", "5 11:15")] == [0, 1, 1]


# Groups


def test_in_a_group_it_mentions_its_person_and_is_theirs_to_answer(me):
    group = Talk(me.world, GROUP)
    group.say(f"{REMIND} me at 11am to file the report", user=2)
    (reminder,) = group.at("4 11:00")
    assert (reminder.text, reminder.mentions) == ("⏰ User2: file the report", [2])
    assert group.toast(reminder, "Done", user=3) == "That reminder is someone else's."
    assert group.toast(reminder, "Done", user=2) == "✓ Done"


@pytest.mark.parametrize(("whom", "shown"), [("@bob", "@bob"), ("us", "everyone")])
def test_a_reminder_for_others_names_them_and_they_may_answer(me, whom, shown):
    group = Talk(me.world, GROUP)
    me.telegram.user(3, username="Bob")
    assert group.say(f"{REMIND} {whom} at 11am to lock up", user=2).text.endswith(f"For {shown}.")
    (reminder,) = group.at("4 11:00")
    assert reminder.text == f"⏰ {shown}: lock up"
    assert group.toast(reminder, "Done", user=3) == "✓ Done"


def test_someone_with_no_username_is_mentioned_by_id(me):
    group, text = Talk(me.world, GROUP), f"{REMIND} Ann at 11am to lock up"
    picked = {"type": "text_mention", "offset": text.index("Ann"), "length": 3, "user": me.telegram.user(3)}
    group.say(text, user=2, entities=[picked])
    (reminder,) = group.at("4 11:00")
    assert (reminder.text, reminder.mentions) == ("⏰ Ann: lock up", [3])


def test_done_and_thanks_are_understood_as_people_send_them(world):
    me = Talk(world.without_model().start(at=MONDAY))
    me.say("remind me at 11am to take my pill until I do it")
    (reminder,) = me.at("4 11:00")
    assert (me.say_all("thanks!", reply_to=reminder), me.say("Done.").text) == ([], "✓ Done")
    assert me.say("what?", reply_to=reminder).text.startswith('Reply to the reminder with "done"')
    assert me.at("4 11:15") == []


def test_a_reminder_for_several_people_is_for_any_of_them_to_answer(me):
    group = Talk(me.world, GROUP)
    me.telegram.user(4, username="cy_x")
    group.say(f"{REMIND} @bob_x and @cy_x at 11am to ship", user=2)
    (reminder,) = group.at("4 11:00")
    assert reminder.text == "⏰ @bob_x @cy_x: ship"
    assert group.toast(reminder, "Done", user=3) == "That reminder is someone else's."
    assert group.toast(reminder, "Done", user=4) == "✓ Done"
