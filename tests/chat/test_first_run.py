"""`cronogram run` and `cronogram chat` as processes, on a fresh home."""

import signal

from tests.command import OnTerminal
from tests.standins.chats import TOKEN, USERNAME
from tests.standins.model import Slow, call


def test_run_asks_for_the_token_checks_it_saves_it_and_logs_nothing_private(world):
    saved = world.folder / ".env"
    saved.write_bytes("# für mich\r\nTELEGRAM_BOT_TOKEN=\r\nALLOWED_USERS=7".encode("utf-16"))
    with OnTerminal(world.folder, "run", TELEGRAM_API_URL=world.telegram.url) as terminal:
        for typed in ("1:wrong", "not a token", f" {TOKEN} "):
            terminal.expect("Token: ")
            terminal.type(f"{typed}\n")
        terminal.expect(f"That is @{USERNAME}")
        world.telegram.say(7, "/remind in 1 second my private matter")
        world.telegram.wait(7, "private matter", count=2)
        terminal.process.send_signal(signal.SIGTERM)
        terminal.expect("stopped")
        assert terminal.process.wait() == 0
    assert TOKEN not in terminal.seen
    assert "private matter" not in terminal.seen
    assert saved.read_text("utf-8").splitlines() == [
        "# für mich",
        f"TELEGRAM_BOT_TOKEN={TOKEN}",
        "ALLOWED_USERS=7",
    ]
    assert saved.stat().st_mode & 0o777 == 0o600


def test_without_a_terminal_run_names_the_missing_setting(world):
    done = world.cli("run", TELEGRAM_BOT_TOKEN=None)
    assert done.returncode == 1
    assert done.stderr == "TELEGRAM_BOT_TOKEN is not set. Get a token from @BotFather and put it in .env.\n"


def test_chat_needs_no_token_or_key_and_reminds_while_you_type(tmp_path):
    with OnTerminal(tmp_path, "chat") as terminal:
        terminal.expect("›")
        terminal.type("remind me in 1 second to stretch\r")
        terminal.expect(r"\[1\] Done.*›")
        terminal.type("\x04")
        assert terminal.process.wait(60) == 0
    assert [file.name for file in tmp_path.rglob("*.db")] == ["chat.db"]


def test_piped_chat_presses_buttons_and_shows_the_last_answer_however_slow(world):
    world.model.on(
        "the fern", call("cron", action="add", message="water", every_seconds=3600), Slow(0.5, "Enjoy.")
    )
    done = world.cli(
        "chat", stdin="/remind in 2 hours stretch\n1\nlook after the fern", TELEGRAM_BOT_TOKEN=None
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split()[-1] == "Enjoy."
    [database] = world.folder.rglob("chat.db")
    world.env["DATABASE_URL"] = f"sqlite:///{database}"
    assert world.sql("SELECT state FROM jobs ORDER BY id") == [("removed",), ("active",)]
