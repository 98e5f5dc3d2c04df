import json
import logging
import re
import sys
import time
from datetime import timedelta
from subprocess import PIPE, Popen
from urllib.parse import urlsplit

import pytest

from tests.rig import OWNER, ROOT, on_both_databases
from tests.standins.telegram import GROUP
from tests.web.visitors import Visitor, init_data, link, sign_in, start_with_web

HTTPS = "https://bot.example"


def test_while_it_is_off_the_command_says_how_to_switch_it_on(world):
    assert "WEB_LISTEN" in world.start().telegram.ask(7, "/web").text


def test_while_it_is_off_none_of_it_is_loaded(world):
    process = world.spawn(PYTHONPROFILEIMPORTTIME="1")
    world.telegram.ask(7, "/web")
    assert "bot.chat.web" in process.log
    assert not re.search(r"bot\.web|jinja2|init_data_py", process.log)


def test_in_the_terminal_it_needs_no_setting(world):
    command, home = (
        [sys.executable, "-u", "-m", "bot", "chat"],
        {"HOME": str(world.folder), "PYTHONPATH": str(ROOT)},
    )
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True, env=home, cwd=world.folder) as chat:
        print("/web", file=chat.stdin, flush=True)
        url = urlsplit(next(line for line in chat.stdout if line.startswith("http")).strip())
        world.env["WEB_LISTEN"] = url.port
        you = Visitor(world)
        you.request("POST", url.path)
        assert (url.hostname, you.get("/").status) == ("127.0.0.1", 200)
        chat.communicate()


def test_a_group_gets_no_link(world):
    assert "http" not in start_with_web(world).telegram.ask(GROUP, "/web").text
    assert not world.sql("SELECT * FROM web_keys")


@on_both_databases
def test_a_link_outlasts_a_previewer_and_works_once(world):
    path = urlsplit(link(start_with_web(world), 7)).path
    previewer, ann, thief = Visitor(world), Visitor(world), Visitor(world)

    assert previewer.get(path).status == 200
    assert not previewer.cookies
    assert ann.request("POST", path).status == 303
    assert ann.get("/jobs").status == 200
    assert thief.request("POST", path).status == 401
    assert "has been used" in thief.get(path).text


def test_links_and_sessions_expire(world):
    ann = sign_in(start_with_web(world), 7)
    path = urlsplit(link(world, 7)).path
    world.jump(timedelta(minutes=11))
    assert (Visitor(world).request("POST", path).status, ann.get("/").status) == (401, 200)
    world.jump(timedelta(days=30))
    assert ann.get("/").status == 401


def test_a_secret_serves_only_its_own_purpose(world):
    ann, stranger = sign_in(start_with_web(world), 7), Visitor(world)
    [feed] = ann.post("/settings/feed").find("//*[@name='feed']/@value")
    secret = feed.rpartition("/")[2].removesuffix(".ics")
    stranger.cookies["cronogram-session"] = secret

    assert stranger.get("/").status == 401
    assert stranger.request("POST", f"/enter/{secret}").status == 401
    assert stranger.get(f"/feed/{ann.cookies['cronogram-session']}.ics").status == 404


def test_secrets_reach_neither_the_log_nor_the_table(world, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    ann, path = sign_in(start_with_web(world), 7), urlsplit(link(world, 7)).path
    monkeypatch.setattr("bot.web.entering.locale_of", None)

    assert ann.get(path).status == 500
    ours = " ".join(r.getMessage() for r in caplog.records) + str(world.sql("SELECT * FROM web_keys"))
    assert "a page failed" in ours
    assert path.rpartition("/")[2] not in ours
    assert ann.cookies["cronogram-session"] not in ours


def forget(world, _):
    world.telegram.press(asked := world.telegram.ask(7, "/forget"), asked.buttons[0])
    world.settle()


def revoke_and_allow_again(world, _):
    world.telegram.ask(OWNER, "/revoke 7")
    world.telegram.ask(OWNER, "/allow 7")


def close_the_bot(world, _):
    world.env["ALLOWED_USERS"] = str(OWNER)
    world.restart()


@pytest.mark.parametrize("end", [forget, revoke_and_allow_again, close_the_bot])
def test_sessions_links_and_feeds_end_with_the_persons_access(world, end):
    ann = sign_in(start_with_web(world), 7)
    [feed] = ann.post("/settings/feed").find("//*[@name='feed']/@value")
    paths = ["/jobs", urlsplit(link(world, 7)).path, urlsplit(feed).path]
    assert [ann.get(path).status for path in paths] == [200, 200, 200]
    end(world, ann)
    assert [ann.get(path).status for path in paths] == [401, 401, 404]


def test_signing_out_ends_this_session_or_all(world):
    phone, laptop, tablet = sign_in(start_with_web(world), 7), sign_in(world, 7), sign_in(world, 7)
    cookies = dict(phone.cookies)
    phone.post("/leave")
    phone.cookies = cookies
    assert (phone.get("/").status, tablet.get("/").status) == (401, 200)
    laptop.post("/leave", everywhere=1)
    assert tablet.get("/").status == 401


def test_with_https_it_is_a_mini_app_behind_the_menu_button(world):
    telegram = start_with_web(world, WEB_URL=HTTPS).telegram
    assert telegram.ask(7, "/web").button("Open")["web_app"] == {"url": f"{HTTPS}/telegram"}
    [call] = telegram.until(lambda: telegram.calls["setChatMenuButton"], "the menu button")
    assert json.loads(call.parameters["menu_button"])["web_app"] == {"url": f"{HTTPS}/telegram"}

    ann = Visitor(world)
    entered = ann.request("POST", "/telegram", {"init_data": init_data(7)})
    assert {"Secure", "HttpOnly", "Partitioned"} <= set(entered.headers["Set-Cookie"].split("; "))
    assert ann.get("/").find("//script[starts-with(@src, 'https://telegram.org/')]")
    assert "telegram.org/js" not in sign_in(world, 7).get("/").html


def test_only_telegrams_fresh_word_for_an_allowed_person_signs_in(world):
    telegram = start_with_web(world, WEB_URL=HTTPS, ALLOWED_USERS="7,9").telegram
    for person in (7, 8, 9):
        telegram.ask(person, "/start")
    wrong = [
        init_data(7).replace("%3A+7", "%3A+9"),
        init_data(7, token="1:another"),
        init_data(7, at=time.time() - 11 * 60),
        init_data(8),
        "",
        "hash=é&auth_date=1e999",
        "hash=0&auth_date=1&user=" + "[" * 5000,
    ]
    tried = [Visitor(world).request("POST", "/telegram", {"init_data": each}).status for each in wrong]
    assert tried == [401] * len(wrong)
