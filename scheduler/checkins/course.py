"""An open round's course: prompt, nudge, close.

`advance` does whatever is due and sets one follow-up for the next thing. What it has done is in the round's
rows, so it may be called after any change, and a restart repeats nothing.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select, update

from scheduler import days_off, follow_ups, jobs
from scheduler.checkins import attendance, digests, timing
from scheduler.checkins.finding import roster_size
from scheduler.checkins.notices import Closed, GoneDormant, Notice, Nudge, PrivateQuestion, Prompt
from storage import deliveries
from storage.database import Transaction
from storage.models import (
    About,
    Access,
    Attendance,
    Chat,
    CheckIn,
    JobState,
    Member,
    Presence,
    Reason,
    Round,
    Run,
    Status,
    Step,
    Subject,
)

NUDGE_LEAD = timedelta(minutes=30)
# In their own time, a member is nudged this long after their turn, and not at all if that is long past.
OWN_NUDGE_AFTER, OWN_NUDGE_STALE = timedelta(minutes=90), timedelta(hours=1)
# Someone in another zone than the team's is nudged in private only between these hours.
WAKING_HOURS = range(8, 20)
# In their own time, people who join in mid-round are asked together after this long.
JOINERS_GATHERED = timedelta(minutes=1)
DORMANT_AFTER, DORMANT_AFTER_ROUNDS = timedelta(weeks=3), 3

Missing = list[tuple[Attendance, ZoneInfo | None]]


@dataclass
class Course:
    tx: Transaction
    checkin: CheckIn
    round: Round
    notices: list[Notice] = field(default_factory=list)

    def advance(self) -> list[Notice]:
        tx, round_ = self.tx, self.round
        if round_.closed_at:
            return digests.post(tx, round_)
        self._follow_settings()
        missing, has_answers = attendance.missing(tx, round_), attendance.has_answers(tx, round_)
        is_called_off, is_over = self._is_called_off(), tx.now >= round_.closes_at

        if is_called_off and not has_answers:
            self.drop(Status.SKIPPED, Reason.CALLED_OFF)
        elif is_over and not round_.has_asked and not missing and attendance.everyone(tx, round_):
            self.drop(Status.SKIPPED, Reason.ALL_AWAY)
        elif is_over and not round_.has_asked:
            self.drop(Status.MISSED, Reason.WINDOW_PASSED)
        elif is_over and not has_answers and not self._has_reached_anyone():
            self.drop(Status.MISSED, Reason.NOT_ASKED)
        elif is_over or is_called_off or attendance.is_complete(tx, round_):
            self._close()
        else:
            moments = [round_.closes_at, *self._prompt(missing), *self._nudge(missing)]
            self._wake_at(min(moments))
        return self.notices

    def follow_member(self, person_id: int) -> list[Notice]:
        """What `advance` would do about one person's change, without looking at everybody else."""
        tx, round_ = self.tx, self.round
        attendance.follow_roster(tx, round_, person_id)
        row = tx.get(Attendance, (round_.id, person_id))
        if attendance.is_complete(tx, round_):
            self._close()
        elif row and row.presence == Presence.AWAITED:
            self._wake_for(row)
        return self.notices

    def drop(self, status: Status, reason: Reason) -> None:
        """Ends a round that has no answers, with no digest. Its run says why."""
        tx, round_ = self.tx, self.round
        its_run = update(Run).filter_by(job_id=round_.job_id, due_at=round_.opened_at)
        its_run = its_run.where(Run.status != Status.SKIPPED)
        tx.execute(its_run.values(status=status, reason=reason, result_preview=""))
        follow_ups.cancel(tx, round_.job_id, Step.ROUND, round_.id)
        deliveries.withdraw(tx, self.checkin.job.chat, Subject(About.ROUND, round_.id))
        tx.delete(round_)
        tx.flush()

    def _follow_settings(self) -> None:
        round_, due = self.round, timing.digest_due(self.tx, self.checkin, self.round)
        if not round_.has_asked:
            round_.questions = self.checkin.questions
        # A longer window counts at once. A shorter one would break the prompt's promise.
        round_.closes_at = max(round_.closes_at, due) if round_.own_time is None else due

    def _is_called_off(self) -> bool:
        round_, checkin, job = self.round, self.checkin, self.checkin.job
        if job.state == JobState.REMOVED or days_off.is_off(checkin, round_.day):
            return True
        if round_.own_time is None:
            return False
        if was_skipped(self.tx, checkin, round_.opened_at):
            return True
        # It opened hours early. Until it asks someone, it is still to come as far as people can tell.
        was_last = round_.opened_at <= self.tx.now and not jobs.schedule_of(job).next_after(round_.opened_at)
        is_paused = job.state == JobState.PAUSED and not was_last  # its last occurrence pauses a job
        is_scheduled = checkin.own_time and timing.is_occurrence(checkin, round_.opened_at)
        return not round_.has_asked and (is_paused or not is_scheduled)

    def _has_reached_anyone(self) -> bool:
        """False if the bot has been muted since the prompt was due."""
        subject = Subject(About.ROUND, self.round.id)
        return deliveries.has_arrived(self.tx, self.checkin.job.chat, subject) or any(
            row.question is not None for row in attendance.everyone(self.tx, self.round)
        )

    def _prompt(self, missing: Missing) -> list[datetime]:
        """Asks those whose time has come. Returns when the others' will."""
        tx, round_, home = self.tx, self.round, timing.home_zone(self.checkin)
        if round_.own_time is None or not roster_size(tx, self.checkin):
            if (at_home := timing.own_time(round_, home)) > tx.now:
                return [at_home]
            if not round_.has_asked:
                self._ask([row for row, _ in missing])  # even if that is nobody, since answering then joins
            return []
        turns = {row: timing.own_time(round_, zone or home) for row, zone in missing if not row.asked_at}
        due = {row: max(turn, row.joined_at + JOINERS_GATHERED) for row, turn in turns.items()}
        if any(moment <= tx.now for moment in due.values()):
            self._ask([row for row, turn in turns.items() if turn <= tx.now])
        return [moment for row, moment in due.items() if not row.asked_at]

    def _ask(self, rows: list[Attendance]) -> None:
        members, chats = self._members(), self._private_chats()
        self.round.has_asked = True
        for row in rows:
            row.asked_at = self.tx.now
            if chat := chats.get(row.person_id):
                self._ask_in_private(row, chat, members[row.person_id])
        in_group = [members[row.person_id] for row in rows if row.person_id not in chats]
        if in_group or not rows:
            self.notices.append(Prompt(self.round, in_group, timing.home_zone(self.checkin)))

    def _ask_in_private(
        self, row: Attendance, chat: Chat, member: Member, left: timedelta | None = None
    ) -> None:
        row.question = row.question or 0
        group = self.checkin.job.chat
        self.notices.append(PrivateQuestion(self.round, chat, group, member, row.question, left))

    def _nudge(self, missing: Missing) -> list[datetime]:
        """Nudges each person once. Returns when those who are not yet due will be."""
        round_, now, home = self.round, self.tx.now, timing.home_zone(self.checkin)
        later, due = [], []
        for row, zone in missing:
            nudge_at = self._nudge_time(zone or home)
            if row.is_nudged or (round_.own_time is not None and not row.asked_at):
                continue
            if now < nudge_at:
                later.append(nudge_at)
                continue
            row.is_nudged = True
            is_stale = round_.own_time is not None and now - nudge_at > OWN_NUDGE_STALE
            if (row.asked_at or row.joined_at) < nudge_at and not is_stale:  # not just asked, after downtime
                due.append((row, zone))
        if due and self._has_reached_anyone():
            self._send_nudges(due)
        return later

    def _nudge_time(self, zone: ZoneInfo) -> datetime:
        turn, closes_at = timing.own_time(self.round, zone), self.round.closes_at
        last_call = closes_at - min(NUDGE_LEAD, (closes_at - turn) / 4)
        return last_call if self.round.own_time is None else min(last_call, turn + OWN_NUDGE_AFTER)

    def _send_nudges(self, due: Missing) -> None:
        now, left, chats = self.tx.now, self.round.closes_at - self.tx.now, self._private_chats()
        members, home = self._members(), timing.home_zone(self.checkin)
        for row, zone in due:
            chose_the_hour = self.round.own_time is not None or zone in (None, home)
            if row.person_id in chats and (chose_the_hour or now.astimezone(zone).hour in WAKING_HOURS):
                self._ask_in_private(row, chats[row.person_id], members[row.person_id], left)
        if in_group := [row for row, _ in due if row.person_id not in chats]:
            self.notices.append(Nudge(self.round, in_group, left))

    def _close(self) -> None:
        self.round.closed_at = self.tx.now
        follow_ups.cancel(self.tx, self.round.job_id, Step.ROUND, self.round.id)
        if not attendance.has_answers(self.tx, self.round):
            self.notices += digests.post(self.tx, self.round)
        else:
            self.notices.append(Closed(self.round))
        if self.tx.now >= self.round.closes_at:
            self._count_silence()

    def _count_silence(self) -> None:
        members, day, dormant = self._members(), self.round.day, []
        for row, _ in attendance.missing(self.tx, self.round):
            if row.presence == Presence.AWAITED and row.asked_at:
                member = members[row.person_id]
                member.silent_since = since = member.silent_since or day
                member.silent_rounds += 1
                if member.silent_rounds >= DORMANT_AFTER_ROUNDS and day - since >= DORMANT_AFTER:
                    dormant += [] if member.is_dormant else [member]
                    member.is_dormant = True
        if dormant:
            self.notices.append(GoneDormant(self.round, dormant))

    def _members(self) -> dict[int, Member]:
        roster = self.tx.scalars(select(Member).filter_by(job_id=self.checkin.job_id))
        return {member.person_id: member for member in roster}

    def _private_chats(self) -> dict[int, Chat]:
        """Of those who want to be asked there. Whoever has blocked the bot is asked in the group again."""
        wanted = select(Member.person_id).filter_by(job_id=self.checkin.job_id, in_private=True)
        reachable = select(Chat).where(Chat.suspended.is_(None), Chat.access != Access.REVOKED)
        return {c.telegram_id: c for c in self.tx.scalars(reachable.where(Chat.telegram_id.in_(wanted)))}

    def _wake_for(self, row: Attendance) -> None:
        """Sees that someone who has joined or come back gets their prompt or their nudge."""
        if self.round.own_time is not None:
            moment = max(self.tx.now, row.joined_at + JOINERS_GATHERED)
        elif (moment := self._nudge_time(timing.home_zone(self.checkin))) <= self.tx.now:
            return
        self._wake_at(min([moment, *self._wakings()]))

    def _wakings(self) -> list[datetime]:
        waiting = follow_ups.waiting(self.tx, self.round.job_id, Step.ROUND, self.round.id)
        return [step.next_at for step in waiting]

    def _wake_at(self, moment: datetime) -> None:
        if moment not in self._wakings():
            follow_ups.cancel(self.tx, self.round.job_id, Step.ROUND, self.round.id)
            follow_ups.add(self.tx, self.checkin.job, Step.ROUND, moment, self.round.id)


def was_skipped(tx: Transaction, checkin: CheckIn, start: datetime) -> bool:
    skip = select(Run.id).filter_by(job_id=checkin.job_id, due_at=start, reason=Reason.ON_REQUEST)
    return bool(tx.scalar(skip))
