import pytest

from tests.chat.standups.team import ANN, BOB, CY, headings, texts
from tests.rig import on_both_databases
from tests.standins.telegram import GROUP, USERNAME


@on_both_databases
def test_a_round_with_a_restart_at_every_point_says_each_thing_once(team):
    team.topic = 15
    team.in_round()
    assert team.prompt.text == (
        "Standup for Mon 4 Jan\nAnn, Bob, Cy\n"
        "1. What did you finish?\n2. What is next?\n3. What is in your way?\n"
        "Reply to this message by 11:30, Berlin time."
    )
    assert team.prompt.mentions == [ANN, BOB, CY]
    first = team.answer(ANN, "shipped the exprot")
    team.telegram.until(lambda: first.reactions == ["👍"], "a reaction")
    assert team.at("10:59") == []
    team.telegram.edit(first, "shipped the export")
    team.answer(ANN, "and <b> & *stars*")

    [nudge] = team.at("11:00")
    assert nudge.text == "Bob, Cy: the digest goes out in 30 min. Reply to this message to answer."
    assert nudge.mentions == [BOB, CY]
    assert team.at("11:01") == []
    team.answer(BOB, "stuck", to=nudge)

    [digest] = team.at("11:30")
    assert digest.text == (
        "Standup for Mon 4 Jan: 2 of 3 answered\n\n"
        "Ann\nshipped the export\nand <b> & *stars*\n\nBob\nstuck\n\nNo answer: Cy"
    )
    assert digest.mentions == []
    assert team.at("11:31") == []
    team.answer(CY, "late")
    team.telegram.edit(first, "shipped it all")
    team.world.settle()
    assert digest.text == (
        "Standup for Mon 4 Jan: 3 of 3 answered\n\n"
        "Ann\nshipped it all\nand <b> & *stars*\n\nBob\nstuck\n\nCy\nlate"
    )
    assert team.sent == [team.card, team.prompt, nudge, digest]
    assert {message.topic for message in team.sent} == {15}


def test_the_digest_comes_early_once_nobody_is_missing(team):
    team.in_round()
    team.answer(ANN, "done")
    assert team.tap(team.prompt, "Skip today", user=BOB) == "Bob skips Mon 4 Jan."
    assert team.digests == []
    team.telegram.leave(team.chat, CY)
    team.world.settle()

    assert texts(team.digests) == ["Standup for Mon 4 Jan: 1 of 1 answered\n\nAnn\ndone\n\nAway: Bob"]
    assert [prompt.mentions for prompt in team.at("2027-01-05T09:30+01:00")] == [[ANN, BOB]]


def test_a_killed_bot_loses_no_answer_and_repeats_nothing(team):
    team.in_round().world.stop()
    process = team.world.spawn()
    team.answer(ANN, "before the crash")
    team.telegram.say(team.chat, "during the crash", user=BOB, reply_to=team.prompt)
    process.crash()
    team.telegram.say(team.chat, "while it was down", user=CY, reply_to=team.prompt)

    team.world.start().settle()
    assert texts(team.sent[2:]) == [
        "Standup for Mon 4 Jan: 3 of 3 answered\n\n"
        "Ann\nbefore the crash\n\nBob\nduring the crash\n\nCy\nwhile it was down"
    ]


def test_answering_joins_and_an_empty_roster_waits_for_the_window(team):
    team.in_round(members=())
    team.answer(ANN, "first")
    assert team.card.text.endswith("In (1): Ann") and team.digests == []
    assert headings(team.at("11:30")) == ["Standup for Mon 4 Jan: 1 of 1 answered"]


@pytest.mark.parametrize(
    ("window", "too_early", "due", "left"),
    [("20 min", "09:44", "09:45", "in 5 min"), ("2 min", "09:31:00", "09:31:30", " s. Reply")],
    ids=["20 minutes", "2 minutes"],
)
def test_a_short_window_is_nudged_with_a_quarter_left(team, window, too_early, due, left):
    team.set_up().command(f"window {window}")
    team.at("09:30")
    assert team.at(too_early) == []
    [nudge] = team.at(due)
    assert left in nudge.text


def test_someone_off_until_monday_is_not_pinged_and_comes_back_unaided(team):
    team.in_round(members=(ANN, BOB))
    team.answer(BOB, "Off until Monday.")
    assert team.sent[-1].text == "Bob is away, and will be asked again from Mon 11 Jan."
    assert [nudge.mentions for nudge in team.at("11:00")] == [[ANN]]
    assert texts(team.at("11:30")) == [
        "Standup for Mon 4 Jan: nobody answered\n\nAway: Bob\n\nNo answer: Ann"
    ]
    assert team.at("2027-01-08T09:30+01:00")[-1].mentions == [ANN]
    assert team.at("2027-01-11T09:30+01:00")[-1].mentions == [ANN, BOB]


