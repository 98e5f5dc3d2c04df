"""What a Chinese speaker reads is Chinese throughout, and what it tells them to type works."""

import re
from types import SimpleNamespace

from bot.i18n import Locale
from bot.views import runs
from tests.standins.telegram import ADMIN, GROUP, USERNAME
from tests.talk import MONDAY, REMIND, Talk


def chinese_group(world):
    group = Talk(world.without_model().start(at=MONDAY), GROUP)
    group.telegram.user(ADMIN, language_code="zh-hans")
    return group


def test_a_reminder_for_everyone_has_no_english_words_or_full_stops(world):
    group = chinese_group(world)
    card = group.say(f"{REMIND} 下午4点提醒大家填工时表", user=ADMIN)
    agenda = group.say(f"/today@{USERNAME}", user=ADMIN)
    (reminder,) = group.at("4 16:00")
    for text in (card.text, agenda.text, reminder.text):
        assert "所有人" in text and not re.search("[a-z.]", text)


def test_the_standup_orders_that_are_offered_are_understood(world):
    group = chinese_group(world)
    usage = group.say(f"/standup@{USERNAME} 帮助", user=ADMIN).text
    orders = [line.replace("/standup", f"/standup@{USERNAME}") for line in usage.splitlines()[1:]]
    orders = [order for order in orders if "新建" not in order]  # With two, each order would need a name.
    assert len(orders) > 5
    assert not [order for order in orders if re.search("没看[懂出]", group.say(order, user=ADMIN).text)]


def test_a_question_under_a_card_is_not_offered_as_its_new_text(world):
    me = Talk(world.without_model().start(at=MONDAY))
    card = me.say("/remind tomorrow at 9am 交房租")
    assert "instead?" in me.say("水电费", reply_to=card).text
    assert "instead?" not in me.say("水电费呢？", reply_to=card).text


def test_why_a_task_failed_is_worded_in_the_language_of_whoever_reads_it():
    run = SimpleNamespace(reason="down", result_preview="")
    assert runs.result(run, Locale()) == "The model provider is out of order."
    assert not re.search("[a-z]", runs.result(run, Locale("zh")))
