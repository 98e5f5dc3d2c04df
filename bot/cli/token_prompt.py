"""Asking for the bot's token on the first run, checking it, and saving it in `.env`."""

import asyncio

import typer
from dotenv import set_key
from telegram.error import InvalidToken, TelegramError

from bot.cli.checkup import identify
from bot.settings import Settings, SettingsError, load_settings
from bot.settings.files import ENV_FILE, read_text


def ask_for_token() -> Settings:
    typer.echo("In Telegram, send /newbot to @BotFather, and paste the token that it gives you.")
    while True:
        token = typer.prompt("Token", hide_input=True).strip().strip("\"'")
        try:
            settings = load_settings(telegram_bot_token=token)
            username = asyncio.run(identify(settings)).username
        except (InvalidToken, SettingsError):
            typer.echo("That token is not valid. It has digits, a colon, and then some 35 characters.")
        except TelegramError as error:
            raise SettingsError(
                f"Cannot reach Telegram to check TELEGRAM_BOT_TOKEN: {error.message}."
                " Where Telegram is blocked, set TELEGRAM_PROXY_URL."
            ) from None
        else:
            _save(token)
            typer.echo(f"That is @{username}. The token is saved in {ENV_FILE}.")
            return settings


def _save(token: str) -> None:
    try:
        ENV_FILE.touch(0o600)
        ENV_FILE.chmod(0o600)
        ENV_FILE.write_text(read_text(ENV_FILE), encoding="utf-8", newline="")  # `set_key` reads UTF-8
        set_key(ENV_FILE, "TELEGRAM_BOT_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise SettingsError(f"Cannot save TELEGRAM_BOT_TOKEN in {ENV_FILE}: {error.strerror}") from None
