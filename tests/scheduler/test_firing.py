"""Jobs fire at the right time, once, and every occurrence leaves a record."""

import os
import random
import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from sqlalchemy import select
from telegram.error import Forbidden, NetworkError, TimedOut

from bot.dialogue.scene import Setup
from bot.settings import Settings
from bot.workers import settling, ticker
from scheduler import jobs
from scheduler.actor import Actor
from scheduler.jobs import Draft
from scheduler.schedules import Cron
from storage import chats, deliveries
from storage.models import Kind, Run
from storage.schema import open_database
from tests.rig import on_both_databases
from tests.standins.model import Held

pytestmark = on_both_databases


def utc(seconds):
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%SZ")


def next_times(world):
    return [utc(job.next_at) for job in world.sql("SELECT next_at FROM jobs ORDER BY id")]


def runs(world, *columns):
    return [tuple(run) for run in world.sql(f"SELECT {', '.join(columns)} FROM runs ORDER BY id")]


def reminders(world, chat, containing=""):
    return [message.text for message in world.telegram.to(chat, containing) if "Done" in message.buttons]


def be_at(world, moment):
    world.jump(moment).settle()


@pytest.fixture
def host_in_auckland():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "TZ", "Pacific/Auckland")
        time.tzset()
        yield
    time.tzset()


def test_a_one_shot_task_takes_a_turn_replies_and_leaves_only_its_run(world):
    world.start(at="2027-03-08T09:00Z")
    world.model.on("[Scheduled] check on me", "How is it going?")
    world.add(7, message="check on me", at="2027-03-08T09:02Z")

    be_at(world, "2027-03-08T09:02Z")

    assert reminders(world, 7) == ["How is it going?"]
    assert next_times(world) == []
    (run,) = world.sql("SELECT * FROM runs")
    assert (run.status, run.delivery, run.tokens) == ("ok", "delivered", 110)
    assert (utc(run.due_at), run.result_preview) == ("2027-03-08 09:02:00Z", "How is it going?")
    assert run.due_at <= run.started_at <= run.finished_at
    assert "#1 check on me | Mon 8 Mar 10:02: delivered" in world.tool(7, action="history")


def test_a_job_added_ahead_of_the_next_one_fires_at_its_moment_not_at_a_tick(world):
    world.env["TICK_SECONDS"] = "60"  # Longer than any test waits.
    world.start(at="2027-03-08T14:03Z")
    world.add(7, message="at three", at="2027-03-08T15:00Z", verbatim=True)
    due = time.time() + 0.5
    world.add(7, message="much sooner", at=world.in_seconds(0.5), verbatim=True)

    assert world.telegram.wait(7, "⏰ much sooner").at >= due
    assert reminders(world, 7) == ["⏰ much sooner"]


def test_an_interval_keeps_to_its_anchor_through_late_runs_and_restarts(world):
    world.start(at="2027-03-08T09:00Z")
    world.add(7, message="stretch", every_seconds=600, verbatim=True)
    ((first,),) = world.sql("SELECT next_at FROM jobs")

    be_at(world, "2027-03-08T09:14Z")
    be_at(world, "2027-03-08T09:27Z")

    assert [round(due - first, 3) for (due,) in runs(world, "due_at")] == [0, 600]
    assert round(world.sql("SELECT next_at FROM jobs")[0].next_at - first, 3) == 1200


def test_a_daily_job_follows_its_own_zone_and_never_the_hosts(host_in_auckland, world):
    world.start(at="2027-01-11T12:00Z")
    world.add(7, message="coffee", cron_expr="0 9 * * *", tz="Europe/Helsinki", verbatim=True)
    assert next_times(world) == ["2027-01-12 07:00:00Z"]

    be_at(world, "2027-01-12T07:00Z")

    assert reminders(world, 7) == ["⏰ coffee"]
    assert next_times(world) == ["2027-01-13 07:00:00Z"]


@pytest.mark.parametrize(
    ("start", "moments", "following"),
    [
        ("2027-03-27T12:00Z", ["2027-03-28T01:00Z", "2027-03-28T01:30Z"], "2027-03-29 00:30:00Z"),
        ("2027-10-30T12:00Z", ["2027-10-31T00:30Z", "2027-10-31T01:30Z"], "2027-11-01 01:30:00Z"),
    ],
    ids=["skipped hour", "repeated hour"],
)
def test_half_past_two_runs_once_on_the_night_that_the_clocks_change(world, start, moments, following):
    world.start(at=start)
    world.add(7, message="night feed", cron_expr="30 2 * * *", verbatim=True)

    for moment in moments:
        be_at(world, moment)

    assert runs(world, "missed", "delivery") == [(0, "delivered")]
    assert next_times(world) == [following]


