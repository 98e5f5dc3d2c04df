"""Who is asking, for what, inside which transaction. Every page and form is given one."""

import hmac
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from urllib.parse import quote, unquote
from zoneinfo import ZoneInfo

from aiohttp import web
from multidict import MultiDict

from bot.dialogue.scene import Standing, row_id
from bot.i18n import Locale
from bot.services import access, groups, zones
from bot.settings import Settings
from bot.web import rendering
from scheduler.actor import Actor
from scheduler.phrases import Refusal
from scheduler.places.zones import UNKNOWN
from storage import chats, web_keys
from storage.database import Transaction
from storage.models import Chat
from storage.web_keys import Purpose, WebKey

TELEGRAMS_SCRIPT = "https://telegram.org/js/telegram-web-app.js"
LONGEST_NOTICE = 300  # characters, so that its cookie fits


class Unasked(Exception):
    """Telegram's word is needed on these groups. The site rolls back, asks, and runs the handler again."""

    def __init__(self, telegram_ids: list[int]) -> None:
        self.telegram_ids = telegram_ids


@dataclass
class PublicVisit:
    """A request from anyone."""

    tx: Transaction
    settings: Settings
    request: web.Request
    fields: MultiDict[str]  # a form's, or else the query's
    locale: Locale

    def text(self, name: str) -> str:
        """A part of the path, or else a field. Empty if there is none."""
        return self.request.match_info.get(name) or self.fields.get(name, "").strip()

    def number(self, name: str) -> int:
        """0, which no row has for its id, unless it is a whole number."""
        return row_id(self.text(name))

    def holder(self, secret: str, *purposes: Purpose) -> tuple[WebKey, Chat] | None:
        """The key and its person's chat, while both the key and the person are let in."""
        key = web_keys.find(self.tx, secret, *purposes)
        chat = self.tx.get(Chat, key.chat_id) if key else None
        return (key, chat) if key and chat and access.permits(self.settings, chat) else None

    def page(self, template: str, /, status: int = 200, **values: object) -> web.Response:
        return html(self.settings, self.locale, template, status, **values)

    def redirect(self, url: str, notice: str = "") -> web.Response:
        """The next page shows the notice, once."""
        response = web.Response(status=303, headers={"Location": url})
        if notice:
            set_cookie(response, self.settings, "notice", quote(notice[:LONGEST_NOTICE]), 60)
        return response


