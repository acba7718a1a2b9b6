"""One text that may be a hit, a try or a repair, as the box on an object's card takes it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from sunderkit import limits
from sunderkit.damage.types import is_same_weapon
from sunderkit.errors import InvalidInputError, Offer, SunderError
from sunderkit.lexicon import MISSES, SUBJECTS, either
from sunderkit.model.acts import Act, RepairWork
from sunderkit.model.ways import Way
from sunderkit.naming import Ref
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.parsing.talk.names import text_without_name
from sunderkit.scenes.actions.acts import failed_try, make_repair
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.actions.party import PartyHit, put_on
from sunderkit.scenes.actions.speaker import credited, named_attackers, speaker_of
from sunderkit.scenes.actions.tries import Try, called_way, without_natural
from sunderkit.scenes.actions.turns import SetAttacker
from sunderkit.scenes.actions.words import set_aside_notice
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import left_behind
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.scenes.swing_order import next_to_swing
from sunderkit.text import checked, first_few, listing, quote
from sunderkit.vocabulary.names import words

V = TypeVar("V")
Kind = Literal["hit", "try", "repair"]

_SPEAKS_OF_A_TRY = re.compile(r"\b(check|to (force|pick|lift|bend))\b", re.IGNORECASE)
_D20_CHECK = re.compile(r"(?:1?d20)?([+-][0-9]{1,3})?")
# A failure with no total and no weapon, such as "miss", "she fails" or "that's a failure".
_BARE_FAILURE = re.compile(
    rf"(?:{either([*SUBJECTS, 'it', 'that'])}(?:['\u2019]s)? )?(?:a )?"
    rf"(?:{either(MISSES)}|fail(?:s|ed|ure)?)[.!]*",
    re.IGNORECASE,
)
_ADVANTAGE = re.compile(r"\b(?:(?:with|at) )?((?:dis)?adv(?:antage)?)\b", re.IGNORECASE)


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
            whose entry it names.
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
        try:
            return self._take(scene, context)
        except SunderError as refusal:
            if refusal.typed and self.text and len(self.text) <= limits.TEXT:
                refusal.correct_with(self._corrections(scene, refusal, " ".join(self.text.split())))
            raise

    def _take(self, scene: Scene, context: Context) -> Change:
        kind, who, ready = self.intent(scene)
        thing, lines = scene.object(self.name), []
        if who and not thing.is_through:
            placed = put_on(ready, who, thing)
            lines = left_behind(scene, scene.attacker(who.id), placed)
            who, ready = placed, ready.updated(placed)
        make = {"hit": self._hit, "try": self._try, "repair": self._repair}[kind]
        change = make(ready, thing, who, context)
        if change.after is None:
            return change
        change = replace(change, lines=(*change.lines, *lines))
        speaker = speaker_of(scene, self.text, self.by)
        return credited(change, speaker) if speaker else change

    def _corrections(self, scene: Scene, refusal: SunderError, line: str) -> list[Offer]:
        """The texts to write instead of `line`, each of which makes a turn for the same person.

        Correcting a slip in a hit may make it a try, as "force 22" does for "forse 22".
        """
        who = self._attacker(scene)

        def that_work(fault: SunderError, offers: Iterable[Offer]) -> list[Offer]:
            around = line if fault.typed in line else fault.typed  # A name may not have been read.
            texts = ((around.replace(fault.typed, each.text, 1), each.meaning) for each in offers)
            return [
                Offer(mended, meaning)
                for text, meaning in texts
                if (mended := self._as_turn_of(who, text, scene))
            ]

        # The reader of attacks knows more slips than the reader of tries does.
        as_attack = ReadAttempt.of(scene.game_for(who).read_act, line).refusal or refusal
        return (
            that_work(refusal, [*refusal.offers, *refusal.rejected])
            or that_work(refusal, refusal.corrections)
            or that_work(as_attack, as_attack.corrections)
        )

    def _as_turn_of(self, who: AnyAttacker | None, text: str, scene: Scene) -> str | None:
        """The text as a turn of that person's, with their name if it needs it, or else None."""
        for each in (text, f"{who.name} {text}") if who else (text,):
            turn = replace(self, text=each)
            with suppress(SunderError):
                if turn._attacker(scene) == who and turn._take(scene, Context()):
                    return each
        return None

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
            scene = _with_entry_in_hand(scene, who, self.using, scene.object(self.name))
            who = scene.attacker(who.id)
        return Intent(_kind_of(self._act_text(scene, who), scene.game_for(who), who), who, scene)

    def _attacker(self, scene: Scene) -> AnyAttacker | None:
        """Who acts: whoever is chosen or named, or else owns a named entry, or else `otherwise`."""
        if speaker := speaker_of(scene, self.text, self.by):
            return speaker
        if self.by is not None:
            return scene.attacker(self.by)
        shown_id = self.otherwise
        if shown_id == "next":
            shown_id = next_to_swing(scene, scene.object(self.name), self.round)
        shown = None if shown_id is None else scene.attacker(shown_id)
        text = self.text or ""
        owners = _owners_of_entry(scene, text)
        if not owners or (shown and (shown in owners or _names_weapon_of(scene, shown, text))):
            return shown
        if len(owners) > 1:
            names = listing(first_few([each.name for each in owners], 3))
            raise InvalidInputError(f"{names} each have one of those. Choose who acts.")
        return owners[0]

    def _act_text(self, scene: Scene, who: AnyAttacker | None) -> str | None:
        """The text without the attacker's name, and with their way before any check's dice."""
        text = self.text
        if who is None or text is None:
            return text
        if named_attackers(scene, text):
            if words(text) == words(who.name):
                raise InvalidInputError(f'Add what {who.name} rolled, as in "{who.name} 14".')
            text = text_without_name(text, who.name)
        return _with_own_way(text, who.way) if who.way else text

    def _hit(
        self, scene: Scene, thing: AnyObject, who: AnyAttacker | None, context: Context
    ) -> Change:
        text = self.text and (_or_none(partial(_swing_for_way, scene.game), self.text) or self.text)
        hit = PartyHit(thing.id, text, who.id if who else None, words=self.words, round=self.round)
        return hit.apply(scene, context)

    def _try(
        self, scene: Scene, thing: AnyObject, who: AnyAttacker | None, context: Context
    ) -> Change:
        """Make the try, with those of the words that it can take."""
        game, text = scene.game_for(who), self._act_text(scene, who)
        if who and (own_way := who.way_on(thing.id)) and text and _is_bare_failure(text):
            change = failed_try(scene, thing, own_way, who, self.round)
            return _with_set_aside(change, self._each_word(), "try")
        text, unused = _total_without_advantage(text) if text else (text, [])
        for word in self._each_word():
            worded = f"{text or (who.text if who else '')}, {word}"
            if (way := _or_none(game.way, worded)) and any(aid.name in word for aid in way.aids):
                text = worded
            elif word not in unused:
                unused.append(word)
        change = Try(thing.id, text, who.id if who else None, self.round).apply(scene, context)
        return _with_set_aside(change, unused, "try")

    def _repair(
        self, scene: Scene, thing: AnyObject, who: AnyAttacker | None, context: Context
    ) -> Change:
        game, text = scene.game_for(who), self._act_text(scene, who)
        work = who.repair if who and text is None else _repair_in(text or "", game, who)
        if work is None:
            raise InvalidInputError("A repair is of 1 point or more.")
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


