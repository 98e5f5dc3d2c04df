"""What the bot acts on, and the inbox stores. `parsing` makes these from Telegram's updates."""

from datetime import datetime
from enum import StrEnum, auto
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, PlainSerializer

from storage.base import Json
from storage.models import FileKind, Subject

StoredSubject = Annotated[
    Subject | None,
    BeforeValidator(lambda given: Subject.parse(given) if isinstance(given, str) else given),
    PlainSerializer(str, when_used="unless-none"),
]


class EventKind(StrEnum):
    MESSAGE = auto()
    EDIT = auto()
    PRESS = auto()
    BOT_ADDED = auto()
    BOT_REMOVED = auto()
    POSTER_ADDED = auto()  # to a channel
    MEMBER_LEFT = auto()
    MOVED = auto()


class Sender(BaseModel, frozen=True):
    id: int | None = None  # None for an anonymous admin or a channel
    name: str = ""
    username: str = ""
    is_anonymous_admin: bool = False
    language_code: str = ""  # of their Telegram app, such as "pt-br"


class Attachment(BaseModel, frozen=True):
    file_id: str
    kind: FileKind = FileKind.DOCUMENT
    media_type: str = ""
    name: str = ""  # a photo has none
    size: int = 0

    @property
    def is_legible(self) -> bool:
        """Whether the model can be shown it."""
        return self.kind in (FileKind.PHOTO, FileKind.DOCUMENT)


class Quote(BaseModel, frozen=True):
    """The message that was replied to, or that holds the pressed button."""

    message_id: int  # 0 if it is in another chat
    text: str = ""  # as it is shown, which is how the bot knows its own messages
    passage: str = ""  # see `words`; empty where that is just `text`
    from_bot: bool = False
    sender: Sender = Sender()
    is_forwarded: bool = False  # so its words are not its sender's
    attachment: Attachment | None = None
    album_id: str | None = None

    @property
    def words(self) -> str:
        """What the reply points at: the selected part or else the whole, with addresses written out."""
        return self.passage or self.text


class Event(BaseModel, frozen=True):
    kind: EventKind = EventKind.MESSAGE
    chat_id: int
    title: str = ""
    thread_id: int = 0
    sender: Sender = Sender()
    sent_at: datetime
    message_id: int | None = None
    command: str = ""
    text: str = ""  # after the command, with addresses written out; for a press, the button's data
    forwarded_at: datetime | None = None  # when a forwarded message was first sent; its words are another's
    mentions: tuple[Sender, ...] = ()  # people who were named by id, having no username
    photo_id: str | None = None
    attachment: Attachment | None = None
    album_id: str | None = None
    voice_id: str | None = None
    voice_seconds: float = 0
    location: tuple[float, float] | None = None
    quote: Quote | None = None
    is_overheard: bool = False  # a reply to the sender's own message, which may have been meant for the bot
    press_id: str | None = None
    new_chat_id: int | None = None
    is_channel: bool = False

    # Learnt while it is handled:
    facts: dict[str, str] = {}  # see `bot.dialogue.scene.Unknown`
    subject: StoredSubject = None  # what the quoted message is about
    managed_id: int | None = None  # the other chat that it is about; see `bot.chat.groups`
    answers: tuple[str, ...] = ()  # the sender's answers to questions about it
    answering: tuple[str, Json] | None = None  # the kind and values of the question that it answers itself
    counted_from: datetime | None = None  # set when an answer has moved `said_at` on
    was_held: bool = False  # it is in the inbox for the second time, after waiting for an answer

    @property
    def said_at(self) -> datetime:
        """The "now" of its time words."""
        return self.counted_from or self.sent_at

    def but(self, **changes: Any) -> "Event":
        return self.model_copy(update=changes)

    def as_quote(self) -> Quote:
        return Quote(
            message_id=self.message_id or 0,
            text=self.text,
            is_forwarded=bool(self.forwarded_at),
            attachment=self.attachment,
            album_id=self.album_id,
        )

    def carried_to(self, supergroup_id: int) -> "Event":
        """A supergroup numbers its messages afresh, so the old group's numbers are dropped."""
        quote = self.quote and self.quote.model_copy(update={"message_id": 0})
        return self.but(chat_id=supergroup_id, message_id=None, quote=quote)

    def stored(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)
