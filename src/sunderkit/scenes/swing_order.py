"""Whose swing a total is, when the GM types one and does not say."""

from collections.abc import Iterable
from itertools import islice

from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject, Scene

_MOST_FREE = 12  # More free members than this are an army, which is put on its object first.


def free_members(scene: Scene) -> set[int]:
    """Return the ids of the party members who may join any object that is still in the way."""
    members = (each.id for each in scene.free_attackers() if scene.entries_of(each))
    free = set(islice(members, _MOST_FREE + 1))
    return free if len(free) <= _MOST_FREE else set()


def within_reach(scene: Scene, thing: AnyObject, free: set[int]) -> list[AnyAttacker]:
    """Return those who are on an object or may join it, given the ids from `free_members`."""
    joining = set() if thing.is_through else free
    return [each for each in scene.attackers if each.on == thing.id or each.id in joining]


def swing_orders(scene: Scene, things: Iterable[AnyObject]) -> dict[int, list[AnyAttacker]]:
    """Return, by object id, those who take turns to swing at it, in order.

    A typed total is damage, so it never falls to someone whose act is a way in or a repair.
    """
    free = free_members(scene)
    return {
        thing.id: [each for each in within_reach(scene, thing, free) if each.attack]
        for thing in things
    }


def first_ready(order: list[AnyAttacker], round_: int) -> int | None:
    """Return the id of the first in a swing order with a swing left, or else of the first."""
    ready = [each for each in order if each.swings_left(round_)] or order
    return ready[0].id if ready else None


def next_to_swing(scene: Scene, thing: AnyObject, round_: int | None = None) -> int | None:
    """Return the id of whoever swings next at an object, in this round or in an earlier one."""
    now = scene.clock.round
    return first_ready(swing_orders(scene, [thing])[thing.id], min(round_ or now, now))
