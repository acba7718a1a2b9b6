"""A card's odds: the verdict, its chart, other ways and routes, and tuning.

They start from the object as it stands, with its crew and the scene's deadline. What the GM types
here is tried on top of that, and is not stored.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

import sunderkit
from sunderkit import SunderError
from sunderkit.campaigns import Role
from sunderkit.model.acts import Act
from sunderkit.model.attack import Attack
from sunderkit.model.ways import Way
from sunderkit.odds.stakes import STAKES
from sunderkit.scenes import Attacker, Scene
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import able_crew, job_of, progress_at
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.unsaved import UNSAVED
from sunderkit.views.party import who_acts
from sunderkit.vocabulary.units import read_rounds, read_seconds, round_length
from sunderkit.web.pages.question import Question, counted_crew, stand_ins

if TYPE_CHECKING:
    from sunderkit.odds.verdict import Odds

V = TypeVar("V")

# There are no odds while one of these has a fault. Each is given with its name in a message.
# A fault in any other field costs only its own part of the answer.
_NEEDED_FIELDS = {"attack": "attack", "within": "time limit", "pace": "round's length"}


@dataclass
class _Fields:
    """Reads the form one field at a time, so that each refusal can stand beside its own."""

    errors: dict[tuple[str, int], str] = field(default_factory=dict)  # By name, and which box.

    def each(self, name: str, texts: list[str], read: Callable[[str], V]) -> list[V]:
        """Read each box of a field that is not blank, and record any refusals."""
        values = []
        for index, text in enumerate(texts):
            try:
                values += [read(text)] if text.strip() else []
            except SunderError as refusal:
                self.errors[name, index] = str(refusal)
        return values

    def one(self, name: str, text: str, read: Callable[[str], V]) -> V | None:
        """Read a field with one box. Return None if it is blank or refused."""
        return next(iter(self.each(name, [text], read)), None)

    def work(self, name: str, job: Callable[[], V]) -> V | None:
        """Run a calculation. If it is refused, record that against a field and return None."""
        return self.one(name, name, lambda _: job())

    @property
    def to_mend(self) -> str:
        """The message that names a field which the odds wait for, or "" if there is none."""
        needed = (_NEEDED_FIELDS[name] for name, _ in self.errors if name in _NEEDED_FIELDS)
        return next((f"Mend the {each} that is marked, for the odds." for each in needed), "")


@dataclass(frozen=True)
class _Asked:
    """The form's fields, once they have been read into values."""

    attacks: list[Act]
    ways: list[Way]
    within: int | None
    pace: Fraction | None


def odds_panel(scene: Scene, thing: AnyObject, question: Question) -> dict[str, Any]:
    """Return the values for `odds.html`."""
    fields = _Fields()
    answer = _answer(scene, thing, question, fields)
    return {
        "scene": scene,
        "game": scene.game,
        "thing": thing,
        "crew": able_crew(scene, thing),
        "stand_ins": stand_ins(scene, thing),
        "question": question,
        "stakes": STAKES,
        "errors": fields.errors,
        "why_none": answer if isinstance(answer, str) else "",
    } | ({} if isinstance(answer, str) else answer)


def _answer(
    scene: Scene, thing: AnyObject, question: Question, fields: _Fields
) -> dict[str, Any] | str:
    """Read the form, and return the answer's values or a message on why there are no odds."""
    game = scene.game

    def checked(act: V, *, on_trust: bool = False) -> V:
        if isinstance(act, Attack):
            act.check_repeatable()
        if isinstance(act, Way):
            act.check(thing.target, thing.remaining, on_trust=on_trust)
        return act

    attacks: list[Act] = fields.each("attack", question.attack, lambda t: checked(game.act(t)))
    ways = fields.each("way", question.way, lambda t: checked(game.way(t), on_trust=True))
    pace = fields.one("pace", question.pace, read_seconds)
    seconds = round_length(scene.round_seconds, pace)
    within = fields.one("within", question.within, lambda text: read_rounds(text, seconds))
    if fields.to_mend:
        return fields.to_mend
    if thing.is_through:
        return f"They are through: it is {thing.condition if thing.breached else 'open'}."
    if not (attacks or ways or game.party or counted_crew(scene, thing, question)):
        return "Say who is attacking, for the odds."
    asked = _Asked(attacks, ways, within or scene.clock.rounds_left or None, pace)
    return _with_odds(scene, thing, question, asked, fields)


