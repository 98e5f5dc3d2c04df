"""What the rest of a sentence suggests for an hour with no am or pm."""

from scheduler.reader.parsing.mentions import Mention
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.resolving.times import NOON
from scheduler.reader.slots import When
from scheduler.schedules.units import HOUR

_FIRST_WAKING_HOUR = 5
_LONGEST_LEAD = 3 * HOUR
_MOST_LOOKED_AT = 80  # Tokens.


def leaning(sentence: Sentence, when: When) -> When:
    if _is_just_before(sentence.mentions, when, half=NOON):
        return When(lean=12)
    background = [m for m in sentence.mentions if sentence.asks and m.end <= sentence.asks[0].head]
    if _is_just_before(background, when, half=0):
        return When(lean=1)
    keys = _before_topic(sentence)
    said = {"_".join(keys[start : start + length]) for start in range(len(keys)) for length in (1, 2, 3)}
    leans = (lean for words, lean in sentence.words.leanings.items() if not words.isdisjoint(said))
    lean = next(leans, _FIRST_WAKING_HOUR if _is_plain_alarm(sentence) else 0)
    return When(lean=lean) if lean else When()


def _before_topic(sentence: Sentence) -> list[str]:
    """What a task is about says nothing of when it is done: "to email Jo *about dinner*"."""
    words, keys = sentence.words, sentence.keys[:_MOST_LOOKED_AT]
    task = next((p for p, key in enumerate(keys) if key in words.task_marks), len(keys))
    topics = words.topic_marks - words.links
    return keys[: next((p for p in range(task, len(keys)) if keys[p] in topics), len(keys))]


def _is_plain_alarm(sentence: Sentence) -> bool:
    """It is to wake someone, unlike "set an alarm for 5 *to* baste the roast"."""
    return sentence.request.alarm and sentence.words.task_marks.isdisjoint(sentence.other_words())


def _is_just_before(events: list[Mention], when: When, half: int) -> bool:
    """In that half of the day: "dinner at 8pm, remind me at 7:30", "flight at 6am, remind me at 4"."""
    clocks = (clock for event in events for clock in event.when.get("clocks", ()) if clock.exact)
    return any(
        not own.exact and 0 < clock.seconds - (own.seconds + half) <= _LONGEST_LEAD
        for clock in clocks
        for own in when.get("clocks", ())[:1]
        if clock not in when["clocks"]
    )
