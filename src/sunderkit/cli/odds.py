"""`sunder odds`, `compare` and `tune`."""

from collections.abc import Sequence

import click

from sunderkit.cli import options
from sunderkit.cli.output import print_json, say, say_each, say_report, table
from sunderkit.errors import InvalidInputError
from sunderkit.model.report import ReportLine, as_details, indented, set_aside_lines
from sunderkit.model.target import Target
from sunderkit.odds import wording
from sunderkit.odds.comparing import compare, open_to
from sunderkit.odds.report import odds_report, odds_rulings, tuning_report
from sunderkit.odds.stakes import STAKES
from sunderkit.odds.tuning import tune
from sunderkit.odds.verdict import Odds, assess
from sunderkit.parsing.game import AnyGame
from sunderkit.text import quote
from sunderkit.views.odds import odds_view, tuning_view, who_does_what
from sunderkit.views.party import who_acts

_WITHIN = "The time limit: rounds (4) or a time (10min)."
_STAKES_HELP = "\b\nStakes:\n" + "\n".join(f"  {key}\n      {why}" for key, why in STAKES.items())


@click.command("odds", cls=options.Command, epilog=_STAKES_HELP)
@options.object_argument
@click.argument("attacks", metavar="[ATTACK]...", nargs=-1, shell_complete=options.complete_attack)
@options.rules_option
@click.option("--within", metavar="N", help=_WITHIN)
@click.option(
    "--stake",
    "stakes",
    metavar="STAKE",
    multiple=True,
    shell_complete=options.completing_from(lambda _: list(STAKES)),
    help="A reason to roll, from the list below. Repeatable.",
)
@click.option("--or", "ways", metavar="WAY", multiple=True, help='Another way in: "pick 60%".')
@options.pace_option
@options.explain_option
@options.json_option
def odds_command(
    phrase: str,
    attacks: tuple[str, ...],
    rules: str | None,
    within: str | None,
    stakes: tuple[str, ...],
    ways: tuple[str, ...],
    pace: str | None,
    explain: bool,
    as_json: bool,
) -> None:
    """Should we roll, and how long will it take?

    Each ATTACK acts once a round, in order, or at its own pace ("every 30min"). It may be a
    way in or a repair. With none, a campaign's party acts.

    \b
    Examples:
      sunder odds -r alacrity "reinforced wooden door" "2d10 slashing" --within 4
      sunder odds -r alacrity "iron manacles" 2d10 --or "pick 60%" --stake plot
      sunder odds -r epic-path "dirt, 20 ft deep" "3x +12 take 10" --pace 10min
      sunder odds -r pf1 "strong wooden door" "1d8+6 slashing" "force +5"
      sunder odds -r epic-path palisade "+22 siege, every 1h" "repair 1, every 1d"
    """
    game = options.chosen_game(rules)
    target = game.target(phrase)
    typed, others = options.read_each(game.act, attacks), [*map(game.way, ways)]
    party, roles = who_acts(game, target, typed, others)
    odds = assess(target, party, within=within, stakes=stakes, ways=others, pace=pace)
    if as_json:
        print_json(odds_view(odds, roles))
        return
    say_report(odds_report(odds, who_does_what(roles)), explain=explain)


@click.command("compare", cls=options.Command)
@click.argument("phrases", metavar="[OBJECT]...", nargs=-1, shell_complete=options.complete_object)
@click.option(
    "--by", "attacks", metavar="ATTACK", multiple=True, required=True, help="One for each attacker."
)
@click.option("--parts", is_flag=True, help="Compare its parts too, to find its weak point.")
@options.rules_option
@click.option("--within", metavar="N", help=_WITHIN)
@options.pace_option
@options.explain_option
@options.json_option
def compare_command(
    phrases: tuple[str, ...],
    attacks: tuple[str, ...],
    parts: bool,
    rules: str | None,
    within: str | None,
    pace: str | None,
    explain: bool,
    as_json: bool,
) -> None:
    """Which way through is quickest?

    With no OBJECT, it compares the whole catalogue.

    \b
    Examples:
      sunder compare -r epic-path "cage door" "tile roof" --by "+18 sunder"
      sunder compare -r pf1 "iron door" --parts --by "2d6+9 greatsword"
      sunder compare -r alacrity --by "4d10 slashing" --by 2d10 --within 3
    """
    game = options.chosen_game(rules)
    targets = [game.target(phrase) for phrase in phrases]
    party = [game.act(attack) for attack in attacks]
    if parts:
        targets += open_to(party, _parts_of(game, targets))
    routes = compare(targets or open_to(party, game.catalogue()), party, within=within, pace=pace)
    if as_json:
        print_json([odds_view(odds) for odds in routes])
        return
    best = next((odds for odds in routes if odds.reasons != ("wrong-tool",)), routes[0])
    say(wording.quickest(routes, best), style="bold" if _may_fall(best) else "bold red")
    say_each(f"By {attack}" for attack in party)
    say_report(set_aside_lines(wording.set_aside(best.time.harms)), explain=explain)
    say()
    _print_comparison(routes, has_time_limit=bool(within))
    if phrases:
        for odds in routes:
            notes = (*(wording.remedies(odds) or wording.estimated_dcs(odds)), *odds.left_out)
            say_each(f"{odds.target.title}: {line}" for line in notes)
    else:
        say_each(wording.left_out_of_catalogue(routes, len(game.catalogue())))
    say_report(_what_routes_rest_on(routes, are_typed=bool(phrases)), explain=explain)


