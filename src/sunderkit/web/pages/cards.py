"""What one object's card shows."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain
from random import Random

import sunderkit
from sunderkit import SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.scenes import Entry, Outlook, Scene
from sunderkit.scenes.crews import able_crew, jam_note, lock_note, successes_needed
from sunderkit.scenes.report import brief_steps
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.storage.recent import RecentChange
from sunderkit.vocabulary.units import distance
from sunderkit.web.pages.bars import Segment, segments
from sunderkit.web.pages.people import Person
from sunderkit.wording import Step

_TRIAL_TOTAL = 200  # Enough to get past most Soak, hardness or DCs, even if it is halved.
_STEPS_OF_A_TRY = 2  # How it was read, and the roll.


@dataclass(frozen=True)
class Card:
    """One object on the screen. `latest` is the act that left it as it is, if that was recent."""

    thing: AnyObject
    people: list[Person]
    next_up: int | None
    crew: list[str]  # The names of those on it, whom its outlook counts.
    outlook: Outlook | None
    latest: Entry | None
    progress: list[str]
    damage_types: tuple[str, ...]
    needed_words: tuple[str, ...]

    @property
    def bar(self) -> list[Segment]:
        return segments(self.thing.target, self.thing.remaining)

    @property
    def arithmetic(self) -> tuple[Step, ...]:
        """The few steps of the latest act that stand over the box. The log has them all."""
        if self.latest is None:
            return ()
        if self.latest.blows:
            return tuple(step for blow in self.latest.blows for step in blow.strike.steps)
        steps = brief_steps(self.latest)
        return steps[: 1 if _crews_lines(steps) else _STEPS_OF_A_TRY]

    @property
    def remarks(self) -> list[Step]:
        """The rest of what was said of the latest act, such as how it was read."""
        steps, shown = brief_steps(self.latest) if self.latest else (), set(self.arithmetic)
        is_work = self.latest is not None and not self.latest.blows
        # The other lines of a report on long work are about the clock, which may have moved on.
        return (is_work and _crews_lines(steps)) or [step for step in steps if step not in shown]


def _crews_lines(steps: Sequence[Step]) -> list[Step]:
    """What each crew did, in a report on long work. Those lines are indented under the object's."""
    return [replace(step, text=step.text.strip()) for step in steps if step.text.startswith(" ")]


def card_for(
    scene: Scene,
    thing: AnyObject,
    people: list[Person],
    next_up: int | None,
    outlook: Outlook | None,
    latest: Entry | None,
) -> Card:
    """Put a card together, with no line said twice."""
    progress = _progress(scene, thing)
    if outlook:
        outlook = replace(outlook, notes=tuple(n for n in outlook.notes if n not in progress))
    return Card(
        thing=thing,
        people=people,
        next_up=next_up,
        crew=[each.name for each in able_crew(scene, thing)],
        outlook=None if thing.is_through else outlook,
        latest=latest,
        progress=progress,
        damage_types=_types_that_matter(scene.rules, thing.target),
        needed_words=_needed_words(scene.rules, thing.target),
    )


def latest_act(thing: AnyObject, recent: Sequence[RecentChange]) -> Entry | None:
    """Find the last swing, try or work on an object, unless something has altered it since."""
    for change in recent:
        if change.entry.is_play and thing.id in change.entry.about:
            return change.entry.part_about(thing)
        if thing.id in change.altered:
            return None
    return None


def _progress(scene: Scene, thing: AnyObject) -> list[str]:
    """Word the progress that an object's points do not show: feet dug, lock successes, a jam."""
    target, lines = thing.target, []
    if target.feet:
        cleared = target.feet_cleared(thing.remaining)
        lines.append(f"Cleared: {distance(cleared)} of {distance(sum(target.feet))}.")
    needed = max(target.successes, successes_needed(thing, able_crew(scene, thing)))
    if needed > 1 and not thing.is_through:
        lines.append(lock_note(thing.successes, needed))
    return lines + jam_note(thing)


@lru_cache(maxsize=256)
def _types_that_matter(rules: str, target: Target) -> tuple[str, ...]:
    """The damage types that do more or less to an object than a bare total."""
    choices = (word.choices for word in sunderkit.game(rules).attack_words if word.key == "type")
    plain = _trial_points(rules, target, "")
    unusual = (name for name in chain(*choices) if _trial_points(rules, target, name) != plain)
    return _named_first(unusual, target)


@lru_cache(maxsize=256)
def _needed_words(rules: str, target: Target) -> tuple[str, ...]:
    """The attack words, such as "sunder", that help where a bare total does nothing at all."""
    if _trial_points(rules, target, "") != 0:
        return ()
    ticks = (w for w in sunderkit.game(rules).attack_words if not (w.choices or w.example))
    helping = (word.form for word in ticks if _trial_points(rules, target, word.form))
    return _named_first(helping, target)


def _named_first(words: Iterable[str], target: Target) -> tuple[str, ...]:
    """The words, starting with those that the object's own figures name."""
    figures = " ".join(target.figures).lower()
    return tuple(sorted(words, key=lambda word: word not in figures))


def _trial_points(rules: str, target: Target, word: str) -> int | None:
    """What a high total with that word takes off an object, or None if it is refused."""
    with suppress(SunderError):
        return sunderkit.hit(target, [_trial_attack(rules, word)], Random(0))[0].points
    return None


@cache
def _trial_attack(rules: str, word: str) -> AnyAttack:
    return sunderkit.game(rules).attack(f"{_TRIAL_TOTAL} {word}")
