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
from sunderkit.scenes.times import is_long, length, moment, time_left
from sunderkit.text import listing, one_line, whole
from sunderkit.vocabulary.units import duration

T = TypeVar("T", bound=Target)


@dataclass(frozen=True, kw_only=True)
class SceneObject(Generic[T]):
    id: int
    name: str
    named: bool  # The GM chose the name, so the players may see it.
    phrase: str
    target: T
    damage: int = 0  # Without overkill. After an edit it may be more than the new figures' points.
    opened: bool = False
    hidden: bool = False
    notes: str = ""
    hits_seen: int = 0  # Those in force that landed while it was revealed. See `players_hits`.
    successes: int = 0  # Towards picking its lock, by anyone.
    jammed: bool = False  # By anyone's critical failure at forcing it.

    def __post_init__(self) -> None:
        one_line(self.name, "name")
        whole(self.successes, "The successes so far", 0, limits.COUNTER)
        whole(self.damage, "The damage taken", 0, limits.COUNTER)

    @property
    def remaining(self) -> int:
        return max(0, self.target.points - self.damage)

    @property
    def breached(self) -> bool:
        """Whether damage has got through it. With points left, it can still be hit and repaired."""
        return self.remaining <= self.target.through_at

    @property
    def is_through(self) -> bool:
        """Whether it has stopped being in the way, by either means."""
        return self.breached or self.opened

    @property
    def condition(self) -> str:
        return self.target.condition(self.remaining)

    @property
    def points_left(self) -> str:
        return self.target.points_left(self.remaining)

    @property
    def points_detail(self) -> str:
        return self.target.points_detail(self.remaining)

    def with_remaining(self, remaining: int) -> Self:
        return replace(self, damage=self.target.points - remaining)

    def struck(self, remaining: int, *, landed: bool) -> Self:
        seen = self.hits_seen + (landed and not self.hidden)
        return replace(self.with_remaining(remaining), hits_seen=seen)


@dataclass(frozen=True, kw_only=True)
class Clock:
    round: int = 1
    last_round: int | None = None  # The deadline falls at its end.
    label: str = ""
    fight_from: int | None = None  # Round 1 of a fight that broke out once the scene had run long.

    def __post_init__(self) -> None:
        whole(self.round, "The round counter", 1, limits.COUNTER)

    @property
    def rounds_left(self) -> int | None:
        """Counting this one."""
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

    version: int = 2  # The last that did not record this.


