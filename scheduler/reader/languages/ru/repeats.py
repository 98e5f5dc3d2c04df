"""Repeats, their limits, and nudges."""

from scheduler.reader.languages.ru.words import PLURAL_DAYS
from scheduler.reader.meanings.dates import dated, dotted, last_of, months_through, weekdays_through
from scheduler.reader.meanings.repeats import (
    DAILY,
    MONTHLY,
    WEEKLY,
    YEARLY,
    all_months_but,
    days_in_a_row,
    every,
    from_to,
    in_parts,
    nudging,
    often,
    on_days,
    past_each_hour,
    quiet_after,
    quiet_before,
    quiet_between,
    quiet_in,
    without_days,
)
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import EVENING, MORNING, NIGHT, UNCLEAR, VAGUE, Span, When
from scheduler.schedules.units import HOUR, WEEKEND, WORKDAYS

_HOLIDAYS = "праздников|праздники|праздникам|праздничных|праздничные|праздничным [дней|дни|дням]"
_BEGINS = "начинается|начинаются|начнется|начнутся"
_ENDS = "заканчивается|заканчиваются|закончится|закончатся"

RULES: Rules = {
    "one_plural": numbered(PLURAL_DAYS, 0),
    "plural": {
        "<one_plural>": lambda day: (day,),
        "будни|будням|будней|буднях": WORKDAYS,
        "будний|рабочий дни|дням|дней": WORKDAYS,
        "выходным [дням]": WEEKEND,
        "выходные дни|дней": WEEKEND,
        "<weekday_range>": same,
    },
    "days": {
        "[по|в|каждый] <plural>": same,
        "[по|в|каждый] <kind_of_day>": same,
        "[в|на|каждый] выходные|навыходных [день]": WEEKEND,
    },
    "parts": {"[по] утрам": MORNING, "[по] вечерам": EVENING, "[по] ночам": NIGHT},
    "listed_part": {"[каждый] <part_noun>": same},
    "step": {
        "<span>": same,
        "минута <amount> $": lambda count: Span(seconds=round(count * 60)),
        "<ordinal> <unit>": lambda n, unit: unit.times(n),
    },
    "adverb": {
        "ежеминутно": When(step=60),
        "ежечасно|ежечасный": When(step=HOUR),
        "ежедневно|ежедневный|каждодневно": DAILY,
        "еженедельно|еженедельный": WEEKLY,
        "ежемесячно|ежемесячный": MONTHLY,
        "ежеквартально|ежеквартальный": When(every=(3, "month")),
        "ежегодно|ежегодный": YEARLY,
    },
    "times": {"[один] раз": 1, "дважды": 2, "трижды": 3, "<number> раз|раза|р": same},
    "interval": {"каждый <step>": same, "через каждый <step>": same, "[один] раз в <span>": same},
    "rhythm": {"<interval>": every, "<adverb>": same},
    "monthly": {"каждый месяц": MONTHLY, "ежемесячно": MONTHLY},
    "time_of_day": {
        "[в] <sure>": lambda clock: When(clocks=(clock,)),
        "<part>": lambda part: When(parts=(part,)),
    },
    "full_day": {
        "<likely_day>": same,
        "<dotted>": same,
        "<weekday> [,] <day>": lambda weekday, day: When(weekdays=(weekday,)) | day,
    },
    "point": {
        "<year>": lambda year: When(year=year),
        "#.#": lambda digits: None if digits[-2:] in ("00", "15", "30", "45") else dotted(digits),
        "<sure>": lambda clock: When(clocks=(clock,)),
        "<full_day>": same,
        "<near> дня": same,
        "<full_day> [,] <time_of_day>": lambda day, time: day | time,
        "<month> [<year>]": lambda month, year: dated(None, month, year),
    },
    "done": {
        "не сделаю|выполню|отвечу|отмечу|подтвержу|выпью|сделаем|сделают|ответят [это]": True,
        "не скажу|нажму|напишу готово|сделано|стоп": True,
        "не будет сделано|готово": True,
    },
    "until_done": {"[,] [до] [тех] [пор] [,] пока [я|мы] <done>": True, "до выполнения|подтверждения": True},
    "nudging": {"[и] повторяй|напоминай|дергай|доставай|пинай [мне|меня|нам|нас]": True},
    "completion": {
        "[последний] выполнения|завершения": True,
        "последний раза": True,
        "того [,] как [я] сделаю|выполню": True,
    },
    "except": {"кроме|исключая|помимо|пропуская": True, "за исключением": True, "[но|только] не": True},
    "quiet": {
        "с|между <end> до|по|и|- <end>": quiet_between,
        "после|позже|позднее <end>": quiet_after,
        "до|раньше <end>": quiet_before,
        "<part>": quiet_in,
        "<parts>": quiet_in,
        "ночи": quiet_in(NIGHT),
    },
    "time": {
        "<rhythm>": same,
        "<rhythm> в <number> минута $": past_each_hour,
        "в начало каждый час": past_each_hour(When(step=HOUR), 0),
        "с <weekday> по|до <weekday>": lambda *ends: days_in_a_row(weekdays_through(*ends)),
        "каждый <days>+": on_days,
        "по <days>+": on_days,
        "[в] <plural>+": on_days,
        "каждый <ordinal> <weekday>": lambda n, day: (
            on_days(((day,),)) | (When(every=(2, "week")) if n == 2 else When(nth=(n,)) | MONTHLY)
        ),
        "каждый <nth_weekday> [месяц]": lambda day: day | MONTHLY,
        "каждый <listed_part>+": lambda parts: DAILY | in_parts(parts),
        "по <parts>+": in_parts,
        "[в|каждый] <in_month> <monthly>": lambda day, months: day | months,
        "<monthly> [в] <in_month> $": lambda months, day: day | months,
        "каждый <position>+ число [месяц]": lambda days: When(monthdays=days) | MONTHLY,
        "каждый <position>+ день месяц": lambda days: When(monthdays=days) | MONTHLY,
        "каждый <number>+ число [месяц]": lambda days: When(monthdays=days) | MONTHLY,
        "каждый <ordinal>+ $": lambda days: When(monthdays=days) | MONTHLY,
        "по <monthday>+ числам": lambda days: When(monthdays=days) | MONTHLY,
        "каждый <in_month> <month>": lambda day, month: day | When(month=month) | YEARLY,
        "каждый <month>": lambda month: dated(1, month) | YEARLY,
        "каждый <holiday>": lambda day: day | YEARLY,
        "каждый <weekday> <month>": lambda day, month: on_days(((day,),)) | When(month=month),
        "в <month> и|, <month>+": lambda first, others: When(months=(first, *others)),
        "<times> в <unit>": lambda count, unit: often(count, every(unit)),
        "несколько раз в <unit>": lambda unit: often(3, every(unit)),
        "[на|в] следующий|ближайший <number> <days>": lambda count, days: (
            on_days((days,)) | When(count=count)
        ),
        "всю [этот] неделя": DAILY | When(period=("week", 0)),
        "всю следующий неделя": DAILY | When(period=("week", 1)),
        "начиная с <point>": lambda point: When(start=point),
        "с <point> по|до|- <point> [включительно]": from_to,
        f"{_BEGINS} <point> [,] и|а {_ENDS} <point>": from_to,
        "по <point> [включительно]": lambda point: (
            When(until=last_of(point)) if "clocks" not in point else None
        ),
        "до <point> включительно": lambda point: When(until=last_of(point)),
        "до <point>": lambda point: When(until=point),
        "<except> <days>+": lambda _, days: When(without=on_days(days)["weekdays"]),
        ", [но|а] <days>+ не надо|нужно|напоминай $": without_days,
        "без выходные": When(),
        f"<except> [в|по] {_HOLIDAYS}": When(no_holidays=""),
        f"<except> <days>+ и|или [в|по] {_HOLIDAYS}": lambda _, days: When(
            without=on_days(days)["weekdays"], no_holidays=""
        ),
        "<except> [в] <month>+ $": lambda _, months: all_months_but(months),
        "<except> с <month> по <month>": lambda _, first, last: all_months_but(months_through(first, last)),
        "<except> <quiet>": lambda _, quiet: quiet,
        ", [но|а] <quiet> не надо|нужно|напоминай|беспокой $": same,
        "кроме|исключая <full_day>": lambda day: When(not_on=day),
        "только по|в <plural>+": on_days,
        "[считая] после|от|с [момента] <completion>": When(from_completion=True),
        "[<nudging>] [<interval>] <until_done>": lambda _, span, __: nudging(span),
        "и повторяй|дергай|доставай|пинай [мне|меня] <interval>": nudging,
        "пока [я] не отменю|удалю|отключу": When(lasting=Span()),
    },
    "sequel": {
        "на каникулах|праздниках|больничном": UNCLEAR,
        "в отпуске|каникулы $": UNCLEAR,
        "с <point>": lambda point: When(start=point),
        "[всего] <times> $": lambda count: When(count=count) if count > 1 else When(),
        "и|а в <likely> по <days>+": lambda clock, days: When(also=(on_days(days) | When(clocks=(clock,)),)),
        "регулярно|регулярный|постоянно|повторяющееся": When(repeats=True),
        "бессрочно|всегда": When(lasting=Span()),
    },
    # Words that tie the time to something only the speaker knows. They stay in the reminder's text.
    "event": {
        "добавь|создай|назначь|поставь|запланируй [мне] <adverb> встречу|событие|созвон|совещание": same,
        "как повторяющееся|повторяющуюся|повторяющийся": When(repeats=True),
        "по|в|каждый четный|нечетный": UNCLEAR,
        "через раз": UNCLEAR,
        "<number> через <number> $": UNCLEAR,  # A rota: "два через два".
        "в случайное|любой время": UNCLEAR,
        "каждый раз": UNCLEAR,
        "по дороге|пути": VAGUE,
    },
    "event_sequel": {"после|перед|до": VAGUE, "в время": VAGUE, "каждый|кроме [*]": lambda _: UNCLEAR},
}
