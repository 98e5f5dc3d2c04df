"""How people ask for a reminder, and put one off."""

from scheduler.reader.languages.ru.words import WORDS
from scheduler.reader.meanings.amounts import bare_minutes
from scheduler.reader.meanings.requests import EVERYONE, GROUP, ME, SPEAKER, Request, for_handles
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import UNCLEAR, When

_SET = "|".join(sorted(WORDS.setting_verbs))
_TELL = "скажи|сообщи|сообщай|напиши|пиши|пришли|присылай|отправь|отправляй|спроси|спрашивай"
_NOUN = Request(noun=True)

RULES: Rules = {
    "whom": {
        "мне|меня|себе": SPEAKER,
        "нам|нас": GROUP,
        "всем|всех": EVERYONE,
        "@name": for_handles,
        "мне|меня и|, @name": lambda names: for_handles(f"{ME} {names}"),
        "@name и мне|меня": lambda names: for_handles(f"{names} {ME}"),
    },
    "tail": {"[-] ка": True, "[,] пожалуйста [,]": True},
    "whom_politely": {"[<tail>] <whom> [<tail>]": lambda _, whom, __: whom, "<tail>": SPEAKER},
    "of_it": {"о этот|нем|ней|них $": True, "про это|него|нее|них $": True},
    "request": {
        "[мне] напомни [<whom_politely>] [<of_it>]": lambda whom, _: whom or SPEAKER,
        "[мне] напоминай [<whom_politely>] [<of_it>]": lambda whom, _: (whom or SPEAKER)._replace(habit=True),
        "уведоми|предупреди|оповести|пни|пингани|дерни|уведомить|предупредить <whom_politely>": same,
        "маякни|свистни|тыкни [<whom_politely>]": lambda whom: whom or SPEAKER,
        "уведомляй|предупреждай|оповещай <whom_politely>": lambda whom: whom._replace(habit=True),
        "доставай|дергай|пинай|пили <whom_politely>": lambda whom: whom._replace(nudges=True),
        "/remind <whom>": same,
        "не дай|дайте [<whom>] забыть": lambda whom: whom or SPEAKER,
        "не забудь|забыть [бы]": Request(weak=True),
        "не забудь [мне] напомни [<whom>]": lambda whom: whom or SPEAKER,
        "напоминание|уведомление|оповещение [<of_it>]": _NOUN,
        "напоминание для <whom>": lambda whom: whom._replace(noun=True),
        f"{_SET} [мне] [пожалуйста] [мой|новый] будильник|таймер": _NOUN,
        f"[{_SET}] таймер на": _NOUN,
        "засеки|засеките [мне]": _NOUN,
        "будильник|таймер": Request(noun=True, kept=True, weak=True),
        "разбуди|разбудите|разбудить|разбудишь [меня|нас]": Request(kept=True),
        "буди|будите [меня|нас]": Request(kept=True, habit=True),
        f"{_TELL} мне|нам|меня|нас": (Request(kept=True, weak=True)),
        f"{_SET} [пожалуйста] [мне] [мой|новый] встречу|событие|мероприятие": Request(kept=True, weak=True),
        f"{_SET} [пожалуйста] в [мой] календарь|календаре": Request(weak=True),
        "дай [мне|нам] знать": Request(kept=True, weak=True),
    },
    "courtesy": {
        "пожалуйста|привет|эй|слушай|ок|окей|бот|алиса|просто|давай|новый": True,
        "[ты|вы] можешь|можете|сможешь|можно [ли] [ты|вы] [мне]": True,
        "[ты|вы] не мог|могла|могли бы [ты|вы] [мне]": True,
        "[я|мне] [бы] хочу|хотел|хотела|нужно|нужен|нужны|нужна|надо [бы] [,] [чтобы] [ты]": True,
        "доброе|добрый утро|день|вечер": True,
        "будь добр|добра|другом": True,
        f"{_SET} [мне]": True,
    },
    "idiom": {"мой|все напоминание": True},
    "snooze": {
        "отложи|отложить|отложите [это|его]": True,
        "не сейчас|сегодня [,]": True,
        "[давай] еще": True,
    },
    "move": {"перенеси|перенести|передвинь|сдвинь|поменяй|измени|отложи|отложить [это|его|ее]": True},
    "sequel": {
        "<snooze> [еще] [на] <span> $": lambda _, span: When(delay=span),
        "<snooze> [на] <number> $": lambda _, number: bare_minutes(number),
        "дай [мне] [еще] <span> $": lambda span: When(delay=span),
        "<move> на|до <point> $": lambda _, point: point,
    },
    # Between a request and its task, these can only be a time.
    "unknown": {"или|либо [в] <face> $": UNCLEAR, "#.#|#.#.# $": UNCLEAR, "заранее": UNCLEAR},
}