def _with_entry_in_hand(scene: Scene, member: AnyAttacker, entry: str, thing: AnyObject) -> Scene:
    """The scene with the member on the object, so that their entry is checked against that one."""
    if words(checked(entry, "entry")) not in map(words, scene.entries_of(member)):
        raise InvalidInputError(f"{member.name} has nothing called {quote(entry)}.")
    arming = SetAttacker(member.id, entry, on="" if thing.is_through else thing.id)
    return arming.apply(scene, Context()).after or scene


def _with_own_way(text: str, way: Way) -> str:
    """Name the way that a check's dice alone are for: "d20+7" is "pick +7" to one who picks."""
    dice = text.lower().replace(" ", "")
    if way.under:
        return way.phrase if str(way.under) in (dice, f"1{dice}") else text
    found = _D20_CHECK.fullmatch(dice)
    return f"{way.name} {found[1] or '+0'}" if found and dice else text


def _swing_for_way(game: AnyGame, text: str) -> str | None:
    """The attack for "force 22, nat 20" where forcing is one, since no way takes a natural roll."""
    way, natural = without_natural(text)
    swing = natural and game.attack_type.in_place_of(called_way(game, way))
    return f"{swing.phrase}, nat {natural}" if swing else None


def _kind_of(text: str | None, game: AnyGame, who: AnyAttacker | None) -> Kind:
    """Tell a hit from a try and a repair. Text that is none of them is left to a hit to refuse."""
    if text is None:
        return kind_of_act(who.act) if who else "hit"
    if _repair_in(text, game, who) or (who and who.repair and text.isdecimal()):
        return "repair"
    own_way = who.way if who else None
    if own_way and (_is_bare_failure(text) or _total_without_advantage(text)[1]):
        return "try"
    return _hit_or_try(text, game, own_way)


