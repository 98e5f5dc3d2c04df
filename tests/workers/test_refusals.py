"""No answer from Telegram silences a chat for good, and no message blocks its chat for good."""

from datetime import timedelta

import pytest

from tests.rig import on_both_databases
from tests.standins.chats import BOT
from tests.standins.refusals import Refusal, bad_request, too_many_requests
from tests.standins.server import Raw
from tests.standins.telegram import GROUP, SUPERGROUP

MORNING, NINE = "2027-03-08T07:00Z", "2027-03-08T08:00Z"
LATE = "Late: this was due Mon 8 Mar 09:00 (Berlin time)."


def refuse(world, effect, containing=""):
    return world.telegram.fail("sendMessage", effect, times=None, when=lambda call: containing in call.text)


@on_both_databases
def test_a_muted_group_is_tried_ever_more_rarely_at_no_cost_in_tokens(world):
    world.start(at=MORNING).add(GROUP, message="the report", cron_expr="0 * * * *")
    world.model.on("[Scheduled] the report", "All is well.")
    world.settle()
    muted = refuse(world, bad_request("not enough rights to send text messages to the chat"))
    world.jump(NINE).settle()

    tries = []
    for minutes in (1.1, 1.1, 1.1, 300):
        world.jump(timedelta(minutes=minutes)).settle()
        tries.append(len(muted.hits))
    assert (tries, len(world.model.asked("[Scheduled] the report"))) == ([2, 2, 3, 4], 1)

    muted.lift()
    world.jump(timedelta(hours=4)).settle()

    assert world.telegram.to(GROUP, "All is well.")[0].text == f"All is well.\n{LATE}"
    assert world.sql("SELECT state FROM jobs") == [("active",)]


def test_a_return_that_telegram_never_reported_is_found_out_in_silence(world):
    card = world.start(at=MORNING).telegram.ask(7, "/remind tomorrow at 9am water the fern")
    world.telegram.block(7)
    world.jump(NINE).settle()
    world.telegram.chat(7).members[BOT["id"]] = "member"

    world.jump(timedelta(hours=5)).settle()
    world.jump("2027-03-09T08:00Z").settle()

    assert world.telegram.texts(7, after=card) == ["⏰ water the fern"]


def test_a_chat_that_was_suspended_with_no_probe_gets_one(world):
    world.start(at=MORNING).telegram.ask(7, "/remind at 9am water the fern")
    world.settle()
    world.sql("UPDATE chats SET suspended = 'unreachable'")
    world.sql("UPDATE jobs SET state = 'suspended'")

    world.jump(NINE).jump(timedelta(minutes=2))

    world.telegram.wait(7, f"⏰ water the fern\n{LATE}")


def test_an_answer_that_met_a_passing_refusal_arrives(world):
    world.start().telegram.fail("sendMessage", bad_request("CHAT_WRITE_FORBIDDEN"))
    world.telegram.say(GROUP, "/remind in 5 hours water the fern")

    world.jump(timedelta(minutes=2))

    world.telegram.wait(GROUP, "#1 water the fern")


def test_a_refusal_in_new_words_loses_no_one_shot(world):
    world.start(at=MORNING).telegram.ask(7, "/remind at 9am water the fern")
    world.settle()
    closed = refuse(world, bad_request("SOMETHING_NEW"))
    world.jump(NINE).jump(timedelta(hours=1)).settle()

    closed.lift()
    world.jump(timedelta(hours=1))

    world.telegram.wait(7, f"⏰ water the fern\n{LATE}")


def test_a_one_shot_waits_for_its_chat_longer_than_history_is_kept(world):
    world.start(at=MORNING).telegram.ask(7, "/remind at 9am water the fern")
    world.telegram.ask(7, "/remind at 9am feed the cat")
    world.telegram.block(7, notify=False)
    world.jump(NINE).jump(timedelta(days=90)).jump(None).settle()

    world.telegram.unblock(7)

    world.telegram.wait(7, f"⏰ feed the cat\n{LATE}")


@on_both_databases
def test_closed_topics_lose_no_reminder_and_hold_up_no_open_one(world):
    telegram = world.start(at=MORNING).telegram
    telegram.ask(SUPERGROUP, "/remind at 9am water the fern", topic=15)
    card = telegram.ask(SUPERGROUP, "/remind at 9:30am feed the cat", topic=16)
    closed = refuse(world, bad_request("TOPIC_CLOSED"), "fern")
    world.jump(NINE).jump("2027-03-08T08:30Z").settle()

    closed.lift()
    world.jump(timedelta(hours=1)).settle()

    assert [(m.topic, m.text.partition(": ")[2]) for m in telegram.to(SUPERGROUP, after=card)] == [
        (16, "feed the cat"),
        (15, f"water the fern\n{LATE}"),
    ]


