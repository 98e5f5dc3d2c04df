"""What the bot says of its own sending: that a message is late or was refused, or that it is flooded."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.i18n import Locale
from bot.telegram.outbox import Message
from bot.views import cards
from scheduler.firing import MOST_MISSED
from scheduler.phrases import plural


def late(due_at: datetime, zone: ZoneInfo, missed: int, now: datetime, locale: Locale) -> str:
    note = locale.tr("Late: this was due {time}.", time=cards.time_words(due_at, zone, now, locale))
    if missed >= MOST_MISSED:
        more = plural("At least {count} more was missed.", "At least {count} more were missed.", missed)
    else:
        more = plural("{count} more was missed.", "{count} more were missed.", missed)
    return f"{note} {locale.tr(more)}" if missed else note


def undelivered(locale: Locale) -> Message:
    return Message(locale.tr("⚠️ Telegram refused one of my messages to this chat, so it was not delivered."))


def file_refused(locale: Locale) -> str:
    return locale.tr("📎 Telegram would not let me send the file again.")


def flooded(message_id: int | None, locale: Locale) -> Message:
    text = locale.tr("Too many messages at once. Please send again any that I have not answered.")
    return Message(text, reply_to=message_id)
