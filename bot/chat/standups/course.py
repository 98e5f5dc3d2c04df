"""An open round's course: prompt, nudge, digest.

`advance` does whatever is due and sets one follow-up job for the next thing. What it has done is in the
round's row, so it may be called after any change, and a restart repeats nothing.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select, update

from bot.chat.standups import digest, prompts, timing
from bot.dialogue.scene import Setup
from bot.telegram import outbox
from bot.telegram.outbox import Message
from scheduler import follow_ups, jobs
from storage.database import Transaction
from storage.models import Chat, JobState, Reason, Run, Status, Step
from storage.standups import Answer, Round, Standup

NUDGE_LEAD = timedelta(minutes=30)
# In their own time, people who join in mid-round are asked together after this long.
JOINERS_GATHERED = timedelta(minutes=1)
# The digest waits this long for its summary. A later one is edited in.
SUMMARY_WAIT = timedelta(seconds=10)


@dataclass
class Course:
    tx: Transaction
    setup: Setup
    chat: Chat
    standup: Standup
    round: Round
    run: Run | None = None  # is told how the deliveries end
    has_sent: bool = False

    def advance(self) -> None:
        round_ = self.round
        if round_.closed_at:
            self._post_digest()
            return
        self._catch_up_with_standup()
        answered = set(map(str, self.tx.scalars(select(Answer.person_id).filter_by(round_id=round_.id))))
        missing = [p for p, entry in round_.attendance.items() if not entry["away"] and p not in answered]
        # Where nobody was asked by name there is no telling who "everybody" is.
        is_complete = answered and not missing and any(map(self._asked_at, round_.attendance))
        is_called_off, is_over = self._is_called_off(), self.tx.now >= round_.closes_at

        if is_called_off and not answered:
            self.drop(Status.SKIPPED, Reason.CALLED_OFF)
        elif is_over and not round_.has_asked and round_.attendance and not missing:
            self.drop(Status.SKIPPED, Reason.ALL_AWAY)
        elif is_over and not round_.has_asked:
            self.drop(Status.MISSED, Reason.WINDOW_PASSED)
        elif is_over or is_called_off or is_complete:
            self._close(has_answers=bool(answered))
        else:
            self._wake_at(min([round_.closes_at, *self._prompt(missing), *self._nudge(missing)]))

    def drop(self, status: Status, reason: Reason) -> None:
        """Ends a round that has no answers, with no digest. Its run says why."""
        round_ = self.round
        its_run = update(Run).filter_by(job_id=round_.job_id, due_at=round_.opened_at)
        self.tx.execute(its_run.values(status=status, reason=reason, result_preview=""))
        follow_ups.cancel(self.tx, round_.job_id, Step.ROUND, round_.id)
        self.tx.delete(round_)
        self.tx.flush()

    def _catch_up_with_standup(self) -> None:
        round_, before = self.round, self.round.attendance
        round_.attendance = {
            (person := str(member.person_id)): {
                "name": member.name,
                "asked": before[person]["asked"] if person in before else None,
                "away": member.is_away(round_.day),
            }
            for member in self.standup.members
        }
        if not round_.has_asked:
            round_.questions = self.standup.questions
        if round_.own_time:
            round_.closes_at = timing.own_time_digest(self.tx, self.standup, round_)
        else:  # a longer window counts at once; a shorter one would break the prompt's promise
            window = timedelta(seconds=self.standup.window_seconds)
            round_.closes_at = max(round_.closes_at, round_.opened_at + window)

    def _is_called_off(self) -> bool:
        round_, standup, job = self.round, self.standup, self.standup.job
        if job.state == JobState.REMOVED or round_.day in standup.days_off:
            return True
        if round_.has_asked or not round_.own_time:
            return False
        # It opened hours early. Until it asks someone, it is still to come as far as people can tell.
        was_last = jobs.schedule_of(job).next_after(round_.opened_at) is None  # which pauses the job
        is_paused = job.state == JobState.PAUSED and not was_last
        is_scheduled = timing.in_own_time(standup) and timing.is_occurrence(standup, round_.opened_at)
        return is_paused or not is_scheduled

    def _prompt(self, missing: list[str]) -> list[datetime]:
        """Asks those whose time has come. Returns when the others' will."""
        round_, standup = self.round, self.standup
        if round_.own_time and standup.members:
            return self._prompt_in_own_time([person for person in missing if not self._asked_at(person)])
        if round_.own_time and (at_home := timing.last_own_time(self.tx, standup, round_)) > self.tx.now:
            return [at_home]
        if not round_.has_asked:
            self._ask(missing)  # even if that is nobody, since answering also joins
        return []

    def _prompt_in_own_time(self, unasked: list[str]) -> list[datetime]:
        now, own_times = self.tx.now, timing.own_times(self.tx, self.standup, self.round)
        joined_at = {str(member.person_id): member.joined_at for member in self.standup.members}
        due = {person: max(own_times[person], joined_at[person] + JOINERS_GATHERED) for person in unasked}
        if any(moment <= now for moment in due.values()):
            self._ask([person for person in unasked if own_times[person] <= now])
        return [moment for person, moment in due.items() if not self._asked_at(person)]

    def _ask(self, people: list[str]) -> None:
        round_, asked = self.round, {"asked": self.tx.now.timestamp()}
        round_.attendance = round_.attendance | {
            person: round_.attendance[person] | asked for person in people
        }
        round_.has_asked = True
        self._send(prompts.prompt(self.setup, round_, people, timing.home_zone(self.standup)))

    def _nudge(self, missing: list[str]) -> list[datetime]:
        """Nudges once. Until then, returns when it will."""
        round_, now = self.round, self.tx.now
        nudge_at = round_.closes_at - min(NUDGE_LEAD, (round_.closes_at - round_.opened_at) / 4)
        if round_.nudged:
            return []
        if now < nudge_at:
            return [nudge_at]
        round_.nudged = True
        if overdue := [person for person in missing if self._is_overdue(person, nudge_at)]:
            self._send(prompts.nudge(self.setup, round_, overdue, round_.closes_at - now))
        return []

    def _is_overdue(self, person: str, nudge_at: datetime) -> bool:
        """Not if they were asked a moment ago, as after downtime, or their own time is yet to come."""
        asked_at = self._asked_at(person)
        return asked_at < nudge_at.timestamp() if asked_at else not self.round.own_time

    def _asked_at(self, person: str) -> float:
        return self.round.attendance[person]["asked"] or 0

    def _close(self, *, has_answers: bool) -> None:
        self.round.closed_at = self.tx.now
        if has_answers and self.setup.settings.has_model:
            follow_ups.add(self.tx, self.standup.job, Step.SUMMARY, self.tx.now, self.round.id)
            self._wake_at(self.tx.now + SUMMARY_WAIT)
        else:
            self._post_digest()

    def _post_digest(self) -> None:
        self.has_sent |= digest.post(self.tx, self.chat, self.round, self.run)

    def _send(self, message: Message) -> None:
        outbox.put(
            self.tx, self.chat, self.round.thread_id, message, run_id=self.run.id if self.run else None
        )
        self.has_sent = True

    def _wake_at(self, moment: datetime) -> None:
        steps = follow_ups.waiting(self.tx, self.round.job_id, Step.ROUND, self.round.id)
        if not any(step.next_at == moment for step in steps):
            follow_ups.cancel(self.tx, self.round.job_id, Step.ROUND, self.round.id)
            follow_ups.add(self.tx, self.standup.job, Step.ROUND, moment, self.round.id)
