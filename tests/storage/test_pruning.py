"""What is old is forgotten, and what is unfinished never is."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, null, select

from benchmarks.chaos import year
from storage import chats, pruning
from storage.models import Delivery, Job, NoticeMark, Round, Run, Update
from storage.schema import open_database

NOW = datetime.now(UTC)
OLD = NOW - timedelta(days=31)
KEPT = timedelta(days=30)


def run(**changes):
    fields = {"job_id": 1, "kind": "reminder", "message": "", "zone": "UTC", "one_shot": False}
    times = {"due_at": OLD, "started_at": OLD, "finished_at": OLD}
    return Run(chat_id=1, **fields | times | {"status": "ok", "delivery": "delivered"} | changes)


def delivery(**changes):
    return Delivery(chat_id=1, text="", **{"created_at": OLD, "state": "delivered"} | changes)


def job(**changes):
    return Job(chat_id=1, kind="reminder", message="", schedule="", next_at=OLD, created_at=OLD, **changes)


def update(number, event=None, received_at=OLD):
    return Update(telegram_id=number, telegram_chat_id=7, event=event, received_at=received_at)


def round_(days_ago):
    opened = NOW - timedelta(days=days_ago)
    fields = {
        "thread_id": 0,
        "job_id": 1,
        "name": "Standup",
        "day": opened.date(),
        "questions": [],
        "own_time": None,
    }
    return Round(chat_id=1, opened_at=opened, closes_at=opened, **fields)


@pytest.fixture
def database(database_url):
    with open_database(database_url, create=True) as database:
        with database.transaction() as tx:
            chats.lock(tx, 7)
        yield database


def test_only_what_is_old_and_finished_is_forgotten(database):
    expired = {
        "delivered run": run(),
        "silent run": run(job_id=2, status="silent", delivery=null()),
        "run before the one that nudges": run(job_id=3, due_at=OLD - KEPT),
        "delivered message": delivery(),
        "undelivered message": delivery(state="undelivered"),
        "removed job": job(state="removed", removed_at=OLD),
        "handled update": update(1),
        "lapsed notice": NoticeMark(chat_id=1, name="old", until=OLD),
        "round of 401 days ago": round_(401),
    }
    kept = {
        "run that nudges": run(job_id=3),
        "its next nudge": job(parent_id=3),
        "recent run": run(job_id=4, started_at=NOW),
        "queued run": run(job_id=5, status="queued", delivery="pending", finished_at=None),
        "run not yet delivered": run(job_id=6, delivery="pending"),
        "pending message": delivery(state="pending"),
        "message with an edit waiting": delivery(ready_at=NOW),
        "paused job": job(state="paused"),
        "job just removed": job(state="removed", removed_at=NOW),
        "unhandled update": update(2, event={}),
        "update that may be repeated": update(3, received_at=NOW - timedelta(days=1)),
        "standing notice": NoticeMark(chat_id=1, name="new", until=NOW + KEPT),
        "round of a year ago": round_(365),
    }
    rows = expired | kept
    with database.transaction() as tx:
        tx.add_all(rows.values())

    with database.transaction() as tx:
        pruning.prune(tx, KEPT)

    with database.snapshot() as tx:
        left = [name for name, row in rows.items() if tx.get(type(row), tx.identity_key(instance=row)[1])]
    assert left == list(kept)


def test_a_backlog_is_pruned_a_batch_at_a_time(database, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    with database.transaction() as tx:
        tx.add_all(delivery() for _ in range(5))

    with database.transaction() as tx:
        progress = [(pruning.prune(tx, KEPT), tx.scalar(select(func.count(Delivery.id)))) for _ in range(3)]

    assert progress == [(True, 3), (True, 1), (False, 0)]


def test_a_chat_in_use_is_left_for_the_next_time(postgres_url):
    with open_database(postgres_url, create=True) as database:
        with database.transaction() as tx:
            tx.add(NoticeMark(chat_id=chats.lock(tx, 7).id, name="flood", until=OLD))

        with database.transaction() as busy:
            chats.lock(busy, 7)
            with database.transaction() as tx:
                pruning.prune(tx, KEPT)
            assert busy.scalar(select(NoticeMark.name)) == "flood"


def test_a_year_leaves_the_database_and_memory_bounded(tmp_path):
    figures, violations = year.run(tmp_path, days_per_step=14)

    assert violations == {}
    assert figures["messages sent"] >= 26 * 5
