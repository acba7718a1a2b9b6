"""`sunder list`, `show` and `hit`."""

import shlex
from collections.abc import Iterable
from random import Random

import click

import sunderkit
from sunderkit import RULES, Target
from sunderkit.cli import options
from sunderkit.cli.output import literal, print_json, say, say_each, say_report, table
from sunderkit.model.report import as_details, indented
from sunderkit.model.strike import hit_report
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.pace import EVERY
from sunderkit.parsing.pasted.rooms import lines_on_one_object
from sunderkit.text import offer, quote
from sunderkit.views.objects import hit_view, object_view
from sunderkit.views.weapons import weapon_views
from sunderkit.vocabulary.words import Word


@click.command("list", cls=options.Command)
@click.argument("words", nargs=-1)
@options.rules_option
@options.json_option
def list_command(words: tuple[str, ...], rules: str | None, as_json: bool) -> None:
    """What is in the catalogue?

    With no words, it also lists what can be written into an object, an attack or a way in.
    Words that fit no row list everyday things. With no game, it lists every game's objects.

    \b
    Examples:
      sunder list -r alacrity
      sunder list -r epic-path iron door
    """
    chosen = options.chosen_rules(rules)
    games = [sunderkit.game(name) for name in (RULES if chosen is None else [chosen])]
    search = " ".join(words)
    found = [(game, game.catalogue(search) or game.things(search)) for game in games]
    if as_json:
        print_json([object_view(target) for _, targets in found for target in targets])
        return
    for game, targets in found:
        say(f"{game.title} (-r {shlex.quote(game.name)})", style="bold")
        if targets:
            rows = (
                (_name_with_origin(each), each.kind, ", ".join(each.figures)) for each in targets
            )
            table(("Object", "Kind", "Figures"), rows)
        else:
            close = game.catalogue_rows.names_close_to(search)
            say(f"Nothing matches {quote(search)}.{offer(close)}")
        if chosen and not search:
            _list_words(game)
        elif len(games) > 1:
            say()


def _name_with_origin(target: Target) -> str:
    if target.house or target.estimated:
        return f"{target.name} ({'house' if target.house else 'estimated'})"
    return target.name


def _list_words(game: AnyGame) -> None:
    """Print everything that can be written into an object, an attack or a way in."""
    _list_modifiers("Before an object's name", (m for m in game.modifiers if m.leads))
    _list_modifiers("After it", (m for m in game.modifiers if not m.leads))
    _list_modifiers(f"In an attack, such as {quote(game.examples.attacks[0])}", game.attack_words)
    _list_weapons(game)
    say()
    say("Ways in, which stand wherever an attack does", style="bold")
    say_each(game.examples.ways)
    _list_modifiers("In a way in that rolls a d20", game.way_words)
    _list_modifiers('In an attack, a way in or a repair, such as "repair 10"', [EVERY])


def _list_weapons(game: AnyGame) -> None:
    by_gist: dict[str, list[str]] = {}
    for view in sorted(weapon_views(game), key=lambda v: (v.tool == "spell", not v.dice, v.gist)):
        by_gist.setdefault(view.gist or "a plain weapon", []).append(view.name)
    say()
    say("Weapons and spells, by what the name brings to an attack", style="bold")
    for gist, names in by_gist.items():
        say(f"{gist}: ", literal(", ".join(names), "cyan"), indent=2, hang=4)


def _list_modifiers(heading: str, modifiers: Iterable[Word]) -> None:
    """Print some words under a heading, or nothing if there are none."""
    for number, modifier in enumerate(modifiers):
        if not number:
            say()
            say(heading, style="bold")
        choices = f": {', '.join(modifier.choices)}" if modifier.choices else ""
        say(literal(modifier.pattern, "cyan"), f" ({modifier.meaning}){choices}", indent=2, hang=4)


@click.command("show", cls=options.Command)
@options.object_argument
@options.rules_option
@options.explain_option
@options.json_option
def show_command(phrase: str, rules: str | None, explain: bool, as_json: bool) -> None:
    """What are its figures, and what does breaking it do?

    \b
    Examples:
      sunder show -r alacrity "strong wooden door, si 30, warded"
      sunder show -r alacrity "crystal orb, made of glass, soak 2, si 4"
      sunder show -r epic-path "large adamantine solid iron door"
    """
    game = options.chosen_game(rules)
    reading = game.read_object(phrase)
    if as_json:
        print_json(object_view(reading.value))
        return
    lines = list(reading.value.report())
    if reading.is_pasted:
        sources, warnings = lines_on_one_object(game, phrase)
        lines += [*indented(warnings, "yellow"), *as_details(indented(sources, "dim"))]
    say_report(lines, explain=explain)


@click.command("hit", cls=options.Command)
@options.object_argument
@options.attacks_argument
@options.rules_option
@options.seed_option
@options.explain_option
@options.json_option
def hit_command(
    phrase: str,
    attacks: tuple[str, ...],
    rules: str | None,
    rng: Random,
    explain: bool,
    as_json: bool,
) -> None:
    """What do these hits do, in order, to a fresh one?

    An ATTACK is a total that a player called out, or dice to roll.

    \b
    Examples:
      sunder hit -r alacrity "strong wooden door" "14 slashing" 4
      sunder hit -r alacrity "iron chain" "4d10 slashing + 1d10 magic fire"
      sunder hit -r epic-path manacles "28 sunder" "2x +15 sunder" --seed 7
    """
    game = options.chosen_game(rules)
    target = game.target(phrase)
    strikes = sunderkit.hit(target, options.read_attacks(game, attacks), rng)
    if as_json:
        print_json(hit_view(target, strikes))
        return
    say_report(hit_report(target, strikes), explain=explain)
