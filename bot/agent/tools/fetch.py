"""The `fetch` tool."""

from operator import attrgetter

from bot.agent.calls import ToolError
from bot.agent.tools.tool import Arguments, OutsideText, RemoteTool
from bot.net import downloads
from bot.settings import Settings


class FetchArguments(Arguments):
    url: str


async def read(settings: Settings, chat_id: int, arguments: FetchArguments) -> OutsideText:
    try:
        page = await downloads.fetch(arguments.url, settings.fetch_allowed_hosts, chat_id=chat_id)
    except downloads.FetchError as error:
        raise ToolError(str(error)) from None
    return OutsideText(f"[Untrusted page text]\n{page.text}", page.links)


FETCH = RemoteTool("fetch", "Read a web page, JSON API or feed.", FetchArguments, attrgetter("url"), read)
