"""Groups time pieces into mentions of a time, and notes how each is tied into the sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from scheduler.reader.parsing.requests import Ask
from scheduler.reader.parsing.scanning import Piece
from scheduler.reader.parsing.tokens import POSSESSIVE
from scheduler.reader.slots import DATE, LIMITS, REPEAT, TIME, UNCLEAR, Span, When, clash, drop, has
from scheduler.reader.word_classes import WordClasses
from scheduler.schedules.units import DAY

_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 360}  # As `Span.roughly` counts them.


@dataclass(eq=False)
class Mention:
    start: int
    end: int
    when: When
    event: bool = False  # It points at something unknown: "when I get home".
    own: bool = False  # It belongs to the request itself: "remind me *tomorrow* to", "a *daily* reminder".
    describes: bool = False  # "my *3pm* call", "*Friday*'s game"
    aside: bool = False  # It describes something, or says what that is for: "tickets *for Friday*".


def find_mentions(keys: list[str], pieces: list[Piece], asks: list[Ask], words: WordClasses) -> list[Mention]:
    openings = [ask.end for ask in asks] or [0]
    mentions: list[Mention] = []
    for role, start, end, when in _meaningful(keys, pieces, asks, words):
        if mentions and role == "time" and _continues(mentions[-1], start, when, keys, words):
            mentions[-1].end, mentions[-1].when = end, mentions[-1].when | when
        else:
            mentions.append(Mention(start, end, when, event=role == "event"))
    previous, led = None, When()
    for mention in mentions:
        leads = any(ask.head < mention.end <= ask.start for ask in asks)
        is_attribute = mention.start not in (0, *openings) and _is_attribute(mention, keys, words)
        is_title = mention.start == 0 and _is_title(mention, mentions, keys, words)
        mention.describes = not leads and (is_attribute or is_title or _describes(mention, keys, words))
        # An event goes with the time beside it: "on Friday when I get home".
        beside: list[int] = (
            [previous.end] if previous and previous.own and (previous.event or mention.event) else []
        )
        follows = not mention.describes and any(
            touching(keys, end, mention.start, words) for end in openings + beside
        )
        mention.own = leads or follows or _precedes_task(mention, keys, asks, words)
        mention.aside = mention.describes or (
            not mention.own and _says_what_for(mention.start, mention.when, keys, words)
        )
        if words.time_leads and leads:
            led |= mention.when
        elif has(led, TIME | DATE | REPEAT) and _is_the_tasks(mention, led, keys):
            mention.own, mention.aside = False, True
        previous = mention
    idle = [
        m for m in mentions if _is_idle_lead(m, mentions, keys, words) or _is_news(m, mentions, keys, words)
    ]
    return _without_bookings([m for m in mentions if m not in idle], keys, asks, words)


def touching(keys: list[str], end: int, start: int, words: WordClasses) -> bool:
    """Whether nothing but a comma, an "and" or the like lies between two positions."""
    return 0 <= start - end <= 2 and words.glue.issuperset(keys[end:start])


def joiners(keys: list[str], start: int, words: WordClasses) -> list[str]:
    """The words such as "and then" that lead up to a position."""
    return [*takewhile(words.joiners.__contains__, reversed(keys[max(0, start - 4) : start]))]


def _is_the_tasks(mention: Mention, led: When, keys: list[str]) -> bool:
    """The request has a time before it, and a time after it can only fill that in: 今晚提醒我*明天*带伞."""
    if mention.event or "shift" in led or has(mention.when, LIMITS | {"shift", "nudge"}):
        return False
    if not mention.own:
        return keys[mention.end].isalpha() and not has(mention.when, TIME | REPEAT)
    if keys[mention.start - 1] == "," and not keys[mention.end].isalpha() and has(mention.when, TIME):
        return False  # It stands alone, and describes nothing: 每天7点叫我，*周末8点半*.
    has_day = has(led, DATE - {"period", "month", "year"}) or (has(led, REPEAT) and "offset" in mention.when)
    is_out_of_order = (
        has(led, TIME) and not has(led, REPEAT) and keys[mention.end].isalpha()
    )  # Days come first.
    return clash(led, mention.when) or ((has_day or is_out_of_order) and has(mention.when, DATE))


def _is_idle_lead(lead: Mention, mentions: list[Mention], keys: list[str], words: WordClasses) -> bool:
    """To "leave *10 minutes early*" needs an event to count from, which "leave at 4" is not."""
    if lead.own or keys[lead.end - 1] not in words.earlies or lead.when.keys() != {"shift"}:
        return False
    timed = [m for m in mentions if has(m.when, {"clocks"} if lead.when["shift"].seconds else DATE)]
    return not timed or any(m.start <= lead.end and not m.aside for m in timed)


def _is_news(mention: Mention, mentions: list[Mention], keys: list[str], words: WordClasses) -> bool:
    """A reminder to "tell Al the party is *on Friday*" would come too late then."""
    if keys[mention.start - 1] not in words.linking_verbs or any("shift" in m.when for m in mentions):
        return False
    task = {*dropwhile(lambda key: key not in words.task_marks, keys[: mention.start])}
    return bool(task & words.tellings) and not task & words.question_words.union(words.whens)


def _without_bookings(
    mentions: list[Mention], keys: list[str], asks: list[Ask], words: WordClasses
) -> list[Mention]:
    """A reminder to "book a table *for Friday*" or "move it *to 5pm*" would come too late at that time."""
    task = asks[0].end if asks and keys[asks[0].end] not in words.connectors - words.task_marks else len(keys)
    found = (p for p in range(task, len(keys)) if _arranges(keys[p - 1], keys[p], words))
    booking = next(found, len(keys))
    if any("shift" in m.when or (has(m.when, REPEAT) and not m.describes) for m in mentions):
        return mentions
    targets = [m.start for m in mentions if keys[m.start - 1] in words.destinations]

    def is_booked(mention: Mention) -> bool:
        is_moved = any(
            mention.start <= to and words.ands.isdisjoint(keys[mention.end : to]) for to in targets
        )
        return is_moved or mention.describes or keys[mention.start] in words.purposes | words.origins

    return [m for m in mentions if m.own or m.start < booking or not is_booked(m)]


def _arranges(before: str, word: str, words: WordClasses) -> bool:
    if word in words.changes:
        return before in words.task_marks
    return word in words.bookings and before not in words.definite


def _meaningful(keys: list[str], pieces: list[Piece], asks: list[Ask], words: WordClasses) -> Iterator[Piece]:
    """Leaves out limits that have no repeat to limit, such as "read *for 30 minutes*"."""
    timed = _settled([piece for piece in pieces if piece.role in ("time", "event")])
    period = min((_period(piece.meaning) for piece in timed if has(piece.meaning, REPEAT)), default=None)
    openings = [ask.end for ask in asks] or [0]
    after_noun = {ask.start: keys[ask.end] for ask in asks if ask.request.noun}
    led = [ask.start for ask in asks if words.time_leads]
    has_time = any(has(piece.meaning, TIME) for piece in timed)
    has_start = any("start" in piece.meaning for piece in timed)
    chain_end = None  # Of the time words that run on unbroken from the request.
    for piece in timed:
        first, chained = piece.start in openings, piece.start == chain_end
        if first or chained:
            chain_end = piece.end
        if origin := _origin_of_length(piece, keys, words):
            if period is not None or (chained and has_time and not after_noun):
                piece = piece._replace(meaning=_as_limits(piece.meaning))
            elif "shift" in piece.meaning and not after_noun and all(p.start not in openings for p in timed):
                piece = piece._replace(start=origin, meaning=drop(piece.meaning, {"shift"}))
        span: Span = piece.meaning.get("lasting", Span())
        if "needs_step" in piece.meaning:
            if period is not None and period < DAY:
                yield piece._replace(meaning=drop(piece.meaning, {"needs_step"}))
            elif first or keys[piece.start] in words.clock_marks or any(p.end == piece.start for p in timed):
                yield piece._replace(role="event", meaning=UNCLEAR)
        elif period is None and keys[piece.start] in words.deadlines and _is_deadline(piece, timed):
            if first or chained or not _is_bare_number(keys[piece.start + 1 : piece.end], words):
                yield piece._replace(meaning=piece.meaning["until"])
        elif not span.roughly():
            is_limit = piece.meaning.keys() & LIMITS and "start" not in piece.meaning
            if period is not None or first or not is_limit or _makes_daily(piece, timed):
                yield piece
        elif period is not None:
            if span.roughly() > period:
                yield piece
        elif (
            span.days
            and keys[piece.start] in words.purposes
            and (chained or (first and (keys[piece.start + 1] in words.definite or has_start)))
        ):
            yield piece  # "At 8 for the next 3 days" is daily.
        elif span.days and has_time and _is_course(piece, timed, keys, words, leads=first or chained):
            yield piece
        elif after_noun.get(piece.end) in words.before_events:
            yield piece._replace(meaning=When(shift=span.times(-1)))  # "a 15 minute reminder for my call"
        elif (first or piece.end in led or after_noun.get(piece.end) in words.task_marks | {""}) and (
            len(timed) == 1 or keys[piece.end] in words.clock_marks
        ):
            yield piece._replace(meaning=When(delay=span))  # "10 min", "set a timer for 10 minutes"


def _is_course(
    length: Piece, pieces: list[Piece], keys: list[str], words: WordClasses, *, leads: bool
) -> bool:
    """Whether it makes a time of day daily: "at 8 and 20 to take drops *for 5 days*"."""
    times = max(len(piece.meaning.get(slot, ())) for piece in pieces for slot in ("clocks", "parts"))
    is_dated = any(has(piece.meaning, DATE) for piece in pieces)
    is_beside = any(
        has(p.meaning, TIME | {"start"}) and (p.end == length.start or p.start == length.end) for p in pieces
    )
    is_set_off = keys[length.start - 1] == "," and not is_dated
    is_duration = not words.durations.isdisjoint(keys[length.start : length.end])
    return (times > 1 and not is_dated) or (is_duration and (leads or is_beside or is_set_off))


def _origin_of_length(piece: Piece, keys: list[str], words: WordClasses) -> int | None:
    """The "from" of "for 3 days from Monday". That is a Thursday only as what a reminder is set for."""
    if keys[piece.start] not in words.purposes or not has(piece.meaning, {"shift", "delay"}):
        return None
    return next((p for p in range(piece.start + 1, piece.end) if keys[p] in words.origins), None)


def _as_limits(when: When) -> When:
    if "shift" in when:
        return When(start=drop(when, {"shift"}), lasting=when["shift"])
    return When(lasting=when["delay"])


def _settled(pieces: list[Piece]) -> list[Piece]:
    """Of a piece's readings, takes the one that fits the rest: 10.11 is a date beside a time of day."""

    def fits(option: When, piece: Piece) -> bool:
        rest = When()
        for other in pieces:
            rest |= other.meaning if other is not piece and other.role == "time" else When()
        is_yearly = rest.get("every", (1, "day"))[1] == "year"
        if "delay" in option:
            return not has(rest, TIME | DATE | REPEAT)
        if "clocks" in option:
            return not has(rest, {"clocks", "hours"}) and (has(rest, DATE) or not is_yearly)
        return is_yearly or "year" in option or not has(rest, (DATE - {"year"}) | REPEAT)

    def settled(piece: Piece) -> Piece:
        options = () if "both" in piece.meaning else piece.meaning.get("either", ())
        fitting = [option for option in options if fits(option, piece)]
        if options and "shift" in options[-1]:  # "An hour later" than a time just named, or else than now.
            follows_clock = any(
                p.end <= piece.start and p.role == "time" and "clocks" in p.meaning for p in pieces
            )
            fitting = [options[-1 if follows_clock else 0]]
        return piece._replace(meaning=fitting[0]) if len(fitting) == 1 else piece

    return [*map(settled, pieces)]


