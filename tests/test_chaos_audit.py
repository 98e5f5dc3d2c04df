"""The chaos run's audit must notice each way of breaking the promise."""

from types import SimpleNamespace
from unittest import mock

import pytest

from benchmarks.chaos import clock, flood, people
from benchmarks.chaos.audit import Audit, Received
from benchmarks.chaos.faults import Blow
from benchmarks.chaos.workload import SCRIPTS, Item, Sort
from tests.standins.chats import BOT, Message

FIRST, SECOND = "zq00001", "zq00002"
REMINDERS = [Item(FIRST, Sort.REMINDER, 7, None, [10]), Item(SECOND, Sort.REMINDER, 7, None, [11])]
KILL = Blow("kill", 60, 60.1)


@pytest.mark.parametrize(
    ("received", "violations"),
    [
        pytest.param([(7, FIRST, 10), (7, SECOND, 11)], [], id="all is well"),
        pytest.param([(7, FIRST, 10)], ["lost"], id="lost"),
        pytest.param([(7, FIRST, 10), (8, SECOND, 11)], ["wrong chat", "lost"], id="wrong chat"),
        pytest.param([(7, SECOND, 11), (7, FIRST, 12)], ["out of order"], id="out of order"),
        pytest.param([(7, FIRST, 9), (7, SECOND, 11)], ["early"], id="early"),
        pytest.param([(7, FIRST, 10), (7, SECOND, 11), (7, f"{SECOND}!", 12)], ["done twice"], id="twice"),
        pytest.param([(7, FIRST, 10), (7, SECOND, 59), (7, SECOND, 61)], [], id="in flight at the kill"),
        pytest.param(
            [(7, FIRST, 10), (7, SECOND, 11), (7, SECOND, 61)], ["unexplained repeat"], id="sent long before"
        ),
        pytest.param(
            [(7, FIRST, 58), (7, SECOND, 59), (7, FIRST, 61)], ["unexplained repeat"], id="not the latest"
        ),
    ],
)
def test_one_shots(received, violations):
    sent = [Message(0, chat, BOT, text, at=at) for chat, text, at in received]

    assert list(Audit(REMINDERS, sent, [], [KILL], []).violations) == violations


@pytest.mark.parametrize(
    ("runs", "note", "violations"),
    [
        pytest.param([(10, 0, "skipped"), (12, 1, "ok")], "1 more was missed.", [], id="accounted for"),
        pytest.param([(10, 0, "skipped"), (12, 1, "ok")], "", ["lost"], id="merged without a word"),
        pytest.param([(10, 0, "skipped"), (14, 0, "ok")], "", ["lost"], id="passed over"),
        pytest.param([(10, 0, "ok"), (12, 1, "skipped")], "", ["lost"], id="last one skipped"),
    ],
)
def test_a_series(runs, note, violations):
    series = Item(FIRST, Sort.TASK_SERIES, 7, None, [10, 12, 14], job_id=1)
    previews = {"ok": FIRST, "skipped": "Still in hand"}
    rows = [
        SimpleNamespace(job_id=1, due_at=due, missed=missed, status=status, result_preview=previews[status])
        for due, missed, status in runs
    ]
    sent = [Message(0, 7, BOT, f"{FIRST}\n{note}", at=15)]

    assert list(Audit([series], sent, rows, [], []).violations) == violations


CARD, ROSTER = (f"#1 water {FIRST}", "Undo"), ("User11, User12, User13", "Join")
PROMPT = "Reply to this message by 11:30.", "Skip today"
ANSWERS = [f"finished {FIRST}/{user}" for user in people.MEMBERS]


def digest(answers):
    return "\n".join(["3 of 3 answered", *answers]), None


@pytest.mark.parametrize(
    ("sort", "chat", "violations"),
    [
        pytest.param(Sort.DONE, [CARD, (f"⏰ {FIRST}\n✓ Done", None)], [], id="done"),
        pytest.param(Sort.DONE, [CARD, (f"⏰ {FIRST}", "Done")], ["lost"], id="tap lost"),
        pytest.param(Sort.SNOOZE, [CARD, (f"⏰ {FIRST} 💤", None), (f"#2 {FIRST}", None)], [], id="snoozed"),
        pytest.param(
            Sort.SNOOZE,
            [CARD, (f"⏰ {FIRST} 💤", None), (f"#2 {FIRST}\n#3 {FIRST}", None)],
            ["lost"],
            id="two snoozes",
        ),
        pytest.param(Sort.STANDUP, [ROSTER, PROMPT, digest(ANSWERS)], [], id="a round"),
        pytest.param(Sort.STANDUP, [ROSTER, PROMPT], ["lost"], id="no digest"),
        pytest.param(Sort.STANDUP, [ROSTER, PROMPT, digest(ANSWERS[1:])], ["lost"], id="answer lost"),
        pytest.param(Sort.STANDUP, [ROSTER, PROMPT, digest(ANSWERS * 2)], ["lost"], id="answers twice"),
        pytest.param(
            Sort.STANDUP,
            [ROSTER, PROMPT, digest(ANSWERS), digest(ANSWERS[:1])],
            ["done twice"],
            id="two digests",
        ),
    ],
)
def test_what_people_tap_and_answer(sort, chat, violations):
    item, sent = Item(FIRST, sort, 7, None, [10]), Received()
    next(SCRIPTS[sort](mock.Mock(), item))
    for number, (text, label) in enumerate(chat):
        message = Message(number, 7, BOT, f"before edit {number}")
        sent.append(message)
        message.text, message.markup = text, {"inline_keyboard": [[{"text": label}]]} if label else {}

    assert list(Audit([item], sent).violations) == violations


@pytest.mark.parametrize(
    ("received", "violations"),
    [
        pytest.param([("\nLate: ", 90_000), ("", 1000), ("", 2000)], [], id="again at its true time"),
        pytest.param([("\nLate: ", 90_000), ("", 2000)], ["lost"], id="spent on the wrong clock"),
        pytest.param([("", 1000), ("", 1001), ("", 2000)], ["done twice"], id="repeated by a step back"),
        pytest.param([("", 500), ("", 1000), ("", 2000)], ["early"], id="off its time without a word"),
    ],
)
def test_steps_of_the_clock(received, violations):
    series = Item(FIRST, Sort.REMINDER_SERIES, 7, None, [1000, 2000])
    sent = [Message(0, 7, BOT, FIRST + note, at=at) for note, at in received]

    assert list(clock.audit([series], sent)) == violations


@pytest.mark.parametrize(
    ("slow", "in_group", "is_delayed"), [(0, 0.1, False), (3, 0.1, True), (0, 1.5, True)]
)
def test_a_flood_is_held_to_its_target(slow, in_group, is_delayed):
    late = [0.02] * (100 - slow) + [1.5] * slow
    assert flood.is_delayed(late, in_group, holds_to_target=True) == is_delayed


@pytest.mark.parametrize(("again_at", "violations"), [(61, []), (59.5, ["unexplained repeat"])])
def test_a_repeat_that_a_tap_has_changed_needs_a_fault_too(again_at, violations):
    item, sent = Item(FIRST, Sort.DONE, 7, None, [10], shows=["✓ Done"]), Received()
    sent.append(Message(1, 7, BOT, f"⏰ {FIRST}", at=59))
    sent.append(Message(2, 7, BOT, f"⏰ {FIRST}\n✓ Done", at=again_at))

    assert list(Audit([item], sent, blows=[KILL]).violations) == violations
