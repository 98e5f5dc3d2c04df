"""A person's settings."""

from aiohttp import web

from bot.web.routes import Routes
from bot.web.visit import Visit

routes = Routes()


@routes.page("/settings")
def show(visit: Visit) -> web.Response:
    return visit.page("settings.html")
