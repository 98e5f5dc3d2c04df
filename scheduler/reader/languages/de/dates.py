"""Days: by name, by number, and by their distance from today."""

from scheduler.reader.languages.de.words import MONTHS, NUMBERS, WEEKDAYS
from scheduler.reader.meanings.amounts import ordinal_number
from scheduler.reader.meanings.dates import (
    END_OF_WEEK,
    THIS_WEEKEND,
    dated,
    days_of_month,
    dotted,
    full_year,
    numeric,
    surely_dotted,
    weekdays_through,
    with_part,
)
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import MORNING, UNCLEAR, Holiday, Span, When
from scheduler.schedules.units import WORKDAYS

# The library's name for each: how people write it, and the country whose date is meant.
_HOLIDAYS = {
    "Good Friday": ("karfreitag", "DE"),
    "Easter Sunday": ("ostern|ostersonntag", "DE-BB"),
    "Easter Monday": ("ostermontag", "DE"),
    "Ascension Day": ("[christi] himmelfahrt|vatertag", "DE"),
    "Pentecost": ("pfingsten|pfingstsonntag", "DE-BB"),
    "Pentecost Monday": ("pfingstmontag", "DE"),
    "Corpus Christi": ("fronleichnam", "DE-BY"),
    "Mother's Day": ("muttertag", "US"),
}
_EASTER = When(holiday=Holiday("Easter Sunday", "DE-BB"))

