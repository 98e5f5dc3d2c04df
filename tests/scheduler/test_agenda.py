"""The agenda, the record of each occurrence, and Done with its Undo, on both databases."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from scheduler import agenda, firing, habits, jobs, reminders, runs
from scheduler.actor import NO_LIMITS, Actor
from scheduler.agenda import Fate
from scheduler.jobs import Change, Draft
from scheduler.phrases import Refusal
from scheduler.schedules import At, Calendar, Cron, Every
from storage import chats
from storage.models import Chat, Kind, Seat
from storage.schema import open_database

BERLIN = ZoneInfo("Europe/Berlin")
DAILY = Calendar((time(8),), BERLIN)


def january(day, hour=0, minute=0):
    return datetime(2027, 1, day, hour, minute, tzinfo=BERLIN)


@pytest.fixture
def tx(database_url):
    with open_database(database_url, create=True) as database, database.transaction() as tx:
        tx.now = january(4, 10)
        yield tx


@pytest.fixture
def me(tx):
    return Actor(chats.lock(tx, 7), NO_LIMITS, 7)


def add(tx, me, message, when=DAILY, **more):
    schedule = At(when, BERLIN) if isinstance(when, datetime) else when
    return jobs.add(tx, me, Draft(schedule, message, Kind.REMINDER, **more))


def fire(tx, now):
    tx.now = now
    return [notice.run for notice in firing.fire(tx, firing.due(tx, 10))]


def between(tx, me, first, last, words=""):
    entries = agenda.between(tx, me.chat, january(first), january(last + 1), words)
    return [(f"{each.at.astimezone(BERLIN):%d %H:%M}", each.source.message, each.fate) for each in entries]


def undone(tx, me):
    return [(run.message, run.due_at) for run in agenda.undone(tx, me.chat)]


def test_a_period_holds_what_happened_and_what_is_to_come(tx, me):
    pill = add(tx, me, "pill")
    add(tx, me, "form", january(5, 12))
    add(tx, me, "dentist", january(8, 7))
    jobs.pause(tx, me, add(tx, me, "gym"))
    reminders.done(tx, me, fire(tx, january(5, 8))[0].id)
    fire(tx, january(5, 12))
    fire(tx, january(6, 8))
    jobs.skip(tx, me, pill)
    assert between(tx, me, 5, 8) == [
        ("05 08:00", "pill", Fate.DONE),
        ("05 12:00", "form", Fate.LEFT),
        ("06 08:00", "pill", Fate.LEFT),
        ("07 08:00", "pill", Fate.SKIPPED),
        ("08 07:00", "dentist", Fate.COMING),
        ("08 08:00", "pill", Fate.COMING),
    ]
    assert between(tx, me, 5, 8, "FORM") == [("05 12:00", "form", Fate.LEFT)]
    assert agenda.record(tx, pill) == {
        date(2027, 1, 5): [Fate.DONE],
        date(2027, 1, 6): [Fate.LEFT],
        date(2027, 1, 7): [Fate.SKIPPED],
    }


def test_of_a_series_only_the_latest_is_left_undone(tx, me):
    add(tx, me, "pill")
    add(tx, me, "form", january(4, 12))
    add(tx, Actor(chats.lock(tx, 8), NO_LIMITS, 8), "another's", january(4, 12))
    *_, [latest] = [fire(tx, moment) for moment in (january(4, 12), january(5, 8), january(6, 8))]
    assert undone(tx, me) == [("form", january(4, 12)), ("pill", january(6, 8))]
    reminders.done(tx, me, latest.id)
    assert undone(tx, me) == [("form", january(4, 12))]


def test_a_frequent_jobs_earlier_runs_are_not_read(tx, me):
    often = add(tx, me, "drink", Every(60, january(4), BERLIN))
    ago = [tx.now - timedelta(minutes=minutes) for minutes in range(1, 3001)]
    runs.record(tx, [runs.Occurrence(often, at, BERLIN, one_shot=False) for at in ago])
    steps = []
    if not tx.on_postgres:
        tx.connection().connection.set_progress_handler(lambda: steps.append(1), 1)

    assert undone(tx, me) == [("drink", ago[0])]
    recorded = agenda.recorded(tx, me.chat, january(1), january(5))
    assert [entry.at for entry in recorded] == ago[: agenda.MOST_RECORDED][::-1]
    assert len(steps) < 2 * len(ago)


@pytest.mark.parametrize("often", [Every(60, january(4), BERLIN), Cron("* * * * *", BERLIN)])
def test_a_frequent_job_has_one_entry_a_day(tx, me, often):
    add(tx, me, "blink", often)
    assert [at for at, _, _ in between(tx, me, 4, 6)] == ["04 10:01", "05 00:00", "06 00:00"]


def test_a_period_has_a_limit(tx, me):
    with pytest.raises(Refusal, match="366 days"):
        agenda.between(tx, me.chat, tx.now, tx.now + timedelta(days=400))


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("Полить Цветы", "цветы ПОЛИТЬ"),
        ("Straße fegen", "STRASSE"),
        ("reunião", "Reuniao"),
        ("ılık su", "ILIK"),
        ("给妈妈打电话", "妈妈"),
        ("100% sure", "%"),
    ],
)
def test_search_minds_neither_case_nor_accents(tx, me, message, words):
    add(tx, me, "something else")
    job = add(tx, me, message)
    assert jobs.search(tx, me.chat, words) == [job]


@pytest.mark.parametrize("when", [DAILY, january(5, 8)], ids=["series", "one-shot"])
def test_what_is_done_early_does_not_ring_unless_that_is_undone(tx, me, when):
    job = add(tx, me, "pill", when)
    reminders.undo(tx, me, reminders.done_early(tx, me, job)[0].id)
    assert between(tx, me, 5, 5) == [("05 08:00", "pill", Fate.COMING)]
    [run] = reminders.done_early(tx, me, job)
    assert fire(tx, january(5, 8)) == []
    assert between(tx, me, 5, 5) == [("05 08:00", "pill", Fate.DONE)]
    reminders.undo(tx, me, run.id)
    assert [run.due_at for run in fire(tx, january(5, 9))] == [january(5, 8)]


def test_done_cancels_a_snooze_and_undo_brings_it_back(tx, me):
    add(tx, me, "form", january(4, 12))
    [run] = fire(tx, january(4, 12))
    snooze = reminders.snooze(tx, me, run.id, At(january(4, 13), BERLIN))
    reminders.done(tx, me, run.id)
    assert jobs.search(tx, me.chat) == []
    reminders.undo(tx, me, run.id)
    assert (jobs.search(tx, me.chat), agenda.fate(run)) == ([snooze], Fate.SNOOZED)


def test_done_after_snoozes_counts_for_the_series(tx, me):
    pill = add(tx, me, "pill")
    [run] = fire(tx, january(5, 8))
    for hour in (9, 10):
        reminders.snooze(tx, me, run.id, At(january(5, hour), BERLIN))
        [run] = fire(tx, january(5, hour))
    assert undone(tx, me) == [("pill", january(5, 10))]
    reminders.done(tx, me, run.id)
    assert agenda.record(tx, pill) == {date(2027, 1, 5): [Fate.DONE]}
    assert between(tx, me, 5, 5) == [("05 08:00", "pill", Fate.DONE)]


def test_a_snooze_that_was_made_a_series_outlasts_done(tx, me):
    add(tx, me, "form", january(4, 12))
    [run] = fire(tx, january(4, 12))
    series = reminders.snooze(tx, me, run.id, At(january(4, 13), BERLIN))
    jobs.change(tx, me, series, Change(DAILY))
    reminders.done(tx, me, run.id)
    assert jobs.search(tx, me.chat) == [series]


def test_only_its_people_tick_a_reminder_off(tx):
    group = chats.lock(tx, -5)
    job = add(tx, ann := Actor(group, NO_LIMITS, 2, "Ann"), "report")
    with pytest.raises(Refusal, match="someone else's"):
        reminders.done_early(tx, Actor(group, NO_LIMITS, 3), job)
    [run] = reminders.done_early(tx, ann, job)
    assert (run.answered_by, run.answerer, run.answered_at) == (2, "Ann", tx.now)
    with pytest.raises(Refusal, match="someone else's"):
        reminders.undo(tx, Actor(group, NO_LIMITS, 3), run.id)


def test_in_quiet_hours_a_reminder_rings_and_its_nudges_wait(tx, me):
    me.chat.zone, me.chat.quiet_from, me.chat.quiet_until = BERLIN.key, time(22), time(7)
    add(tx, me, "lock up", january(4, 23), nudge_seconds=900)
    moments = january(4, 23), january(4, 23, 15), january(5, 6, 59), january(5, 7), january(5, 7, 15)
    assert [len(fire(tx, moment)) for moment in moments] == [1, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("hours", "now", "end"),
    [
        ((22, 7), january(4, 21, 59), None),
        ((22, 7), january(4, 22), january(5, 7)),
        ((22, 7), january(5, 7), None),
        ((13, 15), january(4, 14), january(4, 15)),
        ((0, 8), january(4, 0), january(4, 8)),
    ],
)
def test_quiet_hours_end_on_the_chats_clock(hours, now, end):
    chat = Chat(telegram_id=7, zone=BERLIN.key, quiet_from=time(hours[0]), quiet_until=time(hours[1]))
    assert habits.end_of_quiet(chat, now) == end


def test_the_country_is_guessed_from_the_zone_until_one_is_chosen():
    assert habits.country(Chat(telegram_id=7), ZoneInfo("Europe/Oslo")) == "NO"
    assert habits.country(Chat(telegram_id=7), ZoneInfo("UTC")) is None
    assert habits.country(Chat(telegram_id=7, country="CH"), BERLIN) == "CH"


def test_having_done_it_never_means_a_skipped_occurrence(tx, me):
    pill = add(tx, me, "pill")
    [run] = fire(tx, january(5, 8))
    jobs.skip(tx, me, pill)
    assert agenda.meant(tx, me.chat, pill.number, BERLIN).source is run


def test_undoing_an_early_tick_gives_the_turn_back(tx, me):
    job, queue = add(tx, me, "bins"), [Seat("@ann"), Seat("@bob"), Seat("@cy")]
    job.rotation = queue
    reminders.undo(tx, me, reminders.done_early(tx, me, job)[0].id)
    assert job.rotation == queue
