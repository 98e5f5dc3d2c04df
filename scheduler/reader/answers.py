"""Applies a person's answer to the time words that it is about."""

from typing import cast

from scheduler.reader import parts
from scheduler.reader.detecting import parse, whole
from scheduler.reader.parsing.attribution import choose
from scheduler.reader.questions import (
    slots_of,
)
from scheduler.reader.resolving.alerts import is_lead
from scheduler.reader.resolving.limits import has_unknown_end
from scheduler.reader.slots import DATE, ENDS, LIMITS, REPEAT, TIME, When, clash, drop, has, is_elapsed, only


def answered(when: When, answer: str, hint: str) -> When | None:
    """The slots with the answer's written over them, or None when it is no answer at all."""
    if (chosen := slots_of(answer)) is not None:
        return _with(when, chosen)
    if len(when.get("zones", (None,))) != 1:
        named: When | None = whole(answer, "zone", hint)
        if named and named["zones"]:
            return when | named
        if places := parts.places(answer):
            return when | When(zones=tuple(dict.fromkeys(place.zone for place in places)))
    sentence = parse(answer, hint)
    new = choose(sentence)[0]
    if (
        not drop(new, {"lean"})
        or sum(word not in sentence.words.fillers for word in sentence.other_words()) > 1
    ):
        return None
    if has_unknown_end(when) and sentence.keys[0] in sentence.words.purposes and "delay" in new:
        new = When(lasting=new["delay"])
    return _with(when, new)


def _with(when: When, new: When) -> When:
    if new.keys() == {"zones"}:
        return when | new
    if has_unknown_end(when):
        return drop(when, ENDS) | (new if has(new, ENDS) else When(until=new))
    for limit in ("start", "until"):
        if "either" in (point := cast(When, when.get(limit, {}))):
            return cast(When, when | {limit: drop(point, {"either"}) | new})
    return drop(when, _replaced(when, new)) | new


def _replaced(when: When, new: When) -> frozenset[str]:
    gone = frozenset({"unclear", "crowded", "either", "both", "perhaps", "note", "not_on"})
    if has(new, DATE | REPEAT) and not all(map(is_lead, when.get("also", ()))):
        gone |= {"also"}
    if "step" not in when | new or has(new, REPEAT - {"step"}):
        gone |= {"quiet"}
    if is_elapsed(new):
        return gone | TIME | DATE | {"shift"} | (frozenset() if "step" in when else REPEAT | LIMITS)
    if new.keys() == {"which"}:
        return gone
    if has(new, DATE | {"either"}):
        gone |= DATE if has(when, REPEAT) else DATE | {"months"}
    if has(new, DATE | REPEAT):
        gone |= {"some_day"}
    if has(new, TIME) and "both" in when:  # It is a time in place of the two alerts, not their event's.
        gone |= {"shift"}
    if has(new, TIME):
        # "Tomorrow evening", then "7".
        keeps_part = "clocks" in new and not clash(only(when, {"parts"}), new)
        gone |= (TIME - {"parts"} if keeps_part else TIME) | ({"delay"} if is_elapsed(when) else set())
    if has(new, REPEAT):
        gone |= REPEAT
    return gone | ENDS if has(new, ENDS) else gone
