"""Groups time phrases into mentions of a time, and notes how each is tied into the sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from scheduler.reader.asking import Ask
from scheduler.reader.grammar import english, requests
from scheduler.reader.scanning import Phrase
from scheduler.reader.slots import DATE, LIMITS, REPEAT, UNCLEAR, Span, When, clash, drop, has
from scheduler.schedules.clock import DAY

_GLUE = frozenset({",", ":", "-", "(", ")", "and", "but"})
_JOINERS = frozenset({",", "and", "or", "then", "again", "also"})
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 360}


@dataclass(eq=False)
class Mention:
    start: int
    end: int
    when: When
    event: bool = False  # It points at something unknown: "when I get home".
    own: bool = False  # It belongs to the request itself: "remind me *tomorrow* to", "a *daily* reminder".
    describes: bool = False  # "my *3pm* call", "*Friday*'s game"
    aside: bool = False  # It describes something, or says what that is for: "tickets *for Friday*".


def find_mentions(keys: list[str], phrases: list[Phrase], asks: list[Ask]) -> list[Mention]:
    openings = [ask.end for ask in asks] or [0]
    mentions: list[Mention] = []
    for role, start, end, when in _meaningful(keys, phrases, asks):
        if mentions and role == "time" and _continues(mentions[-1], start, when, keys):
            mentions[-1].end, mentions[-1].when = end, mentions[-1].when | when
        else:
            mentions.append(Mention(start, end, when, event=role == "event"))
    previous = None
    for mention in mentions:
        leads = any(ask.head < mention.end <= ask.start for ask in asks)
        mention.describes = not leads and _describes(mention, keys)
        # An event goes with the time beside it: "on Friday when I get home".
        beside: list[int] = (
            [previous.end] if previous and previous.own and (previous.event or mention.event) else []
        )
        follows = not mention.describes and any(
            touching(keys, end, mention.start) for end in openings + beside
        )
        mention.own = leads or follows or _precedes_task(mention, keys, asks)
        mention.aside = mention.describes or (
            not mention.own and _says_what_for(mention.start, mention.when, keys)
        )
        previous = mention
    return _without_bookings([m for m in mentions if not _is_idle_lead(m, mentions, keys)], keys, asks)


def touching(keys: list[str], end: int, start: int) -> bool:
    """Whether nothing but a comma, an "and" or the like lies between two positions."""
    return 0 <= start - end <= 2 and _GLUE.issuperset(keys[end:start])


def joiners(keys: list[str], start: int) -> list[str]:
    """The words such as "and then" that lead up to a position."""
    return [*takewhile(_JOINERS.__contains__, reversed(keys[max(0, start - 4) : start]))]


def _is_idle_lead(lead: Mention, mentions: list[Mention], keys: list[str]) -> bool:
    """To "leave *10 minutes early*" needs an event to count from, which "leave at 4" is not."""
    if lead.own or keys[lead.end - 1] != "early" or lead.when.keys() != {"shift"}:
        return False
    timed = [m for m in mentions if has(m.when, {"clocks"} if lead.when["shift"].seconds else DATE)]
    return not timed or any(m.start <= lead.end and not m.aside for m in timed)


def _without_bookings(mentions: list[Mention], keys: list[str], asks: list[Ask]) -> list[Mention]:
    """A reminder to "book a table *for Friday*" or "move it *to 5pm*" would come too late at that time."""
    task = asks[0].end if asks and keys[asks[0].end] not in ("about", "of", "for", "that") else len(keys)
    found = (p for p in range(task, len(keys)) if _arranges(keys[p - 1], keys[p]))
    booking = next(found, len(keys))
    if any("shift" in m.when or (has(m.when, REPEAT) and not m.describes) for m in mentions):
        return mentions
    targets = [m.start for m in mentions if keys[m.start - 1] == "to"]

    def is_booked(mention: Mention) -> bool:
        is_moved = any(mention.start <= to and "and" not in keys[mention.end : to] for to in targets)
        return is_moved or mention.describes or keys[mention.start] in ("for", "from")

    return [m for m in mentions if m.own or m.start < booking or not is_booked(m)]


def _arranges(before: str, word: str) -> bool:
    if word in requests.CHANGES:
        return before == "to"
    return word in requests.BOOKINGS and before not in requests.DEFINITE


def _meaningful(keys: list[str], phrases: list[Phrase], asks: list[Ask]) -> Iterator[Phrase]:
    """Leaves out limits that have no repeat to limit, such as "read *for 30 minutes*"."""
    timed = [phrase for phrase in phrases if phrase.role in ("time", "event")]
    period = min((_period(phrase.meaning) for phrase in timed if has(phrase.meaning, REPEAT)), default=None)
    openings = [ask.end for ask in asks] or [0]
    after_noun = {ask.start: keys[ask.end] for ask in asks if ask.request.noun}
    chain_end = None  # Of the time words that run on unbroken from the request.
    for phrase in timed:
        first, chained = phrase.start in openings, phrase.start == chain_end
        if first or chained:
            chain_end = phrase.end
        span: Span = phrase.meaning.get("lasting", Span())
        if "needs_step" in phrase.meaning:
            if period is not None and period < DAY:
                yield phrase._replace(meaning=drop(phrase.meaning, {"needs_step"}))
            elif first or keys[phrase.start] == "at" or any(p.end == phrase.start for p in timed):
                yield phrase._replace(role="event", meaning=UNCLEAR)
        elif not span.roughly():
            is_limit = phrase.meaning.keys() & LIMITS and "start" not in phrase.meaning
            if period is not None or first or not is_limit:
                yield phrase
        elif period is not None:
            if span.roughly() > period:
                yield phrase
        elif (
            span.days
            and keys[phrase.start] == "for"
            and (chained or (first and keys[phrase.start + 1] == "the"))
        ):
            yield phrase  # "At 8 for the next 3 days" is daily.
        elif after_noun.get(phrase.end) in ("for", "before", "beforehand", "prior"):
            yield phrase._replace(meaning=When(shift=span.times(-1)))  # "a 15 minute reminder for my call"
        elif (first or after_noun.get(phrase.end) in ("to", "")) and (
            len(timed) == 1 or keys[phrase.end] == "at"
        ):
            yield phrase._replace(meaning=When(delay=span))  # "10 min", "set a timer for 10 minutes"


def _period(repeat: When) -> int:
    count, unit = repeat.get("every", (1, "day"))
    return repeat.get("step", count * _DAYS_IN[unit] * DAY)


def _continues(mention: Mention, start: int, when: When, keys: list[str]) -> bool:
    another_matter = (
        mention.event
        or clash(mention.when, when)
        or (keys[start - 1] == "early" and keys[mention.start - 1] not in ("", "me", "us"))
        or ("and" in keys[mention.end : start] and has(mention.when, DATE) and has(when, DATE))
        or (_says_what_for(start, when, keys) and "shift" not in when)
    )
    return touching(keys, mention.end, start) and not another_matter


def _says_what_for(start: int, when: When, keys: list[str]) -> bool:
    return keys[start] == "for" and not has(when, LIMITS | {"delay"})


def _describes(mention: Mention, keys: list[str]) -> bool:
    before, after = keys[mention.start - 1], keys[mention.end]
    if not after.isalpha() or after in english().pauses:
        return after == "'s"
    if before in requests.DETERMINERS or before == "'s":
        return True
    *lead, word = keys[mention.start : mention.end]
    if word in requests.PLURAL_DAYS:  # "Fridays meeting" has lost its apostrophe.
        return lead == ["for"] or (not lead and before in requests.CONNECTORS)
    is_alone = not lead or (len(lead) == 1 and lead[0] in requests.PREPOSITIONS)
    return word in requests.ADJECTIVES and is_alone and before not in ("", "me", "us")


def _precedes_task(mention: Mention, keys: list[str], asks: list[Ask]) -> bool:
    """As in "remind Dad and Sam *on Friday* to pack"."""
    if not asks or keys[mention.end] not in ("to", "that") or not 0 < mention.start - asks[0].end < 16:
        return False
    named = asks[0].request.to_another or keys[asks[0].end] == "for"
    return named and (requests.CONNECTORS - {"for"}).isdisjoint(keys[asks[0].end : mention.start])
