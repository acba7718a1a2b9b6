"""The GM's pages for play, and the parts that they fetch to stay current."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

import sunderkit
from sunderkit import AmbiguousNameError, SunderError, Target, UnknownNameError
from sunderkit.model.game import AnyGame
from sunderkit.scenes import Entry, Outlook, Scene, SceneStore, outlooks, players_names
from sunderkit.scenes.state import AnyObject
from sunderkit.text import checked, counted
from sunderkit.web.dependencies import Listing, SceneId, Store, TheTable, html
from sunderkit.web.drawing import Segment, segments
from sunderkit.web.table import Table

router = APIRouter(tags=["Pages"], default_response_class=HTMLResponse)

_MOST_CARDS = 60
_RECENT_ENTRIES = 25
_MOST_LEADING_WORDS = 5


@dataclass(frozen=True)
class Card:
    thing: AnyObject
    bar: list[Segment]
    outlook: Outlook | None
    latest: Entry | None  # The last swing, try or work at it.
    next_up: int | None  # The id of the attacker that a typed total is most likely from.


def _card(scene: Scene, thing: AnyObject, odds: Outlook | None, log: list[Entry]) -> Card:
    crew = sorted(scene.attackers_on(thing), key=lambda a: not a.swings_left(scene.clock.round))
    latest = next((entry for entry in log if entry.is_play and thing.id in entry.about), None)
    return Card(
        thing,
        segments(thing.target, thing.remaining),
        None if thing.is_through else odds,
        _own_part(latest, thing) if latest else None,
        crew[0].id if crew else None,
    )


def _own_part(entry: Entry, thing: AnyObject) -> Entry:
    """Of a hit on several objects, what it did to this one."""
    if len(entry.about) == 1:
        return entry
    # Blows hold names, which may have changed since. If all were struck, their order tells.
    struck = list(dict.fromkeys(blow.name for blow in entry.blows))
    name = struck[entry.about.index(thing.id)] if len(struck) == len(entry.about) else thing.name
    return replace(
        entry,
        summary=f"In one hit with {counted(len(entry.about) - 1, 'other object')}.",
        lines=tuple(line for line in entry.lines if str(line).startswith(f"{name} is ")),
        blows=tuple(blow for blow in entry.blows if blow.name == name),
    )


def _board(store: SceneStore, table: Table, scene_id: int, find: str) -> dict[str, Any]:
    scene, log = store.scene(scene_id), store.log(scene_id, _RECENT_ENTRIES)[::-1]
    found = [each for each in scene.objects if find.strip().casefold() in each.name.casefold()]
    shown = found[:_MOST_CARDS]
    odds = outlooks(scene, shown)
    return {
        "scene": scene,
        "game": scene.game,
        "cards": [_card(scene, each, odds.get(each.id), log) for each in shown],
        "unshown": max(0, len(found) - _MOST_CARDS),
        "log": log,
        "seen_as": players_names(scene),
        "free": scene.free_attackers(),
        "on_table": table.scene_id == scene_id,
        "version": _version(scene.revision, table, find),
    }


def _version(revision: int, table: Table, find: str) -> str:
    return f"{revision} {table.scene_id} {find}"


@router.get("/")
def home(store: Store, table: TheTable) -> HTMLResponse:
    scenes = sorted(store.scenes(), key=lambda each: (each.id != table.scene_id, -each.id))
    return html("home.html", scenes=scenes, on_table=table.scene_id)


@router.get("/scenes/{scene}")
def play(scene_id: SceneId, store: Store, table: TheTable) -> HTMLResponse:
    return html("scene.html", **_board(store, table, scene_id, ""))


@router.get("/parts/scenes/{scene}")
def board(
    listing: Listing, store: Store, table: TheTable, find: str = "", seen: str = ""
) -> Response:
    """The changing part of a scene's page, or a 204 if the version `seen` is still the latest."""
    if seen == _version(listing.revision, table, find):
        return Response(status_code=204)
    return html("board.html", **_board(store, table, listing.id, find))


@router.get("/parts/scenes/{scene}/objects/{object_id}")
def object_options(scene_id: SceneId, object_id: int, store: Store) -> HTMLResponse:
    scene = store.scene(scene_id)
    thing = scene.object(object_id)
    plan = [
        ("rules", scene.rules),
        ("object", thing.phrase),
        ("within", scene.clock.rounds_left or ""),
        ("scene", scene_id),
        *(("attack", each.text) for each in scene.attackers_on(thing)),
    ]
    return html("object_options.html", scene=scene, game=scene.game, thing=thing, plan=plan)


@router.get("/parts/scenes/{scene}/attackers/{attacker_id}")
def attacker_options(
    scene_id: SceneId, attacker_id: int | Literal["new"], store: Store
) -> HTMLResponse:
    scene = store.scene(scene_id)
    attacker = None if attacker_id == "new" else scene.attacker(attacker_id)
    usual = next((each.id for each in scene.objects if not each.breached), None)
    return html(
        "attacker_options.html", scene=scene, game=scene.game, attacker=attacker, usual=usual
    )


@router.get("/scenes/{scene}/log")
def whole_log(listing: Listing, store: Store) -> HTMLResponse:
    return html("log.html", scene=listing, log=store.log(listing.id)[::-1])


@router.get("/scenes/{scene}/cards")
def scene_cards(scene_id: SceneId, store: Store) -> HTMLResponse:
    scene = store.scene(scene_id)
    cards = [(each.name, each.target, each.notes) for each in scene.objects]
    return html("stat_cards.html", title=scene.name, cards=cards, back=f"/scenes/{scene_id}")


@router.get("/cards")
def phrase_cards(rules: str, phrases: Annotated[list[str], Query(alias="object")]) -> HTMLResponse:
    game = sunderkit.game(rules)
    cards = [(target.name, target, "") for target in map(game.target, phrases)]
    return html("stat_cards.html", title=game.title, cards=cards, back=f"/plan?rules={game.rules}")


@router.get("/parts/find")
def find(rules: str, typed: str = "", phrase: str = "") -> HTMLResponse:
    """Matches for what was `typed`, and the figures of the whole `phrase` with its pickers."""
    game = sunderkit.game(rules)
    matches: dict[str, Target] = {}
    target, error = None, ""
    try:
        matches = _completions(game, typed)
        target = game.target(phrase) if typed.strip() else None
    except SunderError as refusal:
        # A name that is only half typed is no mistake.
        is_about_the_name = isinstance(refusal, AmbiguousNameError | UnknownNameError)
        is_unfinished = matches and (is_about_the_name or phrase == typed.strip())
        error = "" if is_unfinished else str(refusal)
    others = {
        text: each for text, each in matches.items() if not target or each.name != target.name
    }
    return html("found.html", matches=others, target=target, error=error)


def _completions(game: AnyGame, typed: str) -> dict[str, Target]:
    """Phrases that finish the name being typed, keeping the words before it and clauses after."""
    name, comma, clauses = checked(typed, "object").partition(",")
    words = name.split()
    for start in range(min(len(words), _MOST_LEADING_WORDS) or 1):
        found = {}
        for row in game.table.search(" ".join(words[start:])):
            phrase = " ".join([*words[:start], row.name]) + comma + clauses
            with suppress(SunderError):
                found[phrase] = game.target(phrase)
        if found := {text: each for text, each in found.items() if not each.custom}:
            return found
    return {}
