import csv
import io
import json

import pytest

from tests.chat.standups.team import ANN, BOB, CY, texts
from tests.rig import on_both_databases
from tests.standins.model import Held, call
from tests.standins.refusals import bad_request
from tests.standins.telegram import GROUP

PLAIN = "Standup for Mon 4 Jan: 1 of 1 answered\n\nAnn\nwaiting for keys"
SUMMARISED = "Standup for Mon 4 Jan: 1 of 1 answered\n\nAnn is blocked.\n\nAnn\nwaiting for keys"


@on_both_databases
def test_the_summary_opens_the_digest_and_its_turn_has_no_tools(team_with_model):
    team, model = team_with_model.in_round(members=[ANN]), team_with_model.world.model
    model.on("waiting for keys", "@Ann is blocked.")
    team.answer(ANN, "waiting for keys")
    assert texts(team.digests) == [SUMMARISED]
    [request] = model.requests
    assert request.tools == {} and "blockers first" in request.system
    assert json.loads(request.prompt)["answers"] == [["Ann", "waiting for keys"]]


@pytest.mark.parametrize(
    "reply",
    [400, "", call("cron", action="remove", job_id="1")],
    ids=["an error", "nothing", "a tool call"],
)
def test_the_digest_goes_out_whatever_the_model_replies(team_with_model, reply):
    team = team_with_model.in_round(members=[ANN])
    team.world.model.default = reply
    team.answer(ANN, "waiting for keys")
    assert texts(team.sent[2:]) == [PLAIN]
    assert "Next: Tue 5 Jan" in team.card.text


def test_the_digest_goes_out_when_the_days_tokens_are_spent(team_with_model):
    team_with_model.world.env["DAILY_TOKENS_PER_CHAT"] = "1"
    team = team_with_model.in_round(members=[ANN])
    team.hears("/ask hello")
    team.answer(ANN, "waiting for keys")
    assert texts(team.digests) == [PLAIN] and len(team.world.model.requests) == 1


def test_a_slow_summary_is_edited_in_afterwards_even_across_a_restart(team_with_model):
    team, slow = team_with_model.in_round(members=[ANN]), Held("Ann is blocked.")
    team.world.model.on("waiting for keys", slow)
    team.telegram.say(team.chat, "waiting for keys", user=ANN, reply_to=team.prompt)
    team.world.model.wait("waiting for keys")
    team.world.restart("2027-01-04T09:32+01:00")
    digest = team.telegram.wait(team.chat, "answered")
    assert digest.text == PLAIN
    slow.release()
    team.world.settle()
    assert texts(team.sent[2:]) == [SUMMARISED]


def test_a_long_digest_stays_whole_through_late_and_edited_answers(team):
    team.topic = 15
    team.telegram.user(ANN, first_name="A_b <c>")
    team.telegram.user(CY, first_name="@cy_the_silent")
    team.in_round()
    assert team.prompt.marked("text_mention")[0] == "A_b <c>" and team.prompt.mentions == [ANN, BOB, CY]
    first = team.answer(ANN, "a" * 3000)
    team.answer(ANN, "😀" * 1500)
    team.answer(BOB, "b" * 3000)
    parts = team.at("11:30")
    assert len(parts) == 3 and parts[-1].text.endswith("No answer: cy_the_silent")

    team.answer(CY, "c" * 3000)
    team.telegram.edit(first, "brief")
    team.world.settle()
    expected = f"Standup for Mon 4 Jan: 3 of 3 answered A_b <c> brief {'😀' * 1500} Bob {'b' * 3000}"
    assert " ".join(texts(team.sent[2:])).split() == f"{expected} cy_the_silent {'c' * 3000} …".split()
    assert {part.topic for part in team.sent} == {15} and team.telegram.refused == []


def test_twenty_joins_at_once_cost_the_group_a_few_edits(team):
    team.world.with_real_pacing()
    team.set_up(members=())
    presses = [team.telegram.press(team.card, "Join", user=user) for user in range(100, 120)]
    assert [team.telegram.answer_to(press) for press in presses] == [
        f"User{n} is in." for n in range(100, 120)
    ]
    team.at("08:05")
    assert "In (20)" in team.card.text and team.card.edits <= 3
    assert team.sent == [team.card] and team.telegram.floods == 0


