"""The examples in /start, /help and docs/using.md do what they say."""

import re

import pytest

from tests.rig import ROOT
from tests.standins.model import Failure
from tests.standins.telegram import GROUP
from tests.talk import MONDAY, Talk, rule

MANUAL = (ROOT / "docs" / "using.md").read_text("utf-8")


def table_under(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [
        [cell.strip(" `") for cell in row.split("|")] for row in re.findall(r"(?m)^\| (`.*) \|$", section)
    ]
    assert rows
    return rows


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


def test_the_manuals_requests(me):
    for sentence, promised in table_under("Reminders"):
        assert promised in me.say(sentence).text


def test_the_manuals_replies(me):
    for old, reply, promised in table_under("Changing jobs"):
        assert rule(me.say(reply, reply_to=me.say(f"/remind {old} run"))) == f"{promised}, Berlin time."


def test_the_menu_is_the_manuals_and_each_command_answers(me):
    menu = me.world.until(lambda: me.telegram.commands.get("default"))
    assert [f"/{name}" for name in menu] == [command for command, _ in table_under("Commands")]
    for name in menu:
        assert not re.search("don't know that command|went wrong", me.say(f"/{name}").text)


@pytest.mark.parametrize("command", ["/start", "/help"])
def test_each_example_in_private_makes_its_job_even_with_the_model_down(world, command):
    world.model.default = Failure(400)
    me = Talk(world.start(at=MONDAY))
    assert [rule(me.say(example)) for example in me.say(command).marked("code")] == [
        "Mon 4 Jan 2027 at 10:10, Berlin time.",
        "Every other Friday at 17:00, from Fri 8 Jan 2027, Berlin time.",
        "Every day at 07:00, Berlin time. Again every 15 min until done, up to 12 times.",
        "Weekdays at 08:00, Berlin time.",
        "Mon 4 Jan 2027 at 10:02, Berlin time.",
    ]


def test_each_example_in_a_group_makes_its_job(me):
    group = Talk(me.world, GROUP)
    (greeting,) = group.hear(lambda: me.telegram.add_bot(GROUP))
    for example in greeting.marked("code"):
        group.say_all(example)
    listed = group.say("/jobs").text
    assert "Fri 8 Jan 2027 at 16:00" in listed and "Weekdays at 09:30" in listed
