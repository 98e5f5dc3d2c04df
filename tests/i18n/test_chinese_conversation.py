"""What a Chinese speaker reads is Chinese throughout, and what it tells them to type works."""

import re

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
