"""The end of a fired task's turn: its report, its silence, another try, or a failure."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from bot.agent.endings import troubles
from bot.agent.model import EMPTY, Fault, ModelError
from bot.agent.outside import Outside
from bot.agent.transcript import Effect, Transcript
from bot.chat import reminders
from bot.settings import Settings
from bot.telegram import outbox
from bot.telegram.outbox import Message, button
from bot.telegram.text import italic, lines
from bot.views import cards
from scheduler import runs, tasks
from storage import chats
from storage.database import Transaction
from storage.models import About, Chat, Job, JobState, Run, Status, Subject, Turn

RETRY_FOR = timedelta(minutes=10)
LONGEST_BACKOFF = 60
FAILURE_NOTICE_GAP = timedelta(hours=1)
# A small model may write the call in place of making it.
WRITTEN_SILENCE = re.compile(r"\W*stay_silent\W*")


def next_try(tx: Transaction, turn: Turn, run: Run, error: ModelError) -> datetime | None:
    """None if the run has failed for good. A one-shot never waits: it has its own text to send."""
    job = run.job
    if error.fault != Fault.TRANSIENT or run.one_shot or not job or job.state != JobState.ACTIVE:
        return None
    backoff = min(2 ** (turn.attempts + 1), LONGEST_BACKOFF)
    ready_at = tx.now + timedelta(seconds=max(backoff, error.retry_after))
    return ready_at if ready_at < min(run.started_at + RETRY_FOR, job.next_at) else None


def end(
    tx: Transaction,
    settings: Settings,
    chat: Chat,
    run: Run,
    transcript: Transcript,
    error: ModelError | None,
) -> None:
    report = _report(transcript)
    is_silent = transcript.did(Effect.STAYED_SILENT) or WRITTEN_SILENCE.fullmatch(report)
    has_said_all = transcript.has_shown and not report
    if error or (run.one_shot and (is_silent or not report)):
        _fail(tx, settings, chat, run, error or EMPTY)
    elif is_silent or has_said_all:
        runs.finish(tx, run, Status.SILENT, "")
        _pass_on(run, transcript, "")
    elif report:
        _deliver(tx, chat, run, report, transcript.outside)
        _pass_on(run, transcript, report)
    else:
        _fail(tx, settings, chat, run, EMPTY)


def _report(transcript: Transcript) -> str:
    """A model may write its report beside a last call, such as `keep_note`, and then have no more to say."""
    for step in reversed(transcript.steps):
        if any(call.name == "fetch" for call in step.tool_calls):
            break
        if step.content:
            return step.content
    return ""


def _deliver(tx: Transaction, chat: Chat, run: Run, report: str, outside: Outside) -> None:
    text, buttons = outside.render(report), reminders.buttons(run) if run.one_shot else ()
    if run.one_shot:
        text = reminders.addressed(run, text)
    message = Message(
        lines(text, reminders.lateness(run, tx.now)),
        buttons,
        Subject(About.RUN, run.id),
        taint=outside.taint_of(report),
    )
    outbox.put(tx, chat, run.thread_id, message, run_id=run.id)
    runs.finish(tx, run, Status.OK, report, sending=True)


def _pass_on(run: Run, transcript: Transcript, report: str) -> None:
    if job := run.job:
        kept = f"{transcript.note or job.note}\n{report[: tasks.KEPT_RESULT] or job.last_result}"
        tasks.succeed(run, report, transcript.note, transcript.outside.taint_of(kept))


def _fail(tx: Transaction, settings: Settings, chat: Chat, run: Run, error: ModelError) -> None:
    runs.finish(tx, run, Status.FAILED, str(error), sending=run.one_shot)
    if run.one_shot:
        why = italic(f"Sent as written, because {error}.")
        own_text = reminders.message(run, reminders.lateness(run, tx.now), why)
        with_retry = replace(own_text, buttons=[*own_text.buttons, [button("Retry", "retry", run.id)]])
        outbox.put(tx, chat, run.thread_id, with_retry, run_id=run.id)
    elif error.fault == Fault.OPERATOR or isinstance(error, troubles.OverBudget):
        troubles.tell_chat(tx, chat, run.thread_id, error)
    elif job := run.job:
        failure = tasks.fail(tx, run, settings.max_consecutive_errors)
        if failure == tasks.Failure.LAST:
            _pause(tx, chat, job, error)
        elif failure == tasks.Failure.FIRST:
            _mention_failure(tx, chat, job, error)


def _pause(tx: Transaction, chat: Chat, job: Job, error: ModelError) -> None:
    text = f"⏸ {cards.title(job)} is paused after {job.failures} failed runs in a row: {error}."
    resume = button("Resume", "job", "resume", job.id)
    outbox.put(tx, chat, job.thread_id, Message(text, [[resume]], Subject(About.JOB, job.id)))


def _mention_failure(tx: Transaction, chat: Chat, job: Job, error: ModelError) -> None:
    if chats.first_notice(tx, chat, f"failed {job.id}", tx.now + FAILURE_NOTICE_GAP):
        text = f"⚠️ {cards.title(job)} failed this time: {error}."
        run_now = button("Run now", "job", "run", job.id)
        outbox.put(tx, chat, job.thread_id, Message(text, [[run_now]], Subject(About.JOB, job.id)))
