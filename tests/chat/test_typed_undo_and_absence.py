"""A typed "undo", and saying that one is away."""

import pytest

from tests.talk import MONDAY, Talk


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


def test_undo_takes_back_what_was_just_set_and_then_that_too(me):
    me.say("/remind every day at 8am water the fern")
    assert "Removed #1" in me.say("undo").text
    assert me.at("5 08:00") == []
    me.say("/remind every day at 9am feed the cat")
    me.say("Undo")
    me.say("Undo!")
    assert me.texts_at("5 09:00") == ["⏰ feed the cat"]


def test_undo_after_a_change_does_not_remove_the_job(me):
    me.say("/remind every day at 8am water the fern")
    me.say("no, 9am")
    me.say("undo")
    assert me.texts_at("5 09:00") == ["⏰ water the fern"]


def test_undo_long_afterwards_removes_nothing(me):
    me.say("/remind every day at 8am water the fern")
    me.at("4 23:00")
    me.say("undo")
    assert me.texts_at("5 08:00") == ["⏰ water the fern"]


def test_a_holiday_pauses_what_repeats_once_that_is_confirmed(me):
    me.say("/remind every day at 8am water the fern")
    me.say("/remind on Wednesday at 3pm check in")
    question = me.say("I'm on holiday from 6 Jan to 7 Jan")
    assert question.text == "Pause everything that repeats for that time?"
    me.tap(question, "Pause")
    assert me.texts_at("5 08:00") == ["⏰ water the fern"]
    assert me.texts_at("6 15:00") == ["⏰ check in"]
    assert me.at("7 08:00") == []
    assert me.texts_at("8 08:00") == ["⏰ water the fern"]
