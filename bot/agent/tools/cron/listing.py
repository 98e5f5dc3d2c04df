"""A chat's jobs and runs, as the `cron` tool shows them to the model."""

from bot.agent.calls import Call
from bot.agent.outside import taint_of_message
from bot.agent.tools.cron.arguments import job_number
from bot.agent.transcript import Effect
from bot.i18n import ENGLISH
from bot.telegram.text import shorten
from bot.views import cards
from bot.views import runs as run_views
from scheduler import jobs, runs
from storage.models import Job, JobState, Kind, Status, Taint

MOST_LISTED = 50
MOST_RUNS = 10


def of_jobs(call: Call) -> str:
    call.transcript.effects.append(Effect.LOOKED)
    listed = [line(call, job) for job in jobs.listing(call.tx, call.chat, most=MOST_LISTED)]
    if len(listed) == MOST_LISTED and (more := jobs.count(call.tx, call.chat) - MOST_LISTED):
        listed.append(f"…and {more} more, which /jobs shows.")
    return "\n".join(listed) or "This chat has no jobs."


def of_runs(call: Call, job_id: str) -> str:
    transcript, listed = call.transcript, []
    transcript.effects.append(Effect.LOOKED)
    for run in runs.history(call.tx, call.chat, MOST_RUNS, job_number(job_id) if job_id else None):
        may_quote_a_page = run.kind == Kind.TASK and run.status == Status.OK
        transcript.outside = transcript.outside.with_taint(
            Taint() if may_quote_a_page else taint_of_message(run)
        )
        fields = cards.title(run), run_views.line(run, call.tx.now, ENGLISH), run_views.result(run, ENGLISH)
        listed.append(" | ".join(fields))
    return "\n".join(listed) or "No runs yet."


def line(call: Call, job: Job) -> str:
    call.transcript.outside = call.transcript.outside.with_taint(taint_of_message(job))
    words = f"{job.name}: {job.message}" if job.name else job.message
    fields = [f"job_id {job.number}", job.kind, shorten(words, 160), cards.rule(job, ENGLISH), job.state]
    if job.state == JobState.ACTIVE:
        fields.append(cards.next_words(job, call.tx.now, ENGLISH, 1))
    return " | ".join(fields)
