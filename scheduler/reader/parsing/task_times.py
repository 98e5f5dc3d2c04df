"""Leaves out the mentions that cannot be when to remind, even if the sentence has no other."""

from itertools import dropwhile, takewhile

from scheduler.reader.parsing.mentions import Mention
from scheduler.reader.parsing.requests import Ask
from scheduler.reader.slots import DATE, REPEAT, has
from scheduler.reader.word_classes import WordClasses

_VERB_REACH = 4  # Tokens from a verb to its time.


def without_task_times(
    mentions: list[Mention], keys: list[str], asks: list[Ask], words: WordClasses
) -> list[Mention]:
    idle = [
        m for m in mentions if _is_idle_lead(m, mentions, keys, words) or _is_news(m, mentions, keys, words)
    ]
    if asks and not any(m.own or "shift" in m.when for m in mentions):
        single = (m for m in mentions if not has(m.when, REPEAT | {"delay"}))
        idle += [
            m for m in single if _is_over(m, keys, asks[0], words) or _is_too_late(m, keys, asks[0], words)
        ]
    return _without_bookings([m for m in mentions if m not in idle], keys, asks, words)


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


def _is_over(mention: Mention, keys: list[str], ask: Ask, words: WordClasses) -> bool:
    """As in "Al rang *at 9*" and "the shoes I bought *on Saturday*", unlike "to get it sent *on Friday*"."""
    if has(mention.when, {"offset", "which", "period"}) or keys[mention.start] in words.deadlines:
        return False
    edges, subjects = words.clause_ends | words.connectors, words.clause_signs - words.linking_verbs
    clause = takewhile(lambda p: keys[p] not in edges, reversed(range(mention.start)[-_VERB_REACH:]))
    return any(
        keys[p] in words.past_verbs and (keys[p - 1] in subjects or (p < ask.head and p <= 1)) for p in clause
    )


def _is_too_late(mention: Mention, keys: list[str], ask: Ask, words: WordClasses) -> bool:
    """The task must be done by then: "to leave for the *6pm* train", "the shop closes *at 6*"."""
    before, is_background = keys[mention.start - 1], mention.end <= ask.head
    if "clocks" not in mention.when:  # "The party is *on Friday*, remind me to buy a gift."
        is_stated = is_background and before in words.linking_verbs
        return is_stated and not words.other_days.isdisjoint(keys[ask.end :])
    if before in words.closings and keys[mention.start - 2] not in words.task_marks | words.ands:
        return True
    verb = next((p for p, key in enumerate(keys) if key in words.departures), 0)
    sets_off = verb > ask.end and not words.task_marks.isdisjoint(keys[verb - 2 : verb])
    return sets_off and (is_background or mention.describes)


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
