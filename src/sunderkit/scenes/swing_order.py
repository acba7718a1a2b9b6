"""Whose swing a total is, when the GM types one and does not say."""

from collections.abc import Iterable

from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject, Scene

_MOST_FREE = 12  # More free attackers than this are an army, which is put on its object first.


def free_to_join(scene: Scene) -> set[int]:
    """Return the ids of the attackers who may join any object that is still in the way."""
    free = {each.id for each in scene.free_attackers()}
    return free if len(free) <= _MOST_FREE else set()


def within_reach(scene: Scene, thing: AnyObject, free: set[int]) -> list[AnyAttacker]:
    """Return those who are on an object or may join it, given the ids from `free_to_join`."""
    joining = set() if thing.is_through else free
    return [each for each in scene.attackers if each.on == thing.id or each.id in joining]


def swing_orders(scene: Scene, things: Iterable[AnyObject]) -> dict[int, list[AnyAttacker]]:
    """Return, by object id, those who take turns at it, in order.

    A typed total is most often damage. So those with a way in come last, and only if they are on
    the object already. After them come any repair crews that keep a pace.
    """
    free, orders = free_to_join(scene), {}
    for thing in things:
        near = within_reach(scene, thing, free)
        on_it = [each for each in near if each.on == thing.id]
        orders[thing.id] = [
            *(each for each in near if each.attack),
            *(each for each in on_it if each.way),
            *(each for each in on_it if each.repair and each.span > 1),
        ]
    return orders


def first_ready(order: list[AnyAttacker], round_: int) -> int | None:
    """Return the id of the first with a swing left.

    If nobody has one, it is the attacker who is due soonest, and of those the one who has waited
    longest. A further total is then taken for a check only if nobody has an attack, and never for
    a repair.
    """
    if ready := [each for each in order if each.swings_left(round_)]:
        return ready[0].id

    def lateness(each: AnyAttacker) -> tuple[int, int, int]:
        return each.due_in(round_), each.swung_in, each.swings_used // each.times

    waiting = [each for each in order if each.attack] or [each for each in order if each.way]
    return min(waiting, key=lateness).id if waiting else None


def next_to_swing(scene: Scene, thing: AnyObject, round_: int | None = None) -> int | None:
    """Return the id of whoever swings next at an object, in this round or in an earlier one."""
    now = scene.clock.round
    return first_ready(swing_orders(scene, [thing])[thing.id], min(round_ or now, now))
