"""Unused words that stand straight after or before a time that was read, but for a few small words."""

import re
from itertools import takewhile

from scheduler.reader.parsing.tokens import POSSESSIVE
from scheduler.reader.slots import DATE, LIMITS, REPEAT, When, has
from scheduler.reader.unused.account import BEARING, NOTHING, REACH, TIMES, Account, Is

_CLOCK_FACE = re.compile(r"([01]?\d|2[0-3])([.:]?[0-5]\d)?")


def after(account: Account, position: int) -> range:
    words, start = account.words, account.run_end(position, {Is.LINK})
    key, kind, touches = account.keys[start], account.kinds[start], start == position
    if start - position > REACH:
        return NOTHING
    if kind is Is.SPARE:
        return _spare(account, start, account.run_end(start, {Is.SPARE}))
    if kind is Is.NEGATION:
        return account.ruled_out(start)
    if touches and key in words.destinations:  # "the 13th *to 15th*"
        end = account.run_end(start + 1, {Is.SPARE, Is.NOUN, Is.NUMBER})
        is_range = end > start + 1 and account.keys[start + 1] not in words.names - words.numbers
        return range(start, end) if is_range and not account.describes(end) else NOTHING
    if account.repeats and key in words.conditions:  # "daily *during term*"
        return range(start, account.run_end(start + 1, BEARING | {Is.WORD, Is.LINK}))
    end = account.run_end(start, BEARING)
    is_phrase = end - start > 1 and Is.NOUN in account.kinds[start:end]
    is_tied = is_phrase and (not touches or kind is Is.QUALIFIER)  # "at 9 on *odd days* take pills"
    is_placed = touches or account.keys[start - 1] in words.clock_marks or "step" in account.when
    is_unused = is_tied or not account.describes(end) or (is_placed and may_be_the_hour(account, start))
    return range(start, end) if is_unused else NOTHING


def before(account: Account, position: int) -> range:
    words, end = account.words, account.run_start(position, {Is.LINK})
    kind, links = account.kinds[end - 1], set(account.keys[end:position])
    if not links and account.keys[end - 1] in words.destinations:  # "*ten to* noon"
        start = account.run_start(end - 1, {Is.SPARE, Is.NUMBER})
        start -= account.keys[start - 1] == "#th"
        return range(start, end) if start < end - 1 else NOTHING
    is_asked = kind is Is.USED and "either" in account.when
    is_rival = links & words.ors and kind not in (Is.WORD, Is.EDGE) and not is_asked  # "*5 or* 6pm"
    if is_rival or (links & words.buts and kind in BEARING):  # "all *days but* Sunday"
        return range(end - 1, position)
    if position - end > REACH or links & words.clause_ends:
        return NOTHING
    if kind is Is.NEGATION:
        return range(end - 1, position)
    start = account.run_start(end, {Is.SPARE} if kind is Is.SPARE else BEARING)
    if start == end or (kind is Is.SPARE and not _spare(account, start, end)):
        return NOTHING
    return range(start, end) if _leads_up_to(account, start, end, position) else NOTHING


def _leads_up_to(account: Account, start: int, end: int, time: int) -> bool:
    """Whether a run of time words belongs to the time that follows, and not to the task that it ends."""
    words, keys, kinds = account.words, account.keys, account.kinds
    previous, touches = keys[start - 1], end == time
    is_tied = not words.ties.isdisjoint(keys[end : time + 1])  # "the week *of* 5 May"
    if kinds[start:end] == [Is.QUALIFIER]:  # "*last* Friday", unlike "do it *last* on Friday"
        return (touches and keys[time] not in words.links) or kinds[start - 1] in TIMES
    if kinds[start:end] == [Is.NUMBER]:  # "on *5* at 7pm", unlike "channel *5* at 7pm"
        is_placed = previous in words.prepositions or previous in words.clock_marks
        is_time = is_placed or (touches and may_be_the_hour(account, start))
        is_time |= keys[start].count("#") > 2  # 24.12.27
        return is_tied or kinds[start - 1] is Is.USED or (is_time and previous not in words.purposes)
    if account.is_lone_name(start, end):
        return is_tied and not touches
    if kinds[start - 1 : start + 1] == [Is.WORD, Is.NUMBER] and account.is_lone_name(start + 1, end):
        return is_tied  # "walk *30 minutes* on Sunday"
    is_topic = previous in words.connectors or (
        previous in words.definite and keys[start - 2] in words.connectors
    )
    has_owner = start > 0 and account.sentence.tokens[start - 1].text.endswith(("'s", "’s"))
    has_owner |= previous in words.determiners or previous == POSSESSIVE
    is_owned = has_owner and kinds[start] is not Is.QUALIFIER
    return is_tied or not (is_topic or is_owned)


def may_be_the_hour(account: Account, position: int) -> bool:
    """A number beside a day that has no time: "tomorrow *3* dentist", unlike "tomorrow 3 tickets"."""
    key, words = account.keys[position], account.words
    lacks_time = has(account.when, DATE | REPEAT) and "clocks" not in account.when
    if not lacks_time or account.kinds[position] is not Is.NUMBER or key in words.names:
        return False
    things = takewhile(lambda p: account.kinds[p] in (Is.WORD, Is.NUMBER), (position + 1, position + 2))
    if any(account.keys[thing].endswith(words.plural_endings) for thing in things):
        return False
    return key.isalpha() or bool(_CLOCK_FACE.fullmatch(account.sentence.tokens[position].text))


def _spare(account: Account, start: int, end: int) -> range:
    """A run of whole time phrases, unless they are the task's."""
    sentence, words = account.sentence, account.words
    mentions = [m for m in sentence.mentions if m.start < end and m.end > start]
    if "clocks" not in account.when and any("clocks" in m.when and not m.describes for m in mentions):
        is_the_tasks = False  # "on Saturday *for 9am*"
    elif account.keys[start] in words.purposes or account.keys[end - 1] in words.earlies:
        is_the_tasks = True  # "for 20 minutes", "10 minutes early"
    elif mentions:
        is_the_tasks = all(mention.aside for mention in mentions)
    else:
        meanings = (p.meaning for p in sentence.pieces if p.role == "time" and start <= p.start < end)
        is_the_tasks = all(_is_how_long(meaning, describes=account.describes(end)) for meaning in meanings)
    return NOTHING if is_the_tasks else range(start, end)


def _is_how_long(meaning: When, *, describes: bool) -> bool:
    """As in "study at 5 *until 7pm*" and "a *10 minute* walk"."""
    if "until" in meaning:
        return not has(meaning["until"], DATE)
    return describes and not has(meaning, LIMITS - {"lasting"})
