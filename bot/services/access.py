"""Who may use the bot. It is closed until an owner lets someone in.

A person's permission is that of their private chat. A group's comes from an owner, or from its sponsor:
the allowed person who first used the bot there.
"""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

from sqlalchemy import ColumnElement, delete, func, select

from bot.i18n import locale_of
from bot.services import reachability
from bot.settings import Settings
from bot.telegram import outbox
from bot.views import access as views
from scheduler.phrases import Refusal
from storage import chats, people, web_keys
from storage.database import Transaction
from storage.models import Access, Chat, Invitation, NoticeMark, Person, Roll, Suspension, Turn

CHAT_ID = re.compile(r"-?[1-9][0-9]{0,17}")


class Admission(Enum):
    ADMITTED = auto()
    SPONSORED = auto()  # admitted, and the group has just been let in on this person's word
    REVOKED_MEMBER = auto()
    STRANGER = auto()


@dataclass(frozen=True)
class Owner:
    """The right to see and decide who is let in. The command line has it; a person gets it by `as_owner`."""

    settings: Settings


def permits(settings: Settings, chat: Chat) -> bool:
    if chat.access == Access.ALLOWED or chat.telegram_id in settings.owners:
        return True
    return settings.open_to_all and chat.access != Access.REVOKED


def prepare(tx: Transaction, settings: Settings) -> str | None:
    """Applies the settings at start. Returns the code of the owner's link if nobody can use the bot yet."""
    shut_out = select(Chat).filter_by(suspended=Suspension.NOT_ALLOWED).with_for_update(key_share=True)
    for chat in tx.scalars(shut_out).all():
        welcome_back(tx, settings, chat)
    if settings.allowed_users or owners(tx, settings):
        return None
    tx.insert_new(Invitation, [{"id": 1, "code": secrets.token_urlsafe(18)}])
    return tx.get_one(Invitation, 1).code


def claim(tx: Transaction, settings: Settings, chat: Chat, code: str) -> bool:
    """Makes the person whose chat this is the first owner, if they have the code."""
    invitation = tx.get(Invitation, 1, with_for_update=True)
    if not invitation or settings.allowed_users or chat.is_group:
        return False
    if not secrets.compare_digest(invitation.code.encode(), code.encode()):
        return False
    tx.delete(invitation)
    people.find_or_add(tx, chat.telegram_id).is_owner = True
    chat.access = Access.ALLOWED
    return True


def owners(tx: Transaction, settings: Settings) -> list[int]:
    return sorted({*settings.owners, *tx.scalars(select(Person.id).filter_by(is_owner=True))})


def is_owner(tx: Transaction, settings: Settings, person_id: int | None) -> bool:
    if person_id is None:
        return False
    return person_id in settings.owners or bool((person := people.find(tx, person_id)) and person.is_owner)


def as_owner(tx: Transaction, settings: Settings, person_id: int | None) -> Owner:
    if not is_owner(tx, settings, person_id):
        raise Refusal("Only this bot's owner can do that.")
    return Owner(settings)


def owners_to_tell(tx: Transaction, settings: Settings, notice: str, gap: timedelta) -> list[Chat]:
    """The chats of those who have not had this notice within `gap`. They now count as told."""
    everyone = owners(tx, settings)
    # One query, since each of a crowd of strangers comes this way.
    lately = (
        select(Chat.telegram_id).join(NoticeMark).where(NoticeMark.name == notice, NoticeMark.until > tx.now)
    )
    told = set(tx.scalars(lately.where(Chat.telegram_id.in_(everyone))))
    theirs = [chats.lock(tx, owner) for owner in everyone if owner not in told]
    return [chat for chat in theirs if chats.first_notice(tx, chat, notice, tx.now + gap)]


def admit(tx: Transaction, settings: Settings, chat: Chat, person_id: int | None) -> Admission:
    """Decides whether what a person says in a chat is acted on."""
    if chat.is_group and is_owner(tx, settings, person_id):
        if chat.access != Access.REVOKED:
            chat.access, chat.sponsor_id = Access.ALLOWED, None
    elif chat.is_group and person_id:
        own = tx.scalar(select(Chat.access).filter_by(telegram_id=person_id))
        if own == Access.REVOKED:
            return Admission.REVOKED_MEMBER
        if own == Access.ALLOWED and chat.access == Access.UNKNOWN:
            chat.access, chat.sponsor_id = Access.ALLOWED, person_id
            return Admission.SPONSORED
    if permits(settings, chat):
        return Admission.ADMITTED
    chat.asked_at = tx.now
    return Admission.STRANGER


