"""Whole weeks and large rosters, driven through the operations with no chat in between."""

from collections import defaultdict
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
import time_machine
from sqlalchemy import event, select

from bot.dialogue.checkins import announcing
from bot.dialogue.scene import Setup
from bot.settings import Settings
from scheduler import firing
from scheduler.actor import NO_LIMITS, Actor
from scheduler.checkins import answers, notices, roster, settings
from scheduler.schedules import Calendar
from storage import chats
from storage.models import CheckIn, Delivery, Member, Person, Progress, Round
from storage.schema import open_database

GROUP = -100
SETUP = Setup(Settings(_env_file=None, openai_api_key=None), "bot", hears_everything=False)
WEEKDAYS = Calendar((time(9, 30),), ZoneInfo("Europe/Berlin"), "week", weekdays=(0, 1, 2, 3, 4))
ZONES = dict(enumerate(["Asia/Kolkata", "Europe/Berlin", "America/New_York", "America/Los_Angeles"], 1))


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2027, 3, 7, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def database(database_url, clock):
    with open_database(database_url, worker=True) as database:
        yield database


def set_up(tx, **how):
    admin = Actor.operator(chats.lock(tx, GROUP))
    checkin, _ = settings.create(tx, admin, "Standup", settings.Change(WEEKDAYS, questions=["News?"], **how))
    return admin, checkin


def next_notices(database, clock):
    """Moves the clock to what is due next, and delivers it."""
    with database.transaction() as tx:
        clock.move_to(max(firing.next_due(tx), tx.now))
    told = []
    with database.transaction() as tx:
        for fired in firing.fire(tx, firing.due(tx, 100)):
            announcing.announce_fired(tx, SETUP, fired.chat, fired.run, fired.told)
            told += fired.told
        for row in tx.scalars(select(Delivery).filter_by(state=Progress.PENDING)):
            row.state = Progress.DELIVERED
            if row.run:
                row.run.delivery = Progress.DELIVERED
    return told


def test_through_both_clock_changes_each_is_asked_and_nudged_in_their_own_morning(database, clock):
    with database.transaction() as tx:
        admin, checkin = set_up(tx, own_time=True, digest_time=time(20))
        for person, zone in ZONES.items():
            tx.add(Person(id=person, zone=zone))
            roster.join(tx, admin, checkin, roster.Who(person, zone))

    heard, digests = defaultdict(list), []
    while len(digests) < 16:  # America changes on 14 March, and Europe on the 28th
        told, now = next_notices(database, clock), datetime.now(UTC)
        for notice in told:
            match notice:
                case notices.Prompt(_, people) | notices.Nudge(_, people):
                    for person in people:
                        local = now.astimezone(ZoneInfo(ZONES[person.person_id]))
                        heard[person.person_id].append(f"{local:%m-%d %H:%M}")
                case notices.Digest():
                    digests.append(f"{now.astimezone(WEEKDAYS.zone):%m-%d %H:%M}")

    days = [f"03-{day:02}" for day in range(8, 30) if day % 7 not in (6, 0)]
    assert digests == [f"{day} 20:00" for day in days]
    for person in (1, 2, 3):
        assert heard[person] == [f"{day} {hour}" for day in days for hour in ("09:30", "11:00")]
    # Los Angeles is asked 90 minutes before the digest, or 150 while only America has changed.
    assert heard[4][::2] == [f"{day} 09:30" for day in days]
    assert {moment[-5:] for moment in heard[4][1::2]} == {"10:37", "11:00"}


def test_an_answer_costs_the_same_at_twenty_members_and_at_two_thousand(database, clock):
    with database.transaction() as tx:
        job_id = set_up(tx)[1].job_id

    def cost(size):
        with database.transaction() as tx:
            known = set(tx.scalars(select(Member.person_id)))
            for person in set(range(1, size + 1)) - known:
                tx.add(Member(job_id=job_id, person_id=person, name="Someone", joined_at=tx.now))
        while not (prompts := [n for n in next_notices(database, clock) if isinstance(n, notices.Prompt)]):
            pass
        assert len(prompts[0].members) == size
        work = []
        with database.transaction() as tx:
            event.listen(tx, "loaded_as_persistent", lambda *_: work.append("row"))
            event.listen(tx.connection(), "before_cursor_execute", lambda *_: work.append("statement"))
            group = tx.get_one(CheckIn, job_id).job.chat
            said = answers.Said("all well", group, size, tx.now)
            round_ = tx.get_one(Round, prompts[0].round.id)
            told = answers.add(tx, Actor(group, NO_LIMITS, 1, "Someone"), round_, said)
            announcing.announce(tx, SETUP, group, told)
        return work

    assert cost(20) == cost(2000)
