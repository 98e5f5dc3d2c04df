"""The rules for jobs, on both databases."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.i18n import ENGLISH
from scheduler import firing, jobs, reminders, runs
from scheduler.actor import Actor, Limits
from scheduler.jobs import Change, Draft
from scheduler.phrases import Refusal
from scheduler.schedules import At, Calendar, Cron, Every
from storage import chats
from storage.models import JobState, Kind, Outcome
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
    monkeypatch.setattr(jobs.checks, "MAX_JOBS_PER_CHAT", 1)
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


def test_a_skipped_day_survives_a_reschedule_until_the_job_is_resumed(tx):
    job = add(tx)
    jobs.skip(tx, me(tx), job)
    assert job.next_at == january(6, 8)
    jobs.change(tx, me(tx), job, Change(DAILY))
    assert job.next_at == january(6, 8)
    jobs.resume(tx, me(tx), job)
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


GROUP, ANN, BOB = -100, 1, 2
OPERATIONS = {
    "change": lambda tx, actor, job: jobs.change(tx, actor, job, Change(message="other")),
    "replace": lambda tx, actor, job: jobs.replace(tx, actor, job, Draft(DAILY, "other", Kind.REMINDER)),
    "move_to_zone": lambda tx, actor, job: jobs.move_to_zone(tx, actor, job, NEW_YORK),
    **{name: getattr(jobs, name) for name in ("pause", "resume", "skip", "run_now", "remove", "restore")},
}


def member(tx, person, *, is_admin=False):
    return Actor(chats.lock(tx, GROUP), LIMITS, person, check_admin=lambda: is_admin)


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_a_job_is_changed_only_by_its_maker_or_an_admin_and_only_in_its_chat(tx, operation):
    hours = iter(range(24))

    def made():
        return jobs.add(
            tx, member(tx, ANN), Draft(Calendar((time(next(hours)),), BERLIN), "run", Kind.REMINDER)
        )

    with pytest.raises(Refusal, match="Only the person who made"):
        operation(tx, member(tx, BOB), made())
    with pytest.raises(Refusal, match="is gone"):
        operation(tx, me(tx, ANN), made())
    for allowed in (member(tx, ANN), member(tx, BOB, is_admin=True), Actor.operator(chats.lock(tx, GROUP))):
        operation(tx, allowed, made())


def test_a_run_may_end_its_own_job_and_neither_touch_another_nor_add_one(tx):
    own, other = add(tx), add(tx)
    tx.now = january(5, 8)
    run = next(iter(firing.fire(tx, firing.due(tx, 1)))).run
    actor = Actor.of_run(chats.lock(tx, 7), run)
    with pytest.raises(Refusal):
        jobs.remove(tx, actor, other)
    with pytest.raises(Refusal):
        jobs.add(tx, actor, Draft(DAILY, "more", Kind.TASK))
    jobs.remove(tx, actor, own)
    assert (own.state, other.state) == (JobState.REMOVED, JobState.ACTIVE)


def test_a_removed_job_comes_back_only_by_undo(tx):
    jobs.remove(tx, me(tx), job := add(tx))
    for name in OPERATIONS.keys() - {"remove", "restore"}:
        with pytest.raises(Refusal, match="has been removed"):
            OPERATIONS[name](tx, me(tx), job)


def test_a_refused_change_changes_nothing(tx):
    job = add(tx)
    with pytest.raises(Refusal, match="too often"):
        jobs.change(tx, me(tx), job, Change(Every(5, NOW, BERLIN), "other", Kind.TASK, name="other"))
    assert (job.message, job.kind, job.name, jobs.schedule_of(job)) == ("run", Kind.REMINDER, "", DAILY)


def nudging(tx):
    """A daily reminder that has just rung, and its run."""
    job = jobs.add(tx, me(tx), Draft(DAILY, "pill", Kind.REMINDER, nudge_seconds=600))
    fire(tx, january(5, 8))
    return job, runs.history(tx, job.chat, 1)[0]


@pytest.mark.parametrize("change", [Change(nudge_seconds=0), Change(kind=Kind.TASK)], ids=["off", "task"])
def test_nudges_end_when_switched_off_or_when_the_reminder_becomes_a_task(tx, change):
    job, _ = nudging(tx)
    assert len(fire(tx, january(5, 9))) == 1
    jobs.change(tx, me(tx), job, change)
    assert (job.nudge_seconds, fire(tx, january(5, 10))) == (None, [])


def test_only_a_reminder_takes_nudges(tx):
    with pytest.raises(Refusal, match="Only a plain reminder"):
        jobs.add(tx, me(tx), Draft(DAILY, "news", Kind.TASK, nudge_seconds=600))
    with pytest.raises(Refusal, match="Only a plain reminder"):
        jobs.change(tx, me(tx), add(tx), Change(kind=Kind.TASK, nudge_seconds=600))


def test_done_records_who_and_when_and_ends_the_nudges(tx):
    _, run = nudging(tx)
    reminders.done(tx, me(tx), run.id)
    assert (run.outcome, run.answered_by, run.answered_at) == (Outcome.DONE, 7, january(5, 8))
    assert fire(tx, january(5, 9)) == []
    with pytest.raises(Refusal, match="Already answered"):
        reminders.snooze(tx, me(tx), run.id, At(january(5, 12), BERLIN))
