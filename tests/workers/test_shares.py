"""What is due outranks chatter, and nobody's flood takes more than a share of the sender or the inbox."""

import random
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.telegram.pacing import Pacer
from storage.models import Lane
from tests.rig import OWNER, on_both_databases
from tests.standins.limits import Pace
from tests.standins.telegram import ADMIN, GROUP, Network

FLOODER = 55


@on_both_databases
def test_a_members_flood_holds_up_neither_a_reminder_nor_another_member(world):
    telegram = world.with_real_pacing().start().telegram
    telegram.ask(GROUP, "/remind in 5 hours start the call")
    for _ in range(80):
        telegram.say(GROUP, "/help", user=FLOODER)
    world.settle(timeout=30)

    assert "#1 start the call" in telegram.ask(GROUP, "/jobs", user=5).text
    world.sql("UPDATE jobs SET next_at = next_at - 5 * 3600")
    telegram.wait(GROUP, ": start the call")

    states = dict(world.sql("SELECT state, count(*) FROM deliveries WHERE asker_id = 55 GROUP BY state"))
    assert (states["delivered"], states["pending"] <= 51, telegram.floods) == (14, True, 0)


@pytest.mark.parametrize("allowed", [str(OWNER), f"{OWNER},*"], ids=["closed", "open to all"])
def test_a_reminder_passes_the_answers_that_a_crowd_awaits(world, allowed, monkeypatch):
    monkeypatch.setattr("bot.app.GRACE_SECONDS", 0)
    world.env["ALLOWED_USERS"] = allowed
    telegram = world.start(at="2027-03-08T07:00Z").telegram
    telegram.ask(OWNER, "/remind at 9am take the pill")
    jam = telegram.fail("sendMessage", Network.HANG, times=None)
    for person in range(100, 160):
        telegram.say(person, "/help")
    world.until(lambda: len(world.sql("SELECT id FROM updates WHERE event IS NULL")) == 61)
    world.restart("2027-03-08T08:00Z").until(lambda: world.sql("SELECT id FROM runs"))
    world.stop()
    jam.when = lambda call: False
    telegram.sent.clear()

    world.with_real_pacing().start()

    assert telegram.sent.index(telegram.wait(OWNER, "⏰ take the pill")) < 12


def test_an_owner_is_answered_before_a_crowd_that_wrote_first(world, monkeypatch):
    monkeypatch.setattr("bot.workers.inbox.MOST_CHATS_AT_ONCE", 5)
    telegram = world.start().telegram
    stuck = telegram.fail("getChatMember", Network.HANG, times=None)
    for group in range(-110, -100):
        telegram.say(group, "/forget", user=5)
    telegram.until(lambda: len(stuck.hits) >= 5)
    telegram.say(7, "/jobs")

    assert "No jobs" in telegram.ask(OWNER, "/jobs").text
    assert not telegram.to(7)


@pytest.mark.parametrize("chat", [7, GROUP], ids=["private", "group"])
def test_however_much_chatter_there_is_a_reminder_finds_room_within_the_chats_limit(chat, monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr("bot.telegram.pacing.time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr("tests.standins.limits.time", SimpleNamespace(time=lambda: clock.now))
    chance, pacer, limits, answered = random.Random(20), Pacer(30), Pace(), 0

    for step in range(6000):
        clock.now += 0.1
        if step % 160 == 159:
            assert pacer.reserve(chat, Lane.DUE) == 0
            limits.admit(chat)  # Raises the 429.
        if not pacer.reserve(chat, chance.choice([Lane.ANSWER, Lane.MENTIONS]), chance.randrange(3)):
            limits.admit(chat)
            answered += 1

    assert answered > 150


@on_both_databases
def test_a_large_roster_is_notified_five_to_a_message_and_a_reply_to_any_is_an_answer(world):
    telegram, members = world.start(at="2027-03-08T07:00Z").telegram, list(range(101, 113))
    card = telegram.ask(GROUP, "/standup weekdays at 9:30")
    for member in members:
        telegram.press(card, "Join", user=member)

    world.jump("2027-03-08T08:30Z").settle()

    prompt, *calls = messages = telegram.to(GROUP, after=card)
    assert [message.mentions for message in messages] == [members[:5], members[5:10], members[10:]]
    assert [message.notified for message in messages] == [members[:5], members[5:10], members[10:]]
    assert "User112" in prompt.text
    assert {call.reply_to for call in calls} == {prompt}
    answer = telegram.say(GROUP, "Shipped it", user=112, reply_to=calls[-1])
    telegram.until(lambda: answer.reactions)


def test_a_huge_rosters_mentions_delay_no_reminder(world):
    telegram = world.start(at="2027-03-08T07:00Z").telegram
    telegram.ask(GROUP, "/remind at 9:30am start the call", user=ADMIN)
    card = telegram.ask(GROUP, "/standup weekdays at 9:30")
    world.settle()
    names = " ".join(f"@member{number}" for number in range(150))
    world.sql("UPDATE jobs SET message = :names, next_at = next_at - 10 WHERE number = 1", names=names)
    world.jump(None)

    world.with_real_pacing().jump("2027-03-08T08:29:55Z").settle()
    assert len(telegram.to(GROUP, after=card)) == 1 + 14
    world.sql("UPDATE jobs SET next_at = next_at - 5")
    telegram.wait(GROUP, "Standup for")

    for _ in range(2):
        world.jump(timedelta(seconds=62)).settle()
    assert {whom for m in telegram.to(GROUP, after=card) for whom in m.notified} >= set(names.split())
    assert telegram.floods == 0
