"""Who may use the bot. It is closed until an owner lets someone in."""

import re
import secrets
from datetime import timedelta

from sqlalchemy import delete, select

from bot.dialogue.scene import Scene
from bot.settings import Settings
from bot.telegram import outbox, settling
from bot.telegram.events import Event, EventKind
from bot.telegram.outbox import Message, button
from bot.telegram.text import lines, shorten
from scheduler.phrases import Refusal
from storage import chats
from storage.base import Json
from storage.database import Transaction
from storage.models import Access, Chat, Invitation, Person, Turn

NOT_ALLOWED = "not allowed"
DAY = timedelta(days=1)
KNOCK_GAP = timedelta(seconds=10)  # so that a crowd of strangers cannot flood an owner
MOST_LISTED = 50


def permits(settings: Settings, chat: Chat) -> bool:
    if chat.access == Access.ALLOWED or chat.telegram_id in settings.owners:
        return True
    return settings.open_to_all and chat.access != Access.REVOKED


def prepare(tx: Transaction, settings: Settings) -> str | None:
    """Applies the settings at start. Returns the code of the owner's link if nobody can use the bot yet."""
    shut_out = select(Chat).filter_by(suspended=NOT_ALLOWED).with_for_update(key_share=True)
    for chat in tx.scalars(shut_out).all():
        if permits(settings, chat):
            settling.resume(tx, chat)
    if settings.allowed_users or owners(tx, settings):
        return None
    tx.insert_new(Invitation, [{"id": 1, "code": secrets.token_urlsafe(18)}])
    return tx.get_one(Invitation, 1).code


def owners(tx: Transaction, settings: Settings) -> list[int]:
    return sorted({*settings.owners, *tx.scalars(select(Person.id).filter_by(is_owner=True))})


def tell_owners(tx: Transaction, settings: Settings, message: Message, notice: str, gap: timedelta) -> None:
    for owner in owners(tx, settings):
        chat = chats.lock(tx, owner)
        if chats.first_notice(tx, chat, notice, tx.now + gap):
            outbox.put(tx, chat, 0, message)


def admit(scene: Scene) -> bool:
    """Decides whether the event is handled, and tells a stranger once that it is not."""
    chat, event = scene.chat, scene.event
    if event.command == "start" and event.text and not chat.is_group:
        _claim(scene)
    if chat.is_group and event.sender.id:
        if scene.is_owner and _is_about_access(event):
            return True
        own = Access.ALLOWED if scene.is_owner else _access_of(scene.tx, event.sender.id)
        if own == Access.REVOKED:
            return False
        if own == Access.ALLOWED and chat.access == Access.UNKNOWN:
            chat.access = Access.ALLOWED
    if permits(scene.settings, chat):
        return True
    _turn_away(scene)
    return False


def welcome_back(scene: Scene) -> None:
    """Word from a suspended chat shows that it can be reached again."""
    if scene.chat.suspended and permits(scene.settings, scene.chat):
        settling.resume(scene.tx, scene.chat)


def command(scene: Scene) -> None:
    """/allow and /revoke: of an id, of the person named or replied to, or of this group."""
    event = scene.event
    _require_owner(scene)
    if event.mentions:
        decide(scene, event.command, str(event.mentions[0].id))
    elif event.text:
        decide(scene, event.command, event.text)
    elif event.quote and not event.quote.from_bot:
        decide(scene, event.command, str(event.quote.sender.id or ""))  # an anonymous admin has none
    elif scene.chat.is_group:
        decide(scene, event.command, str(scene.chat.telegram_id))
    else:
        _list(scene)


def decide(scene: Scene, verb: str, target: str) -> None:
    _require_owner(scene)
    if not re.fullmatch(r"-?[1-9][0-9]{0,17}", target):
        raise Refusal(f"Send /{verb} with a numeric id. A stranger who writes to me is told theirs.")
    chat = chats.lock(scene.tx, int(target))
    if verb == "allow":
        _allow(scene, chat)
    else:
        _revoke(scene, chat)


def _allow(scene: Scene, chat: Chat) -> None:
    has_knocked = chat.title and chat is not scene.chat and not permits(scene.settings, chat)
    chat.access = Access.ALLOWED
    if chat.suspended:
        settling.resume(scene.tx, chat)
    if has_knocked:
        outbox.put(scene.tx, chat, 0, Message("You can use this bot now. Start with /help."))
    scene.show(Message(f"{_name(chat)} is allowed.", [[_button("Revoke", "revoke", chat)]]))


def _revoke(scene: Scene, chat: Chat) -> None:
    if chat.telegram_id in owners(scene.tx, scene.settings):
        raise Refusal("An owner cannot be revoked.")
    chat.access = Access.REVOKED
    settling.suspend(scene.tx, chat, NOT_ALLOWED)
    scene.tx.execute(delete(Turn).filter_by(chat_id=chat.id, run_id=None))  # what they have asked and await
    text = f"{_name(chat)} is revoked. That chat's jobs are kept, but do not run."
    if not chat.is_group:
        text += " Jobs in groups belong to the group, and go on."
    scene.show(Message(text, [[_button("Allow", "allow", chat)]]))


def _is_about_access(event: Event) -> bool:
    if event.kind == EventKind.PRESS:
        return event.text.startswith("access:")
    return event.command in ("allow", "revoke")


def _access_of(tx: Transaction, person_id: int) -> str | None:
    """A person's permission is that of their private chat."""
    return tx.scalar(select(Chat.access).filter_by(telegram_id=person_id))


def _claim(scene: Scene) -> None:
    invitation = scene.tx.get(Invitation, 1, with_for_update=True)
    if (
        invitation
        and not scene.settings.allowed_users
        and secrets.compare_digest(invitation.code.encode(), scene.event.text.encode())
    ):
        scene.tx.delete(invitation)
        owner = scene.person or Person(id=scene.chat.telegram_id)
        owner.is_owner = True
        scene.tx.add(owner)
        scene.chat.access = Access.ALLOWED
        scene.say("You now own this bot. Let others in with /allow.")


def _turn_away(scene: Scene) -> None:
    chat = scene.chat
    if scene.event.kind == EventKind.PRESS:
        scene.tell("Sorry, this bot is private.")
    elif chats.first_notice(scene.tx, chat, "private", scene.tx.now + DAY):
        scene.say(f"Sorry, this bot is private. Its owner can let you in with /allow {chat.telegram_id}")
        if chat.access == Access.UNKNOWN:
            knock = Message(f"{_name(chat)} would like to use this bot.", [[_button("Allow", "allow", chat)]])
            tell_owners(scene.tx, scene.settings, knock, "knock", KNOCK_GAP)


def _list(scene: Scene) -> None:
    allowed = (
        select(Chat).where(Chat.access == Access.ALLOWED, Chat.id != scene.chat.id).order_by(Chat.id.desc())
    )
    found = scene.tx.scalars(allowed.limit(MOST_LISTED)).all()
    scene.say(
        lines(
            "Use /allow ID or /revoke ID, or send either in a group.",
            "Allowed most recently:" if found else None,
        ),
        [[_button(f"Revoke {_name(chat)}", "revoke", chat)] for chat in found],
    )


def _require_owner(scene: Scene) -> None:
    if not scene.is_owner:
        raise Refusal("Only this bot's owner can do that.")


def _button(label: str, verb: str, chat: Chat) -> Json:
    return button(label, "access", verb, chat.telegram_id)


def _name(chat: Chat) -> str:
    return f"{shorten(chat.title, 40)} ({chat.telegram_id})" if chat.title else str(chat.telegram_id)
