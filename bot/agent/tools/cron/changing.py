"""The `cron` tool's actions on a job that exists."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.agent import guard
from bot.agent.calls import JobChange, NeedsZone, OtherChange, SpokenCall, ToolError
from bot.agent.tools.cron import timing
from bot.agent.tools.cron.arguments import CronArguments, job_number
from bot.dialogue import orders, other_readings, scheduling
from bot.dialogue.scene import Scene
from bot.i18n import Locale
from bot.views import cards
from bot.views import orders as views
from scheduler import jobs, kinds
from scheduler.jobs import Change, Verb
from scheduler.jobs.orders import Order, affected
from scheduler.phrases import Phrase
from scheduler.reader.cues import Cue
from scheduler.reader.orders import period
from storage.models import Job, JobState, Kind

# For each action, the verb that orders it and the question that asks about it.
STATES: dict[str, tuple[Cue, Callable[[str], Phrase]]] = {
    "remove": (Cue.REMOVE, lambda title: Phrase("Remove {title}?", title=title)),
    "pause": (Cue.PAUSE, lambda title: Phrase("Pause {title}?", title=title)),
    "resume": (Cue.RESUME, lambda title: Phrase("Resume {title}?", title=title)),
    "skip": (Cue.SKIP, lambda title: Phrase("Skip {title}?", title=title)),
    "run": (Cue.RUN, lambda title: Phrase("Run {title}?", title=title)),
}
MOST_NAMED = 10
FLAGS = {"verbatim", "recurring", "durable"}

T = TypeVar("T")


def change_state(call: SpokenCall, arguments: CronArguments) -> Sequence[Job]:
    scene, action = call.scene, arguments.action
    verb, question = STATES[action]
    if action == "run":
        job = _job(scene, arguments)
        guard.admit(call, JobChange(job, verb), scene.locale.tr(question(cards.title(job))))
        scene.send(scheduling.act(scene, job, Verb.RUN))
        return [job]
    order = _order(scene, arguments)
    chosen = _jobs(scene, arguments, order)
    asked = scene.locale.tr(question(scene.locale.value([cards.title(job) for job in chosen[:MOST_NAMED]])))
    if len(chosen) > MOST_NAMED:
        asked += "\n" + scene.locale.tr(views.more(len(chosen) - MOST_NAMED))
    is_one = len(chosen) == 1
    guard.admit(call, JobChange(chosen[0], verb) if is_one else OtherChange(arguments.job_id, verb), asked)
    orders.carry_out(scene, order, chosen)
    return chosen


def update(call: SpokenCall, arguments: CronArguments) -> Job:
    scene, job = call.scene, _job(call.scene, arguments)
    time = timing.of_change(scene, arguments, job)
    change = _besides_the_time(job, arguments, is_moved=time is not None)
    if not time and change == Change():
        raise ToolError("Nothing to change. Give a new message, name or time.")
    if change != Change() and not kinds.of(job).is_plain:
        raise ToolError("Only this job's time can be changed here. A standup's settings have their own tool.")
    if arguments.at and job.state != JobState.UNREADABLE and jobs.repeats(job) and change.recurring is None:
        raise ToolError(
            f"#{job.number} repeats. Give `when`, such as '10am', or recurring false to end that."
        )
    if time:
        time = guard.amend_move(call, job, time)
        nudge_seconds = time.nudge_seconds or change.nudge_seconds
        change = replace(change, schedule=time.schedule, nudge_seconds=nudge_seconds)
    guard.admit(call, JobChange(job, Cue.MOVE, change), _question(job, change, scene.locale))
    jobs.change(scene.tx, scene.actor, job, change)
    notes = [*(time.notes if time else ()), Phrase("Changed.")]
    card = cards.card(job, scene.tx.now, scene.locale, [*map(scene.locale.tr, notes)])
    scene.send(other_readings.on_card(scene, job, card, time.others if time else ()))
    return job


def _job(scene: Scene, arguments: CronArguments) -> Job:
    about = None if arguments.job_id else scheduling.replied_about(scene)
    job = jobs.numbered(scene.tx, scene.chat, (about and about.number) or job_number(arguments.job_id))
    jobs.require_control(scene.actor, job)
    return job


def _besides_the_time(job: Job, arguments: CronArguments, *, is_moved: bool) -> Change:
    given = arguments.model_fields_set

    def new(argument: str, value: T, old: object) -> T | None:
        return value if argument in given and value != old else None

    words = Change(
        message=new("message", arguments.message, job.message), name=new("name", arguments.name, job.name)
    )
    if given >= FLAGS and (is_moved or words != Change()):  # some models fill in every field, meant or not
        return words
    return replace(
        words,
        kind=new("verbatim", Kind.REMINDER if arguments.verbatim else Kind.TASK, job.kind),
        recurring=new("recurring", arguments.recurring, job.recurring),
        durable=new("durable", arguments.durable, job.durable),
        nudge_seconds=0 if job.nudge_seconds and not arguments.nudges else None,
    )


def _question(job: Job, change: Change, locale: Locale) -> str:
    """Shows all of the change, since the person answers for it."""
    said = [
        Phrase("Change {title}?", title=cards.title(job)),
        change.message and Phrase("New text: {message}", message=change.message),
        change.name and Phrase("New name: {name}", name=change.name),
        change.schedule and Phrase("{schedule}.", schedule=cards.schedule_words(change.schedule, locale)),
        change.nudge_seconds and Phrase("It will be repeated until it is done."),
        change.nudge_seconds == 0 and Phrase("It will no longer be repeated until it is done."),
        change.kind == Kind.TASK and Phrase("It becomes a task for the model."),
        change.kind == Kind.REMINDER and Phrase("It becomes a plain reminder."),
        change.recurring is True and Phrase("It will repeat."),
        change.recurring is False and Phrase("It will come once only."),
        change.durable is True and Phrase("It will outlast this conversation."),
        change.durable is False and Phrase("It will end with this conversation."),
    ]
    return "\n".join(locale.tr(line) for line in said if isinstance(line, Phrase))


def _order(scene: Scene, arguments: CronArguments) -> Order:
    """Passing over a time in silence would let the model tell the user that it was honoured."""
    verb, words = Verb(arguments.action), arguments.when or arguments.at
    if verb == Verb.REMOVE or words.lower() in ("", "now", "next"):
        return Order(verb)
    if not scene.zone:
        raise NeedsZone
    if not (named := period(words, scene.event.sent_at, scene.zone)):
        raise ToolError(
            "Nothing was done. Give `when` as 'until Monday', 'for 2 hours', 'Friday' or '3-9 May'."
        )
    return orders.for_period(scene, verb, named)


def _jobs(scene: Scene, arguments: CronArguments, order: Order) -> Sequence[Job]:
    if arguments.job_id.lower() == "all":
        if not (found := affected(scene.tx, scene.actor, order, jobs.search(scene.tx, scene.chat))):
            raise ToolError("That would change none of the user's jobs.")
        return found
    each = dict.fromkeys(arguments.job_id.replace(",", " ").split()) or [""]
    return list(dict.fromkeys(_job(scene, arguments.model_copy(update={"job_id": one})) for one in each))
