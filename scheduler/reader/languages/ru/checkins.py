"""Russian words for check-ins. `scheduler.reader.checkins` says what each is for."""

from scheduler.reader.checkins import Action, Sort, Words

_ABSENT = (
    r"(?:я )?(?:буду )?(?:в отпуске|отпуск|на больничном|болею|заболела?|отсутствую|не работаю"
    "|выходной|отгул)|меня не будет"
)
_SKIP = "пропус(?:к|каю|тить|ти)|пропущу"
_OWN_TIME = r"(?:каждому |у каждого )?по (?:своему|местному) времени"
_CHECK_IN = r"(?:ст[еэ]нд-?ап|дейли|чек-?ин|ретро)\w*"
_WHO = r"(?: (?P<who>@\w+|(?!(?:до|на|с|в|во|сегодня|завтра|послезавтра)\b)[^\W\d]+))?"
_DIGEST = r"(?:сводк[аиу]|дайджест|итоги)"
_PLAIN = {
    Action.SHOW: "покажи|статус|настройки",
    Action.HELP: "помощь|справка",
    Action.JOIN: "участвую|присоединиться|вступить",
    Action.LEAVE: "выйти|выхожу|не участвую",
    Action.BACK: "(?:я )?вернул(?:ся|ась)",
    Action.PAUSE: "пауза|приостанови(?:ть)?",
    Action.RESUME: "возобнови(?:ть)?|продолжи(?:ть)?",
    Action.DELETE: "удали(?:ть)?",
    Action.EXPORT: "экспорт",
    Action.STATS: "статистика",
    Action.UNDO: "отмена|отмени(?:ть)?",
    Action.START: "(?:начни|начать|запусти)(?: сейчас)?|сейчас",
    Action.AWAY: _ABSENT,
    Action.OWN_TIME: _OWN_TIME,
    Action.SAME_TIME: "(?:всем )?в одно время",
    Action.UNBLOCK: "блокер снят|(?:сними|снять) блокер",
    Action.IN_PRIVATE: "(?:спрашивай )?(?:в личке|в личку|лично|в лс)",
    Action.IN_GROUP: "(?:спрашивай )?(?:здесь|в группе)",
    Action.NO_HOLIDAYS: "без праздников|праздники выкл",
    Action.NO_PIN: f"(?:открепи|не закрепляй)(?: {_DIGEST})?",
    Action.PIN: f"закреп(?:и|ляй|ить|лять)(?: {_DIGEST})?",
    Action.NO_WEEKLY: "без итогов недели|итоги недели выкл",
    Action.WEEKLY: "итоги недели(?: вкл)?",
}

WORDS = Words(
    excuses=(
        (Action.SKIP, rf"{_SKIP}|(?:я )?сегодня (?:{_SKIP}|{_ABSENT})|(?:{_SKIP}|{_ABSENT}) сегодня"),
        (Action.AWAY, rf"(?:{_ABSENT}) (?P<words>(?:до|на (?!след|эт)).+)"),
        (Action.SKIP, rf"(?:{_SKIP}|{_ABSENT}) (?P<words>.+)"),
        (Action.AWAY, rf"(?:я )?(?P<words>до .+?) (?:{_ABSENT})"),
        (Action.SKIP, rf"(?:я )?(?P<words>(?:(?:после)?завтра|во? |с |на |\d).*?) (?:{_SKIP}|{_ABSENT})"),
        (Action.DAY_OFF, rf"без {_CHECK_IN} (?P<words>.+)"),
        (Action.DAY_OFF, rf"(?P<words>.+) (?:без {_CHECK_IN}|{_CHECK_IN} не будет)"),
    ),
    orders=(
        *_PLAIN.items(),
        (Action.DAY_OFF, r"(?:общий выходной|выходной у команды|нерабочий день)\b:? ?(?P<words>.*)"),
        (Action.DAY_ON, r"отмени(?:ть)? выходной\b ?(?P<words>.*)"),
        (Action.NEW, r"нов(?:ый|ая|ое) (?P<name>.+?)(?:(?<!\d):|:(?!\d))(?P<words>.+)"),
        (Action.NEW, r"нов(?:ый|ая|ое)\b(?! время)(?P<words>.*)"),
        (Action.JOIN, r"добав(?:ь|ить)(?: (?P<who>[^:]+))?"),
        (Action.LEAVE, r"(?:убери|убрать|исключи)(?: (?P<who>[^:]+))?"),
        (Action.AWAY, rf"отпусти{_WHO} (?P<words>(?:до|на) .+)"),
        (Action.SKIP, rf"отпусти{_WHO}(?: сегодня| (?P<words>.+))?"),
        (Action.WORKDAYS, r"(?:мои дни|я работаю)\b:? ?(?P<words>.*)"),
        (Action.UNBLOCK, "(?:сними|снять) блокер (?:у |с )?(?P<who>.+)"),
        (Action.HOLIDAYS, r"праздники\b:? ?(?P<words>.*)"),
        (Action.WINDOW, r"окно\b:? ?(?P<words>.*)"),
        (Action.DIGEST, rf"{_DIGEST}\b:? ?(?P<words>.*)"),
        (Action.SCHEDULE, r"расписание\b:? ?(?P<words>.*)"),
    ),
    questions="вопросы",
    own_time=_OWN_TIME,
    digest_at=rf",? ?(?:и |а )?\b{_DIGEST}\b",
    beside_schedule=r"\b(?:настрой|проводи|запусти|создай|наш|для|команды|здесь|пожалуйста)\b",
    standup=r"\bст[еэ]нд-?ап\b",
    sorts={Sort.RETRO: r"\bретро", Sort.MOOD: r"\b(?:настроени|пульс|самочувстви)"},
    asks_for_plan=r"\b(?:план\w*|что дальше|буд(?:ешь|ете) делать|займ[её](?:шься|тесь))\b",
    asks_for_blocker=r"\b(?:меша\w+|блокер\w*|препятстви\w+|застрял\w*)\b",
    plan_label=r"(?:сегодня|дальше|планы?) ?[:–—] ?",
    blocker_label=r"(?:блокеры?|мешает|проблемы?) ?[:–—] ?",
    blocked=r"(?:я )?(?:вс[её] ещ[её] )?(?:заблокирован[аы]?|застрял[аи]?|(?:мне )?мешает)\b",
    nothing=r"нет|нету|неа|ничего|ничто|никаких|вс[её] (?:ок|хорошо|норм\w*)|пока нет",
    not_blocked=r"блокеров нет|нет блокеров|без блокеров|нич(?:его|то) не мешает",
    aside=r"\b(?:(?:всем )?привет|коллеги|извините|простите|сорри|спасибо|пожалуйста|пока(?: что)?|вроде)\b",
)
