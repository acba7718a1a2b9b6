"""What scenes and campaigns have in common: their files, and deleting them."""

from datetime import datetime
from pathlib import Path

import click

from sunderkit.cli.output import print_json, say, table
from sunderkit.database.deleted import DeletedExport
from sunderkit.errors import InvalidInputError
from sunderkit.text import printable
from sunderkit.views.files import ExportView

file_argument = click.argument("file", type=click.Path(path_type=Path))
yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")
force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def confirm_delete(name: str, *, yes: bool) -> None:
    try:
        if not yes:
            click.confirm(f"Delete {printable(name)}?", abort=True, err=True)
    except click.Abort:
        raise InvalidInputError("Nothing was deleted. Answer y, or add --yes.") from None


def say_deleted(name: str, export: Path, *, as_json: bool) -> None:
    if as_json:
        print_json(ExportView(name, str(export)))
    else:
        say(f"Deleted {name}. To have it back, import this file:")
        click.echo(f"  {printable(str(export))}")


def say_deleted_list(what: str, deleted: list[DeletedExport], *, as_json: bool) -> None:
    """List the deleted scenes or campaigns. `what` is "scene" or "campaign"."""
    if as_json:
        print_json(deleted)
    elif deleted:
        rows = ((each.name, local_time(each.deleted_at), each.file) for each in deleted)
        table((what.title(), "Deleted", "File"), rows)
    else:
        say(f"There are no deleted {what}s.")


def local_time(at: str | None) -> str:
    try:
        return f"{datetime.fromisoformat(at or '').astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):  # An old scene with no history has no date.
        return ""


def say_exported(name: str, file: Path, holds: str, *, as_json: bool) -> None:
    if as_json:
        print_json(ExportView(name, str(file)))
    else:
        say(f"Wrote {file}: {holds}.")
