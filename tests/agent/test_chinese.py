"""The guards hold for a person who writes Chinese."""

from tests.agent.conftest import cron
from tests.talk import MONDAY, Talk


def reminder(message, when):
    return cron("add", message=message, when=when, verbatim=True)


def test_done_stops_the_nudges(world):
    me = Talk(world.without_model().start(at=MONDAY))
    me.say("上午11点提醒我吃药，每10分钟催我一次")
    assert [len(me.at(f"4 {clock}")) for clock in ("11:00", "11:10")] == [1, 1]
    me.say("吃了")
    assert me.at("4 11:20") == []


def test_a_reply_snoozes(world):
    me = Talk(world.without_model().start(at=MONDAY))
    me.say("上午11点提醒我吃药")
    (delivered,) = me.at("4 11:00")
    me.say("推迟20分钟", reply_to=delivered)
    assert [len(me.at(f"4 {clock}")) for clock in ("11:19", "11:21")] == [0, 1]


def test_a_false_confirmation_gives_way_to_the_readers_offer(chat):
    [offer] = chat.say("下午6点提醒我喂猫", "好的，我会在下午6点提醒你喂猫。").replies
    assert offer.text.startswith("Nothing was scheduled.\nI read it as: 喂猫. Mon 8 Mar 2027 at 18:00")
    assert chat.say("那就麻烦了", "已为你设置提醒。").texts[-1].startswith("Nothing was scheduled")


def test_the_models_wrong_time_gives_way_to_the_sentences(chat):
    [card] = chat.say("明天晚上6点提醒我喂猫", reminder("喂猫", "tomorrow at 7pm")).texts
    assert "Tue 9 Mar 2027 at 18:00" in card


def test_the_tool_takes_a_time_in_chinese(chat):
    assert "Every Friday at 18:30" in chat.add("喂猫", when="每周五晚上六点半", verbatim=True).text
