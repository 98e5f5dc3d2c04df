"""The `fetch` tool. It alone waits for the network, so it runs outside any transaction."""

from collections.abc import Collection

from bot.agent import trust, web
from bot.agent.addresses import canonical
from bot.agent.tools.tool import Arguments, Call, NeedsTap, Tool
from bot.agent.transcript import Transcript
from scheduler.jobs import Refusal

MOST_FETCHES = 6


class FetchArguments(Arguments):
    url: str


async def read(transcript: Transcript, url: str, allowed_hosts: Collection[str]) -> str:
    """Call only for an address that `trust.may_fetch` allows."""
    if transcript.fetches >= MOST_FETCHES:
        raise Refusal(f"One turn may fetch {MOST_FETCHES} addresses. Answer with what you have.")
    transcript.fetches += 1
    try:
        page = await web.fetch(url, allowed_hosts)
    except web.FetchError as error:
        raise Refusal(str(error)) from None
    trust.note_reading(transcript, [url], page.links)
    return f"[Untrusted page text]\n{page.text}"


def withhold(call: Call, arguments: FetchArguments) -> str:
    """For any other address. A person can read it and agree; a scheduled run has nobody to ask."""
    if not call.run and (address := canonical(arguments.url)):
        raise NeedsTap(f"I have read outside text, so I need your say-so to open a new address:\n{address}")
    known = ", ".join((call.transcript.sources or [])[:5])
    raise Refusal(f"After outside text, only addresses from the request or that text may be fetched. {known}")


FETCH = Tool("fetch", "Read a web page, JSON API or feed.", FetchArguments, withhold)
