"""The `cron` tool. Its chat, topic and speaker come from the turn, never from the model."""

from dataclasses import replace

from bot.agent.tools.cron import adding, changing, looking, timing
from bot.agent.tools.cron.arguments import CronArguments, FiredArguments
from bot.agent.tools.tool import Call, Tool
from bot.agent.transcript import Deed
from bot.dialogue import zones
from bot.views import cards
from scheduler import jobs
from scheduler.actor import Actor
from scheduler.phrases import Refusal
from storage.models import JobState


def use(call: Call, arguments: CronArguments) -> str:
    try:
        match arguments.action:
            case "list":
                return looking.listing(call)
            case "history":
                return looking.history(call, arguments.job_id)
            case "add":
                job, deed = adding.add(call, arguments), Deed.SCHEDULED
            case "update":
                job, deed = changing.update(call, arguments), Deed.SCHEDULED
            case _:
                job, deed = changing.change_state(call, arguments), Deed.CHANGED
    except timing.ZoneUnknown:
        zones.ask_first(call.scene)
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
    jobs.remove(call.scene.tx, Actor.of_run(call.scene.chat, call.run), job)
    call.scene.send(replace(cards.removed(job), text=f"🏁 {cards.title(job)} has ended itself."))
    call.transcript.deeds.append(Deed.CHANGED)
    return "This job will not run again, and the chat knows. Now write what it found, if you have not."


CRON = Tool(
    "cron", "Schedule reminders and tasks in this chat. add needs only message and when.", CronArguments, use
)
CRON_WHEN_FIRED = Tool(
    "cron",
    "See this chat's jobs, or remove this job once its purpose is served.",
    FiredArguments,
    use_when_fired,
)
