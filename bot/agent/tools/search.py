"""The `search` tool, which exists only where the operator has chosen a provider."""

from urllib.parse import quote

from pydantic import Field

from bot.agent.calls import RemoteCall, SourceError
from bot.agent.tools.tool import Arguments, OutsideText, RemoteTool
from bot.net import search
from bot.net.addresses import canonical
from storage.models import Version

UNAVAILABLE = "You cannot search the web."


class SearchArguments(Arguments):
    query: str = Field(max_length=400)


async def read(call: RemoteCall, arguments: SearchArguments, _: Version | None = None) -> OutsideText:
    try:
        results = await search.search(call.settings, arguments.query)
    except search.SearchError as error:
        raise SourceError(str(error), may_pass=True) from None  # never the job's own fault
    listed = "\n\n".join("\n".join(filter(None, result)) for result in results) or "Nothing was found."
    return OutsideText(f"[Untrusted search results]\n{listed}", [canonical(found.url) for found in results])


def _address(arguments: SearchArguments) -> str:
    """Stands for the provider's own, which is not for chats to see."""
    return f"https://search.invalid/?q={quote(arguments.query)}"


SEARCH = RemoteTool("search", "Search the web.", SearchArguments, _address, read, read)
