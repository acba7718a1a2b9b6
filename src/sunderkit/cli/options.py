"""What the commands have in common: their options, and how they refuse."""

import gc
import os
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import Any, TypeVar

import click

from sunderkit import RULES, SunderError, game
from sunderkit.cli.output import print_refusal
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.everyday import things
from sunderkit.parsing.game import AnyGame
from sunderkit.text import listing, quote
from sunderkit.views.weapons import completions

A = TypeVar("A")

COMPLETE_VARIABLE = "_SUNDER_COMPLETE"  # A shell sets it to ask for completions.
MOST_WORDS_IN_A_TIME = 9  # For a time that is typed without quotes.

_NEGATIVE = re.compile(r"-(?:[0-9 (]|d[0-9%])")


class Command(click.Command):
    """A command whose arguments may be negative numbers."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let "-2" be an attack. A leading space hides it from the option parser."""
        takes_value = {
            name
            for option in self.params
            if isinstance(option, click.Option) and not option.is_flag
            for name in option.opts
        }
        shielded = [
            f" {arg}" if _NEGATIVE.match(arg) and before not in takes_value else arg
            for before, arg in zip(["", *args], args, strict=False)
        ]
        try:
            return super().parse_args(ctx, shielded)
        except click.UsageError as error:
            if "extra argument" not in error.message:
                raise
            raise click.UsageError(
                f"{error.message}. Put quotes around text with spaces.", ctx
            ) from error


class Group(click.Group):
    """A group of commands that prints a `SunderError` as a refusal, and exits with 2."""

    command_class = Command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if COMPLETE_VARIABLE in os.environ:
            from sunderkit.cli import shells  # Only tab completion should wait for this import.

            shells.register()
        # Imports make many objects and no garbage, so frequent collections only slow start-up.
        gc.set_threshold(50_000)
        # On Windows click would take "2d6*2" and "[fire]" for file patterns.
        return super().main(*args, windows_expand_args=False, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SunderError as error:
            print_refusal(error.for_command())
            ctx.exit(2)


def chosen_rules(rules: str | None) -> str | None:
    """Return the game or campaign from -r or SUNDER_RULES, or else the current scene's."""
    if rules is not None:
        return rules
    from sunderkit.scenes import SceneStore  # It imports sqlite, which -r does not need.

    store = SceneStore()
    if not (current := store.current()):
        return None
    here = {(each.name, each.rules) for each in store.campaigns.campaigns()}
    return current.campaign if (current.campaign, current.rules) in here else current.rules


def campaign_names() -> list[str]:
    from sunderkit.campaigns import CampaignStore  # It imports sqlite.

    return [each.name for each in CampaignStore().campaigns()]


def chosen_game(rules: str | None) -> AnyGame:
    if (name := chosen_rules(rules)) is None:
        raise InvalidInputError(
            f"Which game? Add -r with {listing(RULES, 'or')}, or set SUNDER_RULES."
        )
    return game(name)


def read_attacks(game: AnyGame, texts: Sequence[str]) -> list[AnyAttack]:
    return read_each(game.attack, texts)


def read_each(read: Callable[[str], A], texts: Sequence[str]) -> list[A]:
    """Read each argument as one act, and refuse what looks like one act without its quotes."""
    for dice, bonus in pairwise(texts):
        if re.fullmatch(r"[0-9]*d[0-9]+ \+[0-9].*", f"{dice} {bonus}", re.IGNORECASE):
            raise InvalidInputError(
                f"{quote(dice)} {quote(bonus)} may be one attack or two. For one, write "
                f"{quote(dice + bonus)}. For two, write {quote('1x ' + bonus)}."
            )
    try:
        return [read(text) for text in texts]
    except InvalidInputError as error:
        if len(texts) > 1 and any(text.isalpha() or text == "+" for text in texts):
            raise InvalidInputError(f"{error} Put quotes around each object and attack.") from error
        raise


def completing_from(words: Callable[[click.Context], list[str]]) -> Callable[..., list[str]]:
    """Make a shell completion from a list of words. If listing them fails, it offers none."""

    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        try:
            return [word for word in words(ctx) if word.lower().startswith(typed.lower())]
        except SunderError:
            return []

    return complete


def complete_object(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """Complete an object from the catalogue, and once a letter is typed from everyday things."""

    def names(ctx: click.Context) -> list[str]:
        listed = [row.name for row in chosen_game(ctx.params.get("rules")).catalogue_rows]
        return list(dict.fromkeys([*listed, *(things.names() if typed else ())]))

    return completing_from(names)(ctx, parameter, typed)


def attack_completion(
    game_of: Callable[[click.Context], AnyGame],
) -> Callable[..., list[str]]:
    """Make a shell completion for the weapon, spell or entry at the end of an attack."""

    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        finish = completing_from(lambda ctx: list(completions(game_of(ctx), typed)))
        return finish(ctx, parameter, typed)

    return complete


complete_attack = attack_completion(lambda ctx: chosen_game(ctx.params.get("rules")))

rules_option = click.option(
    "-r",
    "--rules",
    metavar="GAME",
    envvar="SUNDER_RULES",
    shell_complete=completing_from(lambda _: [*RULES, *campaign_names()]),
    help=f"{', '.join(RULES)} or a campaign. Default: SUNDER_RULES, else the current scene's.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON for a script.")
explain_option = click.option(
    "--explain", is_flag=True, help="Print the whole working, with every ruling and all advice."
)
seed_option = click.option(
    "--seed",
    "rng",
    type=int,
    metavar="N",
    callback=lambda _, __, seed: Random(seed),
    help="Roll the same dice every time.",
)
pace_option = click.option(
    "--pace", metavar="TIME", help="How long a round takes, if all work at one pace: 10min."
)
object_argument = click.argument("phrase", metavar="OBJECT", shell_complete=complete_object)
attacks_argument = click.argument(
    "attacks", metavar="ATTACK...", nargs=-1, required=True, shell_complete=complete_attack
)
