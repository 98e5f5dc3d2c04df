"""The end of a fired task's turn: its report, its silence, another try, or a failure."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.agent import tools, watches
from bot.agent.endings import troubles
from bot.agent.model import ModelError
from bot.agent.reports import Report
from bot.agent.transcript import Transcript
from bot.i18n import locale_of
from bot.settings import Settings
from bot.telegram import outbox
from bot.telegram.outbox import Message
from bot.telegram.text import italic, lines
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
    turn: Turn,
    run: Run,
    transcript: Transcript,
    result: Report | ModelError,
) -> None:
    chat = turn.chat
    # Of several failed sources, one that will not mend by itself is named.
    lacking = max(transcript.failed_sources.values(), key=lambda p: p.fault == Fault.JOB, default=None)
    if isinstance(result, ModelError):
        is_blamed = lacking and result.fault == Fault.JOB
        _fail(tx, settings, chat, run, lacking if lacking and is_blamed else result.problem)
    elif transcript.is_unchanged:
        runs.finish(tx, run, Status.UNCHANGED, "")
        tasks.stay_unchanged(run, transcript.sources)
    elif result.markdown and (run.one_shot or not result.wants_silence):
        _deliver(tx, chat, run, result, lacking)
        if lacking and not transcript.sources and not run.one_shot:
            _count_failure(tx, settings, chat, run, lacking, is_told=True)
        else:
            _keep_for_next_run(settings, turn, run, transcript, result.markdown)
    elif not (lacking or run.one_shot) and (result.wants_silence or transcript.has_shown):
        runs.finish(tx, run, Status.SILENT, "")
        _keep_for_next_run(settings, turn, run, transcript, "")
    else:
        _fail(tx, settings, chat, run, lacking or Problem.EMPTY)


def _deliver(tx: Transaction, chat: Chat, run: Run, report: Report, lacking: Problem | None) -> None:
    locale = locale_of(chat)
    text, buttons = report.text, reminders.buttons(run, locale) if run.one_shot else ()
    if run.one_shot:
        text = reminders.addressed(run, text, locale)
    if lacking:  # the model may not say so
        text = lines(text, italic(locale.tr(problems.REASONS[lacking])))
    message = Message(text, buttons, Subject(About.RUN, run.id), taint=report.taint)
    outbox.put(tx, chat, run.thread_id, message, run_id=run.id)
    runs.finish(tx, run, Status.FAILED if lacking else Status.OK, report.markdown, sending=True)


def _keep_for_next_run(settings: Settings, turn: Turn, run: Run, transcript: Transcript, report: str) -> None:
    if not run.job:
        return
    old = watches.of(run, turn.chat, settings)
    tasks.succeed(run, report, transcript.note, transcript.taint)
    is_quiet = not report and watches.can_be_repeated(transcript, tools.offered(turn, settings))
    tasks.keep_watch(run, watches.after(run, turn.chat, settings, transcript, old, is_quiet=is_quiet))


def _fail(tx: Transaction, settings: Settings, chat: Chat, run: Run, problem: Problem) -> None:
    locale = locale_of(chat)
    runs.finish(tx, run, Status.FAILED, problem, sending=run.one_shot)
    if run.one_shot:
        why = italic(locale.tr("Sent as written. {reason}", reason=problems.REASONS[problem]))
        own_text = reminders.message(run, locale, why)
        with_retry = replace(
            own_text, buttons=[*own_text.buttons, [reminders.Retry(run_id=run.id).button(locale.tr("Retry"))]]
        )
        outbox.put(tx, chat, run.thread_id, with_retry, run_id=run.id)
    elif run.job and (problem.fault == Fault.CHAT or problem.ends_with_the_day):
        troubles.tell_of_job(tx, chat, run.job, problem)
    elif problem.fault in (Fault.OPERATOR, Fault.CHAT):
        troubles.tell_chat(tx, chat, run.thread_id, problem)
    else:
        _count_failure(tx, settings, chat, run, problem)


def _count_failure(
    tx: Transaction, settings: Settings, chat: Chat, run: Run, problem: Problem, *, is_told: bool = False
) -> None:
    if not (job := run.job) or job.state == JobState.REMOVED:
        return
    is_passing = problem.fault == Fault.TRANSIENT
    failure = None if is_passing else tasks.fail(tx, run, settings.max_consecutive_errors)
    if failure == tasks.Failure.LAST:
        outbox.put(tx, chat, job.thread_id, problems.paused(job, problem, locale_of(chat)))
    elif not is_told and failure != tasks.Failure.FURTHER:
        _mention_failure(tx, chat, job, problem, OUTAGE_NOTICE_GAP if is_passing else FAILURE_NOTICE_GAP)


def _mention_failure(tx: Transaction, chat: Chat, job: Job, problem: Problem, gap: timedelta) -> None:
    if chats.first_notice(tx, chat, f"failed {job.id}", tx.now + gap):
        outbox.put(tx, chat, job.thread_id, problems.failed(job, problem, locale_of(chat)))
