"""`cronogram import` of nanobot's jobs.json."""

import json
import re
from datetime import datetime, timedelta

import pytest

from tests.command import cronogram, records, refusal
from tests.rig import OWNER, on_both_databases

NOW = "2027-03-08T08:00+01:00"
HOUR = 3_600_000
NOW_MS = int(datetime.fromisoformat(NOW).timestamp() * 1000)
DAILY = {"kind": "cron", "expr": "0 9 * * *", "tz": "Asia/Tokyo"}


def job(name="a1", schedule=DAILY, payload=(), **more):
    route = {"originChannel": "telegram", "originChatId": "7", "originMetadata": {"user_id": 7}}
    payload = {"kind": "agent_turn", "message": f"grüße {name}", "deliver": False, **route, **dict(payload)}
    return {"id": name, "name": name, "enabled": True, "schedule": schedule, "payload": payload, **more}


def at(hours):
    return {"kind": "at", "atMs": NOW_MS + hours * HOUR}


def text_of(*jobs):
    return json.dumps({"version": 1, "jobs": jobs}, indent=2, ensure_ascii=False)


@pytest.fixture
def postgres_template():
    """None, so that the import has to make the tables."""
    return


@pytest.fixture
def take(world):
    def take(*jobs, options=(), **settings):
        (world.folder / "jobs.json").write_text(text_of(*jobs), encoding="utf-8")
        return records(world, "import", "jobs.json", *options, **settings)

    world.travel(NOW)
    return take


@on_both_databases
def test_imported_jobs_run_in_their_chats_and_never_come_in_twice(world, take):
    world.env["ALLOWED_USERS"] = str(OWNER)
    world.telegram.chat(7)
    world.model.on("grüße soon", "Time for tea.")
    jobs = job("soon", at(1)), job("daily")
    assert [step["action"] for step in take(*jobs)] == ["add", "add"]
    world.start(timedelta(hours=2))
    world.telegram.wait(7, "Time for tea.")
    world.settle()
    assert [step["action"] for step in take(*jobs, job("later"))] == ["known", "known", "add"]
    found = [(job["number"], job["origin"]) for job in records(world, "jobs")]
    assert found == [(3, "nanobot:7:later"), (2, "nanobot:7:daily")]


