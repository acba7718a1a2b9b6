"""A rolled hit, and what it does to the layer on top."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from sunderkit.dice import Amount, Expression, Known, Roll, roll
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import AnyAttack, Swing, each_swing
from sunderkit.model.deciding import CitingSwing, idle_rulings, left_out_if_idle
from sunderkit.model.report import ReportLine, abridged, plain_text, ruling_lines, set_aside_lines
from sunderkit.model.rulings import Switches
from sunderkit.model.target import Target
from sunderkit.model.wording import CARRY_OVER, say
from sunderkit.text import whole
from sunderkit.wording import Line, Step


class Throw:
    """The dice of one swing. Each is rolled once, however many targets the swing strikes."""

    def __init__(self, rng: Random | None = None) -> None:
        if not isinstance(rng, Random | None):
            raise InvalidInputError("Dice need a random.Random, such as Random(4).")
        self._rng = rng or Random()
        self._rolls: dict[tuple[str, Expression], Roll] = {}

    def roll(self, dice: Expression, label: str) -> Roll:
        """Roll the dice, or give the roll already made for the same dice and label."""
        if (label, dice) not in self._rolls:
            self._rolls[label, dice] = roll(dice, self._rng)
        return self._rolls[label, dice]


class _RolledSwing(CitingSwing):
    """A swing whose dice are really rolled, so that each amount is one known total."""

    def __init__(self, throw: Throw, switches: Switches, *, is_trial: bool = False) -> None:
        super().__init__(switches, is_trial=is_trial)
        self.throw = throw

    def roll(self, dice: Expression, label: str = "") -> Amount:
        rolled = self.throw.roll(dice, label)
        if dice.terms:
            self.step(say.rolled(dice=rolled.shown, total=rolled.total, label=f" {label}".rstrip()))
        return Known(rolled.total)


@dataclass(frozen=True)
class Strike:
    """What one rolled swing did to one target. Printing it gives its part of `sunder hit`.

    Attributes:
        attack: The swing, as it was read.
        points: The points dealt, after every reduction and before any excess is lost.
        remaining: The points left afterwards, over all layers.
        condition: The game's word for the target's state afterwards, such as "damaged".
        landed: False if the swing missed.
        steps: The dice, the arithmetic, and what fell.
        notes: Remarks and advice on the swing.
        rulings: The rulings that the swing followed.
        set_aside: The pieces of the attack's text that changed nothing.
        through_at: The points left at which the target is no longer in the way.
        idle_rulings: Those of its rulings that made no difference to the points left.
    """

    attack: str
    points: int
    remaining: int
    condition: str
    landed: bool
    steps: tuple[Step, ...]
    notes: tuple[str, ...]
    rulings: tuple[str, ...]
    set_aside: tuple[str, ...] = ()
    through_at: int = 0
    idle_rulings: tuple[str, ...] = field(default=(), compare=False)

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Version 1 kept a step as one text, with a wide gap before its result."""
        steps = [
            dict(zip(("text", "result"), step.split("    ", 1), strict=False))
            if isinstance(step, str)
            else step
            for step in data["steps"]
        ]
        return data | {"steps": steps}

    @property
    def working(self) -> tuple[str, ...]:
        """The steps and then the notes, as text."""
        return (*map(str, self.steps), *self.notes)

    @property
    def breached(self) -> bool:
        """Whether the target is no longer in the way."""
        return self.remaining <= self.through_at

    @property
    def restates_attack(self) -> bool:
        """Whether its arithmetic begins with the whole attack, so that it needs no heading."""
        return bool(self.steps) and self.steps[0].text.startswith(f"{self.attack} ")

    def report(self) -> list[ReportLine]:
        """Return its part of `sunder hit`: its working, what was set aside, and its rulings."""
        return [*_working_lines([self], indent=0), *_closing_lines([self])]

    def __str__(self) -> str:
        return plain_text(self.report())


def hit_report(target: Target, strikes: Sequence[Strike]) -> list[ReportLine]:
    """Return the lines of `sunder hit`: what is left of the target, and each hit's working."""
    last = strikes[-1]
    headline = f"{last.condition.title()}: {target.points_left(last.remaining)} left."
    return [
        ReportLine(headline, "bold"),
        *target.short_report(),
        *_working_lines(strikes, indent=2),
        *_closing_lines(strikes, target),
    ]


def decisive_rulings(strikes: Iterable[Strike]) -> tuple[str, ...]:
    """List the rulings that made a difference to at least one of the strikes."""
    found = (ruling for e in strikes for ruling in e.rulings if ruling not in e.idle_rulings)
    return tuple(dict.fromkeys(found))


