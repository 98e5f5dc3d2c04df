"""Days: by name, by number, and by their distance from today."""

from scheduler.reader.languages.es.words import MONTHS, WEEKDAYS
from scheduler.reader.meanings.amounts import ordinal_number
from scheduler.reader.meanings.clocks import at, later_tonight
from scheduler.reader.meanings.dates import (
    END_OF_WEEK,
    THIS_WEEKEND,
    dated,
    days_of_month,
    dotted,
    short_year,
    weekdays_through,
    weeks_on,
    with_part,
)
from scheduler.reader.meanings.romance import (
    SMALL_HOURS,
    coming_one,
    counted_from,
    day_at,
    day_first,
    dotted_with_year,
    full_year,
    in_month,
    in_year,
    joined,
    on_monthdays,
    on_weekdays,
    surely_a_date,
    today_at,
    weekday_and_clock,
    weekday_and_date,
    within_month,
)
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import END_OF_DAY, NIGHT, UNCLEAR, When
from scheduler.schedules.units import WORKDAYS

RULES: Rules = {
    "weekday": numbered(WEEKDAYS, 0),
    "any_weekday": {
        "<weekday> [.]": same,
        "mar": 1,
        "lu [.]": 0,
        "ju [.]": 3,
    },  # Alone, "mar" is the sea or March.
    "the_weekday": {"[el|pal] <weekday>": same},
    "weekday_range": {
        "[de|desde] <any_weekday> a|al|hasta|- <any_weekday>": weekdays_through,
        "de el <weekday> a <weekday>": weekdays_through,
    },
    "month": {
        **numbered(MONTHS, 1),
        **{f"{names.split('|', 1)[1]} .": month for names, month in numbered(MONTHS, 1).items()},
    },
    "year": {"[de|del|,|en] [ano] #": full_year, "[de|del|en] [ano] dos mil <spelt>": lambda n: 2000 + n},
    "monthday": {"<number>": lambda n: n if n < 100 else None, "primero": 1, "#th": ordinal_number},
    "short_year": {"#": short_year},
    "the_monthday": {"[el] <monthday>": same},
    "position": {"[el|los] <ordinal>": same, "[el|los] ultimo": -1, "[el] penultimo": -2},
    "kind_of_day": {
        "<weekday>": lambda day: (day,),
        "sabados": (5,),
        "domingos": (6,),
        "[dia] laborable": WORKDAYS,
        "dia de|entre semana": WORKDAYS,
    },
    "nth_weekday": {"<position>+ <kind_of_day>": lambda nth, days: When(nth=nth, weekdays=days)},
    # A day within a month that is named next.
    "in_month": {
        "[el|los] [dia] <the_monthday>+": on_monthdays,
        "<position>+ [dia]": on_monthdays,
        "<nth_weekday>": same,
        "[a|al|el] principio": When(monthdays=(1,)),
        "[a] mediados|mitad": When(monthdays=(15,)),
        "[a|al|el] fin": When(monthdays=(-1,)),
    },
    "coming": {"proximo|siguiente|entrante": True, "que viene|entra": True},
    "unit_named": {
        "semana": "week",
        "mes": "month",
        "ano": "year",
        "finde": "weekend",
        "fin de semana": "weekend",
    },
    "stretch": {
        "[en] este [mismo|misma] <unit_named>": lambda unit: When(period=(unit, 0)),
        "[en] [el|la] proximo|siguiente <unit_named>": coming_one,
        "[en] [el|la] <unit_named> <coming>": lambda unit, _: When(period=(unit, 1)),
        "[en] la otra semana": When(period=("week", 1)),
    },
    "named_month": {"[mes] [de] <month> [<year>]": lambda month, year: dated(None, month, year)},
    "near": {
        "[el] [dia] [de] hoy": When(offset=0),
        "hoy mismo": When(offset=0),
        "este madrugada": When(parts=(SMALL_HOURS,)),  # The coming one.
        "este <part>": lambda part: When(offset=0, parts=(part,)),
        "este <noon>": lambda noon: When(offset=0, clocks=(noon,)),
        "manana [mismo]": When(offset=1),
        "el dia de manana": When(offset=1),
        "pasado [-] manana": When(offset=2),
        "pasadomanana": When(offset=2),
        "traspasado manana": When(offset=3),
    },
    "date": {
        "[el|los] [dia] <the_monthday>+ [de|-|/] <month> [<year>]": lambda days, month, year: in_month(
            days, dated(None, month, year)
        ),
        "[el] [dia] <monthday> -|/ <month> -|/ <short_year>": dated,
        "[el] [dia] <monthday> [de] <month> de|del <short_year>": dated,
        "[el] [dia] <monthday> [de] <month> <short_year> $": dated,
        "el [dia] <monthday> del|/ <number> [<year>]": lambda day, month, year: (
            dated(day, month, year) if 1 <= month <= 12 else None
        ),
        "el [dia] # / # / <short_year>": lambda day, month, year: day_first(f"{day}/{month}/{year}"),
        "[el] [dia] #-#-#|#/#/#": lambda digits: day_first(digits) or UNCLEAR,
        "[el] [dia] #.#.#": dotted_with_year,
        "el|dia [dia] #/#": day_first,
        "[el] dia #.#": dotted,
        "[el|los] dia <the_monthday>+": on_monthdays,
    },
    "day": {
        "<near>": same,
        "<stretch>": same,
        "<date>": same,
        "[el] dia <weekday>": lambda day: on_weekdays((day,)),
        "mar [,] <the_weekday>+": lambda days: on_weekdays((1, *days)),
        "<the_weekday>+": on_weekdays,
        "este [mismo] <weekday>+": lambda days: When(weekdays=days, which="this"),
        "[el|este] proximo|siguiente <weekday>+": on_weekdays,
        "[el|este] <weekday>+ <coming>": lambda days, _: on_weekdays(days),
        "[el|este] [proximo] <any_weekday> [,] <date>": lambda day, date: on_weekdays((day,)) | date,
        "[el|este] [proximo] <weekday> [,] <monthday> $": lambda day, n: When(
            weekdays=(day,), monthdays=(n,)
        ),
        "el proximo <date>": same,
        "[el] mar . <monthday> $": lambda _: UNCLEAR,  # A Tuesday, or March.
        "<month> <monthday> [<year>] $": lambda month, day, year: dated(day, month, year),
        "<in_month> de|del <named_month>": joined,
        "<in_month> de|del <stretch>": within_month,
        "<in_month> de|del mes": same,
        "<nth_weekday> de|del mes": lambda day: day | When(every=(1, "month")),
        "el finde": THIS_WEEKEND,
        "[el] fin de semana": THIS_WEEKEND,
        "[a|al|el] fin de la|este semana": END_OF_WEEK | When(which="this"),
        "a fin de semana": END_OF_WEEK | When(which="this"),
        "[a|al|el] fin de <stretch>": lambda week: (
            END_OF_WEEK | week if week["period"][0] == "week" else None
        ),
        "[a|al] principio de <stretch>": same,
        "a|al fin de|del [este] ano": dated(31, 12),
        "en|durante [el] <named_month>": same,
        "en|el|este <holiday> [<year>]": in_year,
        "[el] <any_weekday> [,] #/#": weekday_and_date,
    },
    # A day, if it comes where one is expected.
    "likely_day": {
        "<day>": same,
        "[el] <any_weekday>": lambda day: on_weekdays((day,)),
        "<holiday>": same,
        "el <the_monthday>+": on_monthdays,
        "#/#": day_first,
        "el #.#": dotted,
        "[el] # - #": lambda day, month: day_first(f"{day}-{month}"),
    },
    "one_day": {"[dia] [de] <near>": same, "<weekday>": lambda day: on_weekdays((day,))},
    "past": {
        "ayer|anoche|anteayer|antier": True,
        "[el|la] <unit_named> pasado|pasada": True,
        "[el] <weekday> pasado $": True,
    },
    "time": {
        "[en] <day>": same,
        "antes de|del <day>": same,
        "antes del <the_monthday> $": lambda day: on_monthdays((day,)),
        "<day> sin falta": same,
        "[el] <any_weekday> #.#": weekday_and_clock,
        "<day> [,] o sea <likely_day>": lambda _, day: day,
        "manana y pasado [manana]": When(offset=1, also=(When(offset=2),)),
        "a mas tardar <day>": same,
        "el|este <the_monthday>+ $": on_monthdays,
        "#/# $": surely_a_date,
        "hoy <timed>": later_tonight,
        "<likely_day> [,] <timed> [<named_zone>]": day_at,
        "<timed> [,] del <the_monthday>+ $": lambda clock, days: at(clock) | When(monthdays=days),
        "<day> para las|la <end>": lambda day, clock: day | at(clock),
        "<at> <reading> [de] este <part>": lambda _, said, part: today_at(said, part),
        "[en|por|a] la <part> de|del <day>": lambda part, day: with_part(day, part),
        "<day> noche": lambda day: with_part(day, NIGHT),
        "[en] la noche|madrugada de|del <day> a|al <day>": lambda eve, _: with_part(eve, NIGHT),
        "al|a fin de|del <one_day>": lambda day: with_part(day, END_OF_DAY),
        "[el] viernes negro": UNCLEAR,
        "[un] semana desde <day>": lambda day: counted_from(day, 8),
        "[en] <span> desde <day>": lambda span, day: day | When(shift=span),
        "[en] <span> a partir de|del <day>": lambda span, day: day | When(shift=span),
        "[de|del] <day> en <number> [dia]": counted_from,
        "del|desde [el] <monthday> al|hasta [el] <monthday> de <month>": lambda first, last, month: (
            days_of_month(first, last, When(month=month))
        ),
        "no <day> [,] sino <day>": lambda _, day: day,
        "no <day>": lambda day: When(not_on=day),
        "despues de|del <day>": UNCLEAR,
        "[el] proximo|siguiente dia laborable": UNCLEAR,
        "[la] <position> semana|quincena de|del <named_month>": UNCLEAR,
        "en [el|la] primavera|verano|otono|invierno $": UNCLEAR,
        "el #/#|#.#.#": UNCLEAR,
        "<likely_day> [,] <hour> h|hora": lambda day, clock: day | at(clock) if clock.exact else None,
        "el otro <weekday>": UNCLEAR,
        "de|del <day> en <span>": lambda day, span: weeks_on(span, day),
    },
    "sequel": {
        "de|del|en <year>": lambda year: When(year=year),
        "<likely_day> $": same,
        "<past>": UNCLEAR,
        "pasado $": When(offset=2),
        "y el otro|proximo|siguiente $": UNCLEAR,
        "el|al siguiente dia $": When(offset=1),
        "el proximo dia $": When(offset=1),
    },
    "idiom": {"<past>": True, "#/# de|kilo|litro|taza|kg": True, "el # %": True, "hoy en dia": True},
}
