"""Schedules: frozen values that know their occurrences."""

from scheduler.schedules.calendars import Calendar
from scheduler.schedules.clock import ScheduleError, parse_moment
from scheduler.schedules.cron import Cron
from scheduler.schedules.elapsed import At, Every
from scheduler.schedules.occurrences import Schedule, count_between, runs_per_day, shortest_gap, upcoming
from scheduler.schedules.several import Several, parts_of, together
from scheduler.schedules.stored import dump, load

__all__ = [
    "At",
    "Calendar",
    "Cron",
    "Every",
    "Schedule",
    "ScheduleError",
    "Several",
    "count_between",
    "dump",
    "load",
    "parse_moment",
    "parts_of",
    "runs_per_day",
    "shortest_gap",
    "together",
    "upcoming",
]