def _is_deadline(limit: Piece, pieces: list[Piece]) -> bool:
    """One word may be both "until" and "by": "*bis Freitag* den Bericht abgeben"."""
    end = limit.meaning.get("until", When())
    fills = (TIME if has(end, TIME) else frozenset()) | (DATE if has(end, DATE) else frozenset())
    is_open = bool(fills) and not any(has(piece.meaning, fills) for piece in pieces)
    return is_open and limit.meaning.keys() == {"until"} and not _makes_daily(limit, pieces)


def _is_bare_number(keys: list[str], words: WordClasses) -> bool:
    """Within a task, that is as likely an amount as an hour: "посчитать до *10*"."""
    return len(keys) == 1 and (keys[0] == "#" or keys[0] in words.numbers)


def _makes_daily(limit: Piece, pieces: list[Piece]) -> bool:
    """As in "at 8 *until Friday*" and "at 8 *except weekends*"."""
    limits_days = "without" in limit.meaning or has(limit.meaning.get("until", When()), DATE)
    follows_time = any(0 <= limit.start - p.end <= 1 and has(p.meaning, TIME) for p in pieces)
    return limits_days and follows_time and not any(has(piece.meaning, DATE) for piece in pieces)


def _period(repeat: When) -> int:
    count, unit = repeat.get("every", (1, "week" if len(repeat.get("weekdays", ())) == 1 else "day"))
    return repeat.get("step", count * _DAYS_IN[unit] * DAY)


