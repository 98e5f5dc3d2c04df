"""How Spanish is written and mistyped. Keys have no accents, and most have one gender and number."""

from scheduler.reader.accents import PLAIN
from scheduler.reader.parsing.tokens import Spelling

_FORMS = {
    "y": "& e",
    "que": "q ke deque",
    "para": "pa",
    "por": "x",
    "porfavor": "porfa porfi porfis xfa xfavor pf plis",
    "nuevamente": "denuevo otravez",
    "un": "una uno",
    "medio": "media",
    "este": "esta",
    "todos": "todas",
    "proximo": "proxima proximos proximas prox",
    "siguiente": "siguientes sig",
    "ultimo": "ultima ultimos ultimas",
    "primero": "primer primera primeros",
    "tercero": "tercer tercera",
    "quinto": "quinta",
    "segundo": "segundos segunda seg segs",
    "minuto": "minutos min mins minutito minutitos minutillo minutillos minutico minuticos",
    "hora": "horas horita horitas horilla horillas",
    "temprano": "tempranito",
    "tarde": "tardecita tard trade",
    "noche": "nochecita noxe noch nohe",
    "cuarto": "cuartito",
    "h": "hs hr hrs",
    "dia": "dias",
    "semana": "semanas sem",
    "mes": "meses",
    "ano": "anos anio anios",
    "vez": "veces",
    "cada": "c/",
    "manana": "mnn mna mnna manan maniana manyana mananita",
    "hoy": "oy",
    "pasado": "pasao",
    "hasta": "asta hasa",
    "miercoles": "mie mier mierc mierco",
    "lunes": "lun lune luns",
    "martes": "marts",
    "jueves": "jue juev",
    "viernes": "vie vier",
    "sabado": "sab savado",
    "domingo": "dom",
    "laborable": "laborables laboral laborales habil habiles",
    "festivo": "festivos feriado feriados",
    "alterno": "alternos alternas",
    "fin": "final finales",
    "principio": "principios comienzo comienzos inicio inicios",
    "recordatorio": "recordatorios",
    "alarma": "alarmas despertador temporizador cronometro",
    "recuerdame": "recuerdamelo recuerdeme recordame recordamelo recordarme recordarmelo recuerdarme "
    "acuerdame acuerdeme acordame acordarme",
    "avisame": "aviseme avisarme notificame notificarme notifiqueme alertame alertarme",
    "recuerdanos": "recuerdenos recordanos recordarnos avisanos avisarnos acuerdanos",
    "recuerdale": "recuerdales recuerdele recordale recordarle recordarles avisale avisales",
    "despiertame": "despierteme despertame despertarme levantame despiertanos",
}

SPELLING = Spelling(
    forms=_FORMS,
    folded=PLAIN,
    long_words="""
        manana miercoles jueves viernes sabado domingo mediodia medianoche febrero septiembre octubre
        noviembre diciembre semana madrugada recuerdame recordatorio diariamente
    """,
    lookalikes="""
        manzana manada mananas marana mariana manaba mangana sabados domingos dominio dominico dominga salado
        sacado sanado saldado sabido saltado salvado vienes vierten viertes juegues jueces juegos
        viveres domino feretro
        recuerdate recuerdale recuerdalo recuerdas recuerdan recuerden recuerdes recuerda recuerde
    """,
    special=r"""
          (?<![a-z])[ap]\.\s?m\b\.? | \b(?:por\s+favor|de\s+que|de\s+nuevo|otra\s+vez)\b
        | \bmedio\s*d[ií]a\b | \bmedia\s+noche\b | \b(?:de|por|en)(?=la\b) | \bc/(?=\ ?\d)
    """,
    ordinal_endings=r"\.?[ºª°]|ero|er|ro|do|to|mo|vo|no|o",
)
