"""Ann is in Tokyo, Bob in Berlin with the standup, and Cy in Los Angeles."""

from tests.chat.standups.team import ANN, BOB, CY, headings
from tests.rig import on_both_databases
from tests.standins.telegram import USERNAME

OWN_TIME = "weekdays at 9:30 in each member's own time, digest at 20:00"
SUNDAY_NOON = "2027-01-03T12:00+01:00"
SUNDAY_NIGHT = "2027-01-03T22:00+01:00"  # Monday 09:30 has passed in the earliest zone, but not in Tokyo
TOKYO_MORNING = "2027-01-04T09:30+09:00"


def spread(team, words=OWN_TIME, at=SUNDAY_NOON):
    team.set_up(words, at=at)
    team.hears("/timezone Asia/Tokyo", chat=ANN)
    team.hears("/timezone America/Los_Angeles", chat=CY)


def asked(messages):
    return [message.mentions for message in messages]


@on_both_databases
def test_each_is_asked_in_their_own_morning_and_one_digest_follows(team):
    spread(team)
    assert team.at("2027-01-04T09:29+09:00") == []
    assert "Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30" in team.card.text
    [tokyo] = team.at(TOKYO_MORNING)
    assert tokyo.mentions == [ANN] and tokyo.text.endswith("by 20:00, Berlin time.")
    team.answer(ANN, "from Tokyo", to=tokyo)
    assert asked(team.at("09:30")) == [[BOB]]
    assert asked(team.at("11:00")) == [[BOB]]
    [los_angeles] = team.at("2027-01-04T09:30-08:00")
    team.answer(CY, "from LA", to=los_angeles)
    assert team.at("19:30") == []
    assert headings(team.at("20:00")) == ["Standup for Mon 4 Jan: 2 of 3 answered"]


def test_mornings_follow_each_zones_own_clock_change(team):
    spread(team, at="2027-03-14T12:00+01:00")  # America has just moved its clocks, and Europe has not
    assert asked(team.at("2027-03-15T16:29Z")) == [[ANN, BOB]]
    assert asked(team.at("2027-03-15T16:30Z")) == [[CY]]
    assert asked(team.at("2027-03-29T07:29Z"))[-1] == [ANN]
    assert asked(team.at("2027-03-29T07:30Z")) == [[BOB]]


def test_a_digest_time_before_the_last_morning_means_the_next_day(team):
    spread(team, "weekdays at 9:30 in their own time, digest at 10:00")
    assert "Digest at 10:00 the next day, Berlin time." in team.command("").text
    assert team.at("2027-01-04T09:30-08:00")[0].text.endswith("by 10:00 on Tue 5 Jan, Berlin time.")
    assert headings(team.at("2027-01-05T09:30+09:00")) == ["Standup for Tue 5 Jan"]
    [questions] = team.hears("/start standup-1", chat=CY)  # Cy has not had Tuesday's yet
    assert questions.text.startswith("Standup for Mon 4 Jan in Team")
    assert "Standup for Mon 4 Jan: nobody answered" in headings(team.at("2027-01-05T10:00+01:00"))


def test_switching_modes_neither_loses_a_day_nor_doubles_it(team):
    spread(team, "weekdays at 9:30", at=SUNDAY_NIGHT)
    for label in ("Each in their own time", "Same time for all", "Each in their own time"):
        team.tap(team.card, label)
        assert "Next: Mon 4 Jan 09:30, Tue 5 Jan 09:30, Wed 6 Jan 09:30" in team.card.text
    assert asked(team.at(TOKYO_MORNING)) == [[ANN]]

    team.tap(team.card, "Same time for all")
    assert "Next: Tue 5 Jan 09:30" in team.card.text
    assert asked(team.at("09:30")) == [[BOB]]  # Monday ends as it began
    assert team.tap(team.card, "Start now").startswith("Today's round has been started already.")
    assert len(team.world.sql("SELECT * FROM rounds")) == 1


def test_until_someone_is_asked_tomorrows_round_can_still_be_changed(team):
    spread(team)
    team.at(SUNDAY_NIGHT)
    for words, shown in [
        ("pause", "Paused."),
        ("resume", "Next: Mon 4 Jan 09:30"),
        ("no standup tomorrow", "Next: Tue 5 Jan 09:30"),
        ("cancel day off tomorrow", "Next: Mon 4 Jan 09:30"),
        ("weekdays at 10", "Next: Mon 4 Jan 10:00, Tue"),
        ("questions Mood?", "1. Mood?"),
    ]:
        assert shown in team.command(words).text, words
    assert team.at(TOKYO_MORNING) == []
    [prompt] = team.at("2027-01-04T10:00+09:00")
    assert prompt.text.startswith("Standup for Mon 4 Jan\nAnn\n1. Mood?")


def test_a_day_skipped_through_jobs_stays_skipped(team):
    spread(team)
    team.tap(team.hears(f"/jobs@{USERNAME} 1")[0], "Skip next")
    team.at(SUNDAY_NIGHT)
    assert "Next: Tue 5 Jan 09:30" in team.command("questions Mood?").text
    assert team.at(TOKYO_MORNING) == []


def test_start_now_asks_everybody_once(team):
    spread(team, at="2027-01-04T00:30+01:00")
    assert team.command("start").mentions == [ANN, BOB, CY]
    assert headings(team.at("09:30")) == ["Standup for Mon 4 Jan: nobody answered"]


def test_skip_today_means_the_speakers_today(team):
    spread(team, at="2027-01-05T01:00+01:00")
    assert team.command("skip", user=CY).text == "Cy skips Mon 4 Jan."
    assert team.command("skip", user=ANN).text == "Ann skips Tue 5 Jan."


def test_with_nobody_in_yet_the_group_is_asked_at_its_own_time(team):
    team.set_up(OWN_TIME, members=(), at=SUNDAY_NIGHT)
    assert asked(team.at("09:30")) == [[]]
    team.join(ANN, BOB)
    assert asked(team.at("09:32")) == [[ANN, BOB]]  # latecomers share one prompt


def test_a_round_slept_through_is_missed_and_blames_nobody(team):
    spread(team)
    team.at(SUNDAY_NIGHT)
    assert team.at("20:01") == []
    assert team.runs == [("missed", "Its window had passed")]


def test_a_day_when_everybody_is_away_is_not_called_missed(team):
    team.set_up(OWN_TIME, members=[BOB], at=SUNDAY_NOON).command("away until Wednesday", user=BOB)
    assert team.at("09:30") == team.at("20:00") == []
    assert team.runs == [("skipped", "Everybody was away")]


def test_the_last_round_of_a_schedule_that_ends_is_still_held(team):
    spread(team, "weekdays at 9:30 until 4 Jan in their own time")
    assert asked(team.at(TOKYO_MORNING)) == [[ANN]]


def test_a_round_on_the_day_of_setting_up_is_recorded_as_a_run(team):
    team.set_up(OWN_TIME, members=[BOB])
    assert team.at("09:30")[-1].mentions == [BOB]
    assert team.runs == [("ok", "Standup for Mon 4 Jan")]
