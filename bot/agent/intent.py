"""What a person's own message asks for, read without the model so that the model can be held to it.

These readings are narrow on purpose. When one misses, the person is asked for a tap or the model decides.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.dialogue import reading, scheduling
from bot.dialogue.scene import Scene
from bot.net.addresses import addresses_in
from scheduler import jobs
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from scheduler.schedules import At
from storage import deliveries
from storage.models import About, Job

NEW_STATES = (Cue.REMOVE, Cue.PAUSE, Cue.RESUME, Cue.SKIP)
REPLACING = (*NEW_STATES, Cue.RUN, Cue.MOVE, Cue.INSTEAD)
MOST_NEW_SYMBOLS = 4
CLAUSE_BREAK = re.compile(r"[,;.!]\s|[?\n，；。！？]")
NUMBER = re.compile(r" ?(\d+)")


def asks_for_a_job(scene: Scene) -> bool:
    """A reminder request, or a repeating order such as "check the stars every minute"."""
    said = reading.read_message(scene)
    repeats = said.schedule is not None and not isinstance(said.schedule, At)
    return said.is_request or (repeats and not cues.opens(scene.event.text, Cue.INQUIRY, Cue.REMARK))


def asks_only_for_a_new_job(scene: Scene) -> bool:
    said, event = reading.read_message(scene), scene.event
    is_follow_up = event.quote or scheduling.made_by_request(scene) or cues.has(event.text, *REPLACING)
    return said.is_request and said.has_time and not is_follow_up


def asks_about_jobs(scene: Scene) -> bool:
    """As "do I have any reminders tomorrow?" does."""
    text = scene.event.text
    is_question = cues.opens(text, Cue.INQUIRY) or text.endswith(cues.QUESTION_MARKS)
    return is_question and cues.has(text, Cue.JOB) and not reading.read_message(scene).is_request


def only_inquires(scene: Scene) -> bool:
    """As "what reminders do I have?" does."""
    is_timeless = not reading.read_message(scene).has_time
    return is_timeless and cues.opens(scene.event.text, Cue.INQUIRY) and asks_about_jobs(scene)


def new_time(text: str) -> str:
    """The "10" of "move it to 10"."""
    before = cues.find(text, Cue.NEW_TIME) if cues.opens(text, Cue.MOVE) else []
    return text[before[-1].end() :].lstrip() if before else ""


def jobs_to_move(scene: Scene) -> Sequence[Job]:
    """Those that "move my pill reminder to 9am" may be about: any, if its words name none."""
    text = scene.event.text
    if not (new_time(text) and cues.has(text, Cue.JOB)) or asks_for_a_job(scene):
        return []
    return jobs_pointed_at(scene) or jobs.listing(scene.tx, scene.chat)


def new_state_ordered(scene: Scene) -> Cue | None:
    """The "skip" of "skip my pill tomorrow", and of "tomorrow skip my pill"."""
    said, text = reading.read_message(scene), scene.event.text
    forms = [text] if said.is_request else [text, said.message]
    return next((verb for verb in NEW_STATES for form in forms if cues.opens(form, verb)), None)


def job_wholly_named(scene: Scene, verb: Cue) -> Job | None:
    """The pill of "skip the pill", but not the gym of "cancel the gym contract", which may be a new job."""
    if (said := reading.read_message(scene)).is_request:
        return None
    rest = cues.without(said.message, verb, Cue.JOB)
    named = (job for job in jobs_pointed_at(scene) if is_covered(rest, f"{job.name} {job.message}"))
    return next(named, None)


def names(scene: Scene, job: Job) -> bool:
    """Whether the message has the job's number, or a word of it."""
    numbers, words = _naming(scene.event.text)
    return job.number in numbers or not words.isdisjoint(cues.words(f"{job.name} {job.message}"))


def points_at(scene: Scene, job: Job) -> bool:
    return names(scene, job) or _number_in_context(scene) == job.number


def jobs_pointed_at(scene: Scene) -> list[Job]:
    in_context = _number_in_context(scene)
    return [
        job for job in jobs.listing(scene.tx, scene.chat) if job.number == in_context or names(scene, job)
    ]


def is_one_clause(text: str) -> bool:
    return not (CLAUSE_BREAK.search(text) or cues.has(text, Cue.AND))


def is_covered(asked: str, done: str) -> bool:
    """Whether nothing is left of what was asked."""
    return cues.content_words(cues.without(asked, Cue.ASIDE)) <= cues.words(done)


def adds_nothing(text: str, own: str) -> bool:
    """Whether `text` adds no word, address or run of symbols to `own`, any of which could carry an order."""
    new_symbols = [symbol for symbol in re.findall(r"[^\w\s]", text) if symbol not in own]
    return (
        cues.content_words(text) <= cues.words(own)
        and addresses_in(text) <= addresses_in(own)
        and len(new_symbols) <= MOST_NEW_SYMBOLS
    )


@lru_cache(maxsize=8)  # it is compared with each of a chat's jobs
def _naming(text: str) -> tuple[set[int], set[str]]:
    following = (NUMBER.match(text, found.end()) for found in cues.find(text, Cue.JOB_NUMBER))
    words = cues.content_words(cues.without(text, *REPLACING))
    # One or two letters name nothing, but one Chinese character may.
    telling = {word for word in words if len(word.encode()) > 2}
    return {int(number[1][:18]) for number in following if number}, telling


def _number_in_context(scene: Scene) -> int | None:
    """Of the job that the message replies to, or that its "it" means because the bot last spoke of it."""
    if about := scheduling.replied_about(scene):
        return about.number
    if not cues.has(scene.event.text, Cue.THAT_ONE):
        return None
    for row in deliveries.latest(scene.tx, scene.chat, 1):
        if row.run:
            return row.run.number
        if row.subject and row.subject.about == About.JOB and (job := scene.tx.get(Job, row.subject.id)):
            return job.number
    return None
