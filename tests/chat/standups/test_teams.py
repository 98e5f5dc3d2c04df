"""Several check-ins, admins acting for members, part-timers, plans, blockers and stats."""

import pytest

from tests.chat.standups.team import ANN, BOB, CY, MONDAY_MORNING, headings, texts
from tests.rig import on_both_databases
from tests.standins.model import call
from tests.standins.refusals import Refusal

ADMIN, DI = 1, 14
NO_RIGHTS = "Bad Request: not enough rights to send text messages to the chat"


def morning(day):
    return f"2027-01-{day:02}T09:30+01:00"


def test_a_retro_has_its_own_questions_roster_and_digest(team):
    team.set_up()
    retro = team.command("new Retro: Mondays at 16:00")
    assert retro.text.startswith("👥 #2 Retro\nEvery Monday at 16:00") and "1. What went well?" in retro.text
    team.tap(retro, "Join", user=BOB)
    assert "Digest 1 h later, at 17:00" in team.command("retro window 1 hour").text
    assert "Digest 2 h later" in team.card.text
    team.at("09:30")
    team.prompt = team.at("16:00")[-1]
    assert team.prompt.mentions == [BOB]
    team.answer(BOB, "a good week")
    assert team.digests[-1].text == "Retro for Mon 4 Jan: 1 of 1 answered\n\nBob\na good week"


def test_among_several_a_name_or_a_reply_picks_one_and_an_absence_holds_for_all(team):
    team.set_up("new Mood: Fridays at 12", members=[ANN])
    retro = team.command("new Retro: Fridays at 16:00")
    team.tap(retro, "Join", user=ANN)
    assert team.command("pause").text.startswith("Which one? There are Mood and Retro.")
    assert "already" in team.command("new retro: Mondays at 9").text
    team.command("away until Wednesday", user=ANN)
    assert all(card.text.endswith("Ann (back Wed 6 Jan)") for card in (team.card, retro))
    assert "Paused." in team.command("pause", reply_to=retro).text
    assert "Paused." not in team.card.text


def test_the_agent_adds_a_check_in_beside_the_standup(team_with_model):
    team = team_with_model.set_up()
    before = team.card.text
    team.world.tool(team.chat, "standup", action="schedule", name="Retro", value="Fridays at 16:00")
    assert team.telegram.to(team.chat, "#2 Retro") and team.card.text == before


def test_a_model_that_forgets_the_retros_name_does_not_move_the_standup(team_with_model):
    team = team_with_model.set_up()
    team.world.model.on("a retro", call("standup", action="schedule", value="Fridays at 16:00"), "Hm.")
    team.hears("/ask also add a retro on Fridays at 16:00")

    assert "Give `name`" in team.world.model.tool_result("a retro")
    assert "Weekdays at 09:30" in team.card.text


def test_a_new_check_in_keeps_its_name_through_a_question(team):
    del team.world.env["DEFAULT_TIMEZONE"]
    team.world.start(at=MONDAY_MORNING)
    question = team.command("new Retro: Fridays at 16:00")
    assert team.hears("Tokyo", reply_to=question)[-1].text.startswith(
        "👥 #1 Retro\nEvery Friday at 16:00, Tokyo"
    )


@pytest.mark.parametrize("words", ["Fridays at 16:00", "questions Mood?", "digest 12:00", "own time"])
def test_any_replacement_can_be_undone(team, words):
    before = team.set_up().card.text
    card = team.command(words)
    assert card.text != before
    assert team.tap(card, "Undo", user=ANN).startswith("Only an admin")
    team.tap(card, "Undo")
    assert card.text == before


def test_an_admins_own_day_off_is_not_the_teams(team):
    team.set_up(members=(ADMIN, BOB)).command("off tomorrow")
    assert team.at(morning(5))[-1].mentions == [BOB]


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("off tomorrow", "skips Tue 5 Jan"),
        ("OOO until Friday", "back Fri 8 Jan"),
        ("away 15-19 March", "skips Mon 15 Mar to Fri 19 Mar"),
    ],
)
def test_an_absence_in_reply_to_the_prompt_is_no_answer(team, words, shown):
    team.in_round().answer(ANN, words)
    assert f"Ann ({shown})" in team.card.text and team.world.sql("SELECT * FROM answers") == []


