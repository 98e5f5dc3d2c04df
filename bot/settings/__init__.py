"""Settings, from the environment and then from `.env`."""

import difflib
import os
import re
from datetime import timedelta
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    FilePath,
    HttpUrl,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.settings import mcp_config
from bot.settings.files import SettingsError, read_env_file, read_text
from bot.settings.mcp_config import McpServer
from scheduler.actor import Limits
from scheduler.places.zones import parse_zone

__all__ = ["Settings", "SettingsError", "data_file", "load_settings", "near_misses"]


def data_file(name: str) -> str:
    return f"sqlite:///{user_data_path('cronogram') / name}"


def _words(value: Any) -> Any:
    return re.findall(r"[^\s,;]+", value.lower()) if isinstance(value, str) else value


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


def _trimmed(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


Words = BeforeValidator(_words)
Address = Annotated[tuple[str, int], BeforeValidator(_address)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
Credential = Annotated[SecretStr, AfterValidator(_credential)]
Seconds = Annotated[float, Field(gt=0, le=10**8)]
ScheduleKind = Literal["at", "every", "cron"]
Kinds = Annotated[frozenset[ScheduleKind], Field(min_length=1), BeforeValidator(_kinds)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_ignore_empty=True, enable_decoding=False, extra="ignore", allow_inf_nan=False
    )

    telegram_bot_token: Credential | None = None
    telegram_api_url: WebAddress = "https://api.telegram.org"
    telegram_proxy_url: SecretStr | None = None
    allowed_users: Annotated[frozenset[str], Words] = frozenset()
    default_timezone: Annotated[ZoneInfo, BeforeValidator(lambda name: parse_zone(str(name)))] | None = None

    openai_api_key: Credential | None = None
    openai_base_url: WebAddress | None = None
    openai_model: str = "gpt-6-luna"
    openai_api: Annotated[Literal["responses", "chat"], BeforeValidator(str.lower)] | None = None
    task_model: str | None = None
    transcription_model: str = "gpt-transcribe"
    system_prompt_path: FilePath | None = None
    mcp_config: FilePath | None = None
    max_steps: PositiveInt = 8
    turn_timeout_seconds: Seconds = 45
    daily_tokens_per_chat: PositiveInt = 300_000
    daily_tokens: PositiveInt = 10_000_000
    fetch_allowed_hosts: Annotated[frozenset[str], Words] = frozenset()
    search_provider: Annotated[Literal["searxng", "brave", "tavily"], BeforeValidator(str.lower)] | None = (
        None
    )
    search_url: WebAddress | None = None
    search_api_key: Credential | None = None

    tick_seconds: float = Field(1, ge=0.01, le=60)
    min_interval_seconds: Seconds = 60
    schedule_kinds: Kinds = frozenset(get_args(ScheduleKind))
    max_consecutive_errors: PositiveInt = 5
    history_days: int = Field(30, ge=1, le=36_500)
    send_rate: PositiveFloat = 30

    database_url: str = Field(default_factory=lambda: data_file("cronogram.db"), repr=False)
    webhook_url: WebAddress | None = None
    webhook_listen: Address = ("127.0.0.1", 8080)
    monitor_listen: Address | None = None
    web_listen: Address | None = None
    web_url: WebAddress | None = None

    @model_validator(mode="before")
    @classmethod
    def _blank_means_unset(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: _trimmed(value) for name, value in given.items() if _trimmed(value) != ""}

    @field_validator("search_url", "search_api_key")
    @classmethod
    def _needed_for_search(cls, value: Any, info: ValidationInfo) -> Any:
        provider = info.data.get("search_provider")
        if not value and (provider, info.field_name) in (
            ("searxng", "search_url"),
            ("brave", "search_api_key"),
        ):
            raise ValueError(f"SEARCH_PROVIDER={provider} needs it")
        return value

    @field_validator("web_url")
    @classmethod
    def _whole_host(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"\w+://[^/?#@]+", url):
            raise ValueError("the page needs a host or a port of its own, so leave out the path")
        return url and url.lower()

    @field_validator("allowed_users")
    @classmethod
    def _user_ids(cls, users: frozenset[str]) -> frozenset[str]:
        if not all(re.fullmatch(r"\*|[1-9][0-9]{0,17}", user) for user in users):
            raise ValueError("expected numeric user ids or *, separated by commas")
        return users

    @field_validator("system_prompt_path")
    @classmethod
    def _readable(cls, path: Path | None) -> Path | None:
        try:
            if path:
                read_text(path)
        except SettingsError:
            raise ValueError("expected a readable text file of up to 1 MB") from None
        return path

    @field_validator("mcp_config")
    @classmethod
    def _has_servers(cls, path: Path | None) -> Path | None:
        if path and mcp_config.parse(read_text(path)) and not find_spec("mcp"):
            raise ValueError("it needs the mcp extra, so install cronogram[mcp]")
        return path

    @field_validator("telegram_proxy_url")
    @classmethod
    def _proxy(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not re.fullmatch(
            r"(http|socks4|socks5)://([^\s\[\]]+@)?([\w.-]+|\[[\da-fA-F:]+\]):\d+/?", url.get_secret_value()
        ):
            raise ValueError("expected http://HOST:PORT or socks5://HOST:PORT")
        return url

    @field_validator("database_url")
    @classmethod
    def _database(cls, text: str) -> str:
        try:
            url = make_url(re.sub(r"^postgres://", "postgresql://", text))
        except (ArgumentError, ValueError):
            url = None
        if url and url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            return f"sqlite:///{Path(url.database or '').expanduser()}"
        if url and url.drivername in ("postgresql", "postgresql+psycopg"):
            return url.render_as_string(hide_password=False)
        raise ValueError("expected sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME")

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)

    @property
    def uses_responses(self) -> bool:
        if self.openai_api:
            return self.openai_api == "responses"
        return not self.openai_base_url or urlsplit(self.openai_base_url).hostname == "api.openai.com"

    @property
    def web_address(self) -> str:
        """Where people reach the web page. Empty while it is off."""
        if not self.web_listen:
            return ""
        host, port = self.web_listen
        host = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        return self.web_url or f"http://{host}:{port}"

    @property
    def mini_app_url(self) -> str | None:
        return f"{self.web_address}/telegram" if self.web_address.startswith("https:") else None

    @property
    def open_to_all(self) -> bool:
        return "*" in self.allowed_users

    @property
    def history_kept(self) -> timedelta:
        return timedelta(days=self.history_days)

    @cached_property
    def owners(self) -> frozenset[int]:
        return frozenset(map(int, self.allowed_users - {"*"}))

    @cached_property
    def limits(self) -> Limits:
        return Limits(self.min_interval_seconds, self.schedule_kinds)

    @cached_property
    def persona(self) -> str:
        return read_text(self.system_prompt_path).strip() if self.system_prompt_path else ""

    @cached_property
    def mcp_servers(self) -> dict[str, McpServer]:
        return mcp_config.parse(read_text(self.mcp_config)) if self.mcp_config else {}

    @property
    def secrets(self) -> list[str]:
        keys = [
            key.get_secret_value()
            for key in (self.telegram_bot_token, self.openai_api_key, self.search_api_key)
            if key
        ]
        proxy = self.telegram_proxy_url.get_secret_value() if self.telegram_proxy_url else ""
        passwords = (
            make_url(self.database_url).password,
            *(urlsplit(url or "").password for url in (proxy, self.search_url)),
        )
        keys += (secret for server in self.mcp_servers.values() for secret in server.secrets)
        return [*keys, *filter(None, passwords)]


def load_settings(**overrides: Any) -> Settings:
    in_environment = {name.lower() for name, value in os.environ.items() if value.strip()}
    saved = {
        name: value
        for name, value in read_env_file().items()
        if name in Settings.model_fields.keys() - in_environment
    }
    try:
        return Settings(**saved | overrides)
    except ValidationError as error:
        # Only the name and the rule are shown, since the value may be a secret.
        rules = {str(e["loc"][0]).upper(): e["msg"].removeprefix("Value error, ") for e in error.errors()}
        problems = "; ".join(f"{name}: {rule.rstrip('.')}" for name, rule in rules.items())
        raise SettingsError(f"Bad setting {problems}") from None


def near_misses() -> list[str]:
    """A sentence for each unknown name that looks like that of a setting which is not set."""
    # Most names in the environment are other programs', so they have to be nearer.
    likeness = {name.lower(): 0.85 for name, value in os.environ.items() if value.strip()}
    likeness |= dict.fromkeys(read_env_file(), 0.65)
    return [
        f"{name.upper()} is not a setting, and is ignored. Did you mean {meant.upper()}?"
        for name in sorted(likeness.keys() - Settings.model_fields.keys())
        for meant in difflib.get_close_matches(name, Settings.model_fields, 1, likeness[name])
        if meant not in likeness
    ]
