"""Decides which mentions of time are the reminder's, and which belong to its task.

"Remind me *on Friday* that the party is *on Sunday*" has one of each. The request's own mention comes first.
Any other may only add what is still missing.
"""

from scheduler.reader.grammar import requests
from scheduler.reader.scanning import Mention
from scheduler.reader.sentence import Sentence
from scheduler.reader.slots import DATE, DOUBT, LIMITS, REPEAT, TIME, When, clash, drop, has, only
from scheduler.wording import HOUR

_EXTRAS = LIMITS | {"nag", "zones"}
_WHOLE = TIME | DATE | REPEAT


def choose(sentence: Sentence) -> tuple[When, list[Mention]]:
    """The reminder's time, and the mentions to take out of its text."""
    own = {mention.start for mention in sentence.own}

    def rank(mention: Mention) -> tuple[bool, bool, bool, bool]:
        return (
            mention.event,
            mention.start not in own,
            "shift" not in mention.when,
            sentence.is_aside(mention),
        )

    when, used, first = When(), [], None
    for mention in sorted(sentence.mentions, key=rank):
        is_own = mention.start in own
        if not is_own and sentence.describes(mention) and has(mention.when, REPEAT):
            continue  # "my weekly report"
        if mention.event:
            added = mention.when if is_own or not own or "until" in mention.when else When()
        elif first is None:
            added = mention.when
        elif "shift" in when:
            added = _from_event(when, mention.when)
        elif first.start in own and not is_own and _is_settled(sentence, first):
            added = _from_task(sentence, when, first, mention)
        else:
            added = _from_equal(sentence, when, first, mention)
        when = when | added if "either" in added or not mention.event else added | when
        if has(added, _WHOLE | {"shift"}) and not first:
            first = mention
        informs = sentence.describes(mention) or ("shift" in when and "nag" not in added)
        if added == mention.when and not mention.event and (is_own or not informs):
            used.append(mention)
    return when | _leaning(sentence), used


def _is_settled(sentence: Sentence, own: Mention) -> bool:
    """Whether the task clearly begins after the request's own mention."""
    after = sentence.keys[own.end]
    return (
        not after.isalpha()
        or after in requests.CONNECTORS
        or own.end <= sentence.asks[0].start
        or after in ("i", "we", "the", "my")
    )


def _from_event(when: When, event: When) -> When:
    """A lead time counts from the event, wherever the sentence names it."""
    counted_from = "clocks" if when["shift"].seconds else "weekdays"
    if clash(only(when, frozenset({counted_from})), event) and "parts" not in event:
        return When(unclear=True)
    added = drop(event, DOUBT - {"either"} | {"shift"})
    if has(when, DATE):
        added = drop(added, DATE | {"either"})
    if "clocks" in when or ("parts" in when and not when["shift"].seconds):
        added = drop(added, TIME)
    return drop(added, set(when))


def _from_task(sentence: Sentence, when: When, own: Mention, mention: Mention) -> When:
    other, added = mention.when, only(mention.when, _EXTRAS)
    if sentence.is_aside(mention) and (sentence.has_task or not has(when, REPEAT)):
        return When()
    if "delay" in when and when["delay"].seconds:
        return only(other, frozenset({"nag"}))
    context = mention.end <= own.start  # "The party is on Friday. Remind me at 5."
    direct = not context and not sentence.subordinate(own, mention)
    repeats = has(when, REPEAT)
    if "shift" in other:
        return (
            other
            if not has(when, TIME if other["shift"].seconds else DATE) and not clash(when, other)
            else When()
        )
    if clash(drop(when, TIME), drop(other, TIME)) or (
        has(when, DATE) and has(other, DATE) and other.get("offset") != when.get("offset", "")
    ):
        return When()  # It is about another day.
    if has(other, REPEAT) and (direct or repeats or not has(when, DATE)):
        added |= only(other, REPEAT | DATE)
    elif has(other, DATE) or "either" in other:
        day = only(other, DATE | {"either"})
        if repeats:
            added |= (
                day if direct or "month" not in other or when.get("every", (1, ""))[1] == "year" else When()
            )
        elif direct or other.get("offset") == 0 or (context and not _later(when, other)):
            added |= day
        elif "either" not in other:
            added["perhaps"] = day
    if "clocks" not in when and not clash(when, other) and (repeats or "parts" not in when):
        early = any(clock.exact and clock.seconds <= 9 * HOUR for clock in other.get("clocks", ()))
        if direct or repeats or early or when.get("offset") == 0:
            added |= only(other, TIME | {"vague", "note"})
    return drop(added, {"zones"}) if "zones" in added and not has(added, TIME) else added


def _from_equal(sentence: Sentence, when: When, first: Mention, mention: Mention) -> When:
    """Neither mention is plainly the reminder's: they join, or one gives way, or the person is asked."""
    other, aside = mention.when, sentence.is_aside(mention)
    subordinate = sentence.subordinate(first, mention)
    two_days = has(when, DATE) and has(other, DATE) and only(when, DATE) != only(other, DATE)
    if "shift" in other:
        return When()
    if clash(when, other) or (two_days and (aside or subordinate or "offset" in when | other)):
        listed = sentence.keys[mention.start - 1] in ("and", "or")
        if not listed and (aside or subordinate or (first in sentence.own and mention not in sentence.own)):
            return When()
        return When(either=(sentence.words_of(first), sentence.words_of(mention)))
    if aside and sentence.has_task and not sentence.is_aside(first):
        if has(other, DATE) and not has(when, REPEAT):
            return When(perhaps=only(other, DATE))
        return other if sentence.describes(mention) and not has(when, TIME) else When()
    return other


def _later(when: When, other: When) -> bool:
    return (
        "clocks" in when
        and "clocks" in other
        and other["clocks"][0].exact
        and when["clocks"] > other["clocks"]
    )


def _leaning(sentence: Sentence) -> When:
    if not requests.MORNING_WORDS.isdisjoint(sentence.keys):
        return When(lean="am")
    return When() if requests.EVENING_WORDS.isdisjoint(sentence.keys) else When(lean="pm")
