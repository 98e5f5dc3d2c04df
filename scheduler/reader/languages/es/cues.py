"""Spanish cues. `scheduler.reader.cues` says what each is for."""

from scheduler.reader.accents import loosely
from scheduler.reader.cues import Cue, Cues

_IT = "(?:me)?(?:l[oa]s?)?"  # Pronouns join the verb: "bórralo".
_SET = "program|configur|cre|agend|guard|activ|fij|cancel|elimin|borr|paus"
_JOB = "recordatorios?|alarmas?|avisos?|tareas?"
_LOOKED_UP = "clima|pronóstico|el tiempo|noticias|titulares|precios?|cotización|resultados?"

_CUES = {
    Cue.ASIDE: "por favor|porfa|vale|okey|ok|sí|ya|ahora|bueno|dale|(?:muchas )?gracias",
    Cue.LEAD_IN: "mejor|no|oye|espera|perdón|en realidad|puedes|podés|podrías|quiero",
    Cue.GLUE: (
        "el|la|los|las|lo|un|una|y|a|al|de|del|en|con|para|por|favor|que|es|me|mi|mis|te|tu|tus|su|sus"
        "|usuario"
        "|este|esta|ese|esa|recuérdame|recuerda|recordar|recordatorio|hora|no olvides|ahora"
    ),
    Cue.YES: "sí|vale|claro|dale|de acuerdo|confirmo|hazlo|adelante|correcto",
    Cue.DISMISSAL: f"cancéla{_IT}|cancelar|olvídalo|déjalo|da igual|no importa|nada|no",
    Cue.THANKS: "(?:muchas |mil )?gracias|genial|perfecto|estupendo|excelente|(?:muy )?bien|guay|chévere",
    Cue.DONE: (
        "(?:(?:ya|todo|está|lo|la|las|me|he) )*"
        "(?:hech[oa]|list[oa]|hice|terminé|terminad[oa]|completad[oa]|tomé|tomado)|ya está|deja de insistir"
    ),
    Cue.STOP: f"(?:pára{_IT}|parar|pará|basta|cancéla{_IT}|cancelar|detén{_IT}|suficiente)(?: esto| eso)?",
    Cue.FIRST: "(?:el |la )?primer[oa]",
    Cue.SECOND: "(?:el |la )?segund[oa]",
    Cue.THIRD: "(?:el |la )?tercer[oa]",
    Cue.REMOVE: (
        f"(?:cancéla|bórra|elimína|quíta|desactíva|anúla)r?{_IT}|detén{_IT}|páralo|basta|deja de recordarme"
        "|(?:ya )?no me (?:lo )?recuerdes(?: más)?"
    ),
    Cue.PAUSE: f"(?:páusa|suspénde|siléncia)r?{_IT}|pon{_IT} en pausa|detén{_IT}|páralo",
    Cue.RESUME: f"(?:reanúda|reactíva|retóma|continúa)r?{_IT}",
    Cue.SKIP: f"(?:sálta|omíte)(?:te)?{_IT}|saltar|omitir",
    Cue.RUN: f"(?:ejecúta|lánza)r?{_IT}",
    Cue.MOVE: f"(?:muéve|móve|cámbia|pása|apláza|reprográma|retrása|adelánta)r?{_IT}|pospón(?:er)?{_IT}",
    Cue.SWAP: "intercambiar?|permutar?",
    Cue.REMEMBER: "recuerda|recordá|acuérdate|anota|apunta|ten en cuenta",
    Cue.FORGET: "olvída(?:te|r)?",
    Cue.ERASE: f"bórra{_IT}",
    Cue.WORK: (
        "resúmeme|resumir|resume (?:el|la|los|las|est[aeo]s?)|genera"
        "|(?:revisa|comprueba|vigila|mira) (?:si|https?)"
        "|(?:dime|dame|muéstrame|envíame|mándame|escríbeme|cuéntame|búscame) (?:una?|el|la|los|las|qué"
        "|cómo|si)"
        "(?! (?:alerta|aviso|mensaje|notificación|recordatorio|toque|grito|llamada))"
        "|sugiéreme|recomiéndame|propónme|enséñame"
        rf"|(?:revisa|consulta|busca|vigila|publica) (?:\S+ ){{0,4}}?(?:{_LOOKED_UP}|resumen)"
        r"|\w+ .{1,100} y (?:dime|dinos|avísame|avísanos|cuéntame)"
    ),
    Cue.INQUIRY: (
        "(?<=¿)(?!me |puedes|podés|podrías)\\w+|qué|cuándo|dónde|cuál(?:es)?|quién|por qué|cómo|a qué hora"
    ),
    Cue.SHOW: ("muestra(?:me)?|muéstrame|lista|tengo|hay|agenda|pendientes?|quedan?|faltan?|por hacer|tomé"),
    Cue.TICK: "marca|como",
    Cue.REMARK: "yo|nosotros|mi|mis|nuestr[oa]|tengo|voy|suelo",
    Cue.JOB: r"recordatorios?|recuérd\w+|recordar\w*",
    Cue.JOB_NUMBER: "recordatorio|tarea|número",
    Cue.STANDUP: "reunión diaria|dailys?(?= del equipo)",
    Cue.THE_GROUP: "grupo",
    Cue.THAT_ONE: (
        "est[eoa]|es[eoa]|lo|(?:bórra|cancéla|elimína|quíta|páusa|reanúda|sálta|muéve|cámbia|pása)l[oa]"
    ),
    Cue.INSTEAD: "mejor|en (?:su )?lugar|en vez|en realidad",
    Cue.RELATIVE: "más tarde|más temprano|después de eso|antes de eso",
    Cue.NEW_TIME: "para|al|a(?= (?:las?|hoy|mañana|pasado|\\d))",
    Cue.EVERYTHING: "todo|tod[oa]s",
    Cue.EXCEPT: "excepto|salvo|menos|pero no",
    Cue.ONES: "próxim[oa]|siguiente|vez|alarmas?|alertas?|avisos?|tareas?|cosas",
    Cue.UNTIL: "hasta",
    Cue.REWORD: (
        "(?:cambia|cámbiale|edita) el (?:texto|mensaje|título|nombre) (?:a|por)|renómbra(?:lo)? (?:a|como)"
        "|llámalo|que diga|(?:nuevo )?texto(?=:)"
    ),
    Cue.CORRECTION: "no|perdón|uy|espera|mejor|en realidad|quise decir|quería decir|digo|que sea",
    Cue.REMIND: (
        "recuérda(?:me|nos|le)(?:lo)?|recórda(?:r)?(?:me|nos)(?:lo)?|recordatorio|acuérdame|alarma"
        "|temporizador"
        "|avísa(?:r)?(?:me|nos)|despiértame|me (?:recuerdas|recuerdes|avisas)|no (?:me dejes )?olvid(?:es|ar)"
    ),
    Cue.IN_TURN: "por turnos?|en rotación|turnándose",
    Cue.FOR_ANOTHER: (
        r"(?:recuérdale )?a (?:mi )?(?:papá|mamá|la abuela|el abuelo|los niños|(?-i:[A-Z]\w+)) que"
    ),
    Cue.COMPOSED: (
        r"cada vez|(?:frase|mensaje|forma|manera|palabra)s? (?:distint|diferent|nuev|aleatori)\w+|incluye"
        "|y (?:dime|dame|dinos|muéstrame|envíame|mándame|sugiere)"
        rf"|con (?:\S+ ){{0,3}}?(?:{_LOOKED_UP}|chistes?|frases?|poemas?)"
    ),
    Cue.CONDITION: "(?:si|cuando|en cuanto|tan pronto como)(?! (?:yo|llegue|salga|esté|termine|vuelva)\\b)",
    Cue.AND: "y(?= )|luego|también|además|pero",
    Cue.NEXT_REQUEST: (
        r"(?<![@\w])\w++(?:[.;,] +|\n|,? (?:y|luego|y también) +)(?=(?:recuérda|avísa)(?:me|nos))"
    ),
    Cue.CLAIM: (
        r"(?:te|os|les?) (?:lo |la )?(?:recordaré|avisaré|notificaré|despertaré|aviso"
        r"|(?:voy|vamos) a (?:recordar|avisar))"
        r"|te lo recuerdo|te recuerdo (?:hoy|mañana|el|a las?|en|cada)|voy a (?:recordár|avisár)te(?:lo)?"
        rf"|(?:he (?:(?:{_SET})ado|puesto|establecido|añadido)|(?:{_SET})é|puse)\b[^.\n]{{0,60}}\b(?:{_JOB})"
        rf"|(?:{_JOB})\b(?:[^.\n]{{0,60}}?\b(?:está|ha sido|quedó|queda|fue|ha quedado))?"
        rf" (?:(?:{_SET})ad|establecid|puest|list)[oa]"
        r"|(?:recibirás|te (?:enviaré|mandaré|llegará)) (?:un|una|el) (?:recordatorio|aviso|notificación)"
    ),
    Cue.PROMISE: (
        "(?:revis|comprob|envi|mand|vigil|inform|consult)aré|resumiré|programad[oa]"
        "|voy a (?:revisar|comprobar|enviar|vigilar)(?:te)?|te mantendré"
    ),
    Cue.REPORT: (
        r"(?:^|[.,!:] |¡|he |ha sido |está |quedó )"
        "(?:movid|(?:cambi|actualiz|reprogram|aplaz|cancel|elimin|borr|paus|reanud|salt)ad|pospuest)[oa]"
        "|l[oa] (?:moví|cambié|cancelé|eliminé|borré|pausé)"
    ),
    Cue.NOTE_KEPT: (
        "(?:he )?(?:guardado|anotado|actualizado)|guardé|anoté|(?:la )?nota|para la próxima(?: vez)?"
    ),
    Cue.PLEASANTRY: r"algo más\b[^?]{0,80}\?|(?:en qué|cómo) (?:más )?(?:te )?puedo ayudar[^?]{0,80}\?",
}

CUES: Cues = {cue: loosely(pattern) for cue, pattern in _CUES.items()}