@dataclass(frozen=True)
class Seen:
    """What the players have seen of each object, by its id. Undo cannot take that back."""

    # In the order that they met them. It is "" for one that the GM had named.
    names: dict[int, str] = field(default_factory=dict)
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
    id: int
    name: str
    rules: str
    revision: int  # Rises with every change, undo and redo.
    next_id: int  # Ids are never used twice, not even after an undo.
    clock: Clock
    objects: tuple[AnyObject, ...]
    attackers: tuple[AnyAttacker, ...]
    undoable: str | None  # The summary of the change that undo would reverse.
    redoable: str | None
    seen: Seen = field(default_factory=Seen, compare=False)
    house: House = House()
    campaign: Campaign | None = field(default=None, compare=False)  # As it is now, if it is here.
    texts: TextFormat = field(default=TextFormat(), compare=False)
    # Until the next change stores its migrated texts: a notice for each, and the scene before.
    migrated: tuple[str, ...] = field(default=(), compare=False)
    as_stored: "Scene | None" = field(default=None, compare=False, repr=False)

    @property
    def round_seconds(self) -> int:
        return game(self.rules).target_type.round_seconds

    @property
    def when(self) -> str:
        """Such as "round 3", or "day 2, 14:30" once the scene has run long."""
        return self.moment(self.clock.round)

    def moment(self, round_: int) -> str:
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
        return f"{sentence} {self.deadline}." if self.deadline else sentence

    def until_due(self, attacker: AnyAttacker) -> str:
        """The time to their next act, such as "25 minutes". A round that they have used is gone."""
        now = self.clock.round
        rounds = attacker.due_in(now) - (attacker.swung_in == now)
        if self.goes_by_clock:
            return length(rounds, self.round_seconds, by_clock=True)
        return duration(rounds, self.round_seconds)

    def at_round(self, round_: int) -> Self:
        """A step too short to show on a long scene's clock is counted as a fight's rounds."""
        now, fight_from = self.clock.round, self.clock.fight_from
        if (round_ - now) * self.round_seconds >= 60:
            fight_from = None
        elif fight_from is None and round_ > now and is_long(round_ - 1, self.round_seconds):
            fight_from = now if self.is_long else 1
        return replace(self, clock=replace(self.clock, round=round_, fight_from=fight_from))

    @property
    def game(self) -> AnyGame:
        """With the scene's own rulings, and its campaign's entries as they are now."""
        return self._campaign_game if self.house.campaign else game(self.rules)

    @property
    def _campaign_game(self) -> CampaignGame:
        return CampaignGame.of(self.campaign or Campaign("", self.rules), self.house.switches)

    def party_entries(self, name: str) -> dict[str, str]:
        """Those of the member of that name as they are now, spelt out to need no house attack."""
        party = self.game.party
        own = next((own for member, own in party.items() if name_key(member) == name_key(name)), {})
        game = self._campaign_game.with_entries(own) if own else None
        return {entry: game.spelt_out(entry) for entry in own} if game else {}

    def entries_of(self, attacker: AnyAttacker) -> dict[str, str]:
        """Their entries as they are now, but for the one in hand, whose figures are the scene's."""
        kept = dict(attacker.entries)
        in_hand = {name: text for name, text in kept.items() if name in attacker.in_hand}
        return (self.party_entries(attacker.name) or kept) | in_hand

    def game_with(self, entries: dict[str, str]) -> AnyGame:
        """The game in which the names of those entries stand for them."""
        return self._campaign_game.with_entries(entries) if entries else self.game

    def game_for(self, attacker: AnyAttacker | None) -> AnyGame:
        return self.game_with(self.entries_of(attacker) if attacker else {})

    @property
    def new_members(self) -> list[str]:
        """Those who have joined the campaign's party since, and are not here."""
        met = {*map(name_key, (*self.house.members, *(each.name for each in self.attackers)))}
        return [member for member in self.game.party if name_key(member) not in met]

    @property
    def rearmings(self) -> list[Rearming]:
        """One for each member whose entry in hand the campaign has changed or removed since."""
        return [change for each in self.attackers if (change := self._rearming(each))]

    def _rearming(self, member: AnyAttacker) -> Rearming | None:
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
        return pick(ref, self.objects, "object")

    def attacker(self, ref: Ref) -> AnyAttacker:
        return pick(ref, self.attackers, "attacker")

    def attackers_on(self, thing: AnyObject) -> tuple[AnyAttacker, ...]:
        return tuple(each for each in self.attackers if each.on == thing.id)

    def place_of(self, attacker: AnyAttacker) -> str | None:
        """The name of the object that they are on."""
        return next((each.name for each in self.objects if each.id == attacker.on), None)

    @property
    def under_attack(self) -> tuple[int, ...]:
        """The ids of the objects that somebody is on."""
        worked_on = {each.on for each in self.attackers}
        return tuple(each.id for each in self.objects if each.id in worked_on)

    def free_attackers(self) -> tuple[AnyAttacker, ...]:
        """Those with nothing to get through. A repair crew is on the other side."""
        in_the_way = {each.id for each in self.objects if not each.is_through}
        return tuple(
            each for each in self.attackers if each.on not in in_the_way and not each.repair
        )

    def updated(self, *changed: AnyObject | AnyAttacker) -> Self:
        """With new versions of some of its objects and attackers."""
        by_id: dict[int, Any] = {each.id: each for each in changed}
        return replace(
            self,
            objects=tuple(by_id.get(each.id, each) for each in self.objects),
            attackers=tuple(by_id.get(each.id, each) for each in self.attackers),
        )
