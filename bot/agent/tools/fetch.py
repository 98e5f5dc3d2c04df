"""The `fetch` tool. It alone waits for the network, so it runs outside any transaction."""

from collections.abc import Collection

from bot.agent import trust
from bot.agent.tools.tool import Arguments, Call, NeedsTap, Tool
from bot.agent.transcript import Transcript
from bot.net import downloads
from bot.net.addresses import parse_url
from scheduler.phrases import Refusal


class FetchArguments(Arguments):
    url: str


async def read(transcript: Transcript, url: str, allowed_hosts: Collection[str], chat_id: int) -> str:
    """Call only for an address that `trust.may_fetch` allows."""
    if transcript.fetches >= trust.MOST_FETCHES:
        raise Refusal(f"One turn may fetch {trust.MOST_FETCHES} addresses. Answer with what you have.")
    transcript.fetches += 1
    try:
        page = await downloads.fetch(url, allowed_hosts, chat_id=chat_id)
    except downloads.FetchError as error:
        raise Refusal(str(error)) from None
    trust.note_reading(transcript, [url], page.links)
    return f"[Untrusted page text]\n{page.text}"


def withhold(call: Call, arguments: FetchArguments) -> str:
    """For any other address. A person can read it and agree; a scheduled run has nobody to ask."""
    if not (address := parse_url(arguments.url)):
        raise Refusal("That is not a valid http or https address.")
    if not call.run:
        raise NeedsTap(f"I have read outside text, so I need your say-so to open a new address:\n{address}")
    known = ", ".join(call.transcript.outside.addresses[: trust.MOST_FETCHES])
    raise Refusal(f"After outside text, only addresses from the job or that text may be fetched. {known}")


FETCH = Tool("fetch", "Read a web page, JSON API or feed.", FetchArguments, withhold)
