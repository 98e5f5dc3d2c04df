"""Which of a person's words asked for a job. Those say whom it is for and whether it nags; no tool does."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.agent.intent import content_words
from bot.chat import requests
from bot.dialogue import questions
from bot.dialogue.scene import Scene
from bot.telegram.events import Event

ASKED_BACK = "asked back"  # a kind of question, which the model has put in its own words
# Where another request begins: "… and remind me …", "… to book and @cy at 4 to pay".
NEXT_REQUEST = re.compile(
    r"(?i)(?<![@\w])\w++(?:[.;,] +|\n|,? (?:and|then) +)"
    r"(?=remind (?:me|us|everyone|@)|@\w+ (?:at|on|in) \S+ to )"
)


def hold_request(scene: Scene, *, has_asked_back: bool) -> None:
    """At a turn's end, keeps its request for as long as the model goes on asking about it."""
    request = _open_request(scene)
    for question in questions.open_to_speaker(scene):
        if question.kind == ASKED_BACK:
            questions.close(scene, question)
    if has_asked_back and request:
        questions.store(scene, ASKED_BACK, event=request.stored())


def request_behind(scene: Scene, message: str) -> Scene:
    """The scene of the words that asked for this job: an earlier message, or one request of several."""

    def likeness(text: str) -> int:
        return len(content_words(text) & content_words(message))

    request = _open_request(scene)
    event = request if request and likeness(request.text) else scene.event
    cuts = [0, *(found.end() for found in NEXT_REQUEST.finditer(event.text)), None]
    part = max((event.text[start:end] for start, end in pairwise(cuts)), key=likeness)
    return replace(scene, event=event.but(text=re.sub("^@", "remind @", part)))


def _open_request(scene: Scene) -> Event | None:
    if requests.read_message(scene).is_request:
        return scene.event
    held = (question for question in questions.open_to_speaker(scene) if question.kind == ASKED_BACK)
    return next(map(questions.waiting_event, held), None)
