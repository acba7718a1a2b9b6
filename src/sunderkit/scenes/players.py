"""What the players call each object, and how many hits they have seen it take.

Nothing is fixed while a scene is in preparation, so hiding an object then leaves no gap. Once it
is on the table, `shown` records what the players have seen.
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
    """Give the names that the players see, which never betray an object that is hidden.

    An object that the GM has named goes by that name, though copies may be numbered afresh. Any
    other goes by its kind, such as "Door 1". No two names are the same.

    Args:
        scene: The scene, as the store gives it.

    Returns:
        The name of each revealed object by its id, in the order that the players met them.
    """
    met = {id_: place for place, id_ in enumerate(scene.seen.names)}
    in_order = sorted(scene.objects, key=lambda each: met.get(each.id, len(met)))
    revealed = [each for each in in_order if not each.hidden]
    known = {each.id: name for each in in_order if (name := _known_as(scene.seen, each))}
    new = [each for each in revealed if each.id not in known]
    chosen = {each.id: each.name for each in new if each.named} | _names_for_revealed_copies(
        scene, known
    )
    plain = _plain_names(scene, (each for each in new if not each.named), chosen.values())
    # A name that they know comes first, so it stays with its object even while that is hidden.
    names = _made_distinct(known | plain | chosen)
    return {each.id: names[each.id] for each in revealed}


def _made_distinct(names: dict[int, str]) -> dict[int, str]:
    """The names, with "(2)", "(3)" and so on after any that an earlier object has."""
    distinct: dict[int, str] = {}
    taken: set[str] = set()
    for id_, name in names.items():
        free, number = name, 1
        while free.casefold() in taken:
            number += 1
            free = f"{name} ({number})"
        distinct[id_] = free
        taken.add(free.casefold())
    return distinct


def players_hits(scene: Scene, thing: AnyObject) -> int:
    """Count the hits that the players have seen land on an object.

    Args:
        scene: The scene, as the store gives it.
        thing: One of its objects.

    Returns:
        A count that rises when a hit lands while the object is revealed. Undo and redo leave
        it as it is.
    """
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
    """What the players have seen, adjusted so that an undo or redo leaves `players_hits` alone."""
    undone = dict(after.seen.hits_undone)
    earlier = {each.id: each.hits_seen for each in before.objects}
    for each in after.objects:
        if fewer := earlier.get(each.id, each.hits_seen) - each.hits_seen:
            undone[each.id] = undone.get(each.id, 0) + fewer
    return replace(after.seen, hits_undone=undone)


def _known_as(seen: Seen, thing: AnyObject) -> str | None:
    """The name that the players have seen for an object, unless the GM has renamed it since."""
    if thing.named:
        return seen.called.get(thing.id, {}).get(thing.name)
    return seen.names.get(thing.id)


def _ever_called(seen: Seen) -> Iterator[tuple[str, str]]:
    """Each name that the GM has given an object, with the name that the players were shown."""
    for names in seen.called.values():
        yield from names.items()


def _plain_names(
    scene: Scene, unnamed: Iterable[AnyObject], in_use: Iterable[str]
) -> dict[int, str]:
    """Name each unnamed object by its kind, with the first number that no object has had."""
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
    """The kind that an object looks like, which tells the players nothing that they cannot see."""
    target = thing.target
    kind: str = target.kind
    name, _, clauses = thing.phrase.lower().partition(",")
    if kind in _DISGUISED_KINDS and (target.house or kind in clauses):
        kind = _everyday_kind(name) or kind
    return kind if kind in _PLAIN_KINDS else "object"


@lru_cache(maxsize=limits.OBJECTS)
def _everyday_kind(name: str) -> str | None:
    """The kind of the everyday thing that has that name, if there is one."""
    # Few scenes need the tables of everyday things, so most commands skip this import.
    from sunderkit.parsing.everyday.naming import NameReader

    thing = NameReader(lambda _: False, {}).read(name).thing
    return thing.kind if thing else None


def _names_for_revealed_copies(scene: Scene, known: dict[int, str]) -> dict[int, str]:
    """Names, by id, for newly revealed copies whose own numbers would give a hidden copy away.

    If Chest 3 is revealed alone, the players see "Chest", since the 3 would tell of two more.
    `known` has the names that the players have already seen, by id.
    """
    namer = _CopyNamer(scene, known)
    names: dict[int, str] = {}
    for stem, copies in _sets_of_copies(scene).items():
        names |= namer.names_for(stem, copies)
    return names


class _CopyNamer:
    """Numbers the copies of an object in the order that the players meet them.

    A stem is a name without its number. Stems and names are compared in folded case.
    """

    def __init__(self, scene: Scene, known: dict[int, str]) -> None:
        self._seen, self._known = scene.seen, known
        renamed = (each.name for each in scene.objects if _is_renamed(scene.seen, each))
        self._in_use = {name.casefold() for name in (*known.values(), *renamed)}
        self._revealed_names = {
            each.name.casefold() for each in scene.objects if each.named and not each.hidden
        }
        # For each name that the players have been shown, the GM's name for that object.
        self._gm_names = {
            players_name.casefold(): gm_name.casefold()
            for gm_name, players_name in _ever_called(scene.seen)
        }

    def names_for(self, stem: str, copies: list[AnyObject]) -> dict[int, str]:
        """Names for the newly revealed among one set of copies, unless the GM's names will do."""
        unmet = [each for each in copies if self._is_unmet(each)]
        new = [each for each in unmet if not each.hidden]
        # A copy that the players know as plain "Chest" counts as number 1.
        if self._gm_names.get(stem, stem) != stem:
            return self._numbered(new, first=2)
        if new == unmet and all(_goes_by_gm_name(self._known, each) for each in copies):
            return {}
        if unmet == copies and len(new) == 1 and self._can_go_unnumbered(stem):
            return {new[0].id: _stem(new[0])}
        return self._numbered(new, first=1)

    def _is_unmet(self, copy: AnyObject) -> bool:
        return copy.id not in self._known and not _is_renamed(self._seen, copy)

    def _can_go_unnumbered(self, stem: str) -> bool:
        """Whether the bare stem is free as a name, and the players have seen no number 1."""
        is_taken = stem in self._revealed_names or stem in self._in_use
        return not is_taken and f"{stem} 1" not in self._gm_names

    def _numbered(self, copies: list[AnyObject], first: int) -> dict[int, str]:
        """Give each copy the next number, from `first`, that is free for it."""
        numbers = count(first)
        names = {}
        for copy in copies:
            candidates = (f"{_stem(copy)} {number}" for number in numbers)
            names[copy.id] = next(name for name in candidates if self._is_free_for(copy, name))
        return names

    def _is_free_for(self, copy: AnyObject, name: str) -> bool:
        """A name that the players have seen passes only to an object with the same GM's name."""
        key, gm_name = name.casefold(), copy.name.casefold()
        return key not in self._in_use and self._gm_names.get(key, gm_name) == gm_name


def _is_renamed(seen: Seen, thing: AnyObject) -> bool:
    """Whether the players know an object only by an earlier name. A new name is not renumbered."""
    is_met = thing.id in seen.called or bool(seen.names.get(thing.id))
    return is_met and not _known_as(seen, thing)


def _goes_by_gm_name(known: dict[int, str], thing: AnyObject) -> bool:
    """Whether the players know an object by the GM's name for it, or have not yet met it."""
    return known.get(thing.id, thing.name) == thing.name


def _stem(copy: AnyObject) -> str:
    """A copy's name without its number."""
    return copy.name.rpartition(" ")[0]


def _sets_of_copies(scene: Scene) -> dict[str, list[AnyObject]]:
    """The objects that are numbered copies, such as Chest 1 and Chest 2, by their folded stem.

    Numbers that start high, as in Room 101, are part of a name and do not count copies.
    """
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
