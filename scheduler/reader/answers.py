"""Applies a person's answer to the time words that it is about."""

from scheduler import zones
from scheduler.reader.choosing import choose
from scheduler.reader.grammar.requests import FILLERS
from scheduler.reader.sentence import Sentence
from scheduler.reader.slots import DATE, DOUBT, LIMITS, REPEAT, TIME, When, clash, drop, has, only

_ENDS = frozenset({"until", "lasting", "count"})


def answered(when: When, answer: str) -> When | None:
    """The slots with the answer's written over them, or None when it is no answer at all."""
    if len(when.get("zones", (None,))) != 1:
        if answer.strip().lower() == "my time":
            return when | When(zones=(None,))
        if places := zones.find_places(answer):
            return when | When(zones=tuple(dict.fromkeys(place.zone for place in places)))
    sentence = Sentence(answer)
    new = choose(sentence)[0]
    if not drop(new, {"lean"}) or sum(word not in FILLERS for word in sentence.other_words()) > 1:
        return None
    if when.get("until") == When() or ("count" in when and has(new, _ENDS)):  # The question was "Until when?"
        if answer.strip().lower().startswith("for") and "delay" in new:
            new = When(lasting=new["delay"])
        return drop(when, _ENDS) | (new if has(new, _ENDS) else When(until=new))
    return drop(when, _replaced(when, new)) | new


def _replaced(when: When, new: When) -> frozenset[str]:
    gone = DOUBT - {"vague"} | {"note"}
    if "delay" in new and new["delay"].seconds:
        keeps_repeat = when.get("every", (1, "day"))[1] == "second"
        return gone | TIME | DATE | {"shift"} | (frozenset() if keeps_repeat else REPEAT | LIMITS)
    if has(new, DATE) or "either" in new:
        gone |= DATE
    if has(new, TIME):
        gone |= (
            TIME
            if "clocks" not in new or clash(only(when, frozenset({"parts"})), new)
            else {"clocks", "hours"}
        )
        if "delay" in when and when["delay"].seconds:
            gone |= {"delay"}
    if has(new, REPEAT):
        gone |= REPEAT
    return gone | _ENDS if has(new, _ENDS) else gone
