"""The events of an `.ics` file, as values."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from scheduler.schedules.calendars import Unit

MOST_BYTES = 2**20
MOST_EVENTS = 20


class Appointment(BaseModel, frozen=True):
    title: str
    place: str
    starts: list[datetime]  # those to come, in order; an all-day event starts at the reader's midnight
    is_all_day: bool
    zone: ZoneInfo | None  # whose wall clock it follows, if that has a name
    has_unknown_zone: bool  # so its times were taken as the reader's
    unit: Unit | None
    interval: int
    is_endless: bool
    goes_on: bool  # after the last of `starts`
    leads: list[timedelta]  # its alarms, before each start
    alerts: list[datetime]  # those at a fixed time


class CalendarFile(BaseModel, frozen=True):
    events: list[Appointment] = []  # soonest first
    # How many are left out:
    cancelled: int = 0
    unreadable: int = 0
    later: int = 0
