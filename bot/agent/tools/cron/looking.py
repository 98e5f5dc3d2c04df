"""The `cron` tool's view of a chat's jobs and runs."""

from bot.agent import trust
from bot.agent.tools.tool import Call
from bot.agent.transcript import Deed
from bot.dialogue.scene import row_id
from bot.i18n import ENGLISH
from bot.telegram.text import shorten
from bot.views import cards
from scheduler import jobs, runs
from scheduler.phrases import Refusal
from storage.models import Job, JobState, Kind, Status

MOST_LISTED = 50
MOST_RUNS = 10


def listing(call: Call) -> str:
    tx, chat = call.scene.tx, call.scene.chat
    call.transcript.deeds.append(Deed.LOOKED)
    listed = [line(call, job) for job in jobs.listing(tx, chat, most=MOST_LISTED)]
    if len(listed) == MOST_LISTED and (more := jobs.count(tx, chat) - MOST_LISTED):
        listed.append(f"…and {more} more, which /jobs shows.")
    return "\n".join(listed) or "This chat has no jobs."


def history(call: Call, job_id: str) -> str:
    tx = call.scene.tx
    call.transcript.deeds.append(Deed.LOOKED)
    listed = []
    for run in runs.history(tx, call.scene.chat, MOST_RUNS, number(job_id) if job_id else None):
        may_quote_a_page = run.kind == Kind.TASK and run.status == Status.OK
        trust.note_marked(call.transcript, [] if may_quote_a_page else trust.mark_of_message(run))
        listed.append(f"{cards.title(run)} | {cards.run_line(run, tx.now)} | {cards.result(run, ENGLISH)}")
    return "\n".join(listed) or "No runs yet."


def line(call: Call, job: Job) -> str:
    trust.note_marked(call.transcript, trust.mark_of_message(job))
    words = f"{job.name}: {job.message}" if job.name else job.message
    fields = [f"job_id {job.number}", job.kind, shorten(words, 160), cards.rule(job), job.state]
    if job.state == JobState.ACTIVE:
        fields.append(cards.next_words(job, call.scene.tx.now, 1))
    return " | ".join(fields)


def number(job_id: str) -> int:
    if found := row_id(job_id.lstrip("#")):
        return found
    raise Refusal("job_id must be a job's number, from list. For a new job, use action add.")
