"""`cronogram doctor`."""

import typer

from bot.cli.records import AsJson

COLOURS = {"ok": "green", "note": "yellow", "fail": "red"}


def doctor(as_json: AsJson = False) -> None:
    """Check the settings, database, scheduler, token and model, and say how to mend what fails."""
    from bot.cli import checkup, output

    healthy = True
    for finding in checkup.examine():
        healthy &= finding.status != "fail"
        if as_json:
            output.json_lines([finding._asdict()])
        else:
            status = typer.style(f"{finding.status:4}", COLOURS[finding.status])
            typer.echo(
                f"{status}  {finding.check:9}  {output.one_line(f'{finding.detail} {finding.advice}')}"
            )
    raise typer.Exit(0 if healthy else 1)
