"""What the bot is asked to do, and the record of it that the audit trusts.

Everything carries a tag such as `zq00123`, by which it is found again in Telegram.
"""

import asyncio
import enum
import itertools
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from benchmarks.chaos import people
from scheduler import jobs
from scheduler.actor import Actor, Limits
from scheduler.jobs import Draft
from scheduler.schedules import At, Every
from storage import chats
from storage.models import Kind
from tests.standins.chats import USERNAME
from tests.standins.model import call

TAG = re.compile(r"zq\d{5}")
ZONE = ZoneInfo("UTC")
# (chat, topic)
PRIVATE = [(1000 + n, None) for n in range(300)]
GROUPS = [(-4_000_000_000 - n, None) for n in range(150)]
TOPICS = [(-1_002_000_000_000 - n, topic) for n in range(150) for topic in (11, 12)]
SERIES_LENGTH, SERIES_GAP = 5, 2


class Sort(enum.Enum):
    REMINDER = "one-shot reminder"
    TASK = "one-shot task"
    REMINDER_SERIES = "repeating reminder"
    TASK_SERIES = "repeating task"
    QUESTION = "question for the agent"
    COMMAND = "/remind"
    REQUEST = "reminder asked of the agent"
    DONE = "reminder that is marked done"
    SNOOZE = "reminder that is snoozed"
    STANDUP = "standup"


SERIES = (Sort.REMINDER_SERIES, Sort.TASK_SERIES)
MIX = {
    Sort.REMINDER: 55,
    Sort.TASK: 15,
    Sort.REMINDER_SERIES: 3,
    Sort.TASK_SERIES: 2,
    Sort.QUESTION: 12,
    Sort.COMMAND: 8,
    Sort.REQUEST: 5,
    Sort.DONE: 1,
    Sort.SNOOZE: 1,
    Sort.STANDUP: 1,
}
SCRIPTS = {Sort.DONE: people.done, Sort.SNOOZE: people.snooze, Sort.STANDUP: people.standup}
WORDS = {
    Sort.QUESTION: f"/ask@{USERNAME} what is {{}}",
    Sort.COMMAND: f"/remind@{USERNAME} in 2 seconds to water {{}}",
    Sort.REQUEST: f"/ask@{USERNAME} remind me in 2 seconds to water {{}}",
}


@dataclass(eq=False)
class Item:
    tag: str
    sort: Sort
    chat: int
    topic: int | None
    times: list[float]  # when it is due, or is said
    job_id: int | None = None
    message: object = None  # what the person said, in the stand-in
    shows: list[str] = field(default_factory=list)  # a script's patterns for all that its chat ends up with


class Workload:
    def __init__(self, telegram, database, random):
        self.telegram, self.database, self.random = telegram, database, random
        self.items = []
        self.busy_until = 0
        self.people = people.People(telegram)
        self._speaker = ThreadPoolExecutor(1)
        self._speeches = []
        self._answers = itertools.count()
        for chat, topic in PRIVATE + GROUPS + TOPICS:
            telegram.chat(chat).topics.update({topic: "open"} if topic else {})

    def add_wave(self, occurrences, seconds):
        """Spreads that many over the coming seconds. Waves never overlap, so their order is defined."""
        start = max(time.time(), self.busy_until)
        self.busy_until = start + seconds
        wave, count = [], 0
        while count < occurrences:
            wave.append(self._item(round(start + seconds * count / occurrences, 3)))
            count += len(wave[-1].times)
        spoken = [item for item in wave if item.sort in WORDS | SCRIPTS]
        asyncio.run(self.database.run(store, [item for item in wave if item not in spoken]))
        self._speeches.append(self._speaker.submit(self._say, spoken))

    def finish(self):
        """Returns once everything has been said and has fallen due."""
        self._speaker.shutdown()
        for speech in self._speeches:
            speech.result()
        time.sleep(max(0, max(item.times[-1] for item in self.items) - time.time()))

    def answer(self, request):
        """The model at its best. No two answers are alike, so a turn that ran twice would show."""
        tag = TAG.findall(request.prompt)[-1]
        if "remind me" not in request.prompt:
            return f"Answer {next(self._answers)} on {tag}."
        if request.step:
            return ""
        return call("cron", action="add", message=f"water {tag}", when="in 2 seconds", verbatim=True)

    def _item(self, at):
        [sort] = self.random.choices(list(MIX), list(MIX.values()))
        # Only in a group does an answer quote its question, and so an apology say what it is for.
        places = GROUPS + TOPICS if sort in (Sort.QUESTION, Sort.REQUEST) else PRIVATE + GROUPS + TOPICS
        # Mostly a few chats at a time are busy, since order can only go wrong within a chat.
        crowd = len(self.items) // 30 * 37 + self.random.randrange(10)
        place = places[crowd % len(places)] if self.random.random() < 0.7 else self.random.choice(places)
        if sort in SCRIPTS:
            n = len(self.items)
            place = people.FIRST_GROUP - n if sort == Sort.STANDUP else people.FIRST_PERSON + n, None
        times = [at + SERIES_GAP * n for n in range(SERIES_LENGTH if sort in SERIES else 1)]
        self.items.append(Item(f"zq{len(self.items):05}", sort, *place, times))
        return self.items[-1]

    def _say(self, items):
        for item in items:
            time.sleep(max(0, item.times[0] - time.time()))
            if item.sort in SCRIPTS:
                self.people.begin(SCRIPTS[item.sort], item)
            else:
                words = WORDS[item.sort].format(item.tag)
                item.message = self.telegram.say(item.chat, words, topic=item.topic)


def store(tx, items, series_overrun=0.5):
    """Adds the items' jobs beside the running bot. A series ends that many seconds after its last time."""
    for item in sorted(items, key=lambda item: item.chat):
        first, last = (
            datetime.fromtimestamp(at, UTC) for at in (item.times[0], item.times[-1] + series_overrun)
        )
        if item.sort in SERIES:
            gap = round(item.times[1] - item.times[0])
            schedule = Every(gap, first - timedelta(seconds=gap), ZONE, last)
        else:
            schedule = At(first, ZONE)
        kind = Kind.TASK if item.sort in (Sort.TASK, Sort.TASK_SERIES) else Kind.REMINDER
        just_before = first - timedelta(milliseconds=1)
        actor = Actor(chats.lock(tx, item.chat), Limits(), thread_id=item.topic or 0, asked_at=just_before)
        item.job_id = jobs.add(tx, actor, Draft(schedule, item.tag, kind)).id
