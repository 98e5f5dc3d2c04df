"""Learning a zone in the chat, and what follows when it changes."""

import time
from datetime import timedelta

import pytest

from tests.standins.model import call
from tests.standins.telegram import ADMIN, GROUP, USERNAME
from tests.talk import MONDAY, REMIND, Talk, rule

TIMEZONE = f"/timezone@{USERNAME}"


@pytest.fixture
def newcomer(world):
    del world.without_model().env["DEFAULT_TIMEZONE"]
    return Talk(world.start(at=MONDAY))


@pytest.fixture
def berliner(world):
    return Talk(world.without_model().start(at=MONDAY))


def test_a_city_a_name_or_an_offset_sets_the_zone(newcomer):
    shown = {
        "Pune": "Asia/Kolkata, where it is Mon 4 Jan 14:30",
        "nyc": "America/New_York, where it is Mon 4 Jan 04:00",
        "São Paulo": "America/Sao_Paulo, where it is Mon 4 Jan 06:00",
        "europe/lisbon": "Europe/Lisbon, where it is Mon 4 Jan 09:00",
        "UTC+3": "UTC+3, where it is Mon 4 Jan 12:00",
    }
    for said, words in shown.items():
        assert newcomer.say(f"/timezone {said}").text == f"🌍 Your time zone is {words}."
    assert newcomer.say("/timezone Xyzzy").text.startswith("I don't know where “Xyzzy” is.")
    assert newcomer.say("/timezone").text.startswith("Your time zone is UTC+3.")


def test_a_delay_needs_no_zone_and_shows_no_clock_time(newcomer, monkeypatch):
    monkeypatch.setattr("bot.dialogue.scheduling.JUST_NOW", timedelta(minutes=1))  # However slow the machine.
    card = newcomer.say("remind me in 90 seconds to stretch", date=time.time() - 1)
    assert card.text == "⏰ #1 stretch\nOnce.\nIn 1 min 30 s."
    assert newcomer.say("remind me every 8 hours to drink").text.endswith("Every 8 hours.\nNext in 8 h.")
    (reminder,) = newcomer.at("4 12:01:30")
    assert reminder.text == "⏰ stretch\nLate: this was due 2 h ago."
    assert newcomer.toast(reminder, "1 h") == "💤 Again in 1 h, as #3."
    newcomer.say("/timezone Berlin")
    assert rule(newcomer.say("/jobs 3")) == "Mon 4 Jan 2027 at 13:01, Berlin time."


def test_the_first_request_asks_and_completes_after_a_restart_past_midnight(newcomer):
    assert newcomer.say("remind me tomorrow at 7am to run").buttons == ["Share location"]
    newcomer.at("5 00:30")
    assert newcomer.say("Xyzzy").text.startswith("I don't know where")
    _, card = newcomer.say_all("I'm in Berlin")
    assert rule(card) == "Tue 5 Jan 2027 at 07:00, Berlin time."


def test_the_city_may_be_in_any_grammatical_case(newcomer):
    newcomer.say("напомни завтра в 7 утра про бег")
    _, card = newcomer.say_all("я в Москве")
    assert rule(card) == "Tue 5 Jan 2027 at 07:00, Moscow time."


def test_an_ambiguous_city_is_asked_about_and_the_request_is_kept(newcomer):
    newcomer.say("remind me tomorrow at 7am to run")
    _, card = newcomer.tap(newcomer.say("Portland"), "Portland, Maine")
    assert rule(card) == "Tue 5 Jan 2027 at 07:00, New York time."


def test_a_shared_location_answers_the_question(newcomer):
    newcomer.say("remind me tomorrow at 7am to run")
    _, card = newcomer.hear(lambda: newcomer.telegram.location(7, 35.68, 139.69))
    assert rule(card) == "Tue 5 Jan 2027 at 07:00, Tokyo time."


def test_a_location_with_no_zone_is_refused_and_the_request_is_kept(newcomer):
    newcomer.say("remind me tomorrow at 7am to run")
    (refusal,) = newcomer.hear(lambda: newcomer.telegram.location(7, 135.0, 0.0))
    assert "couldn't find that location's time zone" in refusal.text
    _, card = newcomer.say_all("Tokyo")
    assert rule(card) == "Tue 5 Jan 2027 at 07:00, Tokyo time."


def test_a_location_out_of_the_blue_changes_nothing_without_a_tap(berliner):
    for _ in range(2):
        (question,) = berliner.hear(lambda: berliner.telegram.location(7, 35.68, 139.69))
        assert question.buttons == ["Use Tokyo time"]
    assert "Asia/Tokyo" in berliner.tap(question, "Use")[0].text


def test_every_waiting_request_completes_once(newcomer):
    for text in ("/remind at 5pm tea", "/remind at 6pm bath", "/remind at 5pm tea", "/remind at 7pm bd"):
        newcomer.say(text)
    newcomer.edit(newcomer.said, "/remind at 7pm bed")
    _, *cards = newcomer.say_all("/timezone Berlin")
    assert [card.text.splitlines()[0] for card in cards] == ["⏰ #1 tea", "⏰ #2 bath", "⏰ #3 bed"]


def test_a_zone_given_after_the_time_delivers_at_once_and_says_so(newcomer):
    newcomer.say("remind me at 11am to run")
    newcomer.say("remind me daily at 11am to rest")
    newcomer.at("4 15:00")
    said = newcomer.say_all("Berlin")  # what is due may overtake the cards
    [late], [daily] = ([message for message in said if words in message.text] for words in ("Late", "#2"))
    assert late.text == "⏰ run\nLate: this was due Mon 4 Jan 11:00 (Berlin time)."
    assert "Next: Tue 5 Jan 11:00" in daily.text