def test_a_skip_or_an_absence_can_be_undone(team):
    team.in_round()
    team.answer(ANN, "skip")
    team.tap(team.prompt, "Away", user=BOB)
    team.answer(BOB, "26 March", to=team.sent[-1])
    assert team.card.text.endswith("In (3): Ann (back Tue 5 Jan), Bob (back Fri 26 Mar), Cy")
    team.tap(team.card, "Join", user=ANN)
    team.command("back", user=BOB)
    assert [nudge.mentions for nudge in team.at("11:00")] == [[ANN, BOB, CY]]


def test_an_answer_that_only_looks_like_an_excuse_is_kept(team):
    team.in_round()
    answers = [
        "Out until 3pm",
        "off until the build is fixed",
        "Away until Monday, but the export is done",
        "skip the flaky test, then release",
        "No standup tomorrow",  # which only an admin can decide
        "pause",
    ]
    for text in answers:
        team.answer(ANN, text)
    [digest] = team.at("11:30")
    assert "\nAnn\n" + "\n".join(answers) + "\n\nNo answer: Bob, Cy" in digest.text
    assert len(team.sent) == 3 and team.card.text.endswith("your way?\nIn (3): Ann, Bob, Cy")


def test_a_day_off_has_no_round_and_the_next_day_does(team):
    team.set_up(at="2027-03-25T12:00+01:00").command("no standup on 26 March")
    assert team.at("2027-03-26T09:30+01:00") == []
    assert team.command("start").text.startswith("Today is a day off.")
    assert headings(team.at("2027-03-29T09:30+02:00")) == ["Standup for Mon 29 Mar"]
    assert team.runs == [("skipped", "A day off"), ("ok", "Standup for Mon 29 Mar")]


def test_days_are_those_of_the_standups_zone(team):
    team.set_up("weekdays at 20:00 New York time", at="2027-11-05T12:00-04:00")
    evenings = ["05T20:00-04:00", "06T20:00-04:00", "07T20:00-05:00", "08T20:00-05:00"]
    prompts = [[m for m in team.at(f"2027-11-{evening}") if m.mentions] for evening in evenings]
    assert list(map(headings, prompts)) == [["Standup for Fri 5 Nov"], [], [], ["Standup for Mon 8 Nov"]]


def test_a_tokyo_morning_is_titled_with_tokyos_date(team):
    team.set_up("every day at 08:00 Tokyo time", at="2027-03-08T12:00Z")
    assert headings(team.at("2027-03-08T23:00Z")) == ["Standup for Tue 9 Mar"]


def test_start_now_takes_the_place_of_todays_round(team):
    team.set_up()
    assert team.command("start now").mentions == [ANN, BOB, CY]
    assert "Next: Tue 5 Jan 09:30" in team.card.text
    assert team.tap(team.card, "Start now").startswith("Today's round has been started already.")
    assert team.at("09:29") == []
    assert headings(team.at("10:01")) == ["Standup for Mon 4 Jan: nobody answered"]
    assert team.at("10:02") == []


def test_downtime_past_the_window_is_recorded_as_missed(team):
    team.set_up()
    assert team.at("11:31") == []
    assert team.runs == [("missed", "Its window had passed")]
    # Back within a later day's window, and past its nudge: only that day is asked about, once.
    assert headings(team.at("2027-01-07T11:10+01:00")) == ["Standup for Thu 7 Jan"]


def test_a_pause_lets_the_open_round_finish(team):
    team.in_round().command("pause")
    team.answer(ANN, "still counts")
    assert headings(team.at("11:30")) == ["Standup for Mon 4 Jan: 1 of 3 answered"]
    assert team.at("2027-01-05T09:30+01:00") == []


@pytest.mark.parametrize("words", ["delete", "no standup today"])
def test_a_round_that_is_called_off_before_any_answer_ends_quietly(team, words):
    team.in_round().command(words)
    assert team.at("11:30") == []
    assert texts(team.hears("hello?", user=ANN, reply_to=team.prompt)) == ["That round is over."]
    assert team.runs == [("skipped", "Called off")]


@on_both_databases
def test_forget_erases_a_round_in_progress(team):
    team.in_round().answer(ANN, "a secret")
    team.tap(team.hears(f"/forget@{USERNAME}")[0], "Erase everything")
    assert team.tap(team.prompt, "Skip today", user=BOB) == "That round is over."
    assert team.at("11:30") == []
    for table in ("standups", "members", "rounds", "answers", "jobs"):
        assert team.world.sql(f"SELECT * FROM {table}") == []


