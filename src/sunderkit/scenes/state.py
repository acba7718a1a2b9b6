"""A scene as it stands. These fields are stored, so renaming one needs a migration."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Self, TypeVar

from sunderkit import limits
from sunderkit.campaigns import Campaign, CampaignGame
from sunderkit.campaigns.party import first_entry
from sunderkit.errors import SunderError
from sunderkit.games import game
from sunderkit.model.rulings import Switches, written_option
from sunderkit.model.target import Target
from sunderkit.naming import Ref, name_key, pick
from sunderkit.parsing.game import AnyGame
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.times import moment, time_left
from sunderkit.text import listing, one_line, whole
from sunderkit.vocabulary.units import duration, is_long

T = TypeVar("T", bound=Target)


@dataclass(frozen=True, kw_only=True)
class SceneObject(Generic[T]):
    """An object in a scene, with its figures and all that has happened to it.

    Attributes:
        id: Its id, which no other object or attacker in the scene ever has.
        name: What the GM calls it.
        named: Whether the GM chose that name for the players to see.
        phrase: The text that it was read from.
        target: Its figures, as they were stored when it was added or edited.
        damage: The points that it has lost. After an edit, this may be more than it now has.
        opened: Whether it was opened without being broken.
        hidden: Whether it is kept from the players' view.
        notes: The GM's notes.
        hits_seen: The hits in force that landed while it was revealed. See `players_hits`.
        successes: Everyone's successes so far towards picking its lock.
        jammed: Whether a critical failure at forcing it has jammed it.
        batch: The id of the first of the objects that were added with it. It is 0 for one that
            release 0.2.0 or earlier stored.
    """

    id: int
    name: str
    named: bool
    phrase: str
    target: T
    damage: int = 0
    opened: bool = False
    hidden: bool = False
    notes: str = ""
    hits_seen: int = 0
    successes: int = 0
    jammed: bool = False
    batch: int = 0

    def __post_init__(self) -> None:
        one_line(self.name, "name")
        whole(self.successes, "The successes so far", 0, limits.COUNTER)
        whole(self.damage, "The damage taken", 0, limits.COUNTER)

    @property
    def remaining(self) -> int:
        """The points that it has left, over all of its layers."""
        return max(0, self.target.points - self.damage)

    @property
    def breached(self) -> bool:
        """Whether damage has got through it. With points left, it can still be hit and repaired."""
        return self.remaining <= self.target.through_at

    @property
    def is_through(self) -> bool:
        """Whether it has stopped being in the way, because it is breached or opened."""
        return self.breached or self.opened

    @property
    def condition(self) -> str:
        """The game's word for the state that its damage leaves it in."""
        return self.target.condition(self.remaining)

    @property
    def points_left(self) -> str:
        """The points that it has left, in words."""
        return self.target.points_left(self.remaining)

    @property
    def points_detail(self) -> str:
        """Any words that follow `points_left`, such as on its layers."""
        return self.target.points_detail(self.remaining)

    def with_remaining(self, remaining: int) -> Self:
        """A copy with so many points left."""
        return replace(self, damage=self.target.points - remaining)

    def struck(self, remaining: int, *, landed: bool) -> Self:
        """A copy with so many points left, and one more hit seen if it landed in plain view."""
        seen = self.hits_seen + (landed and not self.hidden)
        return replace(self.with_remaining(remaining), hits_seen=seen)


@dataclass(frozen=True, kw_only=True)
class Clock:
    """A scene's present round, and its deadline."""

    round: int = 1
    last_round: int | None = None  # The deadline falls at the end of this round.
    label: str = ""  # What happens at the deadline.
    fight_from: int | None = None  # Round 1 of a fight that broke out once the scene had run long.

    def __post_init__(self) -> None:
        whole(self.round, "The round counter", 1, limits.COUNTER)

    @property
    def rounds_left(self) -> int | None:
        """The rounds until the deadline, counting this one, or None if there is no deadline."""
        return None if self.last_round is None else max(0, self.last_round - self.round + 1)


@dataclass(frozen=True)
class House:
    """The campaign that a scene belongs to, if any, and the scene's own copy of its rulings."""

    campaign: str = ""
    switches: Switches = ()
    members: tuple[str, ...] = ()  # Those who have been brought in, even if dismissed since.


@dataclass(frozen=True)
class TextFormat:
    """The format version whose readers are known to take every typed text in a scene."""

    version: int = 2  # Scenes of version 2 and earlier did not record it.


@dataclass(frozen=True)
class Seen:
    """What the players have seen of each object, by its id. Undo cannot take that back."""

    # The plain name, such as "Door 1", of each object in the order that the players met them.
    # It is "" for an object that the GM had named.
    names: dict[int, str] = field(default_factory=dict)
    # The hits that they saw land, and that have since been undone.
    hits_undone: dict[int, int] = field(default_factory=dict)
    # For each name that the GM has given it, the name that the players were shown.
    called: dict[int, dict[str, str]] = field(default_factory=dict)


