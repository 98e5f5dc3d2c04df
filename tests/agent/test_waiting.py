"""Drafts, a deadline that progress puts off, and /stop."""

import json

import pytest

from bot.agent.control_text import Cleaner
from bot.agent.streams import ChatStream
from tests.agent.conftest import Talk, cron
from tests.standins.model import Attempts, Failure, Held, Paced, Reply, call
from tests.standins.server import Raw

ANSWER = "Tides follow the **moon** and the sun."
SHOWN = "Tides follow the moon and the sun."


def drafts(chat):
    return [draft.parameters["text"] for draft in chat.world.telegram.drafts(chat.id)]


def events(*pieces):
    return Raw(
        "".join(f"data: {json.dumps(piece)}\n\n" for piece in pieces), content_type="text/event-stream"
    )


@pytest.mark.parametrize("api", ["chat", "responses"])
def test_the_first_words_show_before_the_rest_is_written(world, api):
    world.env["OPENAI_API"] = api
    world.model.on("why tides", Paced(60, ANSWER))
    world.start().telegram.say(7, "why tides?")
    [draft] = world.telegram.until(lambda: world.telegram.drafts(7))
    assert draft.parameters["text"] == "Tides" and not world.telegram.to(7)


def test_the_reply_follows_its_draft_as_a_real_message(chat):
    assert chat.say("why tides?", Paced(0.05, ANSWER)).texts == [SHOWN]
    assert drafts(chat) and all(SHOWN.startswith(draft.partition("*")[0]) for draft in drafts(chat))


def test_no_draft_shows_what_the_ending_may_withhold(chat, site):
    chat.add("take my pill", verbatim=True)
    chat.say("remind me at 6pm to ring Gran", Paced(0.04, "Sure thing, I've set your reminder."))
    chat.say("delete the pill reminder", Paced(0.04, "Sure thing, I've deleted it."))
    chat.say("hello", Paced(0.04, "<think> they seem very dull </think>"))
    for_reading = Paced(0.04, "I have read enough now.")
    url = site.serve("/page", "Tides.")
    chat.say(
        "read it",
        call("fetch", url=url),
        lambda request: for_reading if "fetch" in request.tools else "Tides.",
    )
    assert for_reading.began_at and drafts(chat) == []


def test_a_group_gets_no_drafts(shared_world):
    assert Talk(shared_world, -71).say("/ask why tides?", Paced(0.03, ANSWER)).texts == [SHOWN]
    assert not [call for call in shared_world.telegram.calls["sendMessageDraft"] if call.chat == -71]


@pytest.mark.parametrize(
    "hidden",
    [
        "<think>dull</think>",
        '<tool_call>{"name": "dull"}',
        '[TOOL_CALLS][{"name": "dull"}]',
        '{"name": "cron", "arguments": {"message": "dull"}}',
        "<|channel|>analysis<|message|>dull",
        'Hello.\ncron(message="dull")',
        "Hello. \n<thinking> dull so far</thinking>",
    ],
)
def test_no_beginning_of_a_control_text_is_shown(hidden):
    shown = {Cleaner().settled(hidden[:length], ["cron"]) for length in range(len(hidden) + 1)}
    assert all("Hello.\ncron".startswith(text) for text in shown)


@pytest.mark.parametrize(
    "server",
    ["ignores", Failure(400, message="Bad request."), Failure(501, message="Streaming is not implemented.")],
    ids=["ignores", "refuses", "explains"],
)
def test_a_server_that_does_not_stream_still_answers(world, server):
    world.model.streaming = server
    chat = Talk(world.start())
    assert chat.say("why tides?", ANSWER).texts == [SHOWN]
    world.model.streaming = "streams"
    [request] = chat.say("and why?", ANSWER).requests
    assert bool(request.body.get("stream")) == (server == "ignores")


@pytest.mark.parametrize("ending", [(), ({"error": {"message": "Overloaded.", "code": 503}},), ([],)])
def test_half_a_stream_is_never_taken_for_the_answer(chat, ending):
    chat.say("hello", "Hi.")
    half = events({"choices": [{"delta": {"content": "Tides foll"}}]}, *ending)
    assert chat.say("why tides?", Attempts(half, ANSWER)).texts == [SHOWN]


@pytest.mark.parametrize("indexes", [(0, 1), (0, 0), (None, None)], ids=["numbered", "reused", "left out"])
def test_streamed_calls_are_told_apart(indexes):
    stream = ChatStream()
    for index, call_id in zip(indexes, "ab", strict=True):
        first = {"id": call_id, "function": {"name": "cron", "arguments": '{"'}}
        for piece in (first, {"id": None, "function": {"name": None, "arguments": f'{call_id}": 1}}'}}):
            stream.add({"choices": [{"delta": {"tool_calls": [piece | {"index": index}]}}]})
    stream.add({"choices": [{"finish_reason": "tool_calls"}]})
    assert stream.body["choices"][0]["message"]["tool_calls"] == [
        {"id": name, "function": {"name": "cron", "arguments": f'{{"{name}": 1}}'}} for name in "ab"
    ]


def test_progress_puts_the_deadline_off_but_not_for_ever(world):
    world.env["TURN_TIMEOUT_SECONDS"] = "0.5"
    world.model.on("slowly", Paced(0.05, "word " * 20 + "end"))
    world.model.on("endlessly", Paced(0.05, "word " * 2000))
    Talk(world.start()).say("hello", "Hi.")  # the client takes a while to load
    world.telegram.say(8, "answer endlessly")
    assert world.telegram.ask(7, "answer slowly").text.endswith("end")
    world.telegram.wait(8, "took too long")


def test_stop_ends_the_turn_in_hand_and_the_next_one_goes_on(chat):
    world, telegram = chat.world, chat.world.telegram
    late = Held(cron("add", message="too late", when="6pm"))
    world.model.on("ponder", late)
    world.model.on("meanwhile", Reply("Here.", tokens=(1, 0)))
    telegram.say(chat.id, "ponder this")
    world.model.wait("ponder")
    telegram.say(chat.id, "meanwhile, hello")
    telegram.say(chat.id, "/stop")
    telegram.wait(chat.id, "Here.")
    [(spent,)] = world.until(
        lambda: world.sql(
            "SELECT tokens_today FROM chats WHERE telegram_id = :id AND tokens_today > 1", id=chat.id
        )
    )
    late.release()
    assert chat.say("/stop").texts[0].startswith("I am not working on an answer")
    assert telegram.texts(chat.id)[:2] == ["Stopped. Whatever was done already stays done.", "Here."]
    assert spent > 100 and chat.jobs == []


def test_one_member_cannot_stop_anothers_answer(shared_world):
    telegram, answer = shared_world.telegram, Held("Deep.")
    shared_world.model.on("muse", answer)
    telegram.say(-72, "/ask muse on it", user=21)
    shared_world.model.wait("muse")
    assert telegram.ask(-72, "/stop", user=22).text.startswith("Only whoever asked")
    answer.release()
    telegram.wait(-72, "Deep.")
