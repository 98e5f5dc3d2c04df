"""The commands. Each imports what it needs when it runs, so that none pays for the others."""

import typer

from bot.cli import running
from bot.cli.when import when

app = typer.Typer(
    help="A Telegram bot for reminders, recurring agent tasks and group standups.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for command in (running.run, running.chat, when):
    app.command()(command)
