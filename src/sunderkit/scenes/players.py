"""What the players call each object, and how many hits they have seen it take.

Nothing is fixed while a scene is in preparation, so hiding an object then leaves no gap. Once it
is on the table, `shown` takes down what the players have seen.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sunderkit.scenes.state import AnyObject, Scene, Seen

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,8})")


def players_names(scene: Scene) -> dict[int, str]:
    """What the players call each revealed object, by its id. No two names are the same."""
    revealed = [each for each in scene.objects if not each.hidden]
    chosen = _chosen_names(scene)
    names = _plain_names(scene, (each for each in revealed if not each.named), chosen.values())
    taken = {name.casefold() for name in names.values()}
    for id_, name in chosen.items():
        names[id_], again = name, 1
        while names[id_].casefold() in taken:
            again += 1
            names[id_] = f"{name} ({again})"
        taken.add(names[id_].casefold())
    return {each.id: names[each.id] for each in revealed}


def players_hits(scene: Scene, thing: AnyObject) -> int:
    """It rises when a hit lands on a revealed object. Undo and redo leave it as it is."""
    return thing.hits_seen + scene.seen.hits_undone.get(thing.id, 0)


def shown(scene: Scene) -> Seen:
    """What the players have seen, once they have seen the scene as it stands."""
    names, now = dict(scene.seen.names), players_names(scene)
    for each in scene.objects:
        if not each.hidden and not names.get(each.id):
            names[each.id] = "" if each.named else now[each.id]
    return replace(scene.seen, names=names)


def with_same_hits(before: Scene, after: Scene) -> Seen:
    """What keeps `players_hits` still across an undo or a redo."""
    undone = dict(after.seen.hits_undone)
    earlier = {each.id: each.hits_seen for each in before.objects}
    for each in after.objects:
        if fewer := earlier.get(each.id, each.hits_seen) - each.hits_seen:
            undone[each.id] = undone.get(each.id, 0) + fewer
    return replace(after.seen, hits_undone=undone)


def _plain_names(
    scene: Scene, unnamed: Iterable[AnyObject], in_use: Iterable[str]
) -> dict[int, str]:
    """Each by its kind, with the first number that no object has had."""
    taken = {name.casefold() for name in (*in_use, *scene.seen.names.values())}
    numbers: Counter[str] = Counter()
    names = {}
    for each in unnamed:
        name, kind = scene.seen.names.get(each.id), each.target.kind.capitalize()
        while not name:
            numbers[kind] += 1
            if (numbered := f"{kind} {numbers[kind]}").casefold() not in taken:
                name = numbered
        names[each.id] = name
    return names


def _chosen_names(scene: Scene) -> dict[int, str]:
    """The GM's own names for revealed objects, with copies counted as the players met them."""
    names = {each.id: each.name for each in scene.objects if each.named and not each.hidden}
    in_use = {name.casefold() for name in names.values()}
    met = {id_: place for place, id_ in enumerate(scene.seen.names)}
    for copies in _sets_of_copies(scene):
        revealed = [each for each in copies if not each.hidden]
        in_order = sorted(revealed, key=lambda each: met.get(each.id, len(met)))
        if len(revealed) == len(copies) and in_order == revealed:
            continue
        for number, each in enumerate(in_order, 1):
            stem = each.name.rpartition(" ")[0]
            is_alone = len(revealed) == 1 and stem.casefold() not in in_use
            names[each.id] = stem if is_alone else f"{stem} {number}"
    return names


def _sets_of_copies(scene: Scene) -> list[list[AnyObject]]:
    """Such as Chest 1 and Chest 2. Numbers that start high, as in Room 101, count no copies."""
    by_stem: dict[str, dict[int, AnyObject]] = defaultdict(dict)
    for each in scene.objects:
        if each.named and (found := _NUMBERED.fullmatch(each.name)):
            by_stem[found[1].casefold()][int(found[2])] = each
    return [[*copies.values()] for copies in by_stem.values() if min(copies) <= len(copies)]
