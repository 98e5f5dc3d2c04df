"""Finds times that are listed together for one reminder: "on 14 March *and a week before*"."""

from itertools import pairwise

from scheduler.reader.parsing.mentions import Mention, joiners
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.slots import DATE, REPEAT, TIME, has

_ALERT = TIME | DATE | REPEAT | {"shift"}


def listed_with(sentence: Sentence, main: Mention) -> list[Mention]:
    """The list that `main` is in, or nothing. Commas alone join only a timetable's rows, and "or" none."""
    mentions = [mention for mention in sentence.mentions if mention is main or not mention.describes]
    runs = [mentions[:1]]
    for earlier, later in pairwise(mentions):
        if _follows(sentence, earlier, later):
            runs[-1].append(later)
        else:
            runs.append([later])
    run, words = next(run for run in runs if main in run), sentence.words
    is_added = not (words.ands | words.thens).isdisjoint(joiners(sentence.keys, run[-1].start, words))
    is_timetable = has(run[0].when, REPEAT) and all("clocks" in m.when and has(m.when, DATE) for m in run)
    return run if len(run) > 1 and (is_added or is_timetable) else []


def _follows(sentence: Sentence, earlier: Mention, later: Mention) -> bool:
    words, joined = sentence.words, joiners(sentence.keys, later.start, sentence.words)
    if not joined or not words.ors.isdisjoint(joined) or not (_is_alert(earlier) and _is_alert(later)):
        return False
    if "delay" in later.when and "delay" not in earlier.when:  # "at 5 and in an hour": from when?
        return False
    if later.start - len(joined) == earlier.end:
        return True
    # After the task, only what can hardly be about anything else: "at 5 to row, *and again at 7*".
    is_last = not any(map(str.isalnum, sentence.keys[later.end :]))
    is_repeated = not words.agains.isdisjoint(joined) or later.when.keys() == {"shift"}
    return is_last and is_repeated and (earlier.own or "shift" in later.when)


def _is_alert(mention: Mention) -> bool:
    is_settled = not has(mention.when, {"either", "unclear", "vague"})
    return is_settled and has(mention.when, _ALERT) and not (mention.event or mention.describes)
