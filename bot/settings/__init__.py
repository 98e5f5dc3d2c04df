"""Settings, from the environment and then from `.env`."""

import difflib
import os
from datetime import timedelta
from functools import cached_property
from typing import Any, get_args
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import make_url

from bot.settings import mcp_config, values
from bot.settings.files import SettingsError, read_env_file, read_text
from bot.settings.mcp_config import McpServer
from scheduler.actor import Limits

__all__ = ["Settings", "SettingsError", "data_file", "load_settings", "near_misses"]

# What other programs call a setting, where the spelling is nearer to that of another.
OTHER_NAMES = {
    "openai_api_base": "openai_base_url",
    "openai_api_url": "openai_base_url",
    "model": "openai_model",
    "db_url": "database_url",
}


def data_file(name: str) -> str:
    return f"sqlite:///{user_data_path('cronogram') / name}"


def _trimmed(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_ignore_empty=True, enable_decoding=False, extra="ignore", allow_inf_nan=False
    )

    telegram_bot_token: values.Credential | None = None
    telegram_api_url: values.WebAddress = "https://api.telegram.org"
    telegram_proxy_url: values.ProxyAddress | None = None
    allowed_users: values.UserIds = frozenset()
    default_timezone: values.Zone | None = None

    openai_api_key: values.Credential | None = None
    openai_base_url: values.ModelAddress | None = None
    openai_model: str = "gpt-6-luna"
    openai_api: values.Api | None = None
    task_model: str | None = None
    transcription_model: str = "gpt-transcribe"
    system_prompt_path: values.TextFile | None = None
    mcp_config: values.McpFile | None = None
    max_steps: PositiveInt = 8
    turn_timeout_seconds: values.Seconds = 45
    daily_tokens_per_chat: values.Tokens = 300_000
    daily_tokens: values.Tokens = 10_000_000
    fetch_allowed_hosts: values.Hosts = frozenset()
    search_provider: values.SearchProvider | None = None
    search_url: values.WebAddress | None = None
    search_api_key: values.Credential | None = None

    tick_seconds: float = Field(1, ge=0.01, le=60)
    min_interval_seconds: values.Seconds = 60
    schedule_kinds: values.Kinds = frozenset(get_args(values.ScheduleKind))
    max_consecutive_errors: PositiveInt = 5
    history_days: int = Field(30, ge=1, le=36_500)
    send_rate: PositiveFloat = 30

    database_url: values.DatabaseAddress = Field(
        default_factory=lambda: data_file("cronogram.db"), repr=False
    )
    webhook_url: values.WebAddress | None = None
    webhook_listen: values.Address = ("127.0.0.1", 8080)
    monitor_listen: values.Address | None = None
    web_listen: values.Address | None = None
    web_url: values.SiteAddress | None = None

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
            *(urlsplit(url or "").password for url in (proxy, self.search_url, self.telegram_api_url)),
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
    meant = {name: name for name in Settings.model_fields} | OTHER_NAMES
    return [
        f"{name.upper()} is not a setting, and is ignored. Did you mean {meant[nearest].upper()}?"
        for name in sorted(likeness.keys() - Settings.model_fields.keys())
        for nearest in difflib.get_close_matches(name, meant, 1, likeness[name])
        if meant[nearest] not in likeness
    ]
