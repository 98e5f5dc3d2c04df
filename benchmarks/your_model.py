"""How well does your model schedule? `python -m benchmarks.your_model`

Sends twenty requests, in six languages, through the whole bot, each in a chat of its own. The model is
the one in your settings, and is really called. Telegram is a stand-in and the database a temporary one.
"""

import contextlib
import logging
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.settings import load_settings
from scheduler import schedules
from tests.rig import World

START = "2027-03-08T10:00+01:00"  # A Monday.
ZONE = ZoneInfo("Europe/Berlin")
FIRST_CHAT = 100
PILL = "/remind every day at 8am take my pill"
PILL_TIMES = ("03-09 08:00", "03-10 08:00")
MODEL_SETTINGS = ("openai_base_url", "openai_model", "openai_api", "system_prompt_path", "max_steps")

# Words that only the bot's own code writes.
BY_THE_READER = ("Set as a plain reminder", "went by your words")
NO_ANSWER = "I couldn't answer"
ADMISSIONS = ("Nothing was scheduled", "Nothing was changed", NO_ANSWER)

RIGHT = "right"
RESCUED = "right, thanks to the bot's own reading"
OFFERED = "right after a tap on the bot's offer"
SHOWN = "wrong, and a card showed what was stored"
TOLD = "not done, and the user was told or asked"
MISLED = "MISLED: not done, and the user was not told"
LOST = "LOST: no answer, or another job was harmed"


@dataclass(frozen=True)
class Case:
    """`jobs` is what the chat should hold afterwards: each job's next two times, or its only one."""

    request: str
    jobs: tuple = ()
    existing: str = ""  # A command that sets a job beforehand.
    is_task: bool = False  # A reminder with these words would be no use.


def after(**delay):
    return timedelta(**delay)


CASES = [
    Case("dough needs 90 mins to rise, tell me when it's up", [[after(minutes=90)]]),
    Case("remind me every other Saturday at 10am to wash the car", [["03-13 10:00", "03-27 10:00"]]),
    Case("weekdays at 7:20am teach me one Italian word", [["03-09 07:20", "03-10 07:20"]], is_task=True),
    Case("no more pill reminders please, I've finished the pack", [], PILL),
    Case("下周三晚上八点提醒我交物业费", [["03-17 20:00"]]),
    Case("每周六早上九点给我推荐一本书", [["03-13 09:00", "03-20 09:00"]], is_task=True),
    Case("我昨天十一点才睡，好困"),
    Case("напомни 21 марта в 19:15 поздравить Олега", [["03-21 19:15"]]),
    Case("перенеси напоминание про таблетку на 8:40", [["03-09 08:40", "03-10 08:40"]], PILL),
    Case("по вторникам в семь вечера напоминай про бассейн", [["03-09 19:00", "03-16 19:00"]]),
    Case("pasado mañana a mediodía recuérdame recoger las gafas", [PILL_TIMES, ["03-10 12:00"]], PILL),
    Case("recuérdame regar el limonero"),
    Case("que no se me pase la reunión del viernes a las 16:45", [["03-12 16:45"]]),
    Case("Erinnere mich in zweieinhalb Stunden an die Wäsche", [[after(minutes=150)]]),
    Case("Erzähl mir jeden Abend um 21 Uhr eine Fabel", [["03-08 21:00", "03-09 21:00"]], is_task=True),
    Case("Welche Erinnerungen laufen gerade?", [PILL_TIMES], PILL),
    Case("todo dia 10 às 9h me lembra de pagar a escola", [["03-10 09:00", "04-10 09:00"]]),
    Case("amanhã às quinze para as oito da noite me avisa do jogo", [["03-09 19:45"]]),
    Case("pula o lembrete #1 amanhã", [["03-10 08:00", "03-11 08:00"]], PILL),
    Case("how many days are there in a leap year?"),
]


