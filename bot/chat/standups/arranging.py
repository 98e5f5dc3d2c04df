"""What an admin decides: the schedule, the questions, the digest's time and the days off."""

from dataclasses import replace

from bot.chat import requests
from bot.chat.standups import phrases, timing
from bot.dialogue import rescheduling
from bot.dialogue.scene import Scene
from scheduler import jobs, kinds
from scheduler.phrases import Refusal
from scheduler.reader import Reading
from scheduler.schedules import Schedule
from scheduler.wording import DAY
from storage.models import Kind
from storage.standups import Standup

DEFAULT_QUESTIONS = ["What did you finish?", "What is next?", "What is in your way?"]
DEFAULT_WINDOW = 2 * 3600
DEFAULT_DIGEST_TIME = "18:00"


def schedule(scene: Scene, standup: Standup | None, words: str) -> Standup | None:
    """Creates the standup if there is none. Returns None if it had to ask something first."""
    # A question about the time brings this event back, and it must then come here again.
    scene.event = scene.event.but(command="standup", text=f"schedule {words}", subject="")
    words, own_time, digest_time = phrases.split_schedule(words)
    reading = _read(scene, standup, words)
    if not reading.has_time or not phrases.BESIDE_SCHEDULE.fullmatch(reading.message):
        raise Refusal(f"I couldn't read that, so nothing was changed. {phrases.USAGE}")
    if not requests.settle(scene, reading) or not (wanted := reading.schedule):
        return None
    kinds.KINDS[Kind.STANDUP].check_schedule(wanted, scene.tx.now)
    standup = standup or _create(scene, wanted)
    _place(scene, standup, wanted, own_time=own_time or timing.in_own_time(standup))
    if digest_time:
        digest(scene, standup, digest_time)
    return standup


def apart(scene: Scene, standup: Standup, _: str) -> None:
    _place(scene, standup, _at_home(standup), own_time=True)


def together(scene: Scene, standup: Standup, _: str) -> None:
    _place(scene, standup, _at_home(standup), own_time=False)


def questions(_: Scene, standup: Standup, words: str) -> None:
    standup.questions = phrases.questions(words)


def window(scene: Scene, standup: Standup, words: str) -> None:
    if timing.in_own_time(standup):
        raise Refusal("In members' own time the digest has a fixed time instead: /standup digest 18:00")
    standup.window_seconds = phrases.window_seconds(scene, words)


def digest(scene: Scene, standup: Standup, words: str) -> None:
    clock = phrases.clock(scene, words)
    standup.digest_time = f"{clock:%H:%M}"
    if not timing.in_own_time(standup):
        start = standup.job.next_at.astimezone(timing.home_zone(standup))
        minutes_later = (clock.hour - start.hour) * 60 + clock.minute - start.minute
        standup.window_seconds = minutes_later * 60 % DAY or DAY


def day_off(scene: Scene, standup: Standup, words: str) -> None:
    named = phrases.days(scene, words, timing.home_zone(standup))
    standup.days_off = timing.with_days(standup.days_off, named, scene.tx.now)
    if len(standup.days_off) > phrases.MOST_DAYS_OFF:
        raise Refusal(f"A standup can have {phrases.MOST_DAYS_OFF} days off at a time. For more, pause it.")


def day_on(scene: Scene, standup: Standup, words: str) -> None:
    named = phrases.days(scene, words, timing.home_zone(standup))
    if named.isdisjoint(standup.days_off):
        raise Refusal(f"{timing.day_words(min(named), scene.tx.now)} is not a day off.")
    standup.days_off = [day for day in standup.days_off if day not in named]


def _read(scene: Scene, standup: Standup | None, words: str) -> Reading:
    answers = scene.event.answers
    if standup:
        return rescheduling.read_change(scene, standup.job, [words, *answers], timing.home_zone(standup))
    return requests.read(scene, f"/standup {words}", answers)  # after its command, "Tue and Thu" is weekly


def _create(scene: Scene, wanted: Schedule) -> Standup:
    actor = replace(scene.actor, message_id=None, asked_at=None)  # an edit of the command is no new request
    standup = Standup(
        job_id=jobs.add(scene.tx, actor, jobs.Draft(wanted, "Standup", Kind.STANDUP)).id,
        zone=wanted.zone.key,
        questions=DEFAULT_QUESTIONS,
        window_seconds=DEFAULT_WINDOW,
        digest_time=DEFAULT_DIGEST_TIME,
    )
    scene.tx.add(standup)
    scene.tx.flush()
    return standup


def _at_home(standup: Standup) -> Schedule:
    return jobs.schedule_of(standup.job).in_zone(timing.home_zone(standup))


def _place(scene: Scene, standup: Standup, at_home: Schedule, *, own_time: bool) -> None:
    if own_time and not at_home.wall_clock:
        raise Refusal('For members\' own time the schedule needs a time of day, such as "weekdays at 9:30".')
    standup.zone = at_home.zone.key
    placed = at_home.in_zone(kinds.EARLIEST_ZONE) if own_time else at_home
    jobs.change(scene.tx, scene.actor, standup.job, jobs.Change(placed, leaves_own_time=not own_time))
