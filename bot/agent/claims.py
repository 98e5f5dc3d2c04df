"""No false confirmations: holds what the model says against what its tools really did."""

from enum import Enum, auto

from bot.agent import intent
from bot.agent.tools.cron import CRON
from bot.agent.transcript import Effect, Transcript
from bot.dialogue import reading, scheduling
from bot.dialogue.scene import Scene
from scheduler import jobs
from scheduler.reader import cues, parts
from scheduler.reader.cues import Cue


class Verdict(Enum):
    SOUND = auto()
    NOT_SCHEDULED = auto()  # a reminder was asked for
    NOT_CHANGED = auto()  # a change to a job was asked for
    DOUBTFUL = auto()  # it speaks of scheduling, and did none
    PARTLY_DONE = auto()


def is_unmet_request(scene: Scene, transcript: Transcript) -> bool:
    is_met = transcript.did(Effect.SCHEDULED, Effect.ASKED_FOR_TAP)
    return not is_met and reading.read_message(scene).is_request


def may_be_withheld(scene: Scene) -> bool:
    """Whether the message asks for something that the reply could falsely claim to have done."""
    return intent.asks_for_a_job(scene) or _orders_a_change(scene)


def confirms(reply: str) -> bool:
    """Further into a reply, a promise may be about something else."""
    return cues.has(reply, Cue.CLAIM) or cues.opens(reply, Cue.PROMISE)


def asks_back(reply: str) -> bool:
    return cues.has_question_mark(cues.without(reply, Cue.PLEASANTRY))


def judge(scene: Scene, transcript: Transcript, reply: str) -> Verdict:
    if is_unmet_request(scene, transcript):
        # "I'll remind you. When?" claims nothing yet.
        is_claim = cues.has(reply, Cue.CLAIM) and reading.read_message(scene).schedule
        return Verdict.SOUND if asks_back(reply) and not is_claim else Verdict.NOT_SCHEDULED
    if transcript.did(Effect.SCHEDULED, Effect.CHANGED):
        is_whole = transcript.did(Effect.ANSWERED) or not transcript.left_refused(CRON.name)
        return Verdict.SOUND if is_whole else Verdict.PARTLY_DONE
    if transcript.did(Effect.ASKED_FOR_TAP, Effect.CALLED):
        return Verdict.SOUND
    if _orders_a_change(scene) and not (asks_back(reply) or transcript.has_shown):
        return Verdict.NOT_CHANGED
    if not _is_doubtful(scene, transcript, reply):
        return Verdict.SOUND
    # "Choir every Wednesday at 6" is no request, until the model claims to have taken it for one.
    is_false = intent.asks_for_a_job(scene) and confirms(reply)
    return Verdict.NOT_SCHEDULED if is_false else Verdict.DOUBTFUL


def _orders_a_change(scene: Scene) -> bool:
    """As "stop this" does in reply to a result, and "make it shorter" does not."""
    text = scene.event.text
    new_time = intent.new_time(text)
    is_move = new_time and (parts.clock(new_time) is not None or reading.read(scene, text).has_time)
    if not (is_move or intent.new_state_ordered(scene)):
        return False
    return bool(cues.has(text, Cue.JOB) or scheduling.replied_about(scene) or intent.jobs_pointed_at(scene))


def _is_doubtful(scene: Scene, transcript: Transcript, reply: str) -> bool:
    said = scene.event.text
    if transcript.did(Effect.LOOKED) and not intent.asks_for_a_job(scene):
        return False
    if cues.opens(said, Cue.INQUIRY) or cues.is_only(said, Cue.THANKS):  # it may be true of an older job
        return cues.has(reply, Cue.CLAIM) and not jobs.count(scene.tx, scene.chat)
    if cues.has(reply, Cue.CLAIM) or transcript.left_refused(CRON.name):
        return True
    # Looser words count only where the person has named a time, or has told the bot to change "it".
    if reading.read_message(scene).has_time:
        return cues.has(reply, Cue.PROMISE, Cue.REPORT)
    return (
        cues.has(reply, Cue.REPORT) and cues.opens(said, *intent.NEW_STATES) and cues.has(said, Cue.THAT_ONE)
    )
