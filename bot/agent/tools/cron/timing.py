"""The `cron` tool's time arguments as a schedule, and that schedule held against the person's own words."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.agent import history, intent
from bot.agent.tools.cron.arguments import CronArguments
from bot.chat import requests, rescheduling
from bot.dialogue.scene import Scene
from bot.i18n import ENGLISH
from bot.views import cards
from scheduler import jobs, schedules
from scheduler.phrases import Refusal
from scheduler.places import zones
from scheduler.reader import Reading
from scheduler.schedules import At, Cron, Every, Schedule, ScheduleError
from scheduler.wording import zone_words
from storage.models import Job, JobState

WAYS = ("when", "at", "every_seconds", "cron_expr")
ONE_WAY = f"Give exactly one of {', '.join(WAYS)}."
CORRECTED = "For the time, I went by your words and not the model's."
COMPARED = 32  # occurrences
LEEWAY = timedelta(seconds=5)


@dataclass(frozen=True)
class Timing:
    schedule: Schedule
    recurring: bool = True
    nag_seconds: int | None = None
    notes: Sequence[str] = ()


class ZoneUnknown(Exception):
    pass


def of_new_job(scene: Scene, arguments: CronArguments) -> Timing:
    if not _ways(arguments):
        raise Refusal(f"{ONE_WAY} If the user gave no time, ask for one.")
    return _timing(scene, arguments, _named_zone(arguments) or scene.zone, None)


def of_change(scene: Scene, arguments: CronArguments, job: Job) -> Timing | None:
    """None if the arguments leave the job's schedule as it is."""
    named = _named_zone(arguments)
    old = None if job.state == JobState.UNREADABLE else jobs.schedule_of(job)
    if _ways(arguments):
        return _timing(scene, arguments, named or (old.zone if old and old.wall_clock else scene.zone), job)
    return Timing(old.in_zone(named)) if old and named and named != old.zone else None


def correction(scene: Scene, arguments: CronArguments) -> Timing | None:
    """The time in the person's sentence, if that is clear and cannot mean the model's."""
    said = intent.clear_request(scene)
    if not (said and said.schedule) or (said.needs_zone and not scene.zone):
        return None
    with suppress(Refusal, ScheduleError, ZoneUnknown):
        given = of_new_job(scene, arguments)
        if agree(scene, said.schedule, given.schedule, recurring=given.recurring):
            return None
        if said.needs_zone and _is_on_a_later_day(scene, given.schedule):
            return None
        if (zone := _named_zone(arguments)) and history.mentions(
            scene, zone_words(zone).removesuffix(" time")
        ):
            there = requests.read(scene, scene.event.text, zone=zone).schedule  # "I'm in New York this week"
            if agree(scene, there, given.schedule, recurring=given.recurring):
                return None
    return Timing(said.schedule, nag_seconds=said.nag_seconds, notes=[CORRECTED])


def agree(scene: Scene, said: Schedule | None, given: Schedule, *, recurring: bool = True) -> bool:
    since = scene.event.sent_at
    meant = schedules.upcoming(said, since, COMPARED) if said else []
    times = schedules.upcoming(given, since, COMPARED if recurring else 1)
    return len(meant) == len(times) and all(abs(a - b) <= LEEWAY for a, b in zip(meant, times, strict=True))


def _is_on_a_later_day(scene: Scene, given: Schedule) -> bool:
    """The conversation may have fixed the day: "at 6am" can be Friday's, though "tomorrow at 6am" cannot."""
    if not isinstance(given, At) or given.moment <= scene.event.sent_at:
        return False
    just_before = replace(scene, event=scene.event.but(sent_at=given.moment - timedelta(minutes=1)))
    return agree(just_before, requests.read_message(just_before).schedule, given)


def _timing(scene: Scene, arguments: CronArguments, zone: ZoneInfo | None, job: Job | None) -> Timing:
    zone = zone or zones.UNKNOWN
    reading = _read(scene, arguments, zone, job)
    if reading.needs_zone and zone == zones.UNKNOWN:
        raise ZoneUnknown
    if question := reading.question:
        choices = " / ".join(ENGLISH.tr(label) for label, _ in question.choices)
        raise Refusal(f"`when` is unclear. Ask the user: {ENGLISH.tr(question.text)} {choices}")
    assert reading.schedule
    return Timing(
        reading.schedule, arguments.recurring, reading.nag_seconds, [*map(scene.locale.tr, reading.assumed)]
    )


def _read(scene: Scene, arguments: CronArguments, zone: ZoneInfo, job: Job | None) -> Reading:
    if arguments.when and job:
        return rescheduling.read_change(scene, job, [arguments.when], zone)
    if arguments.when:
        return requests.read(scene, arguments.when, zone=zone)
    if arguments.cron_expr:
        return Reading("", Cron(arguments.cron_expr, zone), needs_zone=True)
    if arguments.every_seconds:
        return Reading("", Every(arguments.every_seconds, scene.asked_at, zone))
    moment = schedules.parse_moment(arguments.at, zone)
    has_no_offset = moment != schedules.parse_moment(arguments.at, cards.EARLIEST_ZONE)
    # With an offset, the model may still have guessed the zone of a clock time that the person gave.
    return Reading("", At(moment, zone), needs_zone=has_no_offset or requests.read_message(scene).needs_zone)


def _ways(arguments: CronArguments) -> list[str]:
    given = [way for way in WAYS if getattr(arguments, way)]
    if len(given) > 1:
        raise Refusal(f"{ONE_WAY} You gave {' and '.join(given)}: keep only `{given[0]}`.")
    return given


def _named_zone(arguments: CronArguments) -> ZoneInfo | None:
    try:
        return zones.parse_zone(arguments.tz) if arguments.tz else None
    except ValueError as error:
        raise Refusal(f"tz: {error}") from None
