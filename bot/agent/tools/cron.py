"""The `cron` tool. Its chat, topic and speaker come from the turn, never from the model."""

import re
from dataclasses import replace
from typing import Any, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.agent import trust
from bot.agent.tools.tool import Arguments, Call, Tool
from bot.chat import actions, cards, requests, timezones
from bot.chat.actions import Draft
from bot.chat.scene import UTC_ZONE, row_id
from bot.gateway.events import Happening
from bot.gateway.text import shorten
from scheduler import jobs, runs, schedules, zones
from scheduler.jobs import Refusal
from scheduler.reader import Reading
from scheduler.schedules import At, Cron, Every
from storage.models import Job, JobState, Kind

MOST_ADDS_PER_TURN = 10
MOST_LISTED = 50
MOST_RUNS = 10
TIMES = ("when", "at", "every_seconds", "cron_expr")
ONE_TIME = f"Give exactly one of {', '.join(TIMES)}."
# What a person says when they want each change.
ASKING_FOR = {
    "remove": r"stop|cancel|delet|remov|end\b|enough|no more|unsub",
    "pause": r"paus|stop|hold|mute",
    "resume": r"resum|unpaus|restart|continu",
    "skip": r"skip",
    "run": r"\brun\b|\bnow\b",
}


class ZoneUnknown(Exception):
    pass


class CronArguments(Arguments):
    action: Literal["add", "list", "remove", "update", "pause", "resume", "skip", "run", "history"] = Field(
        description="add for anything new. The others act on existing jobs"
    )
    message: str = Field("", description="What to say or do then, without the time words")
    when: str = Field(
        "",
        description="Preferred. The time words in English: 'in 2 minutes', 'every other Friday at 5pm'",
    )
    verbatim: bool = Field(
        False, description="true for a plain reminder: message is sent as is. false: you do it as a task"
    )
    job_id: str = Field("", description="From list or a card")
    name: str = Field("", max_length=100)
    at: str = Field("", description="ISO 8601")
    every_seconds: int = 0
    cron_expr: str = Field("", description="5 fields")
    tz: str = Field("", description="IANA zone, only if the user names one")
    recurring: bool = Field(True, description="false fires once")
    durable: bool = Field(True, description="false ends it with the conversation")


class FiredArguments(Arguments):
    action: Literal["list", "history", "remove"]
    job_id: str = ""


def use(call: Call, arguments: CronArguments) -> str:
    if arguments.action in ("list", "history"):
        return _look(call, arguments.action, arguments.job_id)
    try:
        if arguments.action == "add":
            job = _add(call, arguments)
        elif arguments.action == "update":
            job = _update(call, _job(call, arguments.job_id), arguments)
        else:
            job = _change(call, _job(call, arguments.job_id), arguments.action)
    except ZoneUnknown:
        timezones.ask_first(call.scene)
        call.transcript.has_asked = call.transcript.is_over = True
        return call.shown("The user is being asked for their time zone.")
    call.transcript.has_changed_jobs = True
    call.transcript.has_scheduled |= arguments.action in ("add", "update")
    return call.shown(f"Done. {_line(call, job)}")


def use_when_fired(call: Call, arguments: FiredArguments) -> str:
    assert call.run
    if arguments.action != "remove":
        return _look(call, arguments.action, arguments.job_id)
    if arguments.job_id and _number(arguments.job_id) != call.run.number:
        raise Refusal("A scheduled run may remove only its own job.")
    if not (job := call.run.job) or job.state == JobState.REMOVED:
        return "This job has ended already."
    jobs.remove(call.scene.tx, job)
    call.scene.send(replace(cards.removed(job), text=f"🏁 {cards.title(job)} has ended itself."))
    return call.shown("This job will not run again.")


