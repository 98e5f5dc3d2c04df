"""The stand-ins refuse what the real services refuse. Otherwise the tests that rest on them prove little."""

import asyncio
import json

import openai
import pytest
from aiohttp import web
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, ReplyParameters
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
)
from telegram.request import HTTPXRequest

from tests.standins.chats import TOKEN
from tests.standins.model import API_KEY, Attempts, Failure, Model, Reply, Trickle, call
from tests.standins.server import Server
from tests.standins.telegram import ADMIN, GROUP, SUPERGROUP, USERNAME, Network, Telegram

HELLO = [{"role": "user", "content": "hello"}]


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        telegram.chat(7)
        yield telegram


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def bot(telegram, run):
    http = HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False})  # Certificates are slow to load.
    yield Bot(TOKEN, f"{telegram.url}/bot", f"{telegram.url}/file/bot", http, http)
    run(http.shutdown())


@pytest.fixture
def model():
    with Model() as model:
        yield model


@pytest.fixture
def client(model):
    http = openai.DefaultHttpxClient(verify=False, trust_env=False)
    with openai.OpenAI(base_url=model.base_url, api_key=API_KEY, max_retries=0, http_client=http) as client:
        yield client


def keyboard(data="x", width=1):
    return InlineKeyboardMarkup([[InlineKeyboardButton("Go", callback_data=data)] * width])


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        pytest.param({"text": "x" * 4097}, "too long", id="long text"),
        pytest.param({"text": " \n"}, "non-empty", id="blank text"),
        pytest.param({"text": "a<br>b", "parse_mode": "HTML"}, "unsupported start tag", id="tag"),
        pytest.param({"entities": [MessageEntity("bold", 0, 9)]}, "after the end", id="entity past the end"),
        pytest.param({"entities": [MessageEntity("bold", 0, 1)]}, "middle", id="half an emoji"),
        pytest.param(
            {"entities": [MessageEntity("text_link", 0, 2, url="/a")]}, "invalid", id="relative link"
        ),
        pytest.param({"reply_markup": keyboard("é" * 33)}, "data_invalid", id="66 bytes of button data"),
        pytest.param({"reply_markup": keyboard(width=9)}, "too long", id="nine buttons in a row"),
        pytest.param({"reply_parameters": ReplyParameters(99)}, "replied not found", id="reply to nothing"),
        pytest.param({"message_thread_id": 1}, "thread not found", id="thread 1"),
        pytest.param({"chat_id": 8}, "not found", id="unknown chat"),
    ],
)
def test_telegram_refuses_a_bad_message(telegram, bot, run, message, reason):
    with pytest.raises(BadRequest, match=reason):
        run(bot.send_message(**{"chat_id": 7, "text": "🙂 hi"} | message))
    assert telegram.sent == []


def test_text_is_trimmed_and_its_entities_follow(telegram, bot, run):
    run(bot.send_message(7, ' 🙂 <b>hi</b> <a href="tg://user?id=5">Al</a>\n', parse_mode="HTML"))
    message = telegram.wait(7)
    assert (message.text, message.marked("bold"), message.mentions) == ("🙂 hi Al", ["hi"], [5])


def test_an_edit_must_change_something_and_drops_an_omitted_keyboard(telegram, bot, run):
    sent = run(bot.send_message(7, "card", reply_markup=keyboard()))
    with pytest.raises(BadRequest, match="not modified"):
        run(sent.edit_text("card", reply_markup=keyboard()))
    run(sent.edit_text("card"))
    assert (telegram.wait(7).buttons, telegram.wait(7).edits) == ([], 1)


def test_chats_that_are_gone_say_how(telegram, bot, run):
    telegram.block(7)
    telegram.upgrade(GROUP, notify=False)
    telegram.close_topic(SUPERGROUP, 5)
    with pytest.raises(Forbidden, match="blocked"):
        run(bot.send_message(7, "hi"))
    with pytest.raises(ChatMigrated, match=str(SUPERGROUP)):
        run(bot.send_message(GROUP, "hi"))
    with pytest.raises(BadRequest, match="Topic_closed"):
        run(bot.send_message(SUPERGROUP, "hi", message_thread_id=5))
    telegram.token = "1:revoked"
    with pytest.raises(InvalidToken):
        run(bot.get_me())


@pytest.mark.filterwarnings("ignore:.*retry_after")
def test_a_group_takes_twenty_messages_a_minute_counting_edits(telegram, bot, run):
    telegram.rate_limits = True
    sent = run(bot.send_message(telegram.chat(GROUP).id, "0"))
    for number in range(1, 20):
        run(sent.edit_text(str(number)))
    with pytest.raises(RetryAfter):
        run(bot.send_message(GROUP, "one too many"))
    assert telegram.floods == 1


def test_updates_repeat_until_confirmed_and_a_second_poller_ends_the_first(telegram, bot, run):
    telegram.say(7, "hi")
    (update,) = run(bot.get_updates())
    assert run(bot.get_updates()) == (update,)

    async def poll_twice():
        first = asyncio.create_task(bot.get_updates(update.update_id + 1, timeout=30))
        await asyncio.to_thread(telegram.until, lambda: not telegram.updates.unconfirmed)
        await bot.get_updates()
        await first

    with pytest.raises(Conflict):
        run(poll_twice())


