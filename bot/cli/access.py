"""`cronogram access`: who may use the bot. It works beside a running one."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.exits import opened
from bot.cli.records import TABLE_ROWS, AsJson, Limit

if TYPE_CHECKING:
    from collections.abc import Sequence

    from storage.base import Json
    from storage.models import Chat

Who = Annotated[
    list[str], typer.Argument(metavar="WHO", help="A person's or a group's name, @username or id.")
]
# A group's id begins with a minus, and is no option.
TAKES_GROUP_IDS = {"ignore_unknown_options": True}
MOST_SUGGESTED = 10

access_app = typer.Typer(help="List who has asked, is allowed or is revoked, or allow or revoke them.")


@access_app.callback(invoke_without_command=True)
def list_access(
    context: typer.Context,
    status: Annotated[
        Literal["asked", "allowed", "revoked"] | None, typer.Option(case_sensitive=False)
    ] = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    if context.invoked_subcommand:
        return
    from bot.services import access
    from bot.settings import load_settings
    from storage.models import Roll

    most = limit if as_json else limit or TABLE_ROWS
    with opened() as database, database.snapshot() as tx:
        owner = access.Owner(load_settings())
        rolls = [Roll(status)] if status else list(Roll)
        found = [chat for roll in rolls for chat in access.listed(tx, owner, roll, most)]
        _show(found, as_json)
        if not as_json and sum(access.count(tx, owner, roll) for roll in rolls) > len(found):
            typer.echo("These are the newest of each status. For more, use --limit or --json.", err=True)


@access_app.command(context_settings=TAKES_GROUP_IDS)
def allow(who: Who, as_json: AsJson = False) -> None:
    """Let a person or a group use the bot."""
    _decide("allow", " ".join(who), as_json)


@access_app.command(context_settings=TAKES_GROUP_IDS)
def revoke(who: Who, as_json: AsJson = False) -> None:
    """Shut out a group, or a person and the groups that they brought the bot into. Their jobs are kept."""
    _decide("revoke", " ".join(who), as_json)


def _decide(action: Literal["allow", "revoke"], who: str, as_json: bool) -> None:
    from bot.cli.output import one_line
    from bot.services import access
    from bot.settings import load_settings
    from bot.views.access import name

    with opened() as database, database.transaction() as tx:
        owner = access.Owner(load_settings())
        if not (chat := access.named(tx, owner, who)):
            near = one_line(", ".join(map(name, access.search(tx, owner, who, MOST_SUGGESTED))))
            sys.exit(
                f"Give the id of one of these: {near}"
                if near
                else "Nobody by that name has written to the bot."
            )
        groups = access.allow(tx, owner, chat) if action == "allow" else access.revoke(tx, owner, chat)
    _show([chat, *groups], as_json)


def _show(found: "Sequence[Chat]", as_json: bool) -> None:
    from bot.cli import output

    records = [_record(chat) for chat in found]
    if as_json:
        output.json_lines(records)
    elif records:
        headings = ["ID", "Name", "Username", "Status", "Brought in by"]
        output.table(headings, [list(record.values()) for record in records])
    else:
        typer.echo("Nobody.")


def _record(chat: "Chat") -> "Json":
    from storage.models import Access

    unsettled = "asked" if chat.asked_at else "closed"
    return {
        "chat_id": chat.telegram_id,
        "name": chat.title,
        "username": chat.username,
        "status": unsettled if chat.access == Access.UNKNOWN else chat.access,
        "sponsor_id": chat.sponsor_id,
    }
