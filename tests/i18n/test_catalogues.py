"""Every sentence has its translations. `python -m scripts.catalogues` says what is left to do."""

import ast
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.i18n import Locale
from bot.i18n.wording import TRANSLATED
from bot.views import guide
from scheduler import reader
from scripts import catalogues


@pytest.fixture(scope="module")
def sentences():
    return catalogues.sentences()


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing_or_stale_or_has_other_placeholders(language, sentences):
    assert [*catalogues.faults(language, sentences)] == []


def test_no_sentence_is_put_together_where_no_catalogue_can_see_it():
    built = [
        f"{file}:{call.lineno}"
        for file, call, forms in catalogues.marked_calls()
        if any(isinstance(form, ast.JoinedStr | ast.BinOp) for form in forms)
        or any(isinstance(form, ast.IfExp) and isinstance(form.body, ast.Constant) for form in forms)
    ]
    assert built == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_examples_that_help_gives_mean_the_same_in_each_language(language):
    def meant(example, locale):
        reading = reader.read(
            locale.tr(example), datetime(2027, 1, 4, 9, tzinfo=UTC), ZoneInfo("Europe/Berlin")
        )
        return reading.is_request, reading.schedule, reading.language == locale.language

    for example in guide.REMINDERS:
        assert meant(example, Locale(language)) == meant(example, Locale())
