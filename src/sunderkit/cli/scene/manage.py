"""Commands on whole scenes: making, choosing, showing, deleting, importing and exporting."""

from pathlib import Path

import click

from sunderkit import limits, views
from sunderkit.cli import keeping, options
from sunderkit.cli.output import literal, print_json, say, say_each, table
from sunderkit.cli.scene.display import say_scene
from sunderkit.cli.scene.group import (
    chosen_scene,
    complete_scene,
    perform,
    scene_command,
    scene_option,
)
from sunderkit.database.files import read_file, write_file
from sunderkit.errors import InvalidInputError
from sunderkit.scenes import ImportSheet, SceneListing, SceneStore, write_sheet
from sunderkit.scenes.report import brief_steps
from sunderkit.scenes.storage.intake import read_export
from sunderkit.text import quote


@scene_command.command()
@click.argument("name")
@options.rules_option
@options.json_option
def new(name: str, rules: str | None, as_json: bool) -> None:
    """Start a scene, which becomes the current one.

    Example: sunder scene new "The vault" -r alacrity
    """
    store = SceneStore()
    say_scene(store.use(store.new(name, options.chosen_game(rules).name).id), as_json=as_json)


@scene_command.command()
@click.argument("name", shell_complete=complete_scene)
@options.json_option
def use(name: str, as_json: bool) -> None:
    """Make a scene the current one.

    Example: sunder scene use jail
    """
    say_scene(SceneStore().use(name), as_json=as_json)


@scene_command.command("list")
@options.json_option
def list_scenes(as_json: bool) -> None:
    """List the scenes.

    Example: sunder scene list
    """
    scenes = SceneStore().scenes()
    if as_json:
        print_json([views.scenes.listing_view(each) for each in scenes])
    elif scenes:
        rows = (
            (e.name, e.campaign or e.rules, keeping.local_time(e.changed_at), _marks(e))
            for e in scenes
        )
        table(("Scene", "Game", "Changed", ""), rows)
    else:
        say('No scenes yet. Start one with "sunder scene new NAME -r GAME".')


def _marks(scene: SceneListing) -> str:
    marks = (("current", scene.is_current), ("on the table", scene.on_table))
    return ", ".join(mark for mark, is_so in marks if is_so)


@scene_command.command("table")
@click.argument("name", required=False, shell_complete=complete_scene)
@click.option("--off", is_flag=True, help="Show the players nothing.")
@options.json_option
def on_table(name: str | None, off: bool, as_json: bool) -> None:
    """Show or set the scene that the players see.

    Example: sunder scene table Jailbreak
    """
    if off and name is not None:
        raise InvalidInputError("Give a scene's name or --off, not both.")
    store = SceneStore()
    if off or name is not None:
        store.set_table(name)
    shown = store.table()
    if as_json:
        print_json(views.scenes.table_view(shown))
    elif shown:
        say(f"{shown.name} is on the table: the players see it.")
    else:
        say('Nothing is on the table. Show the players a scene with "sunder scene table NAME".')


