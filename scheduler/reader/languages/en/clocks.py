"""Times of day and their zones."""

import re

from scheduler.reader.meanings.clocks import (
    at,
    between,
    clock_or_delay,
    during,
    face,
    hour_and_minute,
    in_part,
    minutes_on,
    place_named,
    run_together,
    spoken,
    with_meridiem,
    working_hours,
    zone_named,
)
from scheduler.reader.meanings.dates import dated, dotted_or_clock
from scheduler.reader.parsing.patterns import Rules, same, words
from scheduler.reader.slots import (
    AFTERNOON,
    END_OF_DAY,
    EVENING,
    MIDDAY,
    MORNING,
    NIGHT,
    SAME_TIME,
    THIS_TIME,
    UNCLEAR,
    VAGUE,
    Clock,
    Span,
    When,
)
from scheduler.schedules.units import DAY, HOUR

_TO = "to|until|till|til|through|and|-"

_NUMBERED = "channel|room|chapter|season|episode|page|row|gate|number|unit|bus|route|part|level|flat|lesson"
_BOOKS = (
    "genesis|exodus|psalm|psalms|proverbs|isaiah|acts|romans|corinthians|hebrews|revelation|surah|verse|ratio"
)
_BOOKS_AND_NAMES = "matthew|mark|luke|john|james|peter|timothy|daniel|ruth|job|samuel|joshua"
# Words before "time" that name no place, though a town may share the name.
_NO_PLACE = words("""
    a an the my our your his her their this that its it is to for of on at in and about what some any every
    each next last first one same bath bed tea nap story reading play dinner lunch break snack screen family
    quiet game show study free full part start saving savings
""")


