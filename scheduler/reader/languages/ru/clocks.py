"""Times of day."""

from scheduler.reader.meanings.clocks import (
    and_later_hour,
    at,
    between,
    during,
    hour_and_minute,
    into_hour,
    minutes_on,
    on_its_day,
    run_together,
    written,
)
from scheduler.reader.meanings.dates import day_or_written
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import (
    AFTERNOON,
    END_OF_DAY,
    EVENING,
    MIDDAY,
    MORNING,
    NIGHT,
    SAME_TIME,
    THIS_TIME,
    UNCLEAR,
    VAGUE,
    Clock,
    Part,
    When,
)
from scheduler.schedules.units import DAY, HOUR

_DAYTIME = Part(15, 10, 22)  # "11 дня" is before noon.
_NUMBERED = """кабинет|кабинете|класс|классе|подъезд|подъезде|корпус|корпусе|школу|школе|аудиторию|аудитории
|квартиру|квартире|группу|группе|зале|поликлинику|поликлинике|главе|вагон|вагоне|ряду|раз|раза|этапа|слоя
|окно|окне|отделение|отделении|палату|палате|офис|офисе|комнату|комнате|павильон|терминал|бокс|цех|больницу
|общежитие|отдел|сад|садик|кассу|секцию|сектор|роддом|лицей|гимназию|автобус|маршрутку"""
# The forms that follow a count, so that "в 9 20 раз" is not 09:20.
_COUNTED = """раз|раза|штук|штуки|шт|человек|человека|страниц|страницы|слов|шагов|кругов|подходов|яиц|капель
|таблеток|приседаний|отжиманий|подтягиваний|повторений|км|кг|мг|мл|грамм|литров|метров|тысяч|процентов"""
_QUANTITIES = "цену|дозу|дозировку|ставку|лимит|температуру|вес|скидку|громкость|количество|сумму"


def _three_hours(first: int, second: int, third: int) -> When | None:
    """A list dictated without its comma: "в 8 14 и 20"."""
    if not first < second < third < 24:
        return None
    return at(*(Clock(hour * HOUR) for hour in (first, second, third)))


