"""A reading accounts for every word that bears on time, or it asks."""

from datetime import datetime

import pytest
from babel import Locale
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.i18n import ENGLISH
from scheduler.reader import read
from tests.scheduler.reader.test_reader import BERLIN, said, table, words

NOW = datetime(2027, 1, 6, 10, tzinfo=BERLIN)

READ = """
    every 2 hours but not between 10pm and 7am | Every day, every 2 hours from 07:00 to 21:00
    hourly, not before 8am or after 8pm | Every day, every hour from 08:00 to 20:00
    every 3 hours from 9 to 6 except between 12 and 1 | Every day at 09:00, 15:00 and 18:00
    every day at 7am but skip Saturday and Sunday | Weekdays at 07:00
    daily at 7am, never on weekends | Weekdays at 07:00
    daily at 7am but not Saturday or Sunday | Weekdays at 07:00
    daily at 7am, weekends excluded | Weekdays at 07:00
    at 8am except weekends | Weekdays at 08:00
    Mondays at 8am except from April to December | Every Monday in January, February and March at 08:00
    at 8am on alternate days | Every 2 days at 08:00, from Fri 8 Jan
    15.03 at 18:00 | Mon 15 Mar at 18:00
    24.12.27 18:00 | Fri 24 Dec at 18:00
    on 20.11. | Sat 20 Nov at 09:00
    tomorrow 10.10 | Thu 7 Jan at 10:10
    on the 25/12 | Sat 25 Dec at 09:00
    Monday 7h45 | Mon 11 Jan at 07:45
    in two-thirds of an hour | Wed 6 Jan at 10:40
    in 2½ hours | Wed 6 Jan at 12:30
    in a year and a half | Thu 6 Jul 2028 at 09:00
    every day at 7pm from May to September | Every day at 19:00, from Sat 1 May, until Thu 30 Sep
    daily at 7pm through March | Every day at 19:00, until Wed 31 Mar
    daily at 7pm from 5 to 9 May | Every day at 19:00, from Wed 5 May, until Sun 9 May
    Mondays at noon in 2028 | Every Monday at 12:00, from Sat 1 Jan 2028, until Sun 31 Dec 2028
    every first Monday in June | Yearly on the first Monday of June at 09:00
    2 Mondays from now | Mon 18 Jan at 09:00
    ten to noon | Wed 6 Jan at 11:50
    330 p.m. | Wed 6 Jan at 15:30
"""


@pytest.mark.parametrize("sentence", ["remind me {} to oil the loom", "remind me to oil the loom {}"])
@pytest.mark.parametrize(("text", "meaning"), table(READ))
def test_common_qualifier_is_read_and_leaves_the_words_clean(sentence, text, meaning):
    reading = said(sentence.format(text))
    assert (words(reading), reading.message, reading.unused) == (meaning, "oil the loom", ())


ASKED = r"""
    remind me to row at 9am on even days | on even days
    remind me to row weekdays at 7am, skipping school holidays | skipping school holidays
    remind me daily at 8am during Lent to row | during Lent
    remind me to row the week of 6 May | week
    remind me to swim 8 tonight | 8
    /remind tomorrow 3 dentist | 3
    remind me to row every day at 8am, Sundays free | Sundays
    remind me at 11 to stretch, at 1pm to eat | at 1pm
    remind me on Friday\n8am bins\n2pm vet\n6pm choir\nand the rest | 2pm; 6pm
    /remind в събота в 11:00 цветя | събота
    remind me hourly to drink, nothing after 9pm | nothing
    remind me on 14 March about the fete, and a week before too | a week before
    /remind нд 19:00 хор | нд
    /remind ven 19:00 chorale | ven
    /remind jeudi à 19:00 chorale | jeudi
    /remind 毎週 19:00 合唱 | 毎週
    /remind w sobotę 11:00 basen | sobotę
"""


@pytest.mark.parametrize(("text", "unused"), table(ASKED))
def test_words_that_were_passed_over_are_named_in_a_question(text, unused):
    reading = said(text.replace(r"\n", "\n"))
    assert (reading.schedule, reading.unused) == (None, tuple(unused.split("; ")))
    assert reading.unused[0] in words(reading)


THE_TASKS = """
    remind me at 4pm to order 3 crates for bay 7 | order 3 crates for bay 7
    remind me daily at 8am not to skip leg day | not to skip leg day
    remind me on Monday to file the quarterly return | file the quarterly return
    /remind us every Monday at 10 Weekly sync starts | Weekly sync starts
    /remind tomorrow first day of school | first day of school
    /remind tomorrow 10 minute walk | 10 minute walk
    remind me to pay rent for March on Friday | pay rent for March
    remind me to send the meeting minutes tomorrow | send the meeting minutes
    remind me to watch channel 5 tonight | watch channel 5
    remind me to walk 30 minutes on Sunday | walk 30 minutes
    /remind ship v2.11 at 18:00 | ship v2.11
    /remind install Python 3.11 at 18:00 | install Python 3.11
    /remind 18:00 do laundry | do laundry
    remind me daily at 9pm to plan tomorrow | plan tomorrow
    remind me to buy a new one tomorrow | buy a new one
    remind me at 5pm to ring Domingo | ring Domingo
    /remind tomorrow at 9am acheter du pain pour dimanche | acheter du pain pour dimanche
"""


