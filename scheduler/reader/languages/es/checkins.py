"""Spanish words for check-ins. `scheduler.reader.checkins` says what each is for."""

from scheduler.reader.accents import loosely
from scheduler.reader.checkins import Action, Sort, Words

_ABSENT = (
    "(?:(?:estoy|estaré) )?(?:fuera|ausente|enferm[oa]|de (?:vacaciones|baja|permiso|viaje))"
    "|no (?:estoy|estaré)"
)
_SKIP = "saltar|salta|sáltame|omitir|paso"
_OWN_TIME = (
    "(?:cada uno )?(?:en|a) (?:su (?:propia )?(?:hora(?: local)?|zona(?: horaria)?)|hora local)|hora local"
)
_CHECK_IN = "(?:stand-?up|daily|reunión|ronda|retro)"
_WHO = r"(?: a)?(?: (?P<who>@\w+|(?!(?:hasta|por|durante|el|la|del?|hoy|mañana|esta|este)\b)[^\W\d]+))?"

_EXCUSES = (
    (Action.SKIP, f"(?:hoy )?(?:{_SKIP})(?: hoy)?|(?:{_ABSENT}) hoy|hoy (?:{_ABSENT}|libro)"),
    (Action.AWAY, f"(?:{_ABSENT}) (?P<words>(?:hasta|por|durante) .+)"),
    (Action.SKIP, f"(?:{_SKIP}|{_ABSENT}) (?P<words>.+)"),
    (Action.SKIP, rf"(?P<words>(?:(?:pasado )?mañana|el |del |la |esta ).*?) (?:{_ABSENT}|libro|no trabajo)"),
    (Action.DAY_OFF, f"(?:no hay|sin) {_CHECK_IN} (?P<words>.+)"),
)
_ORDERS = (
    (Action.SHOW, "ver|mostrar|estado|ajustes"),
    (Action.HELP, "ayuda"),
    (Action.STATS, "estadísticas"),
    (Action.EXPORT, "exportar?"),
    (Action.JOIN, "unirme|me uno|apúntame|me apunto"),
    (Action.LEAVE, "salir|salirme|me salgo|quítame"),
    (Action.BACK, "(?:ya )?(?:volví|he vuelto|estoy de vuelta)|de vuelta"),
    (Action.AWAY, _ABSENT),
    (Action.PAUSE, "pausar?"),
    (Action.RESUME, "reanudar?"),
    (Action.DELETE, "eliminar?|borrar?"),
    (Action.UNDO, "deshacer"),
    (Action.DAY_OFF, r"días? libres?\b:? ?(?P<words>.*)"),
    (Action.DAY_ON, r"cancelar? (?:el |los )?días? libres?\b:? ?(?P<words>.*)"),
    (Action.START, "(?:empezar|empieza|iniciar|comenzar)(?: ahora| ya)?|ahora"),
    (Action.OWN_TIME, _OWN_TIME),
    (Action.SAME_TIME, "(?:a la )?misma hora(?: para todos)?"),
    (Action.NEW, r"nuev[oa] (?P<name>.+?)(?:(?<!\d):|:(?!\d))(?P<words>.+)"),
    (Action.NEW, r"nuev[oa]\b(?P<words>.*)"),
    (Action.JOIN, "(?:añadir|añade|agregar?)(?: a)?(?: (?P<who>[^:]+))?"),
    (Action.LEAVE, "(?:quitar?|sacar?)(?: a)?(?: (?P<who>[^:]+))?"),
    (Action.AWAY, f"(?:excusar?|disculpar?){_WHO} (?P<words>(?:hasta|por|durante) .+)"),
    (Action.SKIP, f"(?:excusar?|disculpar?){_WHO}(?: hoy| (?P<words>.+))?"),
    (Action.WORKDAYS, r"(?:mis días|trabajo)\b:? ?(?:son )?(?P<words>.*)"),
    (Action.UNBLOCK, "desbloquear|desbloquead[oa]|sin bloqueos?"),
    (Action.UNBLOCK, "desbloquear? (?:a )?(?P<who>.+)"),
    (Action.IN_PRIVATE, "(?:pregúntame )?(?:en|por) privado|privado"),
    (Action.IN_GROUP, "(?:pregúntame )?(?:aquí|acá|en el grupo)"),
    (Action.NO_HOLIDAYS, "sin (?:festivos|feriados)|(?:festivos|feriados) no"),
    (Action.HOLIDAYS, r"festivos\b:? ?(?:de |en )?(?P<words>.*)"),
    (Action.NO_PIN, "(?:no fijar|desfijar)(?: (?:el )?resumen)?"),
    (Action.PIN, "fijar?(?: (?:el )?resumen)?"),
    (Action.NO_WEEKLY, "sin resumen semanal|resumen semanal no"),
    (Action.WEEKLY, "resumen semanal(?: sí)?"),
    (Action.WINDOW, r"(?:plazo|ventana)\b:? ?(?P<words>.*)"),
    (Action.DIGEST, r"resumen\b:? ?(?P<words>.*)"),
    (Action.SCHEDULE, r"horario\b:? ?(?P<words>.*)"),
)

WORDS = Words(
    excuses=[(action, loosely(form)) for action, form in _EXCUSES],
    orders=[(action, loosely(form)) for action, form in _ORDERS],
    questions="preguntas",
    own_time=_OWN_TIME,
    digest_at=r",? ?(?:y |con )?(?:el |un )?\bresumen\b",
    beside_schedule=r"\b(?:crea|pon|programa|haz|un|una|el|la|nuestro|para|del?|equipo|aqu[ií]|por favor)\b",
    standup=loosely(r"\breunión diaria\b"),
    sorts={Sort.MOOD: loosely(r"\b(?:ánimo|humor|bienestar)\b")},
    asks_for_plan=loosely(r"\b(?:qué sigue|planes|planeas|harás|vas a|lo siguiente|a continuación)\b"),
    asks_for_blocker=loosely(
        r"\b(?:bloque\w+|impedimentos?|obstáculos?|te (?:frena|impide|estorba)|atascad[oa])\b"
    ),
    plan_label="(?:hoy|siguiente|planes) ?[:–—] ?",
    blocker_label="(?:bloqueos?|bloqueantes?|bloquead[oa]|impedimentos?) ?[:–—] ?",
    blocked=r"(?:estoy |sigo )?(?:bloquead|atascad|trabad)[oa] (?:por|con|en)\b",
    nothing=loosely("(?:no|nada|ningún[oa]?|todo (?:bien|en orden))(?: (?:por ahora|de momento|hoy))?"),
    not_blocked=loosely(
        "(?:sin|ningún|no (?:tengo|hay)) (?:bloqueos?|impedimentos?)|(?:ya )?no estoy bloquead[oa]"
    ),
    aside=loosely(r"\b(?:hola(?: a todos| equipo)?|perdón|gracias|por favor|por (?:ahora|el momento))\b"),
)