def welcome_back(tx: Transaction, settings: Settings, chat: Chat) -> None:
    """Word from a suspended chat shows that it can be reached again."""
    if chat.suspended and permits(settings, chat):
        reachability.resume(tx, chat)


def allow(tx: Transaction, owner: Owner, chat: Chat, *, tell: bool = True) -> Sequence[Chat]:
    """Returns the groups that had closed with this person, and are open again. One who had asked is told."""
    if tell and chat.asked_at and not permits(owner.settings, chat):
        outbox.put(tx, chat, 0, views.let_in(locale_of(chat)))
    groups = _sponsored(tx, chat, Access.UNKNOWN)
    chat.sponsor_id = None
    for each in (chat, *groups):
        each.access, each.asked_at = Access.ALLOWED, None
        welcome_back(tx, owner.settings, each)
    return groups


def revoke(tx: Transaction, owner: Owner, chat: Chat) -> Sequence[Chat]:
    """Returns the groups that this person sponsors, which close until someone allowed uses the bot there."""
    if is_owner(tx, owner.settings, chat.telegram_id):
        raise Refusal("An owner cannot be revoked.")
    chat.access = Access.REVOKED
    web_keys.revoke(tx, chat, *web_keys.Purpose)
    groups = _sponsored(tx, chat, Access.ALLOWED)
    for group in groups:
        group.access = Access.UNKNOWN
    closed = [group for group in groups if not permits(owner.settings, group)]
    for each in (chat, *closed):
        reachability.suspend(tx, each, Suspension.NOT_ALLOWED)
        tx.execute(delete(Turn).filter_by(chat_id=each.id, run_id=None))  # what they have asked and await
    return closed


def count(tx: Transaction, owner: Owner, roll: Roll) -> int:
    return tx.execute(select(func.count()).where(_on(roll, owner.settings))).scalar_one()


def listed(
    tx: Transaction, owner: Owner, roll: Roll, most: int | None = None, skip: int = 0
) -> Sequence[Chat]:
    """Newest first."""
    order = [Chat.asked_at.desc()] if roll == Roll.ASKED else []
    query = select(Chat).where(_on(roll, owner.settings)).order_by(*order, Chat.id.desc())
    return tx.scalars(query.offset(skip).limit(most)).all()


def named(tx: Transaction, owner: Owner, words: str) -> Chat | None:
    """The chat, locked, with this id, or the only one with this whole name or @username."""
    if CHAT_ID.fullmatch(words.strip()):
        return chats.lock(tx, int(words))
    ids = [telegram_id for telegram_id, names in _names(tx) if _folded(words) in names]
    return chats.lock(tx, ids[0]) if len(ids) == 1 else None


def search(tx: Transaction, owner: Owner, words: str, most: int) -> Sequence[Chat]:
    """The newest chats whose name or @username has these words."""
    wanted = _folded(words)
    ids = [telegram_id for telegram_id, names in _names(tx) if any(wanted in name for name in names)]
    return tx.scalars(select(Chat).where(Chat.telegram_id.in_(ids[:most])).order_by(Chat.id.desc())).all()


def _on(roll: Roll, settings: Settings) -> ColumnElement[bool]:
    if roll != Roll.ASKED:
        return Chat.access == Access(roll)
    return (
        (Chat.access == Access.UNKNOWN)
        & Chat.asked_at.is_not(None)
        & Chat.telegram_id.not_in(settings.owners)
    )


def _sponsored(tx: Transaction, chat: Chat, access: Access) -> Sequence[Chat]:
    groups = select(Chat).filter_by(sponsor_id=chat.telegram_id, access=access).order_by(Chat.id)
    return tx.scalars(groups.with_for_update(key_share=True)).all()


def _names(tx: Transaction) -> list[tuple[int, list[str]]]:
    """Compared here and not in SQL, since SQLite knows the case of ASCII letters only."""
    rows = tx.execute(select(Chat.telegram_id, Chat.title, Chat.username).order_by(Chat.id.desc()))
    return [
        (id_, [_folded(name) for name in (title, user and f"@{user}") if name]) for id_, title, user in rows
    ]


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
