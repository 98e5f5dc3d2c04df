"""The bot is closed here: its owner has let the group in, and the members are strangers to it."""

import pytest

from bot.chat.standups.answers import NOT_AN_ANSWER
from tests.chat.standups.team import ANN, BOB, headings, texts
from tests.rig import OWNER, on_both_databases

OUTSIDER = 99
PRIVATE = "Sorry, this bot is private."


@pytest.fixture
def team(team_with_model):
    team = team_with_model
    team.world.env["ALLOWED_USERS"] = str(OWNER)
    team.telegram.join(team.chat, OWNER, admin=True)
    team.world.start(at="2027-01-04T09:30+01:00")
    team.card = team.command("weekdays at 9", user=OWNER)
    team.join(ANN, BOB)
    team.prompt = team.command("start")
    team.link = "/start " + team.prompt.button("Answer privately")["url"].partition("?start=")[2]
    return team


def stored(team):
    return [text for (text,) in team.world.sql("SELECT text FROM answers ORDER BY id")]


@on_both_databases
def test_a_member_answers_adds_and_edits_in_private(team):
    [questions] = team.hears(team.link, chat=ANN)
    assert questions.text.startswith("Standup for Mon 4 Jan in Team\n1. What did you finish?")
    first = team.telegram.say(ANN, "frist")
    team.telegram.voice(ANN, "second", reply_to=questions)
    team.telegram.until(lambda: first.reactions == ["👍"], "a reaction")
    assert texts(team.hears("skip", chat=BOB, reply_to=team.hears(team.link, chat=BOB)[0])) == [
        "Bob skips Mon 4 Jan."
    ]
    team.telegram.wait(team.chat, "1 of 1 answered")
    team.telegram.edit(first, "first")
    team.telegram.wait(team.chat, "Ann\nfirst\nsecond\n\nAway: Bob")
    assert team.telegram.to(OWNER) == []


def test_the_link_grants_a_member_nothing_else(team):
    [questions] = team.hears(team.link, chat=ANN)
    answer = team.telegram.say(ANN, "honest work")
    team.telegram.edit(answer, "/remind in 5 min to stretch")
    team.hears(team.link, chat=ANN)
    for how in ({}, {"reply_to": questions}):
        for text in ("/remind in 5 min to eat", "/ask hello", "/start", "/timezone Tokyo", "/jobs", "/nope"):
            team.telegram.say(ANN, text, **how)
        team.telegram.location(ANN, 35.7, 139.7, **how)
        team.telegram.voice(ANN, "transcribe this for me", caption=team.link, **how)
    for how in ({}, {"reply_to": answer}):
        team.telegram.say(ANN, "remind me in 5 min to stretch", **how)
    team.telegram.press(questions, data="jobs:0")
    team.world.settle()

    [_, _, refusal, *reminders] = texts(team.telegram.to(ANN))
    assert refusal.startswith(PRIVATE) and reminders == [NOT_AN_ANSWER.template] * 2
    assert team.world.model.requests == team.world.model.recordings == []
    assert team.world.sql("SELECT * FROM jobs WHERE kind = 'reminder'") == []
    assert len(stored(team)) == 1


def test_the_link_shows_an_outsider_nothing(team):
    assert team.hears(team.link, chat=OUTSIDER)[0].text.startswith(PRIVATE)
    team.hears(f"/allow {OUTSIDER}", chat=OWNER)
    for link in (team.link, "/start standup-999", "/start standup-", "/start standup-" + "9" * 40):
        assert texts(team.hears(link, chat=OUTSIDER)) == ["That is for members of a group with a standup."]


@pytest.mark.parametrize("how", ["left the group", "revoked", "group revoked"])
def test_an_open_private_question_is_no_use_once_the_right_is_gone(team, how):
    [questions] = team.hears(team.link, chat=ANN)
    answer = team.telegram.say(ANN, "honest work")
    team.hears(team.link, chat=ANN)
    if how == "left the group":
        team.telegram.leave(team.chat, ANN, notify=False)
    else:
        team.hears(f"/revoke {ANN if how == 'revoked' else team.chat}", chat=OWNER)

    team.telegram.say(ANN, "more")
    team.telegram.voice(ANN, "and more", reply_to=questions)
    team.telegram.edit(answer, "rude words")
    team.world.settle()
    assert stored(team) == ["honest work"] and team.world.model.recordings == []


def test_something_said_much_later_is_not_published_as_an_answer(team):
    [questions] = team.hears(team.link, chat=OWNER)
    team.at("10:45")
    assert texts(team.hears("how do I tell my team that I quit?", chat=OWNER)) == ["Noted."]
    assert team.hears("on track", chat=OWNER, reply_to=questions) == []
    assert stored(team) == ["on track"]
    assert headings(team.at("11:31")) == ["Standup for Mon 4 Jan: 1 of 3 answered"]


def test_a_guest_may_answer_in_several_messages_for_as_long_as_the_round_is_open(team):
    team.hears(team.link, chat=ANN)
    team.at("10:45")
    assert team.hears("1. login", chat=ANN) == team.hears("2. logout", chat=ANN) == []
    team.at("11:31")
    assert team.hears("unrelated", chat=ANN)[0].text.startswith(PRIVATE)
    assert stored(team) == ["1. login", "2. logout"]


@pytest.mark.parametrize("person", [ANN, OWNER], ids=["a guest", "an allowed user"])
@pytest.mark.parametrize("words", ["/cancel", "Never mind."])
def test_a_private_answer_can_be_called_off(team, person, words):
    team.hears(team.link, chat=person)
    assert team.hears(words, chat=person)[0].text.startswith("OK")
    team.hears("oh well", chat=person)
    assert stored(team) == []


def test_other_private_business_after_the_link_is_not_published(team):
    team.hears("/remind at 9:40am pill", chat=OWNER)
    team.hears(team.link, chat=OWNER)
    team.at("09:40")
    assert texts(team.hears("done", chat=OWNER)) == ["✓ Done"]
    team.hears(team.link, chat=OWNER)
    assert (
        "I read it as: call the lawyer"
        in team.hears("remind me at 5pm to call the lawyer", chat=OWNER)[-1].text
    )
    team.hears("about the divorce", chat=OWNER)
    assert stored(team) == []


def test_an_answer_that_reads_as_a_request_is_one_tap_from_the_digest(team):
    team.hears(team.link, chat=OWNER)
    answer = "Yesterday: API. Today: remind Bob about the release at 3pm."
    offer, *_ = team.hears(answer, chat=OWNER)
    assert "not in the standup's digest" in offer.text and stored(team) == []
    team.tap(offer, "Add it")
    assert stored(team) == [answer]


def test_a_guest_is_asked_one_question_at_a_time_and_no_is_an_answer(team):
    team.hears(team.link, chat=ANN)
    team.command("private", user=ANN)
    assert team.at("2027-01-05T09:00+01:00")[-1].mentions == [BOB]
    first = team.telegram.to(ANN)[-1]
    assert texts(team.hears("login", chat=ANN, reply_to=first)) == ["2/3 What is next?"]
    assert texts(team.hears("logout", chat=ANN)) == ["3/3 What is in your way?"]
    assert team.hears("No", chat=ANN) == []
    assert stored(team) == ["login", "logout", "No"]
