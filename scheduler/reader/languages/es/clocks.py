"""Times of day and their zones. Much of Latin America keeps a 12-hour clock, so 5:30 may be either."""

from scheduler.reader.meanings.clocks import (
    at,
    between,
    during,
    face,
    hour_and_minute,
    minutes_on,
    place_named,
    with_meridiem,
    working_hours,
)
from scheduler.reader.meanings.dates import dotted_or_clock
from scheduler.reader.meanings.romance import (
    LONG_AFTERNOON,
    SMALL_HOURS,
    before_hour,
    hours_of_part,
    of_part,
    place,
    surely_minutes_on,
    unless_one,
)
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import (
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

_TO = "a|hasta|y|-"
_NUMBERED = "canal|sala|aula|capitulo|episodio|pagina|puerta|numero|linea|ruta|piso|leccion|salmo|tema"
_COUNTED = "personas|chicas|ninas|amigas|hermanas|primas|invitadas|cosas|pastillas|plantas|paginas"

RULES: Rules = {
    "meridiem": {"am": 0, "pm": 12, "a m|eme": 0, "p|pe m|eme": 12},
    "part": {"manana": MORNING, "tarde": LONG_AFTERNOON, "noche": NIGHT, "madrugada": SMALL_HOURS},
    "the_part": {"[por|en|a] la <part>": same},
    "in_part": {
        "por|en|a|de|d|durante la <part>": same,
        "en el transcurso|curso de la <part>": same,
        "de tarde": LONG_AFTERNOON,
        "de noche": NIGHT,
    },
    "of_part": {"<in_part>": same, "del mediodia": MIDDAY, "del dia": MIDDAY, "de madrugada": SMALL_HOURS},
    "minutes": {
        "[un] cuarto": 15,
        "medio": 30,
        "tres cuartos": 45,
        "<number> [minuto]": lambda n: n if 1 < n < 60 else None,
    },
    "round_minutes": {"<minutes>": lambda n: n if n % 5 == 0 else None},
    "noon": {"mediodia": Clock(12 * HOUR), "medianoche": Clock(DAY)},
    "hour": {"#": face, "cero": Clock(0), "<spelt>": hour_and_minute},
    # A reading of the clock's face, which alone could be any number.
    "face": {
        "#|#:#|#.#|#:#:# [h|hora]": face,
        "# h|,|' #": lambda hour, minute: (
            face(f"{hour}:{minute}") if int(minute) > 23 or minute[0] == "0" else None
        ),
        "# h #": lambda hour, minute: face(f"{hour}:{minute}"),
        "<hour> [hora]": same,
        "<hour> [hora] y|con <round_minutes>": minutes_on,
        "<hour> [hora] y|con <number> minuto": lambda hour, n: minutes_on(hour, n) if n < 60 else None,
        "<hour> [y|con] <number>": surely_minutes_on,
        "# y #": lambda hour, minute: face(f"{hour}:{minute}") if hour == minute else None,
        "<spelt> <spelt>": lambda hour, n: hour_and_minute(hour, n) if n >= 10 else None,
        "<spelt> cero cero": hour_and_minute,
        "<spelt> cero <ones>": hour_and_minute,
        "<hour> menos <minutes>": lambda hour, minutes: before_hour(minutes, hour),
    },
    "to_the_hour": {"[faltando] <round_minutes> para las|la <hour>": before_hour},
    # Unmistakably a time of day.
    "clock": {
        "<face> [.] <meridiem>": with_meridiem,
        "<face> <meridiem> <of_part>": lambda clock, half, _: with_meridiem(clock, half),
        "<reading> <of_part>": of_part,
        "<reading> <of_part> en punto": of_part,
        "<face> en punto": same,
        "#:#|#:#:# [h|hora]": face,
        "[<hour>] <noon>": lambda said, noon: noon if not said or said.seconds == 12 * HOUR else None,
        "<noon> y <round_minutes>": minutes_on,
    },
    "reading": {"<face>": same, "<face> en punto": same, "<to_the_hour>": same},
    "end": {"[las|la|el] <clock>": same, "[las|la] <face>": same},
    "at": {
        "a|sobre|hacia|tipo las|la": True,
        "alas|als": True,
        "cuando sea|sean las|la": True,
        "pasada|pasadas las|la": True,
        "como a las|la": True,
        "a eso de las|la": True,
        "alrededor|cerca|antes|despues de las|la": True,
        "a mas tardar a las|la": True,
    },
    "rather": {"[,] [no] [,] mejor|digo|perdon [,]": True},
    "timed": {
        "<at> <end> <rather> <at> <end>": lambda *said: said[-1],
        "<at> <clock>": lambda _, clock: clock,
        "<at> <reading>": lambda _, clock: clock,
        "[a|al|el|las|la|tipo] <clock>": same,
        "[a|al] <to_the_hour>": same,
        "antes|despues de|del <noon>": same,
        "hacia|sobre el|la <noon>": same,
        "alrededor|cerca de|del [la] <noon>": same,
        "<at> # #": lambda _, hour, minute: face(f"{hour}:{minute}") if int(minute) in (15, 30, 45) else None,
    },
    "listed": {"[luego|tambien|nuevamente] <timed>": same, "las <face> $": same, "<hour> [h|hora] $": same},
    "named_zone": {
        "<zone_name>": same,
        "<abbreviation>": same,
        "mi hora": When(zones=(None,)),
        "hora local": When(zones=(None,)),
        "hora peninsular|espanola": lambda: place_named("Madrid"),
        "hora|horario [de|del] * [*] [*]": place,
    },
    # Times that differ from person to person.
    "personal": {
        "antes|despues de|del [la] trabajo|trabajar|clase|comer|almorzar|almuerzo|cenar|cena|dormir": VAGUE,
        "al amanecer|despertar|despertarme|levantarme|acostarme|salir|llegar|volver|terminar": VAGUE,
        "a la hora de|del [la] cenar|cena|dormir|desayuno|desayunar|siesta": VAGUE,
        "a este|la [misma] hora": VAGUE,
    },
    "this_time": {"a este|estas [misma|mismas] hora": THIS_TIME, "[a] [la] misma hora": SAME_TIME},
    "event": {"<personal>": same},
    "time": {
        "<this_time> <day>": lambda time, day: time | day,
        "<this_time> <within> <span>": lambda time, _, span: time | When(delay=span),
        # Out of order, these are as likely an hour and its minutes as two hours.
        "<at> <number> y <number> <of_part>": lambda _, hour, n, __: (
            UNCLEAR if n < hour <= 12 and n % 5 else None
        ),
        "<timed> [aproximadamente|aprox]": at,
        "<timed> y|, <listed>+": lambda first, others: at(first, *others),
        "<timed> <timed> [<timed>] y|, <listed>+": lambda first, second, third, others: at(
            first, second, *filter(None, [third]), *others
        ),
        "las <reading> $": at,
        "[bien|muy] temprano [,] <at> <reading>": lambda _, said: (
            When(parts=(MORNING,), clocks=(said,)) if 4 * HOUR <= said.seconds < 12 * HOUR else None
        ),
        "al rato <timed>": at,
        "<timed> y pico": at,
        "<in_part> [,] <at> <reading>": lambda part, _, said: (clock := of_part(said, part)) and at(clock),
        f"de|desde|entre <end> {_TO} <end> $": between,
        f"de|desde|entre <end> {_TO} <end> <of_part>": hours_of_part,
        f"de|desde|entre <end> {_TO} [las|la] <clock>": between,
        "<clock> -|a <clock>": between,
        "<hour> - <clock>": between,
        "<likely_day> <hour> - <clock>": lambda day, first, last: day | between(first, last),
        "# - #": working_hours,
        "[temprano] <in_part> [temprano]": lambda part: When(parts=(part,)),
        "<in_part> y|, <the_part>+": lambda first, others: When(parts=(first, *others)),
        "de madrugada": When(parts=(SMALL_HOURS,)),
        "a primero hora [de] [la] [manana]": When(parts=(MORNING,)),
        "a medio manana": at(Clock(11 * HOUR)),
        "a ultimo hora [de] la tarde": When(parts=(EVENING,)),
        "a medio tarde": When(parts=(END_OF_DAY,)),
        "al atardecer|anochecer": When(parts=(EVENING,)),
        "al|a fin del dia": When(parts=(END_OF_DAY,)),
        "a ultimo hora [del] [dia]": When(parts=(END_OF_DAY,)),
        "a la hora de|del [la] comer|comida|almuerzo|almorzar": When(parts=(MIDDAY,)),
        "en|durante [el] horario|hora laborable": during(9, 17),
        "en|durante [el] horario|hora de oficina|trabajo": during(9, 17),
        "durante el dia": during(9, 21),
        "la <part> anterior|antes": lambda part: When(shift=Span(days=-1), parts=(part,)),
        "mas tarde": VAGUE,
        "<at> #|#:#|#.#": UNCLEAR,
        "#:#|#:#:#": UNCLEAR,
        "#|#:#|#.# am|pm": UNCLEAR,
        "<in_part> [,] <at> <clock>": lambda part, _, clock: When(parts=(part,), clocks=(clock,)),
        "<timed> <named_zone>": lambda clock, zone: at(clock) | zone,
        "un vez <in_part> y [un|otra] [vez] <in_part>": lambda *parts: When(parts=parts),
    },
    "sequel": {
        "<this_time>": same,
        "<personal>": same,
        "# h [#]": lambda hour, minute: (
            (clock := face(f"{hour}:{minute or '00'}")) and at(clock) if int(hour) > 12 else None
        ),
        "[a|tipo|la] <reading> $": unless_one,
        "#.# $": dotted_or_clock,
        "tarde|noche $": UNCLEAR,
        "[bien|muy] temprano $": When(parts=(MORNING,)),
        "luego|pronto": VAGUE,
        "un dia de estos": VAGUE,
        "apenas|saliendo|llegando|volviendo|terminando|regresando": VAGUE,
        "a la salida|vuelta": VAGUE,
        "en|con|a el|la desayuno|almuerzo|comida|merienda|cena|siesta": VAGUE,
        "en un rato|ratito|momento": VAGUE,
    },
    "idiom": {
        f"{_NUMBERED} <number>": lambda _: True,
        f"[a|de] las <number> {_COUNTED}": lambda _: True,
        "[de|entre] <number> a|y|- <number> personas|invitados|euros|pesos|dolares|%": True,
        "sin falta": True,
        "#.# euros|pesos|dolares|kg|km|€": True,
        "la|un|buena|medio manana": True,
        "buenos|buenas dia|tardes|noches": True,
        "#|#.# , #": True,
        "# # # [#]": True,
        "el|mi|un diario": True,
    },
    "zone": {"[en] <named_zone>": same, "<offset>": same, "( <named_zone> )": same},
}
