"""How a turn ends. Its reply enters the outbox in the transaction that removes it from the queue."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot import budget
from bot.agent import history, trust
from bot.agent.briefing import scene_of
from bot.agent.model import Fault, ModelError
from bot.agent.transcript import Transcript
from bot.chat import access, cards, reminders, requests
from bot.chat.scene import Scene, Setup
from bot.gateway import markdown, outbox
from bot.gateway.outbox import Message, button
from bot.gateway.text import italic, lines
from bot.standups import digest
from scheduler import jobs, runs
from scheduler.jobs import Refusal
from scheduler.wording import duration_words
from storage import chats, turns
from storage.database import Transaction
from storage.models import Job, JobState, Kind, Run, Status, Turn

RETRY_FOR = timedelta(minutes=10)
LONGEST_BACKOFF = 60
KEPT_RESULT = 2000
DAY = timedelta(days=1)
EMPTY = ModelError("the model's reply was empty", Fault.PERMANENT)
# A model saying that it has scheduled something, or will act later.
CLAIM = re.compile(
    r"""\bI(?:['’]ll|\ will|(?:\ am|['’]m)\ going\ to)\ (?:\w+\ ){0,3}?
        (?:remind|ping|notify|alert|nudge|wake|check\ (?:on|in))
      | \bI(?:['’]ve|\ have)\ (?:\w+\ )?
        (?:set|scheduled|created|added|cancell?ed|removed|deleted|moved|paused)
        \b[^.\n]{0,60}\b(?:remind|job|alarm|task|timer)
      | \b(?:reminder|alarm|timer)\b(?:[^.\n]{0,60}?\b(?:is|has\ been|was)(?:\ now|\ all)?)?
        \ (?:set|scheduled|created|added)\b
      | \byou(?:['’]ll|\ will)\ (?:be\ reminded|get\ a\ reminder)""",
    re.IGNORECASE | re.VERBOSE,
)


class OverBudget(ModelError):
    pass


@dataclass(frozen=True)
class Outcome:
    turn: Turn
    transcript: Transcript
    error: ModelError | None


def end(tx: Transaction, setup: Setup, outcomes: Sequence[Outcome]) -> None:
    by_id = {outcome.turn.id: outcome for outcome in outcomes}

    def end_all(held: Sequence[Turn]) -> None:
        for turn in held:
            _end(tx, setup, turn, by_id[turn.id].transcript.or_stored(turn), by_id[turn.id].error)

    def give_up(turn: Turn) -> None:
        if turn.run:
            runs.finish(tx, turn.run, Status.FAILED, "Something went wrong on my side")
        what = f" with {cards.title(turn.run)}" if turn.run else ""
        outbox.put(tx, turn.chat, turn.thread_id, Message(f"Something went wrong on my side{what}."))
        tx.delete(turn)

    if held := turns.hold(tx, [outcome.turn for outcome in outcomes]):
        tx.isolate(held, end_all, give_up)


def _end(tx: Transaction, setup: Setup, turn: Turn, transcript: Transcript, error: ModelError | None) -> None:
    run = turn.run
    budget.spend(tx, turn.chat, transcript.tokens)
    if error and error.fault == Fault.OPERATOR:
        notice = Message(f"⚠️ Agent turns are failing: {error}. Reminders, commands and standups go on.")
        access.tell_owners(tx, setup.settings, notice, f"model {error}", DAY)
    if run is None:
        _end_spoken(scene_of(tx, setup, turn), turn, transcript, error)
    else:
        run.tokens += transcript.tokens
        if run.job:
            run.job.tokens += transcript.tokens
        if run.kind == Kind.FOLLOW_UP:
            digest.summarised(tx, turn.chat, run, transcript.answer)
        elif error and _retry_later(tx, turn, transcript, error):
            return
        else:
            _end_scheduled(tx, setup, turn, run, transcript, error)
    tx.delete(turn)


def _end_spoken(scene: Scene, turn: Turn, transcript: Transcript, error: ModelError | None) -> None:
    text = "" if error else transcript.answer or ""
    is_unmet = requests.read_message(scene).is_request and not (
        transcript.has_scheduled or transcript.has_asked
    )
    if error or not (text or transcript.has_shown):
        _fall_back(scene, turn, transcript, error or EMPTY, is_unmet=is_unmet)
        return
    if transcript.is_over:  # it comes round again, once the person has answered
        return
    is_claim = bool(CLAIM.search(text))
    is_false = is_claim and not transcript.has_changed_jobs and (is_unmet or not transcript.has_seen_jobs)
    sources = trust.mark_for(transcript, text)
    if is_false:
        text = ""
    elif text:
        scene.send(Message(markdown.render(text), sources=sources))
    if is_unmet and "?" not in text:
        requests.offer(scene, "Nothing was scheduled.")
        text += "\nNothing was scheduled."
    elif is_false and not transcript.has_asked:
        text = "Nothing was scheduled or changed. /jobs shows what is."
        scene.say(text)
    history.record(scene.tx, turn, transcript, text, sources)


def _fall_back(
    scene: Scene, turn: Turn, transcript: Transcript, error: ModelError, *, is_unmet: bool
) -> None:
    """Without the model, the reader still sets a reminder."""
    if transcript.has_shown:
        scene.say(f"I had to stop there: {error}. What is shown above was done, and nothing else.")
        history.record(scene.tx, turn, transcript, "", trust.mark_for(transcript, ""))
    elif is_unmet:
        try:
            requests.remind(scene, [f"Set as a plain reminder, because {error}."])
        except Refusal as refusal:
            scene.say(f"Nothing was scheduled. {refusal}")
    elif isinstance(error, OverBudget):
        _announce(scene.tx, turn, error)
    else:
        scene.say(f"I couldn't answer: {error}. /remind and /jobs still work.")


def _retry_later(tx: Transaction, turn: Turn, transcript: Transcript, error: ModelError) -> bool:
    run = turn.run
    if (
        error.fault != Fault.TRANSIENT
        or not run
        or run.one_shot
        or not run.job
        or run.job.state != JobState.ACTIVE
    ):
        return False
    ready_at = tx.now + timedelta(
        seconds=max(min(2 ** (turn.attempts + 1), LONGEST_BACKOFF), error.retry_after)
    )
    if ready_at >= min(run.started_at + RETRY_FOR, run.job.next_at):
        return False
    turn.lease_id, turn.ready_at, turn.attempts = None, ready_at, turn.attempts + 1
    turn.transcript = transcript.model_copy(update={"tokens": 0}).model_dump(exclude_defaults=True)
    return True


def _end_scheduled(
    tx: Transaction, setup: Setup, turn: Turn, run: Run, transcript: Transcript, error: ModelError | None
) -> None:
    job = run.job
    if not error and (transcript.is_silent or (transcript.has_shown and not transcript.answer)):
        runs.finish(tx, run, Status.SILENT, "")
    elif not error and (text := transcript.answer):
        sources = trust.mark_for(transcript, text)
        shown = reminders.addressed(run, markdown.render(text)) if run.one_shot else markdown.render(text)
        buttons = reminders.buttons(run) if run.one_shot else ()
        message = Message(
            lines(shown, reminders.lateness(run, tx.now)), buttons, f"run:{run.id}", sources=sources
        )
        outbox.put(tx, turn.chat, run.thread_id, message, run_id=run.id)
        runs.finish(tx, run, Status.OK, text, sending=True)
        if job and job.message == run.message:
            job.last_result, job.sources = text[:KEPT_RESULT], sources
    else:
        _fail(tx, setup, turn, run, error or EMPTY)
        return
    if job:
        job.failures = 0


def _fail(tx: Transaction, setup: Setup, turn: Turn, run: Run, error: ModelError) -> None:
    runs.finish(tx, run, Status.FAILED, str(error), sending=run.one_shot)
    if run.one_shot:
        own_text = reminders.message(
            run, reminders.lateness(run, tx.now), italic(f"Sent as written, because {error}.")
        )
        with_retry = replace(own_text, buttons=[*own_text.buttons, [button("Retry", "retry", run.id)]])
        outbox.put(tx, turn.chat, run.thread_id, with_retry, run_id=run.id)
    elif error.fault == Fault.OPERATOR or isinstance(error, OverBudget):
        _announce(tx, turn, error)
    elif (job := run.job) and job.state != JobState.REMOVED:
        _count_failure(tx, turn, job, error, setup.settings.max_consecutive_errors)


def _count_failure(tx: Transaction, turn: Turn, job: Job, error: ModelError, most: int) -> None:
    job.failures += 1
    if job.failures >= most and job.state == JobState.ACTIVE:
        jobs.pause(tx, job)
        text = f"⏸ {cards.title(job)} is paused after {job.failures} failed runs in a row: {error}."
        message = Message(text, [[button("Resume", "job", "resume", job.id)]], f"job:{job.id}")
    elif job.failures == 1 and chats.first_notice(
        tx, turn.chat, f"failed {job.id}", tx.now + timedelta(hours=1)
    ):
        text = f"⚠️ {cards.title(job)} failed this time: {error}."
        message = Message(text, [[button("Run now", "job", "run", job.id)]], f"job:{job.id}")
    else:
        return
    outbox.put(tx, turn.chat, turn.thread_id, message)


def _announce(tx: Transaction, turn: Turn, error: ModelError) -> None:
    """Tells the chat once of a trouble that is no job's fault, and so pauses none."""
    renewal = budget.renewal(tx) if isinstance(error, OverBudget) else None
    if chats.first_notice(tx, turn.chat, f"model {error}", renewal or tx.now + DAY):
        back = (
            f" It is back in {duration_words((renewal - tx.now).total_seconds() // 60 * 60)}."
            if renewal
            else ""
        )
        text = f"⚠️ The assistant has stopped for now: {error}.{back} Reminders, commands and standups go on."
        outbox.put(tx, turn.chat, turn.thread_id, Message(text))
