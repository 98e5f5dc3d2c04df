"""One server's connection, kept by a task of its own: the SDK must be left by the task that entered it."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from bot.agent.calls import SourceError
from bot.monitoring.logs import first_cause
from bot.settings.mcp_config import McpServer
from storage.base import Json

if TYPE_CHECKING:
    from mcp import Client
    from mcp.types import CallToolResult, Tool

log = logging.getLogger(__name__)

START_SECONDS = 60  # a launcher may first have to install the server
LONGEST_PAUSE = 60
MOST_TOOLS = 100


class CutOff(SourceError):
    """A call was sent and got no answer."""

    def __init__(self) -> None:
        text = "A call of this tool got no answer, and may have taken effect. Do not use it again."
        super().__init__(text, may_pass=True)


class Connection:
    def __init__(self, name: str, config: McpServer) -> None:
        self.name, self.config = name, config
        self.tools: list[Tool] = []  # as last listed, so that a call can be told that the server is down
        self.has_tried = asyncio.Event()
        self._client: Client | None = None
        self._is_wanted_anew = asyncio.Event()

    async def keep(self) -> None:
        pause = 1
        while True:
            try:
                async with opened(self.config) as (self._client, self.tools):
                    log.info("MCP server %s has %s tools", self.name, len(self.tools))
                    pause = 1
                    self.has_tried.set()
                    await self._is_wanted_anew.wait()
            except Exception as error:
                log.warning("MCP server %s is down: %s", self.name, type(first_cause(error)).__name__)
            self._client = None
            if not self._is_wanted_anew.is_set():
                self.has_tried.set()
                with suppress(TimeoutError):
                    await asyncio.wait_for(
                        self._is_wanted_anew.wait(), pause := min(2 * pause, LONGEST_PAUSE)
                    )
            self._is_wanted_anew.clear()
            self.has_tried.clear()

    async def check(self) -> None:
        """Comes before each call, so that one which cannot be sent is not taken for one that was cut off."""
        client = self._client
        with suppress(Exception):
            if client:
                await asyncio.wait_for(client.list_tools(cache_mode="bypass"), self.config.timeout / 2)
                return
        if self._client is client and self.has_tried.is_set():
            self._client = None
            self.has_tried.clear()
            self._is_wanted_anew.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.has_tried.wait(), self.config.timeout)
        if not self._client:
            raise SourceError(f"The server {self.name} is down. The call was not made.", may_pass=True)

    async def call(self, tool: str, arguments: Json) -> "CallToolResult":
        import mcp

        try:
            assert self._client
            return await asyncio.wait_for(self._client.call_tool(tool, arguments), self.config.timeout)
        except (mcp.ConnectionClosedError, mcp.RequestTimeoutError):
            raise CutOff from None
        except mcp.MCPError as error:
            said = mcp.types.TextContent(text=error.message)
            return mcp.types.CallToolResult(content=[said], is_error=True)
        except Exception as error:
            log.warning("MCP server %s gave no answer: %s", self.name, type(error).__name__)
            raise CutOff from None


@asynccontextmanager
async def opened(config: McpServer) -> AsyncIterator[tuple["Client", list["Tool"]]]:
    await asyncio.to_thread(import_module, "mcp")  # it takes half a second
    from mcp import Client

    logging.getLogger("mcp").setLevel(logging.CRITICAL)  # it logs what servers send
    async with asyncio.timeout(START_SECONDS) as starting, AsyncExitStack() as stack:
        client = await stack.enter_async_context(Client(await _transport(config, stack)))
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor and len(tools) < MOST_TOOLS:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        starting.reschedule(None)
        yield client, tools[:MOST_TOOLS]


async def _transport(config: McpServer, stack: AsyncExitStack) -> Any:
    import httpx2
    from mcp import StdioServerParameters, stdio_client
    from mcp.client.sse import sse_client
    from mcp.client.streamable_http import streamable_http_client

    if config.command:
        # What a server prints may hold people's text and its own keys, which the log must not.
        nowhere = stack.enter_context(os.fdopen(os.open(os.devnull, os.O_WRONLY), "w"))
        program = StdioServerParameters(
            command=config.command, args=config.args, env=config.env, cwd=config.cwd
        )
        return stdio_client(program, errlog=nowhere)
    if config.type == "sse":
        return sse_client(config.url, config.headers)
    http = await stack.enter_async_context(httpx2.AsyncClient(headers=config.headers, timeout=None))
    return streamable_http_client(config.url, http_client=http, keep_open_on_network_error=True)
