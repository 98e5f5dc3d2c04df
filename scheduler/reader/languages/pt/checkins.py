"""Portuguese words for check-ins. `scheduler.reader.checkins` says what each is for."""

from scheduler.reader.accents import loosely
from scheduler.reader.checkins import Action, Sort, Words

_ABSENT = "(?:(?:estou|tô|estarei|vou estar) )?(?:fora|ausente|doente|de (?:férias|folga|licença|baixa))"
_SKIP = "pular?|pulo|saltar|passo"
_OWN_TIME = "(?:cada um )?(?:no|em) (?:seu (?:próprio )?(?:horário|fuso)|horário local)|horário local"
_CHECK_IN = "(?:stand-?up|daily|reunião|rodada|retro)"
_WHO = r"(?: [oa])?(?: (?P<who>@\w+|(?!(?:até|por|durante|n[oa]|de|hoje|amanhã|esta|dia)\b)[^\W\d]+))?"

_EXCUSES = (
    (Action.SKIP, f"(?:hoje )?(?:{_SKIP})(?: hoje)?|{_ABSENT} hoje|hoje {_ABSENT}"),
    (Action.AWAY, f"{_ABSENT} (?P<words>(?:até|por|durante) .+)"),
    (Action.SKIP, f"(?:{_SKIP}|{_ABSENT}) (?P<words>.+)"),
    (Action.SKIP, rf"(?P<words>(?:amanhã|n[oa] |de |dia |semana ).*?) (?:{_ABSENT}|não trabalho)"),
    (Action.DAY_OFF, f"(?:sem|não (?:tem|há|haverá)) {_CHECK_IN} (?P<words>.+)"),
)
_ORDERS = (
    (Action.SHOW, "ver|mostrar|estado|configurações"),
    (Action.HELP, "ajuda"),
    (Action.STATS, "estatísticas"),
    (Action.EXPORT, "exportar?"),
    (Action.JOIN, "entrar|participar"),
    (Action.LEAVE, "sair"),
    (Action.BACK, "(?:já )?voltei|(?:estou )?de volta"),
    (Action.AWAY, _ABSENT),
    (Action.PAUSE, "pausar?"),
    (Action.RESUME, "retomar?"),
    (Action.DELETE, "excluir|apagar?"),
    (Action.UNDO, "desfazer"),
    (Action.DAY_OFF, r"(?:dias? de )?folgas?\b:? ?(?P<words>.*)"),
    (Action.DAY_ON, r"cancelar? (?:a )?(?:dias? de )?folgas?\b:? ?(?P<words>.*)"),
    (Action.START, "(?:começar?|iniciar)(?: agora| já)?|agora"),
    (Action.OWN_TIME, _OWN_TIME),
    (Action.SAME_TIME, "(?:no )?mesmo horário(?: para todos)?"),
    (Action.NEW, r"nov[oa] (?P<name>.+?)(?:(?<!\d):|:(?!\d))(?P<words>.+)"),
    (Action.NEW, r"nov[oa]\b(?P<words>.*)"),
    (Action.JOIN, "(?:adicionar?|adicione|incluir)(?: [oa])?(?: (?P<who>[^:]+))?"),
    (Action.LEAVE, "(?:remover|remova|tirar?)(?: [oa])?(?: (?P<who>[^:]+))?"),
    (Action.AWAY, f"dispensar?{_WHO} (?P<words>(?:até|por|durante) .+)"),
    (Action.SKIP, f"dispensar?{_WHO}(?: hoje| (?P<words>.+))?"),
    (Action.WORKDAYS, r"(?:meus dias|(?:eu )?trabalho)\b:? ?(?:são )?(?P<words>.*)"),
    (Action.UNBLOCK, "desbloquear|desbloquead[oa]|sem (?:bloqueios?|impedimentos?)"),
    (Action.UNBLOCK, "desbloquear (?:[oa] )?(?P<who>.+)"),
    (Action.IN_PRIVATE, "(?:me pergunt[ae] |pergunta-me )?(?:no|em) (?:privado|particular)"),
    (Action.IN_GROUP, "(?:me pergunt[ae] |pergunta-me )?(?:aqui|no grupo)"),
    (Action.NO_HOLIDAYS, "(?:sem|ignorar) feriados|feriados não"),
    (Action.HOLIDAYS, r"feriados\b:? ?(?:(?:d[eoa]|e[mn]|no) )?(?P<words>.*)"),
    (Action.NO_PIN, "(?:não fixar|desafixar)(?: (?:o )?resumo)?"),
    (Action.PIN, "fixar?(?: (?:o )?resumo)?"),
    (Action.NO_WEEKLY, "sem resumo semanal|resumo semanal não"),
    (Action.WEEKLY, "resumo semanal(?: sim)?"),
    (Action.WINDOW, r"(?:prazo|janela)\b:? ?(?P<words>.*)"),
    (Action.DIGEST, r"resumo\b:? ?(?P<words>.*)"),
    (Action.SCHEDULE, r"horário\b:? ?(?P<words>.*)"),
)

WORDS = Words(
    excuses=[(action, loosely(form)) for action, form in _EXCUSES],
    orders=[(action, loosely(form)) for action, form in _ORDERS],
    questions="perguntas",
    own_time=loosely(_OWN_TIME),
    digest_at=r",? ?(?:\be |com )?(?:\bo |um )?\bresumo\b",
    beside_schedule=r"\b(?:cri[ae]|marca|agend[ae]|um|uma|o|noss[oa]|para|d[oa]|equip[ea]|aqui|por favor)\b",
    standup=loosely(r"\breunião diária\b"),
    sorts={Sort.MOOD: r"\b(?:humor|bem-estar)\b"},
    asks_for_plan=loosely(r"\b(?:a seguir|planos?|planeja|pretende|fará|vais? fazer|próximos? passos?)\b"),
    asks_for_blocker=r"\b(?:bloque\w+|impedi\w+|obst[aá]culos?|atrapalha\w*|travad[oa]|no seu caminho)\b",
    plan_label="(?:hoje|a seguir|planos?) ?[:–—] ?",
    blocker_label="(?:bloqueios?|bloquead[oa]|impedimentos?) ?[:–—] ?",
    blocked=loosely(
        r"(?:estou |tô |continuo )?(?:bloquead|travad|impedid)[oa] (?:por|pel[oa]|com|em|n[oa])\b"
    ),
    nothing=loosely("(?:não|nada|nenhum|nenhuma|tudo (?:bem|certo|ok))(?: (?:por enquanto|por agora|hoje))?"),
    not_blocked=loosely(
        "(?:sem|nenhum|não tenho) (?:bloqueios?|impedimentos?)|(?:já )?não estou (?:mais )?bloquead[oa]"
    ),
    aside=loosely(r"\b(?:oi|olá|pessoal|desculp(?:a|em?)|obrigad[oa]|por favor|no momento|até agora)\b"),
)
