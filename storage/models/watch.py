"""What a task read in a run where it stayed silent. Later runs compare with it before they ask the model."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Version:
    """Tells whether a download has changed, without reading it."""

    url: str  # after redirects
    digest: str
    etag: str = ""
    modified: str = ""


@dataclass(frozen=True)
class Source:
    tool: str
    arguments: str  # JSON
    text: str  # as the model was shown it
    read_at: datetime
    version: Version | None = None
    rest: str = ""  # past the cut


@dataclass(frozen=True)
class Watch:
    basis: str  # a digest of what else the model was told
    sources: tuple[Source, ...]
    until: datetime  # from then on the model looks, whatever the sources say
    counters: tuple[str, ...] = ()  # texts in which the number, written #, does not matter