def test_a_bystander_is_not_enrolled_and_a_remark_costs_no_model_call(team_with_model):
    team = team_with_model.in_round(members=[ANN])
    team.answer(DI, "good luck everyone!")
    team.answer(ANN, "did X")
    asked = len(team.world.model.requests)
    assert team.hears("nice work", user=DI, reply_to=team.digests[0]) == []
    assert len(team.world.model.requests) == asked
    assert team.at(morning(5))[-1].mentions == [ANN]


def test_admins_add_excuse_and_remove_and_members_cannot(team):
    team.set_up(members=(ANN, BOB))
    said = team.telegram.say(team.chat, "hello", user=CY)
    for words in ("add", "remove Bob", "excuse Bob until Friday"):
        assert team.command(words, user=ANN, reply_to=said).text.startswith("Only an admin")
    assert team.command("add", reply_to=said).text == "Cy is in."
    assert team.command("add @nobody").text.startswith("I can't tell who @nobody is.")
    team.command("excuse bob until Friday")
    team.command("remove Ann")
    assert team.card.text.endswith("In (2): Bob (back Fri 8 Jan), Cy")


@pytest.mark.parametrize("days", ["Tuesday and Thursday", "tue, thu", "Tuesdays and Thursdays"])
def test_a_part_timer_is_asked_only_on_their_days(team, days):
    team.set_up(members=(ANN, BOB))
    assert team.command(f"my days {days}", user=BOB).text == "Bob will be asked on Tuesday and Thursday."
    assert team.at("09:30")[-1].mentions == [ANN]
    digest, prompt = team.at(morning(5))
    assert "Bob" not in digest.text and prompt.mentions == [ANN, BOB]
    team.command("my days every day", user=BOB)
    assert team.card.text.endswith("In (2): Ann, Bob")


def test_someone_silent_for_weeks_is_told_once_and_comes_back_by_answering(team):
    team.set_up("Mondays at 9:30", members=(ANN, BOB))
    for day in (4, 11, 18, 25):
        team.prompt = team.at(morning(day))[-1]
        assert team.prompt.mentions == [ANN, BOB]
        team.answer(ANN, "here")
    _, told, team.prompt = team.at("2027-02-01T09:30+01:00")
    assert told.mentions == [BOB] and "tap Join" in told.text and team.prompt.mentions == [ANN]
    team.answer(BOB, "sorry")
    assert team.at("2027-02-08T09:30+01:00")[-1].mentions == [ANN, BOB]


def test_public_holidays_can_be_days_off(team):
    team.set_up()
    assert "I don't know" in team.command("holidays Atlantis").text
    assert "Next: Mon 11 Jan" in team.command("праздники Россия").text
    assert "Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Wed 6 Jan" in team.command("holidays Germany").text
    assert "Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Thu 7 Jan" in team.command("holidays de-by").text
    team.at(morning(5))
    assert headings(team.at(morning(6))) == ["Standup for Tue 5 Jan: nobody answered"]


@on_both_databases
def test_a_plan_comes_back_once_and_a_blocker_until_it_is_cleared(team):
    team.in_round(members=[ANN])
    team.answer(ANN, "1. the export\n2. the import\n3. keys from @ops")
    [team.prompt] = team.at(morning(5))
    assert "Last plan of Ann: the import\n⛔ Ann, since Mon 4 Jan: keys from ops\n" in team.prompt.text
    team.answer(ANN, "meetings")
    assert team.digests[-1].text.endswith("Still blocked:\n⛔ Ann, since Mon 4 Jan: keys from ops")
    [team.prompt] = team.at(morning(6))
    assert "Last plan" not in team.prompt.text
    team.tap(team.prompt, "Unblocked", user=ANN)
    team.answer(ANN, "more meetings")
    assert team.digests[-1].text.endswith("more meetings")


def test_a_blocker_that_is_edited_away_does_not_come_back(team):
    team.in_round(members=[ANN])
    team.telegram.edit(team.answer(ANN, "Blocked by my boss"), "all fine")
    assert "boss" not in team.at(morning(5))[-1].text


