"""The `cron` tool. Its chat, topic and speaker come from the turn, never from the model."""

from dataclasses import replace

from bot.agent import guard
from bot.agent.calls import FiredCall, NeedsTime, NeedsZone, OtherChange, SpokenCall, ToolError
from bot.agent.tools.cron import adding, answering, changing, listing
from bot.agent.tools.cron.arguments import CronArguments, FiredArguments, job_number
from bot.agent.tools.tool import LocalTool
from bot.agent.transcript import Effect
from bot.dialogue import requests, zones
from bot.i18n import locale_of
from bot.telegram import outbox
from bot.views import cards
from scheduler import jobs
from scheduler.actor import Actor
from scheduler.places.zones import parse_zone
from scheduler.reader.cues import Cue
from storage.models import JobState


def use(call: SpokenCall, arguments: CronArguments) -> str:
    try:
        match arguments.action:
            case "list":
                return listing.of_search(call, arguments)
            case "history":
                return listing.of_runs(call, arguments.job_id)
            case "done":
                return answering.done(call, arguments)
            case "snooze":
                return answering.snooze(call, arguments)
            case "zone":
                return _set_zone(call, arguments.tz)
            case "add":
                job, effect = adding.add(call, arguments), Effect.SCHEDULED
            case "update":
                job, effect = changing.update(call, arguments), Effect.SCHEDULED
            case _:
                changed = changing.change_state(call, arguments)
                said = listing.line(call, changed[0]) if len(changed) == 1 else f"{len(changed)} jobs."
                return call.shown(f"Done. {said}", Effect.CHANGED)
    except NeedsZone:
        zones.ask_first(call.scene)
        return call.shown("The user is being asked for their time zone.", Effect.ASKED_FOR_ZONE)
    except NeedsTime:
        requests.remind(call.scene)
        return call.shown("The user is being asked for a time.", Effect.ASKED_FOR_TIME)
    return call.shown(f"Done. {listing.line(call, job)}", effect)


def _set_zone(call: SpokenCall, name: str) -> str:
    try:
        zone = parse_zone(name)
    except ValueError as error:
        raise ToolError(f"Give the user's IANA zone as tz. {error}") from None
    scene = call.scene
    guard.admit(
        call, OtherChange(name, Cue.MOVE), scene.locale.tr("Set your time zone to {zone}?", zone=zone)
    )
    zones.change(scene, zone, for_group=False, in_a_turn=True)
    return call.shown(f"The user's zone is now {zone.key}.", Effect.CHANGED)


def use_when_fired(call: FiredCall, arguments: FiredArguments) -> str:
    run = call.run
    if arguments.action == "list":
        return listing.of_jobs(call)
    if arguments.action == "history":
        return listing.of_runs(call, arguments.job_id)
    if arguments.job_id and job_number(arguments.job_id) != run.number:
        raise ToolError("A scheduled run may remove only its own job.")
    if not (job := run.job) or job.state == JobState.REMOVED:
        return "This job has ended already."
    jobs.remove(call.tx, Actor.of_run(call.chat, run), job)
    locale = locale_of(call.chat)
    notice = replace(
        cards.removed(job, locale), text=locale.tr("🏁 {title} has ended itself.", title=cards.title(job))
    )
    outbox.put(call.tx, call.chat, run.thread_id, notice)
    call.transcript.effects.append(Effect.CHANGED)
    return "This job will not run again, and the chat knows. Now write what it found, if you have not."


CRON = LocalTool(
    "cron", "Schedule reminders and tasks in this chat. add needs only message and when.", CronArguments, use
)
CRON_WHEN_FIRED = LocalTool(
    "cron",
    "See this chat's jobs, or remove this job once its purpose is served.",
    FiredArguments,
    use_when_fired,
)
