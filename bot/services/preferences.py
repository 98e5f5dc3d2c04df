"""How and when a chat likes to be spoken to. In a group, its admins decide."""

from datetime import time
from zoneinfo import ZoneInfo

from scheduler.actor import Actor
from scheduler.phrases import Phrase, Refusal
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


def choose_default_time(actor: Actor, clock: time) -> None:
    require_control(actor)
    actor.chat.default_time = clock


def choose_country(actor: Actor, code: str | None) -> None:
    """With none, it follows the time zone."""
    require_control(actor)
    actor.chat.country = code


def choose_quiet_hours(actor: Actor, hours: tuple[time, time] | None, zone: ZoneInfo | None) -> None:
    """They follow the chat's own zone, so a chat that has gone by another's takes `zone` for its own."""
    require_control(actor)
    chat = actor.chat
    if hours:
        if hours[0] == hours[1]:
            raise Refusal("Quiet hours cannot begin and end at the same time.")
        if not zone:
            raise Refusal("Set the time zone first, in /settings.")
        chat.zone = zone.key
    chat.quiet_from, chat.quiet_until = hours or (None, None)
