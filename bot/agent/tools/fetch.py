"""The `fetch` tool."""

from operator import attrgetter

from pydantic import Field

from bot.agent.calls import RemoteCall, SourceError
from bot.agent.tools.tool import Arguments, OutsideText, RemoteTool
from bot.net import downloads
from bot.net.documents import Selection
from storage.models import Version


class FetchArguments(Arguments):
    url: str
    find: str = Field("", max_length=200)
    part: int = Field(1, ge=1, le=10_000)


async def read(call: RemoteCall, arguments: FetchArguments, known: Version | None = None) -> OutsideText:
    selection, hosts = Selection(call.zone, arguments.find, arguments.part), call.settings.fetch_allowed_hosts
    try:
        page = await downloads.fetch(
            arguments.url, hosts, chat_id=call.chat_id, selection=selection, known=known
        )
    except downloads.FetchError as error:
        raise SourceError(str(error), may_pass=error.may_pass) from None
    return OutsideText(f"[Untrusted page text]\n{page.text}", page.links, page.version, page.rest)


async def read_again(
    call: RemoteCall, arguments: FetchArguments, known: Version | None
) -> OutsideText | None:
    try:
        return await read(call, arguments, known)
    except downloads.NotModified:
        return None


FETCH = RemoteTool(
    "fetch",
    "Read a web page, API, feed, calendar or PDF.",
    FetchArguments,
    attrgetter("url"),
    read,
    read_again,
)
