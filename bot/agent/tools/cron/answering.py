"""The `cron` tool's `done` and `snooze`, which act on one occurrence."""

from bot.agent import guard
from bot.agent.calls import OtherChange, SpokenCall, ToolError
from bot.agent.tools.cron import listing, timing
from bot.agent.tools.cron.arguments import CronArguments, job_number
from bot.agent.transcript import Effect
from bot.dialogue import answers, scheduling
from bot.dialogue.scene import Scene
from bot.views import cards
from bot.views import reminders as views
from scheduler import agenda, jobs, reminders, runs
from scheduler.agenda import Entry
from scheduler.places.zones import UNKNOWN
from scheduler.reader.cues import Cue
from scheduler.schedules import At
from storage.models import Run


def done(call: SpokenCall, arguments: CronArguments) -> str:
    scene, tx, tr = call.scene, call.tx, call.scene.locale.tr
    about, zone = _named(scene, arguments), scene.zone or UNKNOWN
    entry = Entry(about.due_at, about) if isinstance(about, Run) else agenda.meant(tx, call.chat, about, zone)
    title, due = cards.title(entry.source), cards.time_words(entry.at, zone, tx.now, scene.locale)
    question = tr("Mark {title} as done? It is the one due {time}.", title=title, time=due)
    guard.admit(call, OtherChange(entry.source.message, Cue.DONE), question)
    completed = reminders.tick(tx, scene.actor, entry.job_id, entry.at)
    answers.restate(tx, call.chat, completed)
    undo = views.UndoDone(run_id=completed[-1].id).button(tr("Undo"))
    scene.say(tr("✓ {title}, due {time}", title=title, time=due), [[undo]])
    return call.shown(f"Marked as done: job_id {entry.source.number}.", Effect.CHANGED)


def snooze(call: SpokenCall, arguments: CronArguments) -> str:
    scene, tx = call.scene, call.tx
    about = _named(scene, arguments)
    run = about if isinstance(about, Run) else next(iter(runs.history(tx, call.chat, 1, about)), None)
    if not run or not reminders.is_answerable(run):
        raise ToolError("Only a reminder that has arrived can be snoozed. To move a job, use action update.")
    reminders.unanswered(tx, scene.actor, run.id)
    until = timing.of_new_job(scene, arguments).schedule
    if not isinstance(until, At):
        raise ToolError("A snooze comes once. Give one time, such as 'in 2 hours'.")
    jobs.check(until, scene.settings.limits, scene.asked_at)
    when = cards.time_words(until.moment, until.zone, tx.now, scene.locale)
    question = scene.locale.tr("Bring {title} back {time}?", title=cards.title(run), time=when)
    guard.admit(call, OtherChange(f"{run.message} {arguments.when or until.moment}", Cue.MOVE), question)
    job = reminders.snooze(tx, scene.actor, run.id, until)
    note = views.snoozed(run, job, until, scheduling.card_time(scene), scene.locale)
    answers.restate(tx, call.chat, [run], note)
    scene.say(note)
    return call.shown(f"Snoozed. {listing.line(call, job)}", Effect.SCHEDULED)


def _named(scene: Scene, arguments: CronArguments) -> Run | int:
    """The run that was replied to, or else a job's number."""
    about = scheduling.replied_about(scene)
    if about and about.number and (not arguments.job_id or job_number(arguments.job_id) == about.number):
        return about if isinstance(about, Run) else about.number
    return job_number(arguments.job_id)
