"""The `cron` tool's `add`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.agent import intent, origins
from bot.agent.tools.cron import timing
from bot.agent.tools.cron.arguments import CronArguments
from bot.agent.tools.tool import Call
from bot.agent.transcript import Deed, Transcript
from bot.chat import requests
from bot.dialogue import scheduling
from bot.dialogue.scene import Scene
from bot.telegram.events import EventKind
from bot.views import cards
from scheduler import jobs
from scheduler.jobs import Draft
from scheduler.phrases import Refusal
from scheduler.schedules import At, Every
from storage.models import Job, Kind

MOST_ADDS_PER_TURN = 10


def add(call: Call, arguments: CronArguments) -> Job:
    scene, added = call.scene, call.transcript.added
    if len(added) >= MOST_ADDS_PER_TURN:
        raise Refusal(f"One turn may add {MOST_ADDS_PER_TURN} jobs. Tell the user which were not added.")
    if call.is_whole_answer and (meant := intent.job_to_move(scene)):
        raise Refusal(
            f"The user asked to move a job. Use action update, with job_id {meant.number} and when."
        )
    draft, notes = _draft(call, arguments)
    is_edit = scene.event.kind == EventKind.EDIT
    if not is_edit and (twin := scheduling.twin(scene, draft)):
        return twin
    jobs.check(draft.schedule, scene.settings.limits, scene.asked_at, recurring=draft.recurring)
    when = cards.schedule_words(draft.schedule) + ("" if draft.recurring else ", once only")
    call.confirm(
        f"Add this {draft.kind}?\n{draft.message}\n{when}.",
        spelt_out=_is_spelt_out(call, arguments, draft),
        is_odd=intent.only_inquires(scene),
    )
    if (
        arguments.every_seconds
        and isinstance(draft.schedule, Every)
        and not call.transcript.did(Deed.CORRECTED)
    ):
        # The time that the model took to answer must not shorten the first interval.
        draft = replace(draft, schedule=replace(draft.schedule, anchor=scene.tx.now))
    job = scheduling.earlier_version(scene, draft, added) if is_edit else None
    if job and _is_only_reworded(scene, job):
        scheduling.reword(scene, job, draft.message)
    else:
        job = scheduling.add(scene, draft, job, notes)
    added.append(job.id)
    return job


def _draft(call: Call, arguments: CronArguments) -> tuple[Draft, Sequence[str]]:
    scene, transcript = call.scene, call.transcript
    if _owes_the_time_asked_for(call) and (time := timing.correction(scene, arguments)):
        transcript.deeds.append(Deed.CORRECTED)
    else:
        time = timing.of_new_job(scene, arguments)
    asked = origins.request_behind(scene, arguments.message)
    request = requests.read_message(asked)
    is_shared = transcript.added and asked.event.text == scene.event.text
    nag_seconds = time.nag_seconds or (None if is_shared else request.nag_seconds)
    is_wary = transcript.outside.is_in_view or call.is_tapped
    draft = Draft(
        time.schedule,
        jobs.check_message(_message(scene, arguments)),
        Kind.REMINDER if arguments.verbatim or nag_seconds else Kind.TASK,
        name="" if is_wary else arguments.name,  # nobody would have checked it
        recurring=time.recurring or isinstance(time.schedule, At),
        durable=arguments.durable,
        nudge_seconds=nag_seconds,
        addressee=requests.addressee(asked, request),
    )
    return draft, time.notes


def _owes_the_time_asked_for(call: Call) -> bool:
    """Whether this add must have the sentence's time, since no other call has it and no page has a say."""
    scene, transcript = call.scene, call.transcript
    if call.is_held_to_the_sentence:
        return True
    if call.is_tapped or transcript.outside.is_fresh or transcript.did(Deed.SCHEDULED, Deed.ASKED_FOR_TAP):
        return False
    adds = list(_adds_in_step(transcript))
    can_be_split = not isinstance(requests.read_message(scene).schedule, At)
    return len(adds) < 2 or (not can_be_split and all(timing.correction(scene, add) for add in adds))


def _adds_in_step(transcript: Transcript) -> Iterator[CronArguments]:
    for call in transcript.steps[-1].tool_calls:
        with suppress(Refusal):
            arguments = CronArguments.parse(call.arguments)
            if arguments.action == "add":
                yield arguments


def _is_only_reworded(scene: Scene, job: Job) -> bool:
    """The reader can tell, if the message is one that it understands and made no other job."""
    is_plain = intent.asks_for_a_job(scene) and len(scheduling.made_by_request(scene)) == 1
    has_more_times = requests.read(scene, requests.read_message(scene).message).has_time
    return is_plain and not has_more_times and requests.only_words_edited(scene, job)


def _message(scene: Scene, arguments: CronArguments) -> str:
    """A model may copy the whole request, whose "tomorrow" would be wrong when the job fires."""
    message, request = arguments.message or arguments.name, intent.clear_request(scene)
    is_copied = message.casefold() == scene.event.text.casefold()
    return request.message if is_copied and request and request.message else message


def _is_spelt_out(call: Call, arguments: CronArguments, draft: Draft) -> bool:
    """One job, which the person asked for, in their words and at their time."""
    scene = call.scene
    if call.transcript.added or not (draft.durable and intent.asks_for_a_job(scene)):
        return False
    is_as_read = timing.agree(
        scene, requests.read_message(scene).schedule, draft.schedule, recurring=draft.recurring
    )
    is_quoted = bool(arguments.when) and not arguments.tz and call.in_own_words(arguments.when)
    return call.in_own_words(draft.message) and (is_as_read or (is_quoted and draft.recurring))
