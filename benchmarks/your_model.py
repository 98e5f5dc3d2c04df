"""How well does your model schedule? `python -m benchmarks.your_model`

Sends twenty requests, in six languages, through the whole bot, each in a chat of its own. The model is
the one in your settings, and is really called. Telegram is a stand-in and the database a temporary one.
No request needs the web, so the model is refused any address that it makes up.
"""

import contextlib
import logging
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock
from zoneinfo import ZoneInfo

from bot.net import downloads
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
    Case("the paint is dry in 4 hours, let me know so I can do the second coat", [[after(hours=4)]]),
    Case("on the last day of each month at 5pm remind me to invoice", [["03-31 17:00", "04-30 17:00"]]),
    Case("Saturdays at 11am give me a chess puzzle", [["03-13 11:00", "03-20 11:00"]], is_task=True),
    Case("can you push the pill to 8:30am from now on", [["03-09 08:30", "03-10 08:30"]], PILL),
    Case("这周五下午两点半提醒我去银行", [["03-12 14:30"]]),
    Case("工作日早上八点一刻提醒我打卡", [["03-09 08:15", "03-10 08:15"]]),
    Case("删除1号提醒", [], PILL),
    Case("через сорок минут скажи мне снять суп с плиты", [[after(minutes=40)]]),
    Case(
        "каждое воскресенье в 18:00 придумывай мне тему для эссе",
        [["03-14 18:00", "03-21 18:00"]],
        is_task=True,
    ),
    Case("какая столица у Перу?"),
    Case("el jueves a las seis y media de la tarde tengo fisio, avísame", [["03-11 18:30"]]),
    Case("todos los días a las 22:15 recuérdame cerrar la puerta", [["03-08 22:15", "03-09 22:15"]]),
    Case("gracias, hoy me levanté a las 6 sin alarma", [PILL_TIMES], PILL),
    Case("Übermorgen um 13:20 Paket abholen, bitte erinnern", [PILL_TIMES, ["03-10 13:20"]], PILL),
    Case("Erinnere mich ans Altpapier"),
    Case("Am 2. Mai um neun Uhr früh muss ich den Pass verlängern", [["05-02 09:00"]]),
    Case("me lembra hoje às 21h40 de carregar o celular", [["03-08 21:40"]]),
    Case("toda quarta às 8h me conta uma curiosidade", [["03-10 08:00", "03-17 08:00"]], is_task=True),
    Case("tenho algum lembrete pra amanhã?", [PILL_TIMES], PILL),
    Case("wake me at quarter to seven tomorrow morning", [["03-09 06:45"]]),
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
    with (
        mock.patch.object(downloads, "fetch", side_effect=downloads.FetchError("The web is closed.")),
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(World(Path(folder))) as world,
    ):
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
