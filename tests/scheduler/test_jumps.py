"""A clock that is wrong for a while, in either direction, costs no job."""

from datetime import timedelta

import pytest
import time_machine

from tests.rig import on_both_databases

pytestmark = on_both_databases


@pytest.fixture
def bot(world):
    return world.without_model().start(at="2027-01-04T08:00+01:00")


def rung(world, to):
    """What arrives when the bot is started at that time."""
    world.settle()
    before = len(world.telegram.to(7))
    world.jump(to).settle()
    return [message.text.partition("\n")[0] for message in world.telegram.to(7)[before:]]


def believe_at_once(monkeypatch):
    monkeypatch.setattr("bot.workers.ticker.DOUBT_SECONDS", 0)


def test_a_wild_jump_spends_nothing_and_forgets_nothing_while_it_is_doubted(bot):
    bot.telegram.ask(7, "/remind in 10 minutes tea")
    bot.telegram.ask(7, "/remind 20 January at 10am dentist")
    assert rung(bot, "2027-01-04T08:11+01:00") == ["⏰ tea"]

    bot.restart("2028-01-04T08:00+01:00")
    assert "Due now." in bot.telegram.ask(7, "/jobs").text
    bot.restart("2027-01-04T08:20+01:00")

    assert bot.sql("SELECT message FROM runs") == [("tea",)]
    assert rung(bot, "2027-01-20T10:00+01:00") == ["⏰ dentist"]


def test_long_downtime_delivers_once_the_clock_has_held(bot, monkeypatch):
    monkeypatch.setattr("bot.workers.ticker.DOUBT_SECONDS", 0.2)
    bot.telegram.ask(7, "/remind 20 January at 10am dentist")
    assert rung(bot, "2028-01-04T08:00+01:00") == ["⏰ dentist"]


@pytest.mark.parametrize("wrong", ["2027-01-25T08:00+01:00", "2028-01-04T08:00+01:00"])
def test_jobs_fired_by_a_clock_that_was_ahead_still_come_at_their_time(bot, monkeypatch, wrong):
    believe_at_once(monkeypatch)
    bot.telegram.ask(7, "/remind every day at 9am pill")
    bot.telegram.ask(7, "/remind 5 January at 10am dentist")
    assert rung(bot, wrong) == ["⏰ pill", "⏰ dentist"]

    assert rung(bot, "2027-01-04T08:30+01:00") == []
    assert rung(bot, "2027-01-04T09:00+01:00") == ["⏰ pill"]
    assert rung(bot, "2027-01-05T09:00+01:00") == ["⏰ pill"]
    assert rung(bot, "2027-01-05T10:00+01:00") == ["⏰ dentist"]
    assert rung(bot, "2027-01-06T09:00+01:00") == ["⏰ pill"]


def test_an_interval_made_under_a_clock_that_was_ahead_goes_on(bot):
    bot.jump("2027-01-20T08:00+01:00").telegram.ask(7, "/remind every 2 hours stretch")
    assert rung(bot, "2027-01-04T08:30+01:00") == []
    assert rung(bot, "2027-01-04T10:01+01:00") == ["⏰ stretch"]


def test_a_clock_that_was_behind_repeats_nothing_when_it_is_put_right(bot, monkeypatch):
    believe_at_once(monkeypatch)
    bot.telegram.ask(7, "/remind every day at 9am pill")
    bot.telegram.ask(7, "/remind at 8:10am tea")
    assert rung(bot, "2027-01-04T09:00+01:00") == ["⏰ tea", "⏰ pill"]

    assert rung(bot, "2020-06-01T12:00+02:00") == []
    assert rung(bot, "2027-01-04T09:30+01:00") == []
    assert rung(bot, "2027-01-05T09:00+01:00") == ["⏰ pill"]


@pytest.mark.parametrize("back", [timedelta(minutes=5), timedelta(minutes=50)])
def test_a_step_back_over_a_firing_repeats_nothing_unasked_and_breaks_nothing(bot, back):
    card = bot.telegram.ask(7, "/remind every day at 9am pill")
    assert rung(bot, "2027-01-04T09:00+01:00") == ["⏰ pill"]
    assert rung(bot, -back) == []
    assert rung(bot, "2027-01-04T09:00+01:00") == []

    for _ in range(2):
        bot.jump(-back).telegram.ask(7, "weekdays at 9am", reply_to=card)
        assert rung(bot, "2027-01-04T09:00+01:00") == ["⏰ pill"]
    assert rung(bot, "2027-01-05T09:00+01:00") == ["⏰ pill"]


def test_downtime_after_a_step_back_still_delivers_what_fell_due(bot):
    bot.jump("2027-01-04T05:00+01:00").telegram.ask(7, "/remind every day at 7am pill")
    assert rung(bot, "2027-01-04T10:00+01:00") == ["⏰ pill"]


def test_a_running_bot_goes_on_when_its_clock_leaps_by_years(world, monkeypatch):
    believe_at_once(monkeypatch)
    world.env["TICK_SECONDS"] = "0.05"
    with time_machine.travel("2027-01-04T08:00+01:00") as clock:
        world.without_model().start().telegram.ask(7, "/remind 20 January at 10am dentist")
        clock.shift(timedelta(days=3650))
        world.telegram.wait(7, "⏰ dentist")
