"""Times of day and their zones."""

from scheduler.reader.meanings.clocks import (
    at,
    between,
    during,
    face,
    minutes_on,
    with_meridiem,
    working_hours,
)
from scheduler.reader.meanings.dates import dotted_or_clock
from scheduler.reader.meanings.romance import (
    LONG_AFTERNOON,
    SMALL_HOURS,
    before_hour,
    hour_and_minutes,
    hours_of_part,
    of_part,
    place,
    surely_minutes_on,
    unless_one,
    written_clock,
)
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import (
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
from scheduler.schedules.units import DAY, HOUR, MINUTE

_LATE_MORNING, _EARLY_AFTERNOON = Part(11, 10, 13), Part(13, 12, 16)
_TO = "a|à|as|às|ao|ate|e|-"
_NUMBERED = "canal|sala|aula|capitulo|episodio|pagina|porta|portao|numero|linha|andar|licao|salmo|onibus"

RULES: Rules = {
    "meridiem": {"am": 0, "pm": 12},
    "part": {"manha|manhazinha": MORNING, "tarde": LONG_AFTERNOON, "noite": NIGHT, "madrugada": SMALL_HOURS},
    "in_part": {
        "de|da|à|a|pela|na <part>": same,
        "durante a <part>": same,
        "na|pela|da parte da <part>": same,
        "à|a|de tardinha": END_OF_DAY,
        "à|a|de noitinha": EVENING,
    },
    "minutes": {
        "[um] quarto": 15,
        "meio": 30,
        "tres quartos": 45,
        "<number> [minuto]": lambda n: n if 1 < n < 60 else None,
    },
    "round_minutes": {"<minutes>": lambda n: n if n % 5 == 0 else None},
    "noon": {"meio [-] dia": Clock(12 * HOUR), "meiodia": Clock(12 * HOUR), "meio [-] noite": Clock(DAY)},
    "hour": {"#": face, "zero": Clock(0), "<spelt>": hour_and_minutes},
    "written": {
        "#:#|#:#:# [h|hora]": written_clock,
        "# h [:] [#] [m|minuto]": lambda hour, minute: written_clock(f"{hour}:{minute or '00'}"),
    },
    # A reading of the clock's face, which alone could be any number.
    "face": {
        "<written>": same,
        "#.# [h|hora]": written_clock,
        "<hour> [hora]": same,
        "<hour> [h|hora] e <round_minutes>": minutes_on,
        "<hour> [h|hora] e <number> minuto": lambda hour, n: minutes_on(hour, n) if n < 60 else None,
        "<hour> [hora] e <number>": surely_minutes_on,
        "<hour> [hora] menos <minutes>": lambda hour, minutes: before_hour(minutes, hour),
    },
    "to_the_hour": {
        "<round_minutes> para [as|a|às] <hour> [h|hora]": before_hour,
        "<round_minutes> pras <hour> [h|hora]": before_hour,
        "<round_minutes> para|pro [o|a] <noon>": before_hour,
    },
    "reading": {"<face>": same, "<face> em ponto": same, "<to_the_hour>": same},
    # Unmistakably a time of day.
    "clock": {
        "<face> <meridiem>": with_meridiem,
        "<reading> <in_part>": of_part,
        "<face> em ponto": same,
        "#:#|#:#:# [h|hora]": written_clock,
        "<written>": lambda clock: clock if clock.seconds > 12 * HOUR else None,
        "<noon> [em] [ponto]": same,
        "<noon> e <minutes>": lambda noon, minutes: Clock(noon.seconds + minutes * MINUTE),
    },
    "end": {"[as|às|a|à|o] <clock>": same, "[as|às|a|à] <face>": same},
    "at": {
        "às|à|pelas|pras": True,
        "por volta das|da|de": True,
        "la pelas|para [as]": True,
        "perto|antes|depois das": True,
        "apos|para as|às": True,
        "la pras": True,
        "quando for|forem|der|derem": True,
    },
    "timed": {
        "<at> <clock>": lambda _, clock: clock,
        "<at> <reading>": lambda _, clock: clock,
        "[as|a|ao|o|das] <clock>": same,
        # Without its accent, "as" may be an article: "as 3 caixas".
        "as|das <reading> $": same,
        "as|das <written>": same,
        "as|das <hour> hora": same,
        "[ao|faltando] <to_the_hour>": same,
        "[às|as|pelas] umas <clock>": same,
        "as|às <hour> [hora] e pouco|pouquinho": same,
        "antes|depois|perto do|da <noon>": same,
    },
    "hours": {
        f"das <end> {_TO} <end>": between,
        "<written> -|as|às <written>": between,
    },
    "correction": {"[nao] [,] pera|perai|espera|alias|digo|ops": True, "quer|ou dizer|melhor": True},
    "listed": {"[depois|tambem|novamente] <timed>": same, "<written>": same, "<hour> [hora] $": same},
    "named_zone": {
        "<zone_name>": same,
        "<abbreviation>": same,
        "meu horario": When(zones=(None,)),
        "hora|horario local": When(zones=(None,)),
        "hora|horario de|do|da * [*] [*]": place,
    },
    # Times that differ from person to person.
    "personal": {
        "antes|depois de|do|da trabalho|aula|escola|almoco|almocar|jantar|janta|dormir|deitar": VAGUE,
        "ao amanhecer|acorda|deitar|sair|chegar|voltar|terminar|jantar": VAGUE,
        "na|à|a hora de|do|da jantar|janta|dormir|cafe|lanche": VAGUE,
        "a|à|na|no|neste [este] mesma|mesmo hora|horario": VAGUE,
    },
    "event": {"<personal>": same},
    "time": {
        "<timed> [aproximadamente]": at,
        "<timed> e|, <listed>+": lambda first, others: at(first, *others),
        "<in_part> [,] às|as|à|pelas|umas <reading>": lambda part, said: (
            (clock := of_part(said, part)) and at(clock)
        ),
        f"de|das|da|do|desde|entre <end> {_TO} <end> $": between,
        f"de|das|da|do|desde|entre <end> {_TO} <end> <in_part>": hours_of_part,
        "<hours>": same,
        f"de|da|do|desde|entre <end> {_TO} [as|às] <clock>": between,
        "# - #": working_hours,
        "[logo|cedo] <in_part>+ [cedo]": lambda parts: When(parts=parts),
        "logo|bem cedo|cedinho": When(parts=(MORNING,)),
        "[no|ao] fim da|de tarde": When(parts=(END_OF_DAY,)),
        "[no|ao] fim do dia|expediente": When(parts=(END_OF_DAY,)),
        "no|ao inicio da manha": When(parts=(MORNING,)),
        "no|ao fim da manha": When(parts=(_LATE_MORNING,)),
        "no|ao inicio da tarde": When(parts=(_EARLY_AFTERNOON,)),
        "no|a meio da <part>": lambda part: When(parts=(part,)),
        "no|ao inicio da noite": When(parts=(EVENING,)),
        "ao entardecer|anoitecer": When(parts=(EVENING,)),
        "[na|à|a] hora de|do almoco|almocar": When(parts=(MIDDAY,)),
        "no|em|durante [o] horario comercial": during(9, 17),
        "no|durante [o] expediente": during(9, 17),
        "durante o dia": during(9, 21),
        "na <part> anterior": lambda part: When(shift=Span(days=-1), parts=(part,)),
        "mais tarde|logo": VAGUE,
        "às #|#:#|#.# [h] [#]": UNCLEAR,
        "#:#|#:#:#": UNCLEAR,
        "<in_part> [,] às|as|à|pelas <clock>": lambda part, clock: When(parts=(part,), clocks=(clock,)),
        "<timed> [,] <correction> [,] <timed>": lambda _, __, clock: at(clock),
        "<timed> [no|na] <named_zone>": lambda clock, zone: at(clock) | zone,
        "<written> $": lambda clock: at(clock) if clock.exact else None,
        "um vez <in_part> e [um|outra] [vez] <in_part>": lambda *parts: When(parts=parts),
    },
    "sequel": {
        "<noon>": at,  # And not half a day.
        "<personal>": same,
        "<written>": lambda clock: at(clock) if clock.exact else None,
        "[as|a] <reading> $": unless_one,
        "#.# $": dotted_or_clock,
        "cedo|cedinho": When(parts=(MORNING,)),
        "logo $": VAGUE,
        "em breve": VAGUE,
        "daqui [a] pouco|pouquinho|bocado": VAGUE,
        "# hora": lambda hour: (clock := face(hour)) and at(clock) if 12 < int(hour) < 24 else None,
    },
    "idiom": {
        f"{_NUMBERED} <number>": lambda _: True,
        "[de|entre] <number> a|e|- <number> pessoas|convidados|euros|reais|%": True,
        "#.# euros|reais|kg|km|€": True,
        "cafe da manha|tarde": True,
        "bom|boa dia|tarde|noite": True,
        "dormir|estudar|trabalhar|jejuar # h": True,
        "#|#.# , #": True,
        "# # - #": True,
        "# # #": True,
    },
    "zone": {"[em|no|na] <named_zone>": same, "<offset>": same, "( <named_zone> )": same},
}
