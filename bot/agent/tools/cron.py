"""The `cron` tool. Its chat, topic and speaker come from the turn, never from the model."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from bot.agent import intent
from bot.agent.tools import looking, timing
from bot.agent.tools.tool import Arguments, Call, Tool
from bot.agent.transcript import Deed
from bot.chat import actions, cards, requests, timezones
from bot.chat.actions import Draft
from bot.gateway.events import Happening
from scheduler import jobs
from scheduler.jobs import Refusal
from scheduler.schedules import At, Schedule
from storage.models import Job, JobState, Kind

MOST_ADDS_PER_TURN = 10
FLAGS = {"verbatim", "recurring", "durable"}
CORRECTED = "For the time, I went by your words and not the model's."
WANTS_NEW = "The user asked for a new job, so leave this one alone. Use action add."


class CronArguments(Arguments):
    action: Literal["add", "list", "remove", "update", "pause", "resume", "skip", "run", "history"] = Field(
        description="add for any new reminder or task. The others act on existing jobs"
    )
    message: str = Field("", description="What to say or do then, in the user's words, without the time")
    when: str = Field(
        "", description="The user's time words, in English: 'in 2 minutes', 'every other Friday at 5pm'"
    )
    verbatim: bool = Field(
        False, description="true for a plain reminder: message is sent as is. false: you do it as a task"
    )
    job_id: str = Field("", description="Not for add. From list or a card")
    name: str = Field("", max_length=100)
    at: str = Field("", description="ISO 8601, in place of when")
    every_seconds: int = Field(0, description="In place of when")
    cron_expr: str = Field("", description="5 fields, in place of when")
    tz: str = Field("", description="IANA zone, only if the user names one")
    recurring: bool = Field(True, description="Default true. false fires once")
    durable: bool = Field(True, description="Default true. false ends it with the conversation")


class FiredArguments(Arguments):
    action: Literal["list", "history", "remove"]
    job_id: str = ""


def use(call: Call, arguments: CronArguments) -> str:
    try:
        match arguments.action:
            case "list":
                return looking.listing(call)
            case "history":
                return looking.history(call, arguments.job_id)
            case "add":
                job, deed = _add(call, arguments), Deed.SCHEDULED
            case "update":
                job, deed = _update(call, _job(call, arguments), arguments), Deed.SCHEDULED
            case action:
                job, deed = _change(call, _job(call, arguments), action), Deed.CHANGED
    except timing.ZoneUnknown:
        timezones.ask_first(call.scene)
        return call.shown("The user is being asked for their time zone.", Deed.ASKED_FOR_ZONE)
    return call.shown(f"Done. {looking.line(call, job)}", deed)


def use_when_fired(call: Call, arguments: FiredArguments) -> str:
    assert call.run
    if arguments.action == "list":
        return looking.listing(call)
    if arguments.action == "history":
        return looking.history(call, arguments.job_id)
    if arguments.job_id and looking.number(arguments.job_id) != call.run.number:
        raise Refusal("A scheduled run may remove only its own job.")
    if not (job := call.run.job) or job.state == JobState.REMOVED:
        return "This job has ended already."
    jobs.remove(call.scene.tx, job)
    call.scene.send(replace(cards.removed(job), text=f"🏁 {cards.title(job)} has ended itself."))
    call.transcript.deeds.append(Deed.CHANGED)
    return "This job will not run again, and the chat knows. Now write what it found, if you have not."


def _add(call: Call, arguments: CronArguments) -> Job:
    scene, added = call.scene, call.transcript.added
    if len(added) >= MOST_ADDS_PER_TURN:
        raise Refusal(f"One turn may add {MOST_ADDS_PER_TURN} jobs. Tell the user which were not added.")
    draft = _draft(call, arguments)
    is_edit = scene.event.kind == Happening.EDIT
    if not is_edit and (twin := actions.twin(scene, draft)):
        return twin
    jobs.check(draft.schedule, scene.settings.limits, scene.asked_at, recurring=draft.recurring)
    when = cards.schedule_words(draft.schedule) + ("" if draft.recurring else ", once only")
    call.confirm(
        f"Add this {draft.kind}?\n{draft.message}\n{when}.", spelt_out=_is_spelt_out(call, arguments, draft)
    )
    job = actions.add(scene, draft, actions.earlier_version(scene, draft, added) if is_edit else None)
    added.append(job.id)
    return job


def _draft(call: Call, arguments: CronArguments) -> Draft:
    scene, transcript = call.scene, call.transcript
    request = requests.read_message(scene)
    said = timing.correction(scene, arguments) if call.is_whole_answer else None
    if said:
        transcript.deeds.append(Deed.CORRECTED)
    reading = replace(said, assumed=(CORRECTED,)) if said else timing.read(scene, arguments)
    schedule = timing.schedule_of(reading)
    assert reading
    nag_seconds = reading.nag_seconds or (None if transcript.added else request.nag_seconds)
    is_wary = transcript.outside.is_in_view or call.is_tapped  # a request for a tap does not show the name
    return Draft(
        schedule,
        jobs.check_message(arguments.message or arguments.name),
        Kind.REMINDER if arguments.verbatim or nag_seconds else Kind.TASK,
        name="" if is_wary else arguments.name,
        recurring=arguments.recurring or bool(said) or isinstance(schedule, At),
        durable=arguments.durable,
        nag_seconds=nag_seconds,
        addressee=requests.addressee(scene, request),
        notes=reading.assumed,
    )


def _is_spelt_out(call: Call, arguments: CronArguments, draft: Draft) -> bool:
    scene = call.scene
    said = requests.read_message(scene).schedule
    is_their_time = timing.agree(scene, said, draft.schedule, recurring=draft.recurring) or (
        bool(arguments.when) and call.in_own_words(arguments.when) and not arguments.tz and draft.recurring
    )
    return (
        is_their_time and draft.durable and intent.asks_for_a_job(scene) and call.in_own_words(draft.message)
    )


def _update(call: Call, job: Job, arguments: CronArguments) -> Job:
    scene = call.scene
    reading = timing.read(scene, arguments, job)
    schedule = timing.schedule_of(reading) if reading else None
    changes = _changes(job, arguments, is_moved=schedule is not None)
    if not (schedule or changes):
        raise Refusal("Nothing to change. Give a new message, name or time.")
    if changes and job.kind == Kind.STANDUP:
        raise Refusal("Only a standup's time can be changed here. Use the standup tool.")
    if "message" in changes and intent.asks_only_for_a_new_job(scene) and not intent.names(scene, job):
        raise Refusal(WANTS_NEW)
    if arguments.at and job.state != JobState.UNREADABLE and jobs.repeats(job) and "recurring" not in changes:
        raise Refusal(f"#{job.number} repeats. Give `when`, such as '10am', or recurring false to end that.")
    described = [f"{name}: {value}" for name, value in changes.items()]
    described += [cards.schedule_words(schedule)] if schedule else []
    call.confirm(
        "\n".join([f"Change {cards.title(job)}?", *described]),
        spelt_out=not changes and _is_moved_as_said(call, job, schedule),
        is_odd=_is_beside_the_reply(call, job),
    )
    jobs.reword(job, changes.pop("message", job.message))
    for name, value in changes.items():
        setattr(job, name, value)
    if schedule:
        actions.reschedule(scene, job, schedule)
    elif changes.get("recurring"):
        jobs.check(jobs.schedule_of(job), scene.settings.limits, scene.tx.now)
    scene.send(cards.card(job, scene.tx.now, [*(reading.assumed if reading else ()), "Changed."]))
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


def _is_moved_as_said(call: Call, job: Job, schedule: Schedule | None) -> bool:
    scene = call.scene
    if not (schedule and (words := intent.new_time(scene)) and intent.points_at(scene, job)):
        return False
    try:
        return timing.agree(scene, requests.read_change(scene, job, [words]).schedule, schedule)
    except Refusal:
        return False


def _change(call: Call, job: Job, action: str) -> Job:
    scene = call.scene
    if action in ("remove", "pause", "skip") and intent.asks_only_for_a_new_job(scene):
        raise Refusal(WANTS_NEW)
    call.confirm(
        f"{action.capitalize()} {cards.title(job)}?",
        spelt_out=intent.orders(scene, action) and intent.points_at(scene, job),
        is_odd=_is_beside_the_reply(call, job),
    )
    scene.send(actions.change(scene, job, action))
    return job


def _is_beside_the_reply(call: Call, job: Job) -> bool:
    """A reply to one job's message is about that job, unless it names another."""
    return actions.replied_about(call.scene) is not None and not intent.points_at(call.scene, job)


def _job(call: Call, arguments: CronArguments) -> Job:
    scene, about = call.scene, actions.replied_about(call.scene)
    number = about.number if about and not arguments.job_id else None
    job = jobs.numbered(scene.tx, scene.chat, number or looking.number(arguments.job_id))
    actions.require_control(scene, job)
    return job


CRON = Tool(
    "cron", "Schedule reminders and tasks in this chat. add needs only message and when.", CronArguments, use
)
CRON_WHEN_FIRED = Tool(
    "cron",
    "See this chat's jobs, or remove this job once its purpose is served.",
    FiredArguments,
    use_when_fired,
)
