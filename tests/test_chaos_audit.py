"""The chaos run's audit must notice each way of breaking the promise."""

from types import SimpleNamespace

import pytest

from benchmarks.chaos.audit import Audit
from benchmarks.chaos.faults import Blow
from benchmarks.chaos.workload import Item, Sort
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
