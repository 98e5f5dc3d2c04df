"""Any provider: whose fault an error is, who hears of it, and histories that a provider will not take."""

import json
from datetime import timedelta

import pytest

from bot.agent import diagnosis
from scheduler.problems import Problem
from tests.agent.conftest import MONDAY, Talk, cron
from tests.rig import OWNER
from tests.standins.model import API_KEY, Attempts, Failure, Held, Reply, call
from tests.standins.server import Raw


def said(message, **fields):
    return {"error": {"message": message, **fields}}


@pytest.mark.parametrize(
    ("status", "body", "problem"),
    [
        (400, said("Your credit balance is too low to use the API."), Problem.NO_CREDIT),
        (429, said("Check your plan.", code="insufficient_quota"), Problem.NO_CREDIT),
        (403, said("Key limit exceeded (total limit).", code=403), Problem.NO_CREDIT),
        (402, {}, Problem.NO_CREDIT),
        (400, [said("API key not valid.", status="INVALID_ARGUMENT")], Problem.BAD_KEY),
        (404, {"error": 'model "llama9" not found, try pulling it first'}, Problem.UNKNOWN_MODEL),
        (400, said("llama9 is not a valid model ID"), Problem.UNKNOWN_MODEL),
        (400, said("gemma does not support tools"), Problem.UNSUPPORTED),
        (400, [said("User location is not supported for the API use.")], Problem.FORBIDDEN),
        (403, {}, Problem.FORBIDDEN),
        (429, {"message": "Too many tokens processed.", "code": "token_quota_exceeded"}, Problem.BUSY),
        (429, said("Rate limit reached. Upgrade under settings/billing."), Problem.BUSY),
        (429, [said("You exceeded your current quota.", status="RESOURCE_EXHAUSTED")], Problem.BUSY),
        (400, said("Please adjust your prompt.", code="tool_use_failed"), Problem.GARBLED),
        (503, said("The billing service is unavailable."), Problem.DOWN),
        (500, {}, Problem.DOWN),
        (400, said("Too much.", code="context_length_exceeded"), Problem.TOO_LONG),
        (400, said("The input token count exceeds the maximum."), Problem.TOO_LONG),
        (429, said("账户余额不足", code="1113"), Problem.NO_CREDIT),
        (400, said("The server is busy."), Problem.BUSY),
        (403, said("This model requires moderation, and your input was flagged."), Problem.FLAGGED),
        (400, said("Something about this request."), Problem.REJECTED),
        (422, said("Invalid input: 'check my credit card billing page'"), Problem.REJECTED),
    ],
)
def test_an_error_is_known_by_what_the_provider_says(status, body, problem):
    explained = diagnosis.explanation(json.dumps(body).encode(), [], "check my credit card billing page")
    assert diagnosis.problem(status, explained) == problem


def test_an_explanation_holds_no_secret_and_no_words_of_the_request():
    body = said("Bad key hunter2x, or sk-ab12, or ab****yz. Input: 'the door code is 4711'\nSorry.")
    explained = diagnosis.explanation(json.dumps(body).encode(), ["hunter2x"], "Note: the door code is 4711.")
    assert explained == "Bad key [secret], or [secret], or [secret] Input: '…' Sorry."


@pytest.fixture
def chat(world):
    Talk(world.start(at=MONDAY), OWNER).say("/start")
    return Talk(world)


@pytest.mark.parametrize(
    "failure",
    [
        pytest.param(Failure(400, message=f"No credit is left on {API_KEY}."), id="no credit as 400"),
        pytest.param(Raw(json.dumps(said("No credit is left.", code=402))), id="inside a 200"),
        pytest.param(Failure(503, message="No credit is left.", headers={"Retry-After": "900"}), id="outage"),
    ],
)
def test_trouble_at_the_provider_pauses_nothing_and_only_the_operator_sees_its_words(
    world, chat, failure, caplog
):
    card = chat.add("brief me")
    [notice] = [text for _ in range(6) for text in chat.run(card, failure).texts]
    assert (chat.jobs, chat.column("failures")) == (["brief me"], [0])
    [for_owner] = world.telegram.texts(OWNER, "are failing")
    assert ["No credit is left" in text for text in (notice, for_owner, caplog.text)] == [False, True, True]
    assert API_KEY not in for_owner + caplog.text


