"""Decides what becomes of a model's call. A tool proposes, and acts only on what comes back.

- **Amended.** A new job gets the time and the kind that the person's sentence makes clear.
- **Refused.** The call contradicts the message, or has a time that nobody gave. The model is told why.
- **Asked about.** The call may come from outside text, or is beside the point. It waits for a tap.
- **Allowed.** Anything else. If its card answers the whole message, the turn ends there.

What the message asks for is read by `intent`, and what counts as outside text is tracked by `outside`.
Calls to the web are not judged here, since `browsing` offers them only where they can give nothing away.
"""

from dataclasses import replace

from bot.agent import intent, origins, times
from bot.agent.calls import (
    JobChange,
    NeedsConsent,
    NeedsTime,
    NewJob,
    OtherChange,
    Proposal,
    SpokenCall,
    Timing,
    ToolError,
)
from bot.agent.transcript import Effect
from bot.dialogue import enclosures, reading, scheduling
from scheduler.phrases import Phrase
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from scheduler.schedules import At
from storage.models import Job, Kind

CORRECTED = Phrase("For the time, I went by your words and not the model's.")


def amend(call: SpokenCall, job: NewJob) -> NewJob:
    """The job as the person asked for it, wherever their words leave no doubt."""
    if not call.is_confirmed:
        _refuse_a_change_as_a_new_job(call, job)
        _refuse_a_made_up_time(call, job)
    if _is_the_sentences_job(call, job):
        job = replace(job, timing=_held_to_the_sentence(call, job.timing))
    return _in_the_persons_terms(call, job)


def amend_move(call: SpokenCall, job: Job, given: Timing) -> Timing:
    """The model's time stands, since a move leaves much unsaid. The card offers the reader's."""
    return times.offering(call.scene, given, times.in_order_to_move(call.scene, job))


def admit(call: SpokenCall, proposal: Proposal, question: str) -> None:
    """Comes before any change, and returns only if it may be made. `question` asks the person about it."""
    if call.is_confirmed:
        return
    if isinstance(proposal, JobChange):
        _refuse_a_new_job_as_a_change(call, proposal)
    elif isinstance(proposal, OtherChange) and proposal.verb == Cue.REMEMBER:
        _refuse_a_new_job_as_a_fact(call)
    outside, is_spelt_out = call.transcript.outside, _is_spelt_out(call, proposal)
    if outside.is_fresh or (outside.is_in_view and not is_spelt_out) or _is_beside_the_point(call, proposal):
        raise NeedsConsent(question)
    if _answers_the_whole_message(call, proposal):
        call.transcript.effects.append(Effect.ANSWERED)


# Amended


def _is_the_sentences_job(call: SpokenCall, job: NewJob) -> bool:
    """Whether this job is the one that must have the sentence's time."""
    transcript = call.transcript
    if transcript.did(Effect.CORRECTED):  # the model is trying another time for the same request
        return True
    if call.is_confirmed or transcript.outside.is_fresh:  # a page may have given the time
        return False
    if transcript.did(Effect.SCHEDULED, Effect.ASKED_FOR_TAP):  # an earlier job has it
        return False
    # A repeat may be split over several jobs. A single moment must be that of one of them.
    is_a_moment = isinstance(reading.read_message(call.scene).schedule, At)
    return not job.siblings or (is_a_moment and all(times.contradicts(call, each) for each in job.siblings))


def _held_to_the_sentence(call: SpokenCall, given: Timing | None) -> Timing | None:
    """Whichever of the reader's time and the model's is not stored is offered on the card."""
    if not (said := times.in_sentence(call.scene)):
        return given
    if times.contradicts(call, given):
        call.transcript.effects.append(Effect.CORRECTED)
        return times.offering(call.scene, replace(said, notes=[CORRECTED]), given)
    return given and times.offering(call.scene, given, said)


def _in_the_persons_terms(call: SpokenCall, job: NewJob) -> NewJob:
    origin = origins.find(call.scene, job.message)
    kind, words = origin.kind or job.kind, origin.task_words
    # A copy of the whole request would still say "tomorrow" on the day.
    is_copied = job.message.casefold() == call.scene.event.text.casefold()
    # A task's words address the model. With outside text in view they stay, for the person to see.
    is_for_the_model = job.kind == Kind.TASK and kind == Kind.REMINDER and intent.is_one_clause(words)
    must_be_seen = call.transcript.outside.is_in_view or call.is_confirmed
    is_reworded = words and (is_copied or (is_for_the_model and not must_be_seen))
    return replace(job, kind=kind, message=words if is_reworded else job.message)


# Refused


def _refuse_a_change_as_a_new_job(call: SpokenCall, job: NewJob) -> None:
    scene = call.scene
    if job.siblings or call.transcript.has_shown:
        return
    if possible := intent.jobs_to_move(scene):
        which = f"job_id {possible[0].number}" if len(possible) == 1 else "its job_id from list"
        raise ToolError(f"The user asked to move a job. Use action update, with {which} and when.")
    verb = intent.new_state_ordered(scene)
    if verb and (meant := intent.job_wholly_named(scene, verb)):
        raise ToolError(f"The user asked to {verb.name.lower()} job {meant.number}, not for a new one.")


