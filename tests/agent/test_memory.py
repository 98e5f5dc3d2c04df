"""What is kept about a chat, and erasing it."""

import pytest

from storage.base import Base
from tests.agent.conftest import MONDAY, Talk, cron
from tests.rig import on_both_databases
from tests.standins.model import Held, call


@pytest.fixture
def chat(world):
    return Talk(world.start(at=MONDAY))


def remember(fact):
    return call("memory", action="remember", fact=fact)


def test_a_fact_serves_this_chats_live_and_scheduled_turns_until_it_is_deleted(world, chat):
    chat.say("note these", [remember("Is vegan"), remember("is VEGAN"), remember("Has a cat")])
    chat.say("/new")
    assert chat.say("dinner?", "Tofu.").requests[0].system.endswith("facts:\n- Is vegan\n- Has a cat")
    assert "vegan" in chat.run(chat.add("suggest dinner"), "Tofu.").requests[0].system
    assert "vegan" not in Talk(world).say("dinner?", "Steak.").requests[0].text

    [listing] = chat.say("/memory").replies
    press = world.telegram.press(listing, "Delete 1")
    chat.during(lambda: world.telegram.press_again(press))
    assert listing.text == "What I remember here:\n1. Has a cat"
    assert chat.say("no cat", call("memory", action="forget", fact="CAT")).texts == ["🧠 Forgot: Has a cat"]
    assert chat.say("/memory").texts[0].startswith("I remember nothing")


def test_memory_is_bounded(chat):
    facts = [" ", "x" * 201, *(f"fact {n}" for n in range(31))]
    results = chat.say("note these", list(map(remember, facts))).results
    assert results[:2] == ["Error: fact: Field required", "Error: A fact may have 200 characters at most."]
    assert results[-2].startswith("Done.")
    assert results[-1] == "Error: Memory is full, at 30 facts. Forget one first."


def test_new_ends_only_the_jobs_that_are_not_durable(chat):
    chat.add("lasting")
    chat.add("fleeting", durable=False)
    assert "Ended #2 fleeting" in chat.say("/new").texts[0]
    assert chat.jobs == ["lasting"]


@on_both_databases
@pytest.mark.parametrize("chat_id", [7, -77], ids=["private", "group"])
def test_forget_leaves_nothing_about_the_chat_in_any_table(world, chat_id):
    def everything():
        return repr({table: world.sql(f"SELECT * FROM {table}") for table in Base.metadata.tables}).lower()

    chat, other = Talk(world.start(at=MONDAY), chat_id), Talk(world)
    world.telegram.chat(chat_id).title = "Zebra"
    other.add("giraffe")
    chat.say("/timezone group Tokyo" if chat_id < 0 else "/timezone Tokyo")
    chat.say("/ask zebra", remember("zebra"), "Zebra.")
    card = chat.add("zebra")
    chat.run(card, call("keep_note", note="zebra"), "Zebra.")
    chat.run(card, 400)
    chat.say("/remind me to feed the zebra")
    if chat_id < 0:
        chat.press(chat.say("/standup weekdays at 9:30").replies[0], "Join")
        chat.say("/standup questions Zebra?")
        chat.say("zebra", reply_to=chat.say("/standup start").replies[-1])
    [question] = chat.say("/forget").replies
    assert "zebra" in everything()

    held = Held(cron("add", message="zebra", when="at 6pm"))  # A turn in hand must not write it back.
    world.model.on("one more zebra", held)
    world.telegram.say(chat_id, "/ask one more zebra")
    world.model.wait("one more zebra")
    assert chat.press(question, "Erase everything").texts == ["Erased."]
    held.release()
    assert other.say("hello", "Hi.").texts == ["Hi."]
    assert [word for word in ("zebra", "tokyo", f"user{chat_id}'", "failed") if word in everything()] == []
    assert other.jobs == ["giraffe"]


def test_forget_needs_an_admin_and_a_confirmation(world):
    group = Talk(world.start(at=MONDAY), -77)
    group.add("brew")
    assert "Only an admin" in group.say("/forget", user=22).texts[0]
    [question] = group.say("/forget").replies
    group.press(question, "Erase everything", user=22)
    group.press(question, "Cancel")
    assert group.jobs == ["brew"]


def test_a_typed_yes_is_not_left_to_the_model_to_call_erased(chat):
    chat.add("take my pill", verbatim=True)
    [question] = chat.say("/forget").replies
    assert chat.say("Yes", "Erased!").texts == ["Nothing is erased yet. Tap Erase everything above."]
    chat.press(question, "Erase")
    assert chat.jobs == []