RULES: Rules = {
    "part": {
        "[ранним] утром|поутру|утречком": MORNING,
        "до обеда": MORNING,
        "с утра": MORNING,
        "днем": AFTERNOON,
        "после обеда|полдень": AFTERNOON,
        "под вечер": EVENING,
        "веч": EVENING,
        "[поздним|ранним] вечером|вечерком|вечерочком": EVENING,
        "ночью": NIGHT,
        "в обед": MIDDAY,
    },
    "part_noun": {"утро": MORNING, "вечер": EVENING, "ночь": NIGHT},
    "of_part": {
        "утра": MORNING,
        "дня": _DAYTIME,
        "пополудни": Part(15, 12, 24),
        "вечера|веч": EVENING,
        "ночи": NIGHT,
    },
    "noon": {"полдень": Clock(12 * HOUR), "полночь": Clock(DAY)},
    "minute": {
        "#": lambda digits: int(digits) if len(digits) == 2 else None,
        "<spelt>": lambda minute: minute if minute >= 10 else None,
        "ноль ноль": 0,
        "ноль <ones>": same,
    },
    "hour": {"<number>": same, "час": 1, "ноль": 0},
    "coming_hour": {"<ordinal>": same, "#": int},
    "minutes": {"<number> [минута]": same, "четверть": 15},
    # A reading of the clock's face, which alone could be any number.
    "face": {
        "#|#:#|#.#|#:#:#": written,
        "<hour>": hour_and_minute,
        f"<hour> с половина ^|{''.join(_COUNTED.split())}": lambda hour: hour_and_minute(hour, 30),
        "<hour> с четверть": lambda hour: hour_and_minute(hour, 15),
        f"<hour> [-] <minute> ^|{''.join(_COUNTED.split())}": hour_and_minute,
        "# : <minute>": lambda hour, minute: written(f"{hour}:{minute:02}"),
    },
    # The same, with words that make it an hour or a length of time.
    "counted": {
        "<number> час|ч": hour_and_minute,
        "<hour> <minute> час": hour_and_minute,
        "ноль час": Clock(DAY),
        "<number> час|ч [.] <minute> $": hour_and_minute,
        "<number> час|ч [.] <number> минута|м": hour_and_minute,
        "#:#|#.# час|ч": written,
    },
    "told": {
        "пол|половина [-] <coming_hour>": lambda hour: into_hour(30, hour),
        "четверть <coming_hour>": lambda hour: into_hour(15, hour),
        "начало <ordinal> ^|число|месяц|квартал|год|неделя": lambda hour: into_hour(5, hour),
        "без <minutes> <hour> [час]": lambda minutes, hour: into_hour(60 - minutes, hour),
        "без <minutes> <noon>": lambda minutes, noon: minutes_on(noon, -minutes),
    },
    "end": {"<face>": same, "<counted>": same, "<clock>": same},
    # Unmistakably a time of day.
    "clock": {
        "#:#|#:#:# [час|ч]": written,
        "<face> <of_part>": lambda clock, part: None if part == _DAYTIME else on_its_day(clock, part),
        "час дня": Clock(13 * HOUR),
        "<counted> [.] <of_part>": on_its_day,
        "<told> <of_part>": on_its_day,
        "#:# <of_part>": lambda digits, part: (clock := written(digits)) and on_its_day(clock, part),
        "<hour> [-] <minute> дня": lambda hour, minute: (
            (clock := hour_and_minute(hour, minute)) and on_its_day(clock, _DAYTIME)
        ),
        "двенадцать дня": Clock(12 * HOUR),
        "<noon>": same,
        "<told>": same,
    },
    "likely": {
        "<clock>": same,
        "<counted>": same,
        "<face>": same,
        "<face> дня": lambda clock: on_its_day(clock, _DAYTIME),  # Elsewhere, "3 дня" is three days.
        "<number> минута <ordinal> [<of_part>]": lambda minutes, hour, part: (
            (clock := into_hour(minutes, hour)) and (on_its_day(clock, part) if part else clock)
        ),
    },
    "sure": {"<clock>": same, "<counted>": same, "<likely> $": same},
    "at": {"[<roughly>] в|к|около [<roughly>]": True, "в районе": True, "не позже|позднее": True},
    "listed": {"[потом|затем|еще] [в] <sure>": same, "еще раз в <sure>": same},
    "to": {"до|по|-": True},
    "personal": {
        "после работы|школы|учебы|уроков|занятий|ужина|завтрака|еды": VAGUE,
        "перед сном|работой|обедом|ужином|завтраком|едой|выходом": VAGUE,
        "на рассвете|закате": VAGUE,
        "за ужином": VAGUE,
        "в полдник": VAGUE,
        "под утро": VAGUE,
        "в это|то же [самое] время": VAGUE,
    },
    "this_time": {"в это [же] [самое] время": THIS_TIME, "в то|такое же [самое] время": SAME_TIME},
    "event": {"<personal>": same, "после $": VAGUE, "как только": VAGUE, "когда|пока": VAGUE},
    "time": {
        "<this_time> [в|на] <day>": lambda time, day: time | day,
        "<this_time> через <span>": lambda time, span: time | When(delay=span),
        "[<at>] <clock> [ровно]": lambda _, clock: at(clock),
        "в <number> <number> и <number>": _three_hours,
        "в <listed>+ [ровно]": lambda clocks: at(*clocks),
        "<at> <sure>": lambda _, clock: at(clock),
        "в <likely>": at,
        "на <counted> $": lambda clock: at(clock) if clock.seconds >= 4 * HOUR else None,
        "на <face> $": lambda clock: at(clock) if clock != Clock(HOUR, exact=False) else None,
        "час в|к <face> [<of_part>]": lambda clock, part: (
            (found := on_its_day(clock, part) if part else clock) and at(found)
        ),
        "<clock> и|, <listed>+": lambda first, others: at(first, *others),
        "в <face> и|, <listed>+": lambda first, others: at(first, *others),
        "в <face> и [в] <number>": and_later_hour,
        "о #:#": lambda digits: (clock := written(digits)) and at(clock),  # Ukrainian shares "завтра".
        "о # ранку|вечора|годині|ночі|дня": UNCLEAR,
        "после <clock>": at,
        "с|от <end> <to> <sure>": lambda first, _, last: between(first, last),
        "между <end> и <sure>": between,
        "[в] <clock> - <end>": between,
        "[рано|поздно|этот] <part>+": lambda parts: When(parts=parts),
        "в обеденное|обеденный время|перерыв": When(parts=(MIDDAY,)),
        "в|когда время обеда": When(parts=(MIDDAY,)),
        "в первый половина дня": When(parts=(MORNING,)),
        "в второй половина дня": When(parts=(AFTERNOON,)),
        "в|к|до конец [рабочий] дня": When(parts=(END_OF_DAY,)),
        "[ближе] к вечеру": When(parts=(EVENING,)),
        "[ближе] к обеду": When(parts=(MIDDAY,)),
        "ближе к ночи": When(parts=(NIGHT,)),
        "в районе обеда": When(parts=(MIDDAY,)),
        "около|с обеда": When(parts=(MIDDAY,)),
        "в середина дня": When(parts=(MIDDAY,)),
        "в начало [рабочий] дня": When(parts=(MORNING,)),
        "в рабочий время|час": during(9, 18),
        "в течение дня": during(9, 21),
        "когда будет|наступит <clock>": at,
        "позже|попозже": VAGUE,
        "[в] #:#|#:#:#": UNCLEAR,
    },
    "sequel": {
        "<this_time>": same,
        "<personal>": same,
        "<at> <likely>": lambda _, clock: at(clock),
        "на <likely> $": lambda clock: at(clock) if clock.seconds >= 2 * HOUR else None,
        "после <sure>": at,
        "с|от <end> <to> <end>": lambda first, _, last: between(first, last),
        "#.#": day_or_written,
        "<face> $": lambda clock: at(clock) if clock.seconds > HOUR else None,
        "# $": run_together,
        "[на] <part_noun> $": lambda part: When(parts=(part,)),
        "первый делом": When(parts=(MORNING,)),
        "за завтраком|обедом": VAGUE,
        "к открытию|закрытию|приходу|приезду|выходу|ужину|завтраку": VAGUE,
        "по приезду|приезде|приходу|прибытии|возвращении": VAGUE,
        "как приду|приеду|буду|вернусь|проснусь|встану|освобожусь|закончу": VAGUE,
        "скоро|потом $": VAGUE,
        "в # $": UNCLEAR,
    },
    "idiom": {
        f"в|на <number> {''.join(_NUMBERED.split())}|год": True,
        "в <number> *": lambda _, noun: noun.lower().endswith(("ах", "ях", "ов")) or None,
        "помыть|мыть|вымыть|подмести|протереть|пропылесосить пол": True,
        f"{_QUANTITIES} с <number> до <number> $": True,
        "<number> раз|раза отжаться|присесть|подтянуться|прыгнуть|повторить": True,
        "один на один": True,
        "# в #": lambda many, one: (many in ("2", "3") and one == "1") or None,
    },
}