@on_both_databases
def test_a_round_follows_its_group_to_a_supergroup(team):
    team.chat = GROUP
    team.in_round().answer(ANN, "before")
    team.chat = team.telegram.upgrade(GROUP)
    [nudge] = team.at("11:00")
    assert nudge.mentions == [BOB, CY]
    team.answer(BOB, "after", to=nudge)
    assert texts(team.at("11:30")) == [
        "Standup for Mon 4 Jan: 2 of 3 answered\n\nAnn\nbefore\n\nBob\nafter\n\nNo answer: Cy"
    ]


def test_a_voice_note_is_an_answer_acknowledged_only_by_a_reaction(team_with_model):
    team = team_with_model.in_round()
    note = team.telegram.voice(team.chat, "spoken words", user=ANN, reply_to=team.prompt)
    team.telegram.until(lambda: note.reactions == ["👍"], "a reaction")
    team.answer(BOB, "typed words")
    assert team.sent == [team.card, team.prompt] and team.world.model.requests == []
    assert "Ann\nspoken words" in team.at("11:30")[0].text


def test_what_cannot_be_an_answer_is_refused_in_words(team):
    team.in_round()
    team.telegram.voice(team.chat, "spoken words", user=ANN, reply_to=team.prompt)
    assert "Please type it" in team.telegram.wait(team.chat, after=team.prompt).text
    short = team.answer(ANN, "short")
    for _ in range(3):
        team.answer(ANN, "x" * 4000)
    team.telegram.edit(short, "y" * 4001)
    team.world.settle()
    assert texts(team.sent[3:]) == ["That was not kept: one answer may have 12,000 characters in all."] * 2


def test_an_absence_that_is_still_to_come_leaves_the_days_before_it_alone(team):
    team.set_up(members=(ANN, BOB))
    assert team.command("away from 6 Jan until 7 Jan", user=BOB).text == "Bob skips Wed 6 Jan to Thu 7 Jan."
    assert team.command("skip tomorrow", user=ANN).text == "Ann skips Tue 5 Jan."
    team.join(BOB)
    assert team.card.text.endswith("Ann (skips Tue 5 Jan), Bob (skips Wed 6 Jan to Thu 7 Jan)")
    asked = [team.at(f"2027-01-0{day}T09:30+01:00")[-1].mentions for day in (4, 5, 6, 7, 8)]
    assert asked == [[ANN, BOB], [BOB], [ANN], [ANN], [ANN, BOB]]


def test_back_calls_off_an_absence_that_is_still_to_come(team):
    team.set_up(members=(ANN,)).command("away on Tuesday", user=ANN)
    team.command("back", user=ANN)
    assert team.at("2027-01-05T09:30+01:00")[-1].mentions == [ANN]


def test_a_reply_to_ones_own_answer_adds_to_it_and_other_talk_does_not(team):
    team.telegram.privacy_mode = False
    team.in_round()
    first = team.answer(ANN, "working on A")
    second = team.answer(ANN, "blocked on C", to=first)
    team.telegram.edit(second, "blocked on B")
    team.answer(BOB, "nice", to=first)
    team.answer(BOB, "remind me at 10 to eat", to=team.telegram.say(team.chat, "lunch?", user=BOB))
    [digest] = team.at("11:30")
    assert digest.text.endswith("Ann\nworking on A\nblocked on B\n\nNo answer: Bob, Cy")
    assert len(team.sent) == 3


def test_an_edited_excuse_counts_as_it_now_reads(team):
    team.in_round()
    team.telegram.edit(team.answer(ANN, "skip"), "did X after all")
    team.telegram.edit(team.answer(BOB, "off until Wednesday"), "off until Friday")
    [digest] = team.at("11:30")
    assert "Ann\ndid X after all\n\nAway: Bob" in digest.text
    assert "Bob (back Fri 8 Jan)" in team.card.text


def test_a_silent_members_reply_to_the_digest_becomes_their_answer_with_a_tap(team):
    team.in_round().answer(ANN, "did X")
    [digest] = team.at("11:30")
    assert team.hears("thanks all", user=ANN, reply_to=digest) == []
    [offer] = team.hears("sorry, late: did Z", user=BOB, reply_to=digest)
    assert "did Z" not in digest.text
    team.tap(offer, "Add it", user=BOB)
    assert "Bob\nsorry, late: did Z" in digest.text


def test_a_longer_window_counts_at_once_and_a_shorter_one_from_the_next_round(team):
    team.in_round().command("window 4 hours")
    assert team.at("11:30") == []
    assert "This round's digest stays at 13:30." in team.command("window 1 hour").text
    assert headings(team.at("13:30")) == ["Standup for Mon 4 Jan: nobody answered"]
