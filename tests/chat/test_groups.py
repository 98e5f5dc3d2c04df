"""Groups and forums: what the bot hears, where it answers, and who may change what."""

import pytest

from tests.standins.model import call
from tests.standins.refusals import bad_request
from tests.standins.telegram import ADMIN, GROUP, SUPERGROUP, USERNAME

ADA, BOB = 5, 6
NOT_YOURS = "Only the person who made #1, or an admin, can change it."


def states(world):
    return [job.state for job in world.sql("SELECT state FROM jobs ORDER BY id")]


@pytest.mark.parametrize(
    ("privacy_mode", "advice"), [(True, "With privacy mode on"), (False, f"mentions of @{USERNAME}")]
)
def test_the_greeting_says_what_the_bot_can_hear(world, privacy_mode, advice):
    world.telegram.privacy_mode = privacy_mode
    world.start().telegram.add_bot(GROUP)
    world.settle()

    (greeting,) = world.telegram.texts(GROUP)
    assert advice in greeting
    assert f"/ask@{USERNAME}" in greeting


def test_with_privacy_mode_on_a_conversation_runs_on_ask_and_replies(world):
    telegram = world.start().telegram
    world.model.on("capital of Peru", "Lima.")
    world.model.on("and of Chile", "Santiago.")

    question = telegram.say(GROUP, f"/ask@{USERNAME} capital of Peru?", user=ADA)
    first = telegram.wait(GROUP, "Lima.")
    second = telegram.ask(GROUP, "and of Chile?", user=BOB, reply_to=first)

    assert (first.reply_to, second.text) == (question, "Santiago.")
    assert "capital of Peru" in world.model.requests[-1].text


def test_with_privacy_mode_off_only_what_is_addressed_to_the_bot_is_stored_or_answered(world):
    world.telegram.privacy_mode = False
    telegram = world.start().telegram
    chatter = telegram.say(GROUP, "remind me in 5 hours to stretch", user=ADA)
    telegram.say(GROUP, "will do", user=BOB, reply_to=chatter)
    telegram.say(GROUP, "/remind@other_bot in 5 hours to stretch")
    telegram.say(GROUP, f"ask @{USERNAME}_two, or write to me@{USERNAME}")
    telegram.voice(GROUP, "just between us")
    world.settle()
    assert world.sql("SELECT id FROM updates") == []

    telegram.say(GROUP, "/roll 2d6")
    telegram.say(GROUP, f"@{USERNAME.upper()}, what is new?")
    world.settle()

    assert telegram.texts(GROUP) == ["Noted."]
    assert "what is new?" in world.model.requests[0].prompt
    assert USERNAME not in world.model.requests[0].prompt.lower()


def test_a_mention_in_reply_to_someone_brings_their_message_along(world):
    world.telegram.privacy_mode = False
    telegram = world.start().telegram

    telegram.ask(GROUP, f"@{USERNAME}", reply_to=telegram.say(GROUP, "Is Pluto a planet?", user=ADA))

    assert "Is Pluto a planet?" in world.model.requests[0].prompt


def test_each_topic_is_its_own_conversation_and_general_gets_no_topic_id(world):
    telegram = world.start().telegram

    in_topic = telegram.ask(SUPERGROUP, "/ask about ferns", topic=15)
    in_general = telegram.ask(SUPERGROUP, "/ask about cats")
    numbered_general = telegram.ask(SUPERGROUP, "/ask about dogs", message_thread_id=1, is_topic_message=True)

    assert (in_topic.topic, in_general.topic, numbered_general.topic) == (15, None, None)
    assert not telegram.refused
    last = world.model.requests[-1].text
    assert ("about cats" in last, "about ferns" in last) == (True, False)


def test_talk_in_a_topic_that_the_bot_opened_is_not_a_reply_to_the_bot(world):
    world.telegram.privacy_mode = False
    world.start().telegram.say(SUPERGROUP, "lunch, anyone?", topic=15)
    world.settle()

    assert world.telegram.to(SUPERGROUP) == []


