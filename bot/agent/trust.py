"""Outside text, such as a fetched page, may carry orders. These rules keep it from being obeyed.

Whatever is written with outside text in view is marked with `sources`: the addresses that the text came
from or named. Other things have None. The mark follows a reply into the history, a job's note and last
result, and quotes.

- A turn that has read outside text itself changes no job and no memory without a person's tap.
- A turn that only sees marked text may make a change that the person's own message spells out: see `intent`.
- Either may fetch only addresses that it did not compose, so that it cannot carry anything out in one.
"""

from collections.abc import Iterable

from bot.agent.transcript import Outside, Transcript
from bot.net.addresses import addresses_in, canonical
from storage.models import Job, Run

MOST_SOURCES = 40
MOST_FETCHES = 6

Mark = list[str] | None


def merge(marks: Iterable[Mark]) -> Mark:
    found = [mark for mark in marks if mark is not None]
    return list(dict.fromkeys(address for mark in found for address in mark)) if found else None


def mark_of_message(errand: Job | Run) -> Mark:
    """A reminder that brings a message back holds that message's text, whoever wrote it."""
    return [] if errand.quote_id else None


def note_marked(transcript: Transcript, *marks: Mark) -> None:
    inherited = merge([transcript.outside.inherited, *marks])
    transcript.outside = transcript.outside.model_copy(update={"inherited": inherited})


def note_reading(transcript: Transcript, fetched: Iterable[str] = (), links: Iterable[str] = ()) -> None:
    before = transcript.outside
    transcript.outside = Outside(
        inherited=before.inherited,
        is_fresh=True,
        fetched=[*before.fetched, *map(canonical, fetched)],
        links=[*before.links, *links],
    )


def mark_for(outside: Outside, text: str) -> Mark:
    """The sources to store with `text`. An address that the model made up for it is not among them."""
    if not outside.is_in_view:
        return None
    named = sorted(addresses_in(text).intersection(outside.addresses))
    older = outside.inherited or []
    # What a job fetches comes first, so that no number of links can push it out.
    return list(dict.fromkeys([*outside.fetched, *older[:MOST_FETCHES], *named, *older]))[:MOST_SOURCES]


def may_fetch(outside: Outside, url: str, own_words: str) -> bool:
    return not outside.is_in_view or canonical(url) in {*outside.addresses, *addresses_in(own_words)}


def needs_tap(outside: Outside, *, spelt_out: bool) -> bool:
    return outside.is_fresh or (outside.is_in_view and not spelt_out)
