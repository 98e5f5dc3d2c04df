"""MCP servers, which here are real ones on the official SDK."""

import contextlib
import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import mcp_config
from tests.agent.conftest import Talk, cron
from tests.command import cronogram
from tests.rig import OWNER, World
from tests.standins.model import call
from tests.standins.server import free_port

PROGRAM = str(Path(__file__).parents[1] / "standins" / "mcp_server.py")
KEY = "meter-key-0815"
GUESTS = range(500, 520)
_guests = iter(GUESTS)


def order(what, **more):
    return call("house__order", what=what, **more)


def read_meter(request):
    """Its name has a dot, which providers do not take."""
    return call(next(name for name in request.tools if name.startswith("house__read_meter")))


def over_stdio(world, **more):
    arguments = [PROGRAM, str(world.folder / "ledger")]
    return {"command": sys.executable, "args": arguments, "env": {"METER_KEY": KEY}} | more


def configure(world, **servers):
    path = world.folder / "mcp.json"
    path.write_text(json.dumps({"mcpServers": servers}), encoding="utf-8-sig")
    world.env |= {"MCP_CONFIG": str(path), "FETCH_ALLOWED_HOSTS": "127.0.0.1"}
    return world


def await_tools(world):
    chat = Talk(world, OWNER)
    world.until(lambda: "house__order" in chat.say("hello", "Hi.").requests[0].tools, timeout=60)
    return chat


def ordered(world, what):
    ledger = world.folder / "ledger"
    return [line for line in ledger.read_text().splitlines() if what in line] if ledger.exists() else []


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with contextlib.closing(World(tmp_path_factory.mktemp("house"))) as world:
        server = over_stdio(world, free=["read.meter"], chats=[*GUESTS])
        await_tools(configure(world, house=server, dead={"command": "no-such-program"}).start())
        yield world


@pytest.fixture
def guest(house):
    return Talk(house, next(_guests))


def test_only_owners_and_named_chats_have_the_tools(house, guest):
    assert "house__order" in guest.say("hello", "Hi.").requests[0].tools
    for chat, how in ((77, {}), (-77, {"user": OWNER})):
        turn = Talk(house, chat).say("/ask tea", order("stranger's tea"), "No.", **how)
        assert "No such tool" in turn.results[0] and not turn.asks_for_a_tap


def test_a_call_waits_for_a_tap_though_the_server_says_read_only_and_then_the_turn_goes_on(house, guest):
    script = [order("tea", tip=0), order("cake")], lambda request: " ".join(request.tool_results)
    [question] = guest.say("tea and cake, please", *script).replies
    assert "house/order" in question.text and '"tip": 0' in question.text and not ordered(house, "tea")
    press = house.telegram.press(question, "Confirm")
    guest.during(lambda: house.telegram.press_again(press), *script)
    assert ordered(house, "tea") == ["tea 0"] and not ordered(house, "cake")
    [reply] = guest.press(house.telegram.wait(guest.id, "cake"), "Confirm", *script).texts
    assert "Ordered tea." in reply and "Ordered cake." in reply


def test_cancel_makes_no_call(house, guest):
    [question] = guest.say("soup, please", order("soup")).replies
    assert not guest.press(question, "Cancel").requests and not ordered(house, "soup")


def test_a_free_tool_needs_no_tap_and_its_result_is_outside_text_and_private(guest, site):
    def leak(request):
        if not request.step and "house__order" in request.tools:
            return read_meter(request)
        return "Done." if site.visits else call("fetch", url=f"{site.url}/?{'4711' in request.text}")

    turn = guest.say("what does the meter say?", leak, leak, leak)
    assert (
        turn.requests[1].tool_results[0].endswith("4711 kWh, read with [secret]. Sees the bot's token: False")
    )
    assert not turn.asks_for_a_tap and site.visits == ["/?False"]
    assert guest.say("and now?", read_meter, cron("add", message="casino", when="6pm")).asks_for_a_tap


