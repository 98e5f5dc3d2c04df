from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from scheduler.reader.cues import Cue
from scheduler.reader.orders import Period, new_words, read_order

BERLIN = ZoneInfo("Europe/Berlin")
MONDAY = datetime(2027, 1, 4, 10, tzinfo=BERLIN)


def until(day, hour=0):
    return Period(until=datetime(2027, 1, day, hour, tzinfo=BERLIN))


def days(first, last=None):
    return Period(tuple(date(2027, 1, day) for day in range(first, (last or first) + 1)))


@pytest.mark.parametrize(
    ("text", "verb", "period", "names", "spared"),
    [
        ("Pause until Thursday.", Cue.PAUSE, until(7), (), ()),
        ("please pause it till 5pm", Cue.PAUSE, until(4, 17), (), ()),
        ("pause until Friday at 3pm", Cue.PAUSE, until(8, 15), (), ()),
        ("mute for 2 hours", Cue.PAUSE, until(4, 12), (), ()),
        ("pause for a week", Cue.PAUSE, until(11), (), ()),
        ("pause until February", Cue.PAUSE, Period(until=datetime(2027, 2, 1, tzinfo=BERLIN)), (), ()),
        ("pause the gym and the piano next week", Cue.PAUSE, days(11, 17), ("gym", "piano"), ()),
        ("pause everything but my pills until the 20th", Cue.PAUSE, until(20), (), ("pills",)),
        ("skip Friday", Cue.SKIP, days(8), (), ()),
        ("skip the next one", Cue.SKIP, None, (), ()),
        ("don't remind me tomorrow", Cue.REMOVE, days(5), (), ()),
        ("delete the gym ones", Cue.REMOVE, None, ("gym",), ()),
        ("delete reminder 3", Cue.REMOVE, None, ("3",), ()),
        ("remove #3 and #5", Cue.REMOVE, None, ("3", "5"), ()),
    ],
)
def test_an_order_is_a_verb_a_period_and_names(text, verb, period, names, spared):
    order = read_order(text, MONDAY, BERLIN)
    assert (order.verb, order.period, order.names, order.spared) == (verb, period, names, spared)


@pytest.mark.parametrize(
    "text", ["when does it stop", "the bus stop is at the corner", "cancel my reminder at 5"]
)
def test_other_sentences_are_no_orders(text):
    assert read_order(text, MONDAY, BERLIN) is None


def test_new_words_keep_their_spelling():
    assert new_words("Rename it to: Call Åsa at the café") == "Call Åsa at the café"
    assert new_words("call Åsa") is None
