import asyncio
import functools
import os
import re
import select
import subprocess
import sys

import pytest
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, ReplyKeyboardMarkup

from bot.cli import terminal as transport
from bot.cli.terminal import USER_ID, Terminal

BUTTONS = InlineKeyboardMarkup(
    [[InlineKeyboardButton(label, callback_data=label)] for label in ("Done", "10 min")]
)

# A real application that is slow to answer, so that a line taken too early would miss its button.
APPLICATION = """
import asyncio
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, TypeHandler
from bot.cli.terminal import Terminal

async def answer(update, context):
    await asyncio.sleep(0.05)
    if query := update.callback_query:
        await query.answer(f"pressed {query.data}")
    else:
        markup = InlineKeyboardMarkup([[InlineKeyboardButton("Undo", callback_data="undo")]])
        await update.message.reply_text(f"heard {update.message.text}", reply_markup=markup)

async def main():
    terminal = Terminal()
    app = Application.builder().token("1:a").request(terminal).get_updates_request(terminal).build()
    app.add_handler(TypeHandler(Update, answer))
    async with app:
        await app.updater.start_polling()
        await app.start()
        await terminal.converse()
        await app.updater.stop()
        await app.stop()

asyncio.run(main())
"""


class Chat:
    def __init__(self):
        self.terminal = Terminal()
        self.bot = Bot("1:a", request=self.terminal, get_updates_request=self.terminal)
        self.send = functools.partial(self.bot.send_message, USER_ID)

    async def enter(self, line):
        self.terminal.enter(line)
        return (await self.bot.get_updates())[-1]


@pytest.fixture
def chat(monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return Chat()


def on_a_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@on_a_loop
async def test_a_poll_waits_for_a_line_and_repeats_it_until_confirmed(chat):
    asyncio.get_running_loop().call_later(0.01, chat.terminal.enter, "/remind me")
    (update,) = await chat.bot.get_updates(timeout=30)
    assert (update.effective_user.id, update.effective_chat.type) == (USER_ID, "private")
    assert list(update.message.parse_entities(["bot_command"]).values()) == ["/remind"]
    assert await chat.bot.get_updates() == (update,)
    assert await chat.bot.get_updates(offset=update.update_id + 1) == ()


@on_a_loop
async def test_ids_do_not_repeat_in_a_later_launch(chat):
    first, second = await chat.enter("a"), await Chat().enter("a")
    assert first.update_id < second.update_id
    assert first.message.id < second.message.id < 2**63


@on_a_loop
async def test_a_number_presses_a_button_of_the_latest_message_that_has_any(chat, capsys):
    card = await chat.send("Stretch", reply_markup=BUTTONS)
    await chat.send("Where?", reply_markup=ReplyKeyboardMarkup([["Share location"]]))
    query = (await chat.enter("2")).callback_query
    assert (query.data, query.message.id, query.message.text) == ("10 min", card.id, "Stretch")
    assert (await chat.enter("3")).message.text == "3"

    await query.answer("Snoozed")
    assert (await query.edit_message_text("Later")).id == card.id
    assert (await chat.enter("2")).message.text == "2"
    assert capsys.readouterr().out == "Stretch\n[1] Done  [2] 10 min\n\nWhere?\n\nSnoozed\n\nLater\n\n"


@on_a_loop
async def test_a_quoted_line_replies_to_the_latest_message(chat):
    assert (await chat.enter("> early")).message.reply_to_message is None
    card = await chat.send("Stretch", reply_markup=BUTTONS)
    message = (await chat.enter("> 1")).message
    assert (message.text, message.reply_to_message.id) == ("1", card.id)


@on_a_loop
async def test_entities_are_styled_but_text_cannot_drive_the_terminal(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    await Chat().send("😀\x1b[2J\x9b [red]a b", entities=[MessageEntity("bold", 13, 1)])
    assert capsys.readouterr().out == "😀\ufffd[2J\ufffd [red]\x1b[1ma\x1b[0m b\n\n"


@on_a_loop
async def test_a_link_shows_where_it_leads(chat, capsys):
    await chat.send("See docs", entities=[MessageEntity("text_link", 4, 4, url="https://example.com")])
    assert capsys.readouterr().out == "See docs\ndocs: https://example.com\n\n"


@on_a_loop
async def test_documents_are_saved_here_without_overwriting(chat, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for content in (b"first", b"second"):
        await chat.bot.send_document(USER_ID, content, filename="../jobs.csv")
    saved = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert saved == {"jobs.csv": "first", "jobs-2.csv": "second"}
    assert f"Saved as {tmp_path / 'jobs-2.csv'}" in capsys.readouterr().out


@on_a_loop
async def test_a_silent_bot_does_not_hold_up_a_script(chat, tmp_path, monkeypatch):
    monkeypatch.setattr(transport, "PATIENCE_SECONDS", 0.01)
    (tmp_path / "script").write_bytes("\ufeffa\r\n\r\nb\r\n/quit\r\nc".encode())
    with (tmp_path / "script").open() as script:
        monkeypatch.setattr(sys, "stdin", script)
        await chat.terminal.converse()
    assert [update.message.text for update in await chat.bot.get_updates()] == ["a", "b"]


def test_a_piped_line_waits_for_the_answer_to_the_one_before(monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    done = subprocess.run(
        [sys.executable, "-c", APPLICATION], input="stretch\n1\n", capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[2:] == ["", "heard stretch", "[1] Undo", "", "pressed undo", ""]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("key", [b"\x04", b"\x03"], ids=["Ctrl-D", "Ctrl-C"])
def test_messages_appear_at_a_real_prompt_until_the_user_leaves(key):
    def read_until(wanted):
        seen = b""
        while not re.search(wanted.encode(), seen, re.DOTALL):
            assert select.select([ours], [], [], 30)[0], seen
            seen += os.read(ours, 4096)

    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    process = subprocess.Popen(
        [sys.executable, "-c", APPLICATION], stdin=theirs, stdout=theirs, env=environment
    )
    try:
        read_until("›")
        os.write(ours, b"stretch\r")
        read_until("heard stretch.*›")
        os.write(ours, key)
        assert process.wait(30) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
