"""Webhook mode, called as Telegram calls it."""

import contextlib
import http.client
import json
import time

import pytest

from bot.settings import SettingsError
from storage import updates
from storage.database import LeaseLost
from tests.standins.refusals import Refusal
from tests.standins.server import PATIENCE, free_port


@pytest.fixture
def post(world):
    """Starts the bot, and gives a way to post it a body and get the status."""
    port = free_port()
    world.env |= {"WEBHOOK_URL": "https://bot.example/hook", "WEBHOOK_LISTEN": f"127.0.0.1:{port}"}
    world.telegram.updates.proxy_to = f"http://127.0.0.1:{port}"
    world.telegram.chat(7)
    world.start()
    registered = world.telegram.until(lambda: world.telegram.updates.secret, "the webhook")

    def post(body, secret=registered, path="/hook"):
        headers = {} if secret is None else {"X-Telegram-Bot-Api-Secret-Token": secret}
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as client:
            client.request("POST", path, body, headers)
            return client.getresponse().status

    return post


def hello(update_id=1):
    person = {"id": 7, "is_bot": False, "first_name": "Ada"}
    message = {"message_id": 1, "date": int(time.time()), "chat": {"id": 7, "type": "private"}}
    return json.dumps({"update_id": update_id, "message": message | {"from": person, "text": "hello"}})


def stored(world):
    return [update_id for (update_id,) in world.sql("SELECT telegram_id FROM updates ORDER BY id")]


def test_a_public_address_replaces_polling(world, post):
    assert world.telegram.ask(7, "hello").text == "Noted."
    assert world.telegram.updates.webhook == "https://bot.example/hook"
    assert world.telegram.calls["getUpdates"] == []


def test_the_secret_is_always_checked(world, post):
    secret = world.telegram.updates.secret
    wrong = [None, "", "guess", secret[:-1], secret + "0", "sécret", world.telegram.token]

    assert [post(hello(), secret=each) for each in wrong] == [403] * 7
    assert stored(world) == []


def test_a_body_that_is_too_big_or_no_update_is_refused(world, post):
    assert post(hello().ljust(1024 * 1024 + 1)) == 413
    broken = [b"", b"\xff", "{", "null", "[]", "{}", '{"update_id": "one"}', "[" * 100_000]
    assert [post(body) for body in broken] == [400] * 8
    assert stored(world) == []


def test_an_unreadable_update_does_not_hold_up_the_next(world, post):
    world.telegram.updates.push("message", {"chat": "of a kind not yet invented"})
    assert world.telegram.ask(7, "hello").text == "Noted."


def test_an_update_is_stored_before_the_200_and_a_repeat_has_no_effect(world, post):
    assert post(hello(41)) == 200
    assert stored(world) == [41]
    world.settle()

    assert post(hello(41), path="/rewritten/by/a/proxy") == 200
    world.settle()
    assert world.telegram.texts(7) == ["Noted."]


def test_an_update_that_could_not_be_stored_is_not_confirmed(world, post, monkeypatch):
    def lose_the_lease(*_):
        raise LeaseLost

    with monkeypatch.context() as patch:
        patch.setattr(updates, "store", lose_the_lease)
        world.telegram.say(7, "hello")
        assert world.telegram.until(lambda: world.telegram.updates.webhook_failures)[0] == 503

    world.telegram.wait(7, "Noted.")


def test_an_address_that_telegram_refuses_stops_the_bot(world):
    world.env |= {"WEBHOOK_URL": "https://bot.example/hook", "WEBHOOK_LISTEN": f"127.0.0.1:{free_port()}"}
    world.telegram.fail("setWebhook", Refusal(400, "Bad Request: bad webhook: Failed to resolve host"))

    with pytest.RaisesGroup(pytest.RaisesExc(SettingsError, match="WEBHOOK_URL"), flatten_subgroups=True):
        world.start().until(lambda: False)


def test_a_revoked_token_stops_the_bot(world, monkeypatch, request):
    monkeypatch.setattr("bot.workers.webhook.CHECK_SECONDS", 0.01)
    request.getfixturevalue("post")
    world.telegram.token = "7001:another"

    with pytest.RaisesGroup(pytest.RaisesExc(SettingsError, match="BOT_TOKEN"), flatten_subgroups=True):
        world.until(lambda: False)