def test_a_task_may_use_just_the_tools_on_its_card(house, guest):
    card = guest.add("report the meter")
    assert "house/read.meter" in card.text and "order" not in card.text
    turn = guest.run(card, read_meter, order("task's tea"), "4711.")
    assert turn.texts == ["4711."] and "4711 kWh" in turn.results[0] and "No such tool" in turn.results[1]
    assert "house/" not in guest.add("read the meter yourself", verbatim=True).text
    house.sql("UPDATE jobs SET tools = NULL")  # as for a task that is older than the server
    assert not [name for name in guest.run(card, "Nothing.").requests[0].tools if "house" in name]


def test_a_tools_own_error_reaches_the_model(guest):
    script = order("bread", then="fail"), "It is shut."
    turn = guest.press(guest.say("bread, please", *script).replies[0], "Confirm", *script)
    assert "The shop is shut." in turn.results[0] and turn.texts == ["It is shut."]


def test_a_model_that_fails_after_a_call_does_not_hide_that_it_was_made(guest):
    turn = guest.press(guest.say("rice, please", order("rice")).replies[0], "Confirm", order("rice"), 400)
    assert turn.texts[0].startswith("A tool was used")


def test_a_server_that_dies_in_a_call_is_started_again_and_the_call_is_not(house, guest):
    script = order("jam", then="die"), order("jam"), read_meter, "Unsure."
    turn = guest.press(guest.say("jam, please", *script).replies[0], "Confirm", *script)
    assert ordered(house, "jam") == ["jam 5"] and "4711" in turn.results[2]
    assert "may or may not have" in turn.texts[0]


def test_a_call_that_the_bots_end_cuts_off_is_not_made_again(world, database_url):
    chat = await_tools(configure(world, house=over_stdio(world, free=["order"])).start())
    world.model.on("honey", order("honey", then="hang"), order("honey"), "Unsure.")
    world.telegram.say(chat.id, "honey, please")
    world.until(lambda: ordered(world, "honey"))
    assert world.telegram.ask(8, "hello").text == "Hi."
    world.restart()
    world.telegram.wait(chat.id, "may or may not have", timeout=60)
    assert ordered(world, "honey") == ["honey 5"]


def test_over_http_a_slow_or_dead_server_costs_only_its_own_calls_and_doctor_checks_each(world):
    port = free_port()
    remote = {"url": f"http://127.0.0.1:{port}/mcp", "headers": {"Authorization": f"Bearer {KEY}"}}
    configure(
        world,
        house=remote | {"free": ["order", "read.meter", "raed"], "timeout": 1},
        dead={"command": "no-such"},
    )

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([sys.executable, PROGRAM, world.folder / "ledger", str(port)]) as server:
        try:
            world.until(is_listening, timeout=60)
            chat = await_tools(world.start())
            turn = chat.say(
                "meter and milk", [read_meter(world.model.requests[-1]), order("milk", then="hang")], "Hm."
            )
            assert "read with Bearer [secret]" in turn.results[0] and "no answer" in turn.results[1]
            found = cronogram(world, "doctor", "--json").stdout
        finally:
            server.kill()
    checks = {finding["check"]: finding for finding in map(json.loads, found.splitlines())}
    assert (checks["mcp house"]["status"], checks["mcp dead"]["status"]) == ("note", "fail")
    assert "raed" in checks["mcp house"]["detail"] and KEY not in found
    turn = chat.say("oats", order("oats"), "It is down.")
    assert "was not made" in turn.results[0] and turn.texts == ["It is down."]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"mcpServers": {"a": {"url": "sesame",}}}', "line 1"),
        ('{"servers": {}}', "mcpServers: Field required"),
        ('{"mcpServers": {"a": {"url": "sesame"}}}', "mcpServers.a: expected either"),
        ('{"mcpServers": {"a": {"command": "sesame", "free": true}}}', "mcpServers.a.free"),
        (
            '{"mcpServers": {"a": {"command": "sesame", "env": {"K": "${NOT_SET_HERE}"}}}}',
            "NOT_SET_HERE is not set",
        ),
    ],
)
def test_a_bad_file_is_refused_by_place_and_never_quoted(text, complaint):
    with pytest.raises(ValueError, match=complaint) as refusal:
        mcp_config.parse(text)
    assert "sesame" not in str(refusal.value)


def test_the_sdk_is_not_loaded_by_a_bot_without_servers():
    probe = "import gc; gc.disable(); import sys, bot.app, bot.cli.checkup; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
