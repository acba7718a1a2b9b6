"""Whether a ruling changed what a swing did, found by making the swing again the other way.

A rule that calls `swing.follow(ruling)` must therefore also honour the ruling's other option. For
a ruling that campaigns cannot switch, that option is False, and the rule plays the likeliest
other reading of the game.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from sunderkit.model.attack import Swing
from sunderkit.model.report import BriefForms
from sunderkit.model.rulings import ListRuling, Option, Ruling, Switches
from sunderkit.model.target import Target


class CitingSwing(Swing):
    """A swing that remembers the ruling behind each sentence that it cites.

    One that is only a trial of another option cites nothing, since that may have no sentence.
    """

    def __init__(self, switches: Switches, *, is_trial: bool = False) -> None:
        super().__init__(switches)
        self._is_trial = is_trial
        self.cited: dict[str, Ruling] = {}

    def follow(self, ruling: Ruling, **figures: object) -> None:
        if not self._is_trial:
            super().follow(ruling, **figures)
            self.cited[self.rulings[-1]] = ruling


def idle_rulings(
    swing: CitingSwing, target: Target, has_same_result: Callable[[Target], bool]
) -> tuple[str, ...]:
    """List the rulings that a finished swing cited, but that made no difference to it.

    `has_same_result` makes the swing again on a copy of the target that is ruled otherwise.
    """
    return tuple(
        sentence
        for sentence, ruling in swing.cited.items()
        if has_same_result(_ruled_otherwise(target, ruling))
    )


def left_out_if_idle(cited: Iterable[str], decisive: Iterable[str]) -> BriefForms:
    """Make the brief forms that keep all but the `decisive` rulings out of a short answer."""
    return tuple((sentence, "") for sentence in sorted({*cited} - {*decisive}))


def _ruled_otherwise(target: Target, ruling: Ruling) -> Target:
    switches = dict(target.switches) | {ruling.id: _other_option(ruling, target.switches)}
    return replace(target, switches=tuple(sorted(switches.items())))


def _other_option(ruling: Ruling, switches: Switches) -> Option:
    """The option to compare with: the default for a house ruling, and otherwise its opposite."""
    if ruling.value(switches) != ruling.default:
        return ruling.default
    if isinstance(ruling, ListRuling):
        return ()
    return next((option for option in ruling.options if option != ruling.default), False)
