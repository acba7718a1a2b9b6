"""`sunder backup` and `sunder restore`."""

from pathlib import Path

import click

from sunderkit.cli import keeping, options
from sunderkit.cli.output import print_json, say_each
from sunderkit.database.files import write_file
from sunderkit.scenes import SceneStore
from sunderkit.scenes.storage.backup import BACKUP, todays_file_name
from sunderkit.scenes.storage.intake import read_export
from sunderkit.views.backup import restored_backup_view


@click.command("backup", cls=options.Command)
@click.argument("file", type=click.Path(path_type=Path), default=todays_file_name)
@keeping.force_option
@options.json_option
def backup_command(file: Path, force: bool, as_json: bool) -> None:
    """Write every campaign and scene to one file.

    With no FILE, it is written here and named with today's date.

    Example: sunder backup everything.json
    """
    write_file(file, SceneStore().backup(), overwrite=force)
    holds = "every campaign, and every scene with its history"
    keeping.say_exported("Everything", file, holds, as_json=as_json)


@click.command("restore", cls=options.Command)
@keeping.file_argument
@options.json_option
def restore_command(file: Path, as_json: bool) -> None:
    """Bring in everything from a backup.

    Nothing is replaced or removed. A scene or campaign whose name is taken
    comes in under a new name, unless the one that is here is the same.

    Example: sunder restore everything.json
    """
    restored = SceneStore().restore_backup(read_export(file, BACKUP))
    if as_json:
        print_json(restored_backup_view(restored))
    else:
        say_each(restored.lines, indent=0)
