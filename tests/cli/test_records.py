"""`cronogram jobs` and `cronogram runs`."""

import subprocess
import sys
from datetime import timedelta
from typing import get_args

import pytest

from bot.cli.records import JobStatus, RunStatus
from storage.models import JobState, Progress, Status
from tests.command import cronogram, records, refusal
from tests.rig import ROOT, on_both_databases

HOSTILE = "[bold]pay[/nothing] \x1b[2J\x9b1m\u202e :smile:"


@pytest.fixture
def bot(world):
    world.start(at="2027-03-08T08:00+01:00")
    world.add(7, message="water the fern", cron_expr="0 9 * * *", verbatim=True)
    world.add(-100, message=HOSTILE, cron_expr="0 9 * * *", verbatim=True)
    return world


@on_both_databases
def test_jobs_and_runs_are_listed_and_filtered_beside_a_running_bot(bot):
    bot.jump("2027-03-08T09:00+01:00").settle()
    [job] = records(bot, "jobs", "--chat", 7)
    assert (job["id"], job["number"], job["status"], job["message"]) == (1, 1, "active", "water the fern")
    assert (job["schedule"], job["next_at"]) == ("Every day at 09:00", "2027-03-09T08:00:00+00:00")
    [run] = records(bot, "runs", "--job", 1)
    assert (run["job_id"], run["chat_id"], run["status"], run["delivery"]) == (1, 7, "ok", "delivered")
    assert run["result_preview"] == "water the fern"
    assert run["started_at"][:16] == run["finished_at"][:16] == "2027-03-08T08:00"
    assert [run["job_id"] for run in records(bot, "runs", "--chat", -100, "--status", "Delivered")] == [2]
    assert records(bot, "runs", "--status", "failed") == records(bot, "jobs", "--status", "paused") == []
    assert cronogram(bot, "runs", "--chat", 5).output == "No runs.\n"

    for command in ("jobs", "runs"):
        shown = cronogram(bot, command, "--limit", 1)
        assert "[bold]pay[/nothing] \ufffd[2J\ufffd1m\ufffd :smile:" in shown.stdout
        assert "09:00 CET" in shown.stdout
        assert "fern" not in shown.stdout
        assert "the newest 1" in shown.stderr
        assert cronogram(bot, command, "--json").stdout.replace("\n", "").isprintable()


@on_both_databases
def test_a_paused_or_removed_job_does_not_fire_and_a_resumed_one_does(bot):
    bot.settle()
    assert refusal(bot, "jobs", "remove", 1, 99) == "There is no job with ID 99. Nothing was changed."
    assert cronogram(bot, "jobs", "--chat", 8, "remove", 1).exit_code == 2
    assert [job["status"] for job in records(bot, "jobs", "pause", 1, 2)] == ["paused", "paused"]
    assert "removed" in cronogram(bot, "jobs", "remove", 2).stdout
    bot.jump(timedelta(hours=2)).settle()
    assert records(bot, "runs") == []
    assert "no job with ID 2" in refusal(bot, "jobs", "resume", 2)
    assert records(bot, "jobs", "resume", 1)[0]["next_at"] == "2027-03-09T08:00:00+00:00"
    bot.jump(timedelta(days=1)).settle()
    assert [run["job_id"] for run in records(bot, "runs")] == [1]


def test_an_unreadable_job_can_be_seen_and_removed(bot):
    bot.stop()
    bot.sql("UPDATE jobs SET schedule = '{', state = 'unreadable', next_at = 0 WHERE id = 1")
    assert records(bot, "jobs", "--job", 1)[0]["schedule"] == "unreadable"
    assert "cannot be read" in refusal(bot, "jobs", "resume", 1)
    assert records(bot, "jobs", "remove", 1)[0]["status"] == "removed"


@pytest.mark.parametrize(
    "option", [("--chat", "9" * 30), ("--job", "x"), ("--status", "fine"), ("--limit", 0)]
)
def test_a_bad_filter_is_a_usage_error(world, option):
    assert cronogram(world, "runs", *option).exit_code == 2


def test_every_status_can_be_asked_for():
    assert set(get_args(JobStatus)) == set(JobState)
    assert set(get_args(RunStatus)) == {*Status, *Progress}


def test_commands_import_only_what_they_need(bot):
    script = """if True:
        import sys
        from bot.cli.main import app
        lean = {"--help": "sqlalchemy", "when 5pm": "sqlalchemy", "jobs": None, "runs": None}
        for arguments, unwanted in lean.items():
            app(arguments.split(), standalone_mode=False)
            assert not {"telegram", "openai", unwanted} & set(sys.modules), arguments
    """
    options = {"env": bot.env | {"PYTHONPATH": str(ROOT)}, "cwd": bot.folder}
    assert "water the fern" in subprocess.check_output([sys.executable, "-c", script], text=True, **options)
