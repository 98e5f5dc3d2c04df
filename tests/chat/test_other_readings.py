"""What the reader guessed is one tap to change, and what it could not read is asked or left to the model."""

import pytest

from tests.standins.model import Failure, call
from tests.standins.telegram import GROUP
from tests.talk import MONDAY, REMIND, Talk, rule


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


def labels(message):
    return [key["text"] for key in message.keys]


def test_a_guessed_half_of_the_day_is_one_tap_to_flip_and_one_to_flip_back(me):
    card = me.say("remind me tomorrow at 5:45 to catch the ferry")
    assert labels(card) == ["05:45 instead", "Undo"]
    assert me.tap(card, "05:45 instead") == []
    assert rule(card) == "Tue 5 Jan 2027 at 05:45, Berlin time."
    me.tap(card, "17:45 instead")
    assert rule(card) == "Tue 5 Jan 2027 at 17:45, Berlin time."
    me.tap(card, "05:45 instead")
    assert me.texts_at("5 05:45") == ["⏰ catch the ferry"]
    assert me.at("5 17:45") == []


def test_a_series_flips_whole_and_a_mended_typo_leaves_it_so(me):
    card = me.say("remind me every day at 5 to fed the hens")
    me.tap(card, "Every day at 05:00 instead")
    (edited,) = me.edit(me.said, "remind me every day at 5 to feed the hens")
    assert rule(edited) == "Every day at 05:00, Berlin time."


def test_a_guess_in_a_reply_to_a_card_or_to_a_reminder_flips_too(me):
    card = me.say("tomorrow at 5:45", reply_to=me.say("remind me at 3pm to catch the ferry"))
    me.tap(card, "05:45 instead")
    assert labels(card) == ["17:45 instead", "Manage"]
    (reminder,) = me.at("5 05:45")
    me.tap(me.say("tomorrow at 4:15", reply_to=reminder), "04:15 instead")
    assert me.texts_at("6 04:15") == ["⏰ catch the ferry"]


def test_words_that_the_reader_cannot_place_are_asked_about(me):
    question = me.say("remind me every day at 8am to jog, unless it is a bank holiday")
    assert not question.text.startswith("⏰")
    (card,) = me.tap(question, labels(question)[0])
    assert rule(card) == "Every day at 08:00, Berlin time."


def test_a_time_that_leaves_no_doubt_offers_no_other(me):
    assert labels(me.say("remind me tomorrow at 5:45pm to catch the ferry")) == ["Undo"]


def test_a_double_tap_flips_once(me):
    card = me.say("remind me tomorrow at 5:45 to catch the ferry")
    assert "answered already" in me.double_tap(card, "05:45 instead")
    assert "05:45" in rule(card)


def test_an_old_offer_does_not_undo_a_later_move(me):
    card = me.say("remind me tomorrow at 5:45 to catch the ferry")
    me.say("Friday at 9am", reply_to=card)
    assert "has been moved since" in me.toast(card, "05:45 instead")
    assert me.texts_at("8 09:00") == ["⏰ catch the ferry"]


def test_only_the_asker_can_flip(world):
    team = Talk(world.without_model().start(at=MONDAY), GROUP)
    card = team.say(f"{REMIND} tomorrow at 5:45 catch the ferry", user=11)
    assert "someone else" in team.toast(card, "05:45 instead", user=12)
    assert "17:45" in rule(card)


UNREADABLE = "/remind torstaina klo 14:00 vie roskat"


def test_a_remind_that_the_reader_cannot_read_goes_to_the_model(world):
    add = call("cron", action="add", message="vie roskat", at="2027-01-07T14:00", verbatim=True)
    world.model.on("roskat", add, "")
    assert rule(Talk(world.start(at=MONDAY)).say(UNREADABLE)) == "Thu 7 Jan 2027 at 14:00, Berlin time."


def test_if_the_model_fails_too_the_person_is_asked(world):
    world.model.on("roskat", Failure(400))
    me = Talk(world.start(at=MONDAY))
    question = me.say(UNREADABLE)
    assert rule(me.say("Thursday at 2pm", reply_to=question)) == "Thu 7 Jan 2027 at 14:00, Berlin time."


def test_a_remind_that_the_reader_can_read_costs_no_model_call(world):
    Talk(world.start(at=MONDAY)).say("/remind Thursday at 14:00 take the bins out")
    assert world.model.asked("bins") == []
