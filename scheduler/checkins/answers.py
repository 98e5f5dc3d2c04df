"""Taking answers. The caller has made sure that the actor belongs to the round's group."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from scheduler.actor import Actor
from scheduler.checkins import attendance, digests, finding, roster, rounds
from scheduler.checkins.notices import CardChanged, Notice, PrivateQuestion
from scheduler.phrases import Refusal
from scheduler.reader.checkins import read_report
from storage.database import Transaction
from storage.models import Answer, Attendance, Chat, Member, Presence, Round

MOST_CHARACTERS = 12_000  # for one person in one round
NOTE_LENGTH = 300  # of a plan or a blocker


@dataclass(frozen=True)
class Said:
    text: str
    chat: Chat  # the group, or the person's private chat
    message_id: int
    sent_at: datetime
    photo_id: str | None = None


def add(tx: Transaction, actor: Actor, round_: Round, said: Said) -> list[Notice]:
    """A bystander's words count for this round only. They join by answering if the round named nobody."""
    checkin, who = finding.of_round(tx, round_), roster.Who.acting(actor)
    _check_length(tx, round_, who.id, len(said.text))
    member, row = tx.get(Member, (checkin.job_id, who.id)), tx.get(Attendance, (round_.id, who.id))
    card_before = member and (member.name, member.is_dormant)
    answer = Answer(
        round_id=round_.id,
        person_id=who.id,
        name=who.name,
        question=row.question if row and not said.chat.is_group else None,
        text=said.text,
        photo_id=said.photo_id,
        telegram_chat_id=said.chat.telegram_id,
        message_id=said.message_id,
        sent_at=said.sent_at,
    )
    tx.add(answer)
    notices = digests.changed(tx, round_)
    if said.photo_id and round_.is_posted:
        notices += [photo for photo in digests.photos(tx, round_) if photo.answer is answer]
    if not member and attendance.has_named_anyone(tx, round_):
        return notices

    member = roster.enrol(tx, checkin, who)
    roster.wake(member)
    _note(member, round_, answer)
    if row and answer.question is not None and not said.text:
        row.presence = Presence.ANSWERING  # a bare photo leaves the question open
    elif row:
        is_last = answer.question is None or answer.question + 1 == len(round_.questions)
        row.question = None if is_last else (answer.question or 0) + 1
        row.presence = Presence.ANSWERED if is_last else Presence.ANSWERING
        if row.question:
            notices.append(PrivateQuestion(round_, said.chat, actor.chat, member, row.question))
        elif answer.question is not None:
            notices += next_question(tx, said.chat)
    notices += rounds.follow_member(tx, checkin, who.id)
    return notices if card_before == (member.name, False) else [*notices, CardChanged(checkin)]


def edit(tx: Transaction, actor: Actor, answer: Answer, text: str) -> list[Notice]:
    round_ = tx.get_one(Round, answer.round_id)
    if answer.person_id != actor.id:
        raise Refusal("That is someone else's answer.")
    _check_length(tx, round_, answer.person_id, len(text) - len(answer.text))
    before, answer.text = read_report(answer.text, round_.questions, answer.question), text
    if member := tx.get(Member, (round_.job_id, answer.person_id)):
        if before.plan and member.plan == before.plan[:NOTE_LENGTH]:
            member.plan = None
        if before.blocker and member.blocker == before.blocker[:NOTE_LENGTH]:
            member.blocker = member.blocked_since = None
        _note(member, round_, answer)
    return digests.changed(tx, round_)


def next_question(tx: Transaction, own_chat: Chat) -> list[Notice]:
    """Puts a question that still waits in a private chat again, since several rounds may ask at once."""
    waiting = (
        select(Round, Member, Attendance.question)
        .select_from(Member)
        .join(Round, Round.job_id == Member.job_id)
        .join(Attendance, (Attendance.round_id == Round.id) & (Attendance.person_id == Member.person_id))
        .where(Member.person_id == own_chat.telegram_id, Member.in_private, Round.closed_at.is_(None))
        .where(attendance.MISSING, Attendance.question.is_not(None))
    )
    return [
        PrivateQuestion(round_, own_chat, tx.get_one(Chat, round_.chat_id), member, question or 0)
        for round_, member, question in tx.execute(waiting.order_by(Round.id.desc()).limit(1))
    ]


def is_silent(tx: Transaction, round_: Round, person_id: int | None) -> bool:
    """Whether the person belongs to the round and has said nothing in it."""
    row = tx.get(Attendance, (round_.id, person_id)) if person_id else None
    return row is not None and not attendance.has_answered(tx, round_, row.person_id)


def has_open_question(tx: Transaction, round_id: int, person_id: int | None) -> bool:
    """Whether the person is being asked one question at a time."""
    row = tx.get(Attendance, (round_id, person_id)) if person_id else None
    return row is not None and row.question is not None


def _note(member: Member, round_: Round, answer: Answer) -> None:
    """Keeps the plan and the blocker for the next prompt, unless a later round has replaced them."""
    if member.answered_on and round_.day < member.answered_on:
        return
    if member.answered_on != round_.day:
        member.answered_on, member.plan = round_.day, None
    report = read_report(answer.text, round_.questions, answer.question)
    if report.plan:
        member.plan = report.plan[:NOTE_LENGTH]
    if report.blocker:
        member.blocker, member.blocked_since = (
            report.blocker[:NOTE_LENGTH],
            member.blocked_since or round_.day,
        )
    elif report.is_clear:
        member.blocker = member.blocked_since = None


def _check_length(tx: Transaction, round_: Round, person_id: int, added: int) -> None:
    total = select(func.sum(func.length(Answer.text))).filter_by(round_id=round_.id, person_id=person_id)
    if (tx.scalar(total) or 0) + added > MOST_CHARACTERS:
        raise Refusal(
            "That was not kept: one answer may have {most:,} characters in all.", most=MOST_CHARACTERS
        )
