"""Signing in, by a link from /web or by Telegram's word for a Mini App, and signing out."""

from datetime import timedelta

import init_data_py
from aiohttp import web

from bot.i18n import locale_of
from bot.services import access
from bot.web.routes import Routes
from bot.web.visit import PublicVisit, Visit, set_cookie
from storage import chats, web_keys
from storage.models import Chat
from storage.web_keys import LIFETIMES, SESSIONS, Purpose

routes = Routes()

FRESH_FOR = timedelta(minutes=10)  # Telegram's signed word has no nonce, so only its age limits a replay


@routes.public("GET", "/enter/{secret}")
def offer(visit: PublicVisit) -> web.Response:
    """Only the button uses the link up, since previewers and virus scanners open links too."""
    if not (held := visit.holder(visit.text("secret"), Purpose.LINK)):
        return _too_late(visit)
    visit.locale = locale_of(held[1])
    return visit.page("enter.html", name=held[1].title)


@routes.public("POST", "/enter/{secret}")
def enter(visit: PublicVisit) -> web.Response:
    held = visit.holder(visit.text("secret"), Purpose.LINK)
    if not (held and web_keys.spend(visit.tx, held[0])):
        return _too_late(visit)
    return _sign_in(visit, held[1], Purpose.BROWSER)


@routes.public("GET", "/telegram")
def open_mini_app(visit: PublicVisit) -> web.Response:
    """Its script posts what Telegram has put into the address."""
    if not visit.settings.mini_app_url:
        raise web.HTTPNotFound
    return visit.page("telegram.html", in_telegram=True)


@routes.public("POST", "/telegram")
def enter_mini_app(visit: PublicVisit) -> web.Response:
    if not (visit.settings.mini_app_url and (token := visit.settings.telegram_bot_token)):
        raise web.HTTPNotFound
    try:
        signed = init_data_py.validate_by_hash(
            visit.text("init_data"), token.get_secret_value(), expires_in=FRESH_FOR, now=visit.tx.now
        )
    except (init_data_py.errors.InitDataError, ValueError, RecursionError):
        raise web.HTTPUnauthorized from None
    chat = chats.find(visit.tx, signed.user.id) if signed.user else None
    if not (chat and not chat.is_group and access.permits(visit.settings, chat)):
        raise web.HTTPUnauthorized
    return _sign_in(visit, chat, Purpose.MINI_APP)


@routes.form("/leave")
def leave(visit: Visit) -> web.Response:
    if visit.text("everywhere"):
        web_keys.revoke(visit.tx, visit.actor().chat, Purpose.LINK, *SESSIONS)
    else:
        web_keys.spend(visit.tx, visit.key)
    response = visit.redirect("/")
    set_cookie(response, visit.settings, "session", "", 0)
    return response


def _sign_in(visit: PublicVisit, chat: Chat, purpose: Purpose) -> web.Response:
    response, secret = visit.redirect("/"), web_keys.issue(visit.tx, chat, purpose)
    set_cookie(response, visit.settings, "session", secret, int(LIFETIMES[purpose].total_seconds()))
    return response


def _too_late(visit: PublicVisit) -> web.Response:
    why = visit.locale.tr("This link has been used, or is too old. Send /web to the bot for a new one.")
    return visit.page("trouble.html", 401, why=why, is_signed_out=True)
