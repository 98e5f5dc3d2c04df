"""The `cron` tool's actions on a job that exists."""

from typing import Any

from bot.agent import intent
from bot.agent.tools.cron import looking, timing
from bot.agent.tools.cron.arguments import CronArguments
from bot.agent.tools.tool import Call
from bot.chat import requests, rescheduling
from bot.dialogue import scheduling
from bot.views import cards
from scheduler import jobs
from scheduler.phrases import Refusal
from scheduler.schedules import Schedule
from scheduler.wording import moment_words
from storage.models import Job, JobState, Kind

FLAGS = {"verbatim", "recurring", "durable"}
WANTS_NEW = "The user asked for a new job, so leave this one alone. Use action add."


def change_state(call: Call, arguments: CronArguments) -> Job:
    scene, action, job = call.scene, arguments.action, _job(call, arguments)
    if action in ("remove", "pause", "skip") and intent.asks_only_for_a_new_job(scene):
        raise Refusal(WANTS_NEW)
    _refuse_unused_time(call, job, arguments)
    call.confirm(
        f"{action.capitalize()} {cards.title(job)}?",
        spelt_out=intent.orders(scene, action) and intent.points_at(scene, job),
        is_odd=_is_beside_the_reply(call, job),
    )
    scene.send(scheduling.change(scene, job, action))
    return job


def update(call: Call, arguments: CronArguments) -> Job:
    scene, job = call.scene, _job(call, arguments)
    time = timing.of_change(scene, arguments, job)
    changes = _changes(job, arguments, is_moved=time is not None)
    if not (time or changes):
        raise Refusal("Nothing to change. Give a new message, name or time.")
    _refuse_slips(call, job, arguments, changes)
    described = [f"{name}: {value}" for name, value in changes.items()]
    described += [cards.schedule_words(time.schedule)] if time else []
    call.confirm(
        "\n".join([f"Change {cards.title(job)}?", *described]),
        spelt_out=time is not None and not changes and _is_moved_as_said(call, job, time.schedule),
        is_odd=_is_beside_the_reply(call, job),
    )
    if time:
        changes |= {"schedule": time.schedule, "nudge_seconds": time.nag_seconds}
    jobs.change(scene.tx, scene.actor, job, jobs.Change(**changes))
    scene.send(cards.card(job, scene.tx.now, [*(time.notes if time else ()), "Changed."]))
    return job


def _job(call: Call, arguments: CronArguments) -> Job:
    scene, about = call.scene, scheduling.replied_about(call.scene)
    number = about.number if about and not arguments.job_id else None
    job = jobs.numbered(scene.tx, scene.chat, number or looking.number(arguments.job_id))
    jobs.require_control(scene.actor, job)
    return job


def _changes(job: Job, arguments: CronArguments, *, is_moved: bool) -> dict[str, Any]:
    """The columns that an update gives new values, apart from the schedule."""

    def new(**values: Any) -> dict[str, Any]:
        return {name: value for name, value in values.items() if value != getattr(job, name)}

    given = arguments.model_fields_set
    words = new(message=arguments.message or job.message, name=arguments.name or job.name)
    if given >= FLAGS and (words or is_moved):  # some models fill in every field, meant or not
        return words
    kind = Kind.REMINDER if arguments.verbatim else Kind.TASK
    return words | new(
        kind=kind if "verbatim" in given else job.kind,
        recurring=arguments.recurring if "recurring" in given else job.recurring,
        durable=arguments.durable if "durable" in given else job.durable,
    )


def _refuse_slips(call: Call, job: Job, arguments: CronArguments, changes: dict[str, Any]) -> None:
    if changes and job.kind == Kind.STANDUP:
        raise Refusal("Only a standup's time can be changed here. Use the standup tool.")
    if (
        "message" in changes
        and intent.asks_only_for_a_new_job(call.scene)
        and not intent.names(call.scene, job)
    ):
        raise Refusal(WANTS_NEW)
    if arguments.at and job.state != JobState.UNREADABLE and jobs.repeats(job) and "recurring" not in changes:
        raise Refusal(f"#{job.number} repeats. Give `when`, such as '10am', or recurring false to end that.")


def _refuse_unused_time(call: Call, job: Job, arguments: CronArguments) -> None:
    """Passing over the time in silence would let the model tell the user that it was honoured."""
    if arguments.action not in ("skip", "pause", "resume") or not (words := arguments.when or arguments.at):
        return
    if words.lower() in ("now", "next"):
        return
    if arguments.action != "skip":
        raise Refusal(f"{arguments.action} acts now and takes no time. A paused job stays so until resumed.")
    zone, now = jobs.schedule_of(job).zone, call.scene.tx.now
    named = requests.read(call.scene, words, zone=zone).schedule
    moment = named and named.next_after(now)
    if not moment or moment.astimezone(zone).date() != job.next_at.astimezone(zone).date():
        coming = moment_words(job.next_at, zone, now)
        raise Refusal(f"Only the next occurrence, {coming}, can be skipped. For that one, give no time.")


def _is_moved_as_said(call: Call, job: Job, schedule: Schedule) -> bool:
    scene = call.scene
    if not ((words := intent.new_time(scene)) and intent.points_at(scene, job)):
        return False
    try:
        return timing.agree(scene, rescheduling.read_change(scene, job, [words]).schedule, schedule)
    except Refusal:
        return False


def _is_beside_the_reply(call: Call, job: Job) -> bool:
    """A reply to one job's message is about that job, unless it names another."""
    return scheduling.replied_about(call.scene) is not None and not intent.points_at(call.scene, job)
