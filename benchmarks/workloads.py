"""The work that each contender is given. A workload checks that it was done, and returns its figures.

`share` scales the sizes: 1 is the real thing, and less only shows that the benchmark runs.
"""

import re
import statistics
import subprocess
import time

from benchmarks.contenders import Job
from tests.standins.model import Paced, Slow, call
from tests.standins.server import Raw, Server

YEAR = 365 * 86400
JOBS_PER_CHAT = 10
# Chat ids: those that only hold stored jobs, those whose jobs fall due, and those that write.
STORED, DUE, WRITING = 10_000_000, 20_000_000, 30_000_000
SENTENCES = {
    "en": (
        "remind me tomorrow at 9am to call the dentist",
        "remind me to take the cake out in 40 minutes",
        "every Tuesday and Thursday at 18:30 remind me to water the plants",
    ),
    "zh": ("明天早上9点提醒我给牙医打电话", "40分钟后提醒我把蛋糕拿出来", "每周二和周四18:30提醒我浇花"),
    "ru": (
        "напомни завтра в 9 утра позвонить стоматологу",
        "напомни через 40 минут достать пирог",
        "каждый вторник и четверг в 18:30 напоминай полить цветы",
    ),
    "es": (
        "recuérdame mañana a las 9 de la mañana llamar al dentista",
        "recuérdame sacar el pastel en 40 minutos",
        "todos los martes y jueves a las 18:30 recuérdame regar las plantas",
    ),
    "de": (
        "erinnere mich morgen um 9 Uhr daran, den Zahnarzt anzurufen",
        "erinnere mich in 40 Minuten an den Kuchen",
        "erinnere mich jeden Dienstag und Donnerstag um 18:30 ans Blumengießen",
    ),
    "pt": (
        "me lembre amanhã às 9 da manhã de ligar para o dentista",
        "me lembre de tirar o bolo em 40 minutos",
        "toda terça e quinta às 18:30 me lembre de regar as plantas",
    ),
}