def _hit_or_try(text: str, game: AnyGame, own_way: Way | None) -> Kind:
    """Tell a hit from a try by how the game reads the text. `own_way` is any way in hand."""
    is_attack = _or_none(game.attack, text) is not None
    way = _or_none(lambda typed: called_way(game, without_natural(typed)[0]), text)
    if way is None:
        return "try" if own_way and not is_attack else "hit"
    if not way.name:  # It is a total, which does not say what it is for.
        checks_are_hits = game.attack_type.in_place_of(replace(way, goal="force"))
        is_check = _SPEAKS_OF_A_TRY.search(text) and not checks_are_hits
        return "try" if own_way or is_check else "hit"
    if game.attack_type.in_place_of(way):
        return "hit"
    is_their_way = own_way and way.aim == own_way.aim
    return "try" if not is_attack or is_their_way or _reads_as_a_try(text, way) else "hit"


def _is_bare_failure(text: str) -> bool:
    return bool(_BARE_FAILURE.fullmatch(" ".join(text.split())))


def _total_without_advantage(text: str) -> tuple[str, list[str]]:
    """Split "18 with advantage" into the total and the word, which a rolled total cannot use.

    Any other text is returned whole, with no words.
    """
    total = _ADVANTAGE.sub("", text).strip(" ,()")
    return (total, _ADVANTAGE.findall(text)) if total.isdecimal() else (text, [])


def _reads_as_a_try(text: str, way: Way) -> bool:
    """Whether text that could be damage is put as a check is: "pick 14", and not "14 pick"."""
    starts_with_way = text.strip().lower().startswith(way.name.lower())
    return starts_with_way or bool(_SPEAKS_OF_A_TRY.search(text))


def _repair_in(text: str, game: AnyGame, who: AnyAttacker | None) -> RepairWork | None:
    """The repair in a text. For someone who repairs, a total or dice alone is one."""
    texts = [text, f"repair {text}"] if who and who.repair else [text]
    acts = (_or_none(game.act, each) for each in texts)
    return next((act for act in acts if isinstance(act, RepairWork)), None)


def _owners_of_entry(scene: Scene, text: str) -> list[AnyAttacker]:
    """The party members who have an entry that the text names, as "14 with the maul" does."""
    typed = {*words(text)} if len(text) <= limits.TEXT else set()

    def owns(member: AnyAttacker) -> bool:
        entries = scene.entries_of(member)
        if not any(typed.issuperset(words(name)) for name in entries):
            return False
        act = _or_none(scene.game_for(member).act, text)
        return act is None or act.label in entries  # Their own refusal is the one to give.

    return [*filter(owns, scene.attackers)]


def _names_weapon_of(scene: Scene, who: AnyAttacker, text: str) -> bool:
    """Whether the text is a hit with the weapon that the attacker has in hand."""
    game = scene.game_for(who)
    said = getattr(_or_none(game.attack, text), "weapon", "")
    held = filter(None, (getattr(swing, "weapon", "") for swing in who.swings))
    is_held = bool(said) and any(is_same_weapon(each, said) for each in held)
    return is_held and _kind_of(text, game, who) == "hit"


def _or_none(read: Callable[[str], V], text: str) -> V | None:
    try:
        return read(text)
    except SunderError:
        return None


def _with_set_aside(change: Change, unused: list[str], act: str) -> Change:
    if not unused or change.after is None:
        return change
    return replace(change, lines=(*change.lines, set_aside_notice(unused, act)))