def _refuse_a_made_up_time(call: SpokenCall, job: NewJob) -> None:
    said = reading.read_message(call.scene)
    if not said.is_request or said.has_time or said.unused or said.is_foreign or times.in_conversation(call):
        return
    if any(each.attachment and each.attachment.is_legible for each in enclosures.meant(call.scene, "")):
        return  # the time may be on the poster, and the person has to confirm it
    origin = origins.find(call.scene, job.message)
    kind = origin.kind
    if (kind or job.kind) == Kind.TASK and cues.has(origin.text, Cue.CONDITION):
        return  # how often to look is the model's to choose
    if kind == Kind.REMINDER and not call.transcript.has_shown:
        raise NeedsTime
    raise ToolError("The user gave no time. Ask for one.")


def _refuse_a_new_job_as_a_change(call: SpokenCall, proposal: JobChange) -> None:
    is_overwritten = (
        proposal.change and proposal.change.message and not intent.names(call.scene, proposal.job)
    )
    is_lost = is_overwritten or proposal.verb in (Cue.REMOVE, Cue.PAUSE, Cue.SKIP)
    if is_lost and intent.asks_only_for_a_new_job(call.scene):
        raise ToolError("The user asked for a new job, so leave this one alone. Use action add.")


def _refuse_a_new_job_as_a_fact(call: SpokenCall) -> None:
    said = reading.read_message(call.scene)
    if said.is_request and cues.has(call.scene.event.text, Cue.REMIND) and intent.is_one_clause(said.message):
        raise ToolError("The user asked for a reminder, which is no fact. Only `cron` sets one.")


# Asked about


def _is_spelt_out(call: SpokenCall, proposal: Proposal) -> bool:
    """Whether the person's own message asks for just this, so that outside text can have added nothing."""
    scene, text = call.scene, call.scene.event.text
    match proposal:
        case NewJob(message=message, timing=Timing() as timing, durable=True) if not call.transcript.added:
            is_quoted = timing.recurring and bool(timing.words) and intent.adds_nothing(timing.words, text)
            is_as_said = is_quoted or times.agree(scene, reading.read_message(scene).schedule, timing)
            return is_as_said and intent.asks_for_a_job(scene) and intent.adds_nothing(message, text)
        case JobChange(job, verb, change):
            is_as_said = change is None or times.is_moved_as_said(scene, job, change)
            return is_as_said and cues.opens(text, verb) and intent.points_at(scene, job)
        case OtherChange(words, verb, subject):
            is_asked_for = (not verb or cues.opens(text, verb)) and (not subject or cues.has(text, subject))
            return is_asked_for and intent.adds_nothing(words, text)
    return False


def _is_beside_the_point(call: SpokenCall, proposal: Proposal) -> bool:
    if call.transcript.did(Effect.ANSWERED):  # by another call of the same step
        return True
    if _undoes_its_own_job(call, proposal):
        return True
    if isinstance(proposal, JobChange):
        if intent.only_inquires(call.scene) and not cues.has(call.scene.event.text, proposal.verb):
            return True
        # A reply to one job's message is about that job.
        return bool(scheduling.replied_about(call.scene)) and not intent.points_at(call.scene, proposal.job)
    return isinstance(proposal, NewJob) and intent.asks_about_jobs(call.scene)


def _undoes_its_own_job(call: SpokenCall, proposal: Proposal) -> bool:
    """A small model goes on after its card: it runs the new job, pauses it, or ticks it off."""
    if isinstance(proposal, NewJob) or not (added := call.transcript.added):
        return False
    may_be_new = not isinstance(proposal, JobChange) or proposal.job.id in added
    verb = proposal.verb if proposal.verb in (Cue.RUN, Cue.DONE, *intent.NEW_STATES) else None
    # "Tell me when it's done" has the word, but is no order.
    is_ordered = verb and (cues.opens if verb == Cue.DONE else cues.has)(call.scene.event.text, verb)
    return bool(may_be_new and verb and not is_ordered)


# Allowed


def _answers_the_whole_message(call: SpokenCall, proposal: Proposal) -> bool:
    scene, text = call.scene, call.scene.event.text
    match proposal:
        case NewJob(message=message, timing=Timing() as timing) if said := times.in_sentence(scene):
            asked = reading.read_message(scene).message
            # Part of a repeat may be left for another job, but a single moment has no parts.
            meant = [said.schedule, *said.others]
            has_all_its_times = isinstance(said.schedule, At) or any(
                times.agree(scene, s, timing) for s in meant
            )
            is_covered = intent.is_one_clause(asked) or intent.is_covered(asked, message)
            return has_all_its_times and is_covered and intent.asks_for_a_job(scene)
        case JobChange(job, verb) if _is_spelt_out(call, proposal):
            rest = cues.without(text.removesuffix(intent.new_time(text)), verb, Cue.JOB_NUMBER)
            is_covered = intent.is_covered(rest, f"{job.number} {job.name} {job.message}")
            return is_covered and len(intent.jobs_pointed_at(scene)) == 1
        case OtherChange(words, Cue() as verb) if _is_spelt_out(call, proposal):
            return intent.is_covered(cues.without(text, verb), words)
    return False
