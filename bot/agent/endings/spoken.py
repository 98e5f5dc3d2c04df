"""The end of a turn that a person began."""

from bot.agent import claims, history, origins
from bot.agent.claims import Verdict
from bot.agent.endings import troubles
from bot.agent.model import ModelError
from bot.agent.reports import Report
from bot.agent.transcript import Effect, Transcript
from bot.dialogue import enclosures, reading, requests
from bot.dialogue.scene import Scene
from bot.telegram.outbox import Message
from bot.views.problems import REASONS
from scheduler.phrases import Phrase, Refusal
from scheduler.problems import Problem
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from storage.models import Turn

CORRECTIONS = {
    Verdict.NOT_SCHEDULED: Phrase("Nothing was scheduled."),
    Verdict.NOT_CHANGED: Phrase("Nothing was changed. /jobs has buttons for that."),
    Verdict.DOUBTFUL: Phrase("Nothing was scheduled or changed just now. /jobs shows what is set."),
    Verdict.PARTLY_DONE: Phrase("Not all of that was done: only what the cards above show."),
}


def end(scene: Scene, turn: Turn, transcript: Transcript, result: Report | ModelError) -> None:
    if transcript.awaits_an_answer:
        return
    if isinstance(result, ModelError):
        told = _fall_back(scene, transcript, result.problem)
    elif result.markdown or transcript.has_shown:
        told = _reply(scene, transcript, result)
    else:
        told = _fall_back(scene, transcript, Problem.EMPTY)
    if told is not None:
        history.record(scene.tx, turn, transcript, told)


def _reply(scene: Scene, transcript: Transcript, report: Report) -> str:
    """Passes on the model's words unless they are known to be false. Returns all that the chat was told."""
    text = report.markdown
    verdict = claims.judge(scene, transcript, text)
    if _is_false(scene, transcript, verdict, text):
        text = ""
    has_asked_back = claims.asks_back(text) and verdict == Verdict.SOUND and not transcript.has_shown
    origins.hold_request(scene, has_asked_back=has_asked_back)
    if text:
        scene.send(enclosures.with_quick_times(scene, Message(report.text, taint=report.taint)))
    correction = scene.locale.tr(CORRECTIONS[verdict]) if verdict in CORRECTIONS else ""
    if verdict == Verdict.NOT_SCHEDULED:
        requests.offer(scene, correction)
    elif correction:
        scene.say(correction)
    return f"{text}\n{correction}".strip()


def _is_false(scene: Scene, transcript: Transcript, verdict: Verdict, text: str) -> bool:
    if transcript.did(Effect.CORRECTED):  # any time that it names is the one that was not stored
        return cues.has(text, Cue.CLAIM) or reading.read(scene, text).has_time
    is_undone = verdict in (Verdict.NOT_SCHEDULED, Verdict.NOT_CHANGED)
    is_waiting = transcript.did(Effect.ASKED_FOR_TAP) and not transcript.did(Effect.SCHEDULED, Effect.CHANGED)
    return (is_undone or is_waiting) and claims.confirms(text)


def _fall_back(scene: Scene, transcript: Transcript, problem: Problem) -> str | None:
    """Without the model, the reader still sets a reminder. Returns what the history should hold, if any."""
    is_unmet, tr = claims.is_unmet_request(scene, transcript), scene.locale.tr
    if transcript.did(Effect.CALLED):  # they might ask again, and have it done twice
        scene.say(tr("A tool was used before I had to stop, so check what it did before you ask again."))
    if transcript.has_shown:
        told = tr(
            "I had to stop there. {reason} What is shown above was done, and nothing else.",
            reason=REASONS[problem],
        )
        if is_unmet:
            requests.offer(scene, f"{told}\n{tr(CORRECTIONS[Verdict.NOT_SCHEDULED])}")
        else:
            scene.say(told)
        return told
    if is_unmet and scene.event.forwarded_at:  # its words become the person's own only by a tap
        requests.offer(scene, tr(CORRECTIONS[Verdict.NOT_SCHEDULED]))
    elif is_unmet:
        as_reminder = tr("Set as a plain reminder. {reason}", reason=REASONS[problem])
        try:
            requests.remind(scene, [tr(REASONS[problem]) if requests.is_task(scene) else as_reminder])
        except Refusal as refusal:
            scene.say(tr("Nothing was scheduled. {why}", why=refusal.phrase))
    elif problem.ends_with_the_day:
        troubles.tell_chat(scene.tx, scene.chat, scene.event.thread_id, problem)
    else:
        scene.say(tr("I couldn't answer. {reason} /remind and /jobs still work.", reason=REASONS[problem]))
    return None