def test_privacy_mode_passes_only_commands_and_replies(telegram, bot, run):
    telegram.say(SUPERGROUP, "chatter", topic=5)
    telegram.say(SUPERGROUP, f"@{USERNAME} hello")
    telegram.say(SUPERGROUP, "/ask@another_bot hello")
    telegram.say(SUPERGROUP, f"/ask@{USERNAME} hello", topic=5)
    run(bot.send_message(SUPERGROUP, "Yes?"))
    telegram.say(SUPERGROUP, "a reply", reply_to=telegram.wait(SUPERGROUP))
    command, reply = (update.message for update in run(bot.get_updates()))
    assert command.is_topic_message and command.reply_to_message.forum_topic_created
    assert (reply.text, reply.reply_to_message.text) == ("a reply", "Yes?")


def test_members_files_and_buttons_are_in_the_form_that_the_client_reads(telegram, bot, run):
    telegram.add_bot(GROUP, admin=True)
    telegram.voice(7, "spoken words")
    run(bot.send_document(7, b"a,b", filename="rounds.csv", reply_markup=keyboard("go")))
    press = telegram.press(telegram.wait(7), "Go")
    added, _, voice, tap = run(bot.get_updates())
    run(tap.callback_query.answer("Gone"))
    assert added.my_chat_member.new_chat_member.status == "administrator"
    assert [admin.user.id for admin in run(bot.get_chat_administrators(GROUP))] == [ADMIN, 7001]
    assert run(run(voice.message.voice.get_file()).download_as_bytearray()) == b"spoken words"
    assert (telegram.wait(7).document, telegram.answer_to(press)) == (("rounds.csv", b"a,b"), "Gone")


def test_a_webhook_is_retried_with_its_secret_and_shuts_out_polling(telegram, bot, run):
    secrets = []

    class Hook(Server):
        async def handle(self, request):
            secrets.append(request.headers["X-Telegram-Bot-Api-Secret-Token"])
            return web.Response(status=500 if len(secrets) == 1 else 200)

    with Hook() as hook:
        run(bot.set_webhook(f"{hook.url}/hook", secret_token="hush"))
        telegram.say(7, "hi")
        telegram.until(lambda: not telegram.updates.unconfirmed)
    assert secrets == ["hush", "hush"]
    with pytest.raises(Conflict):
        run(bot.get_updates())


def test_a_send_can_arrive_although_it_seems_to_fail(telegram, bot, run):
    telegram.fail("sendMessage", Network.ACT_THEN_DROP)
    with pytest.raises(NetworkError):
        run(bot.send_message(7, "first"))
    telegram.go_down()
    with pytest.raises(NetworkError):
        run(bot.send_message(7, "second"))
    telegram.come_back()
    run(bot.send_message(7, "third"))
    assert telegram.texts(7) == ["first", "third"]


def test_a_wait_that_fails_shows_the_chat(telegram):
    telegram.say(GROUP, "anyone?")
    with pytest.raises(AssertionError, match=r"not passed to the bot.*anyone\?"):
        telegram.wait(GROUP, timeout=0)


def test_one_script_serves_both_model_apis(model, client):
    model.on("hello", Reply(calls=[call("cron", action="list")], reasoning="hm"), "Nothing yet.")

    message = client.chat.completions.create(model="m", messages=HELLO).choices[0].message
    result = {"role": "tool", "tool_call_id": message.tool_calls[0].id, "content": "none"}
    with client.chat.completions.stream(model="m", messages=[*HELLO, message.to_dict(), result]) as stream:
        assert stream.get_final_completion().choices[0].message.content == "Nothing yet."

    items = [item.to_dict() for item in client.responses.create(model="m", input=HELLO, store=False).output]
    result = {"type": "function_call_output", "call_id": items[-1]["call_id"], "output": "none"}
    reply = client.responses.create(model="m", input=[*HELLO, *items, result], store=False)
    assert (json.loads(items[-1]["arguments"]), reply.output_text) == ({"action": "list"}, "Nothing yet.")
    assert [request.tool_results for request in model.requests] == [[], ["none"], [], ["none"]]


@pytest.mark.parametrize(
    "change",
    [
        pytest.param({"store": True}, id="stored"),
        pytest.param({"tools": []}, id="empty tools"),
        pytest.param({"temperature": None}, id="a null"),
        pytest.param({"tools": [{"type": "function", "function": {"name": "cron"}}]}, id="nested tool"),
        pytest.param(
            {"input": [{"type": "function_call_output", "call_id": "c", "output": ""}]}, id="no call"
        ),
        pytest.param(
            {"input": [{"type": "function_call", "call_id": "c", "name": "f", "arguments": ""}]},
            id="no result",
        ),
    ],
)
def test_the_model_refuses_a_malformed_request(client, change):
    with pytest.raises(openai.BadRequestError):
        client.responses.create(**{"model": "m", "input": HELLO, "store": False} | change)


def test_the_model_fails_and_recovers_as_scripted(model, client):
    model.on("hello", Attempts(Failure(429, "insufficient_quota"), Trickle(0.1, "Back.")))
    with pytest.raises(openai.RateLimitError) as failure:
        client.responses.create(model="m", input=HELLO, store=False)
    assert failure.value.code == "insufficient_quota"
    assert client.responses.create(model="m", input=HELLO, store=False).output_text == "Back."
    assert client.audio.transcriptions.create(model="m", file=("voice.ogg", b"a word")).text == "a word"