@pytest.mark.parametrize(("refuses_everything", "failures"), [(True, 0), (False, 2)])
def test_a_refusal_in_unknown_words_counts_against_a_job_only_if_other_requests_get_through(
    world, chat, refuses_everything, failures
):
    card, refusal = chat.add("brief me"), Failure(400, message="Ei käy.")
    world.model.on("Say OK.", refusal if refuses_everything else "OK.")
    for _ in range(2):
        chat.run(card, refusal)
    assert chat.column("failures") == [failures]
    assert len(world.telegram.texts(OWNER, "Ei käy.")) == refuses_everything


def test_the_owner_hears_of_an_outage_that_lasts_though_it_costs_no_run(world, chat):
    down = Failure(503, headers={"Retry-After": "900"})
    for answer, owner_hears in ((down, 0), ("Hi.", 0), (down, 0), (down, 1), (down, 1)):
        chat.say("hello", answer)
        assert len(world.telegram.texts(OWNER, "are failing")) == owner_hears
        world.travel(timedelta(minutes=11))


def test_doctor_gives_the_providers_explanation(world):
    world.model.default = Failure(400, message=f"The key {API_KEY} has no credit.")
    assert "HTTP 400 The key [secret] has no credit." in " ".join(world.cli("doctor").stdout.split())


def test_a_call_that_the_provider_could_not_parse_is_tried_again(chat):
    assert chat.say("hello", Attempts(Failure(400, "tool_use_failed"), "Hi.")).texts == ["Hi."]


@pytest.mark.parametrize("strictness", ["rejects_reasoning", "demands_reasoning"])
def test_history_from_another_provider_breaks_no_chat_and_is_still_known(world, chat, strictness):
    before = "hmm" if strictness == "rejects_reasoning" else ""
    chat.say(
        "my cat is Momo", Reply(calls=[cron("list")], reasoning=before), Reply("Nice.", reasoning=before)
    )
    setattr(world.model, strictness, True)
    turn = chat.say("who is my cat?", Reply(calls=[cron("list")], reasoning="hmm"), "Momo.")
    assert turn.texts == ["Momo."]
    assert "my cat is Momo" in turn.requests[-1].text


def test_a_history_that_is_too_long_is_left_out(chat):
    def small_window(request):
        return Failure(400, "context_length_exceeded") if "a long story" in request.text else "Hi."

    chat.say("a long story", "Indeed.")
    chat.world.model.on("hello", small_window)
    assert chat.say("hello").texts == ["Hi."]


def test_a_step_without_words_goes_back_as_null(chat):
    assert chat.say("hello", cron("list"), "None.").requests[-1].body["messages"][-2]["content"] is None


def test_commentary_is_not_part_of_the_answer(world):
    world.env["OPENAI_API"] = "responses"
    assert Talk(world.start()).say("hello", Reply("Oslo.", commentary="Looking it up.")).texts == ["Oslo."]


def test_a_report_arrives_whole_wherever_it_was_written(chat):
    card, note = chat.add("watch the shop"), call("keep_note", note="12")
    scripts = {
        "In stock!": [Reply("In stock!", [note]), "I have saved a note for the next run."],
        "It costs 12.": [Reply("Let me keep a note.", [note]), "It costs 12."],
        "It costs 11.": [Reply("It costs 11.", [note]), "It costs 11."],
        "It costs 10.\n\nTwo are left.": [Reply("It costs 10.", [note]), "Two are left."],
    }
    assert [chat.run(card, *script).texts for script in scripts.values()] == [[text] for text in scripts]
    assert chat.run(card, "Nothing new.\n\nstay_silent").texts == []


def queue_one_shots(world, chat):
    for number in range(5):
        chat.add(f"errand {number}", "tomorrow at 9am")
    world.env["TURN_TIMEOUT_SECONDS"] = "1.5"


def test_those_who_waited_behind_a_hanging_model_do_not_each_wait_again(world, chat):
    queue_one_shots(world, chat)
    turn = chat.at("2027-03-09T09:00+01:00", Held())
    assert ["Sent as written" in text for text in turn.texts] == [True] * 5
    assert len(turn.requests) <= 2
    assert chat.say("hello", "Hi.").texts == ["Hi."]


def test_one_turn_that_hangs_costs_the_others_nothing(world, chat):
    queue_one_shots(world, chat)
    world.model.on("[Scheduled] errand 0", Held())
    assert chat.at("2027-03-09T09:00+01:00", "Do it now.").texts[1:] == ["Do it now."] * 4