def _add(call: Call, arguments: CronArguments) -> Job:
    scene, transcript = call.scene, call.transcript
    if len(transcript.added) >= MOST_ADDS_PER_TURN:
        raise Refusal(f"One turn may add {MOST_ADDS_PER_TURN} jobs. Tell the user which were not added.")
    if not (reading := _read_time(call, arguments)) or not reading.schedule:
        raise Refusal(ONE_TIME)
    request = requests.read_message(scene)
    nag_seconds = reading.nag_seconds or (request.nag_seconds if not transcript.added else None)
    draft = Draft(
        reading.schedule,
        jobs.check_message(arguments.message or arguments.name),
        Kind.REMINDER if arguments.verbatim or nag_seconds else Kind.TASK,
        name=arguments.name,
        recurring=arguments.recurring,
        durable=arguments.durable,
        nag_seconds=nag_seconds,
        addressee=requests.addressee(scene, request),
        notes=reading.assumed,
    )
    is_edit = scene.event.kind == Happening.EDIT
    if not is_edit and (twin := actions.twin(scene, draft)):
        return twin
    jobs.check(draft.schedule, scene.settings.limits, scene.asked_at, recurring=draft.recurring)
    what = "reminder" if draft.kind == Kind.REMINDER else "task"
    call.confirm(
        f"Add this {what}?\n{draft.message}\n{cards.schedule_words(draft.schedule)}.",
        spelt_out=request.has_time and call.in_own_words(f"{draft.message} {draft.name}"),
    )
    job = actions.add(
        scene, draft, actions.earlier_version(scene, draft, transcript.added) if is_edit else None
    )
    transcript.added = [*transcript.added, job.id]
    return job


def _update(call: Call, job: Job, arguments: CronArguments) -> Job:
    scene, given = call.scene, arguments.model_fields_set
    actions.require_control(scene, job)
    reading = _read_time(call, arguments, job)
    changes: dict[str, Any] = {
        name: getattr(arguments, name) for name in ("name", "recurring", "durable") if name in given
    }
    if "verbatim" in given:
        changes["kind"] = Kind.REMINDER if arguments.verbatim else Kind.TASK
    changes = {name: value for name, value in changes.items() if value != getattr(job, name)}
    message = arguments.message or job.message
    if job.kind == Kind.STANDUP and (changes or message != job.message):
        raise Refusal("Only a standup's time can be changed here. Use the standup tool.")
    if not (reading or changes or message != job.message):
        raise Refusal("Nothing to change. Give a new message, name or time.")
    described = [
        *([message] if message != job.message else []),
        *([cards.schedule_words(reading.schedule)] if reading and reading.schedule else []),
        *(f"{name}: {value}" for name, value in changes.items()),
    ]
    only_moves = not changes and message == job.message and requests.read_message(scene).has_time
    call.confirm(
        "\n".join([f"Change {cards.title(job)}?", *described]), spelt_out=only_moves and _is_named(call, job)
    )
    for name, value in changes.items():
        setattr(job, name, value)
    jobs.reword(job, message)
    if reading and reading.schedule:
        actions.reschedule(scene, job, reading.schedule)
    elif changes.get("recurring"):
        jobs.check(jobs.schedule_of(job), scene.settings.limits, scene.tx.now)
    scene.send(cards.card(job, scene.tx.now, [*(reading.assumed if reading else ()), "Changed."]))
    return job


def _change(call: Call, job: Job, action: str) -> Job:
    actions.require_control(call.scene, job)
    asked_for = re.search(ASKING_FOR[action], call.scene.event.text, re.IGNORECASE)
    call.confirm(
        f"{action.capitalize()} {cards.title(job)}?", spelt_out=bool(asked_for) and _is_named(call, job)
    )
    call.scene.send(actions.change(call.scene, job, action))
    return job


