"""What a task's runs leave with its job: notes for the next run, failures, and tokens."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from scheduler import jobs, kinds
from scheduler.actor import Actor
from scheduler.reader.detecting import parse
from storage.database import Transaction
from storage.models import JobState, Run, Source, Taint, Watch

KEPT_RESULT = 2000
_OF_THE_CLOCK = {"clocks", "parts", "hours", "delay", "start", "until"}


class Failure(Enum):
    FIRST = auto()
    FURTHER = auto()
    LAST = auto()  # the job is paused for it


def succeed(run: Run, result: str, note: str, taint: Taint | None) -> None:
    """Only a run that succeeded leaves a note, or the next would take unsent news for old."""
    if not (job := run.job):
        return
    job.failures = 0
    if job.message == run.message and (result or note):
        job.note = note or job.note
        job.last_result = result[:KEPT_RESULT] or job.last_result
        job.taint = taint


def keep_watch(run: Run, watch: Watch | None) -> None:
    if run.job:
        run.job.watch = watch


def stay_unchanged(run: Run, sources: Sequence[Source]) -> None:
    if (job := run.job) and job.watch:
        job.failures, job.watch = 0, replace(job.watch, sources=tuple(sources))


def minds_the_clock(message: str) -> bool:
    """Whether a task's words may make the same page news later in the day: "if it has not shipped by 5pm"."""
    return any(_OF_THE_CLOCK & mention.when.keys() for mention in parse(message).mentions)


def fail(tx: Transaction, run: Run, most_in_a_row: int) -> Failure | None:
    """None if the job is gone."""
    if not (job := run.job) or job.state == JobState.REMOVED:
        return None
    job.failures += 1
    if job.failures >= most_in_a_row and job.state == JobState.ACTIVE:
        jobs.pause(tx, Actor.of_run(job.chat, run), job)
        return Failure.LAST
    return Failure.FIRST if job.failures == 1 else Failure.FURTHER


def forget_undelivered(run: Run) -> None:
    """Or the next run would take news that nobody has seen for old."""
    if (job := run.job) and kinds.of(job).uses_model:
        job.last_result = job.note = ""


def spend(run: Run, tokens: int) -> None:
    run.tokens += tokens
    if run.job:
        run.job.tokens += tokens
