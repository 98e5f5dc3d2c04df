"""Several alerts in one request. Each takes from its neighbours what it leaves unsaid."""

from collections.abc import Iterator, Sequence, Set

from scheduler.reader.slots import DATE, LIMITS, REPEAT, STRETCHES, TIME, When, drop, has, is_elapsed, only
from scheduler.schedules.units import WEEKEND


def each_alert(when: When) -> Iterator[When]:
    """The slots of each, whole."""
    listed = [drop(when, {"also"}), *when["also"]]
    event = When()
    for place, alert in enumerate(listed):
        if place and is_lead(alert):
            yield drop(event, {"shift"}) | alert
        else:
            earlier = [other for other in reversed(listed[:place]) if not is_lead(other)]
            yield (event := _completed(alert, earlier, listed[place + 1 :]))


def is_lead(alert: When) -> bool:
    return "shift" in alert and not has(alert, TIME | DATE | REPEAT)


def _completed(alert: When, earlier: Sequence[When], later: Sequence[When]) -> When:
    if is_elapsed(alert):
        return alert
    if alert.get("period") == ("weekend", 0) and _first(
        REPEAT, earlier
    ):  # "weekdays at 7, *the weekend* at 9"
        alert = drop(alert, {"period"}) | When(weekdays=WEEKEND, repeats=True)
    if not has(alert, DATE | REPEAT):  # "tomorrow at 5 and again *at 7*"
        alert = _first(DATE | REPEAT, [*earlier, *later]) | alert
    elif not has(alert, TIME | {"step"}):  # "*today* and tomorrow at 5"
        alert = _first(TIME, [*later, *earlier]) | alert
    named = only(alert, DATE).keys()
    alike = [other for other in earlier if named and named <= only(other, DATE).keys()]
    alike_later = [other for other in later if named and named <= only(other, DATE).keys()]
    if not has(
        alert, REPEAT
    ):  # "every Monday at 9 and *Friday at 5*", "*Monday at 9* and Friday at 5, weekly"
        alert = (_first(REPEAT, alike) or _first({"every"}, alike_later)) | alert
    if not has(alert, STRETCHES | {"which"}):  # "14 March at 9 and *the 16th at 10*"
        alert = (_first(STRETCHES | {"which"}, alike) or _first(STRETCHES, alike_later)) | alert
    shared = _first({"zones"}, [*later, *earlier]) | _first({"lean"}, earlier)
    return shared | (_first(LIMITS, later[-1:]) if has(alert, REPEAT) else When()) | alert


def _first(slots: Set[str], alerts: Sequence[When]) -> When:
    return next(
        (only(alert, slots) for alert in alerts if has(alert, slots) and not is_elapsed(alert)), When()
    )
