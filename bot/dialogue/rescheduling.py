"""Reading new time words for a job that has a schedule already."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.dialogue.reading import is_only_time, read
from bot.dialogue.scene import Scene
from scheduler import jobs, schedules
from scheduler.phrases import Refusal
from scheduler.places import zones
from scheduler.reader import Reading
from scheduler.schedules import At, Calendar, Every, Schedule, ScheduleError
from scheduler.wording import MONTH_NAMES
from storage.models import Job

SHIFT = re.compile(
    r"(?i)(?P<unit>(?:second|min|minute|\bh|\dh|hr|hour|half|day|week|fortnight|month|year)s?)"
    r" (?:(?P<later>later|after)|earlier|sooner|before)"
    r"(?:,? (?P<clock>at [^,]{1,20}?))?(?:,? (?:please|pls|thanks))?[.!?]*$"
)
SIGNED = re.compile(r"^\s*([+-]) ?(\d.*)")  # "+1h"
NAMES_A_START = re.compile(r"(?i)\b(?:start|begin|from (?!\d+(?::\d\d)? ?(?:[ap]m)? ?(?:to|-)))")
NAMES_NO_END = re.compile(r"(?i)\b(?:for ?ever|no end|indefinitely)")
DAY_OF_MONTH = re.compile(r"(?i)\b\d\d?(?:st|nd|rd|th)\b")
MONTH = re.compile(rf"(?i)\b(?:month|{'|'.join(name[:3] for name in MONTH_NAMES)})")


def is_change(scene: Scene, text: str) -> bool:
    """Whether the text is new time words and nothing else."""
    return is_only_time(scene, text) or is_only_time(scene, _shifted(_spelt_out(text), "Friday at 9am"))


def read_change(scene: Scene, job: Job, words: Sequence[str], zone: ZoneInfo | None = None) -> Reading:
    """Reads new time words for a job, which keeps what they leave unsaid: "10am" keeps its days."""
    try:
        old = jobs.schedule_of(job)
    except ScheduleError:
        return read(scene, words[0], words[1:], zone)
    zone = zone or (old.zone if old.wall_clock else scene.zone) or old.zone
    alone = read(scene, words[0], words[1:], zone)
    is_series = alone.schedule is not None and not isinstance(alone.schedule, At)
    words = [*map(_spelt_out, words)]
    if jobs.repeats(job) and SHIFT.search(words[-1]):
        raise _needs_a_schedule(job)
    if jobs.repeats(job) and (_ends(alone) or not is_series):
        changed = _retimed(scene, job, words, zone) or _repeating(scene, job, words, zone)
    elif is_series:
        changed = (
            _at_its_old_times(scene, job, words, zone) or _in_its_old_hours(scene, old, words, zone) or alone
        )
    else:
        changed = _moved(scene, At(job.next_at, zone), words)
    if changed.schedule and jobs.repeats(job):
        changed = replace(changed, schedule=_within_old_limits(scene, old, changed.schedule, " ".join(words)))
    return replace(changed, needs_zone=alone.needs_zone and zone == zones.UNKNOWN)


def _moved(scene: Scene, old: At, words: Sequence[str]) -> Reading:
    local = old.moment.astimezone(old.zone)
    as_it_was = f"{local:%Y-%m-%d at %I:%M:%S%p}"
    if shift := SHIFT.search(words[-1]):
        moved = read(scene, _shifted(words[-1], as_it_was), zone=old.zone)
        if shift["clock"] and isinstance(moved.schedule, At):  # "2 days later at 10am"
            return _moved(scene, moved.schedule, [shift["clock"]])
        return moved
    words = [said for said in words if not SHIFT.search(said)]  # a later answer has replaced those
    if old.moment <= scene.tx.now:  # it was paused, and its day is no guide
        return read(scene, words[0], words[1:], old.zone)
    if DAY_OF_MONTH.search(words[0]) and not MONTH.search(words[0]):  # "the 21st" of its own month
        month_begins = local.replace(day=1, hour=0, minute=0, second=0)
        scene = replace(scene, event=scene.event.but(sent_at=max(scene.event.sent_at, month_begins)))
    return read(scene, as_it_was, words, old.zone)


def _spelt_out(text: str) -> str:
    return SIGNED.sub(lambda signed: f"{signed[2]} {'later' if signed[1] == '+' else 'earlier'}", text)


def _shifted(text: str, since: str) -> str:
    """Counts "an hour later" from `since`, not from now."""
    return SHIFT.sub(lambda shift: f"{shift['unit']} {'after' if shift['later'] else 'before'} {since}", text)


def _at_its_old_times(scene: Scene, job: Job, words: Sequence[str], zone: ZoneInfo) -> Reading | None:
    """For words such as "every Sunday", where the reader would choose a time of its own."""
    old, alone = jobs.schedule_of(job), read(scene, words[0], words[1:], zone)
    if not (alone.assumed and isinstance(alone.schedule, Calendar)) or isinstance(old, Every):
        return None
    times = old.times if isinstance(old, Calendar) else [job.next_at.astimezone(old.zone).time()]
    kept = read(scene, "every day at " + " and ".join(f"{time:%I:%M%p}" for time in times), words, zone)
    is_better = kept.schedule and len(kept.assumed) < len(alone.assumed)
    return kept if kept.schedule and is_better and _same_days(alone.schedule, kept.schedule) else None


def _in_its_old_hours(scene: Scene, old: Schedule, words: Sequence[str], zone: ZoneInfo) -> Reading | None:
    """Said of "every 2 hours from 9 to 5", "every 3 hours" does not mean all night."""
    is_interval = isinstance(read(scene, words[0], words[1:], zone).schedule, Every)
    if not (is_interval and isinstance(old, Calendar) and len(old.times) > 2):
        return None
    amended = read(scene, old.describe(), words, zone)
    return amended if isinstance(amended.schedule, Calendar) else None


def _within_old_limits(scene: Scene, old: Schedule, new: Schedule, said: str) -> Schedule:
    """A series keeps its first day, its end and which weeks are its own, unless the words name others."""
    keeps_end = not NAMES_NO_END.search(said)
    if isinstance(old, Every) and isinstance(new, Every) and keeps_end:
        return replace(new, until=new.until or old.until)
    if not (isinstance(old, Calendar) and isinstance(new, Calendar)):
        return new
    if old.start and not NAMES_A_START.search(said):
        is_ahead = old.start > scene.tx.now.astimezone(old.zone).date()
        if is_ahead or (new.interval > 1 and (new.unit, new.interval) == (old.unit, old.interval)):
            new = replace(new, start=old.start)
    if old.until and not new.until and keeps_end:
        new = replace(new, until=datetime.combine(old.until.date(), new.times[-1]))
    return new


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
    raise _needs_a_schedule(job)


def _needs_a_schedule(job: Job) -> Refusal:
    return Refusal(
        f'#{job.number} repeats. Give a time of day, or a schedule such as "every Friday at 10am".'
    )


def _ends(reading: Reading) -> bool:
    return isinstance(reading.schedule, Calendar) and reading.schedule.until is not None


def _same_days(old: Schedule, new: Schedule) -> bool:
    if isinstance(old, Calendar) and isinstance(new, Calendar):
        return replace(new, times=old.times, until=old.until, zone=old.zone) == old
    return old.kind == new.kind
