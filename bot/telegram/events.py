"""Telegram's updates, reduced to what the bot acts on. This is the form that the inbox stores."""

import re
from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import Annotated, Any

import telegram
from pydantic import BaseModel, BeforeValidator, PlainSerializer
from telegram import ChatMember

from bot.telegram import content
from bot.telegram.text import clean
from storage.base import Json
from storage.models import FileKind, Subject

UPDATE_TYPES = ("message", "edited_message", "callback_query", "my_chat_member", "chat_member")
CHAT_TYPES = ("private", "group", "supergroup", "channel")
COMMAND = re.compile(r"/(?a:(\w+)(?:@(\w+))?)(?:[,:.!?]*(?:\s+|$))")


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


def parse(update: telegram.Update, me: telegram.User) -> Event | None:
    """None for what is not meant for the bot, which is never stored."""
    chat = update.effective_chat
    if chat is None or chat.type not in CHAT_TYPES:
        return None
    event = Event(chat_id=chat.id, title=clean(chat.effective_name or ""), sent_at=datetime.now(UTC))
    if chat.type == chat.CHANNEL:
        return _in_channel(event.but(is_channel=True), update)
    if press := update.callback_query:
        return _press(event, press)
    if change := update.my_chat_member:
        was, now = _can_post(change.old_chat_member), _can_post(change.new_chat_member)
        kind = EventKind.BOT_ADDED if now else EventKind.BOT_REMOVED
        return event.but(kind=kind, sender=_person(change.from_user)) if was != now else None
    if change := update.chat_member:
        left = event.but(kind=EventKind.MEMBER_LEFT, sender=_person(change.new_chat_member.user))
        return None if is_present(change.new_chat_member) else left
    if message := update.message or update.edited_message:
        event = event.but(kind=EventKind.MESSAGE if update.message else EventKind.EDIT)
        return _service(event, message) or _message(event, message, me)
    return None


def is_present(member: ChatMember) -> bool:
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED) and getattr(member, "is_member", True)


def is_admin(member: ChatMember) -> bool:
    """In a channel, only one who may post counts."""
    is_appointed = member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
    return is_appointed and getattr(member, "can_post_messages", None) is not False


def _in_channel(event: Event, update: telegram.Update) -> Event | None:
    """All that matters of a channel is who may post there."""
    if change := update.my_chat_member:
        kind = EventKind.BOT_ADDED if is_admin(change.new_chat_member) else EventKind.BOT_REMOVED
        return event.but(kind=kind, sender=_person(change.from_user))
    if (change := update.chat_member) and is_admin(change.old_chat_member) != is_admin(
        change.new_chat_member
    ):
        kind = EventKind.POSTER_ADDED if is_admin(change.new_chat_member) else EventKind.MEMBER_LEFT
        return event.but(kind=kind, sender=_person(change.new_chat_member.user))
    return None


def _can_post(member: ChatMember) -> bool:
    return is_present(member) and getattr(member, "can_send_messages", True)


def _person(user: telegram.User | None) -> Sender:
    # Anonymous admins, channels and Telegram's own forwards share a few placeholder accounts.
    if user is None or user.is_bot or user.id == telegram.constants.ChatID.SERVICE_CHAT:
        return Sender()
    return Sender(
        id=user.id,
        name=clean(user.full_name),
        username=user.username or "",
        language_code=clean(user.language_code or ""),
    )


def _sender(message: telegram.Message) -> Sender:
    if chat := message.sender_chat:
        return Sender(name=clean(chat.title or ""), is_anonymous_admin=chat.id == message.chat.id)
    if message.from_user and message.from_user.id == telegram.constants.ChatID.ANONYMOUS_ADMIN:
        return Sender(is_anonymous_admin=True)
    return _person(message.from_user)


def _thread(message: telegram.Message) -> int:
    # Outside forums, `message_thread_id` marks a reply chain. General is id 1, which cannot be sent to.
    thread = message.message_thread_id if message.is_topic_message else None
    return thread if thread and thread != 1 else 0


def _attachment(message: telegram.Message) -> Attachment | None:
    if not (kind := next((kind for kind in FileKind if getattr(message, kind)), None)):
        return None
    file = message.photo[-1] if message.photo else getattr(message, kind)  # the largest size
    return Attachment(
        file_id=file.file_id,
        kind=kind,
        media_type="image/jpeg" if message.photo else clean(getattr(file, "mime_type", None) or ""),
        name=clean(getattr(file, "file_name", None) or ""),
        size=file.file_size or 0,
    )


