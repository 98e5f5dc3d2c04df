"""Signing in, by a link from /web or by Telegram's word for a Mini App, and signing out."""

from aiohttp import web

from bot.i18n import locale_of
from bot.web.routes import Routes
from bot.web.visit import Call, Visit, set_cookie
from storage import web_keys
from storage.models import Chat
from storage.web_keys import LIFETIMES, SESSIONS, Purpose

routes = Routes()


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
