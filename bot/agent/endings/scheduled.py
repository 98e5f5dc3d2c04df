"""The end of a fired task's turn: its report, its silence, another try, or a failure."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.agent.endings import troubles
from bot.agent.model import ModelError
from bot.agent.reports import Report
from bot.agent.transcript import Transcript
from bot.i18n import locale_of
from bot.settings import Settings
from bot.telegram import outbox
from bot.telegram.outbox import Message
from bot.telegram.text import italic
from bot.views import problems, reminders
from scheduler import runs, tasks
from scheduler.problems import Fault, Problem
from storage import chats
from storage.database import Transaction
from storage.models import About, Chat, Job, JobState, Kind, Run, Status, Subject, Turn

RETRY_FOR = timedelta(minutes=10)
LONGEST_BACKOFF = 60
FAILURE_NOTICE_GAP = timedelta(hours=1)
OUTAGE_NOTICE_GAP = timedelta(hours=12)


def next_try(tx: Transaction, turn: Turn, run: Run, error: ModelError) -> datetime | None:
    """None if the run has failed for good. A one-shot never waits: it has its own text to send."""
    job = run.job
    may_wait = error.fault == Fault.TRANSIENT and run.kind == Kind.TASK and not run.one_shot
    if not (may_wait and job and job.state == JobState.ACTIVE):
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
    result: Report | ModelError,
) -> None:
    if isinstance(result, ModelError):
        _fail(tx, settings, chat, run, result.problem)
    elif result.markdown and (run.one_shot or not result.wants_silence):
        _deliver(tx, chat, run, result)
        _pass_on(run, transcript, result.markdown)
    elif not run.one_shot and (result.wants_silence or transcript.has_shown):
        runs.finish(tx, run, Status.SILENT, "")
        _pass_on(run, transcript, "")
    else:
        _fail(tx, settings, chat, run, Problem.EMPTY)


def _deliver(tx: Transaction, chat: Chat, run: Run, report: Report) -> None:
    locale = locale_of(chat)
    text, buttons = report.text, reminders.buttons(run, locale) if run.one_shot else ()
    if run.one_shot:
        text = reminders.addressed(run, text)
    message = Message(
        text,
        buttons,
        Subject(About.RUN, run.id),
        taint=report.taint,
    )
    outbox.put(tx, chat, run.thread_id, message, run_id=run.id)
    runs.finish(tx, run, Status.OK, report.markdown, sending=True)


def _pass_on(run: Run, transcript: Transcript, report: str) -> None:
    if job := run.job:
        kept = f"{transcript.note or job.note}\n{report[: tasks.KEPT_RESULT] or job.last_result}"
        tasks.succeed(run, report, transcript.note, transcript.outside.taint_of(kept))


def _fail(tx: Transaction, settings: Settings, chat: Chat, run: Run, problem: Problem) -> None:
    locale = locale_of(chat)
    runs.finish(tx, run, Status.FAILED, locale.tr(problems.REASONS[problem]), sending=run.one_shot)
    if run.one_shot:
        why = italic(locale.tr("Sent as written. {reason}", reason=problems.REASONS[problem]))
        own_text = reminders.message(run, locale, why)
        with_retry = replace(
            own_text, buttons=[*own_text.buttons, [reminders.Retry(run_id=run.id).button(locale.tr("Retry"))]]
        )
        outbox.put(tx, chat, run.thread_id, with_retry, run_id=run.id)
    elif problem.fault in (Fault.OPERATOR, Fault.CHAT):
        troubles.tell_chat(tx, chat, run.thread_id, problem)
    elif not (job := run.job) or job.state == JobState.REMOVED:
        return
    elif problem.fault == Fault.TRANSIENT:
        _mention_failure(tx, chat, job, problem, OUTAGE_NOTICE_GAP)
    elif (failure := tasks.fail(tx, run, settings.max_consecutive_errors)) == tasks.Failure.LAST:
        outbox.put(tx, chat, job.thread_id, problems.paused(job, problem, locale))
    elif failure == tasks.Failure.FIRST:
        _mention_failure(tx, chat, job, problem, FAILURE_NOTICE_GAP)


def _mention_failure(tx: Transaction, chat: Chat, job: Job, problem: Problem, gap: timedelta) -> None:
    if chats.first_notice(tx, chat, f"failed {job.id}", tx.now + gap):
        outbox.put(tx, chat, job.thread_id, problems.failed(job, problem, locale_of(chat)))
