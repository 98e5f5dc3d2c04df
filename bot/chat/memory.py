"""What is kept about a chat, and how its people see and erase it: /memory, /new and /forget."""

from bot.dialogue import questions
from bot.dialogue.questions import NO, YES, Answer, Choice, Pending
from bot.dialogue.scene import Scene
from bot.services import memory
from bot.telegram.text import lines, shorten
from bot.views import cards
from bot.views.memory import DropFact, listing
from scheduler.phrases import Phrase, Refusal
from scheduler.reader import cues
from scheduler.reader.cues import Cue

ERASE = Phrase("Erase everything")


class Forget(Pending):
    kind = "forget"


def show(scene: Scene) -> None:
    scene.show(listing(scene.chat.memory, scene.locale, has_model=scene.settings.has_model))


def drop_fact(scene: Scene, press: DropFact) -> None:
    fact = next((fact for fact in scene.chat.memory if DropFact.of(fact) == press), None)
    if fact is None:
        raise Refusal("That is already forgotten.")
    memory.drop(scene.actor, fact)
    scene.tell(scene.locale.tr("Forgot: {fact}", fact=shorten(fact, 150)))
    show(scene)


def new_conversation(scene: Scene) -> None:
    tr, ended = scene.locale.tr, memory.start_afresh(scene.tx, scene.chat, scene.event.thread_id)
    notes = (tr("Ended {title}", title=cards.title(job)) for job in ended)
    scene.say(lines(tr("A new conversation. Jobs and /memory are kept."), *notes))


def ask_to_forget(scene: Scene) -> None:
    scene.actor.require_admin(memory.ONLY_ADMINS_ERASE)  # before the question is asked
    tr = scene.locale.tr
    text = tr("Erase this chat's jobs, runs, standups, memory, history and time zone? This cannot be undone.")
    choices = [Choice(tr(ERASE), YES), Choice(tr("Cancel"), NO)]
    questions.ask(scene, Forget(), text, choices, takes_text=not scene.chat.is_group)


def answer_forget(scene: Scene, _: Forget, answer: Answer) -> bool:
    if answer.choice == YES:
        memory.erase(scene.tx, scene.actor)
        scene.say(scene.locale.tr("Erased."))
    elif cues.is_only(answer.text, Cue.YES) or cues.opens(answer.text, Cue.ERASE):
        # The model would agree, and erase nothing.
        raise Refusal("Nothing is erased yet. Tap {button} above.", button=ERASE)
    return answer.choice is not None
