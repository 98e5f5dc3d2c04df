"""Telegram reports a first reaction to an old message as an edit. One that changes nothing does nothing."""

import pytest

from tests.standins.model import call
from tests.standins.telegram import GROUP, USERNAME
from tests.talk import MONDAY, Talk, rule


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


def react(talk, message, at="4 11:00"):
    talk.at(at)
    heard = talk.hear(lambda: talk.telegram.react(message))
    assert "edit_date" in message.extra
    return heard


def test_an_undone_job_does_not_return(me):
    me.tap(me.say("/remind tomorrow at 6pm feed the cat"), "Undo")
    assert react(me, me.said) == []
    assert me.at("5 18:00") == []


def test_a_moved_standup_does_not_move_back(world):
    team = Talk(world.without_model().start(at=MONDAY), GROUP)
    team.say(f"/standup@{USERNAME} weekdays at 9:30")
    request = team.said
    team.say(f"/standup@{USERNAME} weekdays at 9:45")
    assert react(team, request) == []
    assert "09:45" in team.say(f"/standup@{USERNAME}").text


def test_the_model_is_not_asked_again_even_months_later(world):
    world.model.on(
        "boiler", call("cron", action="add", message="boiler", cron_expr="0 9 1 12 *", verbatim=True), ""
    )
    me = Talk(world.start(at=MONDAY))
    me.say("remind me about the boiler every 1 December at 9am")
    asked = len(world.model.asked("boiler"))
    assert react(me, me.said, "2027-06-01T10:00+02:00") == []
    assert len(world.model.asked("boiler")) == asked


def test_nothing_returns_to_an_erased_chat(me):
    me.say("/remind in 5 hours feed the cat")
    request = me.said
    me.tap(me.say("/forget"), "Erase everything")
    assert react(me, request) == []


def test_a_mended_command_is_a_change_but_only_once(me):
    me.say("/remnid tomorrow at 6pm feed the cat")
    (card,) = me.edit(me.said, "/remind tomorrow at 6pm feed the cat")
    assert "18:00" in rule(card)
    assert me.edit(me.said, "/remind tomorrow at 6pm feed the cat") == []