OLD_ROUTE = {"originChannel": None, "originChatId": None, "originMetadata": {}, "channel": "telegram"}
IN_GROUP = {"message_thread_id": 42, "user_id": "9"}
ADDED = {
    "cron": (job(), {"next_at": "2027-03-09T00:00:00+00:00", "zone": "Asia/Tokyo", "creator_id": 7}),
    "cron in the default zone": (job(schedule=DAILY | {"tz": None}), {"zone": "Europe/Berlin"}),
    "every keeps its phase": (
        job(schedule={"kind": "every", "everyMs": 2 * HOUR}, state={"nextRunAtMs": NOW_MS - HOUR // 2}),
        {"next_at": "2027-03-08T08:30:00+00:00", "schedule": "Every 2 hours"},
    ),
    "just missed": (job(schedule=at(-2)), {"next_at": "2027-03-08T05:00:00+00:00", "status": "active"}),
    "disabled": (job(enabled=False), {"status": "paused"}),
    "topic": (
        job(payload={"originChatId": -100, "originMetadata": IN_GROUP}),
        {"chat_id": -100, "thread_id": 42, "creator_id": 9},
    ),
    "reply chain": (
        job(payload={"originChatId": -100, "originMetadata": IN_GROUP | {"is_forum": False}}),
        {"thread_id": 0},
    ),
    "older route": (
        job(payload=OLD_ROUTE | {"to": "-100", "channelMeta": IN_GROUP}),
        {"chat_id": -100, "thread_id": 42},
    ),
    "NUL in the text": (job(payload={"message": "a\0b"}), {"message": "ab"}),
}


@pytest.mark.parametrize(("given", "stored"), ADDED.values(), ids=ADDED)
def test_a_job_keeps_its_time_and_place(world, take, given, stored):
    take(given)
    [found] = records(world, "jobs")
    assert {name: found[name] for name in stored} == stored


def test_each_job_that_cannot_come_is_skipped_with_its_reason(world, take):
    skipped = [
        (job(payload={"kind": "system_event"}), "system event"),
        (job(payload={"originChannel": "slack", "originMetadata": {"user_id": "U1"}}), "for slack"),
        (job(payload={"originChatId": "@name"}), "no numeric chat id"),
        (job(payload={"message": " "}), "needs a message"),
        (job(payload={"message": "x" * 5000}), "too long"),
        (job(schedule=DAILY | {"tz": None}), "--tz"),
        (job(schedule=DAILY | {"tz": "Mars/Olympus"}), "time zone"),
        (job(schedule=DAILY | {"expr": "0 9 30 2 *"}), "never fire"),
        (job(schedule=DAILY | {"expr": "* * * * *"}), "too often"),
        (job(schedule={"kind": "every", "everyMs": 5000}), "too often"),
        (job(schedule={"kind": "at", "atMs": 1e30}), "schedule.atMs"),
        (job(schedule=at(-48)), "passed over a day ago"),
        (job(schedule=at(-1), enabled=False), "finished"),
        (job(schedule=at(-1), state={"lastRunAtMs": NOW_MS - HOUR}), "finished"),
        (job("good"), "same id"),
        (job(payload={"command": "df -h"}), "shell command"),
        (job(payload={"kind": "SystemEvent"}), "system event"),
        (job(payload={"kind": "exec"}), "kind exec"),
        (17, "no payload"),
    ]
    settings = {"DEFAULT_TIMEZONE": "", "MIN_INTERVAL_SECONDS": 300}
    _, *steps = take(job("good"), *(given for given, _ in skipped), **settings)
    for step, (_, why) in zip(steps, skipped, strict=True):
        assert (step["action"], why in step["reason"]) == ("skip", True), step
    assert [job["name"] for job in records(world, "jobs")] == ["good"]
    [step] = take(skipped[5][0], options=["--tz", "america/chicago"], **settings)
    assert (step["action"], step["zone"]) == ("add", "America/Chicago")


def test_an_owners_revocation_stands_and_a_blocked_chat_stays_suspended(world, take):
    take(job(), job(payload={"originChatId": 8}))
    world.sql("UPDATE chats SET access = 'revoked' WHERE telegram_id = 7")
    world.sql("UPDATE chats SET suspended = 'blocked' WHERE telegram_id = 8")
    assert "/allow 7" in take(job("b"), job("b", payload={"originChatId": 8}))[0]["reason"]
    assert [(job["chat_id"], job["status"]) for job in records(world, "jobs") if job["name"] == "b"] == [
        (8, "suspended")
    ]


def test_a_dry_run_shows_the_plan_and_creates_nothing(world):
    (world.folder / "jobs.json").write_text(text_of(job(), job("\x1b[2J", payload={"originChannel": "cli"})))
    assert cronogram(world, "import", "jobs.json", "--dry-run").output.splitlines() == [
        "add a1 to chat 7, active: Every day at 09:00 (Asia/Tokyo): grüße a1",
        "skip \ufffd[2J: It is for cli, not Telegram.",
        "Would add 1 job in 1 chat; 0 imported before, 1 skipped.",
    ]
    assert [file.name for file in world.folder.iterdir()] == ["jobs.json"]


SAVED = {
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "snake case": lambda text: re.sub(
        "(?<=[a-z])[A-Z]", lambda capital: "_" + capital[0].lower(), text
    ).encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_the_file_reads_the_same_however_it_was_saved(world, take, save):
    clean = take(job(schedule=at(1)), options=["--dry-run"])
    (world.folder / "jobs.json").write_bytes(save(text_of(job(schedule=at(1)))))
    assert records(world, "import", "jobs.json") == clean
    assert clean[0]["message"] == "grüße a1"


@pytest.mark.parametrize(
    ("saved", "why"),
    [
        (text_of(job(), job("b")).encode()[:-30], "not valid JSON"),
        (b"", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"\x81\x00\xff\x8d\x9d", "as text"),
        (b'{"jobs": 3}', "neither"),
        (b'{"version": 2, "jobs": []}', "version 1"),
    ],
    ids=["cut short", "empty", "deep", "binary", "other JSON", "newer"],
)
def test_a_broken_file_changes_nothing(world, saved, why):
    (world.folder / "jobs.json").write_bytes(saved)
    assert why in refusal(world, "import", "jobs.json")
    assert [file.name for file in world.folder.iterdir()] == ["jobs.json"]


def test_the_plan_is_shown_on_a_terminal_that_lacks_its_letters(world):
    (world.folder / "jobs.json").write_text(
        text_of(job(schedule=DAILY | {"kind": " Cron"})), encoding="utf-8"
    )
    done = world.cli("import", "jobs.json", "--dry-run", PYTHONIOENCODING="ascii")
    assert r"gr\xfc\xdfe a1" in done.stdout, done.stderr
