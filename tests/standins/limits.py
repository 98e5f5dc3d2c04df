"""What Telegram checks before it takes a message: text, entities, keyboards and pace."""

import json
import math
import re
import time
from collections import defaultdict, deque
from html.parser import HTMLParser

from tests.standins.chats import utf16_length
from tests.standins.refusals import bad_request, too_many_requests

TAGS = {
    "a": "text_link", "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline",
    "ins": "underline", "s": "strikethrough", "strike": "strikethrough", "del": "strikethrough",
    "code": "code", "pre": "pre", "blockquote": "blockquote", "span": "spoiler", "tg-spoiler": "spoiler",
    "tg-emoji": "custom_emoji", "tg-time": "date_time",
}  # fmt: skip
ENTITY_TYPES = {
    *TAGS.values(), "text_mention", "expandable_blockquote", "mention", "hashtag", "cashtag",
    "bot_command", "url", "email", "phone_number",
}  # fmt: skip
LINK = re.compile(r"tg://\S+|(https?://)?([^\s/@]+@)?[\w-]+(\.[\w-]+)+(:\d{1,5})?([/?#].*)?", re.IGNORECASE)


def decoded(value, default=None):
    """A structured parameter, which a form carries as JSON text."""
    if value is None:
        return default
    return json.loads(value) if isinstance(value, str) else value


class Html(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.text, self.entities, self._open = "", [], []
        self.feed(markup)
        self.close()
        if self._open:
            raise bad_request("can't parse entities: Can't find end tag corresponding to start tag")

    def handle_starttag(self, tag, attributes):
        if tag not in TAGS:
            raise bad_request(f'can\'t parse entities: Unsupported start tag "{tag}"')
        link = {"url": dict(attributes).get("href") or ""} if tag == "a" else {}
        self._open.append((tag, {"type": TAGS[tag], "offset": utf16_length(self.text)} | link))

    def handle_endtag(self, tag):
        if not self._open or self._open[-1][0] != tag:
            raise bad_request(f'can\'t parse entities: Unmatched end tag "{tag}"')
        entity = self._open.pop()[1]
        if tag != "a" or LINK.fullmatch(entity["url"]):
            self.entities.append(entity | {"length": utf16_length(self.text) - entity["offset"]})

    def handle_data(self, data):
        self.text += data


def checked_text(text, entities, parse_mode, longest=4096):
    """The text and entities that the chat will show: parsed, trimmed, and at most 100 entities."""
    if not text:
        raise bad_request("message text is empty")
    if len(text.encode()) > 32768:
        raise bad_request("text is too long")
    if parse_mode:
        if parse_mode.upper() != "HTML":
            raise bad_request("can't parse entities: the stand-in reads HTML only")
        html = Html(text)
        text, entities = html.text, html.entities
    for entity in entities:
        _check_entity(entity, text)
    shown = text.strip()
    if not shown:
        raise bad_request("text must be non-empty")
    if len(shown) > longest:
        raise bad_request("message is too long")
    cut, size, kept = len(text) - len(text.lstrip()), utf16_length(shown), []
    for entity in entities[:100]:
        start, end = max(entity["offset"] - cut, 0), min(entity["offset"] + entity["length"] - cut, size)
        if start < end:
            kept.append(entity | {"offset": start, "length": end - start})
    return shown, kept


def _check_entity(entity, text):
    kind, start, end = entity["type"], entity["offset"], entity["offset"] + entity["length"]
    units = text.encode("utf-16-le")
    if kind not in ENTITY_TYPES or (kind == "text_mention" and "user" not in entity):
        raise bad_request("can't parse entities: Can't parse MessageEntity")
    if not 0 <= start <= end <= len(units) // 2:
        raise bad_request(f"can't parse entities: Entity beginning at {start} ends after the end of the text")
    if any(b"\xdc" <= units[2 * edge + 1 : 2 * edge + 2] <= b"\xdf" for edge in (start, end)):
        raise bad_request(
            f"can't parse entities: Entity at {start} has an edge in a middle of a UTF-16 symbol"
        )
    if kind == "text_link" and not LINK.fullmatch(entity.get("url", "")):
        raise bad_request(f"entity URL '{entity.get('url', '')}' is invalid: Wrong HTTP URL")
    if kind == "date_time":
        if not re.fullmatch("r|w?[dD]?[tT]?", entity.get("date_time_format", "")):
            raise bad_request("invalid date-time format specified")
        if not 0 <= entity.get("unix_time", 0) < 2**31:
            raise bad_request("invalid date specified")


def checked_markup(markup, chat):
    rows = markup.get("inline_keyboard", [])
    keys = [key for row in rows for key in row]
    if len(keys) > 100 or any(len(row) > 8 for row in rows):
        raise bad_request("reply markup is too long")
    for key in keys:
        if not key.get("text") or not key.keys() - {"text", "style"}:
            raise bad_request("can't parse inline keyboard button: it needs a text and an action")
        if "callback_data" in key and not 1 <= len(key["callback_data"].encode()) <= 64:
            raise bad_request("BUTTON_DATA_INVALID")
        if "url" in key and not LINK.fullmatch(key["url"]):
            raise bad_request(f"inline keyboard button URL '{key['url']}' is invalid: Wrong HTTP URL")
    plain_keys = [key for row in markup.get("keyboard", []) for key in row if isinstance(key, dict)]
    if chat.id < 0 and any(key.get("request_location") for key in plain_keys):
        raise bad_request("location can be requested in private chats only")
    return {} if "inline_keyboard" in markup and not keys else markup


class Pace:
    """The published rate limits, as sliding windows of (messages, seconds). Edits count as messages."""

    OVERALL = (34, 1)  # 30, and some room for jitter between the sender's clock and ours.
    PRIVATE = (6, 3)
    GROUP = (20, 60)

    def __init__(self):
        self._times = defaultdict(lambda: deque(maxlen=self.OVERALL[0]))

    def admit(self, chat):
        now = time.time()
        limits = {None: self.OVERALL, chat: self.PRIVATE if chat > 0 else self.GROUP}
        for scope, (most, seconds) in limits.items():
            times = self._times[scope]
            if len(times) >= most and (wait := times[-most] + seconds - now) > 0:
                raise too_many_requests(math.ceil(wait))
        for scope in limits:
            self._times[scope].append(now)
