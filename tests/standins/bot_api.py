"""The side of the Telegram stand-in that a bot calls. `telegram.py` adds the side that tests use."""

import asyncio
import enum
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partialmethod
from urllib.parse import parse_qsl

from aiohttp import web
from telegram.constants import ReactionEmoji

from tests.standins.chats import BOT, TOKEN, Chat, wire_file
from tests.standins.limits import Pace, checked_markup, checked_text, decoded
from tests.standins.refusals import Refusal, bad_request, forbidden
from tests.standins.server import Raw, Server, hang_up
from tests.standins.updates import Updates

ADMIN_RIGHTS = (
    "can_be_edited", "can_manage_chat", "can_delete_messages", "can_manage_video_chats",
    "can_restrict_members", "can_promote_members", "can_change_info", "can_invite_users",
    "can_post_stories", "can_edit_stories", "can_delete_stories",
)  # fmt: skip


class Network(enum.Enum):
    """Ways for a call to go wrong below the API."""

    HANG = "neither acts nor answers until the fault is lifted"
    DROP = "closes the connection without acting"
    ACT_THEN_HANG = "acts, but holds the answer until the fault is lifted"
    ACT_THEN_DROP = "acts, then closes the connection"


@dataclass
class Call:
    """One request. In a form, as PTB sends them, every parameter is text."""

    method: str
    parameters: dict
    at: float = field(default_factory=lambda: time.time())
    refusal: Refusal | None = None

    @property
    def chat(self):
        return int(self.parameters.get("chat_id", 0))

    @property
    def text(self):
        return self.parameters.get("text", "")


