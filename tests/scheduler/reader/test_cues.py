import pytest

from scheduler.reader import cues
from scheduler.reader.cues import Cue


@pytest.mark.parametrize("language", cues.languages())
def test_every_language_supplies_every_cue(language):
    assert set(cues.table(language)) == set(Cue)


@pytest.mark.parametrize(
    ("text", "cue", "is_it"),
    [
        ("OK, it’s all done, thanks!", Cue.DONE, True),
        ("✅", Cue.DONE, True),
        ("done?", Cue.DONE, False),
        ("not done", Cue.DONE, False),
        ("abandoned", Cue.DONE, False),
        ("Perfect, thank you so much", Cue.THANKS, True),
        ("thanks, and remind me at 5", Cue.THANKS, False),
        ("no thanks", Cue.DISMISSAL, True),
        ("ok", Cue.YES, True),
        ("ok " * 2000, Cue.YES, False),
    ],
)
def test_a_short_utterance_is_known_only_when_it_stands_alone(text, cue, is_it):
    assert cues.is_only(text, cue) == is_it


def test_an_order_is_known_by_how_the_sentence_opens():
    assert cues.opens("Sorry, could you please stop that?", Cue.REMOVE)
    assert cues.opens("no more of these", Cue.PAUSE, Cue.REMOVE)
    assert not cues.opens("Why did the trains stop?", Cue.REMOVE)
    assert not cues.opens("stopwatch prices", Cue.REMOVE)


def test_content_words_leave_out_the_glue():
    assert cues.content_words("Remind me to water the ferns at 9:00") == {"water", "ferns", "9"}


def test_a_language_without_spaces_is_matched_beside_english(monkeypatch):
    tables = {"en": cues.table("en"), "xx": {Cue.ASIDE: "请|吧", Cue.PAUSE: "暂停", Cue.GLUE: "提醒我"}}
    monkeypatch.setattr(cues, "languages", lambda: list(tables))
    monkeypatch.setattr(cues, "table", tables.get)
    assert cues.opens("请暂停浇花", Cue.PAUSE)
    assert cues.is_only("暂停吧。", Cue.PAUSE)
    assert cues.opens("pause it", Cue.PAUSE)
    assert cues.content_words("提醒我浇花") == {"浇", "花"}
