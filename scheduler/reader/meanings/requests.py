"""Ways of asking for a reminder."""

import re
from typing import NamedTuple


class Request(NamedTuple):
    addressee: str | None = None
    kept: bool = False  # The words are part of the reminder: "wake me up".
    noun: bool = False  # "a reminder"
    weak: bool = False  # A request only at the head of a clause, and with a time: "at 8, tell me the news".
    to_another: bool = False  # A name follows: "remind Dad".
    alarm: bool = False
    nudges: bool = False
    repeats: bool = False
    habit: bool = False  # The verb itself asks for more than once: "напоминай".
    needs_closing: bool = False  # A request only if a closing follows: "*kannst du mich* an Milch erinnern".
    closed_by: frozenset[str] = frozenset()  # Words that do as its closing, and stay in the text: "wecken".


# A closing means this if it is a particle of the verb that sets a reminder: "stell einen Wecker *ein*".
# It means a Request if it can also ask by itself: "morgen an die Miete *erinnern*".
PARTICLE = "particle"
SPEAKER, GROUP, EVERYONE = Request(), Request("us"), Request("everyone")
ME = "@me"  # the speaker, among others. No username is so short.


def for_handles(names: str) -> Request:
    return Request(" ".join(re.findall(r"@\w+", names, re.ASCII)))
