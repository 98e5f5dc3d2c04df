"""Reading new time words for a job that has a schedule already."""

import re
from collections.abc import Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.chat.requests import read
from bot.chat.scene import Scene
from scheduler import jobs, schedules, zones
from scheduler.jobs import Refusal
from scheduler.reader import Reading
from scheduler.schedules import At, Calendar, Every, Schedule, ScheduleError
from storage.models import Job

SHIFT = re.compile(r"(?i)(.+) (later|earlier)\W*")


def read_change(scene: Scene, job: Job, words: Sequence[str], zone: ZoneInfo | None = None) -> Reading:
    """Reads new time words for a job, which keeps what they leave unsaid: "10am" keeps its days."""
    try:
        old = jobs.schedule_of(job)
    except ScheduleError:
        return read(scene, words[0], words[1:], zone)
    zone = zone or (old.zone if old.wall_clock else scene.zone) or old.zone
    alone = read(scene, words[0], words[1:], zone)
    is_series = alone.schedule is not None and not isinstance(alone.schedule, At)
    if jobs.repeats(job) and (_ends(alone) or not is_series):
        changed = _retimed(scene, job, words, zone) or _repeating(scene, job, words, zone)
    elif is_series:
        changed = _at_its_old_times(scene, job, words, zone) or alone
    else:
        changed = _moved(scene, At(job.next_at, zone), words)
    return replace(changed, needs_zone=alone.needs_zone and zone == zones.UNKNOWN)


def _moved(scene: Scene, old: At, words: Sequence[str]) -> Reading:
    if shift := SHIFT.fullmatch(words[-1]):  # "an hour later" than it was, not than now
        ahead = read(scene, f"in {shift[1]}", zone=old.zone)
        if isinstance(ahead.schedule, At) and not ahead.assumed:
            gap = ahead.schedule.moment - scene.event.sent_at
            return Reading("", At(old.moment + (gap if shift[2].lower() == "later" else -gap), old.zone))
    if old.moment <= scene.tx.now:  # it was paused, and its day is no guide
        return read(scene, words[0], words[1:], old.zone)
    return read(scene, f"{old.moment.astimezone(old.zone):%Y-%m-%d at %I:%M%p}", words, old.zone)


def _at_its_old_times(scene: Scene, job: Job, words: Sequence[str], zone: ZoneInfo) -> Reading | None:
    """For words such as "every Sunday", where the reader would choose a time of its own."""
    old, alone = jobs.schedule_of(job), read(scene, words[0], words[1:], zone)
    if not (alone.assumed and isinstance(alone.schedule, Calendar)) or isinstance(old, Every):
        return None
    times = old.times if isinstance(old, Calendar) else [job.next_at.astimezone(old.zone).time()]
    kept = read(scene, "every day at " + " and ".join(f"{time:%I:%M%p}" for time in times), words, zone)
    is_better = kept.schedule and len(kept.assumed) < len(alone.assumed)
    return kept if kept.schedule and is_better and _same_days(alone.schedule, kept.schedule) else None


def _retimed(scene: Scene, job: Job, words: Sequence[str], zone: ZoneInfo) -> Reading | None:
    """The rule's own description serves as the sentence to amend, if it reads back as that rule."""
    old, now = jobs.schedule_of(job), scene.tx.now
    described = read(scene, old.describe(), zone=old.zone).schedule
    amended = read(scene, old.describe(), words, zone)
    is_faithful = described and (
        not old.wall_clock or schedules.upcoming(described, now, 3) == schedules.upcoming(old, now, 3)
    )
    if described and is_faithful and (not amended.schedule or _same_days(described, amended.schedule)):
        return amended
    return None


def _repeating(scene: Scene, job: Job, words: Sequence[str], zone: ZoneInfo) -> Reading:
    """Said alone, "Monday and Friday" is once each. Said of a series, it is every week."""
    alone = read(scene, words[0], words[1:], zone)
    if _ends(alone):
        every = [f"every {words[0]}", *words[1:]]
        weekly = _at_its_old_times(scene, job, every, zone) or read(scene, every[0], every[1:], zone)
        return weekly if weekly.schedule and not _ends(weekly) else alone
    raise Refusal(f'#{job.number} repeats. Give a time of day, or a schedule such as "every Friday at 10am".')


def _ends(reading: Reading) -> bool:
    return isinstance(reading.schedule, Calendar) and reading.schedule.until is not None


def _same_days(old: Schedule, new: Schedule) -> bool:
    if isinstance(old, Calendar) and isinstance(new, Calendar):
        return replace(new, times=old.times, until=old.until, zone=old.zone) == old
    return old.kind == new.kind
