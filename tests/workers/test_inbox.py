"""An update is stored before it is confirmed, has its effect once, and cannot stop the bot."""

import contextlib
import sqlite3
import time

import pytest

from bot.views.agenda import EveryMorning
from bot.workers import router
from tests.rig import on_both_databases
from tests.standins.model import Held, call
from tests.standins.refusals import conflict
from tests.standins.telegram import GROUP, Network

STICKER = {
    "file_id": "s", "file_unique_id": "s", "type": "regular", "width": 1, "height": 1,
    "is_animated": False, "is_video": False,
}  # fmt: skip


def message_in(chat, **fields):
    sender = {"id": 7, "is_bot": False, "first_name": "Ada"}
    return {"message_id": 90, "date": int(time.time()), "chat": chat, "from": sender} | fields


def job_messages(world):
    return [job.message for job in world.sql("SELECT message FROM jobs WHERE state = 'active' ORDER BY id")]


def test_an_update_is_not_confirmed_until_it_is_stored(world):
    world.start()
    with contextlib.closing(sqlite3.connect(world.folder / "cronogram.db")) as database:
        database.execute("BEGIN IMMEDIATE")  # The bot cannot write now.
        world.telegram.say(7, "/jobs")
        with pytest.raises(AssertionError, match="Waited"):
            world.telegram.until(lambda: not world.telegram.updates.unconfirmed, timeout=0.3)

    world.telegram.wait(7, "No jobs")
    world.telegram.until(lambda: not world.telegram.updates.unconfirmed)


@on_both_databases
def test_a_repeated_update_has_no_second_effect_even_after_a_restart(world):
    world.start()
    request = message_in(world.telegram.chat(7).wire(), text="/remind in 5 hours to stretch")
    update = world.telegram.updates.push("message", request)
    world.telegram.updates.repeat(update)
    world.settle()
    world.stop()

    world.telegram.updates.repeat(update)
    world.start().settle()

    assert job_messages(world) == ["stretch"]
    assert len(world.telegram.to(7)) == 1


def test_update_ids_may_start_again_lower_after_a_quiet_time(world, monkeypatch):
    monkeypatch.setattr("bot.workers.receiving.POLL_SECONDS", 0.05)
    telegram = world.start().telegram
    telegram.ask(7, "/jobs")
    world.settle()
    polls = len(telegram.calls["getUpdates"])
    telegram.until(lambda: len(telegram.calls["getUpdates"]) > polls)

    telegram.go_down()  # So that it arrives between two polls.
    telegram.updates.repeat({"update_id": 12, "message": message_in(telegram.chat(7).wire(), text="/help")})
    telegram.come_back()

    telegram.wait(7, "Commands")


@on_both_databases
def test_a_chats_updates_are_handled_in_order_and_a_stuck_chat_holds_up_no_other(world):
    telegram = world.start().telegram
    stuck = telegram.fail("getChatMember", Network.HANG)
    telegram.say(GROUP, "/ask first")
    telegram.say(GROUP, "/remind in 5 hours to stretch")
    telegram.until(lambda: stuck.hits)

    telegram.ask(7, "/jobs")
    assert job_messages(world) == []
    stuck.lift()

    telegram.wait(GROUP, "#1 stretch")


def test_a_request_that_waited_out_downtime_counts_from_when_it_was_written(world):
    world.travel("2027-03-08T09:00:30Z")
    world.telegram.say(7, "/remind in 10 minutes to check the oven")

    world.start(at="2027-03-08T12:00Z")

    world.telegram.wait(7, "Late: this was due Mon 8 Mar 10:10")


@pytest.mark.parametrize(
    "reason",
    ["terminated by other getUpdates request", "can't use getUpdates method while webhook is active"],
    ids=["poller", "webhook"],
)
def test_polling_outlasts_a_rival_and_names_it(world, caplog, reason):
    world.telegram.fail("getUpdates", conflict(reason))

    assert "No jobs" in world.start().telegram.ask(7, "/jobs").text
    assert "another program is using this bot's token" in caplog.text


def test_polling_outlasts_an_outage(world):
    telegram = world.start().telegram
    telegram.go_down()
    asked = telegram.say(7, "/help")

    telegram.come_back()

    telegram.wait(7, "Commands", after=asked)


def test_updates_that_are_unreadable_or_not_for_the_bot_are_passed_over(world):
    telegram = world.start().telegram
    private, channel = telegram.chat(7).wire(), {"id": -1009, "type": "channel", "title": "News"}
    request = {"text": "/remind in 5 hours to stretch"}
    odd = [
        ("channel_post", message_in(channel, **request)),
        ("business_message", message_in(private, **request)),
        ("guest_message", message_in(private, **request)),
        ("something_new", {"chat": private}),
        ("message", {"text": "no chat, no date"}),
        ("message", message_in(private, voice={"file_id": "and nothing else"})),
        ("message", message_in(private, pinned_message=message_in(private, **request))),
        ("edited_message", message_in(private, location={"latitude": 52.5, "longitude": 13.4})),
        ("callback_query", {"id": "1", "from": telegram.user(7), "chat_instance": "1", "data": "jobs:0"}),
    ]
    for number, (kind, content) in enumerate(odd):
        telegram.updates.repeat({"update_id": number, kind: content})

    telegram.ask(7, "/jobs")
    world.settle()

    assert [text.partition(".")[0] for text in telegram.texts(7)] == ["No jobs here yet"]
    assert len(world.sql("SELECT id FROM updates")) == 1


