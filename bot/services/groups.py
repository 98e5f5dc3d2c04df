"""A person's groups and channels, for managing them from elsewhere."""

from sqlalchemy import select, union

from bot.services import access
from bot.settings import Settings
from scheduler.actor import Actor
from scheduler.jobs import shares
from scheduler.phrases import Phrase, Refusal
from storage.database import Transaction
from storage.models import Chat, Job, Member
from storage.speakers import Speaker

NOT_INSIDE = Phrase("I can't see you as a member who may write in that chat.")
MOST_LISTED = 90  # a message holds 100 buttons


def of_person(tx: Transaction, settings: Settings, person_id: int) -> list[Chat]:
    """Those in which the person has lately used the bot, has a job, or is on a roster.

    They may have left since, so only the titles may be shown before `require_inside`.
    """
    any_group = select(Chat.id).where(Chat.telegram_id < 0)  # so that private chats' jobs are not read
    known = union(
        select(Speaker.chat_id).filter_by(person_id=person_id),
        select(Job.chat_id).filter_by(creator_id=person_id).where(Job.chat_id.in_(any_group)),
        select(Job.chat_id).join(Member, Member.job_id == Job.id).where(Member.person_id == person_id),
    )
    groups = select(Chat).where(Chat.id.in_(known), Chat.telegram_id < 0).order_by(Chat.title, Chat.id)
    return [chat for chat in tx.scalars(groups) if access.permits(settings, chat)][:MOST_LISTED]


def require_inside(tx: Transaction, settings: Settings, actor: Actor, *, is_present: bool) -> None:
    """Before each look at a group from elsewhere, and each change. `is_present` is Telegram's word, now."""
    if not (is_present and actor.chat.is_group and access.permits(settings, actor.chat)):
        raise Refusal(NOT_INSIDE)
    if actor.chat.is_channel and not actor.is_admin:
        raise Refusal("Only someone who may post in that channel can do that.")
    shares.require_welcome(tx, actor)
