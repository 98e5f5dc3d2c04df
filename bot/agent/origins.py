"""Which of a person's words asked for a job. They say whom it is for and whether it nudges; no tool does."""

from dataclasses import dataclass, replace
from itertools import pairwise

from bot.dialogue import questions, reading, requests
from bot.dialogue.questions import Pending
from bot.dialogue.scene import Scene
from bot.telegram.events import Event
from scheduler.reader import Reading, cues
from scheduler.reader.cues import Cue
from storage.models import Kind


class AskedBack(Pending):
    """A request that the model has asked about in its own words."""

    kind = "asked back"
    event: Event


@dataclass(frozen=True)
class Origin:
    scene: Scene  # of the message that asked, which may be an earlier one
    text: str  # that message, or one request of several in it
    reading: Reading

    @property
    def kind(self) -> Kind | None:
        return requests.kind_asked_for(self.scene, self.reading, self.text)

    @property
    def task_words(self) -> str:
        """What is to be said or done. Empty unless the reader has taken all of the time out of it."""
        said = self.reading
        is_clean = not (said.unused or said.is_foreign or reading.read(self.scene, said.message).has_time)
        return said.message if is_clean else ""


def find(scene: Scene, message: str) -> Origin:
    """The origin of the job with this message."""
    topic = cues.content_words(message)

    def likeness(text: str) -> int:
        return len(topic & cues.words(text))

    if (request := _open_request(scene)) and likeness(request.text):
        scene = replace(scene, event=request)
    whole = scene.event.text
    cuts = [0, *(found.end() for found in cues.find(whole, Cue.NEXT_REQUEST)), None]
    part = max((whole[start:end] for start, end in pairwise(cuts)), key=likeness)
    # In "remind me at 3 to call and @cy at 4 to pay", the second request has no verb of its own.
    return Origin(scene, part, reading.read_message(scene, f"/remind {part}" if part[:1] == "@" else part))


def hold_request(scene: Scene, *, has_asked_back: bool) -> None:
    """At a turn's end, keeps its request for as long as the model goes on asking about it."""
    request = _open_request(scene)
    for question, _ in questions.of_kind(scene, AskedBack):
        questions.close(scene, question)
    if has_asked_back and request:
        questions.store(scene, AskedBack(event=request))


def held_requests(scene: Scene) -> list[Event]:
    return [held.event for _, held in questions.of_kind(scene, AskedBack)]


def _open_request(scene: Scene) -> Event | None:
    return scene.event if reading.read_message(scene).is_request else next(iter(held_requests(scene)), None)
