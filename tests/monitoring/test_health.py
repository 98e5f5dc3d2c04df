"""`cronogram doctor`, `/health` and `/metrics`."""

import json
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.monitoring import monitor
from bot.monitoring.pulse import Pulse
from bot.settings import Settings
from storage.database import StorageError
from storage.schema import open_database
from tests.command import cronogram
from tests.rig import on_both_databases
from tests.standins.model import Held, call
from tests.standins.refusals import Refusal
from tests.standins.server import free_port


def examine(world, **settings):
    done = cronogram(world, "doctor", "--json", **settings)
    findings = {finding["check"]: finding for finding in map(json.loads, done.stdout.splitlines())}
    failed = {check: f"{f['detail']} {f['advice']}" for check, f in findings.items() if f["status"] == "fail"}
    assert done.exit_code == bool(failed)
    return failed


@on_both_databases
def test_doctor_passes_a_healthy_bot(world):
    world.model.on("ping tool", call("ping"))
    done = cronogram(world.start(), "doctor")
    assert done.exit_code == 0, done.output
    checks = [line.split()[1] for line in done.output.splitlines()]
    assert checks == ["settings", "database", "scheduler", "token", "privacy", "model"]
    assert "stand-in called a tool" in done.output
    assert examine(world, OPENAI_API="responses") == {}
    assert examine(world, OPENAI_API_KEY="", OPENAI_BASE_URL="") == {}


@pytest.mark.parametrize(
    ("settings", "reply", "check", "advice"),
    [
        ({"MAX_STEPS": "many"}, "", "settings", "MAX_STEPS"),
        ({}, "", "database", "`cronogram run` makes one"),
        ({"TELEGRAM_BOT_TOKEN": ""}, "", "token", "@BotFather"),
        ({"TELEGRAM_BOT_TOKEN": "1:hush"}, "", "token", "refused TELEGRAM_BOT_TOKEN"),
        ({"OPENAI_API_KEY": "hush"}, "", "model", "refused OPENAI_API_KEY"),
        ({}, "I would rather chat.", "model", "can call tools"),
        ({}, 404, "model", "OPENAI_BASE_URL"),
        ({"TURN_TIMEOUT_SECONDS": 0.05}, Held(), "model", "Raise TURN_TIMEOUT_SECONDS"),
    ],
    ids=[
        "setting",
        "no database",
        "no token",
        "bad token",
        "bad key",
        "no tools",
        "bad address",
        "slow model",
    ],
)
def test_doctor_says_how_to_mend_each_failure(world, settings, reply, check, advice):
    world.model.on("ping tool", reply)
    failed = examine(world, **settings)
    assert advice in failed[check]
    assert "hush" not in str(failed)


def test_doctor_notices_a_stopped_a_killed_and_a_stuck_scheduler(world):
    world.start().add(7, message="tea", every_seconds=3600)
    world.stop()
    assert "No bot is running" in examine(world)["scheduler"]
    world.sql("INSERT INTO leases (renewed_at) SELECT created_at - 60 FROM jobs")
    assert "No bot is running" in examine(world)["scheduler"]
    world.sql("UPDATE leases SET renewed_at = renewed_at + 600")
    assert "scheduler" not in examine(world)
    world.sql("UPDATE jobs SET next_at = created_at - 300")
    assert "overdue" in examine(world)["scheduler"]


def test_doctor_notices_a_damaged_page(world):
    with open_database(world.env["DATABASE_URL"], create=True) as database:
        [(page,)] = world.sql("SELECT rootpage FROM sqlite_master WHERE name = 'runs'")
    with database.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert "Restore a backup" in examine(world)["database"]


@pytest.mark.parametrize("name", ["cronogram.db", "cronogram.db-wal", ""], ids=["file", "log", "folder"])
def test_a_database_that_cannot_be_written_fails_the_start_and_doctor(world, monkeypatch, name):
    url, closed = world.env["DATABASE_URL"], world.folder / name
    with open_database(url, create=True):
        monkeypatch.setattr("os.access", lambda path, _: path.exists() and path != closed)  # even for root
        assert f"Cannot write to {closed} " in examine(world)["database"]
        with pytest.raises(StorageError, match="Cannot write to"), open_database(url, worker=True):
            pass


