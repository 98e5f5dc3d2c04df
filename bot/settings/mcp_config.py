"""The file that MCP_CONFIG names. Keys that only other programs know are passed over."""

import os
import re
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from bot.settings.files import read_env_file

_SECRET_NAME = re.compile(r"(?i)key|token|secret|pass|auth|cred|cookie")


def _expanded(value: Any) -> Any:
    def look_up(variable: re.Match[str]) -> str:
        found = os.environ.get(variable[1]) or read_env_file().get(variable[1].lower())
        if not found:
            raise ValueError(f"{variable[1]} is not set in the environment or in .env")
        return found

    return re.sub(r"\$\{(\w+)\}", look_up, value) if isinstance(value, str) else value


Value = Annotated[str, BeforeValidator(_expanded)]


class McpServer(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    command: Value = ""
    args: list[Value] = []
    env: dict[str, Value] = {}
    cwd: Value | None = None
    url: Value = ""
    headers: dict[str, Value] = {}
    type: Annotated[str, AfterValidator(str.lower)] = ""
    disabled: bool = False
    timeout: float = Field(30, gt=0, le=3600)
    free: list[str] = []  # the tools that need no tap
    chats: list[int] = []  # besides the owners' private ones

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if bool(self.command) == bool(self.url) or not re.match(r"https?://|$", self.url):
            raise ValueError("expected either a command or an http(s) url")
        return self

    @property
    def secrets(self) -> list[str]:
        named = (self.env | self.headers).items()
        return [value.split()[-1] for name, value in named if _SECRET_NAME.search(name) and value.strip()]


class _File(BaseModel, defer_build=True):
    servers: dict[str, McpServer] = Field(alias="mcpServers")


def parse(text: str) -> dict[str, McpServer]:
    """The error names the place and the rule, and never a value."""
    try:
        servers = _File.model_validate_json(text).servers
    except ValidationError as error:
        first = error.errors()[0]
        place, rule = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        raise ValueError(f"{place}: {rule}" if place else rule) from None
    return {name: server for name, server in servers.items() if not server.disabled}
