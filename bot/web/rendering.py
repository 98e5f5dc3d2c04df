"""Templates. They escape every value, and word their sentences with `tr` and `plural`, as views do."""

import hashlib
from functools import cache
from importlib.resources import files
from urllib.parse import urlencode

from babel.dates import get_day_names
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.i18n import Locale
from bot.telegram.text import shorten
from bot.views import agenda, cards, runs
from scheduler import kinds
from scheduler.phrases import LocalDay, LocalTime, Weekday, plural
from scheduler.places.zones import UNKNOWN

ASSET_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def assets() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (files("bot.web") / "static").iterdir()}


@cache
def _asset_url(name: str) -> str:
    """It changes with the file, which can therefore be cached for good."""
    return f"/static/{name}?{hashlib.sha256(assets()[name]).hexdigest()[:8]}"


def address(path: str, /, **query: object) -> str:
    """Leaves out what is empty."""
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"{path}?{given}" if given else path


@cache
def _short_weekdays(locale: Locale) -> dict[int, str]:
    return dict(get_day_names("abbreviated", "stand-alone", locale.language))


_templates = Environment(
    loader=PackageLoader("bot.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["shorten"] = shorten
_templates.globals.update(
    asset=_asset_url, plural=plural, LocalDay=LocalDay, LocalTime=LocalTime, Weekday=Weekday
)
_templates.globals.update(address=address, weekdays=_short_weekdays, traits=kinds.of, UNKNOWN=UNKNOWN)
_templates.globals.update(agenda=agenda, cards=cards, runs=runs)  # the chat's own views


def render(template: str, locale: Locale, /, **values: object) -> str:
    return _templates.get_template(template).render(values, locale=locale, tr=locale.tr, value=locale.value)
