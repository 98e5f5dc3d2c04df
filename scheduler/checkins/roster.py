"""Who takes part, and when. A bot cannot list a group's members, so they join.

People decide for themselves, and admins for anyone.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from scheduler.actor import Actor
from scheduler.checkins import finding, rounds, timing
from scheduler.checkins.notices import CardChanged, Notice
from scheduler.phrases import Phrase, Refusal
from storage.database import Transaction
from storage.models import Chat, CheckIn, Member

MOST_MEMBERS = 2000
MOST_DAYS_AWAY = 60
NAME_LENGTH = 40
FOR_ADMINS = Phrase("Only an admin of this group can do that for someone else.")


@dataclass(frozen=True)
class Who:
    id: int
    given_name: str
    username: str | None = None

    @classmethod
    def acting(cls, actor: Actor) -> "Who":
        if actor.id is None:
            raise Refusal(
                "You are posting anonymously, so I can't tell who you are."
                " Use the buttons, or post as yourself."
            )
        return cls(actor.id, actor.name, actor.username)

    @property
    def name(self) -> str:
        # With its "@", a name could ping someone from a list that must ping nobody.
        name = " ".join(self.given_name.replace("@", "").split()) or str(self.id)
        return name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 1].rstrip()}…"


def join(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who) -> list[Notice]:
    """Also ends a skip or an absence, but not one that is still to come."""
    member, day = _member(tx, actor, checkin, who), today(tx, actor, checkin, who)
    member.back_on, member.days_away = None, [away for away in member.days_away if away > day]
    wake(member)
    return _changed(tx, checkin, who)


def come_back(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who) -> list[Notice]:
    _member(tx, actor, checkin, who).days_away = []
    return join(tx, actor, checkin, who)


def leave(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who) -> list[Notice]:
    _require_right(actor, checkin, who)
    if member := tx.get(Member, (checkin.job_id, who.id)):
        tx.delete(member)
        tx.flush()
    return _changed(tx, checkin, who)


def left_group(tx: Transaction, actor: Actor) -> list[Notice]:
    theirs = finding.of_member(tx, actor.chat, actor.id) if actor.id else []
    return [notice for checkin in theirs for notice in leave(tx, actor, checkin, Who.acting(actor))]


def skip_through(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who, day: date) -> list[Notice]:
    member = _member(tx, actor, checkin, who)
    member.back_on = max(member.back_on or day, day + timedelta(days=1))
    return _changed(tx, checkin, who)


def skip_days(
    tx: Transaction, actor: Actor, checkin: CheckIn, who: Who, days: Collection[date]
) -> list[Notice]:
    member = _member(tx, actor, checkin, who)
    if len(away := timing.with_days(member.days_away, days, tx.now)) > MOST_DAYS_AWAY:
        raise Refusal(
            "You can skip {most} days at a time. For more: /standup away until…", most=MOST_DAYS_AWAY
        )
    member.days_away = away
    return _changed(tx, checkin, who)


def go_away(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who, back_on: date) -> list[Notice]:
    if back_on <= today(tx, actor, checkin, who):
        raise Refusal('Name the day that you are back, such as "tomorrow" or "26 March".')
    _member(tx, actor, checkin, who).back_on = back_on
    return _changed(tx, checkin, who)


def work_on(
    tx: Transaction, actor: Actor, checkin: CheckIn, who: Who, weekdays: Collection[int]
) -> list[Notice]:
    """Monday is 0."""
    _member(tx, actor, checkin, who).weekdays = sorted(set(weekdays)) if len(set(weekdays)) < 7 else None
    return _changed(tx, checkin, who)


def ask_in_private(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who) -> list[Notice]:
    if who.id != actor.id:
        raise Refusal("Each member chooses that for themselves.")
    own_chat = tx.scalar(select(Chat).filter_by(telegram_id=who.id))
    if not own_chat or own_chat.suspended:
        raise Refusal(
            'I can\'t write to you first. Tap "Answer privately" under a prompt, and send this again.'
        )
    _member(tx, actor, checkin, who).in_private = True
    return _changed(tx, checkin, who)


def ask_in_group(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who) -> list[Notice]:
    _member(tx, actor, checkin, who).in_private = False
    return _changed(tx, checkin, who)


def clear_blocker(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who) -> list[Notice]:
    _require_right(actor, checkin, who)
    if member := tx.get(Member, (checkin.job_id, who.id)):
        member.blocker = member.blocked_since = None
    return []


def today(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who) -> date:
    return (actor.asked_at or tx.now).astimezone(timing.zone_of(tx, checkin, who.id)).date()


def enrol(tx: Transaction, checkin: CheckIn, who: Who) -> Member:
    """Returns the person's place on the roster, making it if they have none."""
    if not (member := tx.get(Member, (checkin.job_id, who.id))):
        if finding.roster_size(tx, checkin) >= MOST_MEMBERS:
            raise Refusal("This standup is full, at {most:,} members.", most=MOST_MEMBERS)
        member = Member(job_id=checkin.job_id, person_id=who.id, name=who.name, joined_at=tx.now)
        tx.add(member)
        tx.flush()
    member.name, member.username = who.name, who.username or member.username
    return member


def wake(member: Member) -> None:
    member.silent_since, member.silent_rounds, member.is_dormant = None, 0, False


def _member(tx: Transaction, actor: Actor, checkin: CheckIn, who: Who) -> Member:
    _require_right(actor, checkin, who)
    return enrol(tx, checkin, who)


def _require_right(actor: Actor, checkin: CheckIn, who: Who) -> None:
    if checkin.job.chat_id != actor.chat.id:
        raise Refusal("That standup is gone.")
    if who.id != actor.id:
        actor.require_admin(FOR_ADMINS)


def _changed(tx: Transaction, checkin: CheckIn, who: Who) -> list[Notice]:
    return [*rounds.follow_member(tx, checkin, who.id), CardChanged(checkin)]
