"""With every sentence blotted out by its catalogue, any English that is left has bypassed it."""

import re
from gettext import NullTranslations

import pytest

from bot.views.guide import MENU
from tests.standins.telegram import ADMIN, GROUP, USERNAME
from tests.talk import MONDAY, Talk

NOT_ENGLISH = re.compile(r"Europe/Berlin|[/@]\w+|[A-Z_]{2,}|\w+://\S+|English|Español|Deutsch|Português")


class Blotted(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "░", message)

    def ngettext(self, one, many, count):
        return self.gettext(many)


@pytest.fixture
def me(world, monkeypatch):
    monkeypatch.setattr("bot.i18n.locale.translations", lambda language: Blotted())
    world.without_model().start(at=MONDAY)
    for person in (7, ADMIN):
        world.telegram.user(person, language_code="zh", first_name="梅")
    return Talk(world)


def tap_through(talk, message, **how):
    """Returns the toasts, and each page that a button led to."""
    seen = []
    for data in [each["callback_data"] for each in message.keys if "callback_data" in each]:
        if not data.startswith("language"):
            seen += [talk.toast(message, data=data, **how) or "", message.text, *message.buttons]
    return seen


def assert_no_english(talk, seen):
    sent = [text for message in talk.telegram.to(talk.chat) for text in (message.text, *message.buttons)]
    assert sum("░" in text for text in sent) > 10
    assert {text for text in (*seen, *sent) if re.search("[A-Za-z]{2}", NOT_ENGLISH.sub("", text))} == set()


def test_a_day_of_reminders(me):
    card = me.say("/remind every other Friday at 5 浇花 until I do it")
    seen = tap_through(me, me.say("/remind 护照"))
    for words in ("at 11am 药", "on 3/4 房租", "today at 06:24 茶", "tomorrow\n9am 银行\n2pm 牙医"):
        me.say(f"/remind {words}")
    for words in ("10am", "pause until 20 March", "skip"):
        me.say(words, reply_to=card)
    seen += tap_through(me, me.at("4 12:30")[-1])
    for command in ("today", "jobs", "jobs 1", "settings"):
        seen += tap_through(me, me.say(f"/{command}"))
    for command in ("start", "jobs 99", "unknown", *MENU):
        me.say_all(f"/{command}")
    assert_no_english(me, seen)


def test_a_standup_from_set_up_to_digest(me):
    group = Talk(me.world, GROUP)
    command = f"/standup@{USERNAME}"
    card = group.say(f"{command} weekdays at 11:00", user=ADMIN)
    group.say_all(f"{command} join", user=ADMIN)
    group.say_all(f"{command} away until Thursday", user=7)
    prompt = group.at("4 11:00")[0]
    group.say_all("1. 甲\n2. 乙\n3. 丙", user=ADMIN, reply_to=prompt)
    group.at("4 14:00")
    for words in ("stats", "help", "no standup on Friday", "window 90 min"):
        group.say_all(f"{command} {words}", user=ADMIN)
    assert_no_english(group, tap_through(group, card, user=ADMIN))
