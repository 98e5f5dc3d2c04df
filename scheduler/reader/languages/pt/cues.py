"""Portuguese cues. `scheduler.reader.cues` says what each is for."""

from scheduler.reader.accents import loosely
from scheduler.reader.cues import Cue, Cues

_DO = "(?:a|e|ar)"  # An order is given in any of three forms: "cancela", "cancele", "cancelar".
_SET = "program|configur|cri|agend|salv|guard|ativ|marc|adicion|cancel|apag|paus"
_JOB = "lembretes?|agendamentos?|alarmes?|avisos?|tarefas?"
_LOOKED_UP = "clima|previsão|notícias|manchetes|preços?|cotação|resultados?|placar"
_ME = "(?:me|nos)"

_CUES = {
    Cue.ASIDE: "por favor|pfv?|ok|sim|já|agora|tá|beleza|blz|(?:muito )?obrigad[oa]|valeu",
    Cue.LEAD_IN: "na verdade|não|ei|espera|peraí|desculpa|(?:você )?(?:podes?|poderia)|quero",
    Cue.GLUE: (
        "o|a|os|as|um|uma|e|ao|às|de|do|da|dos|das|em|no|na|com|para|pra|por|favor|que|me|meus?|minhas?"
        "|seu|sua"
        "|você|usuário|este|esta|esse|essa|isso|lembra|lembre|lembrar|lembrete|hora|não esqueça|agora"
    ),
    Cue.YES: "sim|claro|pode(?: ser| sim)?|isso(?: mesmo)?|confirmo|certo|com certeza|beleza",
    Cue.DISMISSAL: (
        f"cancel{_DO}(?: isso)?|esquece(?: isso)?|esqueça|deixa(?: pra lá| para lá| estar)?|não|nada"
    ),
    Cue.THANKS: "(?:muito )?(?:obrigad[oa]|bom)|obg|valeu|vlw|perfeito|ótimo|legal|fixe|boa",
    Cue.DONE: (
        "(?:(?:já|tudo|está|tá|eu|foi) )*(?:feit[oa]|pront[oa]|fiz|terminei|concluíd[oa]|concluí"
        "|tomei)(?: isso)?"
        "|já está|já foi|par[ae] de insistir"
    ),
    Cue.STOP: f"(?:par{_DO}|chega|basta|cancel{_DO})(?: com)?(?: isso| isto)?",
    Cue.FIRST: "(?:o |a )?primeir[oa]",
    Cue.SECOND: "(?:o )?segundo|a segunda",  # "Segunda" alone is Monday.
    Cue.THIRD: "(?:o |a )?terceir[oa]",
    Cue.REMOVE: (
        "(?:cancel|elimin|delet|desativ)(?:a|ar)|cancele|elimine|desative|apag(?:a|ar|ue)|exclu(?:i|a|ir)"
        "|remov(?:a|er)|remove(?= (?:o|os|isso|tudo)\\b)|pare|chega|par[ae] de me lembrar"
        "|não me lembres?(?: mais)?"
    ),
    Cue.PAUSE: f"(?:paus|silenci){_DO}|suspend(?:e|a|er)|pare",
    Cue.RESUME: f"(?:retom|reativ|continu|despaus){_DO}",
    Cue.SKIP: f"(?:pul|salt){_DO}|ignora",
    Cue.RUN: "executar?|rod(?:a|ar)",
    Cue.MOVE: (
        f"(?:mud|adi|alter|reagend|adiant|atras|antecip){_DO}|passa|passe|remar(?:ca|car|que)|mova|mover"
    ),
    Cue.SWAP: "tro(?:ca|car|que)",
    Cue.REMEMBER: "lembr[ae](?:-[st]e)?(?![- ]me)|anot[ae]|guard[ae]|tenha em (?:conta|mente)",
    Cue.FORGET: "esquece|esqueça|esquecer",
    Cue.ERASE: "apaga|apague",
    Cue.WORK: (
        "resum(?:a|ir)|resume (?:o|os|as|ess[ae])|ger[ae]"
        "|(?:verifica|verifique|confere|confira|veja|monitor[ae]) (?:se|https?)"
        f"|(?:{_ME} (?:diga|diz|dê|dá|mostr[ae]|mand[ae]|envi[ae]|cont[ae])"
        f"|(?:diz|dá|mostra|manda|envia|conta)-{_ME})"
        " (?:uma?|os?|as?|como|qual|se)(?! (?:alerta|aviso|mensagem|notificação|lembrete|toque|alô))"
        f"|(?:{_ME} )?(?:sugira|sugere|recomend[ae])|{_ME} (?:escrev[ae]|ensin[ae]) uma?"
        r"|escrev[ae] uma? .{1,60} (?:pra|para) mim"
        rf"|(?:verifica|verifique|consult[ae]|busca|busque|procur[ae]"
        rf"|publica) (?:\S+ ){{0,4}}?(?:{_LOOKED_UP}|resumo)"
        rf"|\w+ .{{1,100}} e (?:{_ME} (?:diga|diz|avis[ae])|(?:diz|avisa)-{_ME})"
    ),
    Cue.INQUIRY: "o que|que|quando|onde|qual|quais|quem|por ?que|como|a que horas|será que|cadê",
    Cue.SHOW: ("mostr[ae]|lista|tenho|tem|agenda|pendentes?|falta|tomei"),
    Cue.TICK: "marca|marque|como",
    Cue.REMARK: "eu|a gente|(?:o |a )?(?:meus?|minhas?|noss[oa])|tenho|vou|costumo",
    Cue.JOB: r"lembr\w+|agendamentos?",
    Cue.JOB_NUMBER: "lembrete|agendamento|tarefa|número",
    Cue.STANDUP: "reunião diária|(?:a|da|nossa) daily(?! \\w{3})",
    Cue.THE_GROUP: "grupo",
    Cue.THAT_ONE: "d?isso|d?isto|ess[ae]|est[ae]|el[ea]s?",
    Cue.INSTEAD: "melhor|em vez|ao invés|na verdade|afinal",
    Cue.RELATIVE: "mais tarde|mais cedo|depois disso|antes disso",
    Cue.NEW_TIME: "para|pra|pro",
    Cue.EVERYTHING: "tudo|tod[oa]s",
    Cue.EXCEPT: "excep?to|menos|tirando|mas não",
    Cue.ONES: "próxim[oa]|vez|alarmes?|alertas?|avisos?|tarefas?|coisas",
    Cue.UNTIL: "até",
    Cue.REWORD: (
        f"(?:mud|alter|edit){_DO} (?:o |a )?(?:texto|mensagem|título|nome) (?:para|pra)"
        "|renome(?:ia|ie|ar) (?:para|pra)|(?:novo )?texto(?=:)"
    ),
    Cue.CORRECTION: "não|desculpa|ops|espera|peraí|melhor|na verdade|aliás|afinal|quis dizer|quer dizer|digo",
    Cue.REMIND: (
        f"{_ME} (?:lembr|avis|acord){_DO}|(?:lembr|avis|acord){_DO}[- ]{_ME}|lembrete|alarme|despertador"
        "|não (?:me deix[ae] |se |te )?esque(?:cer|ças?|ce)"
    ),
    Cue.IN_TURN: "em rodízio|em revezamento|revezando|à vez|por turnos?|alternadamente",
    Cue.FOR_ANOTHER: (
        r"(?:lembr[ae] )?(?:o|a|ao) (?:meu |minha )?(?:pai|mãe|avó|vovó|(?-i:[A-Z]\w+)) (?:que|de(?= \w+r\b))"
    ),
    Cue.COMPOSED: (
        r"(?:cada|toda) vez|(?:frase|mensagem|forma|jeito|palavra)s? (?:diferent|nov|aleatóri)\w+|inclua"
        r"|inclui"
        f"|e {_ME} (?:diga|diz|dê|mostr[ae]|mand[ae]|envi[ae])|e (?:diz|mostra|envia)-me"
        rf"|com (?:\S+ ){{0,3}}?(?:{_LOOKED_UP}|piadas?|frases?|poemas?)"
    ),
    # In Spanish, "se" is a pronoun.
    Cue.CONDITION: (
        r"se(?= (?:os?|as?|el[ea]|for|\w+[aei]r)\b)|(?:quando|assim que|logo que|sempre que)(?! eu\b)"
    ),
    Cue.AND: "e(?= )|também|mas(?= )",
    Cue.NEXT_REQUEST: (
        rf"(?<![@\w])\w++(?:[.;,] +|\n|,? (?:e|e depois|e também) +)(?={_ME} (?:lembr|avis)[ae]"
        rf"|(?:lembr|avis)[ae]-{_ME})"
    ),
    Cue.CLAIM: (
        "(?:vou|irei|vamos)[- ](?:te |lhe |o |a )?(?:lembrá|avisá|notificá|acordá)r?(?![- ](?:disso|que))"
        "|(?:lembr|avis|notific)arei|te (?:lembro|aviso)|(?:lembro|aviso)[- ](?:te|você)"
        rf"|(?:(?:{_SET}|marqu|apagu|coloqu)ei|defini)\b[^.\n]{{0,60}}\b(?:{_JOB})"
        rf"|(?:{_JOB})\b(?:[^.\n]{{0,60}}?\b(?:está|foi|ficou))? (?:(?:{_SET})ad|definid|salv|pront)[oa]"
        "|(?:receberá|receberás|vais? receber) (?:um|uma|o) (?:lembrete|aviso|notificação)"
        "|será (?:lembrad|avisad)[oa]"
    ),
    Cue.PROMISE: (
        "(?:verific|envi|mand|monitor|inform|consult)arei|resumirei|agendad[oa]"
        "|vou (?:te )?(?:verificar|conferir|enviar|mandar|monitorar|acompanhar|resumir)"
    ),
    Cue.REPORT: (
        r"(?:^|[.,!:] |foi |está |ficou )"
        "(?:(?:mov|remov|exclu)íd|(?:alter|mud|atualiz|remarc|reagend|adi|cancel|apag|paus|retom|pul)ad)[oa]"
        "|(?:alter|mud|atualiz|remarqu|reagend|adi|cancel|apagu|paus|retom|pul)ei|removi|excluí"
    ),
    Cue.NOTE_KEPT: "anotado|anotei|salvei|guardei|atualizei|(?:a )?nota|para a próxima(?: vez)?",
    Cue.PLEASANTRY: (
        r"(?:mais alguma coisa|algo mais)\b[^?]{0,80}\?"
        r"|(?:como|em que) (?:mais )?posso (?:te )?ajudar[^?]{0,80}\?"
    ),
}

CUES: Cues = {cue: loosely(pattern) for cue, pattern in _CUES.items()}
