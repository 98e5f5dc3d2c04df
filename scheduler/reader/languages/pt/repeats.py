"""Repeats, their limits, and nudges."""

from scheduler.reader.languages.pt.words import PLURAL_DAYS
from scheduler.reader.meanings.dates import last_of, months_through, weekdays_through
from scheduler.reader.meanings.repeats import (
    DAILY,
    MONTHLY,
    WEEKLY,
    YEARLY,
    all_months_but,
    every,
    in_parts,
    nudging,
    often,
    on_days,
    quiet_after,
    quiet_before,
    quiet_between,
    quiet_in,
)
from scheduler.reader.meanings.romance import (
    LONG_AFTERNOON,
    between_days,
    counted_every,
    delayed,
    each_date,
    from_one_to_the_next,
    joined,
    next_few,
    surely_each_date,
)
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import MORNING, NIGHT, UNCLEAR, VAGUE, Span, When
from scheduler.schedules.units import WEEKEND, WORKDAYS

_FORTNIGHTLY = When(every=(2, "week"))
_ON = "às|as|aos|os|nas|nos|em|na|no|à|ao|a|o|de"

RULES: Rules = {
    "every": {"[a|em] cada": True, "[em] todo [o|a]": True, "[em] todos [os|as|às]": True},
    "plural_name": numbered(PLURAL_DAYS, 0),
    "one_plural": {"<plural_name> [-] [feira]": same},
    "plural": {
        "<one_plural>": lambda day: (day,),
        "<weekday_range>": same,
        "<one_plural> a|às|as <one_plural>": weekdays_through,
        "dia util": WORKDAYS,
        "dia de|da semana": WORKDAYS,
        "durante a semana": WORKDAYS,
        "fins [-] de [-] semana": WEEKEND,
    },
    "the_plural": {f"[{_ON}] <plural>": same},
    "days": {
        "<the_plural>": same,
        f"[{_ON}|todo] <kind_of_day>": same,
        f"[{_ON}] fim [-] de [-] semana": WEEKEND,
        f"[{_ON}] fds": WEEKEND,
    },
    "parts": {"manhas": MORNING, "tardes": LONG_AFTERNOON, "noites": NIGHT},
    "listed_part": {"[todo] <part>": same, "[as] <parts>": same},
    "step": {"<span>": same, "[santo] <unit>": same},
    "adverb": {
        "diariamente": DAILY,
        "semanalmente": WEEKLY,
        "quinzenalmente": _FORTNIGHTLY,
        "mensalmente": MONTHLY,
        "trimestralmente": When(every=(3, "month")),
        "anualmente": YEARLY,
    },
    "adjective": {
        "diario|diaria": DAILY,
        "semanal": WEEKLY,
        "quinzenal": _FORTNIGHTLY,
        "mensal": MONTHLY,
        "trimestral": When(every=(3, "month")),
        "anual": YEARLY,
    },
    "rhythm": {
        "<every> <step>": lambda _, step: counted_every(step),
        "de <amount> [<unit>] em <amount> <unit>": lambda one, _, two, unit: from_one_to_the_next(
            one, two, unit
        ),
        "de <unit> em|a <unit>": lambda one, two: every(one) if one == two else None,
        "<adverb>": same,
        "[um] <unit> sim [,] [e] [um|outro|outra] [<unit>] nao": lambda unit, _: every(unit.times(2)),
        "[em] <unit> alternado": lambda unit: every(unit.times(2)),
    },
    "months": {"<rhythm>": lambda repeat: repeat if repeat.get("every", (1, ""))[1] == "month" else None},
    "times": {"<number> vez|x": same},
    "point": {
        "<likely_day>": same,
        "<likely_day> [,] <timed>": lambda day, clock: day | When(clocks=(clock,)),
        "as|às|à <end>": lambda clock: When(clocks=(clock,)),
        "[o|ao|a] <clock>": lambda clock: When(clocks=(clock,)),
        "<written>": lambda clock: When(clocks=(clock,)),
        "[o|em] <named_month>": same,
        "<year>": lambda year: When(year=year),
        "<within> <span>": lambda _, span: delayed(span),
        "agora|ja": When(),
    },
    "starting": {
        "a partir de|do|da": True,
        "apartir de|do|da": True,
        "desde|comecando": True,
        "a comecar": True,
    },
    "done": {
        "[eu] fazer|terminar|confirmar|responder|concluir|tomar [isso]": True,
        "que [eu] [o|a] faca|termine|confirme|responda|conclua|tome": True,
        "[que] [eu] ter|estar|esteja feito|terminado|pronto": True,
        "[que] eu dizer|diga|marcar|falar [que|como] [fiz|feito|pronto|chega]": True,
    },
    "nudging": {
        "[e] insiste|insista|insistindo|repete|repita": True,
        "[e] continua|continue|fica|fique [me] insistindo|lembrando|avisando|cobrando": True,
    },
    "interval": {"<rhythm>": lambda repeat: Span(seconds=repeat["step"]) if "step" in repeat else None},
    "except": {"exceto|excepto|salvo|menos|tirando|excluindo|sem|nunca": True, "[mas|e] nao": True},
    "excepted": {"[nem] <days>": same},
    "public_holidays": {"[os|nos|em|aos] [dia] [de] feriado [nacionais]": True},
    "completion": {
        "[que] [eu] [o|a] fazer|fizer|concluir|terminar|feito|concluido [isso] $": True,
        "[a] ultimo vez $": True,
    },
    "quiet": {
        "entre|de|das|da|do <end> e|a|à|as|às|ao|ate|- <end>": quiet_between,
        "depois|apos [das|de|da] <end>": quiet_after,
        "antes das|de|do <end>": quiet_before,
        "<in_part>": quiet_in,
    },
    "time": {
        "[durante] todo o|a <unit>": UNCLEAR,  # All of it, or each one.
        "<rhythm>": same,
        "<every> <days>+": lambda _, days: on_days(days),
        "<the_plural> [,|e] [<days>+]": lambda first, more: on_days((first, *(more or ()))),
        "<weekday>+ [,] e <plural>+": lambda days, more: on_days((days, *more)),
        "ao fim [-] de [-] semana": on_days((WEEKEND,)),
        "[a] cada <number> <one_plural>": lambda n, day: on_days(((day,),)) | every(Span(days=7 * n)),
        "[um] <weekday> sim [,] [e] [um|outro|outra] [<weekday>] nao": lambda day, _: (
            on_days(((day,),)) | _FORTNIGHTLY
        ),
        "<days>+ alternado": lambda days: on_days(days) | _FORTNIGHTLY,
        "<every> <listed_part>+": lambda _, parts: in_parts(parts),
        "nas|pelas|às <parts>+": in_parts,
        "<in_month> [de] <months>": joined,
        "<months> [,] <in_month> $": lambda months, day: (
            months | day if min(day.get("monthdays", (0,))) < 1 else None
        ),
        "<every> <in_month> de|do [cada] mes": lambda _, day: day | MONTHLY,
        "<every> <nth_weekday>": lambda _, day: day | MONTHLY,
        "<every> dia <clock>": lambda _, clock: DAILY | When(clocks=(clock,)),
        "<every> <date> $": lambda _, day: each_date(day),
        "<every> <date>": lambda _, day: surely_each_date(day),
        "<every> <in_month> de <month>": lambda _, day, month: day | When(month=month) | YEARLY,
        "<every> <holiday>": lambda _, day: day | YEARLY,
        "<times> por|ao|na|no|a|cada <unit>": lambda count, unit: often(count, every(unit)),
        "varias|algumas vez por|ao|na <unit>": lambda unit: often(3, every(unit)),
        "um vez <rhythm>": same,
        "durante todo <stretch>": lambda stretch: DAILY | stretch,
        "pelo|no|durante [o] resto do|da|deste <unit_named>": lambda unit: When(until=When(period=(unit, 0))),
        "<starting> <point>": lambda _, point: When(start=point),
        "a partir das <end>": lambda clock: When(start=When(clocks=(clock,))),
        "de|do|desde|entre <point> a|ao|ate|e <point>": between_days,
        "ate [ao|à] <point>": lambda point: When(until=point) if point else None,
        "ate [ao|à] <point> [,] inclusive": lambda point: When(until=last_of(point)),
        "<except> <excepted>+": lambda _, days: When(without=on_days(days)["weekdays"]),
        "[mas] so|somente|apenas <the_plural>+": on_days,
        "<except> [em] <month>+": lambda _, months: all_months_but(months),
        "<except> de <month> a <month>": lambda _, first, last: all_months_but(months_through(first, last)),
        "<except> <quiet>": lambda _, quiet: quiet,
        "exceto|excepto|salvo|menos <likely_day>": lambda day: When(not_on=day),
        "<except> <public_holidays>": When(no_holidays=""),
        "<except> <excepted>+ e|nem|ou <public_holidays>": lambda _, days, __: When(
            without=on_days(days)["weekdays"], no_holidays=""
        ),
        "[contando] depois|apos|desde [de|da] <completion>": When(from_completion=True),
        "[<nudging>] [<interval>] ate <done>": lambda _, span, __: nudging(span),
        "<nudging> <interval>": lambda _, span: nudging(span),
        "e insiste|insista $": When(nudge=0),
        "<every> <days>+ de <month>": lambda _, days, month: on_days(days) | When(month=month),
        "nos|nas|os|as|pelos|pelas proximo <number> <plural>": next_few,
        "[e] [para] repete|repita|repetir <rhythm>": same,
        "ao|à <sure_weekday>": lambda day: on_days(((day,),)),
        "<every> dia <face> hora": lambda _, clock: DAILY | When(clocks=(clock,)),
        "<every> dia <written>": lambda _, clock: DAILY | When(clocks=(clock,)),
        "<except> <nth_weekday>": UNCLEAR,
        "<interval> antes das <end>": UNCLEAR,
        "nas|nos|das|dos|as|os proximo <plural>+": on_days,
        "fora <the_plural>+": lambda days: When(without=on_days(days)["weekdays"]),
    },
    "sequel": {
        "<adjective>": same,
        "<times> $": lambda count: When(count=count) if count > 1 else When(),
        "recorrente|repetido|periodico|regular": When(repeats=True),
        "para sempre": When(lasting=Span()),
        "indefinidamente": When(lasting=Span()),
    },
    # Words that tie the time to something only the speaker knows. They stay in the reminder's text.
    "event": {
        "quando|depois": VAGUE,
        "assim|logo|antes que": VAGUE,
        "a|no caminho": VAGUE,
        "ate que|eu": When(until=When()),
        "todo|cada vez": UNCLEAR,
        "sempre que": UNCLEAR,
        "de vez em quando": UNCLEAR,
        "<except> [em|nas|no|durante] [as|o] ferias|verao|inverno": UNCLEAR,
        "a menos que": UNCLEAR,
        "a nao ser que": UNCLEAR,
        "<unit> par|pares|impar|impares|bissexto|bissextos": UNCLEAR,
    },
    # The same, but only where a time is expected.
    "event_sequel": {
        "antes|durante|enquanto": VAGUE,
        "ate": When(until=When()),
        "# - #": UNCLEAR,
        "cada|exceto|excepto [*]": lambda _: UNCLEAR,
    },
}
