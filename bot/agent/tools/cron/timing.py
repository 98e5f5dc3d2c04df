"""The `cron` tool's time arguments as a schedule."""

from zoneinfo import ZoneInfo

from bot.agent.calls import NeedsZone, Timing, ToolError
from bot.agent.tools.cron.arguments import CronArguments
from bot.dialogue import reading, rescheduling
from bot.dialogue.scene import Scene
from bot.i18n import ENGLISH
from scheduler import jobs, reader, schedules
from scheduler.places import zones
from scheduler.reader import Reading
from scheduler.schedules import At, Cron, Every
from storage.models import Job, JobState

WAYS = ("when", "at", "every_seconds", "cron_expr")
ONE_WAY = f"Give exactly one of {', '.join(WAYS)}."


def of_new_job(scene: Scene, arguments: CronArguments) -> Timing:
    if not _ways(arguments):
        raise ToolError(f"{ONE_WAY} If the user gave no time, ask for one.")
    return _timing(scene, arguments, _named_zone(arguments) or scene.zone, None)


def of_change(scene: Scene, arguments: CronArguments, job: Job) -> Timing | None:
    """None if the arguments leave the job's schedule as it is."""
    named = _named_zone(arguments)
    old = None if job.state == JobState.UNREADABLE else jobs.schedule_of(job)
    if _ways(arguments):
        return _timing(scene, arguments, named or (old.zone if old and old.wall_clock else scene.zone), job)
    return Timing(old.in_zone(named)) if old and named and named != old.zone else None


def _timing(scene: Scene, arguments: CronArguments, zone: ZoneInfo | None, job: Job | None) -> Timing:
    zone = zone or zones.UNKNOWN
    found = _read(scene, arguments, zone, job)
    if found.unused:
        raise ToolError(
            f"Nothing was done: `when` has words that I cannot use: {', '.join(found.unused)}."
            " Give only the time, in plain English, or use cron_expr or at. Or else tell the user."
        )
    if found.needs_zone and zone == zones.UNKNOWN:
        raise NeedsZone
    if question := found.question:
        choices = " / ".join(ENGLISH.tr(choice.label) for choice in question.choices)
        raise ToolError(f"`when` is unclear. Ask the user: {ENGLISH.tr(question.text)} {choices}")
    assert found.schedule
    words = "" if arguments.tz else arguments.when
    return Timing(
        found.schedule, arguments.recurring, found.nudge_seconds, words, found.assumed, found.others
    )


def _read(scene: Scene, arguments: CronArguments, zone: ZoneInfo, job: Job | None) -> Reading:
    if arguments.when:
        if job:
            return rescheduling.read_change(scene, job, [arguments.when], zone, strict=True)
        return reader.read(
            arguments.when,
            scene.event.sent_at,
            zone,
            country=scene.chat.country,
            default_time=scene.chat.default_time,
            strict=True,
        )
    if arguments.cron_expr:
        return Reading("", Cron(arguments.cron_expr, zone), needs_zone=True)
    if arguments.every_seconds:
        return Reading("", Every(arguments.every_seconds, scene.asked_at, zone))
    moment = schedules.parse_moment(arguments.at, zone)
    has_no_offset = moment != schedules.parse_moment(arguments.at, ZoneInfo("Etc/GMT-14"))
    # With an offset, the model may still have guessed the zone of a clock time that the person gave.
    return Reading("", At(moment, zone), needs_zone=has_no_offset or reading.read_message(scene).needs_zone)


def _ways(arguments: CronArguments) -> list[str]:
    given = [way for way in WAYS if getattr(arguments, way)]
    if len(given) > 1:
        raise ToolError(f"{ONE_WAY} You gave {' and '.join(given)}: keep only `{given[0]}`.")
    return given


def _named_zone(arguments: CronArguments) -> ZoneInfo | None:
    try:
        return zones.parse_zone(arguments.tz) if arguments.tz else None
    except ValueError as error:
        raise ToolError(f"tz: {error}") from None
