"""Whatever an ordinary member tries, they get no more than their share of a group."""

import random
from contextlib import suppress
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from scheduler import firing, jobs
from scheduler.actor import Actor, Limits
from scheduler.jobs import Change, Draft, shares
from scheduler.phrases import Refusal
from scheduler.schedules import At, Calendar, Every
from storage import chats
from storage.models import Kind
from storage.schema import open_database

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 1, 4, 10, tzinfo=BERLIN)


@pytest.fixture
def tx(tmp_path):
    with open_database(f"sqlite:///{tmp_path}/db", create=True) as database, database.transaction() as tx:
        tx.now = NOW
        yield tx


def person(tx, person_id, *, is_admin=False):
    return Actor(chats.lock(tx, -100), Limits(60), person_id, check_admin=lambda: is_admin)


def add(tx, actor, schedule, nudge_seconds=None):
    return jobs.add(tx, actor, Draft(schedule, "ring", Kind.REMINDER, nudge_seconds=nudge_seconds))


def in_days(days):
    return At(NOW + timedelta(days=days), BERLIN)


def test_a_member_has_a_share_of_the_jobs_and_admins_have_room_left(tx, monkeypatch):
    monkeypatch.setattr(shares, "ROOM_FOR_MEMBERS", 21)
    first, *_ = [add(tx, person(tx, 5), in_days(day)) for day in range(1, 21)]
    with pytest.raises(Refusal, match="A member can have 20 jobs"):
        add(tx, person(tx, 5), in_days(30))
    jobs.remove(tx, person(tx, 5), first)
    add(tx, person(tx, 5), in_days(30))
    with pytest.raises(Refusal, match="A member can have 20 jobs"):
        jobs.restore(tx, person(tx, 5), first)

    add(tx, person(tx, 6), in_days(1))
    with pytest.raises(Refusal, match="only an admin can add more"):
        add(tx, person(tx, 7), in_days(1))
    assert add(tx, person(tx, 1, is_admin=True), in_days(1))


def test_one_hourly_job_is_all_that_a_member_gets_even_by_pausing_it_meanwhile(tx):
    member = person(tx, 5)
    hourly = add(tx, member, Every(3600, NOW, BERLIN))
    with pytest.raises(Refusal, match="too often"):
        add(tx, member, Every(3600, NOW + timedelta(days=90), BERLIN))
    jobs.pause(tx, member, hourly)
    add(tx, member, Every(3600, NOW + timedelta(minutes=30), BERLIN))
    with pytest.raises(Refusal, match="too often"):
        jobs.resume(tx, member, hourly)


def test_nudges_count_after_their_one_shot_has_fired(tx):
    member = person(tx, 5)
    add(tx, member, At(NOW + timedelta(minutes=1), BERLIN), nudge_seconds=60)
    tx.now += timedelta(minutes=1)
    assert len([*firing.fire(tx, firing.due(tx, 10))]) == 1
    with pytest.raises(Refusal, match="too often"):
        add(tx, member, At(NOW + timedelta(minutes=2), BERLIN), nudge_seconds=60)


def test_run_now_counts_too(tx):
    job = add(tx, member := person(tx, 5), in_days(1))
    for _ in range(shares.MOST_HOURLY):
        tx.now += timedelta(seconds=1)
        jobs.run_now(tx, member, job)
        assert len([*firing.fire(tx, firing.due(tx, 10))]) == 1
    with pytest.raises(Refusal, match="too often"):
        jobs.run_now(tx, member, job)


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_jobs_nudges_and_changes_rings_more_than_hourly_over_a_day(tx, seed):
    chance, member, made = random.Random(seed), person(tx, 5), []
    for _ in range(60):
        soon = NOW + timedelta(minutes=chance.randrange(1, 600))
        interval, nudge = chance.choice([60, 3600, 7200, 20_000]), chance.choice([None, None, 60])
        daily = Calendar((time(soon.hour, soon.minute),), BERLIN)
        schedule = chance.choice([At(soon, BERLIN), Every(interval, soon, BERLIN), daily])
        with suppress(Refusal):
            if made and chance.random() < 0.3:
                jobs.change(tx, member, chance.choice(made), Change(schedule, nudge_seconds=nudge))
            else:
                made.append(add(tx, member, schedule, nudge))

    rings = 0
    while (due := firing.next_due(tx)) and due < NOW + timedelta(hours=23):
        tx.now = due
        for notice in firing.fire(tx, firing.due(tx, 50)):
            notice.run.delivery, rings = None, rings + 1
        tx.flush()
    assert 0 < rings <= 24
