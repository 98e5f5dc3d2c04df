"""Tasks that report only what has changed."""

import pytest

from tests.agent.conftest import cron
from tests.standins.model import Reply, call

SILENCE = call("stay_silent")


def test_ten_checks_and_one_change_make_one_message_and_ten_runs(chat):
    card = chat.add("watch the price")
    sent = [text for n in range(10) for text in chat.run(card, "Now 9 €." if n == 6 else SILENCE).texts]
    assert sent == ["Now 9 €."]
    assert chat.column("status", "runs") == ["silent"] * 6 + ["ok"] + ["silent"] * 3


@pytest.mark.parametrize(
    ("script", "sent"),
    [
        (["The docs say to call stay_silent()."], ["The docs say to call stay_silent()."]),
        (["`stay_silent()`"], []),
        ([Reply("Now 9 €.", [call("keep_note", note="9")]), ""], ["Now 9 €."]),
        ([Reply("Sold out.", [cron("remove")]), ""], ["🏁 #1 watch has ended itself.", "Sold out."]),
    ],
    ids=["quotes the tool", "writes the call", "beside a note", "beside its end"],
)
def test_a_report_is_told_from_silence(chat, script, sent):
    assert chat.run(chat.add("watch"), *script).texts == sent


def test_a_run_sees_its_note_and_last_result_in_a_prompt_that_does_not_grow(chat):
    card = chat.add("read the meter")
    turns = [chat.run(card, call("keep_note", note=f"note {n}"), f"reading {n} " * 400) for n in range(4)]
    last = chat.run(card, SILENCE).requests[0]
    assert "Your note: note 3\nWhat you last sent for this job:\nreading 3" in last.prompt
    assert last.size == turns[1].requests[0].size


def test_a_run_that_fails_leaves_no_note_to_hide_its_news(chat):
    card = chat.add("watch")
    chat.run(card, call("keep_note", note="saw version 2"), 400)
    assert "version 2" not in chat.run(card, "Version 2 is out.").requests[0].prompt


def test_new_instructions_start_from_a_clean_sheet(chat):
    card = chat.add("watch the price")
    chat.run(card, "Now 9 €.")
    chat.say("watch the stock instead", cron("update", job_id=1, message="watch the stock"))
    assert "9 €" not in chat.run(card, "3 left.").requests[0].prompt


def test_only_a_jobs_latest_result_enters_the_conversation(chat):
    card = chat.add("list the news")
    chat.run(card, "1. Rain")
    chat.run(card, "1. Tides 2. Comets")
    [request] = chat.say("more on the second", "Icy.").requests
    assert "Comets" in request.text
    assert "Rain" not in request.text
