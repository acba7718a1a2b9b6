"""Commands that set a scene up, or correct it."""

import re
import sys

import click

from sunderkit import limits, scenes
from sunderkit.cli import options
from sunderkit.cli.output import is_terminal
from sunderkit.cli.scene.group import (
    change_command,
    complete_attack,
    complete_attacker,
    complete_name,
    name_argument,
)
from sunderkit.errors import LimitError
from sunderkit.scenes import Action
from sunderkit.vocabulary.units import TIME

_notes_option = click.option("--notes", metavar="TEXT", help="For the GM's eyes only.")


def _numbers(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[int, ...] | None:
    """Read an option's list of numbers, such as "1,3"."""
    if text is None:
        return None
    return tuple(click.INT(each) for each in text.replace(",", " ").split())


@change_command("add")
@options.object_argument
@click.option("--name", metavar="NAME", help="What you and the players call it.")
@click.option("--count", type=int, default=1, metavar="K", help="Add numbered copies.")
@click.option(
    "--hidden/--visible",
    default=None,
    help="Keep it from the players' view, or show it. By default, only a secret is hidden.",
)
@_notes_option
@click.option(
    "--only",
    metavar="N,N",
    callback=_numbers,
    help="Of a room, add just those with these numbers.",
)
@click.option("--doubtful", is_flag=True, help="Of a room, also add each unsure object.")
@click.option("--attackers", is_flag=True, help="Of a room, also add its creatures as attackers.")
@click.option(
    "--edit",
    "edits",
    type=(int, str),
    multiple=True,
    metavar="N PHRASE",
    help="Of a room, use this phrase for the one with that number.",
)
def add(
    phrase: str,
    *,
    name: str | None,
    count: int,
    hidden: bool | None,
    notes: str | None,
    only: tuple[int, ...] | None,
    doubtful: bool,
    attackers: bool,
    edits: tuple[tuple[int, str], ...],
) -> Action:
    """Add an object, or with "-" each one in a text on standard input.

    Of a room's description, only the sure objects are added unless you ask for more.

    Example: sunder scene add manacles --name Irons --count 3
    """
    if phrase != "-" and only is None and not (doubtful or attackers or edits):
        return scenes.Add(phrase, name, count, hidden, notes or "")
    text = _standard_input() if phrase == "-" else phrase
    return scenes.Paste(
        text, only, name, count, hidden, notes or "", doubtful, attackers, dict(edits)
    )


def _standard_input() -> str:
    from sunderkit.decoding import decoded  # It imports bs4, which only a paste needs.

    if is_terminal(sys.stdin):
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        click.echo(f"Paste the text, then press {end} on a new line.", err=True)
    # A character takes 4 bytes at most. The 8 are for a byte-order mark and a last line break.
    most = 4 * limits.ROOM + 8
    data = sys.stdin.buffer.read(most + 1)
    if len(data) > most:
        raise LimitError(f"The text is past the limit of {limits.ROOM:,} characters. Shorten it.")
    text, notices = decoded(data, save_as="UTF-8")
    for each in notices:
        click.echo(each, err=True)
    return text.replace("\r\n", "\n").strip()


@change_command("edit")
@name_argument
@click.option("--object", "phrase", metavar="OBJECT", help="A phrase with its new figures.")
@click.option("--name", "new_name", metavar="NAME", help="Its new name.")
@_notes_option
@click.option("--reread", is_flag=True, help="Take the figures that its phrase gives today.")
def edit(
    name: str, phrase: str | None, new_name: str | None, notes: str | None, reread: bool
) -> Action:
    """Change an object. The damage taken so far stays.

    Example: sunder scene edit cell --object "large cage door"
    """
    return scenes.Edit(name, phrase, new_name, notes, reread=reread)


@change_command("remove")
@name_argument
def remove(name: str) -> Action:
    """Take an object out of the scene.

    Example: sunder scene remove cell
    """
    return scenes.Remove(name)


@change_command("hide")
@name_argument
def hide(name: str) -> Action:
    """Keep an object from the players' view.

    Example: sunder scene hide cell
    """
    return scenes.Hide(name)


@change_command("reveal")
@name_argument
def reveal(name: str) -> Action:
    """Show an object in the players' view.

    Example: sunder scene reveal cell
    """
    return scenes.Reveal(name)


@change_command("attacker")
@click.argument("name", shell_complete=complete_attacker)
@click.argument("attack", required=False, shell_complete=complete_attack)
@click.option(
    "--on",
    metavar="NAME",
    shell_complete=complete_name,
    help='The object that they are working on; "" for none.',
)
@click.option("--name", "new_name", metavar="NAME", help="Their new name.")
def attacker(name: str, attack: str | None, on: str | None, new_name: str | None) -> Action:
    """Remember an attacker, and what they are working on.

    ATTACK may be a way in or a repair, and may end in a pace: "every 30min".
    To move or rename one who is known, leave the attack out.

    Example: sunder scene attacker Mira "+22 sunder" --on cell
    """
    return scenes.SetAttacker(name, attack, on, new_name=new_name)


@change_command("gather")
@name_argument
def gather(name: str) -> Action:
    """Move every free attacker onto an object.

    Free ones are on nothing, or on something that is down or open.

    Example: sunder scene gather cell
    """
    return scenes.Gather(name)


@change_command("dismiss")
@click.argument("name", shell_complete=complete_attacker)
def dismiss(name: str) -> Action:
    """Forget an attacker.

    Example: sunder scene dismiss bron
    """
    return scenes.Dismiss(name)


@change_command("adopt")
def adopt() -> Action:
    """Take the campaign's rulings and party as they now are.

    Example: sunder scene adopt
    """
    return scenes.AdoptRulings()


@change_command("deadline")
@click.argument("rounds")
@click.argument("label", nargs=-1)
def deadline(rounds: str, label: tuple[str, ...]) -> Action:
    """Set a deadline in so many rounds, counting this one.

    ROUNDS may also be a time (10min, 3 days), or "off".

    Example: sunder scene deadline 4 Guards arrive
    """
    is_off = rounds.lower() in ("off", "none") and not label
    words = [rounds, *label]
    # A time need not be quoted, as in "3 days Relief", so take the most words that make one.
    lengths = range(min(len(words), options.MOST_WORDS_IN_A_TIME), 1, -1)
    ends = (n for n in lengths if re.fullmatch(TIME, " ".join(words[:n]).lower()))
    end = next(ends, 1)
    return scenes.Deadline(None if is_off else " ".join(words[:end]), " ".join(words[end:]))


@change_command("set")
@name_argument
@click.option("--remaining", type=int, required=True, metavar="N", help="Over all its layers.")
def set_remaining(name: str, remaining: int) -> Action:
    """Set the points that an object has left.

    Example: sunder scene set cell --remaining 5
    """
    return scenes.SetRemaining(name, remaining)


@change_command("repair")
@name_argument
@click.argument("points", type=int, required=False)
def repair(name: str, points: int | None) -> Action:
    """Give an object back some points, or all of them.

    Example: sunder scene repair cell 2
    """
    return scenes.Repair(name, points)