@dataclass
class Visit(PublicVisit):
    """A request from a person who is signed in, and is still allowed to use the bot."""

    chat: Chat  # their private one
    key: WebKey
    writes: bool
    standings: dict[int, Standing | None] = field(default_factory=dict)  # None if Telegram did not answer
    error: str = ""  # why the form that is being shown again was refused

    @property
    def person_id(self) -> int:
        return self.chat.telegram_id

    @cached_property
    def zone(self) -> ZoneInfo:
        """The person's, or else UNKNOWN, which is UTC's clock."""
        return self.zone_in(self._actor_in(self.chat)) or UNKNOWN

    def zone_in(self, actor: Actor) -> ZoneInfo | None:
        return zones.in_force(self.tx, actor.chat, actor.id, self.settings.default_timezone)

    @property
    def today(self) -> date:
        return self.tx.now.astimezone(self.zone).date()

    @property
    def is_owner(self) -> bool:
        return access.is_owner(self.tx, self.settings, self.person_id)

    @cached_property
    def form_token(self) -> str:
        """Another site can make a browser send the session's cookie, but cannot work this out."""
        return hmac.new(
            cookie(self.request, self.settings, "session").encode(), b"form", "sha256"
        ).hexdigest()

    def typed(self, name: str, stored: object = "") -> object:
        """What a field shows: what was typed into it if its form was refused, or else what is stored."""
        return self.fields.get(name, stored) if self.error else stored

    def actor(self, chat_id: int | None = None) -> Actor:
        """The person in their private chat, or in a group that they are in now. Any other is refused."""
        chat = self.chat if chat_id is None else self.tx.get(Chat, chat_id)
        if not chat or (chat is not self.chat and not chat.is_group):
            raise Refusal(groups.NOT_INSIDE)
        standing = self._standing_in(chat) if chat.is_group else None
        if self.writes:
            chats.lock_all(self.tx, [chat.id])
            self.tx.flush()
            self.tx.refresh(chat)  # it was read before it was locked
        actor = self._actor_in(chat)
        if standing:
            groups.require_inside(self.tx, self.settings, actor, is_present=standing.may_write)
        return actor

    def actors(self) -> list[Actor]:
        """In their private chat, and then in each group that they are known to be in now."""
        known = groups.of_person(self.tx, self.settings, self.person_id)
        self._ask_about(known)
        if self.writes:
            chats.lock_all(self.tx, [chat.id for chat in (self.chat, *known)])
        found = [self.actor()]
        for group in known:
            with suppress(Refusal, web.HTTPServiceUnavailable):
                found.append(self.actor(group.id))
        return found

    def page(self, template: str, /, status: int = 200, **values: object) -> web.Response:
        notice = (
            "" if self.request.method == "POST" else unquote(cookie(self.request, self.settings, "notice"))
        )
        is_inside = self.key.purpose == Purpose.MINI_APP
        response = super().page(template, status, visit=self, notice=notice, in_telegram=is_inside, **values)
        if notice:
            set_cookie(response, self.settings, "notice", "", 0)
        return response

    def _actor_in(self, chat: Chat) -> Actor:
        def check_admin() -> bool:
            return self.standings.get(chat.telegram_id) == Standing.ADMIN

        own = self.chat
        return Actor(chat, self.settings.limits, self.person_id, own.title, own.username, check_admin)

    def _standing_in(self, group: Chat) -> Standing:
        self._ask_about([group])
        if not (standing := self.standings[group.telegram_id]):
            raise web.HTTPServiceUnavailable
        return standing

    def _ask_about(self, wanted: Iterable[Chat]) -> None:
        if unasked := [group.telegram_id for group in wanted if group.telegram_id not in self.standings]:
            raise Unasked(unasked)


def html(settings: Settings, locale: Locale, template: str, status: int, /, **values: object) -> web.Response:
    script = TELEGRAMS_SCRIPT if values.get("in_telegram") else ""
    text = rendering.render(template, locale, **{"visit": None, "notice": ""} | values, telegram=script)
    headers = {"Content-Security-Policy": policy(settings, script)}
    return web.Response(text=text, status=status, content_type="text/html", headers=headers)


def policy(settings: Settings, outside_script: str = "") -> str:
    framers = "https://web.telegram.org" if settings.mini_app_url else "'none'"
    scripts = f"'self' {outside_script}".strip()
    return (
        f"default-src 'none'; script-src {scripts}; style-src 'self'; img-src 'self'; connect-src 'self'; "
        f"form-action 'self'; base-uri 'none'; frame-ancestors {framers}"
    )


def cookie(request: web.Request, settings: Settings, name: str) -> str:
    found = request.cookies.get(_cookie_name(settings, name), "")
    return found if found.isascii() else ""


def set_cookie(response: web.Response, settings: Settings, name: str, value: str, seconds: int) -> None:
    # Telegram Web shows a Mini App in a frame, where only a partitioned cookie is kept.
    where = "Secure; SameSite=None; Partitioned" if settings.mini_app_url else "SameSite=Lax"
    line = f"{_cookie_name(settings, name)}={value}; Path=/; Max-Age={seconds}; HttpOnly; {where}"
    response.headers.add("Set-Cookie", line)


def _cookie_name(settings: Settings, name: str) -> str:
    """With the prefix, no other host of the same domain can set it."""
    return f"__Host-cronogram-{name}" if settings.mini_app_url else f"cronogram-{name}"
