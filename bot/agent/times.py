"""Compares a time that the model gave with the times in the person's own words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.agent import intent, origins
from bot.agent.calls import SpokenCall, Timing
from bot.agent.transcript import Effect
from bot.dialogue import reading, rescheduling
from bot.dialogue.scene import Scene
from scheduler import schedules
from scheduler.jobs import Change
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import Reading, cues
from scheduler.reader.cues import Cue
from scheduler.schedules import At, Schedule
from storage.models import Job

COMPARED = 32  # occurrences
LEEWAY = timedelta(seconds=5)


def agree(scene: Scene, said: Schedule | None, given: Timing) -> bool:
    since = scene.event.sent_at
    meant = schedules.upcoming(said, since, COMPARED) if said else []
    times = schedules.upcoming(given.schedule, since, COMPARED if given.recurring else 1)
    return len(meant) == len(times) and all(abs(a - b) <= LEEWAY for a, b in zip(meant, times, strict=True))


def in_sentence(scene: Scene) -> Timing | None:
    """The reader's time for the message, if it is about one thing and the reader has used every word."""
    said = reading.read_message(scene)
    if not said.schedule or said.unused or said.items or (said.needs_zone and not scene.zone):
        return None
    if not (said.message or intent.asks_for_a_job(scene)):  # a bare time completes an earlier message
        return None
    return Timing(said.schedule, nudge_seconds=said.nudge_seconds, others=said.others)


def contradicts(call: SpokenCall, given: Timing | None) -> bool:
    """Whether the sentence has a clear time, and cannot mean `given`."""
    scene, said = call.scene, reading.read_message(call.scene)
    is_open = _is_guessed(said.assumed, said.others) or cues.has(scene.event.text, Cue.RELATIVE)
    if is_open or not in_sentence(scene):
        return False
    in_task = reading.read(scene, said.message)
    # Told of an event, a model may choose when to warn of it. A time that it left to a default is no choice.
    if given and _is_guessed(given.notes, given.others):
        if in_task.has_time and in_task.schedule != said.schedule:
            return False
    elif in_task.has_time or not said.is_request:
        return False
    if given is None:
        return not said.others
    is_on_a_later_day = said.needs_zone and _is_on_a_later_day(scene, given)
    return not (_may_mean(scene, said, given) or is_on_a_later_day or _is_in_a_named_zone(call, given))


def offering(scene: Scene, stored: Timing, other: Timing | None) -> Timing:
    """`stored`, with each different reading that is still to come among its `others`."""
    offered = [*stored.others]
    if other and (first := other.schedule.next_after(scene.tx.now)):
        offered = [
            other.schedule if other.recurring else At(first, other.schedule.zone),
            *other.others,
            *offered,
        ]
    kept: list[Schedule] = []
    for schedule in offered:
        if not any(agree(scene, schedule, timing) for timing in (stored, *map(Timing, kept))):
            kept.append(schedule)
    return replace(stored, others=kept)


def in_order_to_move(scene: Scene, job: Job) -> Timing | None:
    """The reader's time for the job, if the message is such as "move it to 10"."""
    if not ((words := intent.new_time(scene.event.text)) and intent.points_at(scene, job)):
        return None
    try:
        said = rescheduling.read_change(scene, job, [words])
    except Refusal:
        return None
    if not said.schedule:
        return None
    return Timing(said.schedule, nudge_seconds=said.nudge_seconds, others=said.others)


def is_moved_as_said(scene: Scene, job: Job, change: Change) -> bool:
    """Whether the change is to the time that the message gives, and to nothing else."""
    if not (change.schedule and (said := in_order_to_move(scene, job))):
        return False
    is_only_moved = change == Change(schedule=change.schedule, nudge_seconds=said.nudge_seconds)
    return is_only_moved and agree(scene, said.schedule, Timing(change.schedule))


def in_conversation(call: SpokenCall) -> bool:
    """Whether anything but the message itself may have given the model a time for what it asks."""
    scene = call.scene
    if call.transcript.outside.is_fresh or call.transcript.did(Effect.LOOKED):
        return True
    asked = reading.read_message(scene).message
    topic = cues.content_words(asked)
    # An earlier request's time belongs to its own job.
    talk = [
        [past.said, past.answer] for past in call.history if not reading.read(scene, past.said).is_request
    ]
    related = [texts for texts in talk if topic & cues.words(" ".join(texts))]
    if not topic or cues.has(asked, Cue.THAT_ONE):
        related += talk[-1:]
    sources = [
        *(text for texts in related for text in texts),
        *(fact for fact in scene.chat.memory if topic & cues.words(fact)),
        *(event.text for event in origins.held_requests(scene)),
        scene.event.quote.words if scene.event.quote else "",
    ]
    return any(reading.read(scene, text).has_time for text in sources)


def _is_guessed(assumed: Sequence[Phrase], others: Sequence[Schedule]) -> bool:
    """A guessed half of the day leaves two readings, both known. Any other guess leaves the time open."""
    return len(assumed) > bool(others)


def _may_mean(scene: Scene, said: Reading, given: Timing) -> bool:
    return any(agree(scene, schedule, given) for schedule in (said.schedule, *said.others))


def _is_on_a_later_day(scene: Scene, given: Timing) -> bool:
    """The conversation may have fixed the day: "at 6am" can be Friday's, though "tomorrow at 6am" cannot."""
    if not isinstance(given.schedule, At) or given.schedule.moment <= scene.event.sent_at:
        return False
    just_before = given.schedule.moment - timedelta(minutes=1)
    return _may_mean(scene, reading.read_message(scene, at=just_before), given)


def _is_in_a_named_zone(call: SpokenCall, given: Timing) -> bool:
    """As after "I'm in New York this week"."""
    scene, zone = call.scene, given.schedule.zone
    city = zone.key.rpartition("/")[2].replace("_", " ").casefold()
    said = [*(past.said for past in call.history), *scene.chat.memory, scene.event.text]
    is_named = any(city in text.casefold() for text in said)
    return is_named and _may_mean(scene, reading.read(scene, scene.event.text, zone=zone), given)
