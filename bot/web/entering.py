"""Signing in, by a link from /web or by Telegram's word for a Mini App, and signing out."""

from datetime import timedelta

import init_data_py
from aiohttp import web

from bot.i18n import locale_of
from bot.services import access
from bot.web.routes import Routes
from bot.web.visit import Call, Visit, set_cookie
from storage import chats, web_keys
from storage.models import Chat
from storage.web_keys import LIFETIMES, SESSIONS, Purpose

routes = Routes()

FRESH_FOR = timedelta(minutes=10)  # Telegram's signed word has no nonce, so only its age limits a replay


@routes.public("GET", "/enter/{secret}")
def offer(call: Call) -> web.Response:
    """Only the button uses the link up, since previewers and virus scanners open links too."""
    if not (held := call.holder(call.text("secret"), Purpose.LINK)):
        return _too_late(call)
    call.locale = locale_of(held[1])
    return call.page("enter.html", name=held[1].title)


@routes.public("POST", "/enter/{secret}")
def enter(call: Call) -> web.Response:
    held = call.holder(call.text("secret"), Purpose.LINK)
    if not (held and web_keys.spend(call.tx, held[0])):
        return _too_late(call)
    return _sign_in(call, held[1], Purpose.BROWSER)


@routes.public("GET", "/telegram")
def open_mini_app(call: Call) -> web.Response:
    """Its script posts what Telegram has put into the address."""
    if not call.settings.mini_app_url:
        raise web.HTTPNotFound
    return call.page("telegram.html", in_telegram=True)


@routes.public("POST", "/telegram")
def enter_mini_app(call: Call) -> web.Response:
    if not (call.settings.mini_app_url and (token := call.settings.telegram_bot_token)):
        raise web.HTTPNotFound
    try:
        signed = init_data_py.validate_by_hash(
            call.text("init_data"), token.get_secret_value(), expires_in=FRESH_FOR, now=call.tx.now
        )
    except (init_data_py.errors.InitDataError, ValueError, RecursionError):
        raise web.HTTPUnauthorized from None
    chat = chats.find(call.tx, signed.user.id) if signed.user else None
    if not (chat and not chat.is_group and access.permits(call.settings, chat)):
        raise web.HTTPUnauthorized
    return _sign_in(call, chat, Purpose.MINI_APP)


@routes.form("/leave")
def leave(visit: Visit) -> web.Response:
    if visit.text("everywhere"):
        web_keys.revoke(visit.tx, visit.actor().chat, Purpose.LINK, *SESSIONS)
    else:
        web_keys.spend(visit.tx, visit.key)
    response = visit.redirect("/")
    set_cookie(response, visit.settings, "session", "", 0)
    return response


def _sign_in(call: Call, chat: Chat, purpose: Purpose) -> web.Response:
    response, secret = call.redirect("/"), web_keys.issue(call.tx, chat, purpose)
    set_cookie(response, call.settings, "session", secret, int(LIFETIMES[purpose].total_seconds()))
    return response


def _too_late(call: Call) -> web.Response:
    why = call.locale.tr("This link has been used, or is too old. Send /web to the bot for a new one.")
    return call.page("trouble.html", 401, why=why, is_signed_out=True)
