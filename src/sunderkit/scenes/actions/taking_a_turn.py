"""One text that may be a hit, a try or a repair, as the box on an object's card takes it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.acts import Act, RepairWork
from sunderkit.model.ways import Way
from sunderkit.naming import Ref
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.talk.names import text_without_name
from sunderkit.scenes.actions.acts import make_repair
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.actions.party import PartyHit, put_on
from sunderkit.scenes.actions.speaker import credited, named_attackers, speaker_of
from sunderkit.scenes.actions.tries import Try, called_way, without_natural
from sunderkit.scenes.actions.turns import SetAttacker
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import left_behind
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.scenes.swing_order import next_to_swing
from sunderkit.text import checked, first_few, listing
from sunderkit.vocabulary.names import words

V = TypeVar("V")
Kind = Literal["hit", "try", "repair"]

_SPEAKS_OF_A_TRY = re.compile(r"\b(check|to (force|pick|lift|bend))\b", re.IGNORECASE)


class Intent(NamedTuple):
    """What a turn would be, and whose. `scene` has any entry of `using` in their hand."""

    kind: Kind
    who: AnyAttacker | None
    scene: Scene


@dataclass(frozen=True)
class TakeTurn(Action):
    """Hit an object, try a way into it or repair it, whichever the text is.

    A bare number is for what the attacker has in hand: damage for a weapon, a check for a way in,
    and points for a repair. The attacker is working on this object afterwards.

    Args:
        name: The object, by its name or id.
        text: A total, dice or a check, such as "14 fire", "2d6+3" or "force 22". Leave it out to
            roll what the attacker has in hand.
        by: The attacker who was chosen. By default it is any attacker whom the text names, or
            whose weapon it names.
        otherwise: Who acts if nobody is chosen or named: an attacker's id, or "next" for whoever
            is next to swing at the object. By default, nobody.
        using: One of a party member's entries. They take it in hand, and keep it there.
        words: Words, such as "advantage" or "fire", that hold for this act only.
        round: The round in which it was made, for one that may arrive late.
    """

    name: Ref
    text: str | None = None
    by: Ref | None = None
    otherwise: int | Literal["next"] | None = None
    using: str | None = None
    words: str = ""
    round: int | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        kind, who, ready = self.intent(scene)
        thing, lines = scene.object(self.name), []
        if who and not thing.is_through:
            placed = put_on(ready, who, thing)
            lines = left_behind(scene, who, placed)
            who, ready = placed, ready.updated(placed)
        make = {"hit": self._hit, "try": self._try, "repair": self._repair}[kind]
        change = make(ready, thing, who, context)
        if change.after is None:
            return change
        change = replace(change, lines=(*change.lines, *lines))
        speaker = speaker_of(scene, self.text, self.by)
        return credited(change, speaker) if speaker else change

    def intent(self, scene: Scene) -> Intent:
        """Work out whose turn this is and what sort of act, without rolling anything.

        Args:
            scene: The scene as it stands.

        Returns:
            The sort of act and the attacker, who is None if it is nobody's.

        Raises:
            SunderError: If the object, the attacker or their entry is unknown or in doubt.
        """
        who = self._attacker(scene)
        if self.using is not None:
            if who is None:
                raise InvalidInputError("Say whose entry that is.")
            armed = SetAttacker(who.id, self.using).apply(scene, Context())
            scene = armed.after or scene
            who = scene.attacker(who.id)
        return Intent(
            _kind_of(self._without_name(scene, who), scene.game_for(who), who), who, scene
        )

    def _attacker(self, scene: Scene) -> AnyAttacker | None:
        """The one who was chosen, or else named, or else whose weapon is named, or else shown."""
        if speaker := speaker_of(scene, self.text, self.by):
            return speaker
        if self.by is not None:
            return scene.attacker(self.by)
        shown = self.otherwise
        if shown == "next":
            shown = next_to_swing(scene, scene.object(self.name), self.round)
        owners = _owners_of_entry(scene, self.text or "")
        if not owners or any(each.id == shown for each in owners):
            return None if shown is None else scene.attacker(shown)
        if len(owners) > 1:
            names = listing(first_few([each.name for each in owners], 3))
            raise InvalidInputError(f"{names} each have one of those. Choose who acts.")
        return owners[0]

    def _without_name(self, scene: Scene, who: AnyAttacker | None) -> str | None:
        if who and self.text and named_attackers(scene, self.text):
            return text_without_name(self.text, who.name)
        return self.text

    def _hit(
        self, scene: Scene, thing: AnyObject, who: AnyAttacker | None, context: Context
    ) -> Change:
        hit = PartyHit(
            thing.id, self.text, who.id if who else None, words=self.words, round=self.round
        )
        return hit.apply(scene, context)

    def _try(
        self, scene: Scene, thing: AnyObject, who: AnyAttacker | None, context: Context
    ) -> Change:
        """Make the try, with those of the words that it can take."""
        game, text, unused = scene.game_for(who), self._without_name(scene, who), []
        for word in self._each_word():
            worded = f"{text or (who.text if who else '')}, {word}"
            if (way := _or_none(game.way, worded)) and any(aid.name in word for aid in way.aids):
                text = worded
            else:
                unused.append(word)
        change = Try(thing.id, text, who.id if who else None, self.round).apply(scene, context)
        return _with_set_aside(change, unused, "try")

    def _repair(
        self, scene: Scene, thing: AnyObject, who: AnyAttacker | None, context: Context
    ) -> Change:
        game, text = scene.game_for(who), self._without_name(scene, who)
        work = who.repair if who and text is None else _repair_in(text or "", game, who)
        assert work
        change = make_repair(scene, thing, work, who, context, self.round)
        return _with_set_aside(change, self._each_word(), "repair")

    def _each_word(self) -> list[str]:
        return [*filter(None, map(str.strip, checked(self.words, "words").split(",")))]


def kind_of_act(act: Act) -> Kind:
    """Say what sort of turn an attack, a way in or a repair makes.

    Args:
        act: What an attacker has in hand.

    Returns:
        "hit", "try" or "repair".
    """
    return "try" if isinstance(act, Way) else "repair" if isinstance(act, RepairWork) else "hit"


def _kind_of(text: str | None, game: AnyGame, who: AnyAttacker | None) -> Kind:
    """Tell a hit from a try and a repair. Text that is none of them is left to a hit to refuse."""
    if text is None:
        return kind_of_act(who.act) if who else "hit"
    if _repair_in(text, game, who):
        return "repair"
    way = _or_none(lambda typed: called_way(game, without_natural(typed)[0]), text)
    if way is None:
        is_unreadable = _or_none(game.attack, text) is None
        return "try" if who and who.way and is_unreadable else "hit"
    if game.attack_type.in_place_of(way) and not (who and who.way and not way.name):
        return "hit"
    is_plainly_a_try = _or_none(game.attack, text) is None or _reads_as_a_try(text, way)
    is_their_try = who and who.way and (not way.name or way.aim == who.way.aim)
    return "try" if is_plainly_a_try or is_their_try else "hit"


def _reads_as_a_try(text: str, way: Way) -> bool:
    """Whether text that could be damage is put as a check is: "pick 14", and not "14 pick"."""
    starts_with_way = bool(way.name) and text.strip().lower().startswith(way.name.lower())
    return starts_with_way or bool(_SPEAKS_OF_A_TRY.search(text))


def _repair_in(text: str, game: AnyGame, who: AnyAttacker | None) -> RepairWork | None:
    """The repair in a text. For someone who repairs, a total or dice alone is one."""
    texts = [text, f"repair {text}"] if who and who.repair else [text]
    acts = (_or_none(game.act, each) for each in texts)
    return next((act for act in acts if isinstance(act, RepairWork)), None)


def _owners_of_entry(scene: Scene, text: str) -> list[AnyAttacker]:
    """The party members who have an entry that the text begins with, after any total."""
    typed = words(re.sub(r"^[\d\s+,d-]*\d[\s,]*", "", text[:200]))
    return [
        each
        for each in (scene.attackers if typed else ())
        if any(typed[: len(name)] == name for name in map(words, scene.entries_of(each)) if name)
    ]


def _or_none(read: Callable[[str], V], text: str) -> V | None:
    try:
        return read(text)
    except SunderError:
        return None


def _with_set_aside(change: Change, unused: list[str], act: str) -> Change:
    if not unused or change.after is None:
        return change
    line = f"Set aside, as no use to this {act}: {listing(unused)}."
    return replace(change, lines=(*change.lines, line))
