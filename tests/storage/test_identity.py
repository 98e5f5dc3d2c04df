"""The database knows its bot, and tells a repeated update from a new one with the same id."""

from contextlib import closing

import pytest

from storage.database import StorageError
from tests.command import cronogram, records, refusal
from tests.rig import World, on_both_databases
from tests.standins.chats import BOT, USERNAME


@pytest.fixture
def successor(world, tmp_path, monkeypatch):
    """Another bot on the database of `world`, whose first message set a daily reminder."""
    world.without_model().start(at="2027-03-08T08:00+01:00")
    world.telegram.ask(7, "/remind every day at 9am take the pill")
    world.settle()
    assert "already running" in refusal(world, "switch-bot")
    world.stop()
    monkeypatch.setitem(BOT, "id", 7002)
    monkeypatch.setitem(BOT, "username", "other_bot")
    with closing(World(tmp_path, world.env["DATABASE_URL"]).without_model()) as other:
        yield other


@on_both_databases
def test_another_bot_is_refused_until_the_jobs_are_carried_over(successor):
    telegram = successor.telegram
    with pytest.raises(StorageError, match=f"belongs to @{USERNAME}, .* @other_bot"):
        successor.start()
    successor.stop()
    assert not telegram.calls["getUpdates"]
    assert "switch-bot" in cronogram(successor, "doctor").output

    assert [records(successor, "switch-bot")[0]["changed"] for _ in range(2)] == [True, False]
    successor.start()
    request = telegram.say(7, "/remind every day at 3pm buy milk")  # the same ids as the first had
    telegram.say(7, "4pm", reply_to=telegram.wait(7, "buy milk"))
    successor.settle()
    telegram.edit(request, "/remind every day at 5pm buy bread")
    successor.settle()
    jobs = {job["message"]: job["next_at"][11:16] for job in records(successor, "jobs")}
    assert jobs == {"take the pill": "08:00", "buy bread": "16:00"}


def test_an_export_keeps_its_bot(successor):
    records(successor, "export", "all.jsonl")
    successor.env["DATABASE_URL"] += ".new"
    records(successor, "import", "all.jsonl")
    with pytest.raises(StorageError, match="belongs to"):
        successor.start()


def test_an_export_goes_into_a_database_that_its_bot_has_only_started_on(world):
    world.start().telegram.ask(7, "/remind every day at 9am take the pill")
    records(world, "export", "all.jsonl")
    world.env["DATABASE_URL"] += ".new"
    world.restart().settle()
    world.stop()
    records(world, "import", "all.jsonl")
    assert [job["message"] for job in records(world, "jobs")] == ["take the pill"]


@on_both_databases
def test_an_update_id_that_comes_again_is_a_repeat_only_for_the_same_update(world, monkeypatch):
    telegram, received = world.start().telegram, []
    queue = telegram.updates.repeat
    monkeypatch.setattr(telegram.updates, "repeat", lambda update: received.append(update) or queue(update))
    for text in ("stretch", "breathe"):
        world.stop()
        telegram.updates.number_from(1)
        telegram.say(7, f"/remind in 2 hours to {text}")
        world.start().settle()
    world.stop()
    queue(received[-1])
    world.start().settle()
    assert [job["message"] for job in records(world, "jobs")] == ["breathe", "stretch"]
    assert len(telegram.to(7)) == 2
