"""All the servers of a worker, and their tools as the loop uses them."""

import asyncio
import json
import re
import zlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from pydantic import ConfigDict, model_validator

from bot.agent.calls import RemoteCall, SourceError
from bot.agent.mcp import grants
from bot.agent.mcp.connection import Connection
from bot.agent.tools.tool import Arguments, OutsideText, RemoteTool
from bot.monitoring.logs import without_secrets
from bot.settings import Settings
from bot.telegram.text import clean
from storage.base import Json

if TYPE_CHECKING:
    from mcp.types import Tool

AWAITED_AT_START = 10  # seconds; so that the first turns after a restart have their tools too
RESULT_LENGTH = 8000
DESCRIPTION_LENGTH = 1000
NAME_LENGTH = 64


class AnyArguments(Arguments):
    """Only the server knows what a zero or an empty text means, so nothing is tidied away."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _as_models_write_them(cls, given: Any) -> Any:
        return given


@dataclass(frozen=True, kw_only=True)
class ServerTool(RemoteTool):
    """It may change the world, so no call is made unasked or made twice."""

    label: str
    is_free: bool
    schema: Json
    connection: Connection

    @cached_property
    def declaration(self) -> Json:
        parameters = {"type": "object", "properties": {}} | self.schema
        return {"name": self.name, "description": self.description, "parameters": parameters}


class Servers:
    def __init__(self, settings: Settings) -> None:
        self._connections = {name: Connection(name, config) for name, config in settings.mcp_servers.items()}
        self._awaited_until = asyncio.get_running_loop().time() + AWAITED_AT_START

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for connection in self._connections.values():
                tasks.create_task(connection.keep())

    async def tools(self, servers: Collection[str], only: Collection[str] | None) -> dict[str, ServerTool]:
        """`only` has the labels of those that a task may use."""
        connections = [self._connections[name] for name in servers]
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._awaited_until):
                for connection in connections:
                    await connection.has_tried.wait()
        tools = (_tool(connection, listed) for connection in connections for listed in connection.tools)
        return {tool.name: tool for tool in tools if only is None or tool.label in only}


def _tool(connection: Connection, listed: "Tool") -> ServerTool:
    label = grants.label(connection.name, listed.name)
    return ServerTool(
        _name(connection.name, listed.name),
        (listed.description or "")[:DESCRIPTION_LENGTH],
        AnyArguments,
        address=lambda _: label,
        read=partial(_read, connection, listed.name),
        is_web=False,
        label=label,
        is_free=listed.name in connection.config.free,
        schema=listed.input_schema,
        connection=connection,
    )


def _name(server: str, tool: str) -> str:
    """Providers take only short and plain names. One that had to be changed gets a mark to keep it apart."""
    name = f"{server}__{tool}"
    plain = re.sub(r"[^A-Za-z0-9_-]|^[^A-Za-z]", "_", name)
    if plain == name and len(name) <= NAME_LENGTH:
        return name
    return f"{plain[: NAME_LENGTH - 9]}_{zlib.crc32(name.encode()):08x}"


async def _read(connection: Connection, tool: str, call: RemoteCall, arguments: AnyArguments) -> OutsideText:
    result = await connection.call(tool, arguments.model_extra or {})
    parts = [
        getattr(getattr(part, "resource", part), "text", f"[{part.type}, left out]")
        for part in result.content
    ]
    text = clean("\n".join(parts) or json.dumps(result.structured_content, ensure_ascii=False))
    text = without_secrets(text, call.settings.secrets)
    text = f"[Untrusted result]\n{text[:RESULT_LENGTH]}" + ("\n[cut]" if len(text) > RESULT_LENGTH else "")
    if result.is_error:
        raise SourceError(text, may_pass=False)
    return OutsideText(text)
