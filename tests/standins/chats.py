"""Chats and messages as the Telegram stand-in keeps them, and their form on the wire.

Positive ids are private chats, ids below -10**12 supergroups, and other negative ids basic groups.
"""

import itertools
import re
import time
from dataclasses import dataclass, field

TOKEN = "7001:not-a-real-token-it-opens-the-stand-in"
USERNAME = "cronogram_test_bot"
BOT = {"id": 7001, "is_bot": True, "first_name": "Cronogram", "username": USERNAME}
ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
ADMIN = 1  # Created every group, and is who acts there unless a test names someone else.

_serials = itertools.count()


FILE_KINDS = ("photo", "video", "animation", "document", "audio", "voice", "video_note", "sticker")


def wire_file(kind, file_id):
    """The field of a message that holds a file of this kind."""
    file = {"file_id": file_id, "file_unique_id": file_id}
    size = {"width": 1, "height": 1}
    details = {
        "photo": size,
        "video": size | {"duration": 1},
        "animation": size | {"duration": 1},
        "video_note": {"length": 1, "duration": 1},
        "sticker": size | {"type": "regular", "is_animated": False, "is_video": False},
        "document": {},
    }
    file |= details.get(kind, {"duration": 1})
    return {kind: [file] if kind == "photo" else file}


def utf16_length(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@dataclass(eq=False, repr=False)
class Message:
    """A message from the bot or from a person. It is live: an edit changes this same object."""

    id: int
    chat: int
    sender: dict
    text: str = ""
    entities: list = field(default_factory=list)
    markup: dict = field(default_factory=dict)
    topic: int | None = None
    reply_to: "Message | None" = None
    link_preview: bool = True
    silent: bool = False
    document: tuple[str, bytes] | None = None  # File name and content; `text` is then the caption.
    options: list = field(default_factory=list)  # Of a poll; `text` is then its question.
    reactions: list = field(default_factory=list)  # The emoji that the bot has put on it.
    edits: int = 0
    at: float = field(default_factory=lambda: time.time())
    reached_bot: bool = False
    extra: dict = field(default_factory=dict)  # Further fields on the wire.
    serial: int = field(default_factory=lambda: next(_serials))

    @property
    def from_bot(self):
        return self.sender is BOT

    @property
    def has_file(self):
        return any(kind in self.extra for kind in FILE_KINDS)

    @property
    def keys(self):
        """Every button, inline or on a reply keyboard, as the bot described it."""
        rows = self.markup.get("inline_keyboard") or self.markup.get("keyboard") or []
        return [key if isinstance(key, dict) else {"text": key} for row in rows for key in row]

    @property
    def buttons(self):
        """The buttons' labels, in reading order."""
        return [key["text"] for key in self.keys]

    def button(self, label):
        """The button with this label, or else the first whose label contains it."""
        __tracebackhide__ = True
        exact = [key for key in self.keys if key["text"] == label]
        found = exact or [key for key in self.keys if label.lower() in key["text"].lower()]
        assert found, f"No {label!r} button on {self}"
        return found[0]

    @property
    def mentions(self):
        """The ids of the users who are mentioned by id, in order."""
        ids = []
        for entity in self.entities:
            if entity["type"] == "text_mention":
                ids.append(entity["user"]["id"])
            elif entity.get("url", "").startswith("tg://user?id="):
                ids.append(int(entity["url"].partition("=")[2]))
        return ids

    @property
    def notified(self):
        """Those whom Telegram alerts, by id or as @name: the first five. The figure is tginfo's."""
        ids = [(e["offset"], e["user"]["id"]) for e in self.entities if e["type"] == "text_mention"]
        names = [(utf16_length(self.text[: m.start()]), m[0]) for m in re.finditer(r"\B@\w+", self.text)]
        return [whom for _, whom in sorted(ids + names, key=lambda found: found[0])[:5]]

    def marked(self, kind):
        """The pieces of text under entities of one type: `marked("bold") == ["Next"]`."""
        units = self.text.encode("utf-16-le")
        spans = [(e["offset"], e["offset"] + e["length"]) for e in self.entities if e["type"] == kind]
        return [units[2 * start : 2 * end].decode("utf-16-le") for start, end in spans]

    def __repr__(self):
        where = f" in topic {self.topic}" if self.topic else ""
        unseen = "" if self.from_bot or self.reached_bot else " (not passed to the bot)"
        buttons = "".join(f" [{label}]" for label in self.buttons)
        content = self.text[:500] or ", ".join(self.extra)
        return f"<{self.sender['first_name']}{where}{unseen}: {content!r}{buttons}>"


@dataclass(eq=False)
class Chat:
    """One chat. Tests may set `members`, `topics`, `title`, `muted` and `hides_members` directly."""

    id: int
    title: str = "Team"
    first_name: str = ""  # Of a private chat.
    members: dict = field(default_factory=lambda: {ADMIN: "creator", BOT["id"]: "member"})  # Id to status.
    topics: dict = field(default_factory=dict)  # Id to "open", "closed" or "deleted".
    is_channel: bool = False
    may_not_post: set = field(default_factory=set)  # Admins of a channel who lack that right.
    muted: bool = False  # The bot may not write.
    hides_members: bool = False  # Only a bot that is an admin can then look one up.
    bot_posted_last: bool = True  # Among bots. Under privacy mode a bare /command arrives only then.
    upgraded_to: int | None = None
    messages: dict = field(default_factory=dict)  # By id, oldest first.
    sent: list = field(default_factory=list)  # The bot's messages, deleted ones included.
    last_id: int = 0

    @property
    def type(self):
        if self.is_channel:
            return "channel"
        return "private" if self.id > 0 else "supergroup" if self.id < -(10**12) else "group"

    @property
    def bot_status(self):
        return self.members[BOT["id"]]

    def post(self, sender, **content):
        self.last_id += 1
        while self.last_id in self.topics:  # A topic's id is that of the message that opened it.
            self.last_id += 1
        message = self.messages[self.last_id] = Message(self.last_id, self.id, sender, **content)
        return message

    def wire(self):
        named = {"first_name": self.first_name or f"User{self.id}"} if self.id > 0 else {"title": self.title}
        forum = {"is_forum": True} if self.topics and self.id < 0 else {}
        return {"id": self.id, "type": self.type} | named | forum

    def wire_message(self, message, quoted=False):
        wire = {
            "message_id": message.id,
            "date": int(message.at),
            "chat": self.wire(),
            "from": message.sender,
        }
        if message.text:
            wire["caption" if message.has_file else "text"] = message.text
        if message.entities:
            wire["caption_entities" if message.has_file else "entities"] = message.entities
        if "inline_keyboard" in message.markup:
            wire["reply_markup"] = message.markup
        if message.sender is ANONYMOUS:
            wire["sender_chat"] = self.wire()
        wire |= self._thread(message)
        if not quoted and message.reply_to:
            wire["reply_to_message"] = self.wire_message(message.reply_to, quoted=True)
        elif not quoted and message.topic:
            wire["reply_to_message"] = self._topic_opening(message.topic)
        return wire | message.extra

    def _thread(self, message):
        if message.topic:
            return {"message_thread_id": message.topic, "is_topic_message": True}
        if self.type != "supergroup" or self.topics or not message.reply_to:
            return {}
        while message.reply_to:
            message = message.reply_to
        return {"message_thread_id": message.id}

    def _topic_opening(self, topic):
        """It comes from the bot, which is the awkward case: the whole topic then looks like replies to it."""
        created = {"forum_topic_created": {"name": f"Topic {topic}", "icon_color": 7322096}}
        return self.wire_message(Message(topic, self.id, BOT, topic=topic, extra=created), quoted=True)
