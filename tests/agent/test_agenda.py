"""The model's view of the agenda, and its `done`, `snooze` and `zone`."""

import pytest

from tests.talk import MONDAY, Talk


@pytest.fixture
def me(world):
    return Talk(world.start(at=MONDAY))


def test_the_list_is_soonest_first_and_takes_words_and_a_period(world, me):
    for request in ("20 March renew the lease", "tomorrow at 7am gym", "at 11am send the form"):
        me.say(f"/remind {request}")
    assert [line[:8] for line in world.tool(7, action="list").splitlines()] == [f"job_id {n}" for n in "321"]
    assert "gym" not in world.tool(7, action="list", message="LEASE")
    me.at("4 11:00")
    assert world.tool(7, action="list", when="tomorrow").splitlines()[1:] == [
        "job_id 2 | reminder | gym | Tue 5 Jan 07:00 | coming"
    ]
    me.at("6 12:00")
    for words, period in [
        ("Yesterday", "2027-01-05 to 2027-01-05"),
        ("last week", "2026-12-28 to 2027-01-03"),
    ]:
        assert period in world.tool(7, action="list", when=words)
    assert "dates: 2026-12-30/2027-01-06" in world.tool(7, action="list", when="whenever")
    assert world.tool(7, action="list", when="2027-01-04/2027-01-04").splitlines()[1:] == [
        "job_id 3 | reminder | send the form | Mon 4 Jan 11:00 | rang, not done"
    ]


def test_done_means_todays_occurrence_and_never_tomorrows(world, me):
    me.say("/remind daily at 11am pill")
    (reminder,) = me.at("4 11:00")
    me.at("4 23:30")
    world.tool(7, action="done", job_id="1")
    assert reminder.text == "⏰ pill\n✓ Done"
    assert "Already answered" in world.tool(7, action="done", job_id="1")
    assert "Mon 4 Jan 11:00: done Mon 4 Jan 23:30" in world.tool(7, action="history")
    me.at("5 10:00")
    world.tool(7, action="done", job_id="1")
    assert me.at("5 11:00") == []


def test_snooze_brings_back_what_has_rung(world, me):
    me.say("/remind at 11am call Bob")
    assert "action update" in world.tool(7, action="snooze", job_id="1", when="at 3pm")
    me.at("4 11:00")
    assert "comes once" in world.tool(7, action="snooze", job_id="1", when="every day at 3pm")
    world.tool(7, action="snooze", job_id="1", when="at 3pm")
    assert me.texts_at("4 15:00") == ["⏰ call Bob"]


def test_setting_the_zone_releases_the_request_that_waited_for_it(world):
    del world.env["DEFAULT_TIMEZONE"]
    me = Talk(world.start(at=MONDAY))
    assert me.say("/remind tomorrow at 7am gym").text.startswith("Which city")
    me.say("/status")
    assert "IANA" in world.tool(7, action="zone", tz="Atlantis")
    world.tool(7, action="zone", tz="Asia/Tokyo")
    assert "07:00, Tokyo time" in me.telegram.wait(7, "gym").text