def _place(*name: str | None) -> When | None:
    given = [word for word in name if word]
    is_place = all(word.lower().replace("'", "").replace("’", "") not in _NO_PLACE for word in given)
    return place_named(" ".join(given)) if is_place else None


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
    "late_part": {
        "late morning": When(parts=(MORNING._replace(hour=11),)),
        "late afternoon": When(parts=(AFTERNOON._replace(hour=17),)),
    },
    # A reading of the clock's face, which alone could be any number.
    "face": {
        "#|#:#|#.#|#:#:#": face,
        "<spelt> [-] [<spelt>]": spoken,
        "# <spelt>": lambda hour, minute: spoken(int(hour), minute) if minute >= 10 else None,
        "<spelt> <spelt>": lambda hour, minute: hour_and_minute(hour, minute) if minute >= 10 else None,
        "<spelt> oh|o <ones>": spoken,
        "half <number>": lambda hour: spoken(hour, 30),
    },
    "minutes": {
        "[a] quarter": 15,
        "half": 30,
        "<number> [minutes|mins]": lambda n: n if n % 5 == 0 < n < 30 else None,
    },
    "noon": {"noon|midday|noontime": Clock(12 * HOUR), "midnight": Clock(DAY)},
    "hour": {
        "<number> [oclock]": spoken,
        "<exact_hour>": same,
    },
    "exact_hour": {
        "<number> <meridiem>": lambda n, m: with_meridiem(Clock(n * HOUR), m) if n < 24 else None,
        "<noon>": same,
    },
    # Unmistakably a time of day.
    "clock": {
        "<face> [oclock|.] <meridiem>": with_meridiem,
        "# [:] # <meridiem>": lambda h, m, half: (clock := face(f"{h}:{m}")) and with_meridiem(clock, half),
        "#:#|#:#:#": face,
        "<face> oclock|ish": same,
        "<face> o [.] clock": same,
        "<face> in the <part>": in_part,
        "<face> at night": lambda clock: in_part(clock, NIGHT),
        "[<face>] <noon>": lambda said, noon: noon if not said or said.seconds == 12 * HOUR else None,
        "<minutes> past <hour>": lambda minutes, hour: minutes_on(hour, minutes),
        "<minutes> to|till|til <noon>": lambda minutes, hour: minutes_on(hour, -minutes),
        "<number> minutes|mins|min to|till|til <hour>": lambda minutes, hour: (
            minutes_on(hour, -minutes) if minutes < 30 else None
        ),
        "#:# <letter> $": lambda digits, half: (clock := face(digits)) and with_meridiem(clock, half),
        "<minutes> after <exact_hour>": lambda minutes, hour: minutes_on(hour, minutes),
        "<number> minutes|mins|min past <hour>": lambda minutes, hour: (
            minutes_on(hour, minutes) if minutes < 60 else None
        ),
        "[a] quarter after <hour>": lambda hour: minutes_on(hour, 15),
        "[a] quarter to|till|til|of <hour>": lambda hour: minutes_on(hour, -15),
    },
    # A time of day, if it comes where one is expected.
    "likely": {
        "<clock>": same,
        "<face>": same,
        "<face> <letter> $": with_meridiem,
        "# h [#]": lambda hour, minute: face(f"{hour:0>2}:{minute or '00'}"),
        "#|#:# hrs|hours|h": lambda digits: face(digits) if len(digits) > 3 else None,
        "# [,|-] # $": lambda hour, minute: face(f"{hour}:{minute}") if int(minute) > 23 else None,
        "<minutes> after <hour> $": lambda minutes, hour: minutes_on(hour, minutes),
        "<minutes> to <hour> $": lambda minutes, hour: minutes_on(hour, -minutes),
    },
    "end": {"<clock>": same, "<face>": same},
    "listed": {
        "<part> <clock>": lambda part, clock: in_part(clock, part),
        "[again|then|also] [at] <clock>": same,
        "[again|then|also] [at] <face> $": same,
    },
    "at": {
        "at|around|by|before|after [<roughly>]": True,
        "at or before": True,
        "[at] sharp": True,
        "no later|earlier than": True,
        "just|shortly before|after": True,
        "sometime around|before|after": True,
    },
    # A time only where a phrase is expected or can end.
    "shaky": {"<at> <likely>": lambda _, clock: at(clock)},
    "region": {
        "eastern": "America/New_York",
        "central": "America/Chicago",
        "mountain": "America/Denver",
        "pacific": "America/Los_Angeles",
    },
    "named_zone": {
        "<zone_name> [time]": same,
        "<region> [standard|daylight] time [zone]": zone_named,
        "<region> $": zone_named,
        "<abbreviation> [time]": same,
        "my|local time": When(zones=(None,)),
        "his|her|their time": When(zones=()),
        "* [*] [*] time": _place,
    },
    # Times that differ from person to person.
    "personal": {
        "after|before work|school|class|lunch|dinner|supper|breakfast|bed|bedtime|dark $": VAGUE,
        "at|around bedtime|sunset|sunrise|dawn|dusk|dinnertime|teatime": VAGUE,
        "at [the] same time $": VAGUE,
        "at|over|with|during breakfast|dinner|supper $": VAGUE,
        "over|with|during lunch $": VAGUE,
        "at|around bed|dinner|breakfast time": VAGUE,
    },
    "event": {"<personal>": same},
    "this_time": {
        "[at|around|about] this [same] time": THIS_TIME,
        "[at|around|about] [the] same time": SAME_TIME,
    },
    "time": {
        "<this_time> [on] <day>": lambda time, day: time | day,
        "<this_time> in <span>": lambda time, span: time | When(delay=span),
        "at|around this time $": THIS_TIME,
        "[<at>] <clock> [sharp|approximately|exactly|ish]": lambda _, clock: at(clock),
        "[at] #:#:# <offset>": lambda digits, zone: (
            (clock := face(digits)) and at(Clock(clock.seconds)) | zone
        ),
        "at <listed>+": lambda clocks: at(*clocks),
        "<clock> and|, <listed>+": lambda first, others: at(first, *others),
        "<shaky> $": same,
        f"from|between <end> {_TO} <end> $": between,
        f"from|between <end> {_TO} <clock>": between,
        f"from|between <clock> {_TO} <end>": between,
        "<clock> -|to <face> $": between,
        "[at] # - #": working_hours,
        "# to # $": working_hours,
        "[at] <end> - <clock>": between,
        "[at] <clock> to|through|- <clock>": between,
        "[early|late] in|during the <part>+": lambda parts: When(parts=parts),
        "at night|nighttime": When(parts=(NIGHT,)),
        "[at|around|by] lunchtime": When(parts=(MIDDAY,)),
        "at|around|by lunch time": When(parts=(MIDDAY,)),
        "at|around lunch $": When(parts=(MIDDAY,)),
        "at|on|in|during [my] lunch break|hour": When(parts=(MIDDAY,)),
        "[in] [the] <late_part> $": same,
        "[at] close of business|play": When(parts=(END_OF_DAY,)),
        "first thing [in] [the] [morning] $": When(parts=(MORNING,)),
        "[at] [the] end of [the] day": When(parts=(END_OF_DAY,)),
        "[at] [the] eod|cob|eob": When(parts=(END_OF_DAY,)),
        "during [the|my] work|working|business|office hours": during(9, 17),
        "during [the] day|daytime|waking [hours] $": during(9, 21),
        "when|while [im] awake": during(9, 21),
        "the <part> <before>": lambda part, _: When(shift=Span(days=-1), parts=(part,)),
        "the <part> of": lambda part: When(parts=(part,)),
        "# h #": clock_or_delay,
        "later [on]": VAGUE,
        "at #:#|#:#:#": UNCLEAR,
        "#:#|#:#:#": lambda digits: None if digits in ("1:1", "1:2:1") else UNCLEAR,
        "[at] #|#:#|#.# am|pm": UNCLEAR,
    },
    "sequel": {
        "<this_time> $": same,
        "after my|the|our <clock>": UNCLEAR,  # It names when the event begins, not when it ends.
        "<personal>": same,
        "<shaky>": same,
        "[lets] say|maybe|perhaps|like|ideally|preferably [at|around] <likely> $": at,
        "about #|#:# $ ^|of|and|or|by|in|for|is": lambda digits: (
            (clock := face(digits)) and at(clock) if len(digits) < 3 or ":" in digits else None
        ),
        "<spelt> to <noon>": lambda minutes, noon: (
            at(minutes_on(noon, -minutes)) if minutes % 5 == 0 else None
        ),
        "# to # $": lambda first, last: working_hours(first, last) if first == "10" else None,  # Or 4:50.
        "# - # $": lambda year, month: (
            dated(None, int(month), int(year))
            if re.fullmatch(r"20\d\d-(0[1-9]|1[012])", f"{year}-{month}")
            else None
        ),
        "five|ten|twenty [five] to <spelt> $": UNCLEAR,  # A time, or a range of hours.
        "<hour> $": at,
        "half <number> $": lambda hour: (clock := spoken(hour, 30)) and at(clock),
        "# $": run_together,
        "#": lambda digits: run_together(digits) if digits[0] == "0" else None,
        "<face> <letter> $": lambda said, half: (clock := with_meridiem(said, half)) and at(clock),
        "on the dot": When(),
        "#.# $": dotted_or_clock,
        "#.#": lambda digits: (
            dotted_or_clock(digits) if re.search(r"\.\d[05]$|\d\d\.(0\d|1[012])$", digits) else None
        ),
        "<end> -|to <end> $": between,
        f"from|between <end> {_TO} <end>": between,
        "<late_part>": same,
        "[early|late] <part>+": lambda parts: When(parts=parts),
        "that <part>": lambda part: When(shift=Span(), parts=(part,)),
        "( <part> )": lambda part: When(parts=(part,)),
        "[in] [the] am $": When(parts=(MORNING,)),
        "[in] [the] pm $": When(parts=(AFTERNOON,)),
        "soon|eventually|shortly": VAGUE,
        "in a bit|while|moment": VAGUE,
        "at # $": UNCLEAR,
    },
    "reading": {"at # ^|am|pm|h|hrs|oclock": int},
    "setting": {"<reading>": lambda n: 12 < n < 100 or None},
    "idiom": {
        "# for": lambda digits: len(digits) > 2 or None,  # "1500 for the flat"
        "# for #": True,
        "[from|between|for] <number> to|and|- <number> people|guests|adults|kids|percent|%": True,
        "# of the|them|those": True,
        "pages|chapters|slides|rooms # to|and|- #": True,
        "one on one": True,
        "#:#|#:#:#": lambda digits: digits in ("1:1", "1:2:1") or None,
        "<number> [-] a [-] side": True,
        "thermostat|temperature|temp|volume [is|set] <setting>": same,
        "oven|bake|roast|fryer|sell|buy [it|them] <reading>": lambda n: (
            (100 <= n < 500 and n % 100 not in (15, 30, 45)) or None
        ),
        "set|keep|leave [the] heating|heat|heater|aircon|ac <setting>": same,
        f"{_NUMBERED}|{_BOOKS} <number>": lambda _: True,
        "#.# dollars|bucks|euros|pounds|quid|kg|km|miles": True,
        "#.# for": lambda digits: not digits.endswith((".15", ".30", ".45")) or None,
        "moved|pushed|changed|rescheduled|postponed [back] from <point>": True,
        f"read|reread|study|memorise|memorize [#] {_BOOKS_AND_NAMES} #:#": True,
        f"{_BOOKS} #:#": True,
    },
    "zone": {
        "[in] <named_zone>": same,
        "<offset>": same,
        "( <named_zone> )": same,
        ". <abbreviation> $": same,
    },
}
