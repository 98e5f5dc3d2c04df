"""Repeats, their limits, and nudges."""

from scheduler.reader.languages.de.words import NUMBERS, PLURAL_DAYS
from scheduler.reader.meanings.dates import dated, last_of, months_through, weekdays_through, with_part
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
from scheduler.reader.slots import AFTERNOON, EVENING, MIDDAY, MORNING, NIGHT, UNCLEAR, VAGUE, Span, When
from scheduler.schedules.units import HOUR, MINUTE, WEEKEND, WORKDAYS

_PARTS = {"morgens": MORNING, "mittags": MIDDAY, "nachmittags": AFTERNOON, "abends": EVENING, "nachts": NIGHT}
_HOLIDAYS = "[an] [gesetzlichen|gesetzliche] feiertage|feiertags"

RULES: Rules = {
    "one_plural": numbered(PLURAL_DAYS, 0),
    "plural": {
        "<one_plural>": lambda day: (day,),
        "werktags|wochentags|werktage|wochentage|arbeitstage|werktäglich": WORKDAYS,
        "unter der woche": WORKDAYS,
        "wochenends|wochenenden": WEEKEND,
        "<weekday_range>": same,
        "[von] <one_plural> bis|- <one_plural>": weekdays_through,
    },
    "days": {
        "[jede|an] [den|allen] <plural>": same,
        "[jede|am] <kind_of_day>": same,
        "[jede|am] wochenende": WEEKEND,
    },
    "listed_part": {"[jede] <part>": same},
    "interval": {
        "alle|jede <span>": same,
        "jede [einzelne] <unit>": same,
        "alle viertelstunde": Span(seconds=15 * MINUTE),
        "jede <ordinal> <unit>": lambda n, unit: unit.times(n),
    },
    "adverb": {
        "minütlich": When(step=MINUTE),
        "viertelstündlich": When(step=15 * MINUTE),
        "halbstündlich": When(step=30 * MINUTE),
        "stündlich|stündliche": When(step=HOUR),
        "zweistündlich": When(step=2 * HOUR),
        "täglich|tägliche": DAILY,
        "allmorgendlich": in_parts((MORNING,)),
        "allabendlich": in_parts((EVENING,)),
        "wöchentlich|wöchentliche|allwöchentlich": WEEKLY,
        "zweiwöchentlich|zweiwöchentliche|vierzehntägig|vierzehntäglich": When(every=(2, "week")),
        "<number> [-] wöchentlich|wöchentliche|wöchig": lambda n: every(Span(days=7 * n)),
        "<number> [-] tägig|täglich": lambda n: every(Span(days=n)) if n == 14 else None,
        "monatlich|monatliche|allmonatlich": MONTHLY,
        "vierteljährlich|quartalsweise": When(every=(3, "month")),
        "halbjährlich": When(every=(6, "month")),
        "jährlich|jährliche|alljährlich": YEARLY,
    },
    "times": {
        "einmal": 1,
        "ein mal": 1,
        "<number> [-] mal|x": same,
        **{f"{word}mal": n for word, n in NUMBERS.items() if 1 < n <= 12},
    },
    "rhythm": {"<interval>": every, "<adverb>": same},
    "monthly": {"[von|in] jede monat": MONTHLY, "eines jede monat": MONTHLY},
    "time_of_day": {
        "<timed>": lambda clock: When(clocks=(clock,)),
        "<part>": lambda part: When(parts=(part,)),
    },
    "full_day": {
        "<likely_day>": same,
        "<numeral_day>": same,
        "<weekday> [,] [der|den|dem] <day>": lambda weekday, day: When(weekdays=(weekday,)) | day,
    },
    "point": {
        "<year>": lambda year: When(year=year),
        "<clock>": lambda clock: When(clocks=(clock,)),
        "[zum|zur|dem|den|einschließlich] <full_day>": same,
        "[zum|dem|den] <full_day> [,] <time_of_day>": lambda day, time: day | time,
        "<face> $": lambda clock: When(clocks=(clock,)),
        "<month> [<year>]": lambda month, year: dated(None, month, year),
        "jetzt|sofort": When(),
    },
    "done": {
        "ich|wir [es|das|sie] erledigt|gemacht|getan|bestätigt|genommen habe|hab|haben": True,
        "ich|wir [es|das] bestätige|antworte|reagiere|erledige|mache|abhake": True,
        "ich fertig bin": True,
        "ich erledigt|fertig|stopp sage|drücke|schreibe": True,
        "[es] erledigt [ist]": True,
    },
    "nudging": {"[und] [dann] nerv|nerve|wiederhole|wiederhol [mich|uns|es]": True},
    "completion": {"nach|ab [der] [letzte] erledigung": True, "nach|ab dem letzte mal": True},
    "except": {"außer|ausgenommen|ohne": True, "[aber|nur|jedoch] nicht|nie": True, "mit ausnahme von": True},
    "quiet": {
        "von|zwischen <end> bis|und|- <end>": quiet_between,
        "nach|ab <end>": quiet_after,
        "vor <end>": quiet_before,
        "<in_part>": quiet_in,
    },
    "time": {
        "[immer] <rhythm>": same,
        "[immer] <rhythm> zur vollen stunde": lambda repeat: past_each_hour(repeat, 0),
        "[zu] jede volle|vollen stunde": past_each_hour(When(step=HOUR), 0),
        "[immer] [an] jede <days>+ [<part>]": lambda days, part: with_part(on_days(days), part),
        "von <weekday> bis <weekday>": lambda *ends: days_in_a_row(weekdays_through(*ends)),
        "immer <days>+ [<part>]": lambda days, part: with_part(on_days(days), part),
        "[nur] [an] [den|allen] <plural>+ [<part>]": lambda days, part: with_part(on_days(days), part),
        **{
            f"{plural[:-1]}{word}": on_days(((day,),)) | in_parts((part,))
            for day, plural in enumerate(PLURAL_DAYS.split())
            for word, part in _PARTS.items()
        },
        "[an] jede <ordinal> <weekday>": lambda n, day: (
            on_days(((day,),)) | (When(every=(2, "week")) if n == 2 else When(nth=(n,)) | MONTHLY)
        ),
        "[an] jede|immer [am] <nth_weekday> [des|im] [monat]": lambda day: day | MONTHLY,
        "jede <listed_part>+": lambda parts: DAILY | in_parts(parts),
        "immer <in_part>+": in_parts,
        "jede zweite <part>": lambda part: When(every=(2, "day"), parts=(part,)),
        "immer um <likely>": lambda clock: When(clocks=(clock,), repeats=True),
        "[immer] [am|zum] <in_month> <monthly>": lambda day, months: day | months,
        "<monthly> am|zum <in_month> $": lambda months, day: day | months,
        "<rhythm> zum <numeral_day>": lambda rhythm, day: rhythm | day,
        "jede|immer [am|zum] <in_month> des|im monat": lambda day: day | MONTHLY,
        "jede <position>+ $": lambda days: When(monthdays=days) | MONTHLY,
        "jede|immer [am|zum] <numeral_day>": lambda day: day | MONTHLY,
        "jede|immer [am|zum] monatsende|monatsletzten": When(monthdays=(-1,)) | MONTHLY,
        "jede|immer [am|zum] monatsanfang|monatsersten": When(monthdays=(1,)) | MONTHLY,
        "jede|immer [am] <in_month> [im] <month>": lambda day, month: day | When(month=month) | YEARLY,
        "jede|immer [am] <dotted> [.]": lambda day: day | YEARLY,
        "jede <month>": lambda month: dated(1, month) | YEARLY,
        "jede|immer [an|zu] <holiday>": lambda day: day | YEARLY,
        "im <month> und|, <month>+": lambda first, others: When(months=(first, *others)),
        "<times> am|pro|im|die|je <unit>": lambda count, unit: often(count, every(unit)),
        "sieben tage die|pro woche": DAILY,
        "als [sich] wiederkehrende|wiederholende": When(repeats=True),
        "<times> in der woche": lambda count: often(count, WEEKLY),
        "<times> alle <span>": lambda count, span: every(span) | When(count=count),
        "<times> <rhythm>": often,
        "mehrmals <adverb>": lambda repeat: often(3, repeat),
        "[an] [die|den] nächste <number> <one_plural>": lambda n, day: on_days(((day,),)) | When(count=n),
        "die ganze [<ahead>] woche": lambda ahead: DAILY | When(period=("week", ahead or 0)),
        "diese <weekday> und [die|den] nächste <number> <one_plural>": lambda first, n, day: (
            on_days(((day,),)) | When(count=n + 1) if first == day else UNCLEAR
        ),
        "ab|beginnend|startend [am] <point>": lambda point: When(start=point),
        "von|vom|ab <point> bis|- <point> [einschließlich]": from_to,
        "<plain_dotted> bis|- <likely_day>": from_to,
        "bis einschließlich <point>": lambda point: When(until=last_of(point)),
        "bis [spätestens] <point>": lambda point: When(until=point) if point else None,
        "<except> <days>+": lambda _, days: When(without=on_days(days)["weekdays"]),
        "<days>+ ausgenommen": without_days,
        ", [aber|nur] <days>+ [aber] nicht $": without_days,
        f"<except> {_HOLIDAYS}": When(no_holidays=""),
        f"<except> <days>+ und|oder {_HOLIDAYS}": lambda _, days: When(
            without=on_days(days)["weekdays"], no_holidays=""
        ),
        "<except> [im] <month>+ $": lambda _, months: all_months_but(months),
        "<except> von <month> bis <month>": lambda _, first, last: all_months_but(
            months_through(first, last)
        ),
        "<except> <quiet>": lambda _, quiet: quiet,
        ", [aber|nur] <quiet> [aber] nicht [mehr] $": same,
        "außer [am|an] <full_day>": lambda day: When(not_on=day),
        "[gerechnet] <completion>": When(from_completion=True),
        "[,] nachdem <done>": When(from_completion=True),
        "[<nudging>] [<interval>] [so] [lange|solange] [,] bis <done>": lambda _, span, __: nudging(span),
        "<nudging> <interval>": lambda _, span: nudging(span),
        "bis auf weiteres|widerruf": When(lasting=Span()),
        "bis er|sie|es gelöscht wird": When(lasting=Span()),
    },
    "sequel": {
        "in den ferien|sommerferien|osterferien|herbstferien|schulferien|semesterferien": UNCLEAR,
        "im urlaub $": UNCLEAR,
        "[insgesamt] <times> $": lambda count: When(count=count) if count > 1 else When(),
        "und um <likely> <days>+": lambda clock, days: When(also=(on_days(days) | When(clocks=(clock,)),)),
        "regelmäßig|regelmäßige|wiederkehrend|wiederkehrende|wiederholende": When(repeats=True),
        "für immer": When(lasting=Span()),
    },
    # Words that tie the time to something only the speaker knows. They stay in the reminder's text.
    "event": {
        "an|in|jede gerade|ungerade": UNCLEAR,
        "zu [einer] zufällige zeit|zeiten|uhrzeit": UNCLEAR,
        "im wechsel": UNCLEAR,
        "jede mal": UNCLEAR,
        "auf dem weg|heimweg|rückweg": VAGUE,
    },
    "event_sequel": {"vor|nach|während|wenn|bevor": VAGUE, "jede|außer [*]": lambda _: UNCLEAR},
}
