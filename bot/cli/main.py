"""The commands. Each imports what it needs when it runs, so that none pays for the others."""

import typer

from bot.cli import copying, records, running
from bot.cli.doctor import doctor
from bot.cli.importing import import_file
from bot.cli.when import when

app = typer.Typer(
    help="A Telegram bot for reminders, recurring agent tasks and group standups.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for command in (running.run, running.chat, when, doctor, records.runs, copying.backup, copying.export):
    app.command()(command)
app.command("import")(import_file)
app.add_typer(records.jobs_app, name="jobs")
