"""Web search, through the provider that the operator has chosen. Its address may be a private one."""

import asyncio
import json
from typing import Any, NamedTuple

from bot.net.addresses import parse_url
from bot.net.downloads import MAX_BYTES, MAX_HEADER_BYTES, MAX_SECONDS
from bot.settings import Settings
from bot.telegram.text import clean, shorten

MOST_RESULTS = 8
TITLE_LENGTH, SNIPPET_LENGTH, ADDRESS_LENGTH = 120, 400, 400
_ROOTS = {"brave": "https://api.search.brave.com", "tavily": "https://api.tavily.com"}


class SearchError(Exception):
    """It quotes nothing from the provider."""


class Result(NamedTuple):
    title: str
    url: str
    snippet: str


def _root(settings: Settings) -> str:
    return settings.search_url or _ROOTS[settings.search_provider or ""]


async def search(settings: Settings, query: str) -> list[Result]:
    answer = await _ask(settings, query)
    try:
        results = list(filter(None, map(_result, _hits(settings, answer))))
    except (LookupError, TypeError, AttributeError):
        raise SearchError("The search provider's answer is not in the form of SEARCH_PROVIDER.") from None
    # SearXNG answers 200 with no results when the engines behind it have failed.
    if not results and answer.get("unresponsive_engines"):
        raise SearchError("The search provider's engines did not answer.")
    return results[:MOST_RESULTS]


def _request(settings: Settings, query: str) -> dict[str, Any]:
    key = settings.search_api_key.get_secret_value() if settings.search_api_key else ""
    if settings.search_provider == "brave":
        return {
            "method": "GET",
            "url": f"{_root(settings)}/res/v1/web/search",
            "params": {"q": query, "count": MOST_RESULTS},
            "headers": {"X-Subscription-Token": key, "Accept": "application/json"},
        }
    if settings.search_provider == "tavily":
        return {
            "method": "POST",
            "url": f"{_root(settings)}/search",
            "json": {"query": query, "max_results": MOST_RESULTS},
            "headers": {"Authorization": f"Bearer {key}"} if key else {"X-Tavily-Access-Mode": "keyless"},
        }
    return {"method": "GET", "url": f"{_root(settings)}/search", "params": {"q": query, "format": "json"}}


async def _ask(settings: Settings, query: str) -> Any:
    import aiohttp

    try:
        async with (
            asyncio.timeout(MAX_SECONDS),
            aiohttp.ClientSession(max_field_size=MAX_HEADER_BYTES) as session,
            # A redirect would take the key with it.
            session.request(**_request(settings, query), allow_redirects=False) as response,
        ):
            if response.status != 200:
                raise _refusal(settings, response.status)
            body = bytearray()
            while chunk := await response.content.read(MAX_BYTES - len(body)):
                body += chunk
        return json.loads(body)
    except (aiohttp.ClientError, OSError):  # a time-out is one of these
        raise SearchError("The search provider could not be reached.") from None
    except (ValueError, RecursionError):
        raise SearchError(
            "The search provider's answer is not JSON. Is SEARCH_URL its root address?"
        ) from None


def _refusal(settings: Settings, status: int) -> SearchError:
    if settings.search_provider == "searxng" and status == 403:
        return SearchError("SearXNG refuses to answer in JSON. Its operator must add json to search.formats.")
    if status in (401, 403):
        return SearchError("The search provider refused SEARCH_API_KEY.")
    if status == 422:  # Brave's answer to both
        return SearchError("The search provider refused SEARCH_API_KEY or the query.")
    if status in (402, 429, 432, 433):  # the last two are Tavily's
        return SearchError("The search provider's rate or plan limit is reached.")
    return SearchError(f"The search provider answered with HTTP status {status}.")


def _hits(settings: Settings, answer: Any) -> Any:
    if settings.search_provider != "brave":
        return answer["results"]
    # Brave leaves out `web` when it has found nothing.
    return answer["web"]["results"] if answer.get("web") or answer["type"] != "search" else []


def _result(hit: Any) -> Result | None:
    url = parse_url(str(hit.get("url") or ""))
    if not url or len(str(url)) > ADDRESS_LENGTH:
        return None
    snippet = hit.get("content") or hit.get("description")
    return Result(_plain(hit.get("title"), TITLE_LENGTH), str(url), _plain(snippet, SNIPPET_LENGTH))


def _plain(html: Any, most: int) -> str:
    """Brave marks the query's words with tags."""
    from w3lib.html import remove_tags, replace_entities

    text = replace_entities(remove_tags(str(html or "")[: 4 * most]))
    return shorten(clean(text), most)
