"""Reading new time words for a job that has a schedule already."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.dialogue.scene import Scene
from scheduler import jobs, reader
from scheduler.phrases import Refusal
from scheduler.places.zones import UNKNOWN
from scheduler.reader import Reading, says_nothing
from scheduler.schedules import At, Schedule, together
from scheduler.schedules.several import parts_of
from storage.models import Job


def is_change(scene: Scene, text: str) -> bool:
    """Whether the text is new time words and nothing else."""
    now, language = scene.tx.now, scene.locale.language
    reading = reader.read_change(At(now, UNKNOWN), [text], now, UNKNOWN, language=language)
    return reading.has_time and says_nothing(reading.message, language)


def read_change(
    scene: Scene, job: Job, words: Sequence[str], zone: ZoneInfo | None = None, *, strict: bool = False
) -> Reading:
    return amended(job, words, scene.event.said_at, scene.zone, scene.locale.language, zone, strict=strict)


def amended(
    job: Job,
    words: Sequence[str],
    now: datetime,
    own_zone: ZoneInfo | None,
    language: str,
    zone: ZoneInfo | None = None,
    *,
    strict: bool = False,
) -> Reading:
    """The job keeps what the words leave unsaid: "10am" keeps its days. `zone` is one that was asked for."""
    old = jobs.schedule_of(job) if jobs.is_readable(job) else None
    zone = zone or (old.zone if old and old.wall_clock else own_zone) or (old.zone if old else UNKNOWN)
    alerts = [part for part in parts_of(old) if isinstance(part, At)] if old else []
    if not (old and jobs.repeats(job)):
        old, alerts = At(job.next_at if old else now, zone), []
    elif len(alerts) == len(parts_of(old)):  # such as an appointment and an hour before it
        old = alerts[-1]
    reading = reader.read_change(
        old, words, now, zone, language=language, country=job.chat.country, strict=strict
    )
    if isinstance(reading.schedule, At) and not isinstance(old, At):
        raise Refusal(
            '#{number} repeats. Give a time of day, or a schedule such as "every Friday at 10am".',
            number=job.number,
        )
    if alerts and reading.schedule:
        schedule, *others = (_with_alerts(new, alerts, now) for new in (reading.schedule, *reading.others))
        reading = replace(reading, schedule=schedule, others=tuple(others))
    return replace(reading, needs_zone=reading.needs_zone and zone == UNKNOWN)


def _with_alerts(new: Schedule, alerts: Sequence[At], now: datetime) -> Schedule:
    """The last alert's new time, and the others as far ahead of it on the clock as they were."""
    if not isinstance(new, At):
        return new
    was = [alert.moment.astimezone(new.zone) for alert in alerts]
    earlier = (new.moment.astimezone(new.zone) - (was[-1] - moment) for moment in was[:-1])
    return together(*(At(moment, new.zone) for moment in earlier if moment > now), new)