@on_both_databases
def test_stats_and_the_weekly_summary_count_answers_and_leave_out_days_away(team):
    team.set_up("Monday and Tuesday at 9:30").command("weekly summary")
    team.command("off tomorrow", user=CY)
    [team.prompt] = team.at("09:30")
    team.answer(ANN, "Blocker: no keys")
    _, team.prompt = team.at(morning(5))
    team.answer(ANN, "waiting")
    team.answer(BOB, "done")
    counted = (
        "\nAnswered: 3 of 5\nCy: 0 of 1\nBob: 1 of 2\nAnn: 2 of 2\n\n"
        "Still blocked:\n⛔ Ann, since Mon 4 Jan: no keys"
    )
    assert team.sent[-1].text == "Standup: 2 rounds since Mon 4 Jan" + counted
    assert team.command("stats", user=BOB).text == "Standup: 2 rounds since Tue 8 Dec 2026" + counted


@on_both_databases
def test_a_member_can_be_asked_and_nudged_in_private_one_question_at_a_time(team):
    team.set_up(members=(ANN, BOB))
    assert team.command("private", user=ANN).text.startswith("I can't write to you first.")
    team.hears("/start", chat=ANN)
    team.command("private", user=ANN)
    [team.prompt] = team.at("09:30")
    assert team.prompt.mentions == [BOB]
    assert team.telegram.to(ANN)[-1].text.endswith("1/3 What did you finish?")
    assert texts(team.hears("the export", chat=ANN)) == ["2/3 What is next?"]
    team.answer(BOB, "fine")

    assert team.at("11:00") == []
    assert team.telegram.to(ANN)[-1].text.endswith("The digest goes out in 30 min.\n2/3 What is next?")
    team.hears("the import", chat=ANN)
    assert team.hears("keys", chat=ANN) == []
    assert "Ann\n1. the export\n2. the import\n3. keys" in team.digests[0].text
    team.at(morning(5))
    assert "Last plan of Ann: the import\n⛔ Ann" in team.telegram.to(ANN)[-1].text


@on_both_databases
def test_two_check_ins_that_ask_at_once_in_private_are_answered_one_after_the_other(team):
    team.set_up(members=[ANN]).hears("/start", chat=ANN)
    team.tap(team.command("new Mood: Mondays at 9:30"), "Join", user=ANN)
    team.command("private", user=ANN)
    team.at("09:30")

    assert team.hears("off tomorrow", chat=ANN)[-1].text.endswith("1/2 How do you feel, from 1 to 5?")
    for answer in ("4", "more sleep", "the export", "the import", "no"):
        team.hears(answer, chat=ANN)

    mood, standup = team.digests
    assert mood.text.endswith("1. 4\n2. more sleep")
    assert standup.text.endswith("1. the export\n2. the import\n3. no")


def test_whoever_blocks_the_bot_is_asked_in_the_group_again(team):
    team.set_up(members=[ANN]).hears("/start", chat=ANN)
    team.command("private", user=ANN)
    team.telegram.block(ANN)
    assert team.at("09:30")[-1].mentions == [ANN]


def test_a_round_whose_prompt_could_not_be_posted_is_missed_and_blames_nobody(team):
    team.set_up()
    muted = team.telegram.fail("sendMessage", Refusal(400, NO_RIGHTS), times=None)
    assert team.at("09:30") == []
    team.at("12:00")
    muted.lift()
    team.hears("/jobs")
    assert team.at("12:01") == [] and team.digests == []
    assert not any(message.mentions for message in team.sent)
    assert [status for status, _ in team.runs] == ["missed"]


@pytest.mark.parametrize(("words", "shown"), [("delete", "🗑 Removed #1"), ("Fridays at 10", "In (3)")])
def test_a_check_in_whose_schedule_is_damaged_can_be_mended_or_deleted(team, words, shown):
    team.set_up().world.sql("UPDATE jobs SET schedule = 'nonsense' WHERE number = 1")
    assert "can't read" in team.at("09:30")[0].text
    assert shown in team.command(words).text


def test_a_private_answer_that_comes_after_something_else_is_one_tap_from_the_digest(team):
    team.set_up(members=(ANN, BOB)).hears("/start", chat=ANN)
    team.command("private", user=ANN)
    team.at("09:30")
    team.hears("/today", chat=ANN)
    offer = team.hears("the export", chat=ANN)[0]
    assert offer.text == "Is that your answer?"
    team.tap(offer, "Add it")
    assert team.telegram.to(ANN)[-1].text == "2/3 What is next?"
    team.at("11:30")
    assert "1. the export" in team.digests[0].text
    assert "Is that your answer?" not in texts(team.hears("the import", chat=ANN))
