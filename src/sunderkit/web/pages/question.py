"""A question about one object, as a link or a card's odds hold it."""

from dataclasses import asdict, dataclass, field, replace
from urllib.parse import urlencode

from sunderkit import games
from sunderkit.errors import InvalidInputError
from sunderkit.parsing.stored_figures import phrase_with_figures
from sunderkit.scenes import Scene, SetUp
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import able_crew, why_not
from sunderkit.scenes.state import AnyObject
from sunderkit.text import quote
from sunderkit.web.pages.queries import Query


@dataclass
class Question(Query):
    """The fields of an address, as text. `str()` gives its query string."""

    rules: str = ""
    object: str = ""

    # What has happened to the object so far.
    damage: str = ""
    successes: str = ""
    jammed: str = ""
    hit: list[str] = field(default_factory=list)

    # The fields of the odds.
    attack: list[str] = field(default_factory=list)
    within: str = ""
    pace: str = ""
    stake: list[str] = field(default_factory=list)
    way: list[str] = field(default_factory=list)
    route: list[str] = field(default_factory=list)
    catalogue: str = ""
    chance: str = ""

    def __str__(self) -> str:
        pairs = (
            (key, each)
            for key, value in asdict(self).items()
            for each in (value if isinstance(value, list) else [value])
        )
        return urlencode([(key, value) for key, value in pairs if value.strip()])

    @property
    def odds_fields(self) -> "Question":
        """Only the fields of the odds."""
        return replace(self, rules="", object="", damage="", successes="", jammed="", hit=[])

    @property
    def stat_cards_query(self) -> str:
        """The query of `/cards` for the object and the other routes, which leads back here."""
        objects = [("object", each) for each in (self.object, *self.route) if each.strip()]
        return urlencode([("rules", self.rules), *objects, ("back", str(self))])

    def progress_action(self, object_id: int) -> SetUp:
        """The action that gives an object this question's damage and hits."""
        damage, successes = self._number("damage"), self._number("successes")
        return SetUp(object_id, damage, successes, bool(self.jammed), tuple(self.hit))

    def _number(self, key: str) -> int:
        """Read a field that holds a whole number. A blank one is 0."""
        text: str = getattr(self, key) or "0"
        if not text.isdecimal() or len(text) > 9:
            raise InvalidInputError(f"The address has {quote(text)} for {key}, which is no number.")
        return int(text)


def stored_phrase(scene: Scene, thing: AnyObject) -> str:
    """A phrase that gives the object's stored figures, even if its own would now give others."""
    return phrase_with_figures(scene.game, thing.phrase, thing.target) or thing.phrase


def stand_ins(scene: Scene, thing: AnyObject) -> tuple[AnyAttacker, ...]:
    """Those whom the odds count if nobody is on an object: everyone who could turn to it.

    A campaign has none, since each of its party then uses their best tool.
    """
    if able_crew(scene, thing) or scene.game.party:
        return ()
    able = (each for each in scene.attackers if not each.repair and not why_not(each, thing))
    return tuple(each.moved_to(thing.id).starting(scene.clock.round) for each in able)


def counted_crew(scene: Scene, thing: AnyObject, typed: Question) -> tuple[AnyAttacker, ...]:
    """The attackers whom a card's odds count. An attack that is typed replaces any stand-ins."""
    has_attack = any(each.strip() for each in typed.attack)
    return able_crew(scene, thing) or (() if has_attack else stand_ins(scene, thing))


def question_for(scene: Scene, thing: AnyObject, typed: Question) -> Question:
    """The question that a card answers: its object as it stands, its crew, and what was `typed`."""
    # A link cannot read the names of a member's entries, so those are spelt out.
    acts = [
        each.act.phrase if each.in_hand or scene.entries_of(each) else each.text
        for each in counted_crew(scene, thing, typed)
    ]
    return replace(
        typed.odds_fields,
        rules=scene.game.name,
        object=stored_phrase(scene, thing),
        damage=str(thing.damage or ""),
        successes=str(thing.successes or ""),
        jammed="true" if thing.jammed else "",
        attack=[*acts, *typed.attack],
        within=typed.within or str(scene.clock.rounds_left or ""),
    )


def without_campaign(scene: Scene, thing: AnyObject, typed: Question) -> Question | None:
    """The card's question in its plain game, or None if that has no phrase for its figures."""
    plain = games.game(scene.rules)
    phrase = phrase_with_figures(plain, thing.phrase, thing.target)
    question = question_for(scene, thing, typed)
    return replace(question, rules=plain.name, object=phrase) if phrase else None
