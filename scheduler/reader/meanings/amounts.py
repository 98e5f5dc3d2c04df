"""Numbers, lengths of time and lead times."""

from scheduler.phrases import Phrase
from scheduler.reader.slots import Span, When
from scheduler.schedules.units import DAY, HOUR, MINUTE


def scaled(amount: float, unit: Span) -> Span:
    if amount % 1 == 0:
        return unit.times(int(amount))
    if unit.months and amount * unit.months % 1 == 0:
        return Span(months=int(amount * unit.months))
    seconds = round(amount * unit.roughly())
    return Span(seconds=seconds) if unit.roughly() <= DAY else Span(days=round(seconds / DAY))


def total(*spans: Span | None) -> Span | None:
    """Adds up spans that are written from the largest down."""
    given = [span for span in spans if span is not None]
    if given != sorted(given, key=Span.roughly, reverse=True):
        return None
    return Span(*map(sum, zip(*given, strict=True)))


def hours_and_minutes(hours: str, minutes: str) -> Span | None:
    return Span(seconds=int(hours) * HOUR + int(minutes) * MINUTE) if len(minutes) == 2 else None


def several_leads(first: tuple[Span, ...], apart: bool, last: Span, *_: bool) -> When | None:
    if not apart and len(first) == 1 and first[0].seconds >= HOUR > last.roughly():
        return None  # "An hour and 15 minutes" is one length of time.
    one, *others = (When(shift=lead.times(-1)) for lead in (*first, last))
    return one | When(also=tuple(others))


def ordinal_number(written: str) -> int:
    return int("".join(filter(str.isdecimal, written)))


def bare_minutes(number: int) -> When | None:
    if number > 90:
        return None
    return When(delay=Span(seconds=number * MINUTE), note=Phrase("No unit given, so minutes."))


def fraction(digits: str) -> float | None:
    above, below = map(int, digits.split("/"))
    return above / below if 0 < above < below <= 10 else None


def decimal(whole: str, part: str) -> float | None:
    """Reads 2,5 or 1,25. Other digits after a comma are likelier to be a list's."""
    return float(f"{whole}.{part}") if part in ("5", "25", "75") else None


def later(span: Span) -> When:
    """Than now, or than another time. The rest of the sentence settles which."""
    return When(either=(When(delay=span), When(shift=span)))


def lead(span: Span) -> When:
    return When(shift=span.times(-1))


def course(span: Span) -> When | None:
    """Reads the "10 days" that ends "daily at 9, drops, 10 days"."""
    return When(lasting=span) if span.days > 1 else None
