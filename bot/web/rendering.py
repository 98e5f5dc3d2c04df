"""Templates. They escape every value, and word their sentences with `tr` and `plural`, as views do."""

import hashlib
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.i18n import Locale
from bot.telegram.text import shorten
from scheduler.phrases import LocalDay, LocalTime, Weekday, plural

ASSET_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def assets() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (files("bot.web") / "static").iterdir()}


@cache
def _asset_url(name: str) -> str:
    """It changes with the file, which can therefore be cached for good."""
    return f"/static/{name}?{hashlib.sha256(assets()[name]).hexdigest()[:8]}"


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


def render(template: str, locale: Locale, /, **values: object) -> str:
    return _templates.get_template(template).render(values, locale=locale, tr=locale.tr, value=locale.value)
