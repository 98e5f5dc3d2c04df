"""What is kept about a chat, and how its people see and erase it: /memory, /new and /forget."""

import re
from zlib import crc32

from bot.dialogue import questions
from bot.dialogue.scene import Scene
from bot.telegram.outbox import Message, button
from bot.telegram.text import lines, shorten
from bot.views import cards
from scheduler import jobs
from scheduler.phrases import Refusal
from storage import chats
from storage.models import Conversation, Question

MOST_FACTS = 30
FACT_LENGTH = 200
NO_FACTS = 'I remember nothing here. Tell me something lasting, such as "remember that I am vegetarian".'
NO_MODEL = "I remember nothing here. Keeping facts takes a model, and this bot has none."
ERASE = "Erase everything"
YES = re.compile(r"(?i)\W*(?:y|yes|yep|yeah|ok|okay|sure|confirm|do it|erase\b.*)(?:,? please)?\W*")


def checked(fact: str) -> str:
    if len(fact) > FACT_LENGTH:
        raise Refusal(f"A fact may have {FACT_LENGTH} characters at most.")
    return " ".join(fact.split())


def remember(scene: Scene, fact: str) -> None:
    fact, memory = checked(fact), scene.chat.memory
    if fact.casefold() not in map(str.casefold, memory):
        if len(memory) >= MOST_FACTS:
            raise Refusal(f"Memory is full, at {MOST_FACTS} facts. Forget one first.")
        scene.chat.memory = [*memory, fact]
        scene.say(f"🧠 Remembered: {fact}", [[button("Undo", "fact", _key(fact))]])
    else:
        scene.say(f"🧠 I know that already: {fact}")


def drop(scene: Scene, fact: str) -> None:
    scene.chat.memory = [kept for kept in scene.chat.memory if kept != fact]


def show(scene: Scene) -> None:
    facts = scene.chat.memory
    if not facts:
        scene.show(Message(NO_FACTS if scene.settings.has_model else NO_MODEL))
        return
    listed = lines("What I remember here:", *(f"{number}. {fact}" for number, fact in enumerate(facts, 1)))
    buttons = [button(f"Delete {number}", "fact", _key(fact)) for number, fact in enumerate(facts, 1)]
    scene.show(Message(listed, [buttons[start : start + 4] for start in range(0, len(buttons), 4)]))


def press_delete(scene: Scene, key: str) -> None:
    """The button names the fact by its content, so an old one never deletes another."""
    fact = next((fact for fact in scene.chat.memory if _key(fact) == key), None)
    if fact is None:
        raise Refusal("That is already forgotten.")
    drop(scene, fact)
    scene.tell(f"Forgot: {shorten(fact, 150)}")
    show(scene)


def new_conversation(scene: Scene) -> None:
    thread_id = scene.event.thread_id
    scene.tx.merge(Conversation(chat_id=scene.chat.id, thread_id=thread_id, cleared_at=scene.tx.now))
    ended = jobs.listing(scene.tx, scene.chat, thread_id=thread_id, durable=False)
    for job in ended:
        jobs.remove(scene.tx, job)
    scene.say(
        lines(
            "A new conversation. Jobs and /memory are kept.", *(f"Ended {cards.title(job)}" for job in ended)
        )
    )


def ask_to_forget(scene: Scene) -> None:
    scene.require_admin("erase its data")
    text = "Erase this chat's jobs, runs, standups, memory, history and time zone? This cannot be undone."
    questions.ask(scene, "forget", text, [ERASE, "Cancel"], takes_text=not scene.chat.is_group)


def answer_forget(scene: Scene, question: Question, text: str) -> bool:
    if text == ERASE:
        scene.require_admin("erase its data")
        chats.erase(scene.tx, scene.chat)
        scene.say("Erased.")
    elif YES.fullmatch(text):  # the model would agree, and erase nothing
        raise Refusal(f"Nothing is erased yet. Tap {ERASE} above.")
    return text in question.choices


def _key(fact: str) -> str:
    return str(crc32(fact.encode()))