class BotApi(Server):
    def __init__(self, *, rate_limits=False, privacy_mode=True, every_chat_exists=False):
        self.token = TOKEN
        self.rate_limits = rate_limits
        self.privacy_mode = privacy_mode
        self.every_chat_exists = every_chat_exists
        self.local_folder = None
        self.updates = Updates(self)
        self.sent = []
        self.calls = defaultdict(list)
        self.refused = []
        self.floods = 0
        self.commands = {}
        self._chats, self._users, self._files, self._presses = {}, {BOT["id"]: BOT}, {}, {}
        self._faults = defaultdict(list)
        self._pace = Pace()
        super().__init__()

    def chat(self, chat):
        """The `Chat` with this id. Asking for it makes it exist, with the bot free to write there."""
        return self._chats.get(chat) or self._chats.setdefault(chat, Chat(chat))

    def user(self, user, **profile):
        """A person, called "User<id>" until changed: `user(7, first_name="Ada", username="ada")`."""
        known = self._users.get(user) or {"id": user, "is_bot": False, "first_name": f"User{user}"}
        self._users[user] = known | profile if profile else known
        return self._users[user]

    async def handle(self, request):
        if path := request.path.partition(f"/file/bot{self.token}/")[2]:
            return (
                web.Response(body=self._files[path])
                if path in self._files and not self.local_folder
                else web.Response(status=404)
            )
        if not (address := re.fullmatch(r"/bot([^/]+)/(\w+)", request.path)):
            return Refusal(404, "Not Found").response()
        if address[1] != self.token:
            return Refusal(401, "Unauthorized").response()
        call = Call(address[2], await self._parameters(request))
        with self.changed:
            self.calls[call.method].append(call)
            fault = next((fault for fault in self._faults[call.method] if fault.strikes(call)), None)
            self.changed.notify_all()
        return await (self._misbehave(request, call, fault) if fault else self._answer(call))

    async def _parameters(self, request):
        if request.content_type == "application/json":
            return await request.json()
        if request.content_type != "multipart/form-data":
            return dict(parse_qsl(await request.text() or request.query_string, keep_blank_values=True))
        parts = {}
        async for part in await request.multipart():
            parts[part.name] = (
                (part.filename, bytes(await part.read())) if part.filename else await part.text()
            )
        return parts

    async def _misbehave(self, request, call, fault):
        match effect := fault.effect:
            case Refusal():
                return self._refuse(call, effect)
            case Raw():
                return effect.response()
            case Network.DROP:
                return hang_up(request)
            case Network.HANG:
                await fault.lifted.wait()
                return await self._answer(call)
            case Network.ACT_THEN_DROP:
                await self._answer(call)
                return hang_up(request)
            case Network.ACT_THEN_HANG:
                response = await self._answer(call)
                await fault.lifted.wait()
                return response
        await asyncio.sleep(effect)
        return await self._answer(call)

    async def _answer(self, call):
        try:
            if call.method == "getUpdates":
                result = await self.updates.poll(call.parameters)
            elif method := getattr(self, f"_api_{call.method}", None):
                with self.changed:
                    result = method(call.parameters)
                    self.changed.notify_all()
            else:
                raise Refusal(404, "Not Found: method not found")
        except Refusal as refusal:
            return self._refuse(call, refusal)
        except (KeyError, ValueError) as error:
            return self._refuse(call, bad_request(f"missing or malformed parameter: {error!r}"))
        return Raw(json.dumps({"ok": True, "result": result})).response()

    def _refuse(self, call, refusal):
        with self.changed:
            call.refusal = refusal
            self.refused.append(call)
            self.floods += refusal.code == 429
            self.changed.notify_all()
        return refusal.response()

    def _reachable_chat(self, parameters):
        wanted = int(parameters["chat_id"])
        if wanted not in self._chats and not self.every_chat_exists:
            if wanted in self._users:
                raise forbidden("bot can't initiate conversation with a user")
            raise bad_request("chat not found")
        chat = self.chat(wanted)
        if chat.upgraded_to:
            raise bad_request(
                "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.upgraded_to
            )
        if chat.bot_status == "kicked":
            raise forbidden(
                "bot was " + ("blocked by the user" if wanted > 0 else f"kicked from the {chat.type} chat")
            )
        if chat.bot_status == "left":
            raise forbidden(f"bot is not a member of the {chat.type} chat")
        return chat

    def _open_topic(self, chat, parameters, reply_to=None):
        topic = int(parameters.get("message_thread_id", 0)) or (reply_to and reply_to.topic)
        if not topic or (chat.type == "supergroup" and not chat.topics and not self.every_chat_exists):
            return None  # Outside forums the id of a reply chain is ignored.
        state = chat.topics.get(topic, "open" if self.every_chat_exists else "deleted")
        if topic == 1 or state == "deleted":
            raise bad_request("message thread not found")
        if state == "closed":
            raise bad_request("TOPIC_CLOSED")
        return topic

    def _post(self, parameters, **content):
        chat = self._reachable_chat(parameters)
        if chat.is_channel and (chat.bot_status != "administrator" or BOT["id"] in chat.may_not_post):
            raise bad_request("need administrator rights in the channel chat")
        if chat.muted:
            raise bad_request("not enough rights to send text messages to the chat")
        quote = decoded(parameters.get("reply_parameters"), {})
        reply_to = chat.messages.get(quote.get("message_id"))
        if quote and not reply_to and not quote.get("allow_sending_without_reply"):
            raise bad_request("message to be replied not found")
        content |= {
            "topic": self._open_topic(chat, parameters, reply_to),
            "markup": checked_markup(decoded(parameters.get("reply_markup"), {}), chat),
            "silent": decoded(parameters.get("disable_notification"), False),
        }
        if self.rate_limits:
            self._pace.admit(chat.id)
        message = chat.post(BOT, reply_to=reply_to, **content)
        chat.bot_posted_last = True
        chat.sent.append(message)
        self.sent.append(message)
        return chat.wire_message(message)

    def _text(self, parameters):
        entities = decoded(parameters.get("entities"), [])
        text, entities = checked_text(parameters.get("text"), entities, parameters.get("parse_mode"))
        no_preview = decoded(parameters.get("link_preview_options"), {}).get("is_disabled")
        return {"text": text, "entities": entities, "link_preview": not no_preview}

    def _message(self, parameters, purpose):
        chat = self._reachable_chat(parameters)
        if not (message := chat.messages.get(int(parameters["message_id"]))):
            raise bad_request(f"message to {purpose} not found")
        return chat, message

    def _edit(self, parameters, **content):
        chat, message = self._message(parameters, "edit")
        content["markup"] = checked_markup(decoded(parameters.get("reply_markup"), {}), chat)
        if not message.from_bot or message.markup.keys() - {"inline_keyboard"}:
            raise bad_request("message can't be edited")
        if content["markup"].keys() - {"inline_keyboard"}:
            raise bad_request("inline keyboard expected")
        if self.rate_limits:
            self._pace.admit(chat.id)
        if all(getattr(message, name) == value for name, value in content.items()):
            raise bad_request(
                "message is not modified: specified new message content and reply markup are exactly "
                "the same as a current content and reply markup of the message"
            )
        vars(message).update(content, edits=message.edits + 1)
        return chat.wire_message(message)

    def _member(self, user, status, chat):
        in_channel = {"can_post_messages": user not in chat.may_not_post} if chat.is_channel else {}
        details = {
            "creator": {"is_anonymous": False},
            "administrator": dict.fromkeys(("is_anonymous", *ADMIN_RIGHTS), False) | in_channel,
            "kicked": {"until_date": 0},
        }
        return {"user": self.user(user), "status": status} | details.get(status, {})

    def _api_sendMessage(self, parameters):
        return self._post(parameters, **self._text(parameters))

    def _api_sendDocument(self, parameters):
        if isinstance(parameters["document"], str):
            return self._send_file("document", parameters)
        name, content = parameters["document"]
        if not content:
            raise bad_request("file must be non-empty")
        text, entities = parameters.get("caption", ""), decoded(parameters.get("caption_entities"), [])
        if text:
            text, entities = checked_text(text, entities, parameters.get("parse_mode"), longest=1024)
        extra = {"document": {"file_id": name, "file_unique_id": name, "file_name": name}}
        return self._post(parameters, text=text, entities=entities, document=(name, content), extra=extra)

    def _caption(self, parameters):
        text, entities = parameters.get("caption", ""), decoded(parameters.get("caption_entities"), [])
        if text:
            text, entities = checked_text(text, entities, parameters.get("parse_mode"), longest=1024)
        return {"text": text, "entities": entities}

    def _send_file(self, kind, parameters):
        caption = {} if kind in ("sticker", "video_note") else self._caption(parameters)
        return self._post(parameters, **caption, extra=wire_file(kind, parameters[kind]))

    _api_sendPhoto = partialmethod(_send_file, "photo")
    _api_sendVideo = partialmethod(_send_file, "video")
    _api_sendAnimation = partialmethod(_send_file, "animation")
    _api_sendAudio = partialmethod(_send_file, "audio")
    _api_sendVoice = partialmethod(_send_file, "voice")
    _api_sendVideoNote = partialmethod(_send_file, "video_note")
    _api_sendSticker = partialmethod(_send_file, "sticker")

    def _api_sendMediaGroup(self, parameters):
        media = decoded(parameters["media"])
        kinds = {each["type"] for each in media}
        if not 2 <= len(media) <= 10 or not (
            kinds <= {"photo", "video"} or kinds in ({"document"}, {"audio"})
        ):
            raise bad_request("these files cannot be sent as an album")
        return [self._post(parameters, extra=wire_file(each["type"], each["media"])) for each in media]

    def _api_editMessageCaption(self, parameters):
        if not self._message(parameters, "edit")[1].has_file:
            raise bad_request("there is no caption in the message to edit")
        return self._edit(parameters, **self._caption(parameters))

    def _api_sendPoll(self, parameters):
        question, options = parameters["question"], [each["text"] for each in decoded(parameters["options"])]
        is_anonymous = decoded(parameters.get("is_anonymous"), True)
        if not (
            0 < len(question) <= 300 and 0 < len(options) <= 12 and all(0 < len(o) <= 100 for o in options)
        ):
            raise bad_request("poll question or options are invalid")
        if self._reachable_chat(parameters).is_channel and not is_anonymous:
            raise bad_request("non-anonymous polls can't be sent to channel chats")
        return self._post(parameters, text=question, options=options)

    def _api_pinChatMessage(self, parameters):
        self._message(parameters, "pin")
        return True

    def _api_unpinChatMessage(self, parameters):
        self._message(parameters, "unpin")
        return True

    def _api_editMessageText(self, parameters):
        if self._message(parameters, "edit")[1].has_file:
            raise bad_request("there is no text in the message to edit")
        return self._edit(parameters, **self._text(parameters))

    def _api_editMessageReplyMarkup(self, parameters):
        return self._edit(parameters)

    def _api_deleteMessage(self, parameters):
        chat, message = self._message(parameters, "delete")
        del chat.messages[message.id]
        return True

    def _api_setMessageReaction(self, parameters):
        _, message = self._message(parameters, "react")
        emoji = [reaction["emoji"] for reaction in decoded(parameters.get("reaction"), [])]
        if len(emoji) > 1 or not set(emoji) <= set(ReactionEmoji):
            raise bad_request("REACTION_INVALID")
        message.reactions = emoji
        return True

    def _api_sendChatAction(self, parameters):
        self._open_topic(self._reachable_chat(parameters), parameters)
        return True

    def _api_sendMessageDraft(self, parameters):
        chat = self._reachable_chat(parameters)
        if chat.id < 0 or not int(parameters["draft_id"]):
            raise bad_request("drafts need a private chat and an id")
        self._text(parameters)
        return True

    def _api_answerCallbackQuery(self, parameters):
        if len(parameters.get("text", "")) > 200:
            raise bad_request("MESSAGE_TOO_LONG")
        if not (press := self._presses.pop(str(parameters["callback_query_id"]), None)):
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        press.answer, press.url = parameters.get("text", ""), parameters.get("url")
        press.alert = decoded(parameters.get("show_alert"), False)
        return True

    def _api_setMyCommands(self, parameters):
        commands = {entry["command"]: entry["description"] for entry in decoded(parameters["commands"])}
        if len(commands) > 100 or not all(re.fullmatch("[a-z0-9_]{1,32}", name) for name in commands):
            raise bad_request("BOT_COMMAND_INVALID")
        if not all(1 <= len(description) <= 256 for description in commands.values()):
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        if not re.fullmatch("([a-z]{2})?", language := parameters.get("language_code", "")):
            raise bad_request("invalid language code specified")
        self.commands[language or decoded(parameters.get("scope"), {"type": "default"})["type"]] = commands
        return True

    def _api_setChatMenuButton(self, parameters):
        app = decoded(parameters.get("menu_button"), {}).get("web_app")
        if app and not app["url"].startswith("https://"):
            raise bad_request("menu button Web App URL is invalid: Only HTTPS links are allowed")
        return True

    def _api_getMe(self, _):
        return BOT | {"can_join_groups": True, "can_read_all_group_messages": not self.privacy_mode}

    def _api_getChatMember(self, parameters):
        chat, user = self._reachable_chat(parameters), int(parameters["user_id"])
        if chat.hides_members and chat.bot_status != "administrator":
            raise bad_request("CHAT_ADMIN_REQUIRED")
        return self._member(user, "member" if user == chat.id else chat.members.get(user, "left"), chat)

    def _api_getChatAdministrators(self, parameters):
        chat = self._reachable_chat(parameters)
        if chat.type == "private":
            raise bad_request("there are no administrators in the private chat")
        return [
            self._member(*member, chat)
            for member in chat.members.items()
            if member[1] in ("creator", "administrator")
        ]

    def _api_leaveChat(self, parameters):
        self._reachable_chat(parameters).members[BOT["id"]] = "left"
        return True

    def _api_getFile(self, parameters):
        file_id = parameters["file_id"]
        if (path := f"voice/{file_id}.oga") not in self._files:
            raise bad_request("invalid file_id")
        if (size := len(self._files[path])) > 20 * 2**20:
            raise bad_request("file is too big")
        if self.local_folder:
            on_disk = self.local_folder / f"{file_id}.oga"
            if self.local_folder.exists():
                on_disk.write_bytes(self._files[path])
            path = str(on_disk)
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": size, "file_path": path}

    def _api_setWebhook(self, parameters):
        return self.updates.set_webhook(parameters)

    def _api_deleteWebhook(self, parameters):
        return self.updates.set_webhook(parameters | {"url": ""})

    def _api_getWebhookInfo(self, _):
        waiting = len(self.updates.unconfirmed)
        return {
            "url": self.updates.webhook,
            "has_custom_certificate": False,
            "pending_update_count": waiting,
            **self.updates.last_error,
        }
