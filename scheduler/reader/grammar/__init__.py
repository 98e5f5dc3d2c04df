"""The reader's English, as tables. `patterns` explains the notation.

The scanner looks for these kinds:

    time       time words that can stand anywhere
    bare_time  the same, but not after a preposition: "*2 weeks on Monday*", unlike "for 2 weeks on Monday"
    sequel     time words only at the start, or straight after a request or other time words: "Friday *night*"
    request    the words that ask for a reminder
    courtesy   words that may lead up to a request
    zone       a zone, after a time of day
    event      words that tie the time to something unknown: "*when I* get home"
    unknown    a last resort between a request and its task, for words that must be a time: "*on payday*"
    idiom      words that only look like a time

To teach the reader a phrase, add a line to the table of its kind. Mistyped words go in `spelling`.
"""

from functools import cache

from scheduler.reader.grammar import amounts, clocks, dates, parts, repeats, replies, requests
from scheduler.reader.patterns import Grammar, words
from scheduler.reader.tokens import EMOJI

# What can follow a finished phrase. It tells "at 5 to call" from "at 5 houses".
_PAUSES = words("""
    . , ; : ! ? ) ( - to that about of for on at in by with and or but so if because when until till from
    starting except every each daily everyday weekly monthly today tonight tomorrow this next please pls
    thanks i im ill we my it its the a an before after then too instead remind regarding is
    he she they you hes shes theyre were hourly weekdays workdays weekends
""")


@cache
def english() -> Grammar:
    names = [*dates.RULES["weekday"], *dates.RULES["month"], *clocks.RULES["abbreviation"]]
    pauses = _PAUSES | requests.PLURAL_DAYS | words(" ".join(names).replace("|", " ")) | {"\n", "", EMOJI}
    tables = amounts.RULES, clocks.RULES, dates.RULES, parts.RULES, repeats.RULES, replies.RULES, requests.RULES
    return Grammar(*tables, pauses=pauses)
