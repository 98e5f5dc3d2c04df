"""One engine serves very different languages from tables alone."""

import ast
import subprocess
import sys
from datetime import datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.i18n import ENGLISH
from scheduler import reader
from scheduler.reader import read
from scheduler.reader.language import Language
from scheduler.reader.parsing.tokens import Spelling
from scheduler.reader.word_classes import WordClasses
from tests.scheduler.reader.test_reader import BERLIN, table, words

NOW = datetime(2027, 1, 6, 10, tzinfo=BERLIN)

SENTENCES = """
    erinnere mich morgen um 6:30 an die Fähre | de | Thu 7 Jan at 06:30 | die Fähre
    Kannst du mich am 5. März um 18 Uhr an den Chor erinnern? | de | Fri 5 Mar at 18:00 | den Chor
    напомни мне в пятницу в 6:30 полить цветы | ru | Fri 8 Jan at 06:30 | полить цветы
    Каждую пятницу напомни полить цветы | ru | Every Friday at 09:00 | полить цветы
    明天下午三点提醒我给花浇水 | zh | Thu 7 Jan at 15:00 | 给花浇水
    提醒我明天１８：３０给花浇水。 | zh | Thu 7 Jan at 18:30 | 给花浇水
    提醒我给花明天十一点浇水 | zh | Thu 7 Jan at 11:00 | 给花浇水
    /remind 18:00 买生日蛋糕 | zh | Wed 6 Jan at 18:00 | 买生日蛋糕
    /remind tomorrow at 9am полить цветы в саду | en | Thu 7 Jan at 09:00 | полить цветы в саду
"""


@pytest.mark.parametrize("hint", [None, "en", "ru"])
@pytest.mark.parametrize(("text", "code", "meaning", "message"), table(SENTENCES))
def test_sentence_is_read_in_its_own_language(text, code, meaning, message, hint):
    reading = read(text, NOW, BERLIN, language=hint)
    assert (reading.language, words(reading), reading.message, reading.is_request) == (
        code,
        meaning,
        message,
        True,
    )


def test_hint_breaks_a_tie():
    readings = [read("3/4", NOW, BERLIN, language=hint) for hint in ("de-AT", "en", "fr", None)]
    assert [words(each) for each in readings] == ["Sat 3 Apr at 09:00", *["Which do you mean?"] * 3]


def test_opening_that_needs_its_verb_is_no_request_without_it():
    assert not read("kannst du mich morgen abholen", NOW, BERLIN).is_request


def test_unused_words_are_found_from_the_tables():
    assert read("напомни в позапрошлый четверг полить", NOW, BERLIN).unused == ("позапрошлый",)


def test_pattern_that_names_an_unknown_kind_is_an_error():
    with pytest.raises(LookupError, match="<weekdy>"):
        Language("xx", ({"time": {"<weekdy>": True}},), WordClasses(), Spelling()).grammar  # noqa: B018


def test_engine_imports_no_language():
    for path in Path(reader.__file__).parent.rglob("*.py"):
        imported = [
            n.module for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.ImportFrom)
        ]
        assert "languages" in path.parts or not any("languages." in name for name in imported), path


def test_english_sentence_loads_no_other_tables_and_no_locale_data():
    program = """
import sys, datetime, zoneinfo
from scheduler.reader import read
read("remind me to ring Zoë at 5pm", datetime.datetime.now(datetime.UTC), zoneinfo.ZoneInfo("UTC"))
print(*(name for name in sys.modules if name.endswith(".grammar") or name == "babel"))
"""
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert loaded.split() == ["scheduler.reader.languages.en.grammar"]


def test_a_choice_shows_the_default_time_that_it_would_store():
    zone = ZoneInfo("Europe/Berlin")
    now = datetime(2027, 1, 4, 12, tzinfo=zone)
    asked = read("напомни через день полить цветы", now, zone, default_time=time(7)).question
    assert "07:00" in ENGLISH.tr(asked.choices[-1].label)