@pytest.mark.parametrize(("text", "message"), table(THE_TASKS))
def test_words_of_the_task_cost_no_question(text, message):
    reading = said(text)
    assert (reading.question, reading.message, reading.is_foreign) == (None, message, False)


REPEATS = ["every day at 7am", "daily at 18:30", "weekdays at noon", "every 2 hours", "mornings at 8"]
OF_A_REPEAT = """
    but not on Tuesdays|but skip Friday|, never on Mondays|except Thursday|except tomorrow|except the 15th
    (not Fridays)|, no Mondays|, Mondays off|without Fridays|but not next week|except in February
    apart from bank holidays|but not on holidays|, skipping holidays|on odd days|on even dates
    during term|in summer|in March|in 2028|this month|until March|until Friday|from February|for 3 weeks
    5 times
    starting next month|every other week|on alternate weeks|if it rains|only in winter|but only on Fridays
    other than the first Monday|but not in the holidays|except for Christmas|in leap years|after 5 March
    unless it snows|in odd weeks|, pausing on Fridays|but stop in March
"""
ONE_SHOTS = ["on Friday at 3pm", "on 12 March at noon", "Monday 9am"]
OF_A_ONE_SHOT = """
    and a week before|and 2 hours before|and the day after|and again at 7pm|or Saturday|in 2029|next year
    and every week after that|in two weeks|plus 20 minutes|and an hour later|after next|, then daily|in May
    of the following month|Tokyo time|and on the 30th|three weeks later|every other week|the week after
"""
SENTENCES = [
    "remind me {0} {1} to row",
    "remind me to row {0} {1}",
    "/remind {0} {1}: row",
    "{0} {1}, remind me to row",
]


def qualified(times, qualifiers):
    listed = [each for line in qualifiers.strip().splitlines() for each in line.strip().split("|")]
    return st.tuples(st.sampled_from(times), st.sampled_from(listed))


@settings(derandomize=True, deadline=None, max_examples=600, database=None)
@given(st.sampled_from(SENTENCES), qualified(REPEATS, OF_A_REPEAT) | qualified(ONE_SHOTS, OF_A_ONE_SHOT))
def test_qualifier_changes_the_schedule_or_brings_a_question(sentence, time):
    plain, changed = said(sentence.format(time[0], "")), said(sentence.format(*time))
    assert plain.schedule
    assert changed.question or changed.schedule != plain.schedule


@pytest.mark.parametrize(
    "code", ["fr", "it", "pl", "tr", "uk", "nl", "ja", "ko", "hi", "ar", "el", "id", "sv"]
)
def test_clock_time_beside_a_foreign_weekday_is_never_todays(code):
    for name in Locale(code).days["format"]["wide"].values():
        reading = said(f"/remind {name} 18:00 xyz")
        assert (reading.schedule, reading.is_foreign) == (None, True), name


def test_best_readings_are_the_choices():
    text = "remind me to row at 7 on even days"
    picked = [said(text, choice.value) for choice in said(text).question.choices]
    assert [(words(each), each.unused) for each in picked] == [
        ("Wed 6 Jan at 19:00", ()),
        ("Thu 7 Jan at 07:00", ()),
    ]
    assert words(said(text, "every 2 days at 7am")) == "Every 2 days at 07:00, from Fri 8 Jan"


def test_answer_to_another_question_does_not_excuse_unused_words():
    assert said("remind me on 3/4 in odd years to row", "3 April").unused == ("odd years",)


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("weekdays at 7am, skipping school holidays", ("skipping school holidays",)),
        ("the 15th day of the 8th lunar month", ("day of", "8th lunar month")),
        ("tomorrow at 9 weather permitting", ("weather permitting",)),
        ("every Monday at 9am, please", ()),
    ],
)
def test_strict_reading_names_every_other_word(text, unused):
    reading = read(text, NOW, BERLIN, strict=True)
    assert (reading.unused, reading.schedule is None) == (unused, bool(unused))


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("at 6:30 tomorrow, leave for the airport", ["Thu 7 Jan 2027 at 06:30"]),
        ("weekdays at 8", ["Weekdays at 20:00"]),
        ("next Friday at noon", ["Fri 8 Jan 2027 at 12:00"]),
        ("today at 6", []),
        ("tomorrow at 6pm", []),
    ],
)
def test_guess_comes_with_its_alternative(text, others):
    assert [ENGLISH.value(other) for other in said(text).others] == others


@pytest.mark.parametrize("text", ["on Friday or Saturday at 5pm", "at 5pm or 6pm", "Monday or Tuesday"])
def test_one_tap_settles_a_choice_of_two(text):
    text = f"remind me {text} to row"
    assert all(said(text, choice.value).schedule for choice in said(text).question.choices)


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("remind me at 5pm London to join the call", ("London",)),
        ("remind me to dial in tomorrow at 9am new york", ("new york",)),
        ("remind me at 6pm Pune to call", ("Pune",)),
        ("remind me to ring Gran on Founders Day at 5", ("on Founders Day",)),
        ("remind me every day at 8 before the 20th to pay", ("before the 20th",)),
        ("remind me monthly by the 20th to pay", ()),
        ("remind me at 5pm to book London", ()),
        ("remind me at 5pm walk Rex", ()),
    ],
)
def test_a_bare_place_a_named_day_or_a_repeats_deadline_is_asked_about(text, unused):
    assert read(text, NOW, BERLIN).unused == unused