def _print_comparison(routes: Sequence[Odds], *, has_time_limit: bool) -> None:
    """Print a row for each object, and then a key to the marks for missing figures."""
    numbers = ("Rounds", "Time", "95% by", *(["In time"] if has_time_limit else []))
    rows = (
        [odds.target.title, *_comparison_cells(odds), wording.verdict_word(odds)] for odds in routes
    )
    table(("Object", *numbers, "Verdict"), rows, right=numbers)
    for why in {wording.why_left_out(odds) for odds in routes if odds.time.over_budget}:
        say(f"?: {why}")
    if any(odds.time.may_stick for odds in routes):
        say(f"-: {wording.MAY_STICK}")


def _what_routes_rest_on(routes: Sequence[Odds], *, are_typed: bool) -> list[ReportLine]:
    """Give what was assumed of each object. The full answer adds the working of typed ones."""
    lines = []
    for odds in routes:
        lines += odds.target.assumption_lines(f"{odds.target.title}: ")
    for odds in routes if are_typed else ():
        working = wording.party_working(odds) if odds.possible else ()
        heading = ReportLine(odds.target.heading, "bold")
        lines += as_details([ReportLine(), heading, *indented(working), *odds_rulings(odds)])
    return lines


def _parts_of(game: AnyGame, targets: list[Target]) -> list[Target]:
    """The parts of those objects, each once. It is refused if they have none."""
    if not targets:
        raise InvalidInputError("Name the object whose parts are to be compared.")
    phrases = dict.fromkeys(part for each in targets for part in each.parts)
    if not phrases:
        raise InvalidInputError(f"We know no parts of {quote(targets[0].name)}. Leave out --parts.")
    return [game.target(phrase) for phrase in phrases]


def _may_fall(odds: Odds) -> bool:
    return odds.reasons != ("wrong-tool",) and (odds.mean is not None or odds.lacks_mean)


def _comparison_cells(odds: Odds) -> list[str]:
    """Word a row's figures. "-" is a figure that does not exist, and "?" one past the budget."""
    if not odds.possible:
        return ["-"] * (4 if odds.within else 3)
    missing = "-" if odds.time.outrun or odds.time.may_stick else "?"
    p95 = missing if odds.p95 is None else wording.moment(odds, odds.p95)
    in_time = [wording.known_chance(odds.bounds) or "?"] if odds.within else []
    if odds.mean is None:
        return [missing, missing, p95, *in_time]
    return [f"{odds.mean:,.1f}", wording.clock_time(odds, odds.mean), p95, *in_time]


@click.command("tune", cls=options.Command)
@options.object_argument
@options.attacks_argument
@options.rules_option
@click.option("--within", metavar="N", required=True, help=_WITHIN)
@click.option("--chance", metavar="PERCENT", required=True, help="How often it should fall: 70.")
@options.pace_option
@options.explain_option
@options.json_option
def tune_command(
    phrase: str,
    attacks: tuple[str, ...],
    rules: str | None,
    within: str,
    chance: str,
    pace: str | None,
    explain: bool,
    as_json: bool,
) -> None:
    """How tough can it be and still fall in time that often?

    \b
    Examples:
      sunder tune -r alacrity "strong wooden door" 2d10 --within 4 --chance 70
      sunder tune -r epic-path portcullis "2x +38 sunder" --within 5 --chance 50
    """
    game = options.chosen_game(rules)
    target = game.target(phrase)
    tuning = tune(
        target, options.read_each(game.act, attacks), within=within, chance=chance, pace=pace
    )
    if as_json:
        print_json(tuning_view(tuning))
        return
    say_report(tuning_report(tuning), explain=explain)
