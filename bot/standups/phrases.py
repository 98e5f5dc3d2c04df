"""The words that follow /standup. Days and times in them are left to the reader."""

import re
from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

from bot.chat import requests
from bot.chat.scene import UTC_ZONE, Scene
from scheduler import schedules
from scheduler.jobs import Refusal
from scheduler.schedules import Schedule

MOST_QUESTIONS = 10
QUESTION_LENGTH = 200
MOST_DAYS_OFF = 60
WINDOW_SECONDS = range(60, 24 * 3600 + 1)
USAGE = """Try one of these:
/standup weekdays at 9:30
/standup questions What is done? | What is stuck?
/standup window 90 min
/standup away until Monday
/standup no standup on 26 March"""

AWAY = r"(?:i['’]?m |i am )?(?:away|off|out|ooo|on (?:leave|holiday|vacation))\s+(?:until|till?)\s+(.+?)\.?"
NO_STANDUP = r"no stand-?up\s+(?:on\s+)?(.+?)\.?"
WHOSE = r"(?:each \w+|everyone|member)['’]?s['’]? |their "
OWN_TIME = rf"(?:each )?(?:in )?(?:{WHOSE})?(?:own|local) time(?: zones?)?"
# The first that matches the whole text names the action, and its group holds the action's words.
ACTIONS = (
    ("show", r"(?:show|status|settings)?()"),
    ("skip", r"(?:skip(?: today)?|(?:away|off|out) today)\.?()"),
    ("away", AWAY),
    ("away", r"away\b\s*(.*)"),
    ("off", NO_STANDUP),
    ("off", r"(?:off|skip)\b\s*(.*)"),
    ("on", r"cancel day off\s+(.+)"),
    ("start", r"(?:start|start now|now)()"),
    ("apart", rf"{OWN_TIME}()"),
    ("together", r"same time(?: for all)?()"),
    *((name, rf"{name}()") for name in ("join", "leave", "back", "pause", "resume", "delete", "export")),
    *((name, rf"{name}\b:?\s*(.*)") for name in ("questions", "window", "digest", "schedule")),
    ("schedule", r"(.*)"),
)


def action_in(text: str) -> tuple[str, str]:
    return next(
        (name, match[1]) for name, form in ACTIONS if (match := re.fullmatch(form, text, re.I | re.S))
    )


def is_excuse(text: str) -> bool:
    return any(re.fullmatch(form, text, re.IGNORECASE) for form in (AWAY, NO_STANDUP))


def split_schedule(words: str) -> tuple[str, bool, str]:
    """The time words, whether they are in each member's own time, and the digest's time if it is given."""
    words, *digest_time = re.split(r"(?i),? ?(?:and |with )?(?:one |a |the )?\bdigest\b", words, maxsplit=1)
    words, own_time = re.subn(OWN_TIME, " ", words, flags=re.IGNORECASE)
    return words, own_time > 0, "".join(digest_time).strip()


def questions(words: str) -> list[str]:
    listed = [re.sub(r"^\s*(\d+[.)]|[-•*])\s+", "", line).strip() for line in re.split(r"[\n|]", words)]
    listed = [question for question in listed if question]
    if not 0 < len(listed) <= MOST_QUESTIONS or max(map(len, listed)) > QUESTION_LENGTH:
        raise Refusal(
            f"Give 1 to {MOST_QUESTIONS} questions of up to {QUESTION_LENGTH} characters, one on each line."
        )
    return listed


def window_seconds(scene: Scene, words: str) -> int:
    reading, now = requests.read(scene, f"in {words}", zone=UTC_ZONE), scene.event.sent_at
    end = reading.schedule.next_after(now) if reading.schedule and reading.schedule.kind == "at" else None
    if not end or reading.message or (seconds := round((end - now).total_seconds())) not in WINDOW_SECONDS:
        raise Refusal('The window can be from 1 minute to 24 hours. Say it like "90 min" or "3 hours".')
    return seconds


def clock(scene: Scene, words: str) -> time:
    schedule = _schedule(scene, f"every day at {re.sub(r'(?i)^at ', '', words)}", UTC_ZONE, "18:00")
    return schedules.upcoming(schedule, scene.event.sent_at, 1)[0].time()


def return_day(scene: Scene, words: str, zone: ZoneInfo) -> date:
    day = _days(scene, re.sub(r"(?i)^(until|till?)\s+", "", words), zone)[0]
    if day <= scene.event.sent_at.astimezone(zone).date():
        raise Refusal('Name the day that you are back, such as "tomorrow" or "26 March".')
    return day


def days_off(scene: Scene, words: str, zone: ZoneInfo, known: list[str]) -> list[str]:
    recent = (scene.tx.now - timedelta(days=3)).date().isoformat()
    days = sorted({*(day for day in known if day > recent), *map(date.isoformat, _days(scene, words, zone))})
    if len(days) > MOST_DAYS_OFF:
        raise Refusal(
            f"A standup can have {MOST_DAYS_OFF} coming days off. For more, pause it or change its schedule."
        )
    return days


def _days(scene: Scene, words: str, zone: ZoneInfo) -> list[date]:
    # At its last minute, today is still a day to come.
    schedule = _schedule(scene, words, zone, "26 March", "23:59")
    return [
        moment.astimezone(zone).date()
        for moment in schedules.upcoming(schedule, scene.event.sent_at, MOST_DAYS_OFF + 1)
    ]


def _schedule(scene: Scene, words: str, zone: ZoneInfo, example: str, *answers: str) -> Schedule:
    reading = requests.read(scene, words, answers, zone)
    if not reading.schedule or not requests.is_only_time(scene, words):
        raise Refusal(f'I couldn\'t read that. Say it like "{example}".')
    return reading.schedule
