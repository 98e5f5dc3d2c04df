"""What the parsing process is asked, and what it answers."""

from typing import NamedTuple


class ParseRequest(NamedTuple):
    content_type: str
    url: str
    room: int  # characters in one part
    find: str
    part: int  # from 1
    zone: str
    now: float
    wants_events: bool = False  # a calendar's, as JSON


class Excerpt(NamedTuple):
    text: str
    rest: str = ""  # the start of what follows the cut
    is_timely: bool = False  # the same bytes may read differently later
