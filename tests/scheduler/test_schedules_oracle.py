"""`next_after` against an oracle that watches the clock on the wall, minute by minute."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from scheduler.schedules import Calendar, Cron, Every, ScheduleError, count_between, dump, load, upcoming

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
CHANGES = [
    (ZoneInfo(zone), datetime.fromisoformat(f"{moment}Z"))
    for zone, *moments in [
        ("Europe/Berlin", "2027-03-28T01:00", "2027-10-31T01:00"),
        ("America/New_York", "2027-03-14T07:00", "2027-11-07T06:00"),
        ("Australia/Lord_Howe", "2027-04-03T15:00", "2027-10-02T15:30"),  # By half an hour.
        ("America/Santiago", "2027-04-04T03:00", "2027-09-05T04:00"),  # At midnight.
        ("Pacific/Apia", "2011-12-30T10:00"),  # A whole day skipped.
        ("Asia/Kathmandu", "2027-06-01T00:00"),  # No change, and an odd offset.
    ]
    for moment in moments
]
seeded = settings(derandomize=True, deadline=None, max_examples=120, database=None)
hours = st.sets(st.sampled_from([0, 1, 2, 3, 12, 23]), min_size=1)
minutes = st.sets(st.sampled_from([0, 1, 15, 30, 45, 59]), min_size=1)
weekdays = st.sets(st.integers(0, 6), min_size=1)
changes, shifts = st.sampled_from(CHANGES), st.integers(-150, 90)


def watch(zone, start, matches, *, real_time=False):
    """Fires when the clock shows a match (real time), or first reaches or jumps over one (wall clock)."""
    fired, latest = [], None
    for step in range(-180, 26 * 60 + 1):
        moment = start + step * MINUTE
        wall = moment.astimezone(zone).replace(tzinfo=None)
        latest = latest or wall
        passed = (
            [wall] if real_time else [latest + (n + 1) * MINUTE for n in range((wall - latest) // MINUTE)]
        )
        latest = max(latest, wall)
        if step > 0 and any(map(matches, passed)):
            fired.append(moment)
    return fired


def assert_fires(schedule, start, expected):
    *found, beyond = upcoming(schedule, start.astimezone(schedule.zone), len(expected) + 1)
    assert found == expected
    assert beyond > start + 26 * 60 * MINUTE
    assert beyond.tzinfo is UTC


@seeded
@given(changes, shifts, hours | st.just(set(range(24))), minutes, weekdays)
def test_cron_agrees_with_the_clock(change, shift, hours, minutes, weekdays):
    zone, start = change[0], change[1] + shift * MINUTE
    expression = "{} {} * * {}".format(*(",".join(map(str, field)) for field in (minutes, hours, weekdays)))

    def matches(wall):
        return wall.minute in minutes and wall.hour in hours and wall.isoweekday() % 7 in weekdays

    assert_fires(Cron(expression, zone), start, watch(zone, start, matches, real_time=len(hours) == 24))


@seeded
@given(changes, shifts, hours, minutes, st.integers(1, 3), st.integers(2, 4000))
def test_calendar_agrees_with_the_clock(change, shift, hours, minutes, interval, age):
    zone, start = change[0], change[1] + shift * MINUTE
    first, times = start.date() - age * DAY, tuple(time(h, m) for h in hours for m in minutes)

    def matches(wall):
        return wall.time() in times and (wall.date() - first).days % interval == 0

    assert_fires(Calendar(times, zone, interval=interval, start=first), start, watch(zone, start, matches))


@seeded
@given(changes, shifts, st.integers(1, 2000), st.integers(0, 10**6))
def test_interval_agrees_with_a_stopwatch(change, shift, interval, age):
    zone, start = change[0], change[1] + shift * MINUTE
    every = Every(interval * 60, (start - age * MINUTE).astimezone(zone), zone)
    expected = [start + step * MINUTE for step in range(1, 26 * 60 + 1) if (age + step) % interval == 0]
    assert_fires(every, start, expected)
    assert count_between(every, start, start + 26 * 60 * MINUTE) == len(expected)


def some(values):
    return st.lists(st.sampled_from(values), min_size=1, max_size=3).map(tuple)


days_of_month = st.fixed_dictionaries(
    {"monthdays": some([1, 15, 29, 30, 31, -1, -2])}
) | st.fixed_dictionaries(
    {"nth": some([1, 2, 5, -1]), "weekdays": st.sampled_from([(0,), (6,), (0, 1, 2, 3, 4)])}
)


def is_chosen(day, start, unit, interval, weekdays=(), monthdays=(), nth=(), months=()):
    month = [d for n in range(31) if (d := day.replace(day=1) + n * DAY).month == day.month]
    fitting = [d for d in month if d.weekday() in weekdays]
    periods = {
        "week": ((day - day.weekday() * DAY) - (start - start.weekday() * DAY)).days // 7,
        "month": (day.year - start.year) * 12 + day.month - start.month,
        "year": day.year - start.year,
    }[unit]
    if periods % interval or (months and day.month not in months):
        return False
    if monthdays:
        return any(day == (month[:n][-1] if n > 0 else month[n]) for n in monthdays)
    place = fitting.index(day) if day in fitting else None
    return place is not None and (not nth or place + 1 in nth or place - len(fitting) in nth)


@settings(seeded, max_examples=40)
@given(
    st.dates(date(2027, 1, 1), date(2028, 12, 31)),
    st.integers(1, 3),
    st.sampled_from(["week", "month", "year"]),
    days_of_month,
    some(range(7)),
    some(range(1, 13)),
)
def test_calendar_days_agree_with_a_wall_calendar(start, interval, unit, in_month, weekdays, months):
    rule = {"week": {"weekdays": weekdays}, "month": in_month, "year": {**in_month, "months": months}}[unit]
    days = [start + n * DAY for n in range(500)]
    expected = [day for day in days if is_chosen(day, start, unit, interval, **rule)]
    until = datetime.combine(days[-1], time(12))
    try:
        schedule = Calendar((time(12),), ZoneInfo("UTC"), unit, interval, start=start, until=until, **rule)
    except ScheduleError:
        assert not expected
    else:
        found = upcoming(load(dump(schedule)), datetime(2020, 1, 1, tzinfo=UTC), 500)
        assert [moment.date() for moment in found] == expected
