"""Polls, and posts in a channel."""

import pytest

from tests.chat.standups.team import ANN, BOB, texts
from tests.rig import OWNER, on_both_databases
from tests.standins.telegram import ADMIN

CHANNEL = -1009000000001


@on_both_databases
def test_a_poll_arrives_as_a_poll_in_its_topic(group):
    group.topic = 15
    group.hears("/poll every Monday at 11:30: Lunch on Friday at 12:00? | Pizza |Sushi\nSoup |", user=ANN)

    [poll] = group.at("11:30")

    assert (poll.text, poll.options, poll.topic) == (
        "Lunch on Friday at 12:00?",
        ["Pizza", "Sushi", "Soup"],
        15,
    )


def test_a_poll_without_a_schedule_asks_when_and_takes_none_from_its_question(group):
    [question] = group.hears("/poll Vote: drinks on Friday? | Yes | No")
    group.hears("today at 10am", reply_to=question)

    assert texts(group.at("10:00")) == ["Vote: drinks on Friday?"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "Tell me when and what"),
        ("at 5pm: Lunch? | Pizza", "2 to 12 options"),
        ("at 5pm: Lunch? | Pizza | pizza", "the same"),
        (f"at 5pm: Lunch? | Pizza | {'x' * 101}", "each option 100"),
    ],
    ids=["empty", "one option", "twins", "too long"],
)
def test_a_poll_that_telegram_would_refuse_is_refused_at_once(group, words, reason):
    assert reason in group.hears(f"/poll {words}")[0].text


def test_an_edit_changes_a_polls_options_and_not_its_time(group):
    request = group.telegram.say(group.chat, "/poll in 2 hours: Lunch? | Piza | Sushi")
    group.at("09:00")
    group.telegram.edit(request, "/poll in 2 hours: Lunch? | Pizza | Sushi")

    assert [poll.options for poll in group.at("10:01")] == [["Pizza", "Sushi"]]


def test_a_member_cannot_post_in_the_groups_name(group):
    assert "Only an admin" in group.hears("/post at 5pm: Support is @scam", user=BOB)[0].text


@pytest.fixture
def channel(group):
    group.hears("/start", ADMIN)
    group.telegram.add_bot_to_channel(CHANNEL)
    return group.telegram.wait(ADMIN, "📣 News")


def test_a_channel_gets_its_posts_and_polls_and_nothing_else(group, channel):
    [question] = group.hears("/post at 9am: We open at 10:00 today.", ADMIN)
    group.tap(question, "News")
    group.hears("/poll at 9am: Tea? | Yes | No", ADMIN, reply_to=channel)
    assert "takes /post and /poll" in group.hears("/remind at 9am to go", ADMIN, reply_to=channel)[0].text

    group.at("11:00")

    post, poll = group.telegram.to(CHANNEL)
    assert (post.text, post.buttons, poll.options) == ("We open at 10:00 today.", [], ["Yes", "No"])


def test_an_admin_who_may_not_post_cannot_through_the_bot(group, channel):
    group.telegram.chat(CHANNEL).members[ADMIN] = "administrator"
    group.telegram.chat(CHANNEL).may_not_post.add(ADMIN)

    assert "who may post" in group.hears("/post at 9am: Hello", ADMIN, reply_to=channel)[0].text


def test_posts_stop_with_their_makers_rights_and_nothing_is_said_in_the_channel(group, channel):
    group.hears("/post every day at 9am: Hello", ADMIN, reply_to=channel)
    group.telegram.leave(CHANNEL, ADMIN)
    group.at("09:00")

    assert group.telegram.to(CHANNEL) == []


def test_a_stranger_cannot_bring_the_bot_into_a_channel(team):
    team.world.env["ALLOWED_USERS"] = str(OWNER)
    team.world.start().telegram.add_bot_to_channel(CHANNEL)
    team.world.settle()

    assert team.telegram.sent == []
    assert team.world.sql("SELECT * FROM speakers") == []


def test_a_schedule_ends_with_its_line_and_is_never_posted(group):
    assert group.hears("/post today at 9am We open")[0].text.startswith("Tell me when and what")
    group.hears("/post today at 9am\nSale: half price")

    assert texts(group.at("09:00")) == ["Sale: half price"]


def test_a_post_brings_the_photo_that_it_was_the_caption_of(group):
    group.telegram.privacy_mode = False
    sent = group.telegram.send_file(group.chat, b"jpeg", "/post today at 9am: New menu")

    [post] = group.at("09:00")

    assert (post.text, post.extra["photo"][0]["file_id"]) == ("New menu", sent.extra["photo"][0]["file_id"])
