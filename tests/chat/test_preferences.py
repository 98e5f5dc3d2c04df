"""/settings, and which language a chat is spoken to in."""

import pytest

from tests.standins.telegram import ADMIN, GROUP, USERNAME
from tests.talk import MONDAY, Talk, rule

SETTINGS = f"/settings@{USERNAME}"


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


def test_the_language_is_the_apps_until_one_is_chosen(me):
    for code, name in (("pt-br", "Português"), ("zh-hans", "中文"), ("fr", "English")):
        me.telegram.user(7, language_code=code)
        page = me.say("/settings")
        assert name in page.text
    me.tap(page, "🌐")
    me.tap(page, "Deutsch")
    me.telegram.user(7, language_code="ru")
    assert "Deutsch" in me.say("/settings").text


def test_a_group_keeps_the_language_of_whoever_set_it_up_until_an_admin_chooses(me):
    group = Talk(me.world, GROUP)
    me.telegram.user(ADMIN, language_code="en")
    me.telegram.user(2, language_code="es")
    group.say(SETTINGS, user=ADMIN)
    page = group.say(SETTINGS, user=2)
    assert "Language: English" in page.text
    assert (
        group.toast(page, data="language:es", user=2)
        == "Only an admin of this group can change its settings."
    )
    group.tap(page, "🌐", user=ADMIN)
    group.tap(page, "Español", user=ADMIN)
    assert "Español" in page.text


def test_the_twelve_hour_clock_is_one_tap_away(me):
    page = me.say("/settings")
    me.tap(page, "12-hour")
    assert "Clock: 6:30 pm" in page.text
    assert rule(me.say("/remind daily at 19:00 read")) == "Every day at 7:00 pm, Berlin time."


def test_the_zone_is_set_from_the_settings_too(me):
    me.tap(me.say("/settings"), "Time zone")
    me.say("Tokyo")
    assert "Time zone: Asia/Tokyo" in me.say("/settings").text


def test_the_menu_is_registered_in_each_language(me):
    me.world.until(lambda: me.telegram.commands.keys() == {"default", "zh", "ru", "es", "de", "pt"})