def _with_odds(
    scene: Scene, thing: AnyObject, question: Question, asked: _Asked, fields: _Fields
) -> dict[str, Any] | str:
    """Work out the odds, routes and tuning for the template, or say which field to mend."""
    # These import numpy, which the static site loads only once it needs the odds.
    from sunderkit.odds import wording
    from sunderkit.odds.report import swing_ruling_lines
    from sunderkit.odds.verdict import paced_round
    from sunderkit.views.odds import who_does_what
    from sunderkit.web.pages.chart import chart

    crew, target = counted_crew(scene, thing, question), thing.target
    added = asked.attacks
    roles: list[Role] = []
    if not crew:
        chosen = fields.work("attack", lambda: who_acts(scene.game, target, added, asked.ways))
        added, roles = chosen or ([], [])
    if roles and not added and not asked.ways:
        fields.errors["attack", 0] = "No one in the party can help. Type an attack."
    crew += tuple(_joining(act, scene, thing) for act in added)
    party = [each.act for each in crew]
    fields.one("pace", question.pace, lambda _: paced_round(target, party, asked.pace))
    if fields.to_mend:
        return fields.to_mend
    odds = fields.work("attack", lambda: _assess(scene, thing, crew, asked, question.stake))
    if odds is None:
        return fields.to_mend
    party = party or list(odds.party)
    without_ways = [act for act in party if not isinstance(act, Way)] or party
    if question.chance.strip() and asked.within is None:
        fields.errors["chance", 0] = "Give a time limit too, to tune it to."
    tuning = (within := asked.within) and fields.one(
        "chance",
        question.chance,
        lambda chance: sunderkit.tune(
            target, without_ways, within=within, chance=chance, pace=asked.pace
        ),
    )
    others = _other_routes(scene, thing, question, party, fields)
    return {
        "odds": odds,
        "wording": wording,
        "rulings": swing_ruling_lines(odds),
        "roles": " ".join(who_does_what(roles)),
        "chart": chart(odds) if odds.verdict == "roll" or odds.alternatives else None,
        "routes": fields.work("route", lambda: _ranked(odds, others, party, asked, question.stake)),
        "tuning": tuning,
        "is_tuned_without_ways": len(without_ways) < len(party),
    }


def _joining(act: Act, scene: Scene, thing: AnyObject) -> AnyAttacker:
    """An attacker who would start on the object now with that act."""
    attacker: AnyAttacker = Attacker(
        id=UNSAVED, name="Another", text=act.phrase, on=thing.id, **Attacker.fields_for(act)
    )
    return attacker.starting(scene.clock.round)


def _assess(
    scene: Scene, thing: AnyObject, crew: tuple[AnyAttacker, ...], asked: _Asked, stakes: list[str]
) -> "Odds":
    """The odds from this point in the round, as the card's own chance is."""
    from sunderkit.odds.verdict import assess_under_way, quickest_way  # It imports numpy.

    progress = progress_at(thing, [*(each.way for each in crew if each.way), *asked.ways])
    if not crew:
        crew = (_joining(quickest_way(asked.ways, thing.target, progress), scene, thing),)
    job = job_of(thing, crew, scene.clock.round)
    return assess_under_way(
        thing.target,
        job.acts,
        job.time(),
        progress,
        within=asked.within,
        stakes=stakes,
        ways=asked.ways,
        pace=asked.pace,
    )


def _other_routes(
    scene: Scene, thing: AnyObject, question: Question, party: Sequence[Act], fields: _Fields
) -> list[sunderkit.Target]:
    from sunderkit.odds.comparing import open_to  # It imports numpy.

    others = fields.each("route", question.route, scene.game.target)
    others += open_to(party, scene.game.catalogue()) if question.catalogue else []
    return [each for each in dict.fromkeys(others) if each != thing.target or thing.damage]


def _ranked(
    own: "Odds",
    others: list[sunderkit.Target],
    party: Sequence[Act],
    asked: _Asked,
    stakes: list[str],
) -> list["Odds"]:
    """Compare the object with the other routes. Its row reuses the headline's odds, `own`."""
    from sunderkit.odds.comparing import quickest_first  # It imports numpy.

    if not others:
        return []
    compared = sunderkit.compare(others, party, within=asked.within, pace=asked.pace, stakes=stakes)
    return quickest_first([own, *compared])
