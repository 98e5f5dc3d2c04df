"""The `cron` tool's `add`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.agent import guard, intent, origins
from bot.agent.calls import NeedsZone, NewJob, SpokenCall, Timing, ToolError
from bot.agent.mcp import grants
from bot.agent.tools.cron import timing
from bot.agent.tools.cron.arguments import CronArguments
from bot.dialogue import enclosures, reading, requests, scheduling
from bot.dialogue.scene import Scene
from bot.telegram.events import EventKind
from bot.views import cards
from scheduler import jobs
from scheduler.jobs import Draft
from scheduler.phrases import Refusal
from scheduler.schedules import At, Every
from storage.models import Job, Kind

MOST_ADDS_PER_TURN = 10


def add(call: SpokenCall, arguments: CronArguments) -> Job:
    scene, added = call.scene, call.transcript.added
    if len(added) >= MOST_ADDS_PER_TURN:
        raise ToolError(f"One turn may add {MOST_ADDS_PER_TURN} jobs. Tell the user which were not added.")
    given = _usable_time(scene, arguments)
    kind = Kind.REMINDER if arguments.verbatim else Kind.TASK
    message = jobs.check_message(arguments.message or arguments.name)
    proposal = guard.amend(
        call, NewJob(message, kind, arguments.durable, given, [*_siblings(call, arguments)])
    )
    time = proposal.timing or timing.of_new_job(scene, arguments)  # which now says what is wrong with it
    draft = _draft(call, arguments, proposal, time)
    draft = _with_enclosure(scene, draft)
    is_edit = scene.event.kind == EventKind.EDIT
    if not is_edit and (twin := scheduling.twin(scene, draft)):
        return twin
    jobs.check(draft.schedule, scene.settings.limits, scene.asked_at, recurring=draft.recurring)
    guard.admit(call, proposal, _question(scene, draft))

    if (
        arguments.every_seconds
        and given
        and isinstance(draft.schedule, Every)
        and draft.schedule is given.schedule
    ):
        # The time that the model took to answer must not shorten the first interval.
        draft = replace(draft, schedule=replace(draft.schedule, anchor=scene.tx.now))
    job = scheduling.earlier_version(scene, draft, added) if is_edit else None
    if job and _is_only_reworded(scene, job):
        scheduling.reword(scene, job, draft.message)
    else:
        job = scheduling.add(scene, draft, job, [*map(scene.locale.tr, time.notes)], time.others)
    added.append(job.id)
    return job


def _usable_time(scene: Scene, arguments: CronArguments) -> Timing | None:
    with suppress(ToolError, Refusal, NeedsZone):
        return timing.of_new_job(scene, arguments)
    return None


def _siblings(call: SpokenCall, arguments: CronArguments) -> Iterator[Timing | None]:
    made = [made for step in call.transcript.steps[-1:] for made in step.tool_calls]
    for other in made[: 2 * MOST_ADDS_PER_TURN]:
        with suppress(ToolError):
            sibling = CronArguments.parse(other.arguments)
            if sibling.action == "add" and sibling != arguments:
                yield _usable_time(call.scene, sibling)


def _draft(call: SpokenCall, arguments: CronArguments, proposal: NewJob, time: Timing) -> Draft:
    origin = origins.find(call.scene, proposal.message)
    # The nudges that a message asks for go to its first job, unless it has a request for each.
    is_further_job = call.transcript.added and origin.text == call.scene.event.text
    nudge_seconds = time.nudge_seconds or (None if is_further_job else origin.reading.nudge_seconds)
    # The question leaves the name out, so outside text could put words there unseen.
    may_be_named = not (call.transcript.outside.is_in_view or call.is_confirmed)
    return Draft(
        time.schedule,
        proposal.message,
        Kind.REMINDER if nudge_seconds else proposal.kind,
        name=arguments.name if may_be_named else "",
        recurring=time.recurring or isinstance(time.schedule, At),
        durable=proposal.durable,
        nudge_seconds=nudge_seconds,
        tools=grants.for_tasks(call.tx, call.scene.settings, call.chat),
        addressee=requests.addressee(origin.scene, origin.reading),
    )


def _with_enclosure(scene: Scene, draft: Draft) -> Draft:
    """What was only replied to, the model has put into its own words. It cannot do that with a file."""
    meant = enclosures.meant(scene, draft.message) if draft.kind == Kind.REMINDER else []
    kept = [each for each in meant if each.attachment or each.message_id > (scene.event.message_id or 0)]
    return enclosures.enclose(scene, draft, kept) if kept else draft


def _question(scene: Scene, draft: Draft) -> str:
    tr, schedule = scene.locale.tr, draft.schedule
    if not draft.recurring and (first := schedule.next_after(scene.asked_at)):
        schedule = At(first, schedule.zone)
    opening = tr("Add this task?") if draft.kind == Kind.TASK else tr("Add this reminder?")
    return "\n".join(
        [opening, draft.message, tr("{schedule}.", schedule=cards.schedule_words(schedule, scene.locale))]
    )


def _is_only_reworded(scene: Scene, job: Job) -> bool:
    """The reader can tell, if the message is one that it understands and made no other job."""
    is_plain = intent.asks_for_a_job(scene) and len(scheduling.made_by_request(scene)) == 1
    has_more_times = reading.read(scene, reading.read_message(scene).message).has_time
    return is_plain and not has_more_times and requests.only_words_edited(scene, job)
