"""The round that an act counts in, which is not the present one if the act arrives late."""

from collections.abc import Sequence

from sunderkit import limits
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import Scene
from sunderkit.text import whole


def counts_in(scene: Scene, made_in: int | None) -> int:
    """A round that has not begun, since its start was cancelled or undone, can hold no swing."""
    if made_in is None:
        return scene.clock.round
    return min(whole(made_in, "The round", 1, limits.COUNTER), scene.clock.round)


def other_round(scene: Scene, made_in: int | None) -> list[str]:
    now = scene.clock.round
    if made_in is None or made_in == now:
        return []
    if made_in > now:
        return [f"Made for round {made_in:,}, which has not begun, so it counts in round {now:,}."]
    return [f"Made in round {made_in:,}, so it uses no swing of round {now:,}."]


def having_swung(
    scene: Scene, attacker: AnyAttacker, round_: int, swings: int, places: Sequence[int] = ()
) -> AnyAttacker:
    """Only their latest round's swings are counted, and a late one must not replace that count."""
    if round_ < attacker.swung_in <= scene.clock.round:
        return attacker
    return attacker.having_swung(round_, swings, places)


def out_of_turn(scene: Scene, attacker: AnyAttacker, round_: int) -> list[str]:
    if attacker.swings_left(round_):
        return []
    if attacker.swung_in >= round_:
        return [f"{attacker.name} had already swung in round {attacker.swung_in:,}."]
    return [
        f"{attacker.name} was not due for {scene.until_due(attacker)}, and now starts a new span."
    ]
