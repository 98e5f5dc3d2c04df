"""The tool loop and its history, on both APIs."""

import contextlib
import json

import pytest

from tests.agent.conftest import MONDAY, Talk, cron
from tests.rig import World
from tests.standins.model import DROP, Attempts, Held, Reply, ToolCall, call
from tests.standins.server import Raw
from tests.standins.telegram import SUPERGROUP


@pytest.fixture(scope="module", params=["chat", "responses"])
def shared_world(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    (folder / "persona.txt").write_text("Speak like a señor.\r\n", encoding="utf-8-sig")
    with contextlib.closing(World(folder)) as world, pytest.MonkeyPatch.context() as patches:
        patches.setattr("bot.agent.loop.SECOND_TRY_SECONDS", 0)
        world.env |= {"OPENAI_API": request.param, "SYSTEM_PROMPT_PATH": folder / "persona.txt"}
        yield world.start(at=MONDAY)


def completion(message):
    return Raw(json.dumps({"choices": [{"message": message}]}))


def only_on_chat_completions(chat):
    if chat.world.env["OPENAI_API"] != "chat":
        pytest.skip("a quirk of Chat Completions servers")


def test_a_turn_has_the_persona_and_the_local_time(chat):
    turn = chat.say("hello", "Hola.")
    [request] = turn.requests
    assert turn.texts == ["Hola."]
    assert request.api == chat.world.env["OPENAI_API"]
    assert request.system.endswith("\n\nSpeak like a señor.")
    assert request.prompt.startswith("hello\n(Now: Monday 2027-03-08T10:0")
    assert request.prompt.endswith("+01:00 Europe/Berlin)")


def test_the_chat_sees_typing_while_the_model_thinks(chat):
    telegram = chat.world.telegram

    def wait_for_typing():
        telegram.say(chat.id, "hello")
        telegram.until(lambda: any(c.chat == chat.id for c in telegram.calls["sendChatAction"]), "typing")
        held.release()

    held = Held("Hi.")
    assert chat.during(wait_for_typing, held).texts == ["Hi."]


def test_endless_tool_calls_meet_the_step_limit(chat):
    turn = chat.say("hello", *(cron("history", job_id=number) for number in range(1, 20)))
    assert len(turn.requests) == 8
    assert turn.texts == [
        "I couldn't answer. The model kept using tools and did not finish. /remind and /jobs still work."
    ]


@pytest.mark.parametrize(
    "garbage",
    [
        pytest.param(Raw("<html>Bad gateway</html>", content_type="text/html"), id="html"),
        pytest.param(Raw('{"choices": [], "output": [7]}'), id="no choices"),
        pytest.param(Raw('{"error": {"message": "sk-secret"}}'), id="error with status 200"),
        pytest.param(Raw("[" * 100_000), id="deep nesting"),
        pytest.param(DROP, id="dropped connection"),
        pytest.param("", id="empty"),
        pytest.param('<tool_call>{"name": "cron"', id="unparsed call"),
        pytest.param('{"name": "cron", "arguments": {"action": "list"}}', id="call as bare JSON"),
        pytest.param('[{\n "name": "fetch",\n "parameters": {}}]', id="calls as a JSON list"),
    ],
)
def test_garbage_from_the_provider_gets_one_plain_answer(chat, garbage):
    [text] = chat.say("hello", garbage).texts
    assert text.startswith("I couldn't answer. The model")
    assert "secret" not in text


def test_a_person_gets_a_second_try(chat):
    assert chat.say("hello", Attempts(503, "Hi\0 \ud800there.")).texts == ["Hi there."]


def test_bad_arguments_go_back_in_words_that_help(chat):
    calls = [ToolCall("cron", '{"action": "li'), ToolCall("cron", "[1]"), cron("sing"), call("shell")]
    turn = chat.say("hello", calls, "Sorry.")
    assert turn.results[0] == "Error: The arguments must be one JSON object."
    assert turn.results[1].startswith("Error: arguments: Input should be a valid dictionary")
    assert turn.results[2].startswith("Error: action: Input should be 'add', 'list'")
    assert turn.results[3] == "Error: No such tool here. You have: cron, fetch, memory."


def test_broken_arguments_are_not_sent_back_to_a_server_that_parses_them(chat):
    only_on_chat_completions(chat)
    chat.say("hello", ToolCall("cron", '{"action": "li'), "Sorry.")
    [request] = chat.say("again", "Hi.").requests
    assert request.body["messages"][2]["tool_calls"][0]["function"]["arguments"] == "{}"


def test_calls_with_reused_ids_and_object_arguments_work(chat):
    only_on_chat_completions(chat)
    sloppy = {"id": "0", "function": {"name": "cron", "arguments": {"action": "list"}}}
    turn = chat.say("hello", completion({"tool_calls": [sloppy, sloppy]}), "None.")
    assert turn.results == ["This chat has no jobs."] * 2


@pytest.mark.parametrize(
    "reply",
    [
        pytest.param(Reply("Four.", reasoning="hmm"), id="own field"),
        pytest.param("<think>hmm</think>\nFour.", id="tags"),
        pytest.param("Four.<think>hmm", id="cut off"),
    ],
)
def test_reasoning_never_reaches_the_chat(chat, reply):
    assert chat.say("2+2?", reply).texts == ["Four."]


def test_reasoning_with_no_opening_tag_is_withheld_even_when_cut_off(chat):
    assert chat.say("2+2?", "hmm</think>Four.").texts == ["Four."]
    assert "hmm" not in chat.say("3+3?", Reply("hmm, let me", cut_off=True)).texts[0]
    assert chat.say("4+4?", Reply("hmm</think>Eig", cut_off=True)).texts == ["Eig\n[cut]"]


def test_vendor_fields_go_back_to_the_provider(chat):
    signed = ToolCall("cron", {"action": "list"}, {"extra_content": {"google": {"thought_signature": "s1"}}})
    request = chat.say("hello", Reply(calls=[signed], reasoning="hmm"), "None.").requests[-1]
    if request.api == "chat":
        step = request.body["messages"][-2]
        assert step["reasoning_content"] == "hmm"
        assert step["tool_calls"][0]["extra_content"] == {"google": {"thought_signature": "s1"}}
    else:
        assert request.body["input"][-3]["encrypted_content"] == "sealed"


def test_history_is_trimmed_by_whole_turns_and_ends_at_new(chat):
    for number in range(6):
        chat.say(f"question {number}", cron("list"), f"answer {number} " + "x" * 1800)
    [request] = chat.say("and now?", "Well.").requests
    recalled = request.entries[1:-1]
    assert [entry.role for entry in recalled] == ["user", "assistant", "tool", "assistant"] * 3
    assert recalled[0].text.startswith("question 3")

    chat.say("/new")
    assert len(chat.say("and now?", "Well.").requests[0].entries) == 2


def test_topics_have_separate_histories(shared_world):
    group = Talk(shared_world, SUPERGROUP)
    group.say("/ask the code is 4711", "Noted.", topic=15)
    assert "4711" not in group.say("/ask what is it?", "No idea.", topic=16).requests[0].text
    assert "4711" in group.say("/ask what is it?", "That.", topic=15).requests[0].text


@pytest.mark.parametrize("chat_id", [7, -77], ids=["private", "group"])
def test_setting_and_firing_a_job_sends_under_8_kb(shared_world, chat_id):
    chat = Talk(shared_world, chat_id)
    add = cron("add", message="Check the stars of HKUDS/nanobot and report", when="every hour")
    setting = chat.say("/ask check the stars of HKUDS/nanobot every hour and report", add, "Done.")
    requests = setting.requests + chat.run(setting.replies[0], "1,204 stars.").requests
    assert len(requests) == 2
    assert sum(request.size for request in requests) < 8_000
    assert len({request.system for request in requests}) == 1  # So providers can cache it.


def test_json_that_is_no_tool_call_reaches_the_chat(chat):
    person = '{"name": "Ada", "born": 1815}'
    assert chat.say("give me Ada Lovelace as JSON", person).texts == [person]