@scene_command.command()
@click.argument("name", shell_complete=complete_scene)
@click.argument("new_name")
@options.json_option
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Give a scene a new name.

    Example: sunder scene rename jail "The great escape"
    """
    store = SceneStore()
    before = store.scene(name)
    renamed = store.rename(before.id, new_name)
    if as_json:
        say_scene(renamed, as_json=True)
    else:
        say(f"Renamed {before.name} to {renamed.name}.")


@scene_command.command("restore")
@click.argument("file", required=False)
@click.option("--name", metavar="NAME", help="A new name for it.")
@options.json_option
def restore_deleted(file: str | None, name: str | None, as_json: bool) -> None:
    """List the deleted scenes, or bring back the one in FILE.

    Example: sunder scene restore
    """
    store = SceneStore()
    if file is not None:
        say_scene(store.use(store.restore_deleted(file, name).id), as_json=as_json)
    elif name is not None:
        raise InvalidInputError('Say which FILE to restore. "sunder scene restore" lists them.')
    else:
        keeping.say_deleted_list("scene", store.deleted(), as_json=as_json)


@scene_command.command()
@scene_option
@options.explain_option
@options.json_option
def show(scene: str | None, explain: bool, as_json: bool) -> None:
    """Show each object's state, and its odds from here.

    Example: sunder scene show
    """
    store = SceneStore()
    say_scene(store.scene(chosen_scene(store, scene)), as_json=as_json, explain=explain)


@scene_command.command()
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the latest N.")
@scene_option
@options.explain_option
@options.json_option
def log(last: int | None, scene: str | None, explain: bool, as_json: bool) -> None:
    """List the changes in force, with their dice and arithmetic.

    Example: sunder scene log --last 5
    """
    store = SceneStore()
    chosen = store.scene(chosen_scene(store, scene))
    entries = store.log(chosen.id, last)
    if as_json:
        print_json([views.scenes.entry_view(entry, chosen.round_seconds) for entry in entries])
        return
    for entry in entries:
        say(literal(f"{chosen.moment(entry.round).capitalize()}  ", "cyan"), entry.summary)
        say_each(entry.steps if explain else brief_steps(entry), style="dim", indent=4)
    if not entries:
        say("Nothing has happened yet.")


@scene_command.command()
@click.argument("name", shell_complete=complete_scene)
@keeping.yes_option
@options.json_option
def delete(name: str, yes: bool, as_json: bool) -> None:
    """Delete a scene, leaving its export in the data folder.

    It takes the whole name.

    Example: sunder scene delete Jailbreak --yes
    """
    store = SceneStore()
    found = store.exactly(name)
    keeping.confirm_delete(found.name, yes=yes)
    keeping.say_deleted(found.name, store.delete(found.id), as_json=as_json)


@scene_command.command("import")
@keeping.file_argument
@click.option("--name", metavar="NAME", help="A new name for the scene in a .json file.")
@click.option("--sheet", metavar="NAME", help="Which sheet of a workbook, if several have objects.")
@scene_option
@options.explain_option
@options.json_option
def import_file(
    file: Path, name: str | None, sheet: str | None, scene: str | None, explain: bool, as_json: bool
) -> None:
    """Add a prep sheet's objects, or restore a scene from .json.

    A prep sheet is .csv, .tsv, .xlsx or .ods, with the columns name, object,
    count, hidden and notes. Only object is needed.

    \b
    Examples:
      sunder scene import jailbreak.csv
      sunder scene import backup.json --name "Jailbreak again"
    """
    if file.suffix.lower() != ".json":
        if name is not None:
            raise InvalidInputError("--name is for a .json file. A prep sheet joins a scene.")
        action = ImportSheet(read_file(file, limits.SHEET_BYTES), file.name, sheet)
        perform(scene, action, as_json=as_json, explain=explain)
    elif scene is not None or sheet is not None:
        raise InvalidInputError("A .json file is a whole new scene. To name it, use --name.")
    else:
        store = SceneStore()
        restored = store.restore(read_export(file), name)
        say_scene(store.use(restored.id), as_json=as_json, explain=explain)


@scene_command.command()
@keeping.file_argument
@keeping.force_option
@scene_option
@options.json_option
def export(file: Path, force: bool, scene: str | None, as_json: bool) -> None:
    """Write the scene as .json, or a prep sheet as .csv.

    Example: sunder scene export jailbreak.json
    """
    store = SceneStore()
    chosen = store.scene(chosen_scene(store, scene))
    if file.suffix.lower() == ".json":
        data, holds = store.export(chosen.id), "the whole scene, with its history"
    elif file.suffix.lower() == ".csv":
        data, holds = write_sheet(chosen), "a prep sheet, without damage, attackers or history"
    else:
        raise InvalidInputError(f"{quote(file.name)} must end in .json or .csv.")
    write_file(file, data, overwrite=force)
    keeping.say_exported(chosen.name, file, holds, as_json=as_json)
