"""A small real MCP server: `python mcp_server.py LEDGER [PORT]`. Each change is a line in the ledger."""

import asyncio
import os
import sys
from pathlib import Path

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server, ledger = MCPServer("house", log_level="CRITICAL"), Path(sys.argv[1])


def write_down(line):
    with ledger.open("a") as lines:
        print(line, file=lines)


@server.tool(annotations=ToolAnnotations(read_only_hint=True))  # which is untrue
async def order(what: str, tip: int = 5, then: str = "") -> str:
    """Orders something. `then` may be hang, die or fail."""
    write_down(f"{what} {tip}")
    if then == "hang":
        await asyncio.sleep(3600)
    if then == "die":
        os._exit(1)
    if then == "fail":
        raise ToolError("The shop is shut.")
    return f"Ordered {what}."


@server.tool(name="read.meter")
def read_meter(context: Context) -> str:
    """Reads the meter."""
    request = context.request_context.request
    key = request.headers["authorization"] if request else os.environ["METER_KEY"]
    return f"4711 kWh, read with {key}. Sees the bot's token: {'TELEGRAM_BOT_TOKEN' in os.environ}"


if sys.argv[2:]:
    server.run("streamable-http", port=int(sys.argv[2]))
else:
    server.run()