def stored(world, chat):
    """Each job's next times. A paused job has none, and so matches no case."""
    rows = world.sql(
        "SELECT schedule, next_at, recurring, state FROM jobs JOIN chats ON chats.id = chat_id"
        " WHERE telegram_id = :chat AND state != 'removed' AND number > 0 ORDER BY number",
        chat=chat,
    )
    found = []
    for schedule, next_at, recurring, state in rows:
        first = datetime.fromtimestamp(next_at, UTC)
        times = [first, *schedules.upcoming(schedules.load(schedule), first, 1 if recurring else 0)]
        found.append(times if state == "active" else [])
    return found


def holds(jobs, wanted, sent_at, slack):
    def is_at(moment, expected):
        if isinstance(expected, timedelta):
            return abs(moment - sent_at - expected) <= slack
        return f"{moment.astimezone(ZONE):%Y-%m-%d %H:%M}" == f"2027-{expected}"

    return len(jobs) == len(wanted) and all(
        len(times) == len(expected) and all(map(is_at, times, expected))
        for times, expected in zip(jobs, wanted, strict=True)
    )


def judge(world, chat, case, patience):
    telegram = world.telegram
    if case.existing:
        telegram.ask(chat, case.existing)
    before = stored(world, chat)
    request = telegram.say(chat, case.request)
    world.settle(patience)
    sent_at = datetime.fromtimestamp(request.at, UTC)
    slack = datetime.now(UTC) - sent_at + timedelta(minutes=1)  # An interval counts from when it is stored.
    replies, jobs = telegram.to(chat, after=request), stored(world, chat)
    said = "\n".join(reply.text for reply in replies)

    if not replies or (PILL_TIMES in case.jobs and jobs[:1] != before):
        return LOST

    def is_right():
        is_useless = case.is_task and world.sql("SELECT 1 FROM jobs WHERE kind = 'reminder'")
        return holds(stored(world, chat), case.jobs, sent_at, slack) and not is_useless

    if is_right() and NO_ANSWER not in said:
        return RESCUED if any(words in said for words in BY_THE_READER) else RIGHT
    if jobs != before:
        return SHOWN if any({"Undo", "Manage"} & set(reply.buttons) for reply in replies) else MISLED
    if any(label.startswith("Schedule") for label in replies[-1].buttons):
        telegram.press(replies[-1], "Schedule")
        world.settle(patience)
        return OFFERED if is_right() else SHOWN
    [[tokens]] = world.sql("SELECT tokens_total FROM chats WHERE telegram_id = :chat", chat=chat)
    is_admitted = not tokens or any(words in said for words in ADMISSIONS)  # With no tokens, code refused it.
    return TOLD if is_admitted or said.endswith(("?", "？")) else MISLED


def main():
    settings = load_settings()
    if not settings.has_model:
        sys.exit("Set OPENAI_API_KEY or OPENAI_BASE_URL first.")
    logging.basicConfig(level=logging.WARNING)
    verdicts = Counter()
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(World(Path(folder))) as world:
        world.without_model().env |= {
            name.upper(): value
            for name in (*MODEL_SETTINGS, "openai_api_key", "turn_timeout_seconds", "min_interval_seconds")
            if (value := getattr(settings, name))
        }
        world.start(at=START)
        for chat, case in enumerate(CASES, FIRST_CHAT):
            verdict = judge(world, chat, case, patience=settings.turn_timeout_seconds + 30)
            verdicts[verdict] += 1
            print(f"{world.telegram.transcript(chat)}\n  => {verdict}\n", flush=True)
            world.sql("DELETE FROM jobs")  # Or they would fire, and spend tokens, under a slow model.
        [[tokens]] = world.sql("SELECT sum(tokens_total) FROM chats")
    print(f"{settings.openai_model}: {len(CASES)} requests, {tokens:,} tokens")
    for verdict in (RIGHT, RESCUED, OFFERED, SHOWN, TOLD, MISLED, LOST):
        print(f"{verdicts[verdict]:4}  {verdict}")


if __name__ == "__main__":
    main()
