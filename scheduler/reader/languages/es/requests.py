"""How people ask for a reminder."""

from scheduler.reader.languages.es.words import WORDS
from scheduler.reader.meanings.requests import EVERYONE, GROUP, ME, SPEAKER, Request, for_handles
from scheduler.reader.parsing.patterns import Rules, same

_SET = "|".join(sorted(WORDS.setting_verbs))

RULES: Rules = {
    "whom": {
        "[a] @name": for_handles,
        "a todos": EVERYONE,
        "al grupo|equipo": GROUP,
        "a mi y [a] @name": lambda names: for_handles(f"{ME} {names}"),
        "[a] @name y [a] mi": lambda names: for_handles(f"{names} {ME}"),
    },
    "request": {
        "recuerdame|avisame": SPEAKER,
        "recuerda|recuerde|recordar|avisa|acuerda me": SPEAKER,
        "me [lo] recuerdas|recuerdes|recordas|recordaras|recuerde|recuerden|avisas|avises|avise": SPEAKER,
        "me [lo] puedes|podes|puede|podrias|podria recordar|avisar": SPEAKER,
        "hazme|haceme|hacerme acordar|recordar|acuerdo": SPEAKER,
        "me haces|harias acordar|recordar|acuerdo": SPEAKER,
        "ayudame a recordar": SPEAKER,
        "ser recordado|recordada|avisado|avisada|notificado|notificada": SPEAKER,
        "no [me] dejes [que] [se] [me] olvide|olvidar": SPEAKER,
        "que no se me olvide|pase": SPEAKER,
        "enviame|enviarme|mandame|dame un recordatorio|alerta|aviso|notificacion": SPEAKER,
        "dame|pegame|echame un toque|grito": SPEAKER,
        "apuntame|anotame|agendame": SPEAKER,
        "recuerdanos": GROUP,
        "nos recuerdas|avisas": GROUP,
        "recuerda|recuerdame|recuerdale|recuerdanos|avisa|recordar <whom>": same,
        "/remind <whom>": same,
        "recuerdale": Request(kept=True, to_another=True),
        "insisteme|insistime": Request(nudges=True),
        "sigue|segui recordandome|avisandome": Request(nudges=True),
        "recuerda|recordar|recorda|acuerdate|acordate": Request(weak=True),
        "no olvides|olvidar": Request(weak=True),
        "recordatorio|alerta|aviso|notificacion": Request(noun=True),
        f"{_SET} [un|la|las|el|mi|este|otra] [nueva] alarma [nueva|alarma]": Request(noun=True),
        "alarma": Request(kept=True, weak=True),
        "despiertame": Request(kept=True),
        "me despiertas|despiertes": Request(kept=True),
        "dime|decime|dinos|enviame|mandame|mandanos|envianos|dame|muestrame|preguntame|escribeme": Request(
            kept=True, weak=True
        ),
    },
    "idiom": {"recuerda que": True, "mis|tus recordatorio|alarma": True, "me recuerdas a mi|tu|el|un": True},
    "courtesy": {
        "¿|¡|porfavor|oye|oiga|hola|che|eh|bueno|ok|vale|bot|alexa|tambien|un|nuevo|nueva": True,
        "[me] puedes|podes|puede|podrias|podria": True,
        "necesito|quiero|quisiera que": True,
        "me gustaria [que]": True,
        "no [te] olvides [de]": True,
        "asegurate|acuerdate|acordate de": True,
        "a ver": True,
        f"{_SET} [el|mi|otro|este]": True,
    },
}
