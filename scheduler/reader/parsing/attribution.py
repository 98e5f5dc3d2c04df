"""Decides which mentions of time are the reminder's, and which belong to its task.

"Remind me *on Friday* that the party is *on Sunday*" has one of each. The mention closest tied to the
request comes first, and any other may only add what is still missing.
"""

from scheduler.phrases import Phrase
from scheduler.reader.meanings.repeats import as_habit
from scheduler.reader.parsing.alerts import listed_with
from scheduler.reader.parsing.leaning import leaning
from scheduler.reader.parsing.mentions import Mention, joiners, touching
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.resolving.times import DEFAULT_TIME
from scheduler.reader.slots import (
    DATE,
    ENDS,
    LIMITS,
    REPEAT,
    SLOTS_OF_A_RULE,
    TIME,
    VAGUE,
    When,
    clash,
    drop,
    has,
    is_elapsed,
    only,
)
from scheduler.schedules.units import HOUR

_DAY = DATE | {"either"}
_LONGEST_CONDITION = 5  # Tokens from its "if" to its time.
_READ_IN_PART = When(note=Phrase("I took the time from the start of that long text."))


def choose(sentence: Sentence) -> tuple[When, list[Mention]]:
    """The reminder's time, and the mentions to take out of its text."""
    ranked = sorted(sentence.mentions, key=lambda mention: _rank(sentence, mention))
    used = listed_with(sentence, ranked[0]) if ranked else []
    first = used[0] if used else None
    when = _as_one(sentence, used) if used else When()
    for mention in [mention for mention in ranked if mention not in used]:
        may_be_meant = sentence.words.time_leads and not first and has(mention.when, TIME | DATE)
        if mention.describes and has(mention.when, REPEAT) and not may_be_meant:
            continue  # "my weekly report"
        if mention.event:
            if _event_counts(sentence, first, mention):
                when = mention.when | when
            continue
        if _is_supposed(sentence, mention):
            lends_day = _is_background(sentence, mention) and not has(when, _DAY | REPEAT)
            when |= only(mention.when, DATE if lends_day or not first else set()) | (
                When() if first else VAGUE
            )
            continue
        added = _addition(sentence, when, first, mention) if first else mention.when
        when |= added
        if not first and has(added, TIME | DATE | REPEAT | {"shift", "either"}):
            first = mention
        if first and "both" in added and "shift" in when | mention.when:
            used += [first, mention]
        elif (added == mention.when or "either" in added) and not _is_worth_keeping(sentence, when, mention):
            used.append(mention)
    if not sentence.is_read_through:
        when |= _READ_IN_PART if first and first.own else When(crowded=True)
    return (as_habit(when) if sentence.request.habit else when) | leaning(sentence, when), used


def _as_one(sentence: Sentence, alerts: list[Mention]) -> When:
    first, *others = (
        each for alert in alerts for each in (drop(alert.when, {"also"}), *alert.when.get("also", ()))
    )
    rhythm = drop(others[0], ENDS).keys() if len(others) == 1 and not has(first, REPEAT | {"shift"}) else ()
    if rhythm in ({"every"}, {"step"}):  # "on Friday and then every 2 weeks" is one repeat.
        return first | others[0]
    is_set_off = "," in sentence.keys[alerts[0].start : alerts[0].end]
    if is_set_off and "shift" in first and has(first, DATE | TIME):  # "at 3, a day before and an hour before"
        first, others = drop(first, {"shift"}), [only(first, {"shift"}), *others]
    return only(others[-1], {"nudge"}) | first | When(also=tuple(others))


def _rank(sentence: Sentence, mention: Mention) -> tuple[bool, ...]:
    return (
        mention.event,
        _is_supposed(sentence, mention),
        not mention.own,
        "shift" not in mention.when,
        _is_background(sentence, mention),
        mention.aside,
    )


def _is_background(sentence: Sentence, mention: Mention) -> bool:
    """As in "The party is *on Friday*. Remind me at 5"."""
    return not mention.own and any(mention.end <= ask.head for ask in sentence.asks)


def _is_supposed(sentence: Sentence, mention: Mention) -> bool:
    """As in "if it rains *tomorrow evening*", which says when it may rain and not when to remind."""
    if mention.own or "parts" not in mention.when or has(mention.when, REPEAT | {"clocks"}):
        return False
    words, keys = sentence.words, sentence.keys
    edges = words.ifs | words.task_marks | words.clause_ends
    opening = next((p for p in reversed(range(mention.start)[-_LONGEST_CONDITION:]) if keys[p] in edges), -1)
    is_idiom = any(piece.role == "idiom" and piece.start <= opening < piece.end for piece in sentence.pieces)
    return keys[opening] in words.ifs and not is_idiom


