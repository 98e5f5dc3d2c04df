import asyncio
import functools
import sys

import pytest
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, ReplyKeyboardMarkup

from bot.cli import terminal as transport
from bot.cli.terminal import USER_ID, Terminal

BUTTONS = InlineKeyboardMarkup(
    [[InlineKeyboardButton(label, callback_data=label)] for label in ("Done", "10 min")]
)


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
    monkeypatch.setattr(transport, "MAX_WAIT_SECONDS", 0.01)
    (tmp_path / "script").write_bytes("\ufeffa\r\n\r\nb\r\n/quit\r\nc".encode())
    with (tmp_path / "script").open() as script:
        monkeypatch.setattr(sys, "stdin", script)
        await chat.terminal.converse(is_answering=lambda: True)
    assert [update.message.text for update in await chat.bot.get_updates()] == ["a", "b"]
