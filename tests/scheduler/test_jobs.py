"""The rules for jobs, on both databases."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.i18n import ENGLISH
from scheduler import firing, jobs
from scheduler.actor import Actor, Limits
from scheduler.jobs import Change, Draft
from scheduler.phrases import Refusal
from scheduler.schedules import At, Calendar, Cron, Every
from storage import chats
from storage.models import JobState, Kind
from storage.schema import open_database

BERLIN, NEW_YORK = ZoneInfo("Europe/Berlin"), ZoneInfo("America/New_York")
LIMITS = Limits(min_interval=60, kinds={"at", "every", "cron"})
DAILY = Calendar((time(8),), BERLIN)


def january(day, hour, zone=BERLIN):
    return datetime(2027, 1, day, hour, tzinfo=zone)


NOW = january(4, 10)


@pytest.fixture
def tx(database_url):
    with open_database(database_url, create=True) as database, database.transaction() as tx:
        tx.now = NOW
        yield tx


def me(tx, chat=7):
    return Actor(chats.lock(tx, chat), LIMITS, chat)


def add(tx, schedule=DAILY, chat=7):
    return jobs.add(tx, me(tx, chat), Draft(schedule, "run", Kind.REMINDER))


def fire(tx, now):
    """Moves the clock, carries out what is due, and returns when each run was due."""
    tx.now = now
    return [notice.run.due_at for notice in firing.fire(tx, firing.due(tx, 10))]


@pytest.mark.parametrize(
    ("schedule", "limits", "reason"),
    [
        (At(january(4, 9), BERLIN), LIMITS, "has already passed: it is now Mon 4 Jan 10:00"),
        (Every(59, NOW, BERLIN), LIMITS, "The shortest interval is 1 min"),
        (Cron("0,1 9 * * *", BERLIN), Limits(300, {"cron"}), "The shortest interval is 5 min"),
        (DAILY, Limits(60, {"at"}), "switched off 'cron'"),
    ],
    ids=["past", "too often", "cron too often", "switched off"],
)
def test_a_schedule_that_cannot_be_kept_is_refused(schedule, limits, reason):
    with pytest.raises(Refusal) as refused:
        jobs.check(schedule, limits, NOW)
    assert reason in ENGLISH.tr(refused.value.phrase)


@pytest.mark.parametrize("message", [" \n", "x" * 4097], ids=["blank", "too long"])
def test_a_message_that_cannot_be_sent_is_refused(message):
    with pytest.raises(Refusal, match="message"):
        jobs.check_message(message)


def test_numbers_belong_to_a_chat_and_are_never_reused(tx):
    jobs.remove(tx, me(tx), add(tx))
    assert (add(tx).number, add(tx, chat=8).number) == (2, 1)
    for number in (0, 1, 3, 10**30):
        with pytest.raises(Refusal, match="no job"):
            jobs.numbered(tx, chats.lock(tx, 7), number)


def test_the_limit_counts_live_jobs_and_holds_for_undo(tx, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_JOBS_PER_CHAT", 1)
    first = add(tx)
    with pytest.raises(Refusal, match="limit"):
        add(tx)
    jobs.remove(tx, me(tx), first)
    add(tx)
    with pytest.raises(Refusal, match="limit"):
        jobs.restore(tx, me(tx), first)


def test_after_a_pause_a_repeat_goes_on_and_a_one_shot_arrives(tx):
    both = [add(tx), add(tx, At(january(5, 9), BERLIN))]
    for job in both:
        jobs.pause(tx, me(tx), job)
    assert fire(tx, january(7, 12)) == []
    for job in both:
        jobs.resume(tx, me(tx), job)
    assert fire(tx, january(7, 12)) == [january(5, 9)]
    assert fire(tx, january(8, 8)) == [january(8, 8)]


def test_a_paused_job_stays_paused_through_run_now_and_undo(tx):
    job = add(tx)
    jobs.pause(tx, me(tx), job)
    jobs.run_now(tx, me(tx), job)
    with pytest.raises(Refusal, match="already running"):
        jobs.run_now(tx, me(tx), job)
    assert fire(tx, NOW) == [NOW]
    jobs.remove(tx, me(tx), job)
    jobs.restore(tx, me(tx), job)
    assert (job.state, job.next_at) == (JobState.PAUSED, january(5, 8))


def test_removing_a_job_calls_off_its_follow_ups(tx):
    job = add(tx)
    jobs.run_now(tx, me(tx), job)
    jobs.remove(tx, me(tx), job)
    assert fire(tx, january(9, 8)) == []


def test_a_skipped_occurrence_can_be_scheduled_again(tx):
    job = add(tx)
    jobs.skip(tx, me(tx), job)
    assert job.next_at == january(6, 8)
    jobs.change(tx, me(tx), job, Change(DAILY))
    assert fire(tx, january(5, 8)) == [january(5, 8)]


def test_there_is_nothing_to_skip_in_a_one_shot_or_a_paused_job(tx):
    with pytest.raises(Refusal, match="no later occurrence"):
        jobs.skip(tx, me(tx), add(tx, At(january(5, 9), BERLIN)))
    jobs.pause(tx, me(tx), paused := add(tx))
    with pytest.raises(Refusal, match="is paused"):
        jobs.skip(tx, me(tx), paused)


def test_moving_west_repeats_no_day_and_keeps_a_skip(tx):
    taken, skipped = add(tx), add(tx)
    fire(tx, january(5, 8))
    fresh = add(tx)
    jobs.skip(tx, me(tx), skipped)
    for job in (taken, skipped, fresh):
        jobs.move_to_zone(tx, me(tx), job, NEW_YORK)
    assert [job.next_at for job in (fresh, taken, skipped)] == [
        january(day, 8, NEW_YORK) for day in (5, 6, 7)
    ]


def test_moving_zone_leaves_an_overdue_interval_due(tx):
    job = add(tx, Every(3600, NOW, BERLIN))
    tx.now = january(4, 12)
    jobs.move_to_zone(tx, me(tx), job, NEW_YORK)
    assert (job.next_at, jobs.schedule_of(job).zone) == (january(4, 11), NEW_YORK)


def test_a_chat_that_comes_back_resumes_only_what_was_running(tx):
    running, paused, chat = add(tx), add(tx), chats.lock(tx, 7)
    jobs.pause(tx, me(tx), paused)
    jobs.suspend_chat(tx, chat, "blocked")
    assert fire(tx, january(5, 9)) == []
    jobs.resume_chat(tx, chat)
    assert (running.state, paused.state) == (JobState.ACTIVE, JobState.PAUSED)
