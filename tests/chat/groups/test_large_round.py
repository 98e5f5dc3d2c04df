"""A very large team, under Telegram's real limits."""

import statistics
import time
from datetime import timedelta
from types import SimpleNamespace

from tests.chat.standups.team import ANN

MEMBERS = {ANN, *range(10_001, 12_000)}


def test_a_round_of_2000_calls_everyone_within_the_limits_and_holds_up_no_other_chat(team, monkeypatch):
    world, telegram = team.world.without_model().with_real_pacing(), team.telegram
    monkeypatch.setattr("bot.telegram.pacing.time", SimpleNamespace(monotonic=lambda: time.time()))
    team.set_up(members=[ANN])
    everyone_else(world)
    team.at("09:30")

    overtaken = []
    for other_chat in range(500, 529):
        world.travel(timedelta(seconds=62))
        request = telegram.say(other_chat, "/jobs")  # it wakes the sender, whose next 16 calls are ready
        answer = telegram.wait(other_chat)
        overtaken.append(sum(request.serial < call.serial < answer.serial for call in team.sent))
        world.settle()

    assert {whom for message in team.sent for whom in message.notified} == MEMBERS
    assert telegram.floods == 0
    assert statistics.median(overtaken) < 4


def everyone_else(world):
    """Copies Ann's row, since 1,999 taps on Join would take most of the test's time."""
    columns = {row.name for row in world.sql("PRAGMA table_info(members)")} - {"id", "person_id", "name"}
    world.sql(
        "WITH RECURSIVE ids(n) AS (SELECT 10001 UNION ALL SELECT n + 1 FROM ids WHERE n < 11999)"
        f" INSERT INTO members (person_id, name, {', '.join(columns)})"
        f" SELECT n, 'Member ' || n, {', '.join(columns)} FROM members, ids"
    )