def _quote(message: telegram.Message, *, from_bot: bool) -> Quote:
    text = clean(message.text or message.caption or "")
    words = content.words(message)
    return Quote(
        message_id=message.message_id,
        text=text,
        passage="" if words == text else words,
        from_bot=from_bot,
        sender=_sender(message),
        is_forwarded=bool(message.forward_origin),
        attachment=_attachment(message),
        album_id=message.media_group_id,
    )


def _press(event: Event, press: telegram.CallbackQuery) -> Event:
    event = event.but(
        kind=EventKind.PRESS, sender=_person(press.from_user), text=clean(press.data or ""), press_id=press.id
    )
    if isinstance(press.message, telegram.Message):
        return event.but(thread_id=_thread(press.message), quote=_quote(press.message, from_bot=True))
    return event.but(
        quote=Quote(message_id=press.message.message_id, from_bot=True) if press.message else None
    )


def _service(event: Event, message: telegram.Message) -> Event | None:
    if message.migrate_to_chat_id:
        return event.but(kind=EventKind.MOVED, new_chat_id=message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return event.but(
            kind=EventKind.MOVED, chat_id=message.migrate_from_chat_id, new_chat_id=event.chat_id
        )
    if message.left_chat_member:
        return event.but(kind=EventKind.MEMBER_LEFT, sender=_person(message.left_chat_member))
    return None


def _says_something(message: telegram.Message, *, is_edit: bool) -> bool:
    """False for a service message, or an edit such as a live location moving."""
    if is_edit and (message.voice or not content.words(message)):
        return False
    # Kinds of content that are newer than PTB come in `api_kwargs`.
    has_content = content.words(message) or message.effective_attachment or message.api_kwargs
    return bool(has_content) and not message.is_automatic_forward


def _replied_to(message: telegram.Message, me: telegram.User) -> Quote | None:
    replied, selected = message.reply_to_message, message.quote
    passage = content.selection(selected, replied) if selected else ""
    # In a topic, every message comes as a reply to the topic's creation.
    if replied and not replied.forum_topic_created:
        quote = _quote(replied, from_bot=bool(replied.from_user and replied.from_user.id == me.id))
        return quote.model_copy(update={"passage": passage}) if passage else quote
    # Of a message in another chat, only the selected words come along.
    return Quote(message_id=0, text=passage, is_forwarded=True) if passage else None


def _message(event: Event, message: telegram.Message, me: telegram.User) -> Event | None:
    text, command, quote = content.words(message), "", _replied_to(message, me)
    # A forwarded command is someone else's words.
    if not message.forward_origin and (match := COMMAND.match(text)):
        is_for_bot = not match[2] or match[2].lower() == (me.username or "").lower()
        command, text = match[1].lower(), text[match.end() :]
    elif message.chat.type == "private":
        is_for_bot = True
    else:
        text, mentions = re.subn(rf"(?i)(?<!\w)@{me.username}\b[,:]? ?", "", text)
        is_for_bot = mentions > 0 or bool(quote and quote.from_bot)
    sender = _sender(message)
    is_overheard = not (is_for_bot or command) and bool(quote and sender.id and quote.sender.id == sender.id)
    if not ((is_for_bot or is_overheard) and _says_something(message, is_edit=event.kind == EventKind.EDIT)):
        return None

    return event.but(
        thread_id=_thread(message),
        sender=sender,
        sent_at=message.date,
        message_id=message.message_id,
        command=command,
        text=text.strip(),
        mentions=tuple(Sender(id=person_id, name=name) for person_id, name in content.named_people(message)),
        forwarded_at=message.forward_origin.date if message.forward_origin else None,
        photo_id=message.photo[-1].file_id if message.photo else None,
        attachment=_attachment(message),
        album_id=message.media_group_id,
        voice_id=message.voice.file_id if message.voice else None,
        voice_seconds=message.voice.to_dict()["duration"] if message.voice else 0,
        location=(message.location.latitude, message.location.longitude) if message.location else None,
        quote=quote,
        is_overheard=is_overheard,
    )
