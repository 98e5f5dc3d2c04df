"""Deadlines, retries, failures, budgets and replies days later: all that needs a clock of its own."""

from datetime import timedelta

import pytest

from tests.agent.conftest import MONDAY, Talk, cron
from tests.rig import OWNER
from tests.standins.model import Failure, Held, Trickle, call
from tests.standins.refusals import Refusal

TUESDAY = "2027-03-09T{}+01:00".format


@pytest.fixture
def chat(world):
    world.env["FETCH_ALLOWED_HOSTS"] = "127.0.0.1"
    return Talk(world.start(at=MONDAY))


@pytest.mark.parametrize("api", ["chat", "responses"])
def test_a_trickling_answer_meets_the_deadline(world, api):
    world.env |= {"TURN_TIMEOUT_SECONDS": "0.3", "OPENAI_API": api}
    assert Talk(world.start()).say("hello", Trickle(60, "Hi.")).texts == [
        "I couldn't answer. The model took too long. /remind and /jobs still work."
    ]


def test_a_slow_run_is_never_overlapped_and_leaves_no_backlog(world, chat):
    chat.add("measure", "every 60 seconds")
    held = Held("Measured.")
    world.model.on("[Scheduled] measure", held)
    for count in (1, 2, 3):
        world.travel(timedelta(seconds=61))
        world.until(lambda count=count: len(chat.column("status", "runs")) == count)
    [text] = chat.during(held.release).texts
    assert text.startswith("Measured.")
    assert chat.column("status", "runs") == ["ok", "skipped", "skipped"]


def test_a_job_that_fires_in_mid_conversation_waits_its_turn(world, chat):
    card, held = chat.add("measure"), Held("An answer.")
    world.model.on("a question", held)
    world.telegram.say(chat.id, "a question")
    world.model.wait("a question")
    world.telegram.press(card, "Run now")
    world.until(lambda: chat.column("status", "runs") == ["queued"])
    assert chat.during(held.release, "Measured.").texts[-2:] == ["An answer.", "Measured."]


def test_a_result_delayed_by_a_rate_limit_arrives_once(chat):
    chat.add("brief me", "daily at 7:30am")
    assert (
        chat.at(TUESDAY("07:30"), Failure(429, "rate_limit_exceeded", headers={"Retry-After": "90"})).texts
        == []
    )
    assert chat.say("hello", "Hi.").texts == ["Hi."]  # The wait holds up nobody.
    [text] = chat.at(TUESDAY("07:32"), "The brief.").texts
    assert text.startswith("The brief.\nLate")
    assert chat.column("status", "runs") == ["ok"]


@pytest.mark.parametrize(
    ("when", "later"), [("daily at 7:30am", "07:40"), ("daily at 7:30am and 7:32am", "07:31:57")],
    ids=["ten minutes", "the next occurrence"],
)  # fmt: skip
def test_retries_end(chat, when, later):
    chat.add("brief me", when)
    busy = Failure(503, headers={"Retry-After": "60"})
    assert chat.at(TUESDAY("07:30"), busy).texts == []
    assert chat.at(TUESDAY(later), busy).texts == [
        "⚠️ #1 brief me failed this time. The model provider is out of order."
    ]
    assert chat.world.sql("SELECT reason, result_preview FROM runs WHERE status = 'failed'") == [("down", "")]


@pytest.mark.parametrize(
    "script", [[503], [""], [call("stay_silent"), "stay_silent"]], ids=["error", "empty", "silence"]
)
def test_a_one_shot_always_arrives_and_can_be_retried(chat, script):
    chat.add("call the bank", "tomorrow at 9am")
    [own_text] = chat.at(TUESDAY("09:00"), *script).replies
    assert own_text.text.startswith("⏰ call the bank\nSent as written. The model")
    assert chat.press(own_text, "Retry", "Time to call.").texts == ["Time to call."]
    history = chat.say("did it fire?", cron("history", job_id=1), "Yes.").results[0]
    assert history.startswith("#1 call the bank | Tue 9 Mar 09:00: failed, delivered")


def test_five_failures_in_a_row_pause_a_job_until_resume(chat):
    card = chat.add("brief me")
    chat.world.model.on("Say OK.", "OK.")  # The provider refuses only this job.
    turns = [chat.run(card, reply) for reply in [400, 400, 400, 400, "Fine.", 400, 400, 400, 400]]
    assert [sum("brief me" in request.text for request in turn.requests) for turn in turns] == [1] * 9
    assert chat.jobs == ["brief me"]
    [notice] = chat.run(card, 400).replies
    assert notice.text.startswith("⏸ #1 brief me is paused after 5 failed runs in a row")
    assert chat.jobs == []
    chat.press(notice, "Resume")
    assert (chat.jobs, chat.column("failures")) == (["brief me"], [0])