def _event_counts(sentence: Sentence, first: Mention | None, event: Mention) -> bool:
    """It does in "tomorrow to ring Al *after work*", but not in "tomorrow to ask Al *when I* start"."""
    word = sentence.keys[event.start]
    if event.own or not first or not first.own or "until" in event.when or word in sentence.words.exceptions:
        return True
    return (
        word not in sentence.words.whens
        and event.start >= first.end
        and not sentence.subordinate(first, event)
    )


def _is_worth_keeping(sentence: Sentence, when: When, mention: Mention) -> bool:
    """Whether the text would be poorer without it: "my 3pm call", "the meeting is at 5"."""
    if mention.own or not has(mention.when, TIME | DATE | REPEAT | {"shift"}):
        return False
    is_whole = "shift" in mention.when and has(mention.when, TIME | DATE)
    return (
        mention.describes
        or sentence.keys[mention.start - 1] in sentence.words.linking_verbs
        or (
            sentence.keys[mention.start - 1] in sentence.words.destinations
            and sentence.keys[mention.start - 2] in sentence.words.moving_verbs
        )
        or ("shift" in when and not is_whole)
    )


def _addition(sentence: Sentence, when: When, first: Mention, mention: Mention) -> When:
    pair = sorted((first, mention), key=lambda each: each.start)
    if _is_second_alert(sentence, *pair):
        shares_time = has(mention.when, DATE) and not has(when, TIME)  # "today and tomorrow *at 5*"
        return only(mention.when, TIME if shares_time else set()) | _either(sentence, *pair)
    if "shift" in when:
        return _from_event(when, mention.when)
    if shift := mention.when.get("shift"):
        is_open = "clocks" not in when if shift.seconds else not has(when, DATE)
        if mention.own or (is_open and not clash(when, mention.when)):
            return mention.when
    if _is_background(sentence, mention) and not _is_background(sentence, first):
        is_doubtful = not sentence.words.other_days.isdisjoint(sentence.keys)
        return _from_background(when, mention.when, is_doubtful=is_doubtful)
    if shift:
        return When()
    after = sentence.keys[first.end]
    task_begins = (
        after in sentence.words.pauses
        or not sentence.words.task_marks
        or not after.isalpha()
        or any(first.end <= ask.start for ask in sentence.asks)
    )
    if first.own and task_begins and not mention.own and not _is_listed(sentence, first, mention):
        return _from_task(sentence, when, first, mention)
    return _from_equal(sentence, when, first, mention)


def _is_second_alert(sentence: Sentence, first: Mention, second: Mention) -> bool:
    """As in "Monday *and then Friday*", or "at 5 to row *and again at 7*"."""
    joined, words = {*joiners(sentence.keys, second.start, sentence.words)}, sentence.words
    start = second.start - len(joiners(sentence.keys, second.start, words))
    again = bool(joined & words.ands and joined & words.agains)
    are_rivals = again or clash(first.when, second.when) or (has(first.when, DATE) and has(second.when, DATE))
    if not are_rivals or joined <= {","}:
        return False
    if start == first.end:
        return True
    if any(mention.end == start and not mention.aside for mention in sentence.mentions):
        return False  # It continues a list within the task.
    is_direct = "shift" in second.when or not sentence.subordinate(first, second)
    return again or (first.own and bool(joined & words.ands) and is_direct)


def _from_event(when: When, event: When) -> When:
    """A lead time counts from the event, wherever the sentence names it."""
    by_clock = bool(when["shift"].seconds)
    if clash(only(when, {"clocks"} if by_clock else DATE), drop(event, {"parts"})):
        return When(unclear=True)
    added = drop(event, {*when, "unclear"})
    if has(when, DATE):
        added = drop(added, _DAY)
    return drop(added, TIME) if "clocks" in when or ("parts" in when and not by_clock) else added


def _from_background(when: When, other: When, *, is_doubtful: bool) -> When:
    """It can give the day, unless the reminder would then come after the event."""
    if "this_time" in when and has(other, TIME):  # "It was at 3. Same time tomorrow."
        return only(other, TIME)
    if "monthdays" in when and only(when, DATE).items() <= other.items():  # "It's on 5 May, so on the 5th."
        return only(other, DATE)
    unit, day = when.get("every", (1, "day"))[1], only(other, DATE - {"which", "year"})
    fits = not day or (unit != "day" and not has(when, _DAY) and day.keys() <= SLOTS_OF_A_RULE[unit])
    if fits and "every" in when:  # "Her birthday is on 5 May. Remind me every year."
        return day | only(other, {"nudge"} if has(when, TIME) else TIME | {"zones", "nudge"})
    if has(when, _DAY | REPEAT) or not has(other, _DAY | REPEAT):
        return only(other, {"nudge"})
    event = other.get("clocks")
    too_late = event and event[0].exact and when.get("clocks", ()) > event
    too_late = too_late or (is_doubtful and not event and not has(other, REPEAT) and "clocks" in when)
    return When(perhaps=only(other, DATE)) if too_late else only(other, _DAY | REPEAT)


