"""What Telegram's refusal of a message says about its cause."""

from enum import Enum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError


class Cause(Enum):
    OUTAGE = auto()  # Telegram gave no verdict
    CHAT_CLOSED = auto()
    TOPIC_CLOSED = auto()
    NOT_MODIFIED = auto()
    CONTENT = auto()  # perhaps only its formatting or its buttons
    OTHER = auto()


# Lower-cased parts of Telegram's descriptions.
DESCRIPTIONS = {
    Cause.TOPIC_CLOSED: ("thread not found", "topic_closed", "topic_deleted"),
    Cause.CHAT_CLOSED: (
        *("blocked by the user", "is deactivated", "can't initiate conversation", "was kicked"),
        *("not a member", "chat was deleted", "chat not found"),
        *("not enough rights to send text", "no write access", "need administrator rights"),
        *("chat_write_forbidden", "chat_restricted", "chat_send_plain_forbidden", "no rights to send"),
    ),
    Cause.NOT_MODIFIED: ("not modified",),
    Cause.OTHER: ("to edit not found",),
}


def cause_of(error: Exception) -> Cause:
    if not isinstance(error, TelegramError):
        return Cause.CONTENT  # no request could be made of it
    if not isinstance(error, BadRequest | Forbidden | ChatMigrated | RetryAfter):
        return Cause.OUTAGE
    for cause, descriptions in DESCRIPTIONS.items():
        if any(words in error.message.lower() for words in descriptions):
            return cause
    return Cause.CONTENT if isinstance(error, BadRequest) else Cause.OTHER
