"""Commands for the middle of a fight."""

import click

from sunderkit import scenes
from sunderkit.cli import options
from sunderkit.cli.scene.display import say_outcome
from sunderkit.cli.scene.group import (
    change_command,
    chosen_scene,
    complete_attack,
    complete_attacker,
    complete_name,
    name_argument,
    scene_command,
    scene_option,
)
from sunderkit.errors import InvalidInputError
from sunderkit.scenes import Action, SceneStore
from sunderkit.vocabulary.units import is_time

_by_option = click.option(
    "--by", metavar="ATTACKER", shell_complete=complete_attacker, help="Whose turn this uses."
)


@change_command("hit")
@name_argument
@click.argument("attack", required=False, shell_complete=complete_attack)
@_by_option
@click.option(
    "--also",
    metavar="NAME",
    multiple=True,
    shell_complete=complete_name,
    help="Another object that the same roll hits. Repeatable.",
)
@click.option("--words", default="", metavar="WORDS", help="Attack words for the first swing only.")
@click.option("--swings", type=int, metavar="N", help="Make only so many of the swings.")
@options.seed_option
def hit(
    name: str,
    attack: str | None,
    by: str | None,
    also: tuple[str, ...],
    words: str,
    swings: int | None,
) -> Action:
    """Apply a called-out total, or roll.

    With --by, no ATTACK rolls their act, and a bare total keeps their damage type
    and qualities.

    \b
    Examples:
      sunder scene hit cell "47 sunder"
      sunder scene hit cell 47 --by bron
      sunder scene hit cell --by bron
    """
    return scenes.Hit(name, attack, by, also, words, swings)


@change_command("try")
@name_argument
@click.argument("way", required=False)
@_by_option
@options.seed_option
def try_way(name: str, way: str | None, by: str | None) -> Action:
    """Roll another way in, or apply a total that a player rolled.

    With --by, no WAY rolls their own, and a bare total is for their own.

    Example: sunder scene try cell "pick 60%"
    """
    return scenes.Try(name, way, by)


@change_command("open")
@name_argument
def open_object(name: str) -> Action:
    """Mark an object as opened without damage.

    Example: sunder scene open cell
    """
    return scenes.Open(name)


@change_command("close")
@name_argument
def close(name: str) -> Action:
    """Shut an object that was opened.

    Example: sunder scene close cell
    """
    return scenes.Close(name)


@change_command("next")
@click.option("--shot", is_flag=True, help="Go on to whoever is due next, and roll nothing.")
def next_round(shot: bool) -> Action:
    """Start the next round, or go to the next shot.

    \b
    Examples:
      sunder scene next
      sunder scene next --shot
    """
    return scenes.NextShot() if shot else scenes.NextRound()


@change_command("work")
@click.argument("words", metavar="[NAME] [TIME]", nargs=-1, shell_complete=complete_name)
@click.option(
    "--for", "duration", metavar="TIME", help="A time, or so many paces. Default: until NAME falls."
)
@click.option("--pace", metavar="TIME", help="How often NAME's attackers act on it: 10min.")
@options.seed_option
def work(words: tuple[str, ...], duration: str | None, pace: str | None) -> Action:
    """Let time pass while every crew works, as one change.

    It stops when TIME is up or NAME falls.

    \b
    Examples:
      sunder scene work cell --for 2h --pace 10min
      sunder scene work "8 hours"
    """
    # A single word stays as the name, since only the scene can tell an object from a time.
    starts = range(max(0, len(words) - options.MOST_WORDS_IN_A_TIME), len(words))
    times = (at for at in starts if len(words) > 1 and is_time(" ".join(words[at:])))
    if (start := next(times, None)) is not None:
        if duration is not None:
            raise InvalidInputError("The time is given twice. Keep one.")
        words, duration = words[:start], " ".join(words[start:])
    return scenes.Work(" ".join(words) if words else None, duration, pace)


@change_command("wait")
@click.argument("time", nargs=-1, required=True)
def wait(time: tuple[str, ...]) -> Action:
    """Let time pass while nobody works.

    Example: sunder scene wait 8h
    """
    return scenes.Wait(" ".join(time))


@scene_command.command()
@scene_option
@options.explain_option
@options.json_option
def undo(scene: str | None, explain: bool, as_json: bool) -> None:
    """Reverse the last change, exactly.

    Example: sunder scene undo
    """
    store = SceneStore()
    say_outcome(store.undo(chosen_scene(store, scene)), as_json=as_json, explain=explain)


@scene_command.command()
@scene_option
@options.explain_option
@options.json_option
def redo(scene: str | None, explain: bool, as_json: bool) -> None:
    """Put back the last change that was undone, with the same dice.

    Example: sunder scene redo
    """
    store = SceneStore()
    say_outcome(store.redo(chosen_scene(store, scene)), as_json=as_json, explain=explain)
