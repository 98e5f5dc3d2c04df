"""The `cron` tool's time arguments as a schedule, and that schedule held against the person's own words."""

from dataclasses import replace
from datetime import timedelta
from typing import Protocol
from zoneinfo import ZoneInfo

from bot.agent import intent
from bot.chat import cards, requests
from bot.chat.scene import Scene
from scheduler import jobs, schedules, zones
from scheduler.jobs import Refusal
from scheduler.reader import Reading
from scheduler.schedules import At, Cron, Every, Schedule, ScheduleError
from storage.models import Job, JobState

WAYS = ("when", "at", "every_seconds", "cron_expr")
ONE_WAY = f"Give exactly one of {', '.join(WAYS)}."
COMPARED = 32  # occurrences
LEEWAY = timedelta(seconds=5)


class Time(Protocol):
    when: str
    at: str
    every_seconds: int
    cron_expr: str
    tz: str
    recurring: bool


class ZoneUnknown(Exception):
    pass


def read(scene: Scene, time: Time, job: Job | None = None) -> Reading | None:
    """What the arguments say, for a new job or a change to `job`. None if they give no time."""
    given = [way for way in WAYS if getattr(time, way)]
    if len(given) > 1:
        raise Refusal(f"{ONE_WAY} You gave {' and '.join(given)}: keep only `{given[0]}`.")
    named = _zone(time.tz) if time.tz else None
    old = jobs.schedule_of(job) if job and job.state != JobState.UNREADABLE else None
    if not given:
        return Reading("", old.in_zone(named)) if old and named and named != old.zone else None
    zone = named or (old.zone if old and old.wall_clock else scene.zone) or zones.UNKNOWN
    reading = _read(scene, time, job, zone)
    if reading.needs_zone and zone == zones.UNKNOWN:
        raise ZoneUnknown
    return reading


def schedule_of(reading: Reading | None) -> Schedule:
    if reading and reading.schedule:
        return reading.schedule
    if reading and (question := reading.question):
        raise Refusal(f"`when` is unclear. Ask the user: {question.text} {' / '.join(question.choices)}")
    raise Refusal(f"{ONE_WAY} If the user gave no time, ask for one.")


def correction(scene: Scene, time: Time) -> Reading | None:
    """The reading of the person's sentence, if that is clear and cannot mean the model's time."""
    said = intent.clear_request(scene)
    if not said or (said.needs_zone and not scene.zone):
        return None
    try:
        given = schedule_of(read(scene, time))
    except (Refusal, ScheduleError, ZoneUnknown):
        return said
    if agree(scene, said.schedule, given, recurring=time.recurring):
        return None
    # The conversation may have fixed the day: "at 6am" can be Friday's, though "tomorrow at 6am" cannot.
    if said.needs_zone and isinstance(given, At) and given.moment > scene.event.sent_at:
        just_before = replace(scene, event=scene.event.but(sent_at=given.moment - timedelta(minutes=1)))
        if agree(just_before, requests.read_message(just_before).schedule, given):
            return None
    return said


def agree(scene: Scene, said: Schedule | None, given: Schedule, *, recurring: bool = True) -> bool:
    since = scene.event.sent_at
    meant = schedules.upcoming(said, since, COMPARED) if said else []
    times = schedules.upcoming(given, since, COMPARED if recurring else 1)
    return len(meant) == len(times) and all(abs(a - b) <= LEEWAY for a, b in zip(meant, times, strict=True))


def _read(scene: Scene, time: Time, job: Job | None, zone: ZoneInfo) -> Reading:
    if time.when and job:
        return requests.read_change(scene, job, [time.when], zone)
    if time.when:
        return requests.read(scene, time.when, zone=zone)
    if time.cron_expr:
        return Reading("", Cron(time.cron_expr, zone), needs_zone=True)
    if time.every_seconds:
        return Reading("", Every(time.every_seconds, scene.asked_at, zone))
    moment = schedules.parse_moment(time.at, zone)
    has_no_offset = moment != schedules.parse_moment(time.at, cards.EARLIEST_ZONE)
    # With an offset, the model may still have guessed the zone of a clock time that the person gave.
    return Reading("", At(moment, zone), needs_zone=has_no_offset or requests.read_message(scene).needs_zone)


def _zone(name: str) -> ZoneInfo:
    try:
        return zones.parse_zone(name)
    except ValueError as error:
        raise Refusal(f"tz: {error}") from None
