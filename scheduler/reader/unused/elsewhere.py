"""Unused words that need not touch the time that was read. Each function gives their positions."""

from collections.abc import Iterator
from itertools import pairwise

from scheduler.places import zones
from scheduler.reader import cues
from scheduler.reader.cues import Cue
from scheduler.reader.meanings.dates import dotted
from scheduler.reader.parsing.mentions import Mention
from scheduler.reader.parsing.tokens import EMOJI, OPAQUE
from scheduler.reader.slots import DATE, REPEAT, TIME, When, has, is_elapsed
from scheduler.reader.unused.account import BEARING, NOTHING, REACH, Account, Is
from scheduler.reader.unused.beside import may_be_the_hour

_FURTHEST_TASK = 24  # Tokens from its request.
_SHORTEST_STEM = 5
_BREAKS = frozenset(".,;!\n")
_BULLETS = frozenset({"-", "*", "•", ".", ")", OPAQUE, EMOJI})


def before_the_task(account: Account) -> Iterator[int]:
    """Between "remind me" and "to", there is no task for a word to belong to."""
    words, stretch = account.words, _up_to_task(account)
    for position in stretch:
        key, kind, previous = account.keys[position], account.kinds[position], account.keys[position - 1]
        if kind is Is.SPARE or kind in BEARING:
            is_amount = kind is Is.NUMBER and account.describes(position + 1)
            is_person = key in words.names and previous in words.joiners  # "me, Jan and Jo"
            if not is_amount and not is_person:
                yield position
        elif kind is Is.NEGATION and position + 1 in stretch:
            yield from range(position, account.run_end(position + 1, BEARING | {Is.LINK, Is.SPARE, Is.WORD}))
        elif _is_stray(account, position) and previous not in words.ands:
            is_linked = previous in words.links
            if account.repeats or (is_linked and account.sentence.tokens[position].text.istitle()):
                yield from range(position - is_linked, position + 1)  # "daily *in term*", "at 5 *in Tokyo*"


def misspelt_times(account: Account) -> Iterator[int]:
    """A lone word between the request and its time is probably part of that: "remind me *tomz* at 9 to"."""
    sentence, words, keys = account.sentence, account.words, account.keys
    for ask in sentence.asks[:1] if not (sentence.request.noun or sentence.request.kept) else ():
        end = account.run_end(ask.end + 1, {Is.USED, Is.NOUN})
        is_enclosed = Is.USED in account.kinds[ask.end : end] and keys[end] in words.task_marks
        if is_enclosed and _is_stray(account, ask.end) and not has(account.when, DATE | REPEAT):
            yield from () if _may_be_a_name(account, ask.end) else [ask.end]


def _may_be_a_name(account: Account, position: int) -> bool:
    """A command does not say whom it is for: "/remind *dad* at 9". But "tomz" begins like a day."""
    word, nouns = account.sentence.tokens[position].text, account.words.time_nouns - account.words.names
    is_like_a_day = len(word) > 3 and any(noun.startswith(word[:3]) for noun in nouns)
    return account.keys[position - 1].startswith("/") and not is_like_a_day


def shortened_days(account: Account) -> Iterator[int]:
    """A word before a time with no day may be that day, cut short or mistyped: "*Donnerst.* 17 Uhr"."""
    for mention in account.counted[:1] if not has(account.when, DATE) else ():
        position = mention.start - 1 - (account.keys[mention.start - 1] == ".")
        key, before = account.keys[position], account.run_start(position, {Is.LINK}) - 1
        leads = account.kinds[before] is Is.EDGE and account.keys[before] not in account.words.connectors
        # Where a task has a mark, the word may be who is to be reminded: "remind *Frida* at 5 to".
        if leads and len(key) >= 4 and _is_stray(account, position) and not account.words.task_marks:
            nouns = account.words.time_nouns - account.words.names
            yield from [position] if any(_resembles(key, noun) for noun in nouns) else ()


def _resembles(word: str, noun: str) -> bool:
    """It is the noun's beginning, give or take an ending, or has one letter wrong or out of place."""
    if noun.startswith(word[: max(_SHORTEST_STEM, len(word) - 2)]):
        return True
    if len(word) != len(noun) or len(word) < _SHORTEST_STEM:
        return False
    differences = [(one, other) for one, other in zip(word, noun, strict=True) if one != other]
    return len(differences) == 1 or (len(differences) == 2 and differences[0] == differences[1][::-1])


