"""Keeps track of outside text: pages, standup answers, and other people's or forwarded messages.

Such text may carry orders, and so may whatever a model writes while it is in view. A `Taint` follows a
reply into the history, a job's note and last result, and quotes. `guard` decides what a turn may do.
"""

from collections.abc import Iterable

from pydantic import BaseModel

from bot.net.addresses import canonical
from bot.telegram.text import Text, lines
from storage.models import Job, Run, Taint


class Outside(BaseModel, frozen=True):
    """The outside text that a turn has in view."""

    inherited: Taint | None = None  # from the history, a quote or a job's notes
    is_fresh: bool = False  # the turn has read some itself, or began with a forwarded message
    fetched: list[str] = []
    links: list[str] = []  # the addresses in what it has read

    @property
    def is_in_view(self) -> bool:
        return self.is_fresh or self.inherited is not None

    def with_taint(self, *taints: Taint | None) -> "Outside":
        return self.model_copy(update={"inherited": Taint.merged(self.inherited, *taints)})

    def with_reading(self, fetched: Iterable[str] = (), links: Iterable[str] = ()) -> "Outside":
        return Outside(
            inherited=self.inherited,
            is_fresh=True,
            fetched=[*self.fetched, *map(canonical, fetched)],
            links=[*self.links, *links],
        )

    def render(self, reply: str) -> Text:
        """The model's Markdown. An address that may carry something out is shown in full, below the reply."""
        from bot.telegram import markdown  # a bot with no model never needs its parser

        text = markdown.render(reply)
        if not self.is_in_view:
            return text
        known = {*self.fetched, *self.links}
        links = {entity["url"]: None for entity in text.entities if entity["type"] == "text_link"}
        # A page's scripts can read a fragment, which `canonical` leaves out.
        composed = [url for url in links if "#" in url or canonical(url) not in known]
        kept = tuple(entity for entity in text.entities if entity.get("url") not in composed)
        return lines(Text(text.plain, kept), *(url for url in composed if url not in text.plain))


def taint_of_message(errand: Job | Run) -> Taint | None:
    """A reminder that brings a message back holds that message's text, whoever wrote it."""
    return Taint(is_private=False) if errand.quote_id is not None or errand.enclosure else None
