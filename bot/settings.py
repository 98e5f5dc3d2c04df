"""Settings, from the environment and then from `.env`."""

import io
import os
import re
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from dotenv import dotenv_values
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
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from scheduler.jobs import Limits
from scheduler.zones import parse_zone

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """The text names the setting and what is wrong with it, in one line."""


def read_text(path: Path) -> str:
    """The file's text, however its editor encoded it."""
    from charset_normalizer import from_path

    return str(from_path(path).best() or "")


def data_file(name: str) -> str:
    return f"sqlite:///{user_data_path('cronogram') / name}"


def _words(value: Any) -> Any:
    return re.findall(r"[^\s,;]+", value.lower()) if isinstance(value, str) else value


def _address(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    parts = urlsplit(f"//{value}" if ":" in value else f"//:{value}")
    if parts.port is None:
        raise ValueError("expected HOST:PORT")
    return parts.hostname or "127.0.0.1", parts.port


def _web_address(value: str) -> str:
    HttpUrl(value)
    return value.rstrip("/")


Words = BeforeValidator(_words)
Address = Annotated[tuple[str, int], NoDecode, BeforeValidator(_address)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
ScheduleKind = Literal["at", "every", "cron"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_ignore_empty=True, extra="ignore", str_strip_whitespace=True, allow_inf_nan=False
    )

    telegram_bot_token: SecretStr | None = None
    telegram_api_url: WebAddress = "https://api.telegram.org"
    telegram_proxy_url: SecretStr | None = None
    allowed_users: Annotated[frozenset[str], NoDecode, Words] = frozenset()
    default_timezone: Annotated[ZoneInfo, BeforeValidator(lambda name: parse_zone(str(name)))] | None = None

    openai_api_key: SecretStr | None = None
    openai_base_url: WebAddress | None = None
    openai_model: str = "gpt-6-luna"
    openai_api: (
        Annotated[Literal["responses", "chat"], BeforeValidator(lambda api: api.strip().lower())] | None
    ) = None
    transcription_model: str = "gpt-transcribe"
    system_prompt_path: FilePath | None = None
    max_steps: PositiveInt = 8
    turn_timeout_seconds: PositiveFloat = 45
    daily_tokens_per_chat: PositiveInt = 300_000
    daily_tokens: PositiveInt = 10_000_000
    fetch_allowed_hosts: Annotated[frozenset[str], NoDecode, Words] = frozenset()

    tick_seconds: float = Field(1, ge=0.01, le=60)
    min_interval_seconds: PositiveFloat = 60
    schedule_kinds: Annotated[frozenset[ScheduleKind], NoDecode, Words] = frozenset(("at", "every", "cron"))
    max_consecutive_errors: PositiveInt = 5
    history_days: int = Field(30, ge=1, le=36_500)
    send_rate: PositiveFloat = 30

    database_url: str = Field(default_factory=lambda: data_file("cronogram.db"), repr=False)
    webhook_url: WebAddress | None = None
    webhook_listen: Address = ("127.0.0.1", 8080)
    monitor_listen: Address | None = None

    @field_validator("allowed_users")
    @classmethod
    def _user_ids(cls, users: frozenset[str]) -> frozenset[str]:
        if not all(re.fullmatch(r"\*|[1-9][0-9]{0,17}", user) for user in users):
            raise ValueError("expected numeric user ids or *, separated by commas")
        return users

    @field_validator("telegram_proxy_url")
    @classmethod
    def _proxy(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not re.fullmatch(r"(http|socks4|socks5)://\S+:\d+/?", url.get_secret_value()):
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

    @property
    def secrets(self) -> list[str]:
        hidden = (self.telegram_bot_token, self.openai_api_key, self.telegram_proxy_url)
        values = [
            *(secret.get_secret_value() for secret in hidden if secret),
            make_url(self.database_url).password,
        ]
        return [value for value in values if value]


def load_settings(**overrides: Any) -> Settings:
    try:
        saved = (
            dotenv_values(stream=io.StringIO(read_text(ENV_FILE), newline=None)) if ENV_FILE.is_file() else {}
        )
        values: dict[str, Any] = {
            name.lower(): value for name, value in saved.items() if value and not os.environ.get(name.upper())
        }
        return Settings(**values | overrides)
    except OSError as error:
        raise SettingsError(f"Cannot read {ENV_FILE}: {error.strerror}") from None
    except ValidationError as error:
        # Only the name and the rule are shown, since the value may be a secret.
        problems = (
            f"{str(e['loc'][0]).upper()}: {e['msg'].removeprefix('Value error, ')}" for e in error.errors()
        )
        raise SettingsError("Bad setting " + "; ".join(problems)) from None
