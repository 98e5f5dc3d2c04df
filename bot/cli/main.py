"""The commands. Each imports what it needs when it runs, so that none pays for the others."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from bot.cli import access, copying, records, running
from bot.cli.doctor import doctor
from bot.cli.importing import import_file
from bot.cli.switch_bot import switch_bot
from bot.cli.when import when

app = typer.Typer(
    help="A Telegram bot for reminders, recurring agent tasks and group standups.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"cronogram {version('cronogram')}")
        raise typer.Exit


@app.callback()
def prepare(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    # People's words may hold characters that the terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Modules and a large file's rows are many objects and no garbage. Scanning them as they are made, and
    # again at the exit, takes about a quarter of a command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # httpx would load its own command line, and with it rich and pygments: 50 ms and 5 MB.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]


for command in (running.run, running.chat, when, doctor, records.runs, copying.backup, copying.export):
    app.command()(command)
app.command("import")(import_file)
app.command()(switch_bot)
app.add_typer(records.jobs_app, name="jobs")
app.add_typer(access.access_app, name="access")