def _working_lines(strikes: Sequence[Strike], indent: int) -> list[ReportLine]:
    """Give each strike a heading, its steps, and the notes that no earlier one has given.

    The short answer has no headings if they would only repeat the arithmetic.
    """
    headed: list[ReportLine] = []
    bare: list[ReportLine] = []
    notes_given: set[str] = set()
    for number, each in enumerate(strikes, 1):
        label = f"Hit {number}" if len(strikes) > 1 else "Hit"
        working: list[str | Step] = [*each.steps]
        working += (note for note in each.notes if note not in notes_given)
        notes_given.update(each.notes)
        headed.append(ReportLine(f"{label}: {each.attack}", "cyan", indent))
        headed += (ReportLine(text, indent=indent + 2) for text in working)
        bare += (ReportLine(text, indent=indent) for text in working)
    return abridged(headed, bare) if all(each.restates_attack for each in strikes) else headed


def _closing_lines(strikes: Sequence[Strike], target: Target | None = None) -> list[ReportLine]:
    """Give what the strikes set aside, and then the target's rulings and their own."""
    own, brief_forms = (target.rulings, target.brief_forms) if target else ((), ())
    cited = [ruling for each in strikes for ruling in each.rulings]
    brief_forms += left_out_if_idle(cited, decisive_rulings(strikes))
    return [
        *set_aside_lines(piece for each in strikes for piece in each.set_aside),
        *ruling_lines((*own, *cited), brief_forms),
    ]


def strike(target: Target, attack: AnyAttack, remaining: int, throw: Throw) -> Strike:
    """Roll one swing at a target that has `remaining` points left."""
    attack.check_against(target)
    swing = _RolledSwing(throw, target.switches)
    amount = attack.points(target, swing)
    assert isinstance(amount, Known)
    barrier, *_ = target.barriers(target.standing(remaining)) or (0,)
    left = remaining - min(amount.value, barrier)

    def leaves_the_same(other: Target) -> bool:
        points = attack.points(other, _RolledSwing(throw, other.switches, is_trial=True))
        return not points.can(lambda dealt: remaining - min(dealt, barrier) != left)

    idle = idle_rulings(swing, target, leaves_the_same)
    *working, last = swing.steps
    steps = [*map(Step.of, working), Step.of(last, points_change(target, remaining, left))]
    if fall := _what_fell(target, attack, swing, remaining, left, amount.value):
        steps.append(Step.of(fall))
    return Strike(
        attack.reading,
        amount.value,
        left,
        target.condition(left),
        swing.landed,
        tuple(steps),
        tuple(dict.fromkeys(line.sentence for line in (*swing.notes, *target.advice(attack)))),
        tuple(dict.fromkeys(swing.rulings)),
        attack.set_aside,
        target.through_at,
        idle,
    )


def points_change(target: Target, before: int, after: int) -> Line:
    """Word the change in a target's points, such as "SI 30 → 21"."""
    line = say.points_stay if before == after else say.points_change
    return line(points=target.points_name, before=before, after=after)


def _what_fell(
    target: Target, attack: AnyAttack, swing: Swing, before: int, after: int, points: int
) -> Line | None:
    """Word what a swing of `points` brought down: layers, the whole target, or nothing."""
    stood, stands = target.standing(before), target.standing(after)
    fallen = len(stood) - len(stands)
    if fallen and points > stood[0] and len(stood) > 1:
        swing.follow(CARRY_OVER, layer=target.layer_name)
    if after <= target.through_at < before:
        if target.through_at and not stands:
            return say.falls_too(breach=attack.breach(target), fallen=target.fallen)
        return say.breach(breach=attack.breach(target))
    if not fallen:
        return None
    if not stands:
        return say.falls_later(fallen=target.fallen)
    excess = points - sum(stood[:fallen])
    fate = say.excess_carried if target.carries_over else say.excess_lost
    return (say.layer_falls if fallen == 1 else say.layers_fall)(
        count=fallen,
        layer=target.layer_name,
        excess=fate(excess=excess) if excess else "",
        left=len(stands),
        breach=f" {attack.breach(target)}" if target.kind in ("wall", "ground") else "",
    )


def hit(
    target: Target,
    attacks: Iterable[AnyAttack],
    rng: Random | None = None,
    *,
    remaining: int | None = None,
) -> tuple[Strike, ...]:
    """Roll some attacks, in order, against a target, as `sunder hit` does.

    Args:
        target: The object that is struck.
        attacks: Attacks that were read with the target's game.
        rng: The source of the dice. Seed it for the same rolls each time.
        remaining: The points that the target has left. By default it is undamaged.

    Returns:
        A strike for each single swing.

    Raises:
        InvalidInputError: If there is no attack, one is of another game, or `remaining` is
            not a whole number.
        LimitError: If `remaining` is more than the target's points.
    """
    swings = each_swing(target, attacks)
    left = target.points if remaining is None else whole(remaining, "remaining", 0, target.points)
    strikes = []
    for attack in swings:
        strikes.append(strike(target, attack, left, Throw(rng)))
        left = strikes[-1].remaining
        if attack.every > 1:
            strikes[-1] = replace(
                strikes[-1], notes=(*strikes[-1].notes, str(say.span_set_aside()))
            )
    return tuple(strikes)