def _from_task(sentence: Sentence, when: When, own: Mention, mention: Mention) -> When:
    """The request has its own time, and the task may fill in what that leaves open."""
    other = mention.when
    is_apart = mention.describes or sentence.subordinate(own, mention)
    direct = not is_apart or sentence.asks_again(own, mention)
    if is_elapsed(when) or (mention.aside and sentence.has_task and not has(other, REPEAT)):
        return only(other, {"nudge"})
    if clash(only(when, REPEAT), other) and (direct or (has(other, DATE) and not has(when, DATE | TIME))):
        return _either(sentence, own, mention)
    if clash(drop(when, TIME), drop(other, TIME)) or _name_two_days(when, other):
        return When()
    day = _day_from_task(sentence, when, mention, direct=direct)
    limits = LIMITS | {"nudge"} | ({"not_on", "from_completion"} if has(when, REPEAT) else set())
    return only(other, limits) | day | _time_from_task(when, other, direct=direct)


def _day_from_task(sentence: Sentence, when: When, mention: Mention, *, direct: bool) -> When:
    other, repeats = mention.when, has(when, REPEAT)
    if has(other, REPEAT):
        return only(other, REPEAT | DATE) if direct or repeats or not has(when, DATE) else When()
    if repeats:  # In "weekly, that the bill is due on the 5th", the date is the bill's alone.
        fits = only(other, DATE - {"which"}).keys() <= SLOTS_OF_A_RULE[when.get("every", (1, "day"))[1]]
        is_deadline = sentence.keys[mention.start] in sentence.words.deadlines
        # "every evening to plan *tomorrow*", unlike "weekly class starts *tomorrow*"
        is_stated = sentence.keys[mention.start - 1] in sentence.words.linking_verbs
        is_topic = "offset" in other and "step" not in when and not is_stated
        return only(other, _DAY) if fits or (direct and not is_deadline and not is_topic) else When()
    if direct or other.get("offset") == 0:
        return only(other, _DAY)
    return When(perhaps=only(other, DATE)) if has(other, DATE) and not sentence.has_task else When()


def _time_from_task(when: When, other: When, *, direct: bool) -> When:
    repeats = has(when, REPEAT)
    if direct and "clocks" in when and has(other, REPEAT) and not clash(when, other):
        return only(other, {"parts"})  # "at 6 to run every *morning*"
    is_early = any(clock.exact and clock.seconds <= DEFAULT_TIME for clock in other.get("clocks", ()))
    default_is_late = is_early or when.get("offset") == 0
    # In "tomorrow morning to ring at 8", the morning's own hour would be too late.
    placed = (
        (part.place(clock), part) for part in when.get("parts", ()) for clock in other.get("clocks", ())
    )
    part_is_late = any(seconds is not None and seconds < part.hour * HOUR for seconds, part in placed)
    yields = repeats or "parts" not in when or (direct and part_is_late)
    is_open = "clocks" not in when and yields and not clash(when, other)
    is_taken = is_open and (direct or repeats or default_is_late)
    return only(other, TIME | {"zones", "vague", "note"}) if is_taken else When()


def _from_equal(sentence: Sentence, when: When, first: Mention, mention: Mention) -> When:
    """Neither is plainly the reminder's: they join, or the later gives way, or the person is asked."""
    other, gives_way = mention.when, mention.aside or sentence.subordinate(first, mention)
    if clash(when, other) or (_name_two_days(when, other) and (gives_way or "offset" in when | other)):
        gives_way = gives_way or (first.own and not mention.own)
        if gives_way and not _is_listed(sentence, first, mention):
            return When()
        return _either(sentence, first, mention)
    if sentence.keys[first.start - 1] in sentence.words.indefinites and when.keys() == {"every"}:
        return other  # "plane eine wöchentliche Besprechung *für Freitag*"
    if mention.aside and sentence.has_task and not first.aside and not has(other, REPEAT):
        if has(other, DATE) and not has(when, REPEAT):
            return When(perhaps=only(other, DATE))
        return other if mention.describes and not has(when, TIME) else When()
    return other


def _name_two_days(one: When, other: When) -> bool:
    return has(one, DATE) and has(other, DATE) and only(one, DATE) != only(other, DATE)


def _is_listed(sentence: Sentence, first: Mention, second: Mention) -> bool:
    """As in "Monday or Tuesday"."""
    between = sentence.keys[first.end : second.start] if second.start - first.end < 3 else []
    return not (sentence.words.ands | sentence.words.ors).isdisjoint(between[-1:]) or (
        touching(sentence.keys, first.end, second.start, sentence.words) and has(second.when, REPEAT)
    )


def _either(sentence: Sentence, first: Mention, second: Mention) -> When:
    when = When(either=(sentence.words_of(first), sentence.words_of(second)))
    joined, words = joiners(sentence.keys, second.start, sentence.words), sentence.words
    is_added = sentence.asks_again(first, second) or not (words.ands | words.thens).isdisjoint(joined)
    return when | When(both=True) if is_added else when