@pytest.fixture
def get(world):
    address = world.env["MONITOR_LISTEN"] = f"127.0.0.1:{free_port()}"

    def get(path):
        try:
            response = build_opener(ProxyHandler({})).open(f"http://{address}{path}")
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    return get


def test_metrics_count_what_the_bot_has_done(world, get):
    world.start(at="2027-03-08T08:00+01:00").add(7, message="my secret", at="2027-03-08T09:00")
    world.jump("2027-03-08T09:05+01:00").settle()
    assert get("/health") == (200, '{"ok": true, "stalled": []}')

    def samples():
        families = text_string_to_metric_families(get("/metrics")[1])
        return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}

    world.until(lambda: samples()["cronogram_lateness_seconds_count",])
    expected = {
        ("cronogram_fired_total",): 1,
        ("cronogram_tokens_total",): 110,
        ("cronogram_turn_failures_total",): 0,
        ("cronogram_lateness_seconds_bucket", "120.0"): 0,
        ("cronogram_lateness_seconds_bucket", "600.0"): 1,
        ("cronogram_queue_depth", "outbox"): 0,
        ("cronogram_database_up",): 1,
    }
    assert expected.items() <= samples().items()


def test_health_answers_while_the_start_waits_for_telegram(world, get):
    answers = []

    def note(_):
        answers.append(get("/health"))
        return False

    world.telegram.fail("getMe", 0, when=note)
    world.start()
    assert answers[0] == (503, '{"ok": false, "stalled": ["ticks"]}')


def test_health_fails_once_the_database_file_is_gone(world, get):
    world.start().until(lambda: get("/health")[0] == 200)
    (world.folder / "cronogram.db").unlink()
    assert get("/health") == (503, '{"ok": false, "stalled": ["database"]}')


def test_health_fails_while_telegram_takes_no_messages(world, get, monkeypatch):
    attempts = []

    def note(_):
        attempts.append(time.monotonic())
        return True

    outage = world.start().telegram.fail("sendMessage", Refusal(502, "Bad Gateway"), times=None, when=note)
    world.telegram.say(7, "/help")
    world.until(lambda: len(attempts) >= 3)
    # Trying again is not progress, so the silence reaches back past the second attempt.
    monkeypatch.setattr(monitor, "STALL_SECONDS", time.monotonic() - attempts[1])
    status, body = get("/health")
    assert (status, "sending" in json.loads(body)["stalled"]) == (503, True)
    outage.lift()
    world.until(lambda: "sending" not in get("/health")[1])


@pytest.mark.parametrize(
    ("silences", "stalled"),
    [
        ({}, ["ticks"]),
        ({"ticks": 1}, []),
        ({"ticks": 70, "polling": 40, "sending": 40}, ["ticks"]),
        ({"ticks": 1, "polling": 70, "sending": 70}, ["polling", "sending"]),
    ],
    ids=["starting", "standby worker", "ticks", "gateway"],
)
def test_a_loop_has_stalled_after_a_minute_of_silence(silences, stalled):
    pulse = Pulse()
    for loop, seconds in silences.items():
        pulse.beat(loop)
        pulse.beats[loop] -= seconds
    assert monitor.stalled(pulse, Settings.model_construct()) == stalled


def test_a_webhook_behind_a_broken_proxy_fails_health_and_doctor(world, monkeypatch, request):
    monkeypatch.setattr("bot.workers.webhook.CHECK_SECONDS", 0.02)
    port = free_port()
    world.without_model().env |= {"WEBHOOK_URL": "https://bot.example/hook", "WEBHOOK_LISTEN": str(port)}
    assert "no webhook set" in examine(world)["webhook"]
    get = request.getfixturevalue("get")
    world.start()

    world.telegram.say(7, "/help")  # nothing passes it on yet
    world.until(lambda: get("/health") == (503, '{"ok": false, "stalled": ["webhook"]}'))
    assert "cannot deliver updates (1 waiting)" in examine(world)["webhook"]

    world.telegram.updates.proxy_to = f"http://127.0.0.1:{port}"
    world.until(lambda: get("/health")[0] == 200)
    assert examine(world) == {}
    assert "polling gets nothing" in examine(world, WEBHOOK_URL="")["webhook"]