def test_the_models_request_is_completed_too(world):
    del world.env["DEFAULT_TIMEZONE"]
    me = Talk(world.start(at=MONDAY))
    world.model.on(
        "my pill", call("cron", action="add", message="pill", when="daily at 7am", verbatim=True), ""
    )
    assert me.say("remind me of my pill daily at 7am").text.startswith("Which city")
    _, card = me.say_all("berlin")
    assert rule(card) == "Every day at 07:00, Berlin time."


def test_looking_at_the_zone_does_not_trap_the_next_message(world):
    me = Talk(world.start(at=MONDAY))
    me.say("/timezone")
    assert me.say("thanks").text == "Noted."


def test_after_a_move_repeats_follow_if_wanted_and_one_shots_keep_their_moment(berliner):
    berliner.say("/remind daily at 8am pill")
    berliner.say("/remind tomorrow at noon call")
    berliner.at("5 08:00")
    question = berliner.say("/timezone New York")
    (moved,) = berliner.tap(question, "Move them")
    assert moved.text == "⏰ #1 pill\nEvery day at 08:00, New York time. Next: Wed 6 Jan 08:00"
    assert berliner.say("/timezone New York").buttons == []
    assert rule(berliner.say("/jobs 2")) == "Tue 5 Jan 2027 at 06:00, New York time."
    assert berliner.texts_at("5 12:00") == ["⏰ call"]
    assert berliner.texts_at("2027-01-06T08:00-05:00") == ["⏰ pill"]


def test_repeats_that_are_left_keep_the_old_clock(berliner):
    berliner.say("/remind daily at 8am pill")
    berliner.tap(berliner.say("/timezone New York"), "Leave them")
    assert berliner.texts_at("5 08:00") == ["⏰ pill"]


def test_in_a_group_a_persons_zone_comes_before_the_groups(newcomer):
    group = Talk(newcomer.world, GROUP)
    assert group.say(f"{TIMEZONE} group London", user=2).text.startswith("Only an admin")
    assert group.say(f"{TIMEZONE} group London").text.startswith("🌍 This group's time zone is Europe/London")
    newcomer.say("/timezone Tokyo")
    assert rule(group.say(f"{REMIND} daily at 8am run", user=7)) == "Every day at 08:00, Tokyo time."
    assert rule(group.say(f"{REMIND} daily at 8am row", user=2)) == "Every day at 08:00, London time."
    assert group.say(f"{TIMEZONE} Paris", user=3).buttons == []  # Neither job is theirs.


def test_a_request_that_still_waits_for_a_zone_is_not_left_unmentioned(world):
    del world.env["DEFAULT_TIMEZONE"]
    me = Talk(world.start(at=MONDAY))
    me.say("/remind at 5pm tea")
    assert me.say_all("warum fragst du das")[0].text.startswith("Your request is not scheduled yet.")
    assert rule(me.say_all("/timezone Berlin")[-1]) == "Mon 4 Jan 2027 at 17:00, Berlin time."


@pytest.mark.parametrize(
    ("chat", "words", "user"),
    [(GROUP, "group Rome", ADMIN), (2, "Rome", 2)],
    ids=["the group's", "their own"],
)
def test_a_request_completes_wherever_its_zone_comes_to_be_set(newcomer, chat, words, user):
    group = Talk(newcomer.world, GROUP)
    group.say(f"{REMIND} us at 5pm demo", user=2)
    Talk(newcomer.world, chat).say_all(f"{TIMEZONE} {words}", user=user)
    assert group.texts_at("4 17:00") == ["⏰ everyone: demo"]


def test_one_persons_zone_releases_nobody_elses_request(newcomer):
    group = Talk(newcomer.world, GROUP)
    question = group.say(f"{REMIND} us at 5pm demo", user=2)
    group.say(f"{TIMEZONE} Tokyo", user=3)
    assert rule(group.say_all("Rome", user=2, reply_to=question)[-1]).endswith("17:00, Rome time.")


def test_repeats_follow_a_corrected_zone_and_never_the_mistaken_one(berliner):
    berliner.say("/remind daily at 8am pill")
    mistaken, corrected = berliner.say("/timezone Tokyo"), berliner.say("/timezone New York")
    assert berliner.tap(mistaken, "Move them") == []
    assert "Every day at 08:00, New York time." in berliner.tap(corrected, "Move them")[0].text


def test_repeats_do_not_follow_a_zone_that_was_changed_again_elsewhere(berliner):
    berliner.say("/remind daily at 8am pill")
    question = berliner.say("/timezone Tokyo")
    Talk(berliner.world, GROUP).say(f"{TIMEZONE} Lima", user=7)
    assert (
        berliner.toast(question, "Move them") == "Nothing was moved, since the zone is no longer Tokyo time."
    )


def test_a_city_in_reply_to_anothers_question_answers_ones_own(newcomer):
    group = Talk(newcomer.world, GROUP)
    group.say(f"{REMIND} me at 11pm to row", user=2)
    question = group.say(f"{REMIND} me at 5pm to run", user=3)
    _, card = group.say_all("Tokyo", user=2, reply_to=question)
    assert card.text.startswith("⏰ #1 row\nMon 4 Jan 2027 at 23:00, Tokyo time.")