def test_a_reply_chain_is_not_a_topic(world):
    telegram = world.start().telegram
    answer = telegram.ask(SUPERGROUP, "/ask about ferns")

    telegram.ask(SUPERGROUP, "/remind in 5 hours to water them", reply_to=answer)
    telegram.ask(SUPERGROUP, "tell me more", reply_to=answer)

    assert world.sql("SELECT thread_id FROM jobs") == [(0,)]
    assert "about ferns" in world.model.requests[-1].text
    assert not [send for send in telegram.calls["sendMessage"] if "message_thread_id" in send.parameters]


def test_an_answer_arrives_even_if_its_question_was_deleted(world):
    world.telegram.delete(world.telegram.say(GROUP, "/ask anything"))

    assert world.start().telegram.wait(GROUP).text == "Noted."


def test_another_member_cannot_change_a_job_by_button_reply_or_agent(world):
    telegram = world.start().telegram
    card = telegram.ask(GROUP, "/remind every day at 9 water the fern", user=ADA)
    before = world.sql("SELECT * FROM jobs")

    for action in ["remove", "pause", "run", "move"]:
        assert telegram.answer_to(telegram.press(card, data=f"job:{action}:1", user=BOB)) == NOT_YOURS
    assert telegram.ask(GROUP, "10am", user=BOB, reply_to=card).text == NOT_YOURS
    assert NOT_YOURS in world.tool(GROUP, user=BOB, action="remove", job_id="1")
    assert NOT_YOURS in world.tool(GROUP, user=BOB, action="update", job_id="1", message="mine now")

    assert world.sql("SELECT * FROM jobs") == before


def test_the_creator_and_any_admin_can_change_a_job(world):
    telegram = world.start().telegram
    telegram.join(GROUP, BOB, admin=True)
    cards = [telegram.ask(GROUP, "/remind in 5 hours to stretch", user=ADA) for _ in range(3)]

    for card, user in zip(cards, [ADA, BOB, ADMIN], strict=True):
        telegram.press(card, "Undo", user=user)
    world.settle()

    assert states(world) == ["removed"] * 3


def test_when_telegram_will_not_say_who_is_an_admin_nobody_is(world):
    telegram = world.start().telegram
    card = telegram.ask(GROUP, "/remind in 5 hours to stretch", user=ADA)
    telegram.fail("getChatMember", bad_request("member list is inaccessible"))
    telegram.fail("getChatAdministrators", bad_request("member list is inaccessible"))

    assert telegram.answer_to(telegram.press(card, "Undo", user=ADMIN)) == NOT_YOURS


def test_an_anonymous_admin_is_an_admin_of_that_chat_and_nothing_more(world):
    world.env["ALLOWED_USERS"] = "1087968824,*"  # The id that all anonymous admins share.
    telegram = world.start().telegram
    telegram.ask(GROUP, "/remind in 5 hours to stretch", user=ADA)

    world.model.on("drop it", call("cron", action="remove", job_id="1"), "")
    assert "Removed #1" in telegram.ask(GROUP, "/ask drop it", anonymous=True).text
    assert "Only this bot's owner" in telegram.ask(GROUP, "/allow 9", anonymous=True).text
    telegram.ask(GROUP, "/standup weekdays at 9:30", anonymous=True)
    telegram.ask(GROUP, "/standup join", anonymous=True)

    assert "Nobody is in yet" in telegram.ask(GROUP, "/standup").text


def test_posting_as_a_channel_makes_nobody_an_admin_or_the_creator_of_anothers_job(world):
    telegram = world.start().telegram
    card = telegram.ask(SUPERGROUP, "/remind every day at 9 water the fern", anonymous=True)
    channel = {"id": -1009, "type": "channel", "title": "News"}

    assert telegram.ask(SUPERGROUP, "10am", reply_to=card, sender_chat=channel).text == NOT_YOURS
