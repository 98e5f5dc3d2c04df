"""What a person's own message asks for, read without the model so that the model can be held to it.

These readings are narrow and English. One that misses costs the person a tap, or a safeguard its say.
"""

import re

from bot.chat import requests
from bot.dialogue import scheduling
from bot.dialogue.scene import Scene
from bot.net.addresses import addresses_in
from scheduler import jobs
from scheduler.reader import Reading
from storage import deliveries
from storage.models import About, Job, Subject

_ASIDES = r"please|ok|okay|now|just|actually|thanks|no|yes|oh|wait|sorry|never ?mind|(?:can|could|would) you"
_POLITE = rf"(?:\W|\b(?:{_ASIDES})\b)*"
ORDERS = {
    "remove": r"stop|cancel|delete|remove|end|enough|no more|unsubscribe|turn off|don['’]?t remind",
    "pause": r"pause|stop|hold(?! on)|mute",
    "resume": r"resume|unpause|restart|continue",
    "skip": r"skip",
    "run": r"run",
    "update": r"move|reschedule|postpone|push|shift|change|make",
    "remember": r"remember|note|keep in mind",
    "forget": r"forget",
}
JOB_ORDERS = ("remove", "pause", "resume", "skip", "run", "update")
REPLACING = re.compile(
    rf"(?i)\b(?:instead|rather|actually|{'|'.join(ORDERS[order] for order in JOB_ORDERS)})\b"
)
INQUIRY = re.compile(
    r"(?i)\W*(?:what|when|where|which|who|why|how|is|are|was|were|did|do (?:i|you)|does|have|has|will"
    r"|(?:(?:can|could) you |please )?(?:confirm|double-check))\b"
)
THANKS = re.compile(
    r"(?i)\W*(?:(?:thanks?|thx|you|great|perfect|cool|nice|good|cheers|a lot|(?:so|very) much)\W*)*+"
)
REMARK = re.compile(r"(?i)\W*(?:i|we|my|our)\b")
ABOUT_A_JOB = re.compile(r"(?i)\b(?:remind\w*|jobs?)\b")
THAT_ONE = re.compile(r"(?i)\b(?:this|that|it|these|them)\b")
NEW_TIME = re.compile(r"(?is).*\b(?:to|for|it|that) (.+)")

# Counted from something that only the conversation names.
RELATIVE = re.compile(r"(?i)\b(?:later|earlier|afterwards|after that|before that)\b")

WORD = re.compile(r"[^\W\d_]+|\d+")
MOST_NEW_SYMBOLS = 4
# Words that a model adds when it turns a request into a job or a fact.
GLUE = {
    *("a", "an", "the", "and", "to", "of", "on", "in", "at", "for", "with", "about", "is", "it", "s", "t"),
    *("i", "me", "my", "you", "your", "user", "their", "them", "this", "that"),
    *("remind", "reminder", "time", "tell", "don", "forget", "please", "now", "am", "pm", "00"),
}


def orders(scene: Scene, action: str) -> bool:
    """Whether the message opens with a verb for this action. "Why did the trains stop?" does not."""
    return bool(re.match(rf"(?i){_POLITE}(?:{ORDERS[action]})\b", scene.event.text))


def asks_for_a_job(scene: Scene) -> bool:
    """A reminder request, or a repeating order such as "check the stars every minute"."""
    reading, text = requests.read_message(scene), scene.event.text
    repeats = reading.schedule is not None and reading.schedule.kind != "at"
    return reading.is_request or (repeats and not (INQUIRY.match(text) or REMARK.match(text)))


def asks_only_for_a_new_job(scene: Scene) -> bool:
    reading, event = requests.read_message(scene), scene.event
    is_follow_up = event.quote or scheduling.made_by_request(scene) or REPLACING.search(event.text)
    return reading.is_request and reading.has_time and not is_follow_up


def clear_request(scene: Scene) -> Reading | None:
    """The reader's reading, if the message asks for one schedule and leaves nothing about it open."""
    reading = requests.read_message(scene)
    is_clear = reading.is_request and reading.schedule and not reading.assumed
    is_clear = is_clear and not RELATIVE.search(scene.event.text)
    return reading if is_clear and not requests.read(scene, reading.message).has_time else None


def new_time(scene: Scene) -> str:
    """The "10" of "move it to 10"."""
    found = orders(scene, "update") and NEW_TIME.match(scene.event.text)
    return found[1] if found else ""


def job_to_move(scene: Scene) -> Job | None:
    """The job of "move my pill reminder to 9am"."""
    if not (new_time(scene) and ABOUT_A_JOB.search(scene.event.text)) or asks_for_a_job(scene):
        return None
    return next((job for job in jobs.listing(scene.tx, scene.chat) if names(scene, job)), None)


def only_inquires(scene: Scene) -> bool:
    """As "what reminders do I have?" does."""
    reading, text = requests.read_message(scene), scene.event.text
    return bool(INQUIRY.match(text) and ABOUT_A_JOB.search(text)) and not (
        reading.is_request or reading.has_time
    )


def names(scene: Scene, job: Job) -> bool:
    """Whether the message has the job's number, or a word of it."""
    text = scene.event.text
    by_number = re.search(rf"(?i)(?:#|job |reminder |task ){job.number}\b", text)
    own = content_words(REPLACING.sub("", text))
    return bool(by_number) or any(len(word) > 2 for word in own & content_words(f"{job.name} {job.message}"))


def points_at(scene: Scene, job: Job) -> bool:
    """By naming it, by replying to it, or by "it" when the bot's last message was about it."""
    if names(scene, job):
        return True
    if about := scheduling.replied_about(scene):
        return about.number == job.number
    return bool(THAT_ONE.search(scene.event.text)) and any(
        row.subject == Subject(About.JOB, job.id) or (row.run and row.run.job_id == job.id)
        for row in deliveries.latest(scene.tx, scene.chat, 1)
    )


def is_in_own_words(text: str, own: str) -> bool:
    """Whether `text` adds nothing that could carry an order: no word, no address, no run of symbols."""
    new_symbols = [symbol for symbol in re.findall(r"[^\w\s]", text) if symbol not in own]
    return (
        content_words(text) <= content_words(own)
        and addresses_in(text) <= addresses_in(own)
        and len(new_symbols) <= MOST_NEW_SYMBOLS
    )


def content_words(text: str) -> set[str]:
    return set(WORD.findall(text.casefold())) - GLUE
