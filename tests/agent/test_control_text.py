"""No thought or unparsed call reaches a chat, and no word of a real answer is lost."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.agent.control_text import Cleaner, without_silence


def cleaned(text, is_cut_off=False):
    return Cleaner().clean(text, ["cron", "keep_note", "stay_silent"], is_cut_off=is_cut_off)


@pytest.mark.parametrize(
    "text",
    [
        "<thought>Compare first.</thought>It is 12.",
        "<THINK>\nhmm\n</THINK>\n\nIt is 12.",
        "<think> Let me see. </think> It is 12.",
        "<think>a stray ` here</think>It is 12.",
        "<think>one</think><think>two</think>It is 12.",
        "so it is twelve. </think>\n\nIt is 12.",
        "so it is twelve\n</think>\nIt is 12.",
        "应该是十二。</think>It is 12.",
        "It is 12.\n<thinking>Was that right?",
        "<|channel|>analysis<|message|>hmm<|end|><|channel|>final<|message|>It is 12.<|return|>",
        'It is 12.\n<tool_call>{"name": "keep_note"',
        'It is 12.\nkeep_note(note="12")',
        "[THINK]Compare first.[/THINK]It is 12.",
        "◁think▷Compare first.◁/think▷It is 12.",
        "<seed:think>Compare first.</seed:think>It is 12.",
        "<|channel>thought\nCompare first.\n<channel|>It is 12.<end_of_turn>",
        "<|begin_of_thought|>Compare.<|end_of_thought|>It is <|begin_of_box|>12<|end_of_box|>.",
        "It is 12.\n<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>keep_note",
        'It is 12.\n<minimax:tool_call>\n<invoke name="keep_note">',
        'It is 12.\n<|tool_call|>[{"name": "keep_note"}]',
        'It is 12.\n```tool_code\nprint(keep_note(note="12"))\n```',
    ],
)
def test_only_the_answer_is_left(text):
    assert cleaned(text) == "It is 12."


@pytest.mark.parametrize(
    "text",
    [
        "Drop the `<think>` part. Then parse the rest.",
        "Cut at `</think>`. Keep what follows.",
        "Such models open with <think> and then reason.",
        "The reasoning ends at </think> and the answer follows.",
        "Look for </think>\nThen split there.",
        "The last tag is </think>",
        "It writes <think>its steps</think> Then it answers.",
        "<think> and </think> enclose the reasoning.",
        "<think> is a tag that some models write.",
        "It looks like this:\n<think>\nsteps\n</think>\nThen comes the answer.",
        "```\n<think>steps</think>\n<tool_call>{}\n```\nThat is the raw form.",
        "模型用</think>结束推理，用<think>开始。",
        "<tool_call> is how Qwen marks a call.",
        '{"name": "resize", "parameters": {"width": 3}}',
        '```json\n{"name": "resize", "parameters": {"width": 3}}\n```',
        "[Think](https://example.org/think) is a magazine.",
        "[thought] Maybe tomorrow.",
    ],
)
def test_talk_about_control_text_is_kept_whole(text):
    assert cleaned(text) == text


def test_a_thought_that_was_cut_off_is_not_an_answer():
    assert cleaned("<think> let me see whether", is_cut_off=True) == ""


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("stay_silent", ""),
        ("**stay_silent()**", ""),
        ("<stay_silent/>", ""),
        ('```json\n{"name": "stay_silent", "arguments": {}}\n```', ""),
        ("Nothing new.\n\n`stay_silent`", "Nothing new."),
        ("Nothing new. [stay_silent]", "Nothing new."),
        ("stay_silent\nNothing new.", "Nothing new."),
    ],
)
def test_silence_that_was_written_is_recognised(text, rest):
    assert without_silence(text) == (rest, True)


@pytest.mark.parametrize(
    "text",
    [
        '<tool_call>{"name": "stay_silent", "arguments": {}}</tool_call>',
        '```json\n{"name": "stay_silent", "arguments": {"note": "12"}}\n```',
        'stay_silent(note="Still 12")',
        "```tool_code\nprint(stay_silent())\n```",
    ],
)
def test_an_unparsed_call_for_silence_is_still_silence(text):
    assert without_silence(cleaned(text)) == ("", True)


def test_a_report_may_name_the_tool():
    report = "Release 2 fixes stay_silent for one-shots."
    assert without_silence(report) == (report, False)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(["<think>", "</think>", "`", "```", "\n", " ", ".", ":", "a", "B"])).map("".join)
)
def test_cleaning_only_ever_removes(text):
    remaining = iter(text)
    assert all(character in remaining for character in cleaned(text))
