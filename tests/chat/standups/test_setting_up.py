import re

from tests.chat.standups.team import ANN, BOB, MONDAY_MORNING, headings, texts
from tests.rig import ROOT
from tests.standins.telegram import USERNAME

UNREAD = "I couldn't read that, so nothing was changed."


def test_one_command_makes_a_card_that_shows_who_is_in(team):
    team.set_up(members=(ANN, BOB))
    assert team.tap(team.card, "Leave", user=BOB) == "Bob is out."
    assert team.sent == [team.card]
    assert team.card.text == (
        "👥 #1 Standup\n"
        "Weekdays at 09:30, Berlin time. Digest 2 h later, at 11:30.\n"
        "Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Wed 6 Jan 09:30\n"
        "1. What did you finish?\n2. What is next?\n3. What is in your way?\n"
        "In (1): Ann"
    )
    assert "👥 #1 Standup\nWeekdays at 09:30" in team.hears(f"/jobs@{USERNAME}")[0].text


def test_each_setting_changes_by_command(team):
    team.set_up()
    for words, shown in [
        ("window 90 min", "Digest 1 h 30 min later, at 11:00."),
        ("DIGEST  at 12:15", "Digest 2 h 45 min later, at 12:15."),
        ("10am", "Weekdays at 10:00, Berlin time."),
        ("questions\r\n1. Done?\r\n2) Stuck?", "\n1. Done?\n2. Stuck?\nIn"),
        ("no standup on 26 March", "No standup on Fri 26 Mar."),
        ("no standup from 4 Jan to 5 Jan", "Next: Wed 6 Jan 10:00, Thu 7 Jan 10:00, Fri 8 Jan 10:00\n"),
        ("cancel day off today and 26 March", "Thu 7 Jan 10:00\nNo standup on Tue 5 Jan.\n"),
        ("no standup next week", "No standup on Tue 5 Jan, Mon 11 Jan, Tue 12 Jan"),
        ("pause", "\nPaused.\n"),
        ("resume", "\nNext: Mon 4 Jan 10:00"),
        ("tue and thu at 11", "Every Tuesday and Thursday at 11:00, Berlin time."),
        ("run the standup every Friday at 9 Tokyo time", "Every Friday at 09:00, Tokyo time."),
        ("delete", "Removed #1 Standup"),
        ("", "There is no standup here."),
    ]:
        assert shown in team.command(words).text, words


def test_bad_input_is_explained_and_changes_nothing(team):
    team.set_up()
    before = team.card.text
    for words, explanation in [
        ("blah", UNREAD),
        ("quetions what do you do every day at 5?", UNREAD),
        ("every 2 hours", "A standup runs at most once a day."),
        ("window 3 days", "from 1 minute to 24 hours"),
        ("window soon", "from 1 minute to 24 hours"),
        ("digest whenever", "I couldn't read that time."),
        ("questions " + "Why? | " * 11, "Give 1 to 10 questions"),
        ("no standup on 3/4", "I couldn't read that as a day"),
        ("no standup on Fridays", "I couldn't read that as a day"),
        ("no standup from 1 March to 1 June", "at most 60 days"),
        ("cancel day off Friday", "Fri 8 Jan is not a day off."),
        ("away until today", "Name the day that you are back"),
    ]:
        assert explanation in team.command(words).text, words
    assert team.command("").text == before


def test_buttons_ask_for_what_they_need(team):
    team.set_up()
    for label, reply, shown in [
        ("Questions", "Done?\nStuck?", "2. Stuck?"),
        ("Window", "45 min", "at 10:15."),
        ("Schedule", "Mondays at 11", "Every Monday at 11:00"),
    ]:
        team.tap(team.card, label)
        assert shown in team.hears(reply, reply_to=team.sent[-1])[0].text

    card = team.card
    team.tap(card, "Delete")
    assert card.text == "🗑 Removed #1 Standup"
    team.tap(card, "Undo")
    assert "In (3): Ann, Bob, Cy" in team.command("").text