def _read_time(call: Call, arguments: CronArguments, job: Job | None = None) -> Reading | None:
    """The schedule that the arguments give, if they give one."""
    scene = call.scene
    given = [name for name in TIMES if getattr(arguments, name)]
    if len(given) > 1:
        raise Refusal(f"{ONE_TIME} You gave {' and '.join(given)}.")
    named = _zone(arguments.tz) if arguments.tz else None
    if not given:
        return Reading("", jobs.schedule_of(job).in_zone(named)) if job and named else None
    old = jobs.schedule_of(job) if job and job.state != JobState.UNREADABLE else None
    known = named or (old.zone if old and old.wall_clock else None) or scene.zone
    zone = known or UTC_ZONE
    if arguments.when:
        words = [arguments.when]
        reading = (
            requests.read_change(scene, job, words, zone)
            if job
            else requests.read(scene, arguments.when, zone=zone)
        )
    elif arguments.at:
        moment = At(schedules.parse_moment(arguments.at, zone), zone)
        is_local = moment.moment != schedules.parse_moment(arguments.at, cards.EARLIEST_ZONE)
        reading = Reading(
            "", moment, needs_zone=is_local or (not known and requests.read_message(scene).needs_zone)
        )
    elif arguments.cron_expr:
        reading = Reading("", Cron(arguments.cron_expr, zone), needs_zone=True)
    else:
        reading = Reading("", Every(arguments.every_seconds, scene.tx.now, zone))
    if reading.needs_zone and not known:
        raise ZoneUnknown
    if question := reading.question:
        raise Refusal(f"`when` is unclear. Ask the user: {question.text} {' / '.join(question.choices)}")
    return reading


def _look(call: Call, action: str, job_id: str) -> str:
    tx, chat = call.scene.tx, call.scene.chat
    call.transcript.has_seen_jobs = True
    if action == "list":
        listed = [_line(call, job) for job in jobs.listing(tx, chat, most=MOST_LISTED)]
        if len(listed) == MOST_LISTED and (more := jobs.count(tx, chat) - MOST_LISTED):
            listed.append(f"…and {more} more, which /jobs shows.")
        return "\n".join(listed) or "This chat has no jobs."
    history = runs.history(tx, chat, MOST_RUNS, _number(job_id) if job_id else None)
    if any(run.kind == Kind.TASK and run.result_preview for run in history):  # a result may quote a page
        call.transcript.sources = trust.merge([call.transcript.sources, []])
    listed = [f"{cards.title(run)} | {cards.run_line(run, tx.now)} | {run.result_preview}" for run in history]
    return "\n".join(listed) or "No runs yet."


def _line(call: Call, job: Job) -> str:
    words = f"{job.name}: {job.message}" if job.name else job.message
    state = (
        [job.state, cards.next_words(job, call.scene.tx.now, 1)]
        if job.state == JobState.ACTIVE
        else [job.state]
    )
    return " | ".join([f"job_id {job.number}", job.kind, shorten(words, 160), cards.rule(job), *state])


def _job(call: Call, job_id: str) -> Job:
    if not job_id and (about := actions.replied_about(call.scene)):
        job_id = str(about.number)
    return jobs.numbered(call.scene.tx, call.scene.chat, _number(job_id))


def _number(job_id: str) -> int:
    if number := row_id(job_id.lstrip("#")):
        return number
    raise Refusal("job_id must be a job's number, from list. For a new job, use action add.")


def _is_named(call: Call, job: Job) -> bool:
    """Whether the person pointed at this job: by replying to it, by its number, or by a word of it."""
    about, text = actions.replied_about(call.scene), call.scene.event.text
    if about:
        return about.number == job.number
    return bool(re.search(rf"(#|job ){job.number}\b", text)) or trust.shares_a_word(job.message, text)


def _zone(name: str) -> ZoneInfo:
    try:
        return zones.parse_zone(name)
    except ValueError as error:
        raise Refusal(f"tz: {error}") from None


CRON = Tool(
    "cron",
    f"Schedule reminders and tasks in this chat. add needs message and exactly one of {', '.join(TIMES)}.",
    CronArguments,
    use,
)
CRON_WHEN_FIRED = Tool(
    "cron",
    "See this chat's jobs, or remove this job once its purpose is served.",
    FiredArguments,
    use_when_fired,
)