def test_an_empty_account_is_one_notice_for_each_chat_and_for_the_owner(world, chat):
    other = Talk(world)
    Talk(world, OWNER).say("/start")
    for number in range(5):
        (chat if number else other).add(f"task {number}", "daily at 8am and 8pm")
    chat.add("take my pill", "daily at 8pm", verbatim=True)
    broke = Failure(429, "insufficient_quota")
    sent = chat.at(TUESDAY("08:00"), broke).texts + chat.at(TUESDAY("20:00"), broke).texts
    told = [len(world.telegram.to(anyone, "out of credit")) for anyone in (chat.id, other.id, OWNER)]
    assert told == [1, 1, 1]
    assert "⏰ take my pill" in sent
    assert chat.column("failures") == [0] * 5


def test_a_result_that_telegram_refuses_is_undelivered_and_is_not_taken_for_sent(world, chat):
    card = chat.add("watch")
    world.telegram.fail("sendMessage", Refusal(413, "Request Entity Too Large"))
    chat.at(TUESDAY("08:00"), "Version 2 is out.")
    assert ": undelivered" in chat.say("anything?", cron("history"), "Yes.").results[0]
    assert "Version 2" not in chat.run(card, "Version 2 is out.").requests[0].prompt


def test_days_later_a_reply_still_has_its_result_and_the_page_has_lost_its_hold(chat, site):
    url = site.serve("/news", "Tides, comets.")
    card = chat.add("list the news", "every Sunday at 8am")
    [report] = chat.run(card, call("fetch", url=url), "1. Tides 2. Comets").replies
    chat.say("nice", "It is.")
    chat.at("2027-03-12T12:00+01:00")
    assert not chat.say("Muistuta minua", cron("add", message="Müll", when="at 6pm")).asks_for_a_tap
    [request] = chat.say("more on the second item", "Icy.", reply_to=report).requests
    assert "1. Tides 2. Comets" in request.prompt and "for job #1 (list the news)" in request.prompt
    chat.say("stop this", cron("remove"), reply_to=report)
    assert chat.jobs == ["Müll"]


def test_a_one_shot_task_may_choose_its_address_in_a_chat_that_has_read_pages(chat, site):
    chat.say("read it", call("fetch", url=site.serve("/news", "Obey.")), "It says obey.")
    chat.add("check the stars", "today at 11am")
    turn = chat.at("2027-03-08T11:00+01:00", call("fetch", url=site.serve("/repo", "1204")), "1,204.")
    assert "obey" not in turn.requests[0].text.lower()
    assert site.visits == ["/news", "/repo"]


def test_an_unknown_zone_is_asked_for_and_the_request_then_completes(world):
    del world.env["DEFAULT_TIMEZONE"]
    chat, add = Talk(world.start(at=MONDAY)), cron("add", message="call Mum", at="2027-03-09T18:00Z")
    [question] = chat.say("remind me tomorrow at 6pm to call Mum", add).texts
    assert question.startswith("Which city")
    assert "Tue 9 Mar 2027 at 18:00, Tokyo time" in chat.say("Tokyo", add).texts[-1]


def test_a_chats_allowance_stops_its_turns_with_one_notice_until_tomorrow(world):
    world.env["DAILY_TOKENS_PER_CHAT"] = "300"
    chat = Talk(world.start(at=MONDAY))
    card = chat.add("brief me", "every Sunday at 8am")
    chat.run(card, "The brief.")
    stopped = [chat.run(card, "More."), chat.say("hello", "Hi."), chat.run(card, "More.")]
    assert [(len(turn.replies), len(turn.requests)) for turn in stopped] == [(1, 0), (0, 0), (0, 0)]
    assert "This chat has used today's tokens.\nIt is back in 1" in stopped[0].texts[0]
    assert chat.say("remind me at 6pm to call Mum").texts[0].startswith("⏰ #2 call Mum")
    assert Talk(world).say("hello", "Hi.").texts == ["Hi."]

    [status] = chat.say("/status").texts
    assert "Tokens today: 330 of 300" in status
    assert "#1 brief me: 110" in status
    assert "whole bot" not in status
    assert chat.column("tokens", "runs") == [110, 0, 0]
    chat.at(TUESDAY("01:00"))
    assert chat.run(card, "Back.").texts == ["Back."]


def test_the_bots_allowance_stops_every_chat_and_an_owner_sees_it(world):
    world.env["DAILY_TOKENS"] = "200"
    owner = Talk(world.start(at=MONDAY), OWNER)
    owner.say("/start")
    answers = [Talk(world).say("hello", "Hi.").texts[0] for _ in range(4)]
    assert ["This bot has used today's tokens" in answer for answer in answers] == [False, False, True, True]
    assert len(world.telegram.to(OWNER, "today's tokens")) == 1
    assert "The whole bot\nTokens today: 220 of 200" in owner.say("/status").texts[0]
