"""What an admin decides: the schedule, the questions, the digest's time and the days off."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta

from scheduler import days_off, jobs, schedules
from scheduler.actor import Actor
from scheduler.checkins import finding, rounds, timing
from scheduler.checkins.notices import CardChanged, Notice
from scheduler.phrases import LocalDay, Phrase, Refusal
from scheduler.schedules import Schedule
from storage.database import Transaction
from storage.models import Arrangement, CheckIn, Kind

DEFAULT_WINDOW = timedelta(hours=2)
DEFAULT_DIGEST_TIME = time(18)
SHORTEST_WINDOW, LONGEST_WINDOW = timedelta(minutes=1), timedelta(hours=24)
WINDOW_RANGE = Phrase('The window can be from 1 minute to 24 hours. Say it like "90 min" or "3 hours".')
MOST_QUESTIONS, QUESTION_LENGTH = 10, 200
MOST_DAYS_OFF = 60
MOST_IN_TOPIC, NAME_LENGTH = 10, 40


@dataclass(frozen=True)
class Change:
    """What is None stays as it is."""

    schedule: Schedule | None = None
    own_time: bool | None = None
    questions: Sequence[str] | None = None
    window: timedelta | None = None
    digest_time: time | None = None


def create(tx: Transaction, actor: Actor, name: str, wanted: Change) -> tuple[CheckIn, list[Notice]]:
    """In the actor's topic. `wanted` has at least a schedule and questions."""
    assert wanted.schedule
    name, others = " ".join(name.split()), finding.in_topic(tx, actor.chat, actor.thread_id)
    require_group(actor)
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refusal("A check-in's name has 1 to {most} characters.", most=NAME_LENGTH)
    if name.casefold() in (other.job.message.casefold() for other in others):
        raise Refusal("There is a check-in called {name} here already.", name=name)
    if len(others) >= MOST_IN_TOPIC:
        raise Refusal("There can be {most} check-ins here. Delete one first.", most=MOST_IN_TOPIC)
    maker = replace(actor, message_id=None, asked_at=None)  # an edit of their message is no new request
    checkin = CheckIn(
        questions=_checked(wanted.questions or ()),
        job_id=jobs.add(tx, maker, jobs.Draft(wanted.schedule, name, Kind.STANDUP)).id,
        window_seconds=DEFAULT_WINDOW.seconds,
        digest_time=DEFAULT_DIGEST_TIME,
    )
    tx.add(checkin)
    tx.flush()
    notices = change(tx, actor, checkin, wanted)
    checkin.replaced = None
    return checkin, notices


def require_group(actor: Actor) -> None:
    if not actor.chat.is_group:
        raise Refusal("Standups are for groups. Add me to one, and there send /standup weekdays at 9:30")


def change(tx: Transaction, actor: Actor, checkin: CheckIn, wanted: Change) -> list[Notice]:
    jobs.require_control(actor, checkin.job)
    before = _arrangement(checkin)
    if wanted.schedule and schedules.dump(wanted.schedule) != checkin.job.schedule:
        jobs.change(tx, actor, checkin.job, jobs.Change(schedule=wanted.schedule))
    if wanted.own_time is not None:
        checkin.own_time = wanted.own_time
    if checkin.own_time and not jobs.schedule_of(checkin.job).wall_clock:
        raise Refusal('For members\' own time the schedule needs a time of day, such as "weekdays at 9:30".')
    if wanted.questions is not None:
        checkin.questions = _checked(wanted.questions)
    if wanted.window is not None:
        _set_window(checkin, wanted.window)
    if wanted.digest_time is not None:
        _set_digest_time(checkin, wanted.digest_time)
    if _arrangement(checkin) != before:
        checkin.replaced = before
    return rounds.replan(tx, checkin)


def change_state(tx: Transaction, actor: Actor, checkin: CheckIn, verb: jobs.Verb) -> list[Notice]:
    jobs.apply(tx, actor, checkin.job, verb)
    return rounds.replan(tx, checkin)


