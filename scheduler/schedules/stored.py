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
    "times": lambda times: tuple(map(time.fromisoformat, times)),
    **dict.fromkeys(("moment", "anchor", "until"), datetime.fromisoformat),
    **dict.fromkeys(("weekdays", "monthdays", "nth", "months"), tuple),
}


def dump(schedule: Schedule) -> str:
    values = {f.name: value for f in fields(schedule) if (value := getattr(schedule, f.name)) != f.default}
    return json.dumps({"kind": schedule.kind, **values}, separators=(",", ":"), default=_written)


@lru_cache(maxsize=4096)
def load(text: str) -> Schedule:
    try:
        values = json.loads(text)
        kind = _KINDS[values.pop("kind")]
        return kind(**{name: _READERS[name](v) if name in _READERS else v for name, v in values.items()})
    except ScheduleError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OSError, RecursionError) as error:
        raise ScheduleError("The stored schedule cannot be read.") from error


def _written(value: ZoneInfo | date | time) -> str:
    return value.key if isinstance(value, ZoneInfo) else value.isoformat()
