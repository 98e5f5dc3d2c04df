"""Tells a request to schedule something from talk that only mentions a time or a reminder."""

from scheduler.reader.parsing.mentions import Mention
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.slots import REPEAT, has


def is_request(sentence: Sentence) -> bool:
    if _is_timed_order(sentence):
        return True
    own = [mention for mention in sentence.mentions if mention.own and not mention.event]
    if not sentence.asks:
        return any("nudge" in mention.when for mention in own)
    if own:
        return True
    ask, request = sentence.asks[0], sentence.request
    following = sentence.keys[ask.end + (sentence.keys[ask.end] == ",")]
    if following in sentence.words.question_words:
        return False
    if (
        request.weak and request.kept and following not in sentence.words.task_marks
    ):  # "Tell me about tomorrow" is chat.
        return any(has(m.when, REPEAT | {"delay"}) and not m.aside for m in sentence.mentions)
    is_bare_noun = (
        request.noun and ask.head == ask.start and following not in sentence.words.connectors | {":"}
    )
    return bool(sentence.mentions) or not (request.weak or is_bare_noun)


def _is_timed_order(sentence: Sentence) -> bool:
    """As in "every morning, *summarise* this feed"."""
    timed = {position for mention in sentence.mentions for position in range(mention.start, mention.end)}
    words = (key for position, key in enumerate(sentence.keys) if key.isalpha() and position not in timed)
    verb = next((word for word in words if word not in sentence.words.polite_words), "")
    return verb in sentence.words.task_verbs and any(_times_an_order(sentence, m) for m in sentence.mentions)


def _times_an_order(sentence: Sentence, mention: Mention) -> bool:
    """A day or time after the verb is not enough: "find a flight at 6 tomorrow" is wanted now."""
    if mention.event or mention.describes:
        return False
    is_complete = sentence.keys[mention.end] in sentence.language.grammar.pauses
    return mention.start == 0 or (is_complete and has(mention.when, REPEAT | {"delay"}))