def test_only_admins_arrange_and_an_anonymous_one_is_never_a_member(team):
    team.set_up(members=[ANN])
    assert team.command("pause", user=ANN).text == "Only an admin of this group can change the standup."
    assert team.tap(team.card, "Delete", user=ANN) == "Only an admin of this group can change the standup."
    assert team.tap(team.card, "Export", user=ANN) == "Only an admin of this group can export standups."
    assert team.command("help", user=ANN).text.startswith("Try one of these:")

    assert "Digest 1 h later" in team.command("window 1 hour", anonymous=True).text
    [prompt] = team.at("09:30")
    for text in (f"/standup@{USERNAME} join", "All well", "skip"):
        assert "anonymously" in team.hears(text, reply_to=prompt, anonymous=True)[0].text
    assert team.command("").text.endswith("In (1): Ann")
    assert team.hears("/standup weekdays at 9", chat=BOB)[0].text.startswith("Standups are for groups.")


def test_a_check_in_is_named_with_no_colon_and_before_or_after_an_order(team):
    team.set_up()

    retro = team.command("new sprint retro every other Friday 4pm")
    assert retro.text.startswith("👥 #2 Sprint retro\nEvery other Friday at 16:00")
    assert team.command("new Fridays at 4pm").text.startswith("Give it a name")

    team.command("pause sprint retro")
    assert "Paused" in retro.text
    assert "Paused" not in team.card.text


def test_a_member_can_be_away_from_another_topic_or_from_their_private_chat(team):
    team.topic = 7
    team.set_up()
    team.topic = None
    assert team.command("off tomorrow", user=BOB).text == "Bob skips Tue 5 Jan."

    [which] = team.hears("/standup away until Friday", chat=ANN)
    team.tap(which, "Team")
    assert "Ann (back Fri 8 Jan)" in team.card.text


def test_with_no_zone_known_it_asks_and_carries_on(team):
    del team.world.env["DEFAULT_TIMEZONE"]
    team.world.start(at=MONDAY_MORNING)
    question = team.command("weekdays at 9:30 in their own time")
    card = team.hears("Tokyo", reply_to=question)[-1]
    assert "Weekdays at 09:30, in each member's own time. Digest at 18:00, Tokyo time." in card.text


def test_each_topic_has_its_own_standup(team):
    team.topic = 15
    team.set_up(members=[ANN])
    team.topic = None
    team.card = team.command("set up a daily standup at 9:30")
    team.join(BOB)

    assert {prompt.topic: prompt.mentions for prompt in team.at("09:30")} == {15: [ANN], None: [BOB]}
    team.answer(ANN, "in the topic", to=next(m for m in team.sent if m.mentions == [ANN]))
    assert [(digest.topic, digest.text) for digest in team.digests] == [
        (15, "Standup for Mon 4 Jan: 1 of 1 answered\n\nAnn\nin the topic")
    ]


def test_changes_made_through_jobs_reach_the_card_and_the_round(team):
    team.set_up()
    [page] = team.hears(f"/jobs@{USERNAME} 1")
    team.tap(page, "Skip next")
    assert "Next: Tue 5 Jan 09:30" in team.card.text
    team.tap(page, "Pause")
    assert "Paused." in team.card.text and "Resume" in team.card.buttons

    team.tap(page, "Run now")
    team.tap(page, "Run now")
    prompt, refusal = team.sent[-2:]
    assert refusal.text.startswith("Today's round has been started already.")
    team.answer(ANN, "just in time", to=prompt)
    team.tap(page, "Delete")
    assert headings(team.digests) == ["Standup for Mon 4 Jan: 1 of 3 answered"]
    assert team.card.text == "🗑 Removed #1 Standup"


