"""How people ask for a reminder. The pronoun follows the verb in Portugal, and comes first in Brazil."""

from scheduler.reader.languages.pt.words import WORDS
from scheduler.reader.meanings.requests import EVERYONE, GROUP, ME, SPEAKER, Request, for_handles
from scheduler.reader.parsing.patterns import Rules, same

_SET = "|".join(sorted(WORDS.setting_verbs))
_TELL = "diz|diga|envia|envie|manda|mande|mostra|mostre|da|pergunta|pergunte|conta|fala"

RULES: Rules = {
    "pronoun": {"me": SPEAKER, "nos": GROUP},
    "whom": {
        "[o|a|ao|à] @name": for_handles,
        "a gente": GROUP,
        "[o|ao|a|à] grupo|pessoal|galera|equipe|equipa|time": GROUP,
        "a todos $": EVERYONE,
        "todo mundo": EVERYONE,
        "[a] eu|mim e [o|a|ao] @name": lambda names: for_handles(f"{ME} {names}"),
        "[o|a|ao] @name e [a] eu|mim": lambda names: for_handles(f"{names} {ME}"),
    },
    "request": {
        "lembra|avisa|alerta [-] me": SPEAKER,
        "lembra|avisa - nos": GROUP,
        "lembra|avisa eu": SPEAKER,
        "mim lembra|avisa": SPEAKER,
        "me da|de um toque|alo": SPEAKER,
        "me chama|chame": Request(weak=True),
        "lembrame|lembreme|avisame": SPEAKER,
        "<pronoun> lembra|avisa|alerta": same,
        "lembra|avisa <whom>": same,
        "/remind <whom>": same,
        "[me] ajuda|ajude [-] [me] a lembra [-] [me]": SPEAKER,
        "envia|enviar|manda|da [-] me um lembrete|alerta|aviso|notificacao": SPEAKER,
        "me envia|envie|manda|mande um lembrete|alerta|aviso|notificacao": SPEAKER,
        "ser lembrado|lembrada|avisado|avisada|notificado|notificada": SPEAKER,
        "nao [me] deixa|deixe|deixes [eu] [me] esquecer": SPEAKER,
        "me cobra|cobre": Request(nudges=True),
        "fica|fique|continua|continue me lembrando|cobrando|avisando": Request(nudges=True),
        "lembra [-] [se|te]": Request(weak=True),
        "lembra o|ao|à": Request(kept=True, to_another=True),
        "nao [se|te] esqueca|esquecas|esquece|esquecer": Request(weak=True),
        "lembrete|alerta|aviso|notificacao": Request(noun=True),
        f"{_SET} [de|porfavor] [um|o|meu|outro] [meu|novo] alarme [definido]": Request(noun=True),
        "novo evento": Request(noun=True),
        f"{_SET} [um] [novo] evento": Request(noun=True),
        f"{_SET} [isso|isto] na|no|ao|à|a|em [minha|meu] agenda|calendario": Request(noun=True),
        "alarme": Request(kept=True, weak=True),
        "acorda [-] me|nos": Request(kept=True),
        "me|nos acorda": Request(kept=True),
        f"{_TELL} [-] me|nos": Request(kept=True, weak=True),
        f"me|nos {_TELL}": Request(kept=True, weak=True),
        "lembra|avisa [-] me e [o|a|ao] @name": lambda names: for_handles(f"{ME} {names}"),
    },
    "idiom": {"lembra [-] [se|te] [de] que": True, "meus|teus|seus lembrete|alarme": True},
    "courtesy": {
        "porfavor|ei|oi|ola|ok|bot|alexa|tambem|um|novo|nova|voce": True,
        "[tu] pode|podes|poderia|podias|consegue|consegues": True,
        "[eu] preciso|quero|queria|gostaria|gostava [de|que]": True,
        "nao [se|te] esqueca|esquecas|esquece de": True,
        f"{_SET} [-] [me] [o|meu|outro]": True,
    },
}
