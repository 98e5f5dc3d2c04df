"""Days: by name, by number, and by their distance from today."""

from scheduler.reader.languages.ru.words import MONTHS, WEEKDAYS
from scheduler.reader.meanings.clocks import in_part
from scheduler.reader.meanings.dates import (
    END_OF_WEEK,
    THIS_WEEKEND,
    dated,
    days_of_month,
    dotted,
    full_year,
    numeric,
    surely_dotted,
    weekdays_through,
    with_part,
)
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import NIGHT, UNCLEAR, Clock, Holiday, When
from scheduler.schedules.units import DAY, WORKDAYS

RULES: Rules = {
    "weekday": numbered(WEEKDAYS, 0),
    "listed_weekday": {"[в] <weekday>": same},
    "weekday_range": {
        "с <weekday> по|до <weekday>": weekdays_through,
        "<weekday> - <weekday>": weekdays_through,
    },
    "month": numbered(MONTHS, 1),
    "year": {
        "# [год|г]": full_year,
        "#th год": lambda digits: full_year(digits[:4]),
        "два тысячи <ordinal> [год]": lambda year: 2000 + year,
    },
    "monthday": {"<ordinal> [число]": same, "<number> [число]": lambda n: n if n < 100 else None},
    "position": {"<ordinal>": same, "последний": -1, "предпоследний": -2},
    "kind_of_day": {"<weekday>": lambda day: (day,), "рабочий|будний день": WORKDAYS},
    "nth_weekday": {"<position>+ <kind_of_day>": lambda nth, days: When(nth=nth, weekdays=days)},
    # A day within a month that is named next.
    "in_month": {
        "<monthday>+": lambda days: When(monthdays=days),
        "<position>+ день|число": lambda days: When(monthdays=days),
        "<nth_weekday>": same,
        "начало": When(monthdays=(1,)),
        "середина": When(monthdays=(15,)),
        "конец": When(monthdays=(-1,)),
    },
    "whole_month": {
        "этот|текущий месяц": When(period=("month", 0)),
        "следующий|будущий месяц": When(period=("month", 1)),
        "<month> [<year>]": lambda month, year: dated(None, month, year),
    },
    "holiday": {
        "новый год": dated(1, 1),
        "старый новый год": dated(13, 1),
        "рождество|рождества": When(holiday=Holiday("Christmas Day", "RU")),
        "пасха|пасху|пасхи|пасхе": When(holiday=Holiday("Orthodox Easter", "BY")),
        "день победы": dated(9, 5),
        "день россии": dated(12, 6),
        "день знаний": dated(1, 9),
        "день защитника отечества": dated(23, 2),
        "день [святого] валентина": dated(14, 2),
        "день [всех] влюбленных": dated(14, 2),
        "[международный] женский день": dated(8, 3),
        "хэллоуин|хеллоуин": dated(31, 10),
    },
    "near": {
        "сегодня|сегодняшний": When(offset=0),
        "завтра|завтрашний": When(offset=1),
        "послезавтра|послезавтрашний": When(offset=2),
        "послепослезавтра": When(offset=3),
        "после [-] послезавтра": When(offset=3),
    },
    "which": {"этот|ближайший|текущий": "this", "следующий|будущий [.]": "next"},
    "day": {
        "<near> [день]": same,
        "<weekday>": lambda day: When(weekdays=(day,)),
        "<weekday> [,|и|/] <listed_weekday>+": lambda first, others: When(weekdays=(first, *others)),
        "<which> <weekday>+": lambda which, days: When(weekdays=days, which=which),
        "<in_month> <whole_month>": lambda day, month: day | month,
        "<position>+ день|число месяц": lambda days: When(monthdays=days),
        "конец месяц": When(monthdays=(-1,)),
        "начало месяц": When(monthdays=(1,)),
        "середина месяц": When(monthdays=(15,)),
        "<nth_weekday> месяц": lambda day: day | When(every=(1, "month")),
        "<monthday>+ число": lambda days: When(monthdays=days),
        "#-#-#|#/#/#": lambda digits: numeric(digits, day_first=True) or UNCLEAR,
        "#.#.# [год|г]": dotted,
        "<which> неделя": lambda which: When(period=("week", int(which == "next"))),
        "<which> месяц": lambda which: When(period=("month", int(which == "next"))),
        "<which> год": lambda which: When(period=("year", int(which == "next"))),
        "<which> выходные|выходным": lambda which: When(period=("weekend", int(which == "next"))),
        "этот <part_noun>": lambda part: When(offset=0, parts=(part,)),
        "конец [этот] неделя": END_OF_WEEK | When(which="this"),
        "конец следующий неделя": END_OF_WEEK | When(period=("week", 1)),
        "начало следующий неделя": When(period=("week", 1)),
        "конец [этот] год": dated(31, 12),
        "начало следующий год": When(period=("year", 1)),
    },
    "dotted": {"#.#": dotted},
    # A day, if it comes where one is expected.
    "likely_day": {
        "<day>": same,
        "<holiday>": same,
        "выходные|выходным": THIS_WEEKEND,
        "<ordinal>+ $": lambda days: When(monthdays=days) if max(days) <= 31 else None,
        "#/#": lambda digits: None if digits == "24/7" else numeric(digits, day_first=True),
        "<dotted> .": same,
    },
    "plain_dotted": {"<dotted> .": same, "#.#": surely_dotted},
    "time": {
        "[в] <day>": same,
        "не позже|позднее <day>": same,
        "в <holiday>": same,
        "в|на|к выходные": THIS_WEEKEND,
        "в <month> [<year>]": lambda month, year: dated(None, month, year),
        "в <year>": lambda year: When(year=year),
        "[в] <nth_weekday> $": same,
        "<ordinal>+ $": lambda days: When(monthdays=days) if 2 < max(days) <= 31 else None,
        "#th": lambda digits: When(monthdays=(int(digits[:-2].rstrip("-ое")),)) if "го" in digits else None,
        "<plain_dotted> [,] [в] <sure>": lambda day, clock: day | When(clocks=(clock,)),
        "<dotted> в <likely>": lambda day, clock: day | When(clocks=(clock,)),
        "в <face> <day>": lambda clock, day: day | When(clocks=(clock,)) if "month" in day else None,
        "[в] <part_noun> <day>": lambda part, day: with_part(day, part),
        "этот <part>": lambda part: When(offset=0, parts=(part,)),
        "сегодня в <clock>": lambda clock: (
            When(offset=0, clocks=(Clock(clock.seconds + DAY),))
            if (late := in_part(clock, NIGHT)) and late.seconds > DAY
            else None
        ),
        "не [в] <day> [,] а [в] <day>": lambda _, day: day,
        "[но|только] не [в] <day>": lambda day: When(not_on=day),
        "с <monthday> по|до <monthday> <month>": lambda first, last, month: days_of_month(
            first, last, When(month=month)
        ),
        "<monthday> - <monthday> <month>": lambda first, last, month: days_of_month(
            first, last, When(month=month)
        ),
        "после <day>": UNCLEAR,
        "[в|на] следующий [рабочий] день": UNCLEAR,
        "[в|на] <position> неделя|выходные <whole_month>": UNCLEAR,
        "зимой|весной|летом|осенью": UNCLEAR,
    },
    "past": {
        "вчера|позавчера": True,
        "[в|на] прошлый неделя|месяц|год|выходные": True,
        "[в] прошлый <weekday>": True,
    },
    "sequel": {
        "<likely_day> $": same,
        "<ordinal>": lambda day: When(monthdays=(day,)) if 2 < day <= 31 else None,
        "<dotted> .": same,
        "до <day>": same,
        "<past>": UNCLEAR,
    },
    "event": {
        "в [мой|его|ее] день рождения|зарплаты": When(some_day=True),
        "в полнолуние": When(some_day=True),
    },
    "idiom": {
        "<past>": True,
        "доброе|добрый|спокойной|хорошего утро|день|вечер|ночи|дня": True,
        "[с|о] день|дня|днем|дне рождения|рожденья|рождение": True,
        "черная|черную|черной пятница": True,
        "окружающая|окружающей|окружающую среда": True,
    },
}
