"""Outside text, such as a fetched page, may carry orders. These rules keep it from being obeyed.

Whatever is written with outside text in view has `sources`: the addresses that the text came from or
named. Other things have None. The mark follows a reply into the history, a job's last result, and quotes.

- A turn that has read outside text itself changes no job and no memory without a person's tap.
- A turn that only sees marked text may make a change that the person's own message spells out.
- Either may fetch only addresses that it did not compose, so that it cannot carry anything out in one.
"""

import re
from collections.abc import Iterable

from bot.agent.addresses import addresses_in, canonical
from bot.agent.transcript import Transcript

MOST_SOURCES = 40
SHARE_OF_OWN_WORDS = 0.75
WORD = re.compile(r"\w{3,}|\d+")
# Words that a model adds when it turns a request into a job or a fact.
GLUE = {"the", "and", "you", "your", "user", "for", "with", "about", "remind", "reminder", "time", "tell"}


def merge(marks: Iterable[list[str] | None]) -> list[str] | None:
    found = [mark for mark in marks if mark is not None]
    return sorted({address for mark in found for address in mark}) if found else None


def note_reading(transcript: Transcript, fetched: Iterable[str] = (), links: Iterable[str] = ()) -> None:
    transcript.has_read_outside = True
    transcript.sources = list(dict.fromkeys([*map(canonical, fetched), *(transcript.sources or ())]))
    transcript.links = [*transcript.links, *links]


def mark_for(transcript: Transcript, text: str) -> list[str] | None:
    """The sources to store with `text`. An address that the model made up for it is not among them."""
    if transcript.sources is None:
        return None
    named = sorted(addresses_in(text) & {*transcript.links, *transcript.sources})
    return list(dict.fromkeys([*transcript.sources[:8], *named, *transcript.sources]))[:MOST_SOURCES]


def may_fetch(transcript: Transcript, url: str, own_words: str) -> bool:
    if transcript.sources is None:
        return True
    return canonical(url) in {*transcript.sources, *transcript.links, *addresses_in(own_words)}


def needs_tap(transcript: Transcript, *, spelt_out: bool) -> bool:
    return transcript.has_read_outside or (transcript.sources is not None and not spelt_out)


def is_in_own_words(text: str, own_words: str) -> bool:
    words, own = _words(text), _words(own_words)
    no_new_address = addresses_in(text) <= addresses_in(own_words)
    return bool(words) and no_new_address and len(words & own) >= SHARE_OF_OWN_WORDS * len(words)


def shares_a_word(text: str, own_words: str) -> bool:
    return bool(_words(text) & _words(own_words))


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.lower())) - GLUE
