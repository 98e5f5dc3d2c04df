"""A strict Telegram on loopback. Tests play the people in it and look at what the bot sent.

    card = telegram.ask(7, "/remind in 5 min to stretch")
    telegram.press(card, "Undo")
    telegram.wait(7, "Removed")

A private chat has its person's id. In a group, `ADMIN` acts unless `user=` names someone else.
"""

import asyncio
import itertools
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.standins.bot_api import BotApi, Network
from tests.standins.chats import ADMIN, ANONYMOUS, BOT, USERNAME, Message, utf16_length
from tests.standins.server import PATIENCE

__all__ = ["ADMIN", "GROUP", "SUPERGROUP", "USERNAME", "Message", "Network", "Telegram"]

GROUP = -4_000_000_123
SUPERGROUP = -1_002_000_000_456  # It becomes a forum once someone writes in a topic.

_ids = itertools.count(1)


@dataclass
class Press:
    """A tap on a button. `answer` is None until the bot answers, and then its toast, which may be empty."""

    query: dict
    answer: str | None = None
    alert: bool = False
    url: str | None = None


@dataclass
class Fault:
    """See `Telegram.fail`. `hits` are the calls that it struck."""

    effect: object
    times: int | None
    when: Callable
    loop: asyncio.AbstractEventLoop
    hits: list = field(default_factory=list)
    lifted: asyncio.Event = field(default_factory=asyncio.Event)

    def strikes(self, call):
        if struck := len(self.hits) != self.times and self.when(call):
            self.hits.append(call)
        return struck

    def lift(self):
        """Ends the fault, and lets the calls that hang on it go on."""
        self.when = lambda call: False
        self.loop.call_soon_threadsafe(self.lifted.set)


