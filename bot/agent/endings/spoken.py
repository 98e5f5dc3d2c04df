"""The end of a turn that a person began."""

from bot.agent import claims, history, origins, trust
from bot.agent.claims import Verdict
from bot.agent.endings import troubles
from bot.agent.model import EMPTY, ModelError
from bot.agent.transcript import Deed, Transcript
from bot.chat import requests
from bot.dialogue.scene import Scene
from bot.telegram import markdown
from bot.telegram.outbox import Message
from scheduler.phrases import Refusal
from scheduler.schedules import ScheduleError
from storage.models import Turn

CORRECTIONS = {
    Verdict.NOT_SCHEDULED: "Nothing was scheduled.",
    Verdict.NOT_CHANGED: "Nothing was changed. /jobs has buttons for that.",
    Verdict.DOUBTFUL: "Nothing was scheduled or changed just now. /jobs shows what is set.",
    Verdict.PARTLY_DONE: "Not all of that was done: only what the cards above show.",
}


def end(scene: Scene, turn: Turn, transcript: Transcript, error: ModelError | None) -> None:
    if transcript.did(Deed.ASKED_FOR_ZONE):  # it comes round again, once the person has answered
        return
    if error or not (transcript.answer or transcript.has_shown):
        told = _fall_back(scene, transcript, error or EMPTY)
    else:
        told = _reply(scene, transcript, transcript.answer or "")
    if told is not None:
        history.record(scene.tx, turn, transcript, told)


def _reply(scene: Scene, transcript: Transcript, text: str) -> str:
    """Passes on the model's words unless they are known to be false. Returns all that the chat was told."""
    verdict = claims.judge(scene, transcript, text)
    is_undone = verdict in (Verdict.NOT_SCHEDULED, Verdict.NOT_CHANGED)
    is_waiting = transcript.did(Deed.ASKED_FOR_TAP) and not transcript.did(Deed.SCHEDULED, Deed.CHANGED)
    if (is_undone or is_waiting or transcript.did(Deed.CORRECTED)) and claims.CLAIM.search(text):
        text = ""
    if transcript.did(Deed.CORRECTED) and requests.read(scene, text).has_time:  # it would be the model's time
        text = ""
    has_asked_back = "?" in text and verdict == Verdict.SOUND and not transcript.has_shown
    origins.hold_request(scene, has_asked_back=has_asked_back)
    if text:
        scene.send(Message(markdown.render(text), sources=trust.mark_for(transcript.outside, text)))
    correction = CORRECTIONS.get(verdict, "")
    if verdict == Verdict.NOT_SCHEDULED:
        requests.offer(scene, correction)
    elif correction:
        scene.say(correction)
    return f"{text}\n{correction}".strip()


def _fall_back(scene: Scene, transcript: Transcript, error: ModelError) -> str | None:
    """Without the model, the reader still sets a reminder. Returns what the history should hold, if any."""
    is_unmet = claims.is_unmet_request(scene, transcript)
    if transcript.has_shown:
        told = f"I had to stop there: {error}. What is shown above was done, and nothing else."
        if is_unmet:
            requests.offer(scene, f"{told} Nothing was scheduled.")
        else:
            scene.say(told)
        return told
    if is_unmet:
        try:
            requests.remind(scene, [f"Set as a plain reminder, because {error}."])
        except (Refusal, ScheduleError) as refusal:
            scene.say(f"Nothing was scheduled. {scene.locale.tr(refusal.phrase)}")
    elif isinstance(error, troubles.OverBudget):
        troubles.tell_chat(scene.tx, scene.chat, scene.event.thread_id, error)
    else:
        scene.say(f"I couldn't answer: {error}. /remind and /jobs still work.")
    return None
