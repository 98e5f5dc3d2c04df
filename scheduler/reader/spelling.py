"""Puts right the time words that were mistyped, so that the grammar needs one spelling of each."""

# Long enough that a word one slip away is almost never another word.
_LONG_WORDS = """
    tomorrow tonight monday tuesday wednesday thursday friday saturday sunday morning afternoon evening
    midnight january february august september october november december everyday weekday weekend monthly
"""
_OTHER_WORDS = """
    eventing frida moaning mooning mooring mourning monody sundae sundry sunray augusta auguste augusto
"""
_RESPELT = {
    "today": "tdy toady todya tday 2day",
    "tomorrow": "tmrw tmr tmw tmrrw tmrow tmro tomoz tomo tomoro tomorw tomrow tommorow tommorw "
    "2moro 2morrow 2mrw",
    "tonight": "tonite tnite 2nite 2night",
    "wednesday": "wendsday wensday wenday",
    "april": "apirl aprl",
    "next": "nxt nex enxt",
    "every": "evry evey eveyr everry",
    "daily": "dialy dailly",
    "weekly": "weekley wekly weeky",
    "minutes": "minuts mintues minnutes minuets mintes minuites minites",
    "minute": "minut mintue minuite",
    "hours": "huors hourse hous",
    "days": "dyas dayz",
    "week": "wk wek weeek",
    "weeks": "wks weks weeeks",
    "month": "mth mnth",
    "months": "mths mnths",
    "year": "yr",
    "before": "b4 befor",
    "remind": "rmind remnd remined reming remid remmind remaind reminde remidn reimnd",
}


def _shortened(word: str) -> list[str]:
    """The word, and the word less any one letter but its first. Words one slip apart share one of these."""
    return [word[:place] + word[place + 1 :] for place in range(len(word), 0, -1)]


_NEAR = {shortened: word for word in _LONG_WORDS.split() for shortened in _shortened(word)}
_KNOWN = {word: word for word in (_LONG_WORDS + _OTHER_WORDS).split()} | {
    slip: word for word, slips in _RESPELT.items() for slip in slips.split()
}
_OPENINGS = frozenset(word[0] for word in _NEAR)


def respelt(word: str) -> str:
    if word in _KNOWN:
        return _KNOWN[word]
    if not 5 <= len(word) <= 10 or word[0] not in _OPENINGS or word.endswith("s"):
        return word
    return next((_NEAR[shortened] for shortened in _shortened(word) if shortened in _NEAR), word)
