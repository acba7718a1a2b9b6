"""What scenes and campaigns have in common: their files, and deleting them."""

from pathlib import Path

import click

from sunderkit.cli.output import print_json, say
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


def say_exported(name: str, file: Path, holds: str, *, as_json: bool) -> None:
    if as_json:
        print_json(ExportView(name, str(file)))
    else:
        say(f"Wrote {file}: {holds}.")