class Telegram(BotApi):
    """Switches, as arguments or attributes:

    rate_limits        answer 429 past Telegram's limits (off)
    privacy_mode       withhold the group messages that a real bot would not get (on)
    every_chat_exists  take messages for chats and topics in which nobody has written (off)
    local_folder       be a self-hosted server, which serves no files and names them in this folder (None)

    Records:

    sent      the bot's `Message`s, in order       calls     the `Call`s, by method name
    refused   the `Call`s that got an error        floods    how many of those were 429s
    commands  the menu: {scope: {name: text}}      updates   the queue and the webhook; see `Updates`

    `chat(id)` and `user(id, ...)` give the state behind it all: members, topics, names.
    """

    # What the bot sent

    def to(self, chat, containing="", *, after=None):
        """The bot's messages in a chat that now hold a text, and were sent later than the message `after`."""
        sent = self._chats[chat].sent if chat in self._chats else []
        return [m for m in sent if containing in m.text and (after is None or m.serial > after.serial)]

    def texts(self, chat, containing="", *, after=None):
        return [message.text for message in self.to(chat, containing, after=after)]

    def wait(self, chat, containing="", *, after=None, count=1, timeout=PATIENCE):
        """Waits until `to(...)` has `count` messages, and returns the last of those."""
        __tracebackhide__ = True

        def wanted():
            return f"{count} message(s) containing {containing!r}. {self.transcript(chat)}"

        return self.until(lambda: self.to(chat, containing, after=after)[count - 1 :], wanted, timeout)[0]

    def wait_for_edit(self, message, containing="", *, count=1):
        """Waits until a message has been edited at least `count` times and holds a text."""
        __tracebackhide__ = True

        def wanted():
            return f"edit {count} of {message}, containing {containing!r}. {self.transcript(message.chat)}"

        self.until(lambda: message.edits >= count and containing in message.text, wanted)
        return message

    def drafts(self, chat):
        """The calls that have shown a draft in a chat."""
        return [call for call in self.calls["sendMessageDraft"] if call.chat == chat and not call.refusal]

    def answer_to(self, press):
        """Waits for the bot to answer a `Press`, and returns the toast."""
        __tracebackhide__ = True
        self.until(lambda: press.answer is not None, f"the answer to button {press.query['data']!r}")
        return press.answer

    def transcript(self, chat):
        messages = list(self._chats[chat].messages.values()) if chat in self._chats else []
        refusals = [f"refused {call.method}: {call.refusal}" for call in self.refused if call.chat == chat]
        return "\n  ".join([f"Chat {chat} holds:", *map(repr, messages[-20:] or ["nothing"]), *refusals[-5:]])

    # What people write

    def say(
        self, chat, text="", *, user=None, topic=None, reply_to=None, anonymous=False, date=None, **extra
    ):
        """Posts a person's message and returns it.

        A reply is in the topic of the `Message` that it answers. `anonymous` is an admin writing as the
        group, `date` an epoch time, and `extra` any further fields of the Bot API's Message.
        """
        with self.changed:
            room = self.chat(chat)
            topic = topic or (reply_to.topic if reply_to else None)
            if topic:
                room.topics.setdefault(topic, "open")
            sender = ANONYMOUS if anonymous else self._actor(room, user)
            content = {"text": text.strip(), "entities": _entities(text.strip()), "extra": extra}
            message = room.post(sender, topic=topic, reply_to=reply_to, at=date or time.time(), **content)
            self._pass_on("message", message)
        return message

    def ask(self, chat, text, **how):
        """Says something, and waits for the bot's next message in that chat."""
        __tracebackhide__ = True
        return self.wait(chat, after=self.say(chat, text, **how))

    def voice(self, chat, audio, *, duration=3, **how):
        """Posts a voice note. The model stand-in transcribes one by reading its bytes as text."""
        audio, name = audio.encode() if isinstance(audio, str) else audio, f"note{next(_ids)}"
        self._files[f"voice/{name}.oga"] = audio
        note = {"file_id": name, "file_unique_id": name, "duration": duration, "file_size": len(audio)}
        return self.say(chat, voice=note | {"mime_type": "audio/ogg"}, **how)

    def send_file(self, chat, content, caption="", *, name=None, media_type="text/plain", size=None, **how):
        """Posts a document or, with no name, a photo."""
        file_id = f"file{next(_ids)}"
        self._files[f"voice/{file_id}.oga"] = content
        file = {"file_id": file_id, "file_unique_id": file_id, "file_size": size or len(content)}
        if name:
            return self.say(
                chat, caption=caption, document=file | {"file_name": name, "mime_type": media_type}, **how
            )
        return self.say(chat, caption=caption, photo=[file | {"width": 1, "height": 1}], **how)

    def say_with_link(self, chat, text, words, url, *, as_caption=False, **how):
        """Posts a text, or a photo's caption, in which `words` hide an address."""
        entities = [{"type": "text_link", "url": url} | _span(text, words)]
        if not as_caption:
            return self.say(chat, text, entities=_entities(text) + entities, **how)
        photo = [{"file_id": "photo", "file_unique_id": "photo", "width": 1, "height": 1}]
        return self.say(chat, photo=photo, caption=text, caption_entities=entities, **how)

    def say_about(self, message, selected, text, **how):
        """Replies to some selected words of a message. As in Telegram, their links do not come along."""
        quote = {"text": selected, "position": _span(message.text, selected)["offset"], "is_manual": True}
        return self.say(message.chat, text, reply_to=message, quote=quote, **how)

    def say_rich(self, chat, *blocks, **how):
        """Posts a rich message, which has no `text`. A block given as a string is a paragraph."""
        blocks = [
            {"type": "paragraph", "text": block} if isinstance(block, str) else block for block in blocks
        ]
        return self.say(chat, rich_message={"blocks": blocks}, **how)

    def location(self, chat, latitude, longitude, **how):
        return self.say(chat, location={"latitude": latitude, "longitude": longitude}, **how)

    def edit(self, message, text):
        with self.changed:
            message.text, message.entities = text, _entities(text)
            message.edits += 1
            message.extra["edit_date"] = int(time.time())
            self._pass_on("edited_message", message)

    def react(self, message):
        """The first reaction to a message over 30 minutes old reaches a bot as an edit with the same text."""
        with self.changed:
            if "edit_date" not in message.extra and time.time() - message.at > 30 * 60:
                message.extra["edit_date"] = int(time.time())
                self._pass_on("edited_message", message)

    def delete(self, message):
        """As in Telegram, the bot is not told."""
        del self.chat(message.chat).messages[message.id]

    def press(self, message, label=None, *, user=None, data=None):
        """Taps a button and returns the `Press`. With `data` it need not be there any more."""
        __tracebackhide__ = True
        with self.changed:
            room = self.chat(message.chat)
            query = {
                "id": str(next(_ids)),
                "from": self._actor(room, user),
                "chat_instance": str(room.id),
                "message": room.wire_message(message),
                "data": message.button(label)["callback_data"] if data is None else data,
            }
            press = self._presses[query["id"]] = Press(query)
            self.updates.push("callback_query", query)
        return press

    def press_again(self, press):
        """The second tap of a double tap, from a screen that still shows the button."""
        again = Press(press.query | {"id": str(next(_ids))})
        self._presses[again.query["id"]] = again
        self.updates.push("callback_query", again.query)
        return again

    # Who is where

    def block(self, user, *, notify=True):
        """With `notify=False` the bot finds out only when it next sends."""
        self._set_status(user, BOT["id"], "kicked", user, notify)

    def unblock(self, user):
        self._set_status(user, BOT["id"], "member", user)

    def add_bot(self, chat, *, by=ADMIN, admin=False):
        """Brings the bot into a group. Groups in which a test simply starts writing have it already."""
        room = self.chat(chat)
        room.members[BOT["id"]], room.bot_posted_last = "left", False
        self._set_status(chat, BOT["id"], "administrator" if admin else "member", by)
        self.say(chat, user=by, new_chat_members=[BOT])

    def add_bot_to_channel(self, chat, *, by=ADMIN, title="News"):
        room = self.chat(chat)
        room.is_channel, room.title, room.members[BOT["id"]] = True, title, "left"
        self._set_status(chat, BOT["id"], "administrator", by)

    def kick_bot(self, chat, *, by=ADMIN, notify=True):
        self._set_status(chat, BOT["id"], "kicked", by, notify)

    def join(self, chat, user, *, admin=False):
        """Makes someone a member without a word to the bot. Writing or tapping in a group does so too."""
        self.user(user)
        self.chat(chat).members[user] = "administrator" if admin else "member"

    def leave(self, chat, user, *, notify=True):
        with self.changed:
            if notify:
                self.say(chat, user=user, left_chat_member=self.user(user))
            self._set_status(
                chat, user, "left", user, notify and self.chat(chat).bot_status == "administrator"
            )

    def upgrade(self, group, to=SUPERGROUP, *, notify=True):
        """Turns a group into a supergroup, with or without the service messages. Returns the new id."""
        with self.changed:
            self.chat(to).members = dict(self.chat(group).members)
            if notify:
                self.say(group, migrate_to_chat_id=to)
                self.say(to, migrate_from_chat_id=group)
            self.chat(group).upgraded_to = to
        return to

    def close_topic(self, chat, topic):
        self.chat(chat).topics[topic] = "closed"

    def delete_topic(self, chat, topic):
        self.chat(chat).topics[topic] = "deleted"

    # What goes wrong

    def fail(self, method, effect, *, times=1, when=lambda call: True):
        """Spoils the next `times` calls (None: all) of a method for which `when(call)` holds.

        The effect is a `Refusal` (see `refusals.py`), a `Raw` response, a `Network` failure or a delay in
        seconds. Returns the `Fault`, which can be lifted. For a whole outage there is `go_down()`.
        """
        fault = Fault(effect, times, when, self.loop)
        self._faults[method].append(fault)
        return fault

    def _actor(self, room, user):
        user = user or (room.id if room.id > 0 else ADMIN)
        if room.members.get(user, "left") == "left":
            room.members[user] = "member"
        return self.user(user)

    def _set_status(self, chat, user, status, by, notify=True):
        with self.changed:
            room = self.chat(chat)
            change = {"chat": room.wire(), "from": self._actor(room, by), "date": int(time.time())}
            change["old_chat_member"] = self._member(user, room.members.get(user, "left"), room)
            change["new_chat_member"] = self._member(user, status, room)
            room.members[user] = status
            if notify:
                self.updates.push("my_chat_member" if user == BOT["id"] else "chat_member", change)

    def _pass_on(self, kind, message):
        room = self.chat(message.chat)
        if room.bot_status not in ("left", "kicked") and (
            message.reached_bot or self._visible(room, message)
        ):
            message.reached_bot = True
            self.updates.push(kind, room.wire_message(message))

    def _visible(self, room, message):
        if room.type == "private" or not self.privacy_mode or room.bot_status == "administrator":
            return True
        if any("migrate" in name or "chat_member" in name or "forum_topic" in name for name in message.extra):
            return True
        if command := re.match(r"/\w+(?:@(\w+))?", message.text):
            if command[1]:
                return command[1].lower() == USERNAME
            if room.bot_posted_last:
                return True
        return bool(message.reply_to and (message.reply_to.from_bot or message.reply_to.reached_bot))


def _span(text, words):
    return {"offset": utf16_length(text[: text.index(words)]), "length": utf16_length(words)}


def _entities(text):
    return [
        {"type": found.lastgroup, "offset": utf16_length(text[: found.start()]), "length": len(found[0])}
        for found in re.finditer(
            r"(?<!\S)(?:(?P<bot_command>/\w+(?:@\w+)?)|(?P<mention>@\w+))", text, re.ASCII
        )
    ]
