"""Declaring pages and forms.

A handler is a plain function that is given a `Visit` and returns a response. Like a chat's handler it runs in
one transaction, may be run again, and changes nothing if it raises a `Refusal`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from aiohttp.web import Response

from bot.web.visit import PublicVisit, Visit

Handler = Callable[[Visit], Response]
H = TypeVar("H", bound=Callable[[Any], Response])


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[[Any], Response]
    again: Handler | None = None
    is_public: bool = False
    writes: bool = False


class Routes(list[Route]):
    def page(self, path: str) -> Callable[[Handler], Handler]:
        """Its transaction is a snapshot, which cannot write. A refusal is shown as "not found"."""
        return lambda handler: self._add("GET", path, handler)

    def form(self, path: str, again: Handler | None = None) -> Callable[[Handler], Handler]:
        """After a refusal, `again` is shown with the reason on top and with what was typed."""
        return lambda handler: self._add("POST", path, handler, again=again, writes=True)

    def query(self, path: str) -> Callable[[Handler], Handler]:
        """A form that only reads. It is posted so that its words stay out of addresses."""
        return lambda handler: self._add("POST", path, handler)

    def public(
        self, method: str, path: str
    ) -> Callable[[Callable[[PublicVisit], Response]], Callable[[PublicVisit], Response]]:
        """For those who have no session."""
        return lambda handler: self._add(method, path, handler, is_public=True, writes=method == "POST")

    def _add(self, method: str, path: str, handler: H, **options: Any) -> H:
        self.append(Route(method, path, handler, **options))
        return handler
