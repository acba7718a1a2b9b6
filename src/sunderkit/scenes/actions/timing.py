"""The round that an act counts in, which is not the present one if the act arrives late."""

from collections.abc import Sequence

from sunderkit import limits
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.deadlines import against_deadline
from sunderkit.scenes.state import Scene
from sunderkit.text import whole


def counts_in(scene: Scene, made_in: int | None) -> int:
    """The round that an act counts in, given any round that it was `made_in`.

    That is never later than the present one. An act may name a later round if the start of that
    round was cancelled or undone.
    """
    if made_in is None:
        return scene.clock.round
    return min(whole(made_in, "The round", 1, limits.COUNTER), scene.clock.round)


def other_round(scene: Scene, made_in: int | None) -> list[str]:
    """A line for an act that was made in another round than the present one."""
    now = scene.clock.round
    if made_in is None or made_in == now:
        return []
    if made_in > now:
        meant = "a later round" if scene.is_long else f"round {made_in:,}"
        return [f"Made for {meant}, which has not begun, so it counts in {_round(scene, now)}."]
    return [f"Made in {_round(scene, made_in)}, so it uses no swing of {_round(scene, now)}."]


def _round(scene: Scene, round_: int) -> str:
    """A round in words. Nobody knows a long scene's rounds by their numbers."""
    if not scene.is_long:
        return f"round {round_:,}"
    if round_ == scene.clock.round:
        return "this round"
    which = "an earlier" if round_ < scene.clock.round else "a later"
    return f"{which} round ({scene.moment(round_)})"


def too_late(scene: Scene, made_in: int | None) -> list[str]:
    """A line for an act that gets through an object, if the deadline had passed by then."""
    round_, last = counts_in(scene, made_in), scene.clock.last_round
    if last is None or round_ <= last:
        return []
    return [f"That is {against_deadline(scene, round_)}."]


def having_swung(
    scene: Scene, attacker: AnyAttacker, round_: int, swings: int, places: Sequence[int] = ()
) -> AnyAttacker:
    """The attacker after so many swings in that round.

    Only the swings of their latest round are counted, so a late swing from an earlier round
    leaves them as they are.
    """
    if round_ < attacker.swung_in <= scene.clock.round:
        return attacker
    return attacker.having_swung(round_, swings, places)


def out_of_turn(scene: Scene, attacker: AnyAttacker, round_: int) -> list[str]:
    """A line for an attacker who acts in that round with no swing left, or before they are due."""
    if attacker.swings_left(round_):
        return []
    if attacker.swung_in >= round_:
        return [f"{attacker.name} had already swung in {_round(scene, attacker.swung_in)}."]
    return [
        f"{attacker.name} was not due for {scene.until_due(attacker)}, and now starts a new span."
    ]