def undo(tx: Transaction, actor: Actor, checkin: CheckIn) -> list[Notice]:
    """Brings back what the last `change` replaced."""
    jobs.require_control(actor, checkin.job)
    if not (earlier := checkin.replaced):
        raise Refusal("There is nothing to undo.")
    checkin.window_seconds, checkin.digest_time = earlier.window_seconds, earlier.digest_time
    wanted = Change(schedules.load(earlier.schedule), earlier.own_time, earlier.questions)
    notices = change(tx, actor, checkin, wanted)
    checkin.replaced = None
    return notices


def give_days_off(tx: Transaction, actor: Actor, checkin: CheckIn, days: Collection[date]) -> list[Notice]:
    jobs.require_control(actor, checkin.job)
    if len(off := timing.with_days(checkin.days_off, days, tx.now)) > MOST_DAYS_OFF:
        raise Refusal("A standup can have at most {most} days off. For more, pause it.", most=MOST_DAYS_OFF)
    checkin.days_off = off
    return rounds.replan(tx, checkin)


def cancel_days_off(tx: Transaction, actor: Actor, checkin: CheckIn, days: Collection[date]) -> list[Notice]:
    jobs.require_control(actor, checkin.job)
    if set(days).isdisjoint(checkin.days_off):
        if days_off.is_off(checkin, min(days)):
            raise Refusal("That is a public holiday. To work on those: /standup holidays off")
        raise Refusal("{day} is not a day off.", day=LocalDay(min(days), timing.day_at(checkin, tx.now)))
    checkin.days_off = [day for day in checkin.days_off if day not in days]
    return rounds.replan(tx, checkin)


def keep_holidays(tx: Transaction, actor: Actor, checkin: CheckIn, place: str | None) -> list[Notice]:
    """Makes the public holidays of a country or region days off, or of none."""
    jobs.require_control(actor, checkin.job)
    code = days_off.region(place) if place else None
    if place and not code:
        raise Refusal('I don\'t know that place\'s holidays. Give a code such as "DE", "US" or "GB-SCT".')
    checkin.holidays = code
    return rounds.replan(tx, checkin)


def sum_up_weeks(tx: Transaction, actor: Actor, checkin: CheckIn, *, is_on: bool) -> list[Notice]:
    jobs.require_control(actor, checkin.job)
    checkin.sums_up_weeks = is_on
    return [CardChanged(checkin)]


def pin_digests(tx: Transaction, actor: Actor, checkin: CheckIn, *, is_on: bool) -> list[Notice]:
    jobs.require_control(actor, checkin.job)
    checkin.pins_digests = is_on
    return [CardChanged(checkin)]


def _arrangement(checkin: CheckIn) -> Arrangement:
    return Arrangement(
        schedule=checkin.job.schedule,
        own_time=checkin.own_time,
        questions=checkin.questions,
        window_seconds=checkin.window_seconds,
        digest_time=checkin.digest_time,
    )


def _checked(questions: Sequence[str]) -> list[str]:
    if not 0 < len(questions) <= MOST_QUESTIONS or max(map(len, questions)) > QUESTION_LENGTH:
        raise Refusal(
            "Give 1 to {most} questions of up to {length} characters, one on each line.",
            most=MOST_QUESTIONS,
            length=QUESTION_LENGTH,
        )
    return list(questions)


def _set_window(checkin: CheckIn, window: timedelta) -> None:
    if checkin.own_time:
        raise Refusal("In members' own time the digest has a fixed time instead: /standup digest 18:00")
    if not SHORTEST_WINDOW <= window <= LONGEST_WINDOW:
        raise Refusal(WINDOW_RANGE)
    checkin.window_seconds = round(window.total_seconds())


def _set_digest_time(checkin: CheckIn, clock: time) -> None:
    checkin.digest_time = clock.replace(second=0)
    if not checkin.own_time:
        start = checkin.job.next_at.astimezone(timing.home_zone(checkin))
        later = timedelta(hours=clock.hour - start.hour, minutes=clock.minute - start.minute)
        _set_window(checkin, later % LONGEST_WINDOW or LONGEST_WINDOW)