def test_a_repeating_schedule_that_is_not_recurring_fires_once(world):
    world.start(at="2027-03-08T06:00Z")
    world.add(7, message="once", cron_expr="0 9 * * *", recurring=False, verbatim=True)

    be_at(world, "2027-03-10T12:00Z")

    assert reminders(world, 7) == ["⏰ once\nLate: this was due Mon 8 Mar 09:00 (Berlin time)."]
    assert next_times(world) == []


def test_a_job_that_is_not_durable_outlives_a_restart_but_not_the_conversation(world):
    world.start(at="2027-03-08T09:00Z")
    card = world.add(7, message="fleeting", every_seconds=600, durable=False, verbatim=True)
    world.add(7, message="lasting", every_seconds=600, verbatim=True)
    assert "ends with this conversation" in card.text

    be_at(world, "2027-03-08T09:11Z")
    world.telegram.ask(7, "/new")
    be_at(world, "2027-03-08T09:21Z")

    assert runs(world, "message") == [("fleeting",), ("lasting",), ("lasting",)]


def test_after_downtime_a_one_shot_is_marked_late_and_a_repeat_counts_what_it_missed(world):
    world.start(at="2027-03-08T08:55+01:00")
    world.add(7, message="call the bank", at="2027-03-08T09:00", verbatim=True)
    world.add(7, message="drink water", cron_expr="0 * * * *", verbatim=True)

    be_at(world, "2027-03-08T14:10+01:00")

    assert reminders(world, 7) == [
        "⏰ call the bank\nLate: this was due Mon 8 Mar 09:00 (Berlin time).",
        "⏰ drink water\nLate: this was due Mon 8 Mar 09:00 (Berlin time). 5 more were missed.",
    ]
    assert next_times(world) == ["2027-03-08 14:00:00Z"]


def test_listing_jobs_while_one_is_overdue_or_running_does_not_disturb_it(world):
    world.start(at="2027-03-08T07:00Z")
    world.add(7, message="the report", cron_expr="0 9 * * *")
    world.model.on("[Scheduled] the report", report := Held("All is well."))
    world.settle()
    world.stop()
    asked = world.telegram.say(7, "/jobs")

    world.start(at="2027-03-08T08:00:30Z")
    world.telegram.wait(7, "#1 the report", after=asked)
    world.model.wait("[Scheduled] the report")
    assert "#1 the report" in world.telegram.ask(7, "/jobs").text
    report.release()
    world.settle()

    assert runs(world, "status", "delivery") == [("ok", "delivered")]
    assert len(world.telegram.to(7, "All is well.")) == 1


def test_a_slow_run_is_neither_overlapped_nor_followed_by_a_backlog(world):
    world.start(at="2027-03-08T09:00:01Z")
    world.add(7, message="slow check", cron_expr="*/10 * * * *")
    world.model.on("[Scheduled] slow check", check := Held("Checked."))
    world.settle()

    for count, moment in enumerate(["09:10", "09:20", "09:30"], 1):
        world.restart(f"2027-03-08T{moment}Z")
        world.until(lambda count=count: len(runs(world, "id")) == count)
    check.release()
    world.settle()

    assert runs(world, "status") == [("ok",), ("skipped",), ("skipped",)]
    assert len(world.telegram.to(7, "Checked.")) == 1


def test_a_reminder_does_not_wait_for_the_chats_turn_but_a_task_does(world):
    world.start(at="2027-03-08T07:00Z")
    world.add(7, message="the task", at="2027-03-08T08:00Z")
    world.add(7, message="the pill", at="2027-03-08T08:00Z", verbatim=True)
    world.model.on("[Scheduled] the task", "Task done.")
    world.model.on("think hard", thought := Held("Thought it through."))
    world.settle()
    asked = world.telegram.say(7, "think hard")
    world.model.wait("think hard")

    world.restart("2027-03-08T08:00Z")
    world.telegram.wait(7, "⏰ the pill")
    assert not world.model.asked("[Scheduled] the task")
    thought.release()
    world.settle()

    assert world.telegram.texts(7, after=asked) == ["⏰ the pill", "Thought it through.", "Task done."]