def _continues(mention: Mention, start: int, when: When, keys: list[str], words: WordClasses) -> bool:
    another_matter = (
        mention.event
        or clash(mention.when, when)
        or (keys[start - 1] in words.earlies and keys[mention.start - 1] not in words.speakers | {""})
        or (
            not words.ands.isdisjoint(keys[mention.end : start])
            and has(mention.when, DATE)
            and has(when, DATE)
        )
        or (
            "shift" in when
            and has(mention.when, TIME | DATE)
            and not words.ands.isdisjoint(keys[mention.end : start])
        )
        or (_says_what_for(start, when, keys, words) and "shift" not in when)
    )
    return touching(keys, mention.end, start, words) and not another_matter


def _says_what_for(start: int, when: When, keys: list[str], words: WordClasses) -> bool:
    is_for = keys[start] in words.purposes and not has(when, LIMITS | {"delay"})
    return is_for and not _follows_setting_verb(start, keys, words)


def _follows_setting_verb(position: int, keys: list[str], words: WordClasses) -> bool:
    """Nothing but that verb or a "please" comes before: "erstelle *für Montag* einen Termin"."""
    return 0 < position <= 3 and (words.polite_words | words.setting_verbs | words.particles).issuperset(
        keys[:position]
    )


def _is_attribute(mention: Mention, keys: list[str], words: WordClasses) -> bool:
    """As in "la reunión *de las 3*", unlike "llamar *de 9 a 5*"."""
    when, opening = mention.when, keys[mention.start : mention.start + 2]
    if opening[0] not in words.attributives or has(when, REPEAT | LIMITS | {"delay", "shift"}):
        return False
    if next(iter(when), "") == "parts":  # "la pastilla *de la noche*", unlike "correr *de noche*"
        return not words.definite.isdisjoint(opening)
    return has(when, DATE | {"clocks"})


