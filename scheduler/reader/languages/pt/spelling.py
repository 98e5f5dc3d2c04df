"""How Portuguese is written and mistyped. Most keys have one gender and number, and no accents."""

from scheduler.reader.accents import PLAIN
from scheduler.reader.parsing.tokens import Spelling

_FORMS = {
    "e": "&",
    "é": "eh",
    "que": "q deque",
    "para": "pra p p/",
    "voce": "vc",
    "nao": "n",
    "porfavor": "pf pfv pfvr pff sff",
    "novamente": "denovo outravez",
    "um": "uma",
    "dois": "duas",
    "meio": "meia",
    "este": "esta esse essa",
    "neste": "nesta nesse nessa",
    "deste": "desta desse dessa",
    "todo": "toda td tdo",
    "todos": "todas tds",
    "proximo": "proxima proximos proximas prox",
    "ultimo": "ultima ultimos ultimas",
    "primeiro": "primeira",
    "terceiro": "terceira",
    "segundo": "segundos segs",
    "minuto": "minutos min mins minutinho minutinhos",
    "hora": "horas horinha horinhas",
    "h": "hs hr hrs",
    "dia": "dias",
    "semana": "semanas",
    "mes": "meses més",
    "ano": "anos",
    "vez": "vezes",
    "feira": "feiras",
    "hoje": "hj",
    "manha": "matina",
    "terca": "tersa",
    "quinta": "qinta kinta",
    "sexta": "sesta",
    "noite": "noit noiti",
    "tarde": "tard tardi",
    "amanha": "amn amnh amanh amanhan amanham",
    "depois": "dps",
    "daqui": "daki dq",
    "quando": "qnd qdo qndo",
    "tardinha": "tardezinha tardizinha",
    "noitinha": "noitezinha",
    "ate": "até",
    "tambem": "também tb tbm",
    "vespera": "véspera",
    "ferias": "férias",
    "cafe": "café",
    "tres": "trés",
    "sabado": "sab sàbado",
    "util": "uteis",
    "semanal": "semanais",
    "quinzenal": "quinzenais",
    "mensal": "mensais",
    "anual": "anuais",
    "regular": "regulares",
    "recorrente": "recorrentes recurrente",
    "feriado": "feriados",
    "alternado": "alternados alternada alternadas",
    "fim": "final finalzinho",
    "fins": "finais",
    "inicio": "comeco comecinho principio",
    "lembrete": "lembretes",
    "alarme": "alarmes despertador temporizador timer cronometro",
    "lembra": """
        lembre lembrar lembras lembres relembra relembre relembrar recorda recorde recordar lenbra lenbre
        lenbrar lemrba lembar lmbra alembra
    """,
    "avisa": "avise avisar avisas avises notifica notifique notificar alertar alerte",
    "acorda": "acorde acordar acordas desperta desperte despertar",
}

SPELLING = Spelling(
    forms=_FORMS,
    # These two tell "às 3" from "as 3 caixas", and "é" from "e".
    folded={letter: plain for letter, plain in PLAIN.items() if letter not in "àé"},
    long_words="""
        amanha segunda quarta sabado domingo janeiro fevereiro setembro outubro novembro dezembro semana
        madrugada proximo lembrete diariamente
    """,
    lookalikes="""
        amanda apanha aranha arranha amanhar sabados domingos dominio dominga sacado sanado sabido salgado
        saltado salvado safado lembrem lembrei lembrese seguida quadra quanta quartz sarado domino
    """,
    special=r"(?<![a-z])[ap]\.\s?m\b\.? | \bp/ | \b(?:por\s+favor|de\s+que|de\s+novo|outra\s+vez)\b",
    ordinal_endings=r"\.?[ºª°]|(?<=\b\d)o",
)
