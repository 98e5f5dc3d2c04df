"""The words that follow /standup. Days and times in them are left to the reader."""

import re
from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

from bot.chat import requests
from bot.dialogue.scene import UTC_ZONE, Scene
from scheduler import schedules
from scheduler.phrases import Refusal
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

ABSENT = r"(?:i['’]?m |i am )?(?:away|off|out|ooo|on (?:leave|holiday|vacation))"
WHOSE = r"(?:each \w+|everyone|member)['’]?s['’]? |their "
OWN_TIME = rf"(?:each )?(?:in )?(?:{WHOSE})?(?:own|local) time(?: zones?)?"
# The first form that matches the whole text names the action, and its group holds the action's words.
EXCUSES = (  # these also count in reply to a prompt
    ("skip", rf"(?:skip(?: today)?|{ABSENT} today)()"),
    ("away", rf"{ABSENT} (?:until|till?) (.+)"),
    ("off", r"no stand-?up (?:on )?(.+)"),
)
ACTIONS = (
    *EXCUSES,
    ("show", r"(?:show|status|settings)?()"),
    ("away", r"away(?: |$)(for .+|)"),
    ("off", r"off\b ?(.*)"),
    ("skip", rf"(?:skip|{ABSENT}) (?:on )?(.+)"),
    ("on", r"cancel days? off\b ?(?:on )?(.*)"),
    ("start", r"(?:start|start now|now)()"),
    ("apart", rf"{OWN_TIME}()"),
    ("together", r"same time(?: for all)?()"),
    *(
        (name, rf"{name}()")
        for name in ("help", "join", "leave", "back", "pause", "resume", "delete", "export")
    ),
    *((name, rf"{name}\b:? ?(.*)") for name in ("window", "digest", "schedule")),
)
# What may surround a schedule: "set up a daily standup for the team at 9:30".
BESIDE_SCHEDULE = re.compile(r"(?i)(?:\W|\b(?:set|up|run|start|a|the|our|for|team|here|please)\b)*")


def action_in(text: str) -> tuple[str, str]:
    """The action, and the words that go with it."""
    if listed := re.fullmatch(r"(?is)questions\b:?\s*(.*)", text):  # their line ends matter
        return "questions", listed[1]
    return _first_match(ACTIONS, text) or ("schedule", text)


def excuse_in(text: str) -> tuple[str, str] | None:
    return _first_match(EXCUSES, text)


def split_schedule(words: str) -> tuple[str, bool, str]:
    """The time words, whether they are in each member's own time, and the digest's time if it is given."""
    words, *digest_time = re.split(r"(?i),? ?(?:and |with )?(?:one |a |the )?\bdigest\b", words, maxsplit=1)
    words, own_time = re.subn(OWN_TIME, " ", words, flags=re.IGNORECASE)
    words = re.sub(r"(?i)\bstand-?up\b", " ", words)  # or "daily standup" would be read as its name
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
    now, schedule = scene.event.sent_at, _read(scene, f"in {words}", UTC_ZONE)
    end = schedule.next_after(now) if schedule and schedule.kind == "at" else None
    if not end or (seconds := round((end - now).total_seconds())) not in WINDOW_SECONDS:
        raise Refusal('The window can be from 1 minute to 24 hours. Say it like "90 min" or "3 hours".')
    return seconds


def clock(scene: Scene, words: str) -> time:
    if not (schedule := _read(scene, f"every day at {re.sub(r'(?i)^at ', '', words)}", UTC_ZONE)):
        raise Refusal('I couldn\'t read that time. Say it like "18:00".')
    return schedules.upcoming(schedule, scene.event.sent_at, 1)[0].time()


def return_day(scene: Scene, words: str, zone: ZoneInfo) -> str:
    words = re.sub(r"(?i)^for ", "in ", re.sub(r"(?i)^(until|till?|back( on)?) ", "", words))
    day = _day(scene, words, zone)
    if day <= scene.event.sent_at.astimezone(zone).date():
        raise Refusal('Name the day that you are back, such as "tomorrow" or "26 March".')
    return day.isoformat()


def days(scene: Scene, words: str, zone: ZoneInfo) -> set[str]:
    """Reads "26 March", "26 March and 2 April" or "from 24 Dec to 2 Jan"."""
    if re.search(r"(?i)(^|^all | and | to )(this|next) (week|month)", words):
        raise Refusal('Name the days, such as "from 22 March to 26 March".')
    found = set()
    for span in re.split(r"(?i) and ", words, maxsplit=MOST_DAYS_OFF):
        ends = re.split(r"(?i) (?:to|until|through|[-–]) ", re.sub(r"(?i)^from ", "", span), maxsplit=1)
        first, last = _day(scene, ends[0], zone), _day(scene, ends[-1], zone)
        if not 0 <= (last - first).days < MOST_DAYS_OFF:
            raise Refusal(f"Give the first day and then the last, at most {MOST_DAYS_OFF} days in all.")
        found |= {(first + timedelta(days=later)).isoformat() for later in range((last - first).days + 1)}
    return found


def _first_match(forms: tuple[tuple[str, str], ...], text: str) -> tuple[str, str] | None:
    text = " ".join(text.split()).rstrip(".!")
    matches = ((action, re.fullmatch(form, text, re.IGNORECASE)) for action, form in forms)
    return next(((action, match[1]) for action, match in matches if match), None)


def _day(scene: Scene, words: str, zone: ZoneInfo) -> date:
    # At its last minute, today is still a day to come.
    schedule = _read(scene, f"{words} at 23:59", zone) or _read(scene, words, zone)
    if not schedule or schedule.kind != "at" or not (moment := schedule.next_after(scene.event.sent_at)):
        raise Refusal('I couldn\'t read that as a day to come. Say it like "Monday" or "26 March".')
    return moment.astimezone(zone).date()


def _read(scene: Scene, words: str, zone: ZoneInfo) -> Schedule | None:
    """None unless all of the words are time words, with one meaning."""
    reading = requests.read(scene, words, zone=zone)
    return None if reading.message else reading.schedule
