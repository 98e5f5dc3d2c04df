"""Numbers and lengths of time, with the delays and lead times made from them."""

from scheduler.reader.languages.ru.words import FIRSTS, ONES, TEENS, TENS, TENTHS
from scheduler.reader.meanings.amounts import (
    bare_minutes,
    course,
    decimal,
    hours_and_minutes,
    lead,
    ordinal_number,
    scaled,
    several_leads,
    total,
)
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import UNCLEAR, Span, When
from scheduler.schedules.units import HOUR, MINUTE

RULES: Rules = {
    "ones": numbered(ONES, 1),
    "tens": numbered(TENS, 20, 10),
    "spelt": {
        "<ones>": same,
        **numbered(TEENS, 10),
        "<tens> [<ones>]": lambda tens, ones: tens + (ones or 0),
    },
    "number": {
        "сто [<spelt>]": lambda more: 100 + (more or 0),
        "#": int,
        "# [-] ти|ми|х|ех|ух": int,
        "<spelt>": same,
    },
    "firsts": numbered(FIRSTS, 1),
    "ordinal": {
        "#th": ordinal_number,
        "# го|ого|е|ое": int,
        "<firsts>": same,
        **numbered(TENTHS, 10),
        "тридцатый": 30,
        "<tens> <firsts>": lambda tens, ones: tens + ones,
    },
    "amount": {
        "<number>": same,
        "#.#": float,
        "# , #": decimal,
        "полтора": 1.5,
        "пол [-]": 0.5,
        "четверть": 0.25,
        "три четверть": 0.75,
        "пара": 2,
        "<number> с половина": lambda whole: whole + 0.5,
    },
    "unit": {
        "секунда": Span(seconds=1),
        "минута": Span(seconds=MINUTE),
        "час|ч": Span(seconds=HOUR),
        "день|дня|дней|сутки": Span(days=1),
        "неделя": Span(days=7),
        "месяц": Span(months=1),
        "квартал": Span(months=3),
        "год": Span(months=12),
    },
    "measure": {
        "<amount> <unit>": scaled,
        "# м": lambda count: Span(seconds=int(count) * MINUTE),
        "# д": lambda count: Span(days=int(count)),
        "<unit>": same,
        "полчаса|полчасика": Span(seconds=30 * MINUTE),
        "полминуты": Span(seconds=30),
        "полгода": Span(months=6),
        "[<number>] <unit> с половина": lambda count, unit: scaled((count or 1) + 0.5, unit),
        "[<number>] час с четверть": lambda count: scaled((count or 1) + 0.25, Span(seconds=HOUR)),
    },
    "and_measure": {"[и|.] <amount> <unit>": scaled, "# м": lambda count: Span(seconds=int(count) * MINUTE)},
    "span": {
        "<measure> [<and_measure>] [<and_measure>]": total,
        "# час|ч # $": hours_and_minutes,
        "час <number> $": lambda minutes: (
            Span(seconds=HOUR + minutes * MINUTE) if 5 <= minutes < 60 else None
        ),
    },
    # The unit comes first when the number is rough: "минут десять".
    "rough_span": {"<span>": same, "<unit> <amount> $": lambda unit, amount: scaled(amount, unit)},
    "roughly": {"примерно|приблизительно|ровно|около|точно": True, "где [-] то": True},
    "few": {"несколько": True, "<number> рабочий": True, "<number>+ или|и|- <number>": True},
    "before": {"до этот|него|нее $": True, "до начало $": True, "до $": True, "заранее": True},
    "lead": {"за <rough_span>": same},
    "then": {"и|,": False, "или": True, "[и|а] потом|затем|еще [раз]": True},
    "time": {
        "через сутки": When(delay=Span(seconds=24 * HOUR)),
        "через день": When(either=(When(delay=Span(days=1)), When(every=(2, "day")))),
        "[<roughly>] через|спустя [<roughly>] <rough_span>": lambda _, __, span: When(delay=span),
        "<unit> через <amount>": lambda unit, amount: When(delay=scaled(amount, unit)),
        "через|на <span> от|с сегодня|сегодняшний|сейчас [дня]": lambda span: When(delay=span),
        "через|на <span> до начало": lead,
        "на <span> перед": lead,
        "<span> спустя": lambda span: When(delay=span),
        "через <number> $": bare_minutes,
        "через|за|каждый <few> <unit>": UNCLEAR,
        "через #:#": UNCLEAR,
        "<lead>+ [,] <then> <lead> [<before>]": several_leads,
        "за <measure>+ <then> <measure> [<before>]": several_leads,
        "[<roughly>] <lead> <before>": lambda _, span, __: lead(span),
        "<lead> $": lead,
        "<unit> за <amount> [<before>]": lambda unit, amount, _: lead(scaled(amount, unit)),
        "на <rough_span> раньше|пораньше": lead,
        "через <span> после": lambda span: When(shift=span),
        "накануне": lead(Span(days=1)),
        "на <span>": lambda span: When(lasting=span),
        "в течение|течении [следующий|ближайший] <span>": lambda span: When(lasting=span),
        "на протяжении <span>": lambda span: When(lasting=span),
        "[на|в] следующий|ближайший <amount> <unit>": lambda amount, unit: When(lasting=scaled(amount, unit)),
        "<span> подряд": lambda span: When(lasting=span),
        "<amount> <unit> $": lambda amount, unit: course(scaled(amount, unit)),
    },
    "sequel": {
        "<lead>": lead,
        "[+] <amount> <unit> [<and_measure>] $": lambda amount, unit, more: (
            (span := total(scaled(amount, unit), more)) and When(lasting=span)
        ),
        "час $": When(lasting=Span(seconds=HOUR)),
        "полчаса $": When(lasting=Span(seconds=30 * MINUTE)),
        "<span> назад": UNCLEAR,
        "и [еще] в сам|тот [же] день": When(also=(When(shift=Span()),)),
        "в тот|этот [же] день": When(shift=Span()),
        "прямо сейчас": When(delay=Span(seconds=1)),
    },
}
