"""Times of day and their zones."""

import re
from datetime import time
from functools import partial
from zoneinfo import ZoneInfo

from scheduler.phrases import Phrase
from scheduler.places import zones
from scheduler.reader.patterns import Rules, same, words
from scheduler.reader.slots import (
    AFTERNOON,
    END_OF_DAY,
    EVENING,
    MIDDAY,
    MORNING,
    NIGHT,
    UNCLEAR,
    VAGUE,
    Clock,
    Part,
    Span,
    When,
)
from scheduler.reader.times import working_hours
from scheduler.schedules.clock import DAY, HOUR, MINUTE

_TO = "to|until|till|til|through|and|-"

# Words before "time" that name no place, though a town may share the name.
_NO_PLACE = words("""
    a an the my our your his her their this that its it is to for of on at in and about what some any every
    each next last first one same bath bed tea nap story reading play dinner lunch break snack screen family
    quiet game show study free full part start saving savings
""")
_ABBREVIATIONS = words("""
    et est edt ct cst cdt mt mst mdt pt pst pdt akst hst bst cet cest eet eest msk ist jst kst sgt hkt aest
    aedt awst nzst nzdt brt sast
""")


def _face(digits: str) -> Clock | None:
    """Reads 5, 05, 5:30, 17.30, 1730 or 17:30:15."""
    fields = re.split("[:;.]", re.sub(r"^(\d\d?)(\d\d)$", r"\1:\2", digits))
    hour, minute, second = [*map(int, fields), 0, 0][:3]
    if hour * HOUR + minute > DAY or max(minute, second) > 59 or any(len(field) != 2 for field in fields[1:]):
        return None
    return Clock(hour * HOUR + minute * MINUTE + second, exact=digits[0] == "0" or hour > 12)


def _run_together(digits: str) -> When | None:
    """Reads 930 or 1745 with no "at" before it, where 100 or 1742 is more likely a number."""
    clock = _face(digits) if re.fullmatch(r"\d(15|30|45)|\d{3}[05]", digits) else None
    return clock and _at(clock)


def _spoken(hour: int, minute: int | None = None) -> Clock | None:
    return _face(f"{hour}:{minute or 0:02}") if hour <= 12 else None


def _with_meridiem(clock: Clock, hours: int) -> Clock | None:
    if clock.seconds >= 13 * HOUR:
        return clock if hours else None
    return Clock(clock.seconds % (12 * HOUR) + hours * HOUR)


def _in_part(clock: Clock, part: Part) -> Clock | None:
    seconds = part.place(clock)
    return None if seconds is None else Clock(seconds)


def _moved(clock: Clock, minutes: int) -> Clock:
    seconds = clock.seconds + minutes * MINUTE
    return Clock(seconds % DAY if clock.exact or seconds >= HOUR else seconds + 12 * HOUR, clock.exact)


def _zone(name: str) -> When | None:
    try:
        return When(zones=(zones.parse_zone(name),))
    except ValueError:
        return None


def _place(*name: str | None) -> When | None:
    given = [word for word in name if word]
    if any(word.lower().replace("'", "").replace("’", "") in _NO_PLACE for word in given):
        return None
    found: dict[ZoneInfo, None] = dict.fromkeys(place.zone for place in zones.find_places(" ".join(given)))
    return When(zones=tuple(found)) if found or given[0].istitle() else None


def _at(*clocks: Clock) -> When:
    return When(clocks=clocks)


def _between(first: Clock, last: Clock) -> When:
    return When(hours=(first, last))


def _during(first: int, last: int) -> When:
    hours = _between(Clock(first * HOUR), Clock(last * HOUR))
    return hours | When(note=Phrase("Those hours are {first} to {last}.", first=time(first), last=time(last)))


