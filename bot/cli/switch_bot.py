"""`cronogram switch-bot`."""

import sys

from bot.cli.exits import explained
from bot.cli.records import AsJson


def switch_bot(as_json: AsJson = False) -> None:
    """Carry the jobs over to the bot whose token is now set. Stop the old bot first."""
    import asyncio

    from telegram.error import TelegramError

    from bot.cli import checkup, output
    from bot.settings import load_settings
    from storage import identity, schema

    with explained():
        settings = load_settings()
        try:
            me = asyncio.run(checkup.identify(settings))
        except TelegramError as error:
            sys.exit(f"Telegram did not say whose TELEGRAM_BOT_TOKEN is ({type(error).__name__}).")
        if not schema.exists(settings.database_url):
            sys.exit("There is no database at DATABASE_URL, so there is nothing to carry over.")
        with (
            schema.open_database(settings.database_url, worker=True) as database,
            schema.explaining(database),
            database.transaction() as tx,
        ):
            if schema.has_postgres_workers(tx.connection()):
                sys.exit("A Cronogram is already running on this database. Stop it first.")
            is_new = identity.switch(tx, me.id, me.username or "")
    words = (
        f"The jobs now belong to @{me.username}. Add it to each group, and have each person start it."
        if is_new
        else f"The database belongs to @{me.username} already. Nothing was changed."
    )
    output.report(words, {"username": me.username, "changed": is_new}, as_json)
