"""How remembered facts are shown."""

from collections.abc import Sequence
from typing import Self
from zlib import crc32

from bot.i18n import Locale
from bot.telegram.buttons import Press, in_rows
from bot.telegram.outbox import Message
from bot.telegram.text import lines


class DropFact(Press):
    """Names the fact by its content, so that an old button never deletes another."""

    verb = "fact"
    checksum: int

    @classmethod
    def of(cls, fact: str) -> Self:
        return cls(checksum=crc32(fact.encode()))


def remembered(fact: str, locale: Locale, *, is_new: bool) -> Message:
    if not is_new:
        return Message(locale.tr("🧠 I know that already: {fact}", fact=fact))
    undo = DropFact.of(fact).button(locale.tr("Undo"))
    return Message(locale.tr("🧠 Remembered: {fact}", fact=fact), [[undo]])


def forgotten(fact: str, locale: Locale) -> Message:
    return Message(locale.tr("🧠 Forgot: {fact}", fact=fact))


def listing(facts: Sequence[str], locale: Locale, *, has_model: bool) -> Message:
    tr, numbered = locale.tr, list(enumerate(facts, 1))
    if facts:
        text = lines(tr("What I remember here:"), *(f"{number}. {fact}" for number, fact in numbered))
        buttons = [
            DropFact.of(fact).button(tr("Delete {number}", number=number)) for number, fact in numbered
        ]
        return Message(text, in_rows(buttons, 4))
    if has_model:
        return Message(
            tr('I remember nothing here. Tell me something lasting, such as "remember that I am vegetarian".')
        )
    return Message(tr("I remember nothing here. Keeping facts takes a model, and this bot has none."))