def stored_jobs(count):
    """Jobs that will not fall due, ten to a chat."""
    later = time.time() + YEAR
    return [
        Job(STORED + n // JOBS_PER_CHAT, f"Stored job number {n}", later + n) for n in range(round(count))
    ]


def due_jobs(count, first, *, gap=0, verbatim=False):
    return [Job(DUE + n, f"task-{DUE + n}", first + n * gap, verbatim) for n in range(round(count))]


def script(bot, *, thinking=0, due_in=YEAR):
    """The model answers "task-N" with "result-N", and "schedule-N" by adding task-N."""

    def reply(request):
        wish, number = re.findall(r"(task|schedule)-(\d+)", request.prompt)[-1]
        if wish == "task":
            return Slow(thinking, f"result-{number}") if thinking else f"result-{number}"
        return (
            f"Scheduled task-{number}."
            if request.step
            else bot.add_call(f"task-{number}", time.time() + due_in)
        )

    bot.model.default = reply


def schedule(bot, chat):
    """Asks for a job, and returns the seconds until the chat saw it confirmed."""
    request = bot.telegram.say(chat, f"schedule-{chat}")
    confirmation = bot.telegram.wait(chat, f"ask-{chat}", timeout=60)  # A card may write "Task".
    bot.telegram.wait(chat, "Scheduled task", timeout=60)
    return confirmation.at - request.at


def lateness(bot, jobs, *, meanwhile=lambda: None):
    """Starts the bot, warms it with one turn, and returns how late each job's message arrived."""
    bot.start()
    bot.telegram.say(WRITING, f"task-{WRITING}")
    bot.telegram.wait(WRITING, "result", timeout=60)
    assert time.time() < jobs[0].due - 1, f"{bot.name} was not ready in time: raise its head_start"
    time.sleep(jobs[0].due - time.time())
    meanwhile()
    arrivals = []
    for job in jobs:
        expected = f"ask-{job.chat}" if job.verbatim else f"result-{job.chat}"
        arrivals.append(bot.telegram.wait(job.chat, expected, timeout=300).at - job.due)
    assert min(arrivals) > -0.001, "A job fired early"
    assert all(len(bot.telegram.to(job.chat)) == 1 for job in jobs), "A chat got more than its one message"
    return arrivals


def confirm(bot, share):
    script(bot)
    bot.seed(stored_jobs(10_000 * share))
    bot.start()
    times = []
    for chat in range(WRITING, WRITING + 1 + max(3, round(20 * share))):
        times.append(schedule(bot, chat))
        time.sleep(0.2)  # The rest of one turn is not to be charged to the next.
    return {"median, ms": 1000 * statistics.median(times[1:])}


def first_words(bot, share):
    bot.start()
    waits = []
    for chat in range(WRITING, WRITING + 1 + max(3, round(20 * share))):
        answer = bot.model.default = Paced(0.2, "Tides follow the moon and sun.")
        bot.telegram.say(chat, "why are there tides?")
        reply = bot.telegram.wait(chat, "moon and sun", timeout=60)
        waits.append([*bot.telegram.drafts(chat), reply][0].at - answer.began_at)
    return {"median, ms": 1000 * statistics.median(waits[1:]), "slowest, ms": 1000 * max(waits[1:])}


def fire_agent(bot, share):
    script(bot)
    # Far enough apart that no contender is still busy with the one before.
    jobs = due_jobs(max(3, 10 * share), time.time() + bot.head_start, gap=4)
    bot.seed(stored_jobs(10_000 * share) + jobs)
    return {"median, ms": 1000 * statistics.median(lateness(bot, jobs))}


def fire_verbatim(bot, share):
    script(bot)
    jobs = due_jobs(500 * share, time.time() + bot.head_start, gap=0.053, verbatim=True)
    bot.seed(stored_jobs(10_000 * share) + jobs)
    percentiles = statistics.quantiles(lateness(bot, jobs), n=100, method="inclusive")
    return {"median, ms": 1000 * percentiles[49], "p99, ms": 1000 * percentiles[98]}


def together(bot, share):
    script(bot, thinking=1)
    jobs = due_jobs(60 * share, time.time() + bot.head_start)
    bot.seed(jobs)
    return {"last reply, s": max(lateness(bot, jobs))}


def prompt_size(bot, _share):
    """Two plain requests, each followed until its job has fired."""

    def cost(chat, words, job, *, verbatim):
        def reply(request):
            if "in 3 seconds" not in request.prompt:
                return f"Time to {job}."
            setting.append(request)
            return "It is set." if request.step else bot.add_call_in_words(job, 3, verbatim)

        setting, earlier, bot.model.default = [], len(bot.model.requests), reply
        asked = bot.telegram.say(chat, words)
        bot.telegram.until(
            lambda: [sent for sent in bot.telegram.to(chat, job) if sent.at > asked.at + 2], job, timeout=60
        )
        return len(setting), sum(request.size for request in bot.model.requests[earlier:]) / 1000

    bot.start()
    calls, reminder = cost(WRITING, "remind me in 3 seconds to stretch", "stretch", verbatim=True)
    more, task = cost(WRITING + 1, "in 3 seconds tell me a joke", "tell me a joke", verbatim=False)
    return {"calls to set one": max(calls, more), "a reminder, kB": reminder, "a task, kB": task}


class Shop(Server):
    """One page with a clock in it, whose price falls after each quarter of the visits."""

    PRICES = ("59.00", "54.50", "51.25", "47.95")
    ABOUT = "<p>A kettle of brushed steel that boils a litre in three minutes, with a washable filter.</p>"

    def __init__(self, visits_wanted):
        self.visits, self.visits_wanted = 0, visits_wanted
        super().__init__()

    async def handle(self, _request):
        price = self.PRICES[min(4 * self.visits // self.visits_wanted, 3)]
        self.visits += 1
        page = f"<h1>Kettle</h1>{self.ABOUT * 20}<p>It costs €{price} today, as of {time.strftime('%X')}.</p>"
        return Raw(f"<html><meta charset=utf-8><body>{page}</body>", content_type="text/html").response()


def watching(bot, share):
    """A day's five-minute checks, made a second apart."""
    told = [Shop.PRICES[0]]

    def reply(request):
        if "watch-the-kettle" not in request.prompt or not request.tools:
            return "The kettle's price was checked."  # For a bot that has its history summed up.
        if not request.step:
            return bot.fetch_call(shop.url)
        price = re.search(r"€([\d.]+)", "".join(request.tool_results[-1:]))
        if not price or price[1] in told:
            return bot.silence()
        told.append(price[1])
        return f"Now {price[1]}."

    with Shop(round(288 * share) * bot.visits_per_fetch) as shop:
        job = call("cron", action="add", message=f"watch-the-kettle at {shop.url}", every_seconds=1)
        bot.model.on("set-it-up", job, "Done.")
        bot.model.default = reply
        bot.start()
        bot.telegram.say(WRITING, "set-it-up")
        bot.model.until(lambda: shop.visits > shop.visits_wanted, "the day's checks", timeout=1800 * share)
        sent = sum(request.size for request in bot.model.requests if not request.cue)
        for price in Shop.PRICES[1:]:
            bot.telegram.wait(WRITING, f"Now {price}.")
    return {"kB": sent / 1000}


class Catalogue(Server):
    """A long page for each path, whose price is the path's number."""

    async def handle(self, request):
        about = "".join(f"<p>Review {n}.</p>{Shop.ABOUT * 3}" for n in range(300))
        page = f"<h1>Kettle</h1><p>It costs €{request.path[1:]}.00 today.</p>{about}"
        return Raw(f"<html><meta charset=utf-8><body>{page}</body>", content_type="text/html").response()


def fetching(bot, share):
    def reply(request):
        number = int(re.findall(r"task-(\d+)", request.prompt)[-1])
        if number == WRITING:
            return "result"
        if not request.step:
            return bot.fetch_call(f"{catalogue.url}/{number}")
        if f"€{number}.00" not in request.tool_results[-1]:
            failed.add(number)
        return f"result-{number}"

    failed, bot.model.default = set(), reply
    jobs = due_jobs(100 * share, time.time() + bot.head_start)
    bot.seed(jobs)
    bot.cores = 1
    with Catalogue() as catalogue:
        seconds = max(lateness(bot, jobs))
    return {"failed": len(failed), "last reply, s": seconds}


def install_size(bot, _share):
    return {"MB": int(subprocess.check_output(["du", "-sm", bot.home]).split()[0])}


def reading(bot, _share):
    figures = {}
    for language, sentences in SENTENCES.items():
        times = bot.run_program("reading", given=sentences)
        figures |= {f"{language}, ms": 1000 * times["median"], f"{language} first, ms": 1000 * times["first"]}
    return figures


def footprint(bot, share):
    script(bot)
    starts = []
    for _ in range(1 + max(1, round(5 * share))):
        bot.stop()
        starts.append(bot.start())
    for chat in range(WRITING, WRITING + 10):
        schedule(bot, chat)
    # The very first start also creates files and tables.
    return {"start, s": statistics.median(starts[1:]), "memory, MB": bot.megabytes()}


def listing(bot, share):
    bot.seed(stored_jobs(100_000 * share))
    listed = bot.store("list", STORED + 50)
    assert listed["count"] == JOBS_PER_CHAT, listed
    return {"median, ms": 1000 * listed["seconds"]}


def firing(bot, share):
    def seconds(*, verbatim):
        with type(bot)() as fresh:
            jobs = due_jobs(1000 * share, time.time() - 1, verbatim=verbatim)
            fresh.seed(jobs)
            fired = fresh.store("fire", len(jobs))
        assert (fired["count"], fired["left"]) == (len(jobs), 0), fired
        return fired["seconds"]

    kinds = {"tasks, s": False, "reminders, s": True}
    return {name: statistics.median(seconds(verbatim=kind) for _ in range(3)) for name, kind in kinds.items()}


def throughput(bot, share):
    script(bot)
    bot.telegram.rate_limits = False
    jobs = due_jobs(1000 * share, time.time() + bot.head_start)
    bot.seed(jobs)
    return {"last reply, s": max(lateness(bot, jobs))}


def burst(bot, share):
    script(bot)
    jobs = due_jobs(3000 * share, time.time() + bot.head_start, verbatim=True)
    bot.seed(jobs)
    at_the_limit, waits = len(jobs) / 30, []

    def write_meanwhile():
        for chat in range(WRITING + 1, WRITING + 6):
            time.sleep(at_the_limit / 8)
            request = bot.telegram.say(chat, f"task-{chat}")
            waits.append(bot.telegram.wait(chat, "result", timeout=300).at - request.at)

    seconds = max(lateness(bot, jobs, meanwhile=write_meanwhile))
    return {"last reminder, s": seconds, "429s": bot.telegram.floods, "slowest answer, s": max(waits)}


def scale(bot, share):
    def costs(bot, count):
        bot.seed(stored_jobs(count))
        found = {
            "tick, ms": 1000 * bot.store("tick")["seconds"],
            "list, ms": 1000 * bot.store("list", STORED + 50)["seconds"],
            "add, ms": 1000 * bot.store("add", STORED + 51)["seconds"],
        }
        starts = []
        for _ in range(3):
            bot.stop()
            starts.append(bot.start())
        script(bot)
        schedule(bot, WRITING)
        return found | {"start, s": statistics.median(starts), "memory, MB": bot.megabytes()}

    with type(bot)() as other:
        small = costs(other, 1000)
    large = costs(bot, 1_000_000 * share)
    time.sleep(2)
    busy, seconds = bot.cpu_seconds(), max(3, 30 * share)
    time.sleep(seconds)
    idle = {"idle, % of a core": 100 * (bot.cpu_seconds() - busy) / seconds}
    return (
        large
        | {f"{name.partition(',')[0]}, x its cost at 1,000": large[name] / small[name] for name in large}
        | idle
    )