def test_reminders_that_waited_for_a_topic_arrive_together_and_in_order(world):
    telegram = world.start(at=MORNING).telegram
    telegram.ask(SUPERGROUP, "/remind at 9am water the fern", topic=15)
    card = telegram.ask(SUPERGROUP, "/remind at 9:30am feed the cat", topic=15)
    closed = refuse(world, bad_request("TOPIC_CLOSED"))
    world.jump(NINE).jump("2027-03-08T08:15Z").jump("2027-03-08T08:30Z").settle()

    closed.lift()
    world.jump(timedelta(minutes=10)).settle()

    sent = telegram.texts(SUPERGROUP, after=card)
    assert [text.partition("\n")[0].partition(": ")[2] for text in sent] == ["water the fern", "feed the cat"]


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal(413, "Request Entity Too Large"),
        Raw("<html>Too large</html>", 413, "text/html"),
        Refusal(422, "No"),
    ],
    ids=["413", "413 from a proxy", "unlisted"],
)
def test_a_message_that_is_always_refused_is_given_up_with_a_notice(world, refusal):
    world.start(at=MORNING).telegram.ask(7, "/remind at 9am water the fern")
    card = world.telegram.ask(7, "/remind at 9am feed the cat")
    refuse(world, refusal, "fern")

    world.jump(NINE).settle()

    assert sorted(text[:19] for text in world.telegram.texts(7, after=card)) == [
        "⏰ feed the cat",
        "⚠️ Telegram refused",
    ]
    assert world.sql("SELECT delivery FROM runs ORDER BY id") == [("undelivered",), ("delivered",)]


def test_a_message_that_always_looks_like_an_outage_steps_aside_and_is_not_lost(world, monkeypatch):
    monkeypatch.setattr("bot.workers.settling.FIRST_PAUSE", 0.002)
    telegram = world.start(at=MORNING).telegram
    for chore in ("water the fern", "feed the cat", "walk the dog"):
        card = telegram.ask(7, f"/remind at 9am {chore}")
    broken = refuse(world, Refusal(500, "Internal Server Error"), "fern")

    world.jump(NINE).telegram.until(lambda: broken.hits)
    world.restart(timedelta(minutes=3)).telegram.wait(7, "⏰ walk the dog", after=card)
    world.until(lambda: ("undelivered",) in world.sql("SELECT delivery FROM runs"))
    broken.lift()
    world.jump(timedelta(minutes=2)).settle()

    assert [text.partition("\n")[0] for text in telegram.texts(7, after=card)] == [
        "⏰ feed the cat",
        "⏰ walk the dog",
        "⏰ water the fern",
    ]


def test_lateness_is_marked_once_whatever_caused_it_and_whatever_the_text_says(world):
    card = world.start(at=MORNING).telegram.ask(7, "/remind at 9am Late: the rent")
    held = world.telegram.fail("sendMessage", too_many_requests(3600))
    world.jump("2027-03-08T08:05Z").telegram.until(lambda: held.hits)

    world.jump(timedelta(minutes=61)).settle()

    assert world.telegram.texts(7, after=card) == [f"⏰ Late: the rent\n{LATE}"]


def test_a_late_message_with_no_room_for_the_note_is_followed_by_it(world):
    card = world.start(at=MORNING).add(7, message="the report", cron_expr="0 9 * * *")
    world.model.on("[Scheduled] the report", "x" * 4090)

    world.jump("2027-03-08T08:05Z").settle()

    assert world.telegram.texts(7, after=card) == ["x" * 4090, LATE]


def test_a_waiting_message_with_damaged_formatting_and_zone_still_arrives(world):
    card = world.start(at=MORNING).telegram.ask(7, "/remind at 9am water the fern")
    held = world.telegram.fail("sendMessage", too_many_requests(60))
    world.jump(NINE).telegram.until(lambda: held.hits)
    world.settle()
    world.sql("UPDATE deliveries SET entities = '[{}]'")
    world.sql("UPDATE runs SET zone = 'Nowhere/Land'")

    world.jump("2027-03-08T10:00Z").settle()

    assert world.telegram.texts(7, after=card) == ["⏰ water the fern\nLate: this was due 2 h ago."]


@pytest.mark.parametrize(
    "answer",
    [Raw("No route", 404, "text/plain"), Raw("<h1>Sign in</h1>", 401, "text/html"), Raw('{"state": "down"}')],
    ids=["404", "401", "other JSON"],
)
def test_a_proxys_own_answer_is_an_outage_for_every_call(world, answer):
    world.start(at=MORNING)
    faults = [world.telegram.fail(method, answer) for method in ("getUpdates", "getChatMember")]
    assert "Weekdays" in world.telegram.ask(GROUP, f"/standup@{BOT['username']} weekdays at 9am").text
    assert all(fault.hits for fault in faults)
