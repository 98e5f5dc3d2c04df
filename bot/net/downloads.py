"""Fetching a page for the model, within bounds and never from the operator's own network."""

import asyncio
import socket
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from yarl import URL

from bot.net.addresses import addresses_in, is_public, parse_url
from bot.net.parsers import Document, Parsers, Unreadable
from bot.telegram.text import clean

if TYPE_CHECKING:
    from aiohttp import ClientResponse

MAX_CHARS = 6000
MAX_BYTES = 2_000_000  # After decompression. The rest of a longer document is left unread.
MAX_REDIRECTS = 5
MAX_SECONDS = 20.0
MAX_HEADER_BYTES = 2**16  # Big sites send security policies and cookies beyond aiohttp's 8 kB.
CUT_MARK = "\n[Cut: the rest is not shown.]"

_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Cronogram)"}
_parsers = Parsers()


class FetchError(Exception):
    """Worded for the model. It quotes nothing from a server, so reading it is not reading outside text."""


@dataclass(frozen=True)
class Page:
    url: str  # After redirects, so the server chose it.
    text: str
    links: frozenset[str]  # Canonical.


async def fetch(url: str, allowed_hosts: Collection[str], *, chat_id: int) -> Page:
    try:
        async with asyncio.timeout(MAX_SECONDS):
            document = await _download(url, {host.strip(" []").lower() for host in allowed_hosts})
        text = await _parsers.read(document, MAX_CHARS, chat_id)
    except TimeoutError:
        raise FetchError(f"The page took more than {MAX_SECONDS:g} seconds.") from None
    except Unreadable:
        raise FetchError("The page is too complex or too broken to read.") from None
    if not text:
        raise FetchError("There is no text to read there. Only web pages, feeds, JSON and plain text work.")
    if len(text) > MAX_CHARS or len(document.body) > MAX_BYTES:
        text = text[: MAX_CHARS - len(CUT_MARK)] + CUT_MARK
    text = clean(text)
    return Page(document.url, text, frozenset(await asyncio.to_thread(addresses_in, text)))


async def _download(url: str, allowed_hosts: set[str]) -> Document:
    for hop in range(MAX_REDIRECTS + 1):
        if not (target := parse_url(url)):
            subject = "The page redirects to something that" if hop else "That"
            raise FetchError(
                f"{subject} is not a valid http or https address without a user name or password."
            )
        answer = await _get(target, may_be_private=bool({target.host, target.raw_host} & allowed_hosts))
        if isinstance(answer, Document):
            return answer
        url = answer
    raise FetchError(f"The page redirects more than {MAX_REDIRECTS} times.")


async def _get(url: URL, may_be_private: bool) -> Document | str:
    """One request on a connection of its own, giving the document or where it redirects to."""
    import aiohttp

    refused = False

    def guarded_socket(address: aiohttp.AddrInfoType) -> socket.socket:
        # Called with the very address about to be connected to, so DNS cannot change its answer later.
        nonlocal refused
        family, kind, protocol, _, peer = address
        if not (may_be_private or is_public(peer[0])):
            refused = True
            raise PermissionError
        return socket.socket(family, kind, protocol)

    connector = aiohttp.TCPConnector(socket_factory=guarded_socket)
    options: dict[str, Any] = {
        "cookie_jar": aiohttp.DummyCookieJar(),
        "trust_env": False,
        "headers": _HEADERS,
        "max_line_size": MAX_HEADER_BYTES,
        "max_field_size": MAX_HEADER_BYTES,
        "max_headers": 1000,
    }
    try:
        async with (
            aiohttp.ClientSession(connector=connector, **options) as session,
            session.get(url, allow_redirects=False) as response,
        ):
            return await _receive(url, response)
    except aiohttp.ClientSSLError:
        problem = "The site's secure connection could not be verified."
    except (aiohttp.ClientError, OSError, ValueError, IndexError):
        problem = "The site could not be reached, or its answer was broken."
    if refused:
        problem = "That leads to a private address. Only the operator can allow it, in FETCH_ALLOWED_HOSTS."
    raise FetchError(problem)


async def _receive(url: URL, response: "ClientResponse") -> Document | str:
    if response.status in _REDIRECTS and "Location" in response.headers:
        return str(url.join(URL(response.headers["Location"])))
    if not 200 <= response.status < 300:
        raise FetchError(f"The site answered with HTTP status {response.status}.")
    body = bytearray()
    while chunk := await response.content.read(min(2**16, MAX_BYTES + 1 - len(body))):
        body += chunk
    return Document(str(url), response.headers.get("Content-Type", ""), bytes(body))