class Rearming(NamedTuple):
    """What a member would have in hand if the scene took up the campaign's party as it now is."""

    member: AnyAttacker
    text: str
    offers: tuple[str, ...]  # The change in words, as "a new axe for Bron".


AnyObject = SceneObject[Any]


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A scene as it stood at one revision. To change it, pass an action to `SceneStore.do`.

    Attributes:
        id: The scene's id in its store.
        name: The scene's name.
        rules: The id of its game.
        revision: A number that rises with every change, undo and redo.
        next_id: The id for the next object or attacker. None is used twice, even after an undo.
        clock: The present round, and the deadline.
        objects: Its objects, in the order that they were added.
        attackers: Its attackers, in the order that they were added.
        undoable: The summary of the change that an undo would reverse, if there is one.
        redoable: The summary of the change that a redo would put back, if there is one.
        seen: What the players have seen of each object.
        house: The name of its campaign, if any, and its own copy of the rulings.
        campaign: That campaign as it is now, or None if it is not in the store.
        texts: The format version that its typed texts are written for.
        migrated: A notice for each text from an earlier release that was brought up to date on
            reading. The next change stores the new texts.
        as_stored: The scene before those texts were brought up to date, until they are stored.
    """

    id: int
    name: str
    rules: str
    revision: int
    next_id: int
    clock: Clock
    objects: tuple[AnyObject, ...]
    attackers: tuple[AnyAttacker, ...]
    undoable: str | None
    redoable: str | None
    seen: Seen = field(default_factory=Seen, compare=False)
    house: House = House()
    campaign: Campaign | None = field(default=None, compare=False)
    texts: TextFormat = field(default=TextFormat(), compare=False)
    migrated: tuple[str, ...] = field(default=(), compare=False)
    as_stored: "Scene | None" = field(default=None, compare=False, repr=False)

    @property
    def round_seconds(self) -> int:
        """The length of a round in the scene's game."""
        return game(self.rules).target_type.round_seconds

    @property
    def when(self) -> str:
        """The present moment, such as "round 3", or "day 2, 14:30" once the scene has run long."""
        return self.moment(self.clock.round)

    def moment(self, round_: int) -> str:
        """Any round of the scene, in the same words as `when`."""
        return moment(round_, self.round_seconds, self.clock.fight_from)

    @property
    def is_long(self) -> bool:
        """Whether it has run so long that its clock shows days and hours."""
        return is_long(self.clock.round - 1, self.round_seconds)

    @property
    def goes_by_clock(self) -> bool:
        """Whether it has run long, and nobody is counting the rounds of a fight."""
        return self.is_long and self.clock.fight_from is None

    @property
    def deadline(self) -> str:
        """The deadline in words, or nothing if there is none."""
        if self.clock.rounds_left is None:
            return ""
        left = time_left(self.clock.rounds_left, self.round_seconds, by_clock=self.goes_by_clock)
        return f"{self.clock.label or 'Deadline'}: {left}"

    def with_deadline(self, sentence: str) -> str:
        """The sentence, followed by the time left if there is a deadline."""
        return f"{sentence} {self.deadline}." if self.deadline else sentence

    def until_due(self, attacker: AnyAttacker) -> str:
        """The time to an attacker's next act, such as "25 minutes", less any round just used."""
        now = self.clock.round
        rounds = attacker.due_in(now) - (attacker.swung_in == now)
        return duration(
            rounds, self.round_seconds, short="minutes" if self.goes_by_clock else "neatest"
        )

    def at_round(self, round_: int) -> Self:
        """A copy with the clock moved to that round.

        In a long scene, a step of under a minute would not show on the clock. It starts a fight,
        whose rounds are counted from 1 until a longer step ends it.
        """
        now, fight_from = self.clock.round, self.clock.fight_from
        if (round_ - now) * self.round_seconds >= 60:
            fight_from = None
        elif fight_from is None and round_ > now and is_long(round_ - 1, self.round_seconds):
            fight_from = now if self.is_long else 1
        return replace(self, clock=replace(self.clock, round=round_, fight_from=fight_from))

    @property
    def game(self) -> AnyGame:
        """The scene's game, with its own rulings and its campaign's entries as they are now."""
        return self._campaign_game if self.house.campaign else game(self.rules)

    @property
    def _campaign_game(self) -> CampaignGame:
        return CampaignGame.of(self.campaign or Campaign("", self.rules), self.house.switches)

    def party_entries(self, name: str) -> dict[str, str]:
        """The campaign's present entries for the party member of that name, if there is one.

        Any house attack in them is spelt out, so that they can be read without the campaign.
        """
        party = self.game.party
        own = next((own for member, own in party.items() if name_key(member) == name_key(name)), {})
        game = self._campaign_game.with_entries(own) if own else None
        return {entry: game.spelt_out(entry) for entry in own} if game else {}

    def entries_of(self, attacker: AnyAttacker) -> dict[str, str]:
        """An attacker's entries by name, as the campaign now has them.

        An entry that they are using keeps the text that it had when they took it up.
        """
        kept = dict(attacker.entries)
        in_hand = {name: text for name, text in kept.items() if name in attacker.in_hand}
        return (self.party_entries(attacker.name) or kept) | in_hand

    def game_with(self, entries: dict[str, str]) -> AnyGame:
        """The game in which the names of those entries stand for them."""
        return self._campaign_game.with_entries(entries) if entries else self.game

    def game_for(self, attacker: AnyAttacker | None) -> AnyGame:
        """The game in which to read an attacker's acts, so that it knows their entries' names."""
        return self.game_with(self.entries_of(attacker) if attacker else {})

    @property
    def new_members(self) -> list[str]:
        """The names of the campaign's party members who have never been in this scene."""
        met = {*map(name_key, (*self.house.members, *(each.name for each in self.attackers)))}
        return [member for member in self.game.party if name_key(member) not in met]

    @property
    def rearmings(self) -> list[Rearming]:
        """The new acts on offer, for those whose entry in use the campaign has since changed."""
        return [change for each in self.attackers if (change := self._rearming(each))]

    def _rearming(self, member: AnyAttacker) -> Rearming | None:
        """The act that one attacker would take from the campaign, or None if theirs is current."""
        if not member.entries:  # Someone outside the party may still wield a house attack.
            if member.in_hand and self.campaign and self._reads_otherwise(member, {}):
                offer = f"a new {member.own_text} for {member.name}"
                return Rearming(member, member.own_text, (offer,))
            return None
        now = self.party_entries(member.name)
        if not now:
            return None
        kept = dict(member.entries)
        in_hand = [name for name in member.in_hand if name in kept]
        if gone := [name for name in in_hand if name not in now]:
            first = first_entry(self.game_with(now), now)
            offer = f"{first} for {member.name} in place of {listing(gone)}"
            return Rearming(member, first, (offer,))
        changed = [name for name in in_hand if now[name] != kept[name]]
        if in_hand and not changed and self._reads_otherwise(member, now):
            changed = in_hand
        offers = tuple(f"a new {name} for {member.name}" for name in changed)
        return Rearming(member, member.own_text, offers) if offers else None

    def _reads_otherwise(self, member: AnyAttacker, entries: dict[str, str]) -> bool:
        """Whether their unchanged text now has another meaning, as it may after an upgrade."""
        try:
            return self.game_with(entries).act(member.own_text).phrase != member.own_act.phrase
        except SunderError:
            return False

    @property
    def offered_party(self) -> list[str]:
        """Each change that the campaign has made to the party since, in words."""
        rearmed = (offer for each in self.rearmings for offer in each.offers)
        return [*(f"{member} in the party" for member in self.new_members), *rearmed]

    @property
    def offered_rulings(self) -> list[str]:
        """Each ruling that the campaign has changed since, as "halves = up"."""
        if self.campaign is None:
            return []
        now, rulings = self.campaign.switches, self.game.rulings.values()
        changed = (each for each in rulings if each.value(now) != each.value(self.house.switches))
        return [f"{each.id} = {written_option(each.value(now))}" for each in changed]

    def object(self, ref: Ref) -> AnyObject:
        """Find an object.

        Args:
            ref: Its id, its name, or a beginning or a word that no other name has.

        Returns:
            The object.

        Raises:
            UnknownNameError: If no object matches.
            AmbiguousNameError: If several do.
        """
        return pick(ref, self.objects, "object")

    def attacker(self, ref: Ref) -> AnyAttacker:
        """Find an attacker.

        Args:
            ref: Their id, their name, or a beginning or a word that no other name has.

        Returns:
            The attacker.

        Raises:
            UnknownNameError: If no attacker matches.
            AmbiguousNameError: If several do.
        """
        return pick(ref, self.attackers, "attacker")

    def attackers_on(self, thing: AnyObject) -> tuple[AnyAttacker, ...]:
        """Everyone who is working on that object, including those who repair it."""
        return tuple(each for each in self.attackers if each.on == thing.id)

    def place_of(self, attacker: AnyAttacker) -> str | None:
        """The name of the object that an attacker is on, or None."""
        return next((each.name for each in self.objects if each.id == attacker.on), None)

    @property
    def under_attack(self) -> tuple[int, ...]:
        """The ids of the objects that somebody is on."""
        worked_on = {each.on for each in self.attackers}
        return tuple(each.id for each in self.objects if each.id in worked_on)

    def free_attackers(self) -> tuple[AnyAttacker, ...]:
        """The attackers who have nothing left to get through. Those who repair are never free."""
        in_the_way = {each.id for each in self.objects if not each.is_through}
        return tuple(
            each for each in self.attackers if each.on not in in_the_way and not each.repair
        )

    def updated(self, *changed: AnyObject | AnyAttacker) -> Self:
        """A copy with new versions of some of its objects and attackers, matched by id."""
        by_id: dict[int, Any] = {each.id: each for each in changed}
        return replace(
            self,
            objects=tuple(by_id.get(each.id, each) for each in self.objects),
            attackers=tuple(by_id.get(each.id, each) for each in self.attackers),
        )
