"""Groups time pieces into mentions of a time, and notes how each is tied into the sentence."""

from dataclasses import dataclass
from itertools import takewhile

from scheduler.reader.parsing.requests import Ask
from scheduler.reader.parsing.scanning import Piece
from scheduler.reader.parsing.sifting import meaningful
from scheduler.reader.parsing.tokens import POSSESSIVE
from scheduler.reader.slots import DATE, LIMITS, REPEAT, TIME, When, clash, has
from scheduler.reader.word_classes import WordClasses

_NEAR_DAY = frozenset({"offset", "which"})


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
    for role, start, end, when in meaningful(keys, pieces, asks, words):
        if mentions and role == "time" and _continues(mentions[-1], start, when, keys, words):
            mentions[-1].end, mentions[-1].when = end, mentions[-1].when | when
        else:
            mentions.append(Mention(start, end, when, event=role == "event"))
    previous, led = None, When()
    for mention in mentions:
        leads = any(ask.head < mention.end <= ask.start for ask in asks)
        is_attribute = mention.start not in (0, *openings) and _is_attribute(mention, keys, words)
        is_title = mention.start in openings and _is_title(mention, mentions, keys, words)
        mention.describes = not leads and (is_attribute or is_title or _describes(mention, keys, words))
        # An event goes with the time beside it: "on Friday when I get home".
        beside: list[int] = (
            [previous.end] if previous and previous.own and (previous.event or mention.event) else []
        )
        follows = not mention.describes and any(
            touching(keys, end, mention.start, words) for end in openings + beside
        )
        mention.own = leads or follows or _precedes_task(mention, keys, asks, words)
        is_purpose = _says_what_for(mention.start, mention.when, keys, words)
        mention.aside = mention.describes or (
            not mention.own and (is_purpose or _is_object(mention, keys, words))
        )
        if words.time_leads and leads:
            led |= mention.when
        elif has(led, TIME | DATE | REPEAT) and _is_the_tasks(mention, led, keys):
            mention.own, mention.aside = False, True
        previous = mention
    return mentions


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
    """It begins the task's name if one day follows: "*weekly* shop tomorrow", "*the 2nd* key today"."""
    last, after = keys[mention.end - 1], keys[mention.end]
    if not after.isalpha() or after in words.pauses:
        return False
    verbs = words.linking_verbs - words.subordinators  # It does repeat in "weekly class *starts* tomorrow".
    later = (m for m in mentions if m.start > mention.end and keys[m.start - 1] not in verbs)
    days = [m.when for m in later if has(m.when, DATE) and not m.event]
    if last == "#th":
        return keys[mention.start] in words.definite and any(has(day, _NEAR_DAY) for day in days)
    if mention.end - mention.start > 1 or last not in words.adjectives:
        return False
    if last in words.mere_adjectives:
        return bool(days)
    is_an_adverb = keys[mention.start - 1] in words.speakers or "step" in mention.when
    return not is_an_adverb and any(has(day, _NEAR_DAY) and not has(day, REPEAT) for day in days)


def _is_object(mention: Mention, keys: list[str], words: WordClasses) -> bool:
    """As in "at 11 to confirm *Thursday*", unlike "to confirm *on Thursday*"."""
    is_bare_day = mention.when.keys() <= DATE and keys[mention.start] not in words.links
    return is_bare_day and keys[mention.start - 1] in words.plannings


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
