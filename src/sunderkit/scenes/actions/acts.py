"""One try at a way in, or one repair, whichever action asks for it."""

from dataclasses import replace

from sunderkit.dice import roll
from sunderkit.errors import InvalidInputError
from sunderkit.model.acts import RepairWork
from sunderkit.model.degrees import Degree
from sunderkit.model.ways import Check, Way
from sunderkit.scenes.actions.change import Change, Context, already_through
from sunderkit.scenes.actions.timing import (
    counts_in,
    having_swung,
    other_round,
    out_of_turn,
    too_late,
)
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import jam_note
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import percent
from sunderkit.vocabulary.units import duration


def roll_usual_act(
    scene: Scene, thing: AnyObject, attacker: AnyAttacker, context: Context, made_in: int | None
) -> Change:
    """Roll the usual act of someone who has a way in or a repair, and no attack.

    `made_in` is the round that the act was made in, if the caller gave one.
    """
    if way := attacker.way_on(thing.id):
        return try_way(scene, thing, way, attacker, context, made_in)
    assert attacker.repair
    return make_repair(scene, thing, attacker.repair, attacker, context, made_in)


def make_repair(
    scene: Scene,
    thing: AnyObject,
    work: RepairWork,
    attacker: AnyAttacker | None,
    context: Context,
    made_in: int | None,
) -> Change:
    """Roll one repair. `made_in` is the round that it was made in, if the caller gave one."""
    if not thing.remaining:
        return Change(None, already_through(thing), about=(thing.id,))
    target, rolled = thing.target, roll(work.dice, context.rng)
    room = sum(target.layers[-len(target.standing(thing.remaining)) :]) - thing.remaining
    points = max(0, min(rolled.total, room))
    mended = thing.with_remaining(thing.remaining + points)
    lines = [f"{rolled.shown} = {rolled.total:,}"] if work.dice.terms else []
    if rolled.total > room:
        lines.append(f"A repair stops at the full figure of the {target.layer_name} that stands.")
    if thing.breached and not mended.is_through:
        lines.append("It is in the way again.")
    result = f"{thing.name} regains {points:,} {target.points_name}."
    summary = f"{attacker.name} repairs: {result}" if attacker else result
    return _change_for_act(scene, mended, attacker, made_in, summary, lines)


def try_way(
    scene: Scene,
    thing: AnyObject,
    way: Way,
    attacker: AnyAttacker | None,
    context: Context,
    made_in: int | None,
    natural: int | None = None,
) -> Change:
    """Roll one try at a way in, or apply the total that it has.

    `made_in` is the round that the try was made in, if the caller gave one. `natural` is the
    number on the die behind a player's total.
    """
    if thing.is_through:
        return Change(None, already_through(thing), about=(thing.id,))
    check = way.check(thing.target, thing.remaining, on_trust=True, jammed=thing.jammed)
    if natural and (way.total is None or not check.parts):
        raise InvalidInputError(
            'A natural roll follows a total that a player rolled, as in "force 22, nat 20".'
        )
    degree, working = check.attempt(context.rng, natural)
    success = degree >= Degree.SUCCESS
    lines = [f"{check.reading}: {percent(check.chance)} a try", working]
    if way.total is not None:
        lines[0] = check.reading
    if way.picks and success:
        won = 2 if degree == Degree.CRITICAL_SUCCESS else 1
        thing = replace(thing, successes=thing.successes + won)
    if check.can_jam and degree == Degree.CRITICAL_FAILURE:
        thing = replace(thing, jammed=True)
        lines += jam_note(thing)
    opens = success and (not way.picks or thing.successes >= check.needed)
    if way.span > way.every:
        time = duration(way.span, scene.round_seconds)
        lines.append(f"Such a try takes {time}. The clock has not been moved.")
    if opens:
        lines += too_late(scene, made_in)
    thing = replace(thing, opened=opens)
    summary = _try_summary(thing, check, attacker)
    return _change_for_act(scene, thing, attacker, made_in, summary, lines)


def failed_try(
    scene: Scene, thing: AnyObject, way: Way, attacker: AnyAttacker, made_in: int | None
) -> Change:
    """Record a try that was called a failure, with no total. It only uses up the round."""
    if thing.is_through:
        return Change(None, already_through(thing), about=(thing.id,))
    check = way.check(thing.target, thing.remaining, on_trust=True, jammed=thing.jammed)
    lines = [check.reading, "No total was given, so it counts as an ordinary failure."]
    summary = _try_summary(thing, check, attacker)
    return _change_for_act(scene, thing, attacker, made_in, summary, lines)


def _try_summary(thing: AnyObject, check: Check, attacker: AnyAttacker | None) -> str:
    """The log's sentence for a try that left the object as `thing`."""
    result = f"{thing.name} {'is open' if thing.opened else 'holds'} ({check.label})"
    if check.needed > 1 and not thing.opened:
        result += f", with {min(thing.successes, check.needed - 1)} of {check.needed} successes"
    return f"{attacker.name} tries: {result}." if attacker else f"{result}."


def _change_for_act(
    scene: Scene,
    thing: AnyObject,
    attacker: AnyAttacker | None,
    made_in: int | None,
    summary: str,
    lines: list[str],
) -> Change:
    """The change for a try or repair that left the object as `thing`. It uses up the round."""
    after, round_ = scene.updated(thing), counts_in(scene, made_in)
    lines += other_round(scene, made_in)
    if attacker:
        lines += out_of_turn(scene, attacker, round_)
        after = after.updated(having_swung(scene, attacker, round_, attacker.times))
    return Change(after, summary, tuple(lines), (thing.id,), is_play=True, round=round_)
