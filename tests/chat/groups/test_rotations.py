"""A duty that goes round."""

import pytest

from tests.chat.standups.team import ANN, BOB, CY
from tests.rig import on_both_databases

BINS = "/remind @ann, @bob and @cyril in turn every day at 9am to take out the bins"


def turns(group, days):
    return [ring.notified for day in days for ring in group.at(f"2027-01-{day:02}T09:00+01:00")]


@on_both_databases
def test_each_is_called_alone_and_the_card_shows_who_is_next(group):
    [card] = group.hears(BINS)

    assert "#1 take out the bins" in card.text
    assert "In turn: @ann → @bob → @cyril." in card.text
    assert turns(group, range(4, 8)) == [["@ann"], ["@bob"], ["@cyril"], ["@ann"]]
    assert "In turn: @bob → @cyril → @ann." in group.hears("/jobs 1")[0].text


def test_a_swap_is_for_those_in_it_and_edits_the_card(group):
    [card] = group.hears(BINS)

    assert "Only the person who made" in group.hears("swap @ann @cyril", user=BOB, reply_to=card)[0].text
    assert group.hears("swap with @Cyril", user=ANN, reply_to=card) == [card]

    assert "In turn: @cyril → @bob → @ann." in card.text
    assert turns(group, [4]) == [["@cyril"]]


def test_someone_away_is_passed_over_and_goes_first_once_back(group):
    [card] = group.hears(BINS)
    group.hears("away until Wednesday", user=ANN, reply_to=card)
    group.hears("@bob is off on Thursday", reply_to=card)

    assert "@ann is away from Mon 4 Jan to Tue 5 Jan." in card.text
    assert turns(group, range(4, 9)) == [["@bob"], ["@cyril"], ["@ann"], ["@cyril"], ["@bob"]]


def test_people_are_added_and_one_who_leaves_the_group_drops_out(group):
    [card] = group.hears(BINS)
    group.telegram.leave(group.chat, CY)
    assert "only once" in group.hears("add @BOB", reply_to=card)[0].text

    group.hears("add @dee", reply_to=card)
    group.hears("leave", user=BOB, reply_to=card)

    assert "In turn: @ann → @dee." in card.text


def test_someone_without_a_username_takes_turns_too(group):
    dee = group.telegram.user(14, first_name="Dee")
    text = "/remind me and Dee daily at 9am to water the fern, taking turns"
    picked = {"type": "text_mention", "offset": text.index("Dee"), "length": 3, "user": dee}
    [card] = group.hears(text, user=ANN, entities=[picked])

    assert card.text.startswith("⏰ #1 water the fern\n")
    assert turns(group, [4, 5]) == [["@ann"], [14]]


def test_mending_a_typo_keeps_the_order_and_one_person_makes_no_rotation(group):
    request = group.telegram.say(group.chat, BINS)
    turns(group, [4])
    group.telegram.edit(request, BINS.replace("bins", "glass"))

    assert turns(group, [5]) == [["@bob"]]
    assert "ask each in turn" in group.hears("/remind @ann at 5pm to ask each in turn")[0].text


def test_three_weeks_of_duty_and_polls_keep_their_hour_through_a_clock_change(group):
    group.at("2027-03-21T12:00+01:00")
    [card] = group.hears("/remind @ann @bob @cyril in turn every Monday at 9am to chair the call")
    group.hears("/poll every Monday at 9am: Lunch? | Pizza | Sushi")
    group.hears("excuse @bob on 29 March", reply_to=card)

    for day, offset, whose in [("03-22", 1, "@ann"), ("03-29", 2, "@cyril"), ("04-05", 2, "@bob")]:
        assert group.at(f"2027-{day}T08:59+0{offset}:00") == []
        duty, poll = group.at(f"2027-{day}T09:00+0{offset}:00")
        assert (duty.text, poll.text) == (f"⏰ {whose}: chair the call", "Lunch?")


@pytest.mark.parametrize(
    "words",
    [
        "@ann and @bob take turns to sweep every Monday at 9am",
        "every Monday at 9am @ann and @bob in rotation: sweep",
        "@ann y @bob por turnos cada lunes a las 9:00 barrer",
        "@ann e @bob em rodízio toda segunda às 9:00 varrer",
        "@ann и @bob по очереди каждый понедельник в 9:00 подмести",
        "@ann und @bob abwechselnd jeden Montag um 9:00 fegen",
        "每周一早上9点提醒 @ann 和 @bob 轮流扫地",
    ],
)
def test_a_rotation_is_asked_for_in_any_order_and_language(group, words):
    [card] = group.hears(f"/remind {words}")

    task = card.text.partition("\n")[0].removeprefix("⏰ #1 ")
    assert task in ("sweep", "barrer", "varrer", "подмести", "fegen", "扫地")
    assert "In turn: @ann → @bob." in card.text


def test_an_absence_after_a_name_may_begin_with_a_small_word(group):
    [card] = group.hears(BINS)
    group.hears("@ann в отпуске до среды", reply_to=card)

    assert "@ann is away from Mon 4 Jan to Tue 5 Jan." in card.text


def test_add_me_and_remove_me_are_about_the_speaker_and_not_the_job(group):
    [card] = group.hears("/remind @ann and @bob in turn every day at 9am to sweep", user=CY)

    group.hears("add me", user=CY, reply_to=card)
    assert "In turn: @ann → @bob → @cyril." in card.text
    group.hears("remove me", user=CY, reply_to=card)
    group.hears("@ann swap @bob", user=CY, reply_to=card)
    assert "In turn: @bob → @ann" in card.text


def test_the_people_may_come_after_the_word_for_a_rotation(group):
    for words in ("rotate @ann @bob Mondays at 9am on call", "Mondays at 9am on call rotation: @ann, @bob"):
        [card] = group.hears(f"/remind {words}")
        assert card.text.partition("\n")[0].endswith(" on call")
        assert "In turn: @ann → @bob." in card.text

    [card] = group.hears("/remind @ann and @bob Mondays at 9am to rotate the keys")
    assert "rotate the keys" in card.text
    assert "In turn" not in card.text
