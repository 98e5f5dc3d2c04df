"""What owners and strangers are told about who may use the bot."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.i18n import Locale
from bot.telegram.buttons import Press
from bot.telegram.outbox import Message
from bot.telegram.text import lines, shorten
from scheduler.phrases import Phrase, plural
from storage.base import Json
from storage.models import Access, Chat, Roll

PAGE = 20
Decision = Literal["allow", "revoke"]


class Decide(Press):
    verb = "access"
    action: Decision
    telegram_id: Annotated[int, Field(gt=-(10**18), lt=10**18)]


class ShowRoll(Press):
    verb = "roll"
    roll: Roll
    page: Annotated[int, Field(ge=0, lt=10**6)] = 0


def name(chat: Chat) -> str:
    """With its id, since anyone can take any name."""
    known_as = " ".join(filter(None, (shorten(chat.title, 40), chat.username and f"@{chat.username}")))
    return f"{known_as} ({chat.telegram_id})" if known_as else str(chat.telegram_id)


def turned_away(chat: Chat, locale: Locale) -> Message:
    return Message(
        locale.tr(
            "Sorry, this bot is private. Its owner can let you in with /allow {id}", id=str(chat.telegram_id)
        )
    )


def let_in(locale: Locale) -> Message:
    return Message(locale.tr("You can use this bot now. Start with /help."))


def has_asked(chat: Chat, locale: Locale) -> Message:
    return Message(
        locale.tr("{name} would like to use this bot.", name=name(chat)), [[_switch(chat, locale)]]
    )


def others_have_asked(chat: Chat, locale: Locale) -> Message:
    text = locale.tr(
        "{name} would like to use this bot too. /allow lists everyone who has asked.", name=name(chat)
    )
    return Message(text, [[_switch(chat, locale), ShowRoll(roll=Roll.ASKED).button(locale.tr("See all"))]])


def sponsored(group: Chat, sponsor: Chat, locale: Locale) -> Message:
    text = locale.tr(
        "{name} has brought me into the group {group}. All its members can use me there.",
        name=name(sponsor),
        group=name(group),
    )
    return Message(text, [[_switch(group, locale)]])


def allowed(chat: Chat, groups: Sequence[Chat], locale: Locale) -> Message:
    reopened = plural(
        "{count} group that they brought me into is open again.",
        "{count} groups that they brought me into are open again.",
        len(groups),
    )
    text = lines(locale.tr("{name} is allowed.", name=name(chat)), locale.tr(reopened) if groups else None)
    return Message(text, [[_switch(chat, locale)]])


def revoked(chat: Chat, groups: Sequence[Chat], locale: Locale, *, names_groups: bool) -> Message:
    closed = plural(
        "{count} group that they brought me into is closed until someone allowed uses me there.",
        "{count} groups that they brought me into are closed until someone allowed uses me there.",
        len(groups),
    )
    text = lines(
        locale.tr("{name} is revoked. That chat's jobs are kept, but do not run.", name=name(chat)),
        locale.tr(closed) if groups else None,
        None if chat.is_group else locale.tr("Their jobs in other groups belong to the group, and go on."),
    )
    return Message(text, [[_switch(chat, locale)], *_rows(groups[:PAGE] if names_groups else [], locale)])


def candidates(action: Decision, found: Sequence[Chat], locale: Locale) -> Message:
    return Message(
        locale.tr("Which of these do you mean?"), [[_named(action, chat, locale)] for chat in found]
    )


def roll(shown: ShowRoll, found: Sequence[Chat], counts: dict[Roll, int], locale: Locale) -> Message:
    headings = {
        Roll.ASKED: Phrase("Have asked: {count:,}", count=counts[Roll.ASKED]),
        Roll.ALLOWED: Phrase("Allowed: {count:,}", count=counts[Roll.ALLOWED]),
        Roll.REVOKED: Phrase("Revoked: {count:,}", count=counts[Roll.REVOKED]),
    }
    text = lines(
        locale.tr(headings[shown.roll]),
        *map(name, found),
        locale.tr("Use /allow or /revoke with a name or an id, or send either in a group."),
    )
    pages = []
    if shown.page:
        pages.append(ShowRoll(roll=shown.roll, page=shown.page - 1).button("‹"))
    if (shown.page + 1) * PAGE < counts[shown.roll]:
        pages.append(ShowRoll(roll=shown.roll, page=shown.page + 1).button("›"))
    others = [
        ShowRoll(roll=roll).button(locale.tr(label)) for roll, label in headings.items() if roll != shown.roll
    ]
    return Message(text, [*_rows(found, locale), pages, others])


def _rows(chats: Sequence[Chat], locale: Locale) -> list[list[Json]]:
    return [[_named(_other_action(chat), chat, locale)] for chat in chats]


def _other_action(chat: Chat) -> Decision:
    return "revoke" if chat.access == Access.ALLOWED else "allow"


def _switch(chat: Chat, locale: Locale) -> Json:
    action = _other_action(chat)
    label = locale.tr("Allow") if action == "allow" else locale.tr("Revoke")
    return Decide(action=action, telegram_id=chat.telegram_id).button(label)


def _named(action: Decision, chat: Chat, locale: Locale) -> Json:
    label = (
        Phrase("Allow {name}", name=name(chat))
        if action == "allow"
        else Phrase("Revoke {name}", name=name(chat))
    )
    return Decide(action=action, telegram_id=chat.telegram_id).button(locale.tr(label))
