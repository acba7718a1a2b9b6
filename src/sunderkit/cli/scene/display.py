"""Scenes and their changes, for the terminal."""

from sunderkit import views
from sunderkit.cli.output import bar, literal, print_json, say, say_each, say_report
from sunderkit.model.report import texts_shown
from sunderkit.scenes import Entry, Outcome, Outlook, Scene, outlooks, players_names
from sunderkit.scenes.report import entry_report
from sunderkit.scenes.state import AnyObject
from sunderkit.text import listing
from sunderkit.wording import Step

_MOST_SHOWN = 6  # The most objects whose state is printed under one change.


def say_outcome(outcome: Outcome, *, as_json: bool, explain: bool) -> None:
    """Print what a change did, and the state of the objects that it was about."""
    if as_json:
        print_json(views.scenes.outcome_view(outcome))
        return
    scene, entry, shown = outcome.scene, outcome.entry, outcome.objects[:_MOST_SHOWN]
    # A command acts on the current scene without naming it, so each answer says which that is.
    say(
        literal(entry.summary, "bold"), literal("" if explain else f" (Scene: {scene.name})", "dim")
    )
    say_report(entry_report(entry, (each.target for each in outcome.objects)), explain=explain)
    odds, names = outlooks(scene, shown), players_names(scene)
    for thing in shown:
        outlook, about = odds.get(thing.id), _seen_as(thing, names)
        if explain or outlook or about or not _is_as_described(thing, entry):
            _say_state(scene, thing, outlook, about)
    if len(outcome.objects) > _MOST_SHOWN:
        say(f"and {len(outcome.objects) - _MOST_SHOWN:,} more.", indent=2)
    if explain:
        say(f"Scene: {scene.name}", style="dim", indent=2)


def _is_as_described(thing: AnyObject, entry: Entry) -> bool:
    """Whether an entry gives the figures of its one object, and its state has nothing to add."""
    is_untouched = not (thing.damage or thing.opened or thing.jammed or thing.hidden)
    return is_untouched and len(entry.about) == 1 and thing.target.heading in entry.lines


def say_scene(scene: Scene, *, as_json: bool, explain: bool = False) -> None:
    """Print the whole scene: its clock, each object with its odds, and its attackers.

    With `explain`, each object has the working for its figures too.
    """
    if as_json:
        print_json(views.scenes.scene_view(scene))
        return
    game = ", ".join(filter(None, [scene.house.campaign, scene.game.title]))
    heading = f"{scene.name} ({game}), {scene.when}."
    say(scene.with_deadline(heading), style="bold")
    _say_campaign(scene)
    say_each(scene.migrated, style="yellow")
    odds, names = outlooks(scene), players_names(scene)
    for thing in scene.objects:
        say()
        working = texts_shown(thing.target.working_lines(), explain=True) if explain else ()
        about = (
            thing.target.heading,
            *working,
            *_seen_as(thing, names),
            *thing.notes.splitlines(),
        )
        _say_state(scene, thing, odds.get(thing.id), about)
    if not scene.objects:
        say('No objects yet. Add one with "sunder scene add OBJECT".', indent=2)
    if scene.attackers:
        say()
    for each in scene.attackers:
        where = scene.place_of(each) or "no object"
        say(literal(each.name, "cyan"), f": {each.act}, on {where}", indent=2)
        if others := [name for name in scene.entries_of(each) if name not in each.in_hand]:
            say(f"Also has: {listing(others)}.", style="dim", indent=4)


def _say_campaign(scene: Scene) -> None:
    """Print a notice if the scene's campaign is gone, or has changes that it could adopt."""
    if scene.house.campaign and not scene.campaign:
        say("Its campaign is not here. Its rulings hold, but not its house entries.", indent=2)
    if changes := [*scene.offered_rulings, *scene.offered_party]:
        offer = f'The campaign now has {listing(changes)}. "sunder scene adopt" takes that.'
        say(offer, style="yellow", indent=2)


def _seen_as(thing: AnyObject, names: dict[int, str]) -> tuple[str, ...]:
    """A line with the players' name for an object, if it is not the GM's."""
    name = names.get(thing.id, thing.name)
    return () if name == thing.name else (f"The players call it {name}.",)


def _say_state(
    scene: Scene, thing: AnyObject, odds: Outlook | None, about: tuple[str | Step, ...]
) -> None:
    """Print an object's bar and condition, the lines `about` it, and then its odds."""
    left = thing.remaining / thing.target.points
    marks = [thing.condition]
    is_jammed = thing.jammed and not thing.is_through
    states = {"open": thing.opened, "jammed": is_jammed, "hidden": thing.hidden}
    marks += (mark for mark, is_so in states.items() if is_so)
    colour = "red" if thing.breached or left <= 0.25 else "green" if left > 0.5 else "yellow"
    say(
        *bar(left, 16, colour, (thing.target.broken_at or 0) / thing.target.points),
        literal(f" {thing.name}", "bold"),
        f": {thing.points_left}{thing.points_detail}, {', '.join(marks)}",
        indent=2,
    )
    say_each(about, style="dim", indent=4)
    if thing.is_through:
        crew = [each.name for each in scene.attackers_on(thing)]
        say_each([f"Free to move on: {listing(crew)}."] if crew else [], indent=4)
    elif odds:
        say_each((odds.summary, odds.turn), indent=4)