def second_thoughts(account: Account) -> Iterator[int]:
    """As in "at 3, *oh no, at 4*" and "at 3 to ring Al. *Make that 4*"."""
    for earlier in account.counted:
        for rival in _rivals(account, earlier):
            end = rival.start - (account.keys[rival.start - 1] == ",")
            breaks = (p + 1 for p in range(earlier.end, end)[-REACH - 1 :] if account.keys[p] in _BREAKS)
            start = earlier.end if end - earlier.end <= REACH else max(breaks, default=earlier.end)
            lead = account.sentence.words_at(range(start, end)) if 0 < end - start <= REACH else ()
            if lead and cues.has(lead[0], Cue.CORRECTION):
                yield from range(start, rival.stop)


def _rivals(account: Account, earlier: Mention) -> Iterator[range]:
    """The later times of its sort that were not used, and for a clock time any bare number."""
    for later in account.sentence.mentions:
        is_alike = any(has(earlier.when, slots) and has(later.when, slots) for slots in (TIME, DATE))
        if is_alike and later.start > earlier.end and not later.event and later not in account.counted:
            yield range(later.start, later.end)
    for position in range(earlier.end, len(account.keys) - REACH) if "clocks" in earlier.when else ():
        if account.kinds[position] is Is.NUMBER and not account.describes(position + 1):
            yield range(position, position + 1)


def afterthoughts(account: Account) -> Iterator[int]:
    """A last clause of a time and mere filler: "at 4 to row, *well 4:30*", "to row, *evening* pls"."""
    words, keys, end = account.words, account.keys, len(account.sentence.tokens)
    while keys[end - 1] in _BREAKS:
        end -= 1
    start = next((p + 1 for p in reversed(range(end)[-2 * REACH :]) if keys[p] in _BREAKS), end)
    small = words.fillers | words.links
    said = [p for p in range(start, end) if keys[p] not in small or account.kinds[p] is Is.SPARE]
    kinds = {account.kinds[p] for p in said}
    if not said or not account.counted or not kinds <= {Is.SPARE, Is.NOUN, Is.NUMBER}:
        return
    lead = set(keys[start : said[0]]) - words.definite
    is_second_time = kinds == {Is.SPARE} and lead and lead.isdisjoint(words.pauses)  # Unlike "*it is* at 5".
    is_a_name = keys[said[0]] in words.names and account.sentence.tokens[said[0]].text.istitle()
    is_the_hour = (
        len(said) == 1
        and not is_a_name
        and not has(account.when, TIME | {"step"})
        and not is_elapsed(account.when)
    )
    if is_second_time:
        yield from range(start, said[-1] + 1)
    elif (
        is_the_hour
        and lead.isdisjoint(words.pauses)
        and (Is.NOUN in kinds or may_be_the_hour(account, said[0]))
    ):
        yield from said


def further_alerts(account: Account) -> Iterator[int]:
    """Another line with a time, or another errand with one: "ring Al at 9 and Bo *at 3*"."""
    for earlier, mention in pairwise(m for m in account.sentence.mentions if not m.event and not m.aside):
        if mention in account.counted or not has(mention.when, TIME | DATE | REPEAT | {"shift"}):
            continue
        is_errand = earlier in account.counted and _is_next_errand(account, earlier, mention)
        is_on_new_line = "\n" in account.keys[earlier.end : mention.start]
        if is_errand or (is_on_new_line and _bounds_its_line(account.keys, mention)):
            yield from range(mention.start, mention.end)


def contradicting_days(account: Account) -> Iterator[int]:
    """In "every day, *Sundays* free", the day that is named is unlikely to be the only one."""
    if account.when.get("every") != (1, "day") or "weekdays" not in account.when:
        return
    timed = [p for p in account.sentence.pieces if p.role == "time" and account.kinds[p.start] is Is.USED]
    daily_ends = {piece.end for piece in timed if "every" in piece.meaning}
    for piece in timed:
        if 0 < len(piece.meaning.get("weekdays", ())) <= 2 and piece.start not in daily_ends:
            yield from range(piece.start, piece.end)


def deadlines(account: Account) -> Iterator[int]:
    """A date begins a daily repeat, which is the opposite of "daily *before the 20th*"."""
    if "step" in account.when or account.when.get("every", (1, ""))[1] in ("day", "week"):
        for piece in account.sentence.pieces:
            is_a_date = piece.role == "time" and has(piece.meaning, {"monthdays", "month"})
            if is_a_date and account.keys[piece.start] in account.words.deadlines:
                yield from range(piece.start, piece.end) if account.kinds[piece.start] is Is.USED else ()


def within_a_repeat(account: Account) -> Iterator[int]:
    """A clause of its own may reverse the part of a repeat that it holds: "hourly, *nothing* after 9pm"."""
    openers = account.words.buts | {",", "("}
    for first, second in pairwise(account.counted if account.repeats else ()):
        near = range(max(first.end, second.start - REACH - 1), second.start)
        opener = max((position for position in near if account.keys[position] in openers), default=None)
        if opener is None or any(ask.start in near for ask in account.sentence.asks):
            continue
        is_the_task = first.own and opener == first.end and account.keys[opener] not in account.words.buts
        if not is_the_task and any(_is_stray(account, p) for p in range(opener, second.start)):
            yield from (p for p in range(opener, second.start) if account.keys[p].isalpha())


