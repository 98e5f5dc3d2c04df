"""Asking a round's members, and nudging those who have not answered."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.chat.scene import Setup
from bot.gateway import outbox
from bot.gateway.outbox import Message, button
from bot.gateway.text import Text, bold, join, lines, mention
from bot.standups import digest
from scheduler.wording import duration_words
from storage.database import Transaction
from storage.models import Chat, Run
from storage.standups import Round, Standup

NUDGE_LEAD = timedelta(minutes=30)
# In their own time, people who join in mid-round are asked together after this long.
JOINERS_GATHERED = timedelta(minutes=1)
LINK_PREFIX = "standup-"


@dataclass
class Prompter:
    """`in_own_time` and `nudge` send what is due now, and return when they next have something to send."""

    tx: Transaction
    setup: Setup
    chat: Chat
    round: Round
    run: Run | None
    has_sent: bool = False

    def prompt(self, people: list[str]) -> None:
        attendance = self.round.attendance
        self.round.attendance = attendance | {
            p: attendance[p] | {"asked": self.tx.now.timestamp()} for p in people
        }
        self._send(
            lines(
                bold(digest.title(self.round)),
                self._mentions(people),
                questions(self.round),
                "Reply to this message to answer.",
            )
        )

    def in_own_time(
        self, standup: Standup, missing: list[str], asked_at: dict[str, datetime]
    ) -> list[datetime]:
        if not self.round.own_time:
            return []
        joined_at = {str(member.person_id): member.joined_at for member in standup.members}
        due = {p: max(asked_at[p], joined_at[p] + JOINERS_GATHERED) for p in missing if not self._asked(p)}
        if any(moment <= self.tx.now for moment in due.values()):
            self.prompt([person for person in due if asked_at[person] <= self.tx.now])
        return [moment for person, moment in due.items() if not self._asked(person)]

    def nudge(self, missing: list[str]) -> list[datetime]:
        round_, now = self.round, self.tx.now
        nudge_at = round_.closes_at - min(NUDGE_LEAD, (round_.closes_at - round_.opened_at) / 4)
        if round_.nudged or now < nudge_at:
            return [] if round_.nudged else [nudge_at]
        round_.nudged = True
        # Not those who were asked a moment ago, as after downtime, nor those whose own time is yet to come.
        unasked = now.timestamp() if round_.own_time else 0
        if overdue := [
            person for person in missing if (self._asked(person) or unasked) < nudge_at.timestamp()
        ]:
            left = duration_words(60 * max(1, round((round_.closes_at - now) / timedelta(minutes=1))))
            self._send(
                self._mentions(overdue) + f": the digest goes out in {left}. Reply to this message to answer."
            )
        return []

    def _asked(self, person: str) -> float:
        return self.round.attendance[person]["asked"] or 0

    def _mentions(self, people: list[str]) -> Text:
        return join(", ", (mention(self.round.attendance[person]["name"], int(person)) for person in people))

    def _send(self, text: Text) -> None:
        round_ = self.round
        link = f"https://t.me/{self.setup.username}?start={LINK_PREFIX}{round_.job_id}"
        excuses = [
            button("Skip today", "round", "skip", round_.id),
            button("Away", "round", "away", round_.id),
        ]
        message = Message(text, [excuses, [{"text": "Answer privately", "url": link}]], f"round:{round_.id}")
        outbox.put(self.tx, self.chat, round_.thread_id, message, run_id=self.run.id if self.run else None)
        self.has_sent = True


def questions(round_: Round) -> Text:
    return lines(*(f"{number}. {question}" for number, question in enumerate(round_.questions, 1)))
