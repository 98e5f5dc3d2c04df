"""Numbers and lengths of time, with the delays and lead times made from them."""

from scheduler.reader.languages.en.words import FIRSTS, ONES, TEENS, TENS, TENTHS
from scheduler.reader.meanings.amounts import (
    bare_minutes,
    fraction,
    hours_and_minutes,
    later,
    ordinal_number,
    scaled,
    several_leads,
    total,
)
from scheduler.reader.meanings.clocks import clock_or_delay, run_together
from scheduler.reader.parsing.patterns import Rules, numbered, same
from scheduler.reader.slots import UNCLEAR, Span, When
from scheduler.schedules.units import HOUR, MINUTE

_LEADS = (5, 10, 15, 20, 30, 45)  # Minutes that need no unit: "10 before".


RULES: Rules = {
    "ones": numbered(ONES, 1),
    "tens": numbered(TENS, 20, 10),
    "spelt": {
        "<ones>": same,
        **numbered(TEENS, 10),
        "<tens>": same,
        "<tens> [-] <ones>": lambda tens, ones: tens + ones,
    },
    "number": {"#": int, "<spelt>": same},
    "firsts": numbered(FIRSTS, 1),
    "ordinal": {
        "#th": ordinal_number,
        "<firsts>": same,
        **numbered(f"{TENTHS} twentieth", 10),
        "thirtieth": 30,
        "<tens> [-] <firsts>": lambda tens, ones: tens + ones,
    },
    "share": {"half": 1 / 2, "third|thirds": 1 / 3, "quarter|quarters": 1 / 4},
    "fraction": {
        "#/#": fraction,
        "[a] half": 1 / 2,
        "[a] quarter": 1 / 4,
        "a third": 1 / 3,
        "<ones> [-] <share>": lambda count, share: count * share if count * share < 1 else None,
        "½": 1 / 2,
        "¼": 1 / 4,
        "¾": 3 / 4,
    },
    "amount": {
        "[another] <number>": same,
        "#.#": float,
        "a|an|another": 1,
        "[a] couple [of]": 2,
        "<fraction> [of] [a|an]": same,
        "<number> [and] <fraction>": lambda whole, part: whole + part,
    },
    "unit": {
        "s|sec|secs|second|seconds": Span(seconds=1),
        "m|min|mins|minute|minutes|mn": Span(seconds=MINUTE),
        "h|hr|hrs|hour|hours": Span(seconds=HOUR),
        "d|day|days": Span(days=1),
        "w|week|weeks": Span(days=7),
        "fortnight|fortnights": Span(days=14),
        "mo|mos|month|months": Span(months=1),
        "y|yrs|year|years": Span(months=12),
    },
    "measure": {
        "<amount> [more|-] <unit>": scaled,
        "<amount> <unit> and <fraction> $": lambda amount, unit, part: scaled(amount + part, unit),
        "<amount> <unit> and a half": lambda amount, unit: scaled(amount + 0.5, unit),
    },
    "and_measure": {"[and|,] <measure>": same},
    "span": {
        "<measure> [<and_measure>] [<and_measure>]": total,
        "# h|hr #": hours_and_minutes,
        "# hour|hours|hrs # $": hours_and_minutes,
    },
    "roughly": {"about|around|approximately|approx|roughly|exactly|like|just": True, "at least": True},
    "before": {
        "before|beforehand|prior|earlier": True,
        "prior to": True,
        "before hand": True,
        "ahead [of] [time]": True,
        "in advance [of]": True,
    },
    "few": {
        "[a] few|several|some": True,
        "<number> business|working|work": True,
        "<number>+ or|to|-|and [then] <number>": True,
    },
    "then": {"and|,": False, "or": True, "[and] then|again|also [again]": True},
    "time": {
        "<measure>+ [,] <then> <measure> <before>": several_leads,
        "in|within|after [<roughly>] [the] [next] <span> ['s|'] [time]": lambda _, span: When(delay=span),
        "[in] [<roughly>] <span> from now|today": lambda _, span: When(delay=span),
        "<span> from right now": lambda span: When(delay=span),
        "<span> hence": lambda span: When(delay=span),
        "in <number> $": bare_minutes,
        "in #:# $": UNCLEAR,
        "in <span> and a bit|little": UNCLEAR,
        "in # , # <unit>": UNCLEAR,
        "[in] [<roughly>] <span> [.] <before>": lambda _, span, __: When(shift=span.times(-1)),
        "<span> early": lambda span: When(shift=span.times(-1)),
        "[a] <span> heads [-] up": lambda span: When(shift=span.times(-1)),
        "[<roughly>] <span> after|into": lambda _, span: When(shift=span),
        "[on] [the] day <before>": When(shift=Span(days=-1)),
        "[the] week <before>": When(shift=Span(days=-7)),
        "[the] hour <before>": When(shift=Span(seconds=-HOUR)),
        "[on] the day after": When(shift=Span(days=1)),
        "in|within|every [the] [next] <few> <unit>": UNCLEAR,
        "<few> <unit> <before>": UNCLEAR,
        "for [the] [next] <span>": lambda span: When(lasting=span),
        "for the next <unit>": lambda unit: When(lasting=unit),
    },
    "sequel": {
        "# h #": clock_or_delay,
        "# hrs|hours|h": lambda digits: run_together(digits) if len(digits) == 4 else None,
        "[+] <span>": lambda span: When(lasting=span),
        "<span> later": later,
        "<span> [.] early|warning|out": lambda span: When(shift=span.times(-1)),
        "<number> <before>": lambda n, _: When(shift=Span(seconds=-n * MINUTE)) if n in _LEADS else None,
        "<span> ago": UNCLEAR,
        "well <before>": UNCLEAR,
        "in [good] time for": UNCLEAR,
        "all day|night $": UNCLEAR,
        "and [then|again] [on] the <part> of": lambda part: When(also=(When(shift=Span(), parts=(part,)),)),
        "and [then|again] [on] the day of|itself": When(also=(When(shift=Span()),)),
        "and [then|again] on the day $": When(also=(When(shift=Span()),)),
        "[on] that|the [same] day [of] $": When(shift=Span()),
        "right now|away": When(delay=Span(seconds=1)),
    },
}
