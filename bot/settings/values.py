"""The types of the settings. Each checks a value, and says what was expected of a bad one."""

import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    FilePath,
    HttpUrl,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.settings import mcp_config
from bot.settings.files import SettingsError, read_text
from scheduler.places.zones import parse_zone


def _words(value: Any) -> Any:
    return re.findall(r"[^\s,;]+", value.lower()) if isinstance(value, str) else value


def _hosts(value: Any) -> Any:
    return [re.sub(r"^https?://|/$", "", host) for host in _words(value)]


def _ungrouped(value: Any) -> Any:
    is_grouped = isinstance(value, str) and re.fullmatch(r"\d{1,3}([, ]\d{3})+", value)
    return re.sub(r"\D", "", value) if is_grouped else value


def _from_home(path: Any) -> Path:
    with suppress(RuntimeError):  # `~name` is nobody's home
        return Path(path).expanduser()
    return Path(path)


def _address(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    host, _, port = value.strip().rpartition(":")
    if not re.fullmatch(r"[\w.:\[\]-]*", host) or not port.isdecimal() or int(port) > 65535:
        raise ValueError("expected PORT or HOST:PORT")
    return host.strip("[]") or "127.0.0.1", int(port)


def _web_address(value: str) -> str:
    try:
        HttpUrl(value)
    except ValidationError:
        raise ValueError("expected an address that starts with https:// or http://") from None
    return value.rstrip("/")


def _credential(secret: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]+", secret.get_secret_value()):
        raise ValueError("it has a space or a stray character, so paste it again")
    return secret


def _kinds(value: Any) -> Any:
    words = _words(value)
    return get_args(ScheduleKind) if words == ["all"] else words


def _whole_host(url: str) -> str:
    if not re.fullmatch(r"\w+://[^/?#@]+", url):
        raise ValueError("the page needs a host or a port of its own, so leave out the path")
    return url.lower()


def _without_login(url: str) -> str:
    if urlsplit(url).username is not None:  # it would need the header that carries the key
        raise ValueError("it cannot hold a user or a password, so have the server take OPENAI_API_KEY")
    return url


def _user_ids(users: frozenset[str]) -> frozenset[str]:
    if not all(re.fullmatch(r"\*|[1-9][0-9]{0,17}", user) for user in users):
        raise ValueError("expected numeric user ids or *, separated by commas")
    return users


def _readable(path: Path) -> Path:
    try:
        read_text(path)
    except SettingsError:
        raise ValueError("expected a readable text file of up to 1 MB") from None
    return path


def _has_servers(path: Path) -> Path:
    if mcp_config.parse(read_text(path)) and not find_spec("mcp"):
        raise ValueError("it needs the mcp extra, so install cronogram[mcp]")
    return path


def _proxy(url: SecretStr) -> SecretStr:
    if not re.fullmatch(
        r"(http|socks4|socks5)://([^\s\[\]]+@)?([\w.-]+|\[[\da-fA-F:]+\]):\d+/?", url.get_secret_value()
    ):
        raise ValueError("expected http://HOST:PORT or socks5://HOST:PORT")
    return url


def _database(text: str) -> str:
    try:
        url = make_url(re.sub(r"^postgres://", "postgresql://", text))
    except (ArgumentError, ValueError):
        url = None
    if url and url.drivername == "sqlite" and not url.host and url.database not in (None, "", ":memory:"):
        return f"sqlite:///{_from_home(url.database)}"
    if url and url.drivername in ("postgresql", "postgresql+psycopg"):
        if "@" in (url.host or ""):  # an error would show the password's end as the host
            raise ValueError("write an @ in the password as %40")
        return url.render_as_string(hide_password=False)
    raise ValueError("expected sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME")


Address = Annotated[tuple[str, int], BeforeValidator(_address)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
Credential = Annotated[SecretStr, AfterValidator(_credential)]
Seconds = Annotated[float, Field(gt=0, le=10**8)]
ScheduleKind = Literal["at", "every", "cron"]
Kinds = Annotated[frozenset[ScheduleKind], Field(min_length=1), BeforeValidator(_kinds)]
Hosts = Annotated[frozenset[str], BeforeValidator(_hosts)]
Tokens = Annotated[PositiveInt, BeforeValidator(_ungrouped)]
UserIds = Annotated[frozenset[str], BeforeValidator(_words), AfterValidator(_user_ids)]
Zone = Annotated[ZoneInfo, BeforeValidator(lambda name: parse_zone(str(name)))]
Api = Annotated[Literal["responses", "chat"], BeforeValidator(str.lower)]
SearchProvider = Annotated[Literal["searxng", "brave", "tavily"], BeforeValidator(str.lower)]
ModelAddress = Annotated[WebAddress, AfterValidator(_without_login)]
SiteAddress = Annotated[WebAddress, AfterValidator(_whole_host)]
ProxyAddress = Annotated[SecretStr, AfterValidator(_proxy)]
DatabaseAddress = Annotated[str, AfterValidator(_database)]
TextFile = Annotated[FilePath, BeforeValidator(_from_home), AfterValidator(_readable)]
McpFile = Annotated[TextFile, AfterValidator(_has_servers)]
