"""Days: by name, by number, and by their distance from today.

Monday to Friday are named by ordinals, so without "feira" they are days only where a day can stand.
"""

from scheduler.reader.languages.pt.words import MONTHS, WEEKDAYS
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

_ON = "no|na|o|a|em"
_RANKED = """via|parcela|prestacao|dose|vez|mao|parte|fase|etapa|aula|prova|chamada|opiniao|temporada|gaveta
    |porta|edicao|serie|sessao|consulta|tentativa|pagina|versao""".replace("\n    ", "")

RULES: Rules = {
    "day_name": numbered(WEEKDAYS, 0),
    "numbered_day": {
        "#th": lambda digits: n - 2 if 2 <= (n := ordinal_number(digits)) <= 6 else None,
        "# a": lambda digit: int(digit) - 2 if 2 <= int(digit) <= 6 else None,
    },
    "sure_weekday": {
        "<day_name> [-] feira": same,
        "<numbered_day> [-] feira": same,
        "terca": 1,
        "sabado": 5,
        "domingo": 6,
    },
    "weekday": {"<sure_weekday>": same, "<day_name>": same},
    "any_weekday": {"<weekday>": same, "<short_weekday> [.]": same},
    "short_weekday": numbered("seg ter qua qui sex sabado dom", 0),
    "the_weekday": {"[no|na] <any_weekday>": same},
    "weekday_range": {
        "[de|da] <any_weekday> a|à|ao|ate|- <any_weekday>": weekdays_through,
        "de|da <numbered_day> a|à|ate|- <numbered_day> [-] [feira]": weekdays_through,
    },
    "month": numbered(MONTHS, 1),
    "year": {"[de|,|em] #": full_year, "[de|em] dois mil [e] <spelt>": lambda n: 2000 + n},
    "short_year": {"#": short_year},
    "monthday": {"<number>": lambda n: n if n < 100 else None, "primeiro": 1, "#th": ordinal_number},
    "the_monthday": {"[no] [dia] <monthday>": same},
    "position": {f"[{_ON}] <ordinal>": same, f"[{_ON}] ultimo": -1, f"[{_ON}] penultimo": -2},
    "kind_of_day": {"<any_weekday>": lambda day: (day,), "dia util": WORKDAYS, "dia de|da semana": WORKDAYS},
    "nth_weekday": {
        "<position> <kind_of_day>": lambda nth, days: When(nth=(nth,), weekdays=days),
        "<position> e <position> <kind_of_day>": lambda *given: When(nth=given[:2], weekdays=given[2]),
    },
    # A day within a month that is named next.
    "in_month": {
        "[no|nos|o|os|ao|aos|a|em] <the_monthday>+": on_monthdays,
        "<position>+ dia": on_monthdays,
        "<nth_weekday>": same,
        "[no|ao|o] inicio": When(monthdays=(1,)),
        "[em|no|a] meados|meio": When(monthdays=(15,)),
        "[no|ao|o] fim": When(monthdays=(-1,)),
    },
    "coming": {"proximo|seguinte": True, "que vem": True},
    "unit_named": {
        "semana": "week",
        "mes": "month",
        "ano": "year",
        "fds": "weekend",
        "fim [-] de [-] semana": "weekend",
    },
    "stretch": {
        "este|neste|deste <unit_named>": lambda unit: When(period=(unit, 0)),
        f"[{_ON}] proximo <unit_named>": coming_one,
        f"[{_ON}] <unit_named> <coming>": lambda unit, _: When(period=(unit, 1)),
        "para a semana $": When(period=("week", 1)),
    },
    "named_month": {"[mes] [de] <month> [<year>]": lambda month, year: dated(None, month, year)},
    "near": {
        "[ainda] hoje [mesmo]": When(offset=0),
        "este|neste|deste madrugada": When(parts=(SMALL_HOURS,)),  # The coming one.
        "este|neste|deste <part>": lambda part: When(offset=0, parts=(part,)),
        "amanha": When(offset=1),
        "depois [de|d] amanha": When(offset=2),
    },
    "date": {
        "[no|nos|o|os|a|em] <the_monthday>+ [de|-|/] <month> [<year>]": lambda days, month, year: in_month(
            days, dated(None, month, year)
        ),
        "[no|o|a|em] [dia] <monthday> [de|-|/] <month> de|-|/ <short_year>": dated,
        "[no|o|a|em] [dia] <monthday> [de] <month> <short_year> $": dated,
        "[no|o|a|em] [dia] <monthday> de|/ dez [<year>]": lambda day, year: dated(day, 12, year),
        "[no|o|a|em] [dia] #-#-#|#/#/#": lambda digits: day_first(digits) or UNCLEAR,
        "[no|o|a|em] [dia] #.#.#": dotted_with_year,
        "[no|o|a] dia #/#": day_first,
        "em #/#": day_first,
        "[no|o|a|em] [dia] # - # - #": lambda *digits: day_first("/".join(digits)) or UNCLEAR,
        # A rising pair may be a range of minutes: "em 5-10".
        "em # - # $": lambda day, month: (int(day) > int(month) and day_first(f"{day}/{month}")) or UNCLEAR,
        "em <month> # [<year>] ^|da|h|hora|am|pm $": lambda month, day, year: (
            dated(int(day), month, year) if int(day) <= 31 else None
        ),
        "[no|o] dia #.#": dotted,
        "[no|o] dia <monthday> do <number> $": lambda day, month: (
            dated(day, month) if 1 <= month <= 12 else None
        ),
        "[no|nos|o|os|ao|a] dia <the_monthday>+ ^|h": on_monthdays,
        "[no] dia # - #": lambda day, month: day_first(f"{day}-{month}"),
    },
    "day": {
        "<near>": same,
        "<stretch>": same,
        "<date>": same,
        f"[{_ON}] <sure_weekday>": lambda day: on_weekdays((day,)),
        "<the_weekday> [,|e|/] <the_weekday>+": lambda first, others: on_weekdays((first, *others)),
        "este|neste|deste <weekday>+": lambda days: When(weekdays=days, which="this"),
        f"[{_ON}|neste] proximo <weekday>+": on_weekdays,
        f"[{_ON}] <weekday>+ <coming>": lambda days, _: on_weekdays(days),
        f"[{_ON}|neste] [proximo] <any_weekday> [,] <date>": lambda day, date: on_weekdays((day,)) | date,
        "[no] proximo <date>": same,
        "[no|na] proximo <holiday>": same,
        "[no|na] proximo <sure_weekday> [,] # ^|da|h|hora|am|pm $": lambda day, n: (
            When(weekdays=(day,), monthdays=(int(n),)) if int(n) > 12 else None
        ),
        "[na] proximo <numbered_day> $": lambda day: on_weekdays((day,)),
        "<in_month> de|do <named_month>": joined,
        "<in_month> [de|do] <stretch>": within_month,
        "<in_month> de|do mes": same,
        "<nth_weekday> do mes": lambda day: day | When(every=(1, "month")),
        "no|o fds": THIS_WEEKEND,
        "[no|o] fim [-] de [-] semana": THIS_WEEKEND,
        "[no|ao|o] fim da|deste semana": END_OF_WEEK | When(which="this"),
        "[no|ao|o] fim da <stretch>": lambda week: END_OF_WEEK | week,
        "[no|ao|o] inicio da|do <stretch>": same,
        "[no|ao|o] fim de|do|deste ano": dated(31, 12),
        "em|no|durante [o] <named_month>": same,
        "em|no|na|neste <holiday> [<year>]": in_year,
        "[na|no] <any_weekday> [,] #/#": weekday_and_date,
        "[na|no|neste] <sure_weekday> [,] <monthday> $": lambda day, n: When(weekdays=(day,), monthdays=(n,)),
        "[na|no|neste] <weekday> agora": lambda day: When(weekdays=(day,), which="this"),
    },
    # A day, if it comes where one is expected.
    "likely_day": {
        "<day>": same,
        f"[{_ON}] <weekday>": lambda day: on_weekdays((day,)),
        "[no|na] <short_weekday> [.]": lambda day: on_weekdays((day,)),
        "[o|a] <holiday>": same,
        "[a] #/#": day_first,
    },
    "past": {
        "ontem|anteontem": True,
        "[no|na] <unit_named> passado|passada": True,
        "[no|na] <weekday> passado|passada": True,
    },
    "time": {
        "<day>": same,
        "antes de|do|da <day>": same,
        "<day> [,] ou seja [,] <likely_day>": lambda _, day: day,
        "<day> sem falta": same,
        "[na|no] <any_weekday> #.#": weekday_and_clock,
        "[na] <numbered_day> <timed>": lambda day, clock: day_at(on_weekdays((day,)), clock),
        "amanha e depois ^|de|do|da|d $": When(offset=1, also=(When(offset=2),)),
        "[na|a] <day_name> $": lambda day: on_weekdays((day,)),
        "#/# $": surely_a_date,
        "hoje <timed>": later_tonight,
        "<likely_day> [,] <timed> [<named_zone>]": day_at,
        "<likely_day> [,] <written> [<named_zone>]": day_at,
        "<likely_day> [,] <hours>": joined,
        "<likely_day> [,] <timed> [,] <correction> [,] <timed>": lambda day, *said: day_at(day, said[-1]),
        "às|as|à <reading> [de] este|deste|neste <part>": today_at,
        "na|à|a|pela <part> de|do|da <likely_day>": lambda part, day: with_part(day, part),
        "[em] <span> a partir de|do|da <day>": lambda span, day: day | When(shift=span),
        "de <likely_day> a <number> [dia]": counted_from,
        "de|do <the_monthday> a|ao|ate <the_monthday> de <month>": lambda first, last, month: days_of_month(
            first, last, When(month=month)
        ),
        "entre [os] <the_monthday> e [o] <the_monthday> de <month>": UNCLEAR,
        "[no|ao] fim de|do|da <near>": lambda day: with_part(day, END_OF_DAY) if "parts" not in day else None,
        "[no|ao] fim de|do|da <weekday> $": lambda day: with_part(on_weekdays((day,)), END_OF_DAY),
        "nao <day> [,] mas [sim] <day>": lambda _, day: day,
        "nao <day>": lambda day: When(not_on=day),
        "sem ser <likely_day>": lambda day: When(not_on=day),
        "[na] noite|madrugada de <likely_day> para <likely_day>": lambda eve, _: with_part(eve, NIGHT),
        "depois de|do|da <day>": UNCLEAR,
        "[no] proximo dia util": UNCLEAR,
        "<position> semana|quinzena de|do <named_month>": UNCLEAR,
        "no|na primavera|verao|outono|inverno $": UNCLEAR,
        "[no] dia #/#|#.#.#": UNCLEAR,
        "<likely_day> [,] <hour> hora": lambda day, clock: day | at(clock) if clock.exact else None,
        "na|da outra semana|segunda|terca|quarta|quinta|sexta": UNCLEAR,
        "de <likely_day> a <span>": lambda day, span: weeks_on(span, day),
    },
    "sequel": {
        "de|em <year>": lambda year: When(year=year),
        "<likely_day> $": same,
        "[na] <day_name>": lambda day: on_weekdays((day,)),
        "<past>": UNCLEAR,
    },
    "idiom": {
        "<past>": True,
        f"[na|a|da|de] <day_name> {_RANKED}": True,
        "#/# de|kg|litro|xicara": True,
        "hoje em dia": True,
        "rua|avenida|av|praca|ponte|largo [.] <monthday> de <month>": True,
        "[para|com] o|ao|pro|do|pelo|seu|sr|senhor|dr|doutor|tio|sao|rua|com [.] domingos": True,  # A name.
    },
}