def test_what_has_no_words_costs_no_model_call(world):
    telegram = world.start().telegram
    answer = telegram.ask(7, "", sticker=STICKER)
    telegram.ask(7, "", sticker=STICKER, reply_to=answer)
    telegram.ask(7, "/ask")
    telegram.ask(7, "/frobnicate")

    assert telegram.texts(7) == [
        "When shall I remind you of this?",
        "I can read text and voice notes.",
        "Put your question after /ask.",
        "I don't know that command. /help lists mine.",
    ]
    assert not world.model.requests


def test_a_command_is_read_as_people_type_it(world):
    world.start()
    openings = ["/REMIND ", "/remind\n", "/remind\u00a0", "/remind: ", "/Remind@Cronogram_Test_Bot, "]

    for opening in openings:
        world.telegram.ask(7, f"{opening}in 5 hours to stretch")

    assert job_messages(world) == ["stretch"] * 5
    assert not world.model.requests


def test_a_forwarded_command_is_not_obeyed(world):
    world.start()
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Eve"}

    assert world.telegram.ask(7, "/new", forward_origin=origin).text == "Noted."


@on_both_databases
def test_nul_and_lone_surrogates_are_dropped_wherever_they_come(world):
    telegram = world.start().telegram
    telegram.user(5, first_name="A\0d\ud83da")
    telegram.chat(GROUP).title = "Te\0am \udc00"

    card = telegram.ask(GROUP, "/remind in 5 hours to str\0et\ud83dch", user=5)
    toast = telegram.answer_to(telegram.press(card, data="job:\0\ud83d:1"))

    assert world.sql("SELECT message, addressee FROM jobs") == [("stretch", "Ada")]
    assert toast == "That button no longer works."


@on_both_databases
def test_forged_button_data_changes_nothing_and_is_always_answered(world):
    telegram = world.start().telegram
    telegram.ask(8, "/remind in 5 hours to stretch")
    own = telegram.ask(7, "/help")
    arguments = ["", ":", ":1", ":remove:1", ":1:0", ":allow:7", ":²:-1", f":{10**30}:{10**30}", ":1:1:1:1"]

    # That one takes no values, so it cannot be forged.
    verbs = [*(press.verb for press in router.BUTTONS if press is not EveryMorning), "x"]

    presses = [telegram.press(own, data=verb + rest) for verb in verbs for rest in arguments]

    for press in presses:
        assert "went wrong" not in telegram.answer_to(press), press.query["data"]
    assert job_messages(world) == ["stretch"]
    assert len(telegram.to(8)) == 1


@on_both_databases
def test_a_handler_that_fails_changes_nothing_and_says_so(world, monkeypatch):
    def half_done(scene):
        router.COMMANDS["remind"](scene)
        raise ZeroDivisionError

    monkeypatch.setitem(router.COMMANDS, "broken", half_done)
    world.start()

    assert "nothing was changed" in world.telegram.ask(7, "/broken in 5 hours to stretch").text
    assert "No jobs" in world.telegram.ask(7, "/jobs").text


def test_editing_a_voice_notes_caption_does_not_run_it_again(world):
    world.start()
    world.model.on("stretch", call("cron", action="add", message="stretch", when="in 5 hours"), "")
    note = world.telegram.voice(7, "remind me in 5 hours to stretch")
    world.settle()

    world.telegram.edit(note, "a caption")
    world.settle()

    assert (len(world.model.recordings), job_messages(world)) == (1, ["stretch"])


def test_voice_notes_count_against_the_daily_allowance(world):
    world.env["DAILY_TOKENS_PER_CHAT"] = "1000"
    telegram = world.start().telegram
    telegram.voice(7, "a long story", duration=100)
    world.settle()

    telegram.voice(7, "and another")

    telegram.wait(7, "Today's tokens are used up")
    assert len(world.model.recordings) == 1


def test_a_flood_from_one_chat_is_bounded_and_told_once(world, monkeypatch):
    monkeypatch.setattr("bot.workers.reception.MOST_BACKLOG", 10)
    telegram = world.start().telegram
    world.model.on("spam", answer := Held("Answered."))
    for _ in range(30):
        telegram.say(7, "spam")

    assert "No jobs" in telegram.ask(8, "/jobs").text
    world.until(lambda: len(world.sql("SELECT id FROM updates WHERE event IS NULL")) == 31)
    answer.release()
    world.settle()

    assert (len(telegram.to(7, "Too many messages")), len(telegram.to(7, "Answered."))) == (1, 10)
    assert "No jobs" in telegram.ask(7, "/jobs").text
