"""Fetching a page for the model, within bounds and never from the operator's own network."""

import asyncio
import hashlib
import socket
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from yarl import URL

from bot.net import documents
from bot.net.addresses import addresses_in, is_public, parse_url
from bot.net.documents import Document, DocumentError, Selection
from storage.models import Version

if TYPE_CHECKING:
    from aiohttp import ClientResponse

MAX_BYTES = 2_000_000  # After decompression. The rest of a longer document is left unread.
MAX_PDF_BYTES = 10_000_000  # Part of one cannot be read, and most of it is pictures and fonts.
MAX_REDIRECTS = 5
MAX_SECONDS = 20.0
MAX_HEADER_BYTES = 2**16  # Big sites send security policies and cookies beyond aiohttp's 8 kB.
MAX_VALIDATOR_LENGTH = 200
TOO_LARGE_MARK = "\n[Only the start of this document was downloaded.]"

_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Cronogram)"}


class FetchError(Exception):
    """Worded for the model. It quotes nothing from a server, so reading it is not reading outside text."""

    def __init__(self, problem: str, *, may_pass: bool = False) -> None:
        super().__init__(problem)
        self.may_pass = may_pass


class NotModified(Exception):
    """The document is still in the version that the caller has."""


@dataclass(frozen=True)
class Page:
    url: str  # After redirects, so the server chose it.
    text: str
    rest: str  # The start of what was cut.
    links: frozenset[str]  # Canonical.
    version: Version | None  # None if the same bytes may read differently later.


@dataclass(frozen=True)
class _Download:
    document: Document
    version: Version
    is_whole: bool


async def fetch(
    url: str,
    allowed_hosts: Collection[str],
    *,
    chat_id: int,
    selection: Selection | None = None,
    known: Version | None = None,
) -> Page:
    """With `known`, the request is conditional and may raise `NotModified`."""
    try:
        async with asyncio.timeout(MAX_SECONDS):
            got = await _download(url, {host.strip(" []").lower() for host in allowed_hosts}, known)
        if known and known.digest == got.version.digest:
            raise NotModified
        text, rest, is_timely = await documents.read(got.document, selection or Selection(), chat_id=chat_id)
    except TimeoutError:
        raise FetchError(f"The page took more than {MAX_SECONDS:g} seconds.", may_pass=True) from None
    except DocumentError as error:
        raise FetchError(str(error)) from None
    text += "" if got.is_whole else TOO_LARGE_MARK
    links = frozenset(await asyncio.to_thread(addresses_in, text))
    return Page(got.document.url, text, rest, links, None if is_timely else got.version)


async def _download(url: str, allowed_hosts: set[str], known: Version | None) -> _Download:
    for hop in range(MAX_REDIRECTS + 1):
        if not (target := parse_url(url)):
            subject = "The page redirects to something that" if hop else "That"
            raise FetchError(
                f"{subject} is not a valid http or https address without a user name or password."
            )
        may_be_private = bool({target.host, target.raw_host, f"{target.host}:{target.port}"} & allowed_hosts)
        answer = await _get(target, may_be_private, _conditions(target, known))
        if isinstance(answer, _Download):
            return answer
        url = answer
    raise FetchError(f"The page redirects more than {MAX_REDIRECTS} times.")


def _conditions(url: URL, known: Version | None) -> dict[str, str]:
    if not known or known.url != str(url):
        return {}
    conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.modified}
    return {name: value for name, value in conditions.items() if value}


async def _get(url: URL, may_be_private: bool, conditions: dict[str, str]) -> _Download | str:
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
        "headers": _HEADERS | conditions,
        "max_line_size": MAX_HEADER_BYTES,
        "max_field_size": MAX_HEADER_BYTES,
        "max_headers": 1000,
    }
    try:
        async with (
            aiohttp.ClientSession(connector=connector, **options) as session,
            session.get(url, allow_redirects=False) as response,
        ):
            if conditions and response.status == 304:
                raise NotModified
            return await _receive(url, response)
    except aiohttp.ClientSSLError:
        problem = "The site's secure connection could not be verified."
    except (aiohttp.ClientError, OSError, ValueError, IndexError):
        problem = "The site could not be reached, or its answer was broken."
    if refused:
        problem = "That leads to a private address. Only the operator can allow it, in FETCH_ALLOWED_HOSTS."
    raise FetchError(problem, may_pass=not refused)


async def _receive(url: URL, response: "ClientResponse") -> _Download | str:
    if response.status in _REDIRECTS and "Location" in response.headers:
        return str(url.join(URL(response.headers["Location"])))
    if not 200 <= response.status < 300:
        may_pass = response.status in (408, 429) or response.status >= 500
        raise FetchError(f"The site answered with HTTP status {response.status}.", may_pass=may_pass)
    body, most = bytearray(), MAX_BYTES
    while chunk := await response.content.read(min(2**16, most + 1 - len(body))):
        body += chunk
        most = MAX_PDF_BYTES if body.startswith(b"%PDF-") else MAX_BYTES
    if len(body) > MAX_PDF_BYTES:
        raise FetchError(f"The PDF is over {MAX_PDF_BYTES // 10**6} MB.")
    etag, modified = (_validator(response.headers.get(name, "")) for name in ("ETag", "Last-Modified"))
    if modified == response.headers.get("Date"):  # it may change again within that second
        modified = ""
    version = Version(str(url), hashlib.sha256(body).hexdigest(), etag, modified)
    document = Document(bytes(body), response.headers.get("Content-Type", ""), str(url))
    return _Download(document, version, is_whole=len(body) <= most)


def _validator(value: str) -> str:
    """Empty unless it can be stored and sent back as it is."""
    return value if len(value) <= MAX_VALIDATOR_LENGTH and value.isascii() and value.isprintable() else ""