def bare_places(account: Account) -> Iterator[int]:
    """A place straight after a clock time, as in "at 5pm *London*", may say whose clock is meant."""
    for mention in account.counted if "zones" not in account.when else ():
        end = account.run_end(mention.end, {Is.WORD})
        if "clocks" in mention.when and 0 < end - mention.end <= 2 and account.kinds[end] is not Is.LINK:
            name = " ".join(token.text for token in account.sentence.tokens[mention.end : end])
            is_set_off = mention.own and name.istitle() and account.keys[end] in account.words.task_marks
            if zones.is_zone_city(name) or (is_set_off and zones.find_places(name)):
                yield from range(mention.end, end)


def in_the_task(account: Account) -> Iterator[int]:
    """Far from the time, only what can hardly be a task's counts."""
    keys, has_day = account.keys, has(account.when, DATE)
    for position, kind in enumerate(account.kinds if account.counted else ()):
        if kind is Is.NEGATION and account.repeats and keys[position - 1] not in account.words.task_marks:
            yield from account.ruled_out(position)
        elif kind is Is.NUMBER and keys[position] == "#.#" and not has_day:
            digits = account.sentence.tokens[position].text
            if len(digits) == len("15.03") and dotted(digits) and not account.describes(position + 1):
                yield position
        elif kind is Is.NOUN and (account.repeats or not has_day) and _ends_kind_of_day(account, position):
            yield from range(position - 2, position + 1)


def _up_to_task(account: Account) -> range:
    """From a plain request to the mark of its task. Nothing if the task has begun without a mark."""
    sentence, marks = account.sentence, account.words.connectors - account.words.purposes
    if not sentence.asks or sentence.request.noun or sentence.request.kept:
        return NOTHING
    start, strays, endings = sentence.asks[0].end, 0, account.words.verb_endings
    for position in range(start, min(start + _FURTHEST_TASK, len(sentence.tokens))):
        key, kind, previous = account.keys[position], account.kinds[position], account.kinds[position - 1]
        is_part_of_time = kind in (Is.USED, Is.SPARE) or (kind is Is.LINK and previous in BEARING)
        if endings and kind is Is.WORD and key.endswith(endings):
            return range(start, position)
        if key in marks and not is_part_of_time:
            is_task = not endings or account.keys[position + 1].endswith(endings)
            return range(start, position) if is_task else NOTHING
        if endings and key in account.words.purposes and not is_part_of_time:
            break
        strays += (is_stray := _is_stray(account, position))
        if key in (":", "\n") or strays > 2 or (is_stray and previous in (Is.USED, Is.EDGE)):
            break
    return NOTHING


def _is_stray(account: Account, position: int) -> bool:
    return account.kinds[position] is Is.WORD and account.keys[position] not in account.words.fillers


def _ends_kind_of_day(account: Account, noun: int) -> bool:
    """As in "on odd *days*" and "on Founders *Day*"."""
    words, key, opener = account.words, account.keys[noun], account.keys[noun - 2]
    is_proper = all(token.text.istitle() for token in account.sentence.tokens[noun - 1 : noun + 1])
    if (
        (key in words.names and not is_proper)
        or key == "#th"
        or opener not in words.prepositions - words.purposes
    ):
        return False
    if account.kinds[noun - 1] not in (Is.QUALIFIER, Is.WORD) or account.describes(noun + 1):
        return False
    return not account.sentence.subordinate(account.counted[0], Mention(noun - 2, noun + 1, When()))


def _is_next_errand(account: Account, earlier: Mention, mention: Mention) -> bool:
    words, keys = account.words, account.keys
    breaks = words.ands | words.thens | {",", ";", "."}
    opens_clause = keys[mention.start - 1] in breaks
    if opens_clause and (keys[mention.end] in words.connectors or "shift" in mention.when):
        return True  # "at 9 to stretch, *at 1* to eat", "about the fete, and *a week before*"
    is_alike = any(has(earlier.when, slots) and has(mention.when, slots) for slots in (TIME, DATE))
    if not is_alike or breaks.isdisjoint(keys[earlier.end : mention.start]):
        return False
    is_stated = keys[mention.start - 1] in words.linking_verbs or account.sentence.subordinate(
        earlier, mention
    )
    return not is_stated and (opens_clause or not earlier.own)


def _bounds_its_line(keys: list[str], mention: Mention) -> bool:
    start = mention.start
    while keys[start - 1] in _BULLETS:
        start -= 1
    return keys[start - 1] == "\n" or keys[mention.end] in ("\n", "")
