import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from scheduler import agenda, glimpses, jobs, reader, runs
from scheduler.actor import Actor
from scheduler.jobs import states
from scheduler.schedules import Cron, Every
from scheduler.schedules.clock import midnight
from storage import chats
from storage.models import Break, Kind
from storage.schema import open_database

BERLIN, TOKYO = ZoneInfo("Europe/Berlin"), ZoneInfo("Asia/Tokyo")
NOW = datetime(2027, 3, 24, 11, tzinfo=UTC)  # the clocks change on the 28th
RULES = ("every day", "every Sunday", "every weekday", "in 3 days", "every day at 23:59 and")
EXPRESSIONS = ("{minute} {hour} * * 1-5", "*/20 {hour},23 * * *", "{minute} * * * 0")


def any_schedule(dice):
    zone, hour, minute = dice.choice([BERLIN, BERLIN, TOKYO]), dice.randrange(24), dice.randrange(60)
    return dice.choice(
        [
            reader.read(f"{dice.choice(RULES)} at {hour:02}:{minute:02}", NOW, zone).schedule,
            Cron(dice.choice(EXPRESSIONS).format(hour=hour, minute=minute), zone),
            Every(3600 * dice.randint(3, 80), NOW + timedelta(minutes=minute), zone),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_days_glimpse_is_the_beginning_of_its_whole_agenda(database_url, seed):
    dice, days = random.Random(seed), [date(2027, 3, 20) + timedelta(later) for later in range(14)]

    def is_wanted(source):
        return source.number % 4 != 0

    with open_database(database_url, worker=True) as database, database.transaction() as tx:
        tx.now, chat = NOW, chats.lock(tx, 7)
        for _ in range(25):
            job = jobs.add(tx, Actor.operator(chat), jobs.Draft(any_schedule(dice), "chore", Kind.REMINDER))
            runs.start(tx, runs.Occurrence(job, job.next_at - timedelta(3), BERLIN, one_shot=False))
            if dice.random() < 0.3:
                states.pause_during(tx, Actor.operator(chat), job, [Break(NOW, NOW + timedelta(hours=100))])
        seen = glimpses.by_day(tx, [chat], days, BERLIN, 3, is_wanted)

        for day in days:
            period = midnight(day, BERLIN), midnight(day + timedelta(1), BERLIN)
            whole = [each.at for each in agenda.between(tx, chat, *period) if is_wanted(each.source)]
            assert ([each.at for each in seen[day].entries], seen[day].has_more) == (
                whole[:3],
                len(whole) > 3,
            )
