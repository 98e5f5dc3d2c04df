"""Numbers and lengths of time, with the delays and lead times made from them."""

from scheduler.phrases import Phrase
from scheduler.reader.patterns import Rules, numbered, same
from scheduler.reader.slots import UNCLEAR, Span, When
from scheduler.schedules.clock import DAY, HOUR, MINUTE

_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty|fourty fifty sixty seventy eighty ninety"
_FIRSTS = "first second third fourth fifth sixth seventh eighth ninth"
_TENTHS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
_LEADS = (5, 10, 15, 20, 30, 45)  # Minutes that need no unit: "10 before".


def _scaled(amount: float, unit: Span) -> Span:
    if amount % 1 == 0:
        return unit.times(int(amount))
    seconds = round(amount * unit.roughly())
    return Span(seconds=seconds) if unit.roughly() <= DAY else Span(days=round(seconds / DAY))


def _total(*spans: Span | None) -> Span | None:
    """Adds up spans that are written from the largest down."""
    given = [span for span in spans if span is not None]
    if given != sorted(given, key=Span.roughly, reverse=True):
        return None
    return Span(*map(sum, zip(*given, strict=True)))


def _hours_and_minutes(hours: str, minutes: str) -> Span | None:
    return Span(seconds=int(hours) * HOUR + int(minutes) * MINUTE) if len(minutes) == 2 else None


def _leads(first: tuple[Span, ...], apart: bool, last: Span, *_: bool) -> When | None:
    if not apart and len(first) == 1 and first[0].seconds >= HOUR > last.roughly():
        return None  # "An hour and 15 minutes" is one length of time.
    choices = tuple(When(shift=lead.times(-1)) for lead in (*first, last))
    return When(shift=last.times(-1), either=choices, both=True)


def bare_minutes(number: int) -> When | None:
    if number > 90:
        return None
    return When(delay=Span(seconds=number * MINUTE), note=Phrase("No unit given, so minutes."))


RULES: Rules = {
    "ones": numbered(_ONES, 1),
    "tens": numbered(_TENS, 20, 10),
    "spelt": {
        "<ones>": same,
        **numbered(_TEENS, 10),
        "<tens>": same,
        "<tens> [-] <ones>": lambda tens, ones: tens + ones,
    },
    "number": {"#": int, "<spelt>": same},
    "firsts": numbered(_FIRSTS, 1),
    "ordinal": {
        "#th": lambda digits: int(digits[:-2]),
        "<firsts>": same,
        **numbered(f"{_TENTHS} twentieth", 10),
        "thirtieth": 30,
        "<tens> [-] <firsts>": lambda tens, ones: tens + ones,
    },
    "amount": {
        "[another] <number>": same,
        "#.#": float,
        "a|an|another": 1,
        "[a] couple [of]": 2,
        "[a] half [of] [a|an]": 0.5,
        "#/# [of] [a|an]": {"1/2": 0.5, "1/4": 0.25, "3/4": 0.75}.get,
        "[a] quarter [of] an": 0.25,
        "three quarters of an": 0.75,
        "# #/#": lambda whole, part: int(whole) + 0.5 if part == "1/2" else None,
        "<number> and a half": lambda number: number + 0.5,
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
        "<amount> [more|-] <unit>": _scaled,
        "<amount> <unit> and a half": lambda amount, unit: _scaled(amount + 0.5, unit),
    },
    "and_measure": {"[and|,] <measure>": same},
    "span": {
        "<measure> [<and_measure>] [<and_measure>]": _total,
        "# h|hr #": _hours_and_minutes,
        "# hour|hours|hrs # $": _hours_and_minutes,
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
        "<measure>+ [,] <then> <measure> <before>": _leads,
        "in|within|after [<roughly>] [the] [next] <span> ['s|'] [time]": lambda _, span: When(delay=span),
        "[in] [<roughly>] <span> from now|today": lambda _, span: When(delay=span),
        "in <number> $": bare_minutes,
        "in #:# $": UNCLEAR,
        "in # , # <unit>": UNCLEAR,
        "[in] [<roughly>] <span> [.] <before>": lambda _, span, __: When(shift=span.times(-1)),
        "<span> early": lambda span: When(shift=span.times(-1)),
        "[a] <span> heads [-] up": lambda span: When(shift=span.times(-1)),
        "[<roughly>] <span> after": lambda _, span: When(shift=span),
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
        "[+] <span>": lambda span: When(lasting=span),
        "<span> later": lambda span: When(delay=span),
        "<span> [.] early|warning|out": lambda span: When(shift=span.times(-1)),
        "<number> <before>": lambda n, _: When(shift=Span(seconds=-n * MINUTE)) if n in _LEADS else None,
        "<span> ago": UNCLEAR,
        "and [then|again] [on] the day of|itself": UNCLEAR,  # A second alert, after "the day before".
        "[on] that|the [same] day [of] $": When(shift=Span()),
        "right now|away": When(delay=Span(seconds=1)),
    },
}
