import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.when import when

BERLIN = ["--now", "2027-01-06T10:00", "--tz", "Europe/Berlin"]


def run(*arguments, stdin=None, default_zone=""):
    app = typer.Typer()
    app.command()(when)
    return CliRunner().invoke(app, arguments, input=stdin, env={"DEFAULT_TIMEZONE": default_zone})


def test_json_has_the_message_and_next_times_with_their_offsets():
    result = run(
        "remind me to row daily at 8", "--json", "--now", "2027-03-26T12:00", "--tz", "europe/berlin"
    )
    times = ["2027-03-27T08:00:00+01:00", "2027-03-28T08:00:00+02:00", "2027-03-29T08:00:00+02:00"]
    assert json.loads(result.stdout) == {"message": "row", "next": times, "question": None}


def test_readable_output_names_the_zone_and_the_defaults():
    assert run("remind", "me", "to", "row", "tomorrow", *BERLIN).stdout == (
        '"row": Thu 7 Jan 2027 at 09:00, Berlin time. No time given, so 09:00.\n'
    )
    assert run("every 2 hours", *BERLIN).stdout == (
        "Every 2 hours, Berlin time. Next: Wed 6 Jan 12:00, Wed 6 Jan 14:00, Wed 6 Jan 16:00\n"
    )
    assert run("on 3/4", *BERLIN).stdout == "Which do you mean? [Thu 4 Mar 2027] [Sat 3 Apr 2027]\n"


@pytest.mark.parametrize(("default_zone", "named"), [("", "UTC"), ("Asia/Tokyo", "Tokyo time")])
def test_zone_defaults_to_the_setting_and_then_utc(default_zone, named):
    assert f", {named}." in run("in 5 min", default_zone=default_zone).stdout


def test_each_line_of_input_gives_one_line_of_output():
    result = run("--json", *BERLIN, stdin=b"\xef\xbb\xbf10 min tea\r\n\r\ncaf\xe9 \xe2\x80\xa8at noon")
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"message": "tea", "next": ["2027-01-06T10:10:00+01:00"], "question": None},
        {"message": "", "next": [], "question": "When?"},
        {"message": "caf\ufffd", "next": ["2027-01-06T12:00:00+01:00"], "question": None},
    ]


@pytest.mark.parametrize("option", ["--tz", "--now"])
def test_bad_option_is_named_in_one_line(option):
    result = run("at 5", option, "Mars")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith(option)