def test_the_agent_sets_it_up_with_the_speakers_rights(team_with_model):
    team, world = team_with_model, team_with_model.world.start(at=MONDAY_MORNING)
    refused = world.tool(team.chat, "standup", user=ANN, action="schedule", value="weekdays at 9:30")
    assert "Only an admin" in refused

    for user, action, value in [
        (None, "schedule", "weekdays at 9:30"),
        (None, "apart", ""),
        (None, "off", "26 March and 29 March"),
        (None, "on", "29 March"),
        (ANN, "away", "for 2 weeks"),
        (ANN, "show", ""),
    ]:
        world.tool(team.chat, "standup", user=user, action=action, value=value)
    card = texts(team.telegram.to(team.chat, "#1 Standup"))[-1]
    assert "in each member's own time" in card and "No standup on Fri 26 Mar.\n" in card
    assert card.endswith("In (1): Ann (back Mon 18 Jan)")


def test_every_command_in_the_guide_works(team):
    team.world.start(at=MONDAY_MORNING)
    commands = re.findall(r"`/standup ?([^`]*)`", (ROOT / "docs/standups.md").read_text())
    refused = team.command("pause").text
    assert refused.startswith("There is no standup here") and len(commands) > 15
    team.hears("/start", chat=1)
    for words in commands:
        answer, *_ = team.hears("/standup " + words.replace(r"\|", "|"))
        is_done = (
            re.match(r"👥 #[12]|🗑 Removed|Standup(:| for)|User1 (is|skips|will|has) ", answer.text)
            or answer.document
        )
        assert is_done, (words, answer)


def test_a_change_touches_only_what_it_names_and_jobs_shows_it(team):
    team.set_up(members=())
    [question] = team.hears("/standup questions")
    assert team.hears("never mind", reply_to=question)[0].text == "OK, nothing was changed."
    assert "Every day at 09:30" in team.command("every day").text
    team.command("no standup today")
    [page] = team.hears("/jobs 1")
    assert "Next: Tue 5 Jan 09:30, Wed 6 Jan 09:30, Thu 7 Jan 09:30" in page.text
    assert team.tap(page, "Skip next").startswith("A day off comes first.")


def test_a_reply_to_the_card_or_an_edit_of_the_command_changes_the_time(team):
    team.set_up()
    assert team.hears("10am", user=BOB, reply_to=team.card)[0].text.startswith("Only an admin")
    assert "Weekdays at 10:00" in team.hears("10am", reply_to=team.card)[0].text
    command = team.telegram.say(team.chat, f"/standup@{USERNAME} weekdays at 11")
    team.telegram.edit(command, f"/standup@{USERNAME} weekdays at 11:30")
    assert team.at("11:00") == []
    assert headings(team.at("11:30")) == ["Standup for Mon 4 Jan"]


def test_an_edited_day_off_is_not_added_to_the_first(team):
    team.set_up()
    command = team.telegram.say(team.chat, f"/standup@{USERNAME} no standup on 26 March")
    team.telegram.edit(command, f"/standup@{USERNAME} no standup on 25 March")
    team.telegram.wait(team.chat, "That edit changed nothing.")
    assert "No standup on Fri 26 Mar." in team.command("").text


def test_a_reply_to_the_card_needs_no_command(team):
    team.set_up()

    assert team.hears("I'm off tomorrow", user=BOB, reply_to=team.card)[0].text == "Bob skips Tue 5 Jan."
    assert team.hears("thanks", user=BOB, reply_to=team.card) == []
    team.hears("pause?", reply_to=team.card)
    assert "Paused" not in team.card.text
    team.hears("pause", reply_to=team.card)
    assert "Paused" in team.card.text


def test_a_member_who_is_not_understood_is_shown_examples(team):
    team.set_up()
    assert team.command("I never work Fridays", user=BOB).text.startswith("I couldn't read that")
    assert team.command("Fridays at 10", user=BOB).text.startswith("Only an admin")
