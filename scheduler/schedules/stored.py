"""The stored form of a schedule: a JSON object of its kind and those fields that differ from their defaults.

Databases and exports hold these for ever. A field may be added, with a default; none may change its meaning.
"""

import json
from collections.abc import Callable
from dataclasses import fields
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any, get_args
from zoneinfo import ZoneInfo

from scheduler.schedules.clock import ScheduleError
from scheduler.schedules.occurrences import Schedule

_KINDS: dict[str, Callable[..., Schedule]] = {kind.kind: kind for kind in get_args(Schedule)}
_READERS: dict[str, Callable[[Any], object]] = {
    "zone": ZoneInfo,
    "start": date.fromisoformat,
    "not_on": lambda days: tuple(map(date.fromisoformat, days)),
    "parts": lambda parts: tuple(_from_values(part) for part in parts),
    "times": lambda times: tuple(map(time.fromisoformat, times)),
    **dict.fromkeys(("moment", "anchor", "until"), datetime.fromisoformat),
    **dict.fromkeys(("weekdays", "monthdays", "nth", "months"), tuple),
}


def dump(schedule: Schedule) -> str:
    return json.dumps(schedule, separators=(",", ":"), default=_written)


@lru_cache(maxsize=4096)
def load(text: str) -> Schedule:
    try:
        return _from_values(json.loads(text))
    except ScheduleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OSError, RecursionError) as error:
        raise ScheduleError("The stored schedule cannot be read.") from error


def _from_values(values: dict[str, Any]) -> Schedule:
    kind = _KINDS[values.pop("kind")]
    return kind(**{name: _READERS[name](v) if name in _READERS else v for name, v in values.items()})


def _written(value: Schedule | ZoneInfo | date | time) -> object:
    if isinstance(value, Schedule):
        given = {f.name: own for f in fields(value) if (own := getattr(value, f.name)) != f.default}
        return {"kind": value.kind, **given}
    return value.key if isinstance(value, ZoneInfo) else value.isoformat()
