"""A Strike's roll, with its degrees of success."""

from collections.abc import Callable
from functools import partial

from sunderkit.dice import D20, Amount, Expression
from sunderkit.games.pathfinder_2.tables import say
from sunderkit.model.attack import Swing

# The degrees are numbered from 0, a critical failure, to 3, a critical success.
_DEGREES = (say.miss, say.miss, say.hit, say.critical)
# The line for a roll, by how far its natural 1 or 20 shifts the degree.
_ROLLS = {-1: say.natural_1, 0: say.roll, 1: say.natural_20}


def roll_strike(
    bonus: Expression, penalty: int, ac: int, swing: Swing, hit: Callable[[bool], Amount]
) -> Amount:
    """Roll against AC. A miss deals nothing, and a hit deals `hit(is_critical)`."""

    def roll(shift: int, natural: Amount) -> Amount:
        rest = swing.roll(bonus, "bonus")
        terms = [natural, rest, -penalty] if penalty else [natural, rest]

        def outcome(degree: int, total: Amount) -> Amount:
            name = _DEGREES[min(max(degree + shift, 0), 3)]
            line = _ROLLS[shift](terms=terms, total=total, ac=ac, degree=name())
            if degree + shift < 2:
                return swing.miss(line)
            swing.step(line)
            return hit(degree + shift > 2)

        def at_least(degree: int, total: Amount) -> Amount:
            """The damage for a total that is known to reach this degree, and may reach the next."""
            if degree == 3:
                return outcome(degree, total)
            below, reached = partial(outcome, degree), partial(at_least, degree + 1)
            return total.split((ac - 9, ac, ac + 10)[degree], below=below, reached=reached)

        return at_least(0, natural + rest - penalty)

    return swing.roll(D20).split(
        2,
        below=partial(roll, -1),
        reached=lambda n: n.split(20, below=partial(roll, 0), reached=partial(roll, 1)),
    )
