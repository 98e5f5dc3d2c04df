"""Repeats, their limits, and nudges."""

from scheduler.reader.meanings.dates import last_of, months_through
from scheduler.reader.meanings.repeats import (
    DAILY,
    MONTHLY,
    WEEKLY,
    YEARLY,
    all_months_but,
    every,
    from_to,
    in_parts,
    nudging,
    often,
    on_days,
    past_each_hour,
    quiet_after,
    quiet_before,
    quiet_between,
    quiet_in,
)
from scheduler.reader.meanings.romance import LONG_AFTERNOON, counted_every, delayed, joined
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import MORNING, NIGHT, UNCLEAR, VAGUE, Span, When
from scheduler.schedules.units import WEEKEND, WORKDAYS

_FORTNIGHTLY = When(every=(2, "week"))

RULES: Rules = {
    "every": {"cada": True, "todos [los|las]": True},
    "plural": {
        "<weekday_range>": same,
        "sabados": (5,),
        "domingos": (6,),
        "[dia] entre semana": WORKDAYS,
        "dia laborable": WORKDAYS,
        "dia de [la] semana|diario|trabajo": WORKDAYS,
        "fines de semana": WEEKEND,
        "findes": WEEKEND,
        "l - v": WORKDAYS,
    },
    "days": {
        "[los|el|en|cada] <plural>": same,
        "[los|el|cada] <kind_of_day>": same,
        "los dia <kind_of_day>": same,
        "[los|el|en] fin de semana": WEEKEND,
        "[los|el] finde": WEEKEND,
    },
    "parts": {"mananas": MORNING, "tardes": LONG_AFTERNOON, "noches": NIGHT},
    "listed_part": {"[cada] <part>": same, "[las] <parts>": same},
    "step": {"<span>": same, "<unit>": same},
    "adverb": {
        "diariamente": DAILY,
        "a diario": DAILY,
        "semanalmente": WEEKLY,
        "quincenalmente": _FORTNIGHTLY,
        "mensualmente": MONTHLY,
        "trimestralmente": When(every=(3, "month")),
        "anualmente": YEARLY,
    },
    "adjective": {
        "diario|diaria": DAILY,
        "semanal": WEEKLY,
        "quincenal": _FORTNIGHTLY,
        "mensual": MONTHLY,
        "trimestral": When(every=(3, "month")),
        "anual": YEARLY,
    },
    "rhythm": {
        "<every> <step>": lambda _, step: counted_every(step),
        "<adverb>": same,
        "de forma|manera <adjective>": same,
        "[un] <unit> si [,] [y] [un|otro|otra] [<unit>] no": lambda unit, _: every(unit.times(2)),
        "[en] <unit> alterno": lambda unit: every(unit.times(2)),
        "[un] <unit> [de] por medio": lambda unit: every(unit.times(2)),
        "cada tercero dia": UNCLEAR,  # Every two days in Mexico, and every three elsewhere.
    },
    "months": {"<rhythm>": lambda repeat: repeat if repeat.get("every", (1, ""))[1] == "month" else None},
    "times": {"<number> vez": same},
    "point": {
        "<likely_day>": same,
        "<likely_day> [,] <timed>": lambda day, clock: day | When(clocks=(clock,)),
        "las|la <end>": lambda clock: When(clocks=(clock,)),
        "[el] <clock>": lambda clock: When(clocks=(clock,)),
        "[el|en] <named_month>": same,
        "<year>": lambda year: When(year=year),
        "fin de|del ano": When(month=12, monthdays=(31,)),
        "[en] <within> <span>": lambda _, span: delayed(span),
        "ahora|ya": When(),
    },
    "bound": {"<point>": same, "<the_monthday>": lambda day: When(monthdays=(day,)) if day <= 31 else None},
    "starting": {"a partir de|del": True, "desde": True, "empezando|comenzando [desde|por]": True},
    "done": {
        "que [yo] [lo|la|las|los|me|te] [lo|la] haga|termine|confirme|responda|conteste|marque|tome": True,
        "que [yo] [lo|la] haya|este hecho|terminado|listo": True,
        "que [yo] [te] diga [que] [esta] [listo|hecho|basta|ya]": True,
    },
    "nudging": {
        "[y] insiste|insisteme|insistime|insistiendo|repite|repitelo|repitemelo": True,
        "[y] sigue|segui insistiendo|recordandome|recordandomelo|avisandome": True,
    },
    "interval": {"cada <step>": same},
    "except": {"excepto|salvo|menos|exceptuando|excluyendo|quitando|sin|nunca": True, "[pero|y] no": True},
    "excepted": {"[ni] <days>": same},
    "public_holidays": {"[los|en] [dia] festivo": True},
    "completion": {
        "hacerlo|hacerla|completarlo|completarla|terminarlo|terminarla": True,
        "que lo|la haga|complete|termine|hice": True,
        "la ultimo vez $": True,
    },
    "quiet": {
        "entre|de|desde <end> y|a|hasta|- <end>": quiet_between,
        "despues de <end>": quiet_after,
        "antes de <end>": quiet_before,
        "<in_part>": quiet_in,
    },
    "time": {
        "<rhythm>": same,
        "<rhythm> en punto": lambda repeat: past_each_hour(repeat, 0),
        "<rhythm> [a] y <round_minutes> $": past_each_hour,
        "<every> <days>+": lambda _, days: on_days(days),
        "los <days>+": on_days,
        "[en] <plural> [,|y] [<days>+]": lambda first, more: on_days((first, *(more or ()))),
        "<weekday>+ [,] y <plural>+": lambda days, more: on_days((days, *more)),
        "cada dos|otro <days>": lambda days: on_days((days,)) | _FORTNIGHTLY,
        "cada # <weekday>": lambda n, day: on_days(((day,),)) | every(Span(days=7 * int(n))),
        "[un] <weekday> si [,] [y] [un|otro] [<weekday>] no": lambda day, _: (
            on_days(((day,),)) | _FORTNIGHTLY
        ),
        "<days>+ alterno": lambda days: on_days(days) | _FORTNIGHTLY,
        "<days> [de] por medio": lambda days: on_days((days,)) | _FORTNIGHTLY,
        "<every> <listed_part>+": lambda _, parts: in_parts(parts),
        "por|en las <parts>+": in_parts,
        "<in_month> [de] <months>": joined,
        "<months> [,] <in_month> $": lambda months, day: (
            months | day if min(day.get("monthdays", (0,))) < 1 else None
        ),
        "<every> <in_month> de|del [cada] mes": lambda _, day: day | MONTHLY,
        "<every> <nth_weekday>": lambda _, day: day | MONTHLY,
        "<every> <date>": lambda _, day: day | (YEARLY if "month" in day else MONTHLY),
        "<every> <in_month> de <month>": lambda _, day, month: day | When(month=month) | YEARLY,
        "cada <holiday>": lambda day: day | YEARLY,
        "cada <month>": lambda month: When(month=month, monthdays=(1,)) | YEARLY,
        "<times> al|a|por|cada [la] <unit>": lambda count, unit: often(count, every(unit)),
        "varias vez al|a|por [la] <unit>": lambda unit: often(3, every(unit)),
        "un vez <interval>": counted_every,
        "[durante] toda|todo <stretch>": lambda stretch: DAILY | stretch,
        "[durante] toda la semana": DAILY | When(period=("week", 0)),
        "[por|durante] el resto de|del [la|este] <unit_named>": lambda unit: When(
            until=When(period=(unit, 0))
        ),
        "<starting> <point>": lambda _, point: When(start=point),
        "a partir del <bound>": lambda point: When(start=point),
        "de|del|desde|entre <bound> a|al|hasta|y <point>": from_to,
        "hasta <point>": lambda point: When(until=point) if point else None,
        "hasta <point> [,] inclusive|incluido": lambda point: When(until=last_of(point)),
        "<except> <excepted>+": lambda _, days: When(without=on_days(days)["weekdays"]),
        "[pero] solo|solamente los|en <days>+": on_days,
        "<except> [en] <month>+": lambda _, months: all_months_but(months),
        "<except> de <month> a <month>": lambda _, first, last: all_months_but(months_through(first, last)),
        "<except> <quiet>": lambda _, quiet: quiet,
        "excepto|salvo|menos <likely_day>": lambda day: When(not_on=day),
        "<except> <public_holidays>": When(no_holidays=""),
        "<except> <excepted>+ y|ni|o <public_holidays>": lambda _, days, __: When(
            without=on_days(days)["weekdays"], no_holidays=""
        ),
        "[contando] despues|desde [de] <completion>": When(from_completion=True),
        "[<nudging>] [<interval>] hasta <done>": lambda _, span, __: nudging(span),
        "<nudging> <interval>": lambda _, span: nudging(span),
        "y insiste|insisteme $": When(nudge=0),
        "<every> <days>+ de <month>": lambda _, days, month: on_days(days) | When(month=month),
    },
    "sequel": {
        "<adjective>": same,
        "<times> $": lambda count: When(count=count) if count > 1 else When(),
        "de <rhythm>": same,
        "recurrente|repetitivo|repetitiva|periodico|periodica|repetido|repetida": When(repeats=True),
        "para siempre": When(lasting=Span()),
        "indefinidamente": When(lasting=Span()),
        "hasta nuevo aviso": When(lasting=Span()),
    },
    # Words that tie the time to something only the speaker knows. They stay in the reminder's text.
    "event": {
        "cuando|despues": VAGUE,
        "en cuanto": VAGUE,
        "antes de que": VAGUE,
        "de camino": VAGUE,
        "hasta que": When(until=When()),
        "cada vez": UNCLEAR,
        "de vez en cuando": UNCLEAR,
    },
    # The same, but only where a time is expected.
    "event_sequel": {
        "antes|durante|mientras": VAGUE,
        "hasta": When(until=When()),
        "# - #": UNCLEAR,
        "cada|excepto|salvo [*]": lambda _: UNCLEAR,
    },
}
