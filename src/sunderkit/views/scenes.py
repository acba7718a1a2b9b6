"""The JSON of the scene commands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sunderkit.scenes import Entry, Outcome, Outlook, Scene, outlooks, players_names
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.scenes.times import moment
from sunderkit.views.objects import ObjectView, StrikeView, object_view, strike_view


@dataclass
class SceneObjectView:
    id: int
    name: str
    phrase: str
    object: ObjectView
    remaining: int
    condition: str
    breached: bool
    opened: bool
    successes: int
    jammed: bool
    feet_cleared: float | None  # For a dig.
    hidden: bool
    notes: str
    chance: float | None
    outlook: Outlook | None
    seen_as: str | None  # What the players call it, unless it is hidden.


@dataclass
class AttackerView:
    id: int
    name: str
    attack: str
    on: str | None
    swings_left: int
    entries: dict[str, str]
    kind: Literal["attack", "way", "repair"]
    every: int  # The rounds from one act to the next.
    due_in: int  # The round in which they next act, counting this one as 1.


@dataclass
class DeadlineView:
    label: str
    last_round: int
    rounds_left: int


@dataclass
class SceneView:
    id: int
    name: str
    rules: str
    campaign: str | None
    offered_rulings: list[str]
    offered_party: list[str]
    migrated: list[str]  # A notice for each text from an earlier release that was rewritten.
    revision: int
    round: int
    when: str
    deadline: DeadlineView | None
    objects: list[SceneObjectView]
    attackers: list[AttackerView]


@dataclass
class ListingView:
    id: int
    name: str
    rules: str
    current: bool
    on_table: bool
    changed_at: str | None
    campaign: str | None


@dataclass
class TableView:
    scene: int | None
    name: str | None


@dataclass
class EntryView:
    revision: int
    at: str
    round: int
    when: str
    summary: str
    working: list[str]
    hits: list[StrikeView]


@dataclass
class OutcomeView(EntryView):
    """The JSON of one change. `revision` and `round` are the scene's once it has been made."""

    scene: str
    scene_id: int
    changed: bool
    objects: list[SceneObjectView]


def _object_views(
    scene: Scene, things: Sequence[AnyObject], with_odds: bool
) -> list[SceneObjectView]:
    odds, names = outlooks(scene, things) if with_odds else {}, players_names(scene)
    return [_object_view(each, odds.get(each.id), names.get(each.id)) for each in things]


def _object_view(thing: AnyObject, odds: Outlook | None, seen_as: str | None) -> SceneObjectView:
    return SceneObjectView(
        id=thing.id,
        name=thing.name,
        phrase=thing.phrase,
        object=object_view(thing.target),
        remaining=thing.remaining,
        condition=thing.condition,
        breached=thing.breached,
        opened=thing.opened,
        successes=thing.successes,
        jammed=thing.jammed,
        feet_cleared=thing.target.feet_cleared(thing.remaining) if thing.target.feet else None,
        hidden=thing.hidden,
        notes=thing.notes,
        chance=odds.chance if odds else None,
        outlook=odds,
        seen_as=seen_as,
    )


def scene_view(scene: Scene, *, with_odds: bool = True) -> SceneView:
    clock = scene.clock
    deadline = None
    if clock.last_round is not None:
        deadline = DeadlineView(clock.label, clock.last_round, clock.rounds_left or 0)
    return SceneView(
        id=scene.id,
        name=scene.name,
        rules=scene.rules,
        campaign=scene.house.campaign or None,
        offered_rulings=scene.offered_rulings,
        offered_party=scene.offered_party,
        migrated=list(scene.migrated),
        revision=scene.revision,
        round=clock.round,
        when=scene.when,
        deadline=deadline,
        objects=_object_views(scene, scene.objects, with_odds),
        attackers=[
            AttackerView(
                a.id,
                a.name,
                a.text,
                scene.place_of(a),
                a.swings_left(clock.round),
                scene.entries_of(a),
                "way" if a.way else "repair" if a.repair else "attack",
                a.span,
                a.due_in(clock.round),
            )
            for a in scene.attackers
        ],
    )


def listing_view(scene: SceneListing) -> ListingView:
    return ListingView(
        scene.id,
        scene.name,
        scene.rules,
        scene.is_current,
        scene.on_table,
        scene.changed_at,
        scene.campaign or None,
    )


def table_view(scene: SceneListing | None) -> TableView:
    return TableView(scene.id, scene.name) if scene else TableView(None, None)


def entry_view(entry: Entry, round_seconds: int) -> EntryView:
    hits = [strike_view(blow.strike) for blow in entry.blows]
    when, working = moment(entry.round, round_seconds), [*entry.working]
    return EntryView(entry.revision, entry.at, entry.round, when, entry.summary, working, hits)


def outcome_view(outcome: Outcome, *, with_odds: bool = True) -> OutcomeView:
    scene = outcome.scene
    entry = replace(outcome.entry, revision=scene.revision, round=scene.clock.round)
    return OutcomeView(
        **vars(replace(entry_view(entry, scene.round_seconds), when=scene.when)),
        scene=scene.name,
        scene_id=scene.id,
        changed=outcome.changed,
        objects=_object_views(scene, outcome.objects, with_odds),
    )