RULES: Rules = {
    "safe_weekday": numbered(WEEKDAYS, 0),
    "short_weekday": numbered("mo di mi do fr sa so", 0),  # Some are other words too.
    "weekday": {"<safe_weekday>": same, "<short_weekday> [.]": same},
    "listed_weekday": {"[am] <weekday>": same},
    "weekday_range": {"[von] <weekday> bis|- <weekday>": weekdays_through},
    "month": numbered(MONTHS, 1),
    "short_month": {"<month>": same, **numbered("jan feb mär apr mai jun jul aug sep|sept okt nov dez", 1)},
    "year": {
        "#": full_year,
        **{f"zweitausend{w}|zweitausendund{w}": 2000 + n for w, n in NUMBERS.items() if 10 < n < 40},
    },
    "monthday": {"<ordinal>": same, "<number>": lambda n: n if n < 100 else None},
    "position": {"<ordinal>": same, "letzte": -1, "vorletzte": -2},
    "the_position": {"[am|den] <position>": same},
    "kind_of_day": {"<weekday>": lambda day: (day,), "werktag|wochentag|arbeitstag": WORKDAYS},
    "nth_weekday": {"<position>+ <kind_of_day>": lambda nth, days: When(nth=nth, weekdays=days)},
    # A day within a month that is named next.
    "in_month": {
        "<the_position>+ [tag]": lambda days: When(monthdays=days),
        "<nth_weekday>": same,
        "anfang|beginn": When(monthdays=(1,)),
        "mitte": When(monthdays=(15,)),
        "ende": When(monthdays=(-1,)),
    },
    "ahead": {"diese": 0, "nächste|kommende|folgende": 1, "übernächste": 2},
    "whole_month": {
        "des|im|vom monat": When(),
        "[des|im] <ahead> monat": lambda ahead: When(period=("month", ahead)),
        "[im] <month> [<year>]": lambda month, year: dated(None, month, year),
    },
    "holiday": {
        **{pattern: When(holiday=Holiday(name, country)) for name, (pattern, country) in _HOLIDAYS.items()},
        "rosenmontag": _EASTER | When(shift=Span(days=-48)),
        "aschermittwoch": _EASTER | When(shift=Span(days=-46)),
        "gründonnerstag": _EASTER | When(shift=Span(days=-3)),
        "neujahr": dated(1, 1),
        "valentinstag": dated(14, 2),
        "tag der arbeit": dated(1, 5),
        "tag der deutschen einheit": dated(3, 10),
        "halloween|reformationstag": dated(31, 10),
        "allerheiligen": dated(1, 11),
        "nikolaus|nikolaustag": dated(6, 12),
        "heiligabend": dated(24, 12),
        "heilig|heiligen abend": dated(24, 12),
        "weihnachten": dated(24, 12),
        "erste weihnachtstag|weihnachtsfeiertag": dated(25, 12),
        "zweite weihnachtstag|weihnachtsfeiertag": dated(26, 12),
        "silvester|sylvester": dated(31, 12),
    },
    "near": {
        "heute|heutige": When(offset=0),
        "morgen|morgige": When(offset=1),
        "übermorgen": When(offset=2),
        "über morgen": When(offset=2),
        "überübermorgen": When(offset=3),
    },
    "dotted": {"#.#": dotted},
    "day": {
        "<near>": same,
        "<safe_weekday>": lambda day: When(weekdays=(day,)),
        "<weekday> [,|und|/|+] <listed_weekday>+": lambda first, others: When(weekdays=(first, *others)),
        "diese|kommende [kommende] <weekday>+": lambda days: When(weekdays=days, which="this"),
        "nächste <weekday>+": lambda days: When(weekdays=days, which="next"),
        "übernächste <weekday>": lambda day: When(weekdays=(day,), shift=Span(days=7)),
        "<monthday> <short_month> [<year>]": dated,
        "<ordinal> <ordinal> [<year>]": lambda day, month, year: (
            dated(day, month, year) if month <= 12 else None
        ),
        "<in_month> <whole_month>": lambda day, month: day | month,
        "<nth_weekday> des|im monat": lambda day: day | When(every=(1, "month")),
        "<month> <year>": lambda month, year: dated(None, month, year),
        "#-#-#|#/#/#": lambda digits: numeric(digits, day_first=True) or UNCLEAR,
        "#.#.#": dotted,
        "[der] <ahead> woche": lambda ahead: When(period=("week", ahead)),
        "<ahead> monat": lambda ahead: When(period=("month", ahead)),
        "diese|nächste|kommende <month>": lambda month: dated(None, month),
        "<month> <ordinal>": lambda month, day: dated(day, month),
        "<ahead> jahr": lambda ahead: When(period=("year", ahead)),
        "diese|kommende wochenende": THIS_WEEKEND,
        "nächste wochenende": When(period=("weekend", 1)),
        "monatsende|monatsletzten": When(monthdays=(-1,)),
        "monatsanfang|monatsersten": When(monthdays=(1,)),
        "ende der|diese woche": END_OF_WEEK | When(which="this"),
        "ende [der] nächste woche": END_OF_WEEK | When(period=("week", 1)),
        "anfang [der] nächste|kommende woche": When(period=("week", 1)),
        "mitte [der] nächste woche": When(weekdays=(2,), period=("week", 1)),
        "ende des|diese jahr": dated(31, 12),
        "jahresende": dated(31, 12),
        "anfang [des] nächste jahr": When(period=("year", 1)),
    },
    # A day, if it comes where one is expected.
    "likely_day": {
        "<day>": same,
        "<weekday>": lambda day: When(weekdays=(day,)),
        "<holiday> [<year>]": lambda day, year: day | When(year=year) if year else day,
        "wochenende": THIS_WEEKEND,
        "<the_position>+ $": lambda days: When(monthdays=days) if min(days) > 0 else None,
        "#/#": lambda digits: numeric(digits, day_first=True),
        "<dotted> [.] [<year>]": lambda day, year: day | When(year=year) if year else day,
    },
    "numeral_day": {
        "# .": lambda digits: When(monthdays=(int(digits),)) if int(digits) <= 31 else None,
        "<ordinal>": lambda day: When(monthdays=(day,)) if day > 3 else None,  # Unlike "zum ersten Mal".
        "#th": lambda digits: When(monthdays=(ordinal_number(digits),)),
    },
    "timed": {"um <likely>": same, "<clock>": same},
    "plain_dotted": {"<dotted> .": same, "#.#": surely_dotted},
    "time": {
        "am morgen": When(parts=(MORNING,)),
        "[der|den|dem|im|in|auf|zum|von|vom|spätestens] <day> [<part>]": with_part,
        "[für] am|den|zum <likely_day> [<part>]": with_part,
        "[für] am|zum|den <numeral_day>": same,
        "für <numeral_day>": same,
        "an <day> [<part>]": lambda day, part: None if "offset" in day else with_part(day, part),
        "an|zu|für <holiday> [<part>]": with_part,
        "<weekday> [,] [der|den|dem] <plain_dotted>": lambda weekday, day: When(weekdays=(weekday,)) | day,
        "<weekday> [,] der|den|dem <day>": lambda weekday, day: When(weekdays=(weekday,)) | day,
        "<weekday> [,] der|den|dem <numeral_day>": lambda weekday, day: When(weekdays=(weekday,)) | day,
        "[am] <weekday> <timed>": lambda day, clock: When(weekdays=(day,), clocks=(clock,)),
        "<plain_dotted> [,] <timed>": lambda day, clock: day | When(clocks=(clock,)),
        "am <part> des <likely_day>": lambda part, day: with_part(day, part),
        "diese <part>": lambda part: When(offset=0, parts=(part,)),
        "im|in <month> [<year>]": lambda month, year: dated(None, month, year),
        "[am] <nth_weekday> $": same,
        "<near> in <span>": lambda day, span: None if span.seconds else day | When(shift=span),
        "nicht [am] <day> [,] sondern [am] <day>": lambda _, day: day,
        "[aber] nicht [am] <day>": lambda day: When(not_on=day),
        "[vom] <monthday> bis|- [zum] <monthday> <month>": lambda first, last, month: days_of_month(
            first, last, When(month=month)
        ),
        "nach|vor dem <likely_day>": UNCLEAR,
        "[am] nächste|folgende tag|werktag|arbeitstag": UNCLEAR,
        "im frühling|frühjahr|sommer|herbst|winter $": UNCLEAR,
        "[in] [der] kw|kalenderwoche #": UNCLEAR,
        "am #.#|#.#.#": UNCLEAR,
    },
    "past": {
        "gestern|vorgestern": True,
        "letzte|vorige woche|monat|jahr|wochenende|nacht": True,
        "letzte|vorige <safe_weekday>": True,
    },
    "sequel": {
        "<likely_day> $": same,
        "<dotted> .": same,
        "<holiday>": same,
        "#/#": lambda digits: numeric(digits, day_first=True),
        "<part> $": lambda part: When(parts=(part,)),
        "<past>": UNCLEAR,
    },
    "event": {
        "am [<ordinal>] advent": When(some_day=True),
        "am zahltag": When(some_day=True),
        "bei vollmond": When(some_day=True),
    },
    "idiom": {
        "<past>": True,
        "guten|gute|schönen morgen|abend|nacht": True,
        "zu mittag|abend essen|zu": True,
    },
}
