"""What the players call each object, and how many hits they have seen it take.

Nothing is fixed while a scene is in preparation, so hiding an object then leaves no gap. Once it
is on the table, `shown` takes down what the players have seen.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

from sunderkit import limits
from sunderkit.scenes.state import AnyObject, Scene, Seen

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,8})")

# The kinds that anyone can tell at a glance. Any other, such as a magic item, is an "object".
_PLAIN_KINDS = frozenset(
    {"door", "window", "wall", "roof", "ground", "container", "vehicle"}
    | {"weapon", "armor", "shield", "siege weapon"}
)
# A clause or a house entry may give one of these to a thing that does not look it: "statue, door".
_DISGUISED_KINDS = ("door", "container", "weapon", "magic item")


def players_names(scene: Scene) -> dict[int, str]:
    """What the players call each revealed object, by its id, in the order that they met them.

    No two names are the same.
    """
    met = {id_: place for place, id_ in enumerate(scene.seen.names)}
    in_order = sorted(scene.objects, key=lambda each: met.get(each.id, len(met)))
    revealed = [each for each in in_order if not each.hidden]
    known = {each.id: name for each in in_order if (name := _known_as(scene.seen, each))}
    new = [each for each in revealed if each.id not in known]
    chosen = {each.id: each.name for each in new if each.named} | _counted_copies(scene, known)
    plain = _plain_names(scene, (each for each in new if not each.named), chosen.values())
    # A name that they know comes first, even while its object is hidden.
    names, taken = known | plain | chosen, set()
    for id_, name in names.items():
        again = 1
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
    names, called, now = dict(scene.seen.names), dict(scene.seen.called), players_names(scene)
    for each in scene.objects:
        if each.hidden or _known_as(scene.seen, each):
            continue
        if each.named:
            names.setdefault(each.id, "")
            called[each.id] = called.get(each.id, {}) | {each.name: now[each.id]}
        else:
            names[each.id] = now[each.id]
    return replace(scene.seen, names=names, called=called)


def with_same_hits(before: Scene, after: Scene) -> Seen:
    """What keeps `players_hits` still across an undo or a redo."""
    undone = dict(after.seen.hits_undone)
    earlier = {each.id: each.hits_seen for each in before.objects}
    for each in after.objects:
        if fewer := earlier.get(each.id, each.hits_seen) - each.hits_seen:
            undone[each.id] = undone.get(each.id, 0) + fewer
    return replace(after.seen, hits_undone=undone)


def _known_as(seen: Seen, thing: AnyObject) -> str | None:
    """The name that they have seen for it, unless the GM has renamed it since."""
    if thing.named:
        return seen.called.get(thing.id, {}).get(thing.name)
    return seen.names.get(thing.id)


def _ever_called(seen: Seen) -> Iterator[tuple[str, str]]:
    """Each name of the GM's, with the name that the players were shown for it."""
    for names in seen.called.values():
        yield from names.items()


def _plain_names(
    scene: Scene, unnamed: Iterable[AnyObject], in_use: Iterable[str]
) -> dict[int, str]:
    """Each by its kind, with the first number that no object has had."""
    called = (name for _, name in _ever_called(scene.seen))
    taken = {name.casefold() for name in (*in_use, *called, *scene.seen.names.values())}
    numbers: Counter[str] = Counter()
    names: dict[int, str] = {}
    for each in unnamed:
        kind = _apparent_kind(each).capitalize()
        while each.id not in names:
            numbers[kind] += 1
            if (numbered := f"{kind} {numbers[kind]}").casefold() not in taken:
                names[each.id] = numbered
    return names


def _apparent_kind(thing: AnyObject) -> str:
    """The kind that it looks like, which tells the players nothing that they cannot see."""
    target = thing.target
    kind: str = target.kind
    name, _, clauses = thing.phrase.lower().partition(",")
    if kind in _DISGUISED_KINDS and (target.house or kind in clauses):
        kind = _everyday_kind(name) or kind
    return kind if kind in _PLAIN_KINDS else "object"


@lru_cache(maxsize=limits.OBJECTS)
def _everyday_kind(name: str) -> str | None:
    from sunderkit.parsing.everyday.naming import NameReader  # Few scenes need the tables.

    thing = NameReader(lambda _: False, {}).read(name).thing
    return thing.kind if thing else None


def _counted_copies(scene: Scene, known: dict[int, str]) -> dict[int, str]:
    """Names for the copies that the players now meet, where the GM's would betray another."""
    seen, names = scene.seen, {}
    in_use = {name.casefold() for name in known.values()}
    in_use |= {each.name.casefold() for each in scene.objects if _is_renamed(seen, each)}
    own_names = {each.name.casefold() for each in scene.objects if each.named and not each.hidden}
    # A number that they have seen passes only to an object that the GM has given the same name.
    owners = {name.casefold(): own.casefold() for own, name in _ever_called(seen)}
    for stem, copies in _sets_of_copies(scene).items():
        has_lone_one = owners.get(stem, stem) != stem  # Their "Chest" counts as the first.
        unmet = [each for each in copies if each.id not in known and not _is_renamed(seen, each)]
        new = [each for each in unmet if not each.hidden]
        if new == unmet and not has_lone_one and all(_goes_by_its_own(known, e) for e in copies):
            continue
        is_first = unmet == copies and f"{stem} 1" not in owners and not has_lone_one
        if is_first and len(new) == 1 and stem not in own_names and stem not in in_use:
            names[new[0].id] = _stem(new[0])
            continue
        numbers = count(2 if has_lone_one else 1)
        for each in new:
            own = each.name.casefold()
            tried = (f"{_stem(each)} {number}" for number in numbers)
            free = (name for name in tried if name.casefold() not in in_use)
            names[each.id] = next(name for name in free if owners.get(name.casefold(), own) == own)
    return names


def _is_renamed(seen: Seen, thing: AnyObject) -> bool:
    """Whether they know it only by an earlier name. The new one reaches them as it is."""
    is_met = thing.id in seen.called or bool(seen.names.get(thing.id))
    return is_met and not _known_as(seen, thing)


def _goes_by_its_own(known: dict[int, str], thing: AnyObject) -> bool:
    return known.get(thing.id, thing.name) == thing.name


def _stem(copy: AnyObject) -> str:
    return copy.name.rpartition(" ")[0]


def _sets_of_copies(scene: Scene) -> dict[str, list[AnyObject]]:
    """Such as Chest 1 and Chest 2. Numbers that start high, as in Room 101, count no copies."""
    copies: dict[str, list[AnyObject]] = defaultdict(list)
    for each in scene.objects:
        if each.named and _NUMBERED.fullmatch(each.name):
            copies[_stem(each).casefold()].append(each)
    numbers: dict[str, set[int]] = defaultdict(set)
    present = (each.name for each in scene.objects if each.named)
    for name in (*present, *(own for own, _ in _ever_called(scene.seen))):
        if found := _NUMBERED.fullmatch(name):
            numbers[found[1].casefold()].add(int(found[2]))
    return {stem: all_ for stem, all_ in copies.items() if min(numbers[stem]) <= len(numbers[stem])}