RULES: Rules = {
    "meridiem": {"am": 0, "pm": 12, "a m": 0, "p m": 12},
    "letter": {"a": 0, "p": 12},
    "part": {
        "morning|morn": MORNING,
        "afternoon|arvo": AFTERNOON,
        "evening": EVENING,
        "night|nite": NIGHT,
        "lunchtime": MIDDAY,
        "lunch time": MIDDAY,
    },
    # A reading of the clock's face, which alone could be any number.
    "face": {
        "#|#:#|#.#|#:#:#": _face,
        "<spelt> [-] [<spelt>]": _spoken,
        "# <spelt>": lambda hour, minute: _spoken(int(hour), minute) if minute >= 10 else None,
        "<spelt> oh|o <ones>": _spoken,
        "half <number>": lambda hour: _spoken(hour, 30),
    },
    "minutes": {
        "[a] quarter": 15,
        "half": 30,
        "<number> [minutes|mins]": lambda n: n if n % 5 == 0 < n < 30 else None,
    },
    "noon": {"noon|midday|noontime": Clock(12 * HOUR), "midnight": Clock(DAY)},
    "hour": {
        "<number> [oclock]": _spoken,
        "<number> <meridiem>": lambda n, m: _with_meridiem(Clock(n * HOUR), m),
        "<noon>": same,
    },
    # Unmistakably a time of day.
    "clock": {
        "<face> [oclock|.] <meridiem>": _with_meridiem,
        "# [:] # <meridiem>": lambda h, m, half: (face := _face(f"{h}:{m}")) and _with_meridiem(face, half),
        "#:#|#:#:#": _face,
        "<face> oclock|ish": same,
        "<face> o [.] clock": same,
        "<face> in the <part>": _in_part,
        "<face> at night": lambda clock: _in_part(clock, NIGHT),
        "[<face>] <noon>": lambda face, noon: noon if not face or face.seconds == 12 * HOUR else None,
        "<minutes> past <hour>": lambda minutes, hour: _moved(hour, minutes),
        "<number> minutes to|till <hour>": lambda minutes, hour: (
            _moved(hour, -minutes) if minutes < 30 else None
        ),
        "[a] quarter after <hour>": lambda hour: _moved(hour, 15),
        "[a] quarter to|till|til|of <hour>": lambda hour: _moved(hour, -15),
    },
    # A time of day, if it comes where one is expected.
    "likely": {
        "<clock>": same,
        "<face>": same,
        "<face> <letter> $": _with_meridiem,
        "# h [#]": lambda hour, minute: _face(f"{hour:0>2}:{minute or '00'}"),
        "#|#:# hrs|hours|h": lambda digits: _face(digits) if len(digits) > 3 else None,
        "# [,|-] # $": lambda hour, minute: _face(f"{hour}:{minute}") if int(minute) > 23 else None,
        "<minutes> to <hour> $": lambda minutes, hour: _moved(hour, -minutes),
    },
    "end": {"<clock>": same, "<face>": same},
    "listed": {"[again|then|also] [at] <clock>": same, "[again|then|also] [at] <face> $": same},
    "at": {
        "at|around|by|before|after [<roughly>]": True,
        "at or before": True,
        "no later than": True,
        "sometime around|before|after": True,
    },
    # A time only where a phrase is expected or can end.
    "shaky": {"<at> <likely>": lambda _, clock: _at(clock)},
    "zone_name": {
        "Area/City": _zone,
        "utc|gmt|z": lambda: _zone("UTC"),
        "utc|gmt + #|#:#": lambda offset: _zone(f"UTC+{offset}") or When(zones=()),
        "utc|gmt - #|#:#": lambda offset: _zone(f"UTC-{offset}") or When(zones=()),
    },
    "region": {
        "eastern": "America/New_York",
        "central": "America/Chicago",
        "mountain": "America/Denver",
        "pacific": "America/Los_Angeles",
    },
    "abbreviation": {name: partial(_place, name) for name in _ABBREVIATIONS},
    "named_zone": {
        "<zone_name> [time]": same,
        "<region> [standard|daylight] time [zone]": _zone,
        "<region> $": _zone,
        "<abbreviation> [time]": same,
        "my|local time": When(zones=(None,)),
        "* [*] [*] time": _place,
    },
    # Times that differ from person to person.
    "personal": {
        "after|before work|school|class|lunch|dinner|supper|breakfast|bed|bedtime|dark $": VAGUE,
        "at|around bedtime|sunset|sunrise|dawn|dusk|dinnertime|teatime": VAGUE,
        "[at] [the] same|this time $": VAGUE,
        "at|around bed|dinner|breakfast time": VAGUE,
    },
    "event": {"<personal>": same},
    "time": {
        "[<at>] <clock> [sharp]": lambda _, clock: _at(clock),
        "at <listed>+": lambda clocks: _at(*clocks),
        "<clock> and|, <listed>+": lambda first, others: _at(first, *others),
        "<shaky> $": same,
        f"from|between <end> {_TO} <end> $": _between,
        f"from|between <end> {_TO} <clock>": _between,
        f"from|between <clock> {_TO} <end>": _between,
        "<clock> -|to <face> $": _between,
        "[at] # - #": working_hours,
        "# to # $": working_hours,
        "[at] <end> - <clock>": _between,
        "[at] <clock> to|through|- <clock>": _between,
        "[early|late] in|during the <part>+": lambda parts: When(parts=parts),
        "at night|nighttime": When(parts=(NIGHT,)),
        "[at|around|by] lunchtime": When(parts=(MIDDAY,)),
        "at|around|by lunch time": When(parts=(MIDDAY,)),
        "first thing [in] [the] [morning] $": When(parts=(MORNING,)),
        "[at] [the] end of [the] day": When(parts=(END_OF_DAY,)),
        "[at] [the] eod|cob|eob": When(parts=(END_OF_DAY,)),
        "during [the|my] work|working|business|office hours": _during(9, 17),
        "during [the] day|daytime|waking [hours] $": _during(9, 21),
        "the <part> <before>": lambda part, _: When(shift=Span(days=-1), parts=(part,)),
        "the <part> of": lambda part: When(parts=(part,)),
        "later [on]": VAGUE,
        "[at] #:#|#:#:#": UNCLEAR,
        "[at] #|#:#|#.# am|pm": UNCLEAR,
    },
    "sequel": {
        "<personal>": same,
        "<shaky>": same,
        "<hour> $": _at,
        "half <number> $": lambda hour: (clock := _spoken(hour, 30)) and _at(clock),
        "# $": _run_together,
        "<face> <letter> $": lambda face, half: (clock := _with_meridiem(face, half)) and _at(clock),
        "on the dot": When(),
        "#.# $": lambda digits: (clock := _face(digits)) and _at(clock),
        "<end> -|to <end> $": _between,
        f"from|between <end> {_TO} <end>": _between,
        "[early|late] <part>+": lambda parts: When(parts=parts),
        "that <part>": lambda part: When(shift=Span(), parts=(part,)),
        "at|around lunch $": When(parts=(MIDDAY,)),
        "[in] [the] am $": When(parts=(MORNING,)),
        "[in] [the] pm $": When(parts=(AFTERNOON,)),
        "soon|eventually|shortly": VAGUE,
        "in a bit|while|moment": VAGUE,
        "at # $": UNCLEAR,
    },
    "idiom": {
        "# for": lambda digits: len(digits) > 2 or None,  # "1500 for the flat"
        "# for #": True,
        "[from|between|for] <number> to|and|- <number> people|guests|adults|kids|percent|%": True,
        "# of the|them|those": True,
        "pages|chapters|slides|rooms # to|and|- #": True,
        "one on one": True,
    },
    "zone": {"[in] <named_zone>": same, "( <named_zone> )": same, ". <abbreviation> $": same},
}
