"""No false confirmations: holding what the model says against what its tools really did."""

import re
from enum import Enum, auto

from bot.agent import intent
from bot.agent.transcript import Deed, Transcript
from bot.chat import requests
from bot.dialogue import scheduling
from bot.dialogue.scene import Scene
from scheduler import jobs

_I_WILL = r"\bI(?:['’]ll|\ will|(?:\ am|['’]m)\ going\ to)\ (?:\w+\ ){0,3}?"
CLAIM = re.compile(
    rf"""{_I_WILL} (?:remind|ping|notify|alert|nudge|wake|check\ on\ you|check\ in)\b
      | \bI(?:['’]ve|\ have)?\ (?:\w+\ )?
        (?:set|scheduled|created|added|cancell?ed|removed|deleted|moved|paused)
        \b[^.\n]{{0,60}}\b(?:remind|job|alarm|timer|digest)
      | (?:^|\b(?:your|the)\ (?:\w+\ )?) reminder\b (?:[^.\n]{{0,60}}?\b(?:is|has\ been)(?:\ now|\ all)?)?
        \ (?:set|scheduled|created|added|cancell?ed|removed|deleted|moved)\b
      | \byou(?:['’]ll|\ will)\ (?:be\ reminded|get\ a\ reminder)""",
    re.IGNORECASE | re.VERBOSE,
)
# A claim only where the person has named a time.
PROMISE = re.compile(
    rf"{_I_WILL}(?:check|report|send|summari[sz]e|monitor|watch|keep|let you know)|\bscheduled\b",
    re.IGNORECASE,
)
# A claim only where the person has named a time, or has told the bot to change "it".
CHANGE = re.compile(
    r"(?i)(?:^|[.,!:] |\b(?:I|it|that)(?:['’](?:ve|s)| have| is| has been)? (?:now )?)"
    r"(?:moved|changed|updated|rescheduled|postponed|cancell?ed|removed|deleted|stopped|paused|resumed|skipped)\b"
)
PLEASANTRY = re.compile(
    r"(?i)\b(?:any|some)thing else\b[^?]{0,80}\?|\b(?:how|what else) can I (?:help|assist|do)[^?]{0,80}\?"
)


class Verdict(Enum):
    SOUND = auto()
    NOT_SCHEDULED = auto()  # a reminder was asked for
    NOT_CHANGED = auto()  # a change to a job was asked for
    DOUBTFUL = auto()  # it speaks of scheduling, and did none
    PARTLY_DONE = auto()


def is_unmet_request(scene: Scene, transcript: Transcript) -> bool:
    is_met = transcript.did(Deed.SCHEDULED, Deed.ASKED_FOR_TAP, Deed.ASKED_FOR_ZONE)
    return not is_met and requests.read_message(scene).is_request


def judge(scene: Scene, transcript: Transcript, text: str) -> Verdict:
    asks_back = "?" in PLEASANTRY.sub("", text)
    if is_unmet_request(scene, transcript):
        # "I'll remind you. When?" claims nothing yet.
        is_claim = CLAIM.search(text) and requests.read_message(scene).schedule
        return Verdict.SOUND if asks_back and not is_claim else Verdict.NOT_SCHEDULED
    if transcript.did(Deed.SCHEDULED, Deed.CHANGED):
        return Verdict.PARTLY_DONE if transcript.left_refused("cron") else Verdict.SOUND
    if transcript.did(Deed.ASKED_FOR_TAP):
        return Verdict.SOUND
    if _orders_a_change(scene) and not (asks_back or transcript.has_shown):
        return Verdict.NOT_CHANGED
    return Verdict.DOUBTFUL if _is_doubtful(scene, transcript, text) else Verdict.SOUND


def _orders_a_change(scene: Scene) -> bool:
    """As "stop this" does in reply to a result, and "make it shorter" does not."""
    text = scene.event.text
    is_move = intent.new_time(scene) and (
        re.match(r"\d\d?\W*$", intent.new_time(scene)) or requests.read(scene, text).has_time
    )
    return bool(is_move or _orders_a_new_state(scene)) and bool(
        intent.ABOUT_A_JOB.search(text)
        or scheduling.replied_about(scene)
        or any(intent.points_at(scene, job) for job in jobs.listing(scene.tx, scene.chat, most=50))
    )


def _orders_a_new_state(scene: Scene) -> bool:
    return any(intent.orders(scene, action) for action in ("remove", "pause", "resume", "skip"))


def _is_doubtful(scene: Scene, transcript: Transcript, text: str) -> bool:
    said = scene.event.text
    if transcript.did(Deed.LOOKED) and not intent.asks_for_a_job(scene):
        return False
    if intent.INQUIRY.match(said) or intent.THANKS.fullmatch(said):  # the answer may be true of an older job
        return bool(CLAIM.search(text)) and not jobs.count(scene.tx, scene.chat)
    has_time = requests.read_message(scene).has_time
    return bool(
        CLAIM.search(text)
        or transcript.left_refused("cron")
        or (PROMISE.search(text) and has_time)
        or (
            CHANGE.search(text)
            and (has_time or (_orders_a_new_state(scene) and intent.THAT_ONE.search(said)))
        )
    )
