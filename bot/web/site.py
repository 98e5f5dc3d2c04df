"""Every request's way in: limits, the session, the guard against forgery, and then its handler.

No transaction waits for the network. A handler that needs Telegram's word on a group is rolled back, and is
run again once that is known. The word is kept for that one request, so leaving a group counts at once.
"""

import asyncio
import hmac
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler
from multidict import MultiDict
from telegram.error import TelegramError

from bot.dialogue.scene import Standing
from bot.i18n import Locale, locale_of
from bot.i18n.wording import LANGUAGES
from bot.settings import Settings
from bot.telegram.text import clean
from bot.web import (
    calendars,
    entering,
    feed,
    job_list,
    job_page,
    owner,
    preferences,
    rendering,
    sentences,
    team,
    team_forms,
)
from bot.web.routes import Route
from bot.web.visit import PublicVisit, Unasked, Visit, cookie, html, policy
from scheduler.phrases import Phrase, Refusal
from storage.database import Database, LeaseLost, Transaction
from storage.models import Chat
from storage.typed_json import DamagedCell
from storage.web_keys import SESSIONS, Purpose, WebKey

T = TypeVar("T")
log = logging.getLogger(__name__)

ROUTES: list[Route] = [
    *entering.routes,
    *calendars.routes,
    *sentences.routes,
    *job_list.routes,
    *job_page.routes,
    *preferences.routes,
    *feed.routes,
    *team.routes,
    *team_forms.routes,
    *owner.routes,
]
MOST_BYTES = 128 * 1024
MOST_A_MINUTE = 600  # requests of one person, or of one address with no session
USUAL_SECONDS = 0.05  # of CPU; a request that takes longer counts as several
MOST_WAITING = 100
MOST_AT_WORK = 2  # so that pages never crowd out what is due
PATIENCE_SECONDS = 5  # with Telegram, and with a form that is slow to arrive
HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}
TROUBLES = {
    400: Phrase("That request could not be read."),
    401: Phrase("Send /web to the bot in a private chat, and it will sign you in."),
    403: Phrase("That form is out of date, or came from another site. Reload the page and try again."),
    404: Phrase("There is no such page."),
    413: Phrase("That is too much to send at once."),
    429: Phrase("That was too many requests. Wait a minute and try again."),
    500: Phrase("Something went wrong on my side, and nothing was changed."),
    503: Phrase("I can't answer just now. Try again in a moment."),
}

AskStanding = Callable[[int, int], Awaitable[Standing]]  # of a group's and a person's Telegram ids


