"""Buttons and questions outlive the process that made them, so what they carry must stay readable."""

import random

import pytest

from bot.telegram import buttons
from bot.workers.router import ANSWERS, BUTTONS
from tests.talk import MONDAY, Talk

FIRST_RELEASE = (
    *("jobs:0", "job:open:3", "job:skip:3:1799049600", "job:restore:3", "done:7", "retry:7", "answer:5:1"),
    *("snooze:7:10 min", "snooze:7:1 h", "snooze:7:Tomorrow", "fact:3735928559"),
    *("access:allow:-1001234", "access:revoke:8", "standup:join:3", "round:skip:2", "round:away:2"),
)


@pytest.mark.parametrize("data", FIRST_RELEASE)
def test_a_button_that_was_sent_long_ago_is_still_understood(data):
    assert buttons.parse(data, BUTTONS).button("Go")["callback_data"] == data


def test_forged_data_is_either_nothing_or_a_whole_press():
    chance, verbs = random.Random(1), [kind.verb for kind in BUTTONS]
    fields = ["", "1", "-1", "9" * 30, "١", "open", "skip", "1 h", "None", " "]
    for _ in range(2000):
        data = ":".join([chance.choice(verbs), *chance.choices(fields, k=chance.randrange(5))])
        if press := buttons.parse(data, BUTTONS):
            assert buttons.parse(press.button("Go")["callback_data"], BUTTONS) == press


def test_no_two_kinds_of_question_share_a_name():
    assert len({pending.kind for pending in ANSWERS}) == len(ANSWERS)


@pytest.mark.parametrize("damage", ["""payload = '{"event": 5}'""", "kind = 'riddle'"])
def test_a_damaged_question_stops_nothing_else(world, damage):
    me = Talk(world.without_model().start(at=MONDAY))
    question = me.say("remind me to renew the permit")
    world.sql(f"UPDATE questions SET {damage}")
    assert "too old" in me.toast(question, question.keys[0]["text"])
    assert me.say("remind me at 5pm to renew the permit").text.startswith("⏰ #1")
