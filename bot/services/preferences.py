"""How a chat likes to be spoken to. In a group, its admins decide."""

from scheduler.actor import Actor
from scheduler.phrases import Phrase
from storage.models import Chat


def follow_app(chat: Chat, language_code: str) -> None:
    """A person's language is their app's until they choose one. A group keeps that of whoever spoke first."""
    if language_code and not (chat.has_chosen_language or (chat.is_group and chat.language)):
        chat.language = language_code.lower().partition("-")[0]


def require_control(actor: Actor) -> None:
    actor.require_admin(Phrase("Only an admin of this group can change its settings."))


def choose_language(actor: Actor, language: str) -> None:
    require_control(actor)
    actor.chat.language, actor.chat.has_chosen_language = language, True


def choose_clock(actor: Actor, *, twelve_hour: bool) -> None:
    require_control(actor)
    actor.chat.twelve_hour = twelve_hour
