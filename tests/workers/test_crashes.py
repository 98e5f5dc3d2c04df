"""Real processes and real signals. Where only a loop's own behaviour matters, the bot runs in this one."""

import signal
import threading
from datetime import timedelta

import pytest

from tests.rig import OWNER
from tests.standins.chats import TOKEN
from tests.standins.model import API_KEY, Held, call
from tests.standins.refusals import Refusal
from tests.standins.server import PATIENCE, Raw
from tests.standins.telegram import GROUP, Network

REFUSED = "Telegram refused TELEGRAM_BOT_TOKEN"


def assert_no_secrets(process):
    assert TOKEN.partition(":")[2][:12] not in process.log
    assert API_KEY not in process.log


def test_a_kill_at_any_stage_loses_nothing_and_repeats_only_the_send_in_flight(world):
    """Each chat is caught at another stage by the same SIGKILL."""
    confirmed, fired, live, sending, due = GROUP, 2, 3, 4, 5
    telegram, model = world.telegram, world.model
    bot = world.spawn()

    telegram.ask(due, "/remind in 5 hours to stretch")
    lookup = telegram.fail("getChatMember", Network.HANG)
    telegram.say(confirmed, "/ask are you there?")
    model.on("[Scheduled] check on me", check := Held("How is it going?"))
    world.add(fired, message="check on me", at=world.in_seconds(0.2))
    add = call("cron", action="add", message="the fern", when="in 2 days", verbatim=True)
    model.on("mind the fern", add, last_words := Held("It is in hand."))
    telegram.say(live, "mind the fern")
    send = telegram.fail("sendMessage", Network.ACT_THEN_HANG, when=lambda call: call.chat == sending)
    telegram.ask(sending, "hello")
    model.wait("[Scheduled] check on me")
    model.tool_result("mind the fern")
    telegram.until(lambda: lookup.hits and send.hits and not telegram.updates.unconfirmed)
    world.until(lambda: len(world.sql("SELECT id FROM deliveries WHERE state = 'pending'")) == 1)

    bot.crash()
    check.release()
    last_words.release()
    world.start(at=timedelta(hours=6)).settle()

    assert telegram.texts(confirmed) == ["Noted."]
    assert len(telegram.to(fired, "How is it going?")) == 1
    assert [text.splitlines()[0] for text in telegram.texts(live)] == ["⏰ #1 the fern", "It is in hand."]
    assert world.sql("SELECT message FROM jobs") == [("the fern",)]
    assert [request.step for request in model.asked("mind the fern")] == [0, 1, 1]
    assert telegram.texts(sending) == ["Noted.", "Noted."]
    assert len([request for request in model.requests if "hello" in request.prompt]) == 1
    assert len(telegram.to(due, "⏰ stretch\nLate")) == 1
    assert world.sql("SELECT status, delivery FROM runs") == [("ok", "delivered")] * 2


def test_sigterm_waits_for_the_send_in_flight_and_repeats_nothing(world):
    telegram = world.telegram
    bot = world.spawn()
    world.model.on("think hard", thought := Held("Thought it through."))
    telegram.say(7, "think hard")
    world.model.wait("think hard")
    send = telegram.fail("sendMessage", Network.ACT_THEN_HANG)
    telegram.ask(8, "hello")

    bot.send_signal(signal.SIGTERM)
    threading.Timer(0.2, send.lift).start()

    assert bot.wait(PATIENCE) == 0
    assert ("WARNING" in bot.log, "ERROR" in bot.log, "Traceback" in bot.log) == (False, False, False)
    thought.release()
    world.start().settle()
    assert (telegram.texts(7), telegram.texts(8)) == (["Thought it through."], ["Noted."])


def test_a_second_instance_exits_with_one_line_and_leaves_the_first_alone(world):
    world.start()

    second = world.spawn(wait=False)

    assert second.wait(4 * PATIENCE) == 1
    assert second.log == f"Another Cronogram is already running on {world.folder}/cronogram.db.\n"
    assert "No jobs" in world.telegram.ask(7, "/jobs").text
    assert not world.telegram.refused


def test_a_refused_token_ends_the_start_with_one_line(world):
    world.telegram.token = "7001:another"

    bot = world.spawn(wait=False)

    assert bot.wait(4 * PATIENCE) == 1
    (line,) = (each for each in bot.log.splitlines() if " INFO " not in each)
    assert line.startswith(REFUSED)
    assert_no_secrets(bot)


def test_the_bot_waits_for_telegram_at_start_and_exits_when_its_token_is_revoked_never_logging_it(world):
    telegram = world.telegram
    telegram.go_down()
    bot = world.spawn(wait=False)
    world.until(lambda: "Telegram is unreachable" in bot.log, timeout=4 * PATIENCE)
    telegram.come_back()
    telegram.fail("sendMessage", Raw(f"<html>Cannot reach /bot{TOKEN}/sendMessage</html>", 502, "text/html"))
    telegram.fail("sendMessage", Refusal(500, f"No route to /bot{TOKEN}/sendMessage"))
    assert "No jobs" in telegram.ask(OWNER, "/jobs").text

    telegram.token = "7001:another"
    telegram.say(7, "This ends the open poll.")

    assert bot.wait(PATIENCE) == 1
    assert bot.log.splitlines()[-1].startswith(REFUSED)
    assert "No route to" in bot.log
    assert_no_secrets(bot)


def test_the_process_exits_when_one_of_its_loops_dies(world):
    bot = world.spawn()
    world.telegram.fail("getUpdates", Raw('{"ok": true, "result": 42}'))

    world.telegram.say(7, "This ends the open poll.")

    assert bot.wait(PATIENCE) == 1
    assert "a loop died" in bot.log.splitlines()[-1]
    assert_no_secrets(bot)


@pytest.mark.parametrize(
    "step",
    [
        "storage.updates.unhandled",
        "scheduler.firing.next_due",
        "storage.turns.claim",
        "storage.deliveries.ready",
    ],
    ids=["inbox", "ticker", "turns", "sender"],
)
def test_no_loop_can_die_alone(world, monkeypatch, step):
    monkeypatch.setattr(step, lambda *_: 1 / 0)

    with pytest.raises(ExceptionGroup) as ended:
        world.start().until(lambda: False, "the bot to end")

    assert ended.group_contains(ZeroDivisionError)