def _is_title(mention: Mention, mentions: list[Mention], keys: list[str], words: WordClasses) -> bool:
    """As in "*Weekly* report due tomorrow", unlike "*Weekly* report on Friday"."""
    is_adjective = mention.end == 1 and keys[0] in words.adjectives and keys[1] not in words.pauses
    return is_adjective and any(
        "offset" in m.when and keys[m.start - 1] in words.subordinators for m in mentions
    )


def _describes(mention: Mention, keys: list[str], words: WordClasses) -> bool:
    before, after = keys[mention.start - 1], keys[mention.end]
    if not after.isalpha() or after in words.pauses:
        return after == POSSESSIVE
    is_set = before in words.indefinites and _follows_setting_verb(mention.start - 1, keys, words)
    if before in words.determiners or before == POSSESSIVE:
        return not is_set or words.entries.isdisjoint(keys[mention.end : mention.end + 3])
    *lead, word = keys[mention.start : mention.end]
    if word in words.plural_days:  # "Fridays meeting" has lost its apostrophe.
        return (len(lead) == 1 and lead[0] in words.purposes) or (not lead and before in words.connectors)
    if is_set:
        return False
    is_alone = not lead or (len(lead) == 1 and lead[0] in words.prepositions)
    return word in words.adjectives and is_alone and before not in words.speakers | {""}


def _precedes_task(mention: Mention, keys: list[str], asks: list[Ask], words: WordClasses) -> bool:
    """As in "remind Dad and Sam *on Friday* to pack"."""
    if (
        not asks
        or keys[mention.end] not in words.task_marks | words.statement_marks
        or not 0 < mention.start - asks[0].end < 16
    ):
        return False
    named = asks[0].request.to_another or keys[asks[0].end] in words.purposes
    return named and (words.connectors - words.purposes).isdisjoint(keys[asks[0].end : mention.start])