def test_one_unreadable_job_among_22_is_kept_and_reported_while_the_others_run(world):
    world.start(at="2027-03-08T09:00Z")
    for number in range(1, 23):
        world.telegram.say(7, f"/remind at 18:00 water plant p{number}")
    world.settle()
    world.sql("UPDATE jobs SET schedule = 'garbled' WHERE number = 9")

    be_at(world, "2027-03-08T17:00Z")

    assert reminders(world, 7) == [f"⏰ water plant p{number}" for number in range(1, 23) if number != 9]
    assert len(world.telegram.to(7, "I can't read #9")) == 1
    assert world.sql("SELECT number, state FROM jobs") == [(9, "unreadable")]


def test_a_refused_schedule_is_explained_and_stores_nothing(world):
    world.env["MIN_INTERVAL_SECONDS"] = "300"
    world.start(at="2027-03-08T09:00Z")
    refusals = [
        ({"at": "2027-03-08T08:59Z"}, "already passed"),
        ({"cron_expr": "0 9 * * *", "tz": "Mars/Olympus"}, "don't know that time zone"),
        ({"cron_expr": "0 9 30 2 *"}, "never"),
        ({"cron_expr": "0 9 * * *", "every_seconds": 600}, "exactly one"),
        ({}, "exactly one"),
        ({"every_seconds": 299}, "too often"),
        ({"cron_expr": "0,1 9 * * *"}, "too often"),
    ]

    for arguments, reason in refusals:
        assert reason in world.tool(7, action="add", message="nothing", **arguments)

    assert next_times(world) == []


def test_a_kind_of_schedule_that_is_switched_off_is_refused_by_every_way_in(world):
    world.env["SCHEDULE_KINDS"] = "at"
    world.start(at="2027-03-08T09:00Z")
    card = world.telegram.ask(7, "/remind at 18:00 stretch")

    assert "switched off 'every'" in world.tool(7, action="add", message="x", every_seconds=600)
    assert "switched off 'cron'" in world.tool(7, action="update", job_id="1", cron_expr="0 9 * * *")
    assert "switched off 'cron'" in world.telegram.ask(7, "/remind every other Friday at 5pm to rest").text
    assert "switched off 'cron'" in world.telegram.ask(7, "every day at 9", reply_to=card).text
    assert next_times(world) == ["2027-03-08 17:00:00Z"]


# These drive the transactions themselves, since so many restarts of the whole bot would be slow.

START = datetime(2027, 1, 1, 12, tzinfo=UTC)
BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture
def clock():
    with time_machine.travel(START, tick=False) as clock:
        yield clock


def add_daily_reminder(database):
    daily = Cron("30 2 * * *", BERLIN)
    with database.transaction() as tx:
        jobs.add(tx, Actor.operator(chats.lock(tx, 7)), Draft(daily, "x", Kind.REMINDER))


def tick(database):
    with database.transaction() as tx:
        ticker.tick(tx, Setup(Settings.model_construct(allowed_users={"7"}), "bot", hears_everything=False))


def send_what_is_ready(database, trouble):
    while True:
        with database.transaction() as tx:
            if not (ready := deliveries.ready(tx, 1, ())):
                return
            settling.settle(tx, [settling.Attempt(ready[0], trouble() or ready[0].id)])


def all_runs(database):
    with database.transaction() as tx:
        return tx.scalars(select(Run).order_by(Run.id)).all()


def test_a_long_outage_queues_twenty_messages_of_a_job_and_records_the_rest(database_url, clock):
    with open_database(database_url, worker=True) as database:
        add_daily_reminder(database)
        for _ in range(22):
            clock.shift(timedelta(days=1))
            tick(database)

        assert [run.status for run in all_runs(database)] == ["ok"] * 20 + ["skipped"] * 2


def test_through_400_days_of_downtime_and_failed_sends_every_occurrence_has_an_outcome(database_url, clock):
    chance = random.Random(400)
    troubles = [NetworkError("down"), TimedOut(), Forbidden("something new"), *[None] * 6]
    with open_database(database_url, worker=True) as database:
        add_daily_reminder(database)
    for restart in range(1, 5):
        with open_database(database_url, worker=True) as database:
            while datetime.now(UTC) < START + timedelta(days=97 * restart):
                tick(database)
                send_what_is_ready(database, lambda: chance.choice(troubles))
                clock.shift(timedelta(days=chance.choice([1, 1, 2, 6, 12])))

    clock.move_to(START + timedelta(days=400))
    with open_database(database_url, worker=True) as database:
        tick(database)
        send_what_is_ready(database, lambda: None)
        record = all_runs(database)

    days = []
    for run in record:
        first = (run.due_at.astimezone(BERLIN).date() - START.date()).days
        days += range(first, first + 1 + run.missed)
    assert days == list(range(1, 401))
    assert {run.delivery for run in record} == {"delivered", "undelivered"}
