"""Giving an object the progress, attackers and time limit of a question, as one change."""

import re
from dataclasses import dataclass, replace
from random import Random

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError, SunderError
from sunderkit.model.report import set_aside_lines
from sunderkit.model.strike import hit
from sunderkit.naming import Ref, name_key
from sunderkit.scenes.actions.change import Action, Blow, Change, Context
from sunderkit.scenes.actions.turns import Deadline, SetAttacker
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import counted, whole
from sunderkit.vocabulary.units import read_rounds, read_seconds, round_length

# A hit with dice ends in their seed, so that a link rolls the same each time it is opened.
_SEEDED = re.compile(r"(.*) #([0-9]{1,9})", re.DOTALL)


@dataclass(frozen=True)
class SetUp(Action):
    """Give an object what a question about it holds, such as a shared link's.

    Args:
        name: The object, by its name or id.
        damage: More damage that it has taken already.
        successes: The successes so far at picking its lock.
        jammed: Whether a critical failure has jammed it.
        hits: Hits that it has taken, in order. One with dice may end in a seed, as "2d6 #48" does.
        attacks: An attack, a way in or a repair for each new attacker to put on it.
        within: The time limit, which becomes the scene's deadline.
        pace: How long a round takes, for a limit that is given as a time.
        keep_deadline: Whether a deadline that the scene has already is kept instead.
    """

    name: Ref
    damage: int = 0
    successes: int = 0
    jammed: bool = False
    hits: tuple[str, ...] = ()
    attacks: tuple[str, ...] = ()
    within: str = ""
    pace: str = ""
    keep_deadline: bool = False

    def apply(self, scene: Scene, context: Context) -> Change:
        before = scene.object(self.name)
        thing, blows = self._with_hits(scene, self._with_progress(before))
        after, said = scene.updated(thing), []
        if self.hits:
            said.append(f"After {counted(len(self.hits), 'hit')}, {thing.name} has")
            said.append(f"{thing.points_left} left.")
        elif thing != before:
            said.append(f"{thing.name} has {thing.points_left} left.")
        joined = []
        for text in self.attacks:
            joining = SetAttacker(_free_attacker_name(after), text, thing.id).apply(after, context)
            assert joining.after
            after = replace(joining.after, next_id=after.next_id + 1)
            joined.append(joining.summary)
        if joined:
            said.append(f"Put {counted(len(joined), 'attacker')} on {thing.name}.")
        if self.within and self.keep_deadline and scene.deadline:
            said.append(f"The scene keeps its own deadline ({scene.deadline}).")
        elif self.within:
            deadline = Deadline(self._rounds(scene)).apply(after, context)
            after = deadline.after or after
            said.append(deadline.summary)
        if after == scene:
            return Change(None, " ".join(["Nothing to change.", *said]), about=(thing.id,))
        set_aside = set_aside_lines(piece for blow in blows for piece in blow.strike.set_aside)
        lines = (*(str(line.text) for line in set_aside), *joined)
        return Change(after, " ".join(said), lines, (thing.id,), blows, is_play=bool(blows))

    def _with_progress(self, thing: AnyObject) -> AnyObject:
        damage = whole(self.damage, "The damage", 0, limits.COUNTER)
        return replace(
            thing,
            damage=thing.damage + min(damage, thing.remaining),
            successes=self.successes or thing.successes,
            jammed=self.jammed or thing.jammed,
        )

    def _with_hits(self, scene: Scene, thing: AnyObject) -> tuple[AnyObject, tuple[Blow, ...]]:
        if len(self.hits) > limits.HITS_IN_ADDRESS:
            raise LimitError(f"An address holds {limits.HITS_IN_ADDRESS} hits at most.")
        blows: list[Blow] = []
        for number, text in enumerate(self.hits, 1):
            seeded = _SEEDED.fullmatch(text)
            text, seed = (seeded[1], int(seeded[2])) if seeded else (text, number)
            try:
                attack = scene.game.attack(text)
                strikes = hit(thing.target, [attack], Random(seed), remaining=thing.remaining)
            except SunderError as refusal:
                raise InvalidInputError(f"Hit {number} cannot be made. {refusal}") from refusal
            thing = thing.with_remaining(strikes[-1].remaining)
            blows += (Blow(thing.name, each, thing.id) for each in strikes)
        return thing, tuple(blows)

    def _rounds(self, scene: Scene) -> int:
        pace = read_seconds(self.pace) if self.pace else None
        return read_rounds(self.within, round_length(scene.round_seconds, pace))


def _free_attacker_name(scene: Scene) -> str:
    taken = {name_key(each.name) for each in scene.attackers}
    names = (f"Attacker {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name_key(name) not in taken)
