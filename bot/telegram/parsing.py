"""Reducing Telegram's updates to events."""

import re
from datetime import UTC, datetime

import telegram
from telegram import ChatMember

from bot.telegram import content
from bot.telegram.events import Attachment, Event, EventKind, Quote, Sender
from bot.telegram.text import clean
from storage.models import FileKind

UPDATE_TYPES = ("message", "edited_message", "callback_query", "my_chat_member", "chat_member")
CHAT_TYPES = ("private", "group", "supergroup", "channel")
COMMAND = re.compile(r"/(?a:(\w+)(?:@(\w+))?)(?:[,:.!?]*(?:\s+|$))")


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