class Site:
    def __init__(self, database: Database, settings: Settings, ask_standing: AskStanding) -> None:
        self.database, self.settings, self.ask_standing = database, settings, ask_standing
        self.at_work, self.waiting = asyncio.Semaphore(MOST_AT_WORK), 0
        self.readers = ThreadPoolExecutor(
            MOST_AT_WORK, "web"
        )  # an abandoned request keeps its thread a while
        self.minute, self.requests = 0, Counter[object]()

    def application(self) -> web.Application:
        application = web.Application(client_max_size=MOST_BYTES, middlewares=[self._guard])
        application.router.add_get("/static/{name}", _asset)
        for route in ROUTES:
            application.router.add_route(route.method, route.path, partial(self._serve, route))
        application.on_cleanup.append(lambda _: asyncio.to_thread(self.readers.shutdown))
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            response = await handler(request)
        except web.HTTPException as refusal:
            response = self._trouble(request, refusal.status)
        except LeaseLost:
            response = self._trouble(request, 503)
        except Exception:
            log.exception("a page failed")  # its address may hold a secret
            response = self._trouble(request, 500)
        for name, value in (*HEADERS.items(), ("Content-Security-Policy", policy(self.settings))):
            response.headers.setdefault(name, value)
        if response.content_length:
            response.enable_compression()
        return response

    def _trouble(self, request: web.Request, status: int) -> web.Response:
        locale = _browsers_locale(request)
        why = locale.tr(TROUBLES.get(status, TROUBLES[404]))
        return html(self.settings, locale, "trouble.html", status, why=why, is_signed_out=status == 401)

    async def _serve(self, route: Route, request: web.Request) -> web.Response:
        fields, standings = await self._fields(request), dict[int, Standing | None]()
        person_id = await self._transact(False, self._person_id, request)
        self._count(who := person_id or _caller(route, request))
        if not (person_id or route.is_public):
            raise web.HTTPUnauthorized

        def work(tx: Transaction) -> web.Response:
            public, began = (
                PublicVisit(tx, self.settings, request, fields, _browsers_locale(request)),
                time.thread_time(),
            )
            try:
                return _answer(route, public, standings)
            finally:
                self.requests[who] += int((time.thread_time() - began) / USUAL_SECONDS)

        while True:
            try:
                return await self._transact(route.writes, work)
            except Unasked as unasked:
                groups = unasked.telegram_ids
                self.requests[who] += len(groups) - 1
                words = await asyncio.gather(*(self._standing(group, person_id) for group in groups))
                standings.update(zip(groups, words, strict=True))

    async def _fields(self, request: web.Request) -> MultiDict[str]:
        if request.method != "POST":
            given = list(request.query.items())
        elif self._is_from_elsewhere(request):
            raise web.HTTPForbidden
        elif request.content_type == "multipart/form-data":
            raise web.HTTPBadRequest
        else:
            try:
                async with asyncio.timeout(4 * PATIENCE_SECONDS):
                    given = [(name, str(value)) for name, value in (await request.post()).items()]
            except (ValueError, LookupError, TimeoutError):
                raise web.HTTPBadRequest from None
        return MultiDict((name, clean(value).replace("\r\n", "\n")) for name, value in given)

    def _is_from_elsewhere(self, request: web.Request) -> bool:
        ours = (request.host, urlsplit(self.settings.web_address).netloc)
        if site := request.headers.get("Sec-Fetch-Site"):
            return site not in ("same-origin", "none")
        return "Origin" in request.headers and request.headers["Origin"].partition("://")[2] not in ours

    def _person_id(self, tx: Transaction, request: web.Request) -> int:
        """Whose request it is, by the secret in its address or by its session. 0 for a stranger's."""
        public = PublicVisit(tx, self.settings, request, MultiDict(), Locale())
        held = public.holder(public.text("secret"), *Purpose) if public.text("secret") else _session(public)
        return held[1].telegram_id if held else 0

    def _count(self, who: object) -> None:
        if (minute := int(time.monotonic() // 60)) != self.minute:
            self.minute, self.requests = minute, Counter()
        self.requests[who] += 1
        if self.requests[who] > MOST_A_MINUTE:
            raise web.HTTPTooManyRequests

    async def _transact(self, writes: bool, work: Callable[..., T], *arguments: object) -> T:
        def read() -> T:
            with self.database.snapshot() as tx:
                return work(tx, *arguments)

        if self.waiting >= MOST_WAITING:
            raise web.HTTPServiceUnavailable
        self.waiting += 1
        try:
            async with self.at_work:
                if not writes:
                    with suppress(DamagedCell):  # which `run` repairs
                        return await asyncio.get_running_loop().run_in_executor(self.readers, read)
                return await self.database.run(work, *arguments)
        finally:
            self.waiting -= 1

    async def _standing(self, group_id: int, person_id: int) -> Standing | None:
        with suppress(TimeoutError, TelegramError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self.ask_standing(group_id, person_id)
        return None


def _answer(route: Route, public: PublicVisit, standings: dict[int, Standing | None]) -> web.Response:
    if route.is_public:
        return route.handler(public)
    if not (held := _session(public)):
        raise web.HTTPUnauthorized
    key, chat = held
    locale = locale_of(chat)
    visit = Visit(
        public.tx, public.settings, public.request, public.fields, locale, chat, key, route.writes, standings
    )
    if route.method == "POST" and not hmac.compare_digest(
        visit.text("token").encode(), visit.form_token.encode()
    ):
        raise web.HTTPForbidden
    for handler in filter(None, (route.handler, route.again)):
        try:
            with visit.tx.begin_nested():
                response = handler(visit)
        except Refusal as refusal:
            visit.error = visit.locale.tr(refusal.phrase)
        else:
            response.set_status(422 if visit.error else response.status)
            return response
    why, visit.error = visit.error, ""
    return visit.page("trouble.html", 404, why=why, is_signed_out=False)


def _session(public: PublicVisit) -> tuple[WebKey, Chat] | None:
    return public.holder(cookie(public.request, public.settings, "session"), *SESSIONS)


def _caller(route: Route, request: web.Request) -> object:
    """Behind a proxy all have one address, so a flood of one route must not shut the others."""
    return request.remote, route.method, route.path


def _browsers_locale(request: web.Request) -> Locale:
    wanted = (each.strip()[:2].lower() for each in request.headers.get("Accept-Language", "").split(","))
    return next((Locale(language) for language in wanted if language in LANGUAGES), Locale())


async def _asset(request: web.Request) -> web.Response:
    if not (body := rendering.assets().get(name := request.match_info["name"])):
        raise web.HTTPNotFound
    kind, for_good = rendering.ASSET_TYPES[name.rpartition(".")[2]], "public, max-age=31536000, immutable"
    return web.Response(body=body, content_type=kind, charset="utf-8", headers={"Cache-Control": for_good})
