"""How English is written and mistyped."""

from scheduler.reader.parsing.tokens import Spelling

# Long enough that a word one slip away is almost never another word.
_LONG_WORDS = """
    tomorrow tonight monday tuesday wednesday thursday friday saturday sunday morning afternoon evening
    midnight january february august september october november december everyday weekday weekend monthly
"""
_OTHER_WORDS = """
    eventing frida moaning mooning mooring mourning monody sundae sundry sunray augusta auguste augusto
"""
_RESPELT = {
    "and": "&",
    "at": "@",
    "around": "~",
    "today": "tdy toady todya tday 2day",
    "tomorrow": "tmrw tmr tmw tmrrw tmrow tmro tomoz tomo tomoro tomorw tomrow tommorow tommorw "
    "2moro 2morrow 2mrw 2mro tomm tomrw tomr tommrw tmoro",
    "tonight": "tonite tn tnite 2nite 2night",
    "wednesday": "wendsday wensday wenday",
    "april": "apirl aprl",
    "next": "nxt nex enxt",
    "every": "evry evrey evey eveyr everry",
    "daily": "dialy dailly",
    "weekly": "weekley wekly weeky",
    "minutes": "minuts mintues minnutes minuets mintes minuites minites",
    "minute": "minut mintue minuite",
    "hours": "huors hourse hous",
    "days": "dyas dayz",
    "week": "wk wek weeek",
    "weeks": "wks weks weeeks",
    "weekday": "wkday",
    "weekdays": "wkdays",
    "weekend": "wknd wkend",
    "weekends": "wknds wkends",
    "pm": "pn",
    "again": "agian",
    "month": "mth mnth",
    "months": "mths mnths",
    "year": "yr",
    "before": "b4 befor",
    "remind": "rmind remnd remined reming remid remmind remaind reminde remidn reimnd",
}

_SHORTHAND = r"\b2(?:day|nite|night|mo?r+o?w?)\b | \bto-do\b | \bb4\b"
_MERIDIEM = r"(?<![a-z])[ap]\.\s?m\b\.?"
# An 's stays on its word, unless that names a time.
_TIME_OWNERS = r"""
      [a-z]{0,6}(?:day|night|week|weekend|month|year|hour|morrow|morning|noon|evening)(?=['’]s\b)
    | (?:today|tonight|tomorrow)(?=s\b)
"""
# A time word with a space missing before or after it: "tomorrowto", "nextweek", "5pmtomorrow".
_DAY = "today|tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|morning|afternoon|evening"
_GLUED = rf"""
      (?:{_DAY}|minutes|mins|hours|(?<=\d)[ap]m) (?=(?:{_DAY}|night|to|at|on|about|remind)\b)
    | (?:on|this|next|every|until|me) (?=(?:{_DAY}|week|weekend|weekday|month|year|hour)\b)
"""

SPELLING = Spelling(
    forms=_RESPELT,
    long_words=_LONG_WORDS,
    lookalikes=_OTHER_WORDS,
    exact_endings=("s",),
    special=f"{_SHORTHAND} | {_MERIDIEM} | {_TIME_OWNERS} | {_GLUED}",
    ordinal_endings="st|nd|rd|th",
    possessive=r"(?:['’]|(?<=[a-z]))s\b",
)