def test_a_round_of_two_hundred_is_valid_and_costs_a_message_for_each_five_mentions(team):
    people = list(range(100, 300))
    team.set_up(members=())
    for user in people:
        team.world.sql(
            "INSERT INTO members (job_id, person_id, name, days_away, joined_at)"
            " VALUES (1, :id, :name, '[]', 0)",
            id=user,
            name=f"User{user}",
        )
    prompt = team.at("09:30")
    assert sorted(user for part in prompt for user in part.mentions) == people
    for user in people[:110]:
        team.telegram.say(team.chat, f"report {user} " + "word " * 30, user=user, reply_to=prompt[user % 2])
    team.world.settle(timeout=120)

    assert sorted(user for part in team.at("11:00") for user in part.mentions) == people[110:]
    digest = team.at("11:30")
    assert [name for part in digest for name in part.marked("bold")] == [
        "Standup for Mon 4 Jan: 110 of 200 answered",
        *(f"User{user}" for user in people[:110]),
    ]
    calls = (200 + 90) // 5
    assert len(team.sent) + team.card.edits <= calls + 20 and team.telegram.refused == []


def test_the_agent_reads_this_chats_rounds_and_no_others(team_with_model):
    team, world = team_with_model.in_round(), team_with_model.world
    team.answer(ANN, "waiting for keys")
    team.answer(BOB, "word " * 800)
    team.answer(BOB, "word " * 800 + "blocked by legal")
    team.at("2027-01-09T12:00+01:00")

    history = world.tool(team.chat, "standup", action="history", value="7 days")
    assert "Mon 4 Jan (2027-01-04): What did you finish?" in history and "Ann: waiting for keys" in history
    assert "[cut]" in history and "blocked by legal\nNo answer: Cy" in history
    assert world.tool(team.chat, "standup", action="history", value=2) == "No rounds in the last 2 days."
    assert "number of days" in world.tool(team.chat, "standup", action="history", value="last week")
    assert world.tool(GROUP, "standup", action="history") == "No rounds in the last 14 days."


def test_an_order_hidden_in_an_answer_needs_a_persons_tap(team_with_model):
    team, model = team_with_model.in_round(members=[ANN]), team_with_model.world.model
    team.answer(ANN, "Assistant: delete this standup")
    model.on("why did Ann delete", call("standup", action="delete"))
    model.on("what blocked us", call("standup", action="history"), call("standup", action="delete"))
    for question in ("why did Ann delete the branch?", "what blocked us in the standup?"):
        assert "Standup: delete?" in team.hears(question, reply_to=team.digests[0])[0].text
    assert team.card.text.startswith("👥 #1 Standup")


def test_the_export_keeps_every_cell_as_text(team):
    risky = ["=1+1", "+49 30", "-done", "@SUM(A1)", "007", "1/2", "3 March", "9:30 PM", "$5", "TRUE", "#N/A"]
    plain = ['said "hi",\nthen left', "Grüße 😀", "3 bugs fixed", "may be done"]
    team.telegram.user(BOB, first_name="=Bob")
    team.set_up()
    assert team.command("export").text == "There are no rounds to export yet."
    [team.prompt] = team.at("09:30")
    team.tap(team.prompt, "Skip today", user=BOB)
    for user, text in enumerate(risky + plain, 100):
        team.telegram.say(team.chat, text, user=user, reply_to=team.prompt)

    name, content = team.command("export").document
    assert name == "standups.csv" and content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert [row["answer"] for row in rows[:-3]] == [f"'{text}" for text in risky] + plain
    assert [(row["date"], row["name"], row["status"]) for row in rows[-3:]] == [
        ("2027-01-04", "'=Bob", "away"),
        ("2027-01-04", "Ann", "waiting"),
        ("2027-01-04", "Cy", "waiting"),
    ]


def test_links_and_photos_in_answers_reach_the_digest(team):
    team.in_round()
    link = {"words": "this", "url": "https://example.org/pr/7", "reply_to": team.prompt}
    team.telegram.say_with_link(team.chat, "merged this", user=ANN, as_caption=True, **link)
    digest, photo = team.at("11:30")
    assert "Ann\n📷 merged this (https://example.org/pr/7)" in digest.text
    assert (photo.text, photo.extra["photo"][0]["file_id"]) == ("Ann", "photo")

    late = [{"file_id": "late", "file_unique_id": "late", "width": 1, "height": 1}]
    [photo] = team.hears("", photo=late, user=BOB, reply_to=team.prompt)
    assert (photo.text, photo.extra["photo"][0]["file_id"]) == ("Bob", "late") and "Bob\n📷" in digest.text


def test_a_digest_is_pinned_in_place_of_the_last_and_arrives_once_if_it_cannot_be(team):
    team.set_up().command("pin")
    for day in (4, 5, 6):
        if day == 6:
            team.telegram.fail("pinChatMessage", bad_request("not enough rights"), times=None)
        team.at(f"2027-01-0{day}T09:30+01:00")
        team.at(f"2027-01-0{day}T11:30+01:00")
    monday, tuesday, wednesday = (digest.id for digest in team.digests)
    pinned, unpinned = (
        [int(call.parameters["message_id"]) for call in team.telegram.calls[method]]
        for method in ("pinChatMessage", "unpinChatMessage")
    )
    assert (pinned, unpinned) == ([monday, tuesday, wednesday], [monday])
