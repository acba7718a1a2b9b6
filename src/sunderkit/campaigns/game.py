"""A game with a campaign's entries over its own content."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from sunderkit.campaigns.attacks import AttackEntries
from sunderkit.campaigns.campaign import Campaign, Entries, by_words
from sunderkit.campaigns.materials import Materials, check_chain
from sunderkit.campaigns.wording import say
from sunderkit.errors import InvalidInputError, UnknownNameError
from sunderkit.games import game
from sunderkit.model.acts import RepairWork
from sunderkit.model.attack import AnyAttack
from sunderkit.model.rulings import Switches
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.parsing.act_line_parser import ActLineParser
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.parsing.game import AnyGame, Game
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.wording import say as shared
from sunderkit.parsing.working import Material
from sunderkit.scanner import ReadAs, Scan
from sunderkit.text import offer, plain
from sunderkit.vocabulary.names import WORD, words
from sunderkit.vocabulary.words import said_by, words_of


@dataclass(frozen=True, kw_only=True)
class _HouseRow(Row):
    """A house object as a row of the catalogue. `text` is the entry's phrase."""

    brief = "{text}"

    text: str


class _EntryLineParser(ActLineParser[AnyAttack]):
    """Reads a line as the name of a campaign's entry first, and otherwise as the game does."""

    def __init__(self, house: AnyGame, entries: AttackEntries) -> None:
        super().__init__(
            house.attack_type,
            house.attack_grammar,
            lambda: house.aids(house.tables),
            house.read_own_way,
            pick_is_weapon=house.pick_is_weapon,
        )
        self._entries = entries
        self._party = house.party

    def read_swing(self, scan: Scan, by: AnyAttack | None) -> AnyAttack:
        line = scan.typed()
        if attack := self._entries.attack(line, by) or self._entries.members_attack(
            line, self._party
        ):
            scan.mark(scan.tokens, ReadAs.NAME)
            return attack
        try:
            attack = super().read_swing(scan, by)
        except InvalidInputError as error:
            if error.is_about_meaning:  # Its words all read, so none is a misspelt name.
                raise
            raise self._entries.better_refusal(scan.typed(), self._party) or error from None
        # A word that was set aside may be part of a misspelt entry's name, or of another's.
        if attack.set_aside and (
            refusal := self._entries.better_refusal(scan.typed(), self._party)
        ):
            raise refusal
        return attack

    def speaks_of_way_or_repair(self, scan: Scan) -> bool:
        return super().speaks_of_way_or_repair(scan) or self._entries.is_named(scan.typed())

    def read_way_or_repair(self, scan: Scan) -> Way | RepairWork | None:
        if not self._entries.is_named(scan.typed()):
            return super().read_way_or_repair(scan)
        if act := self._entries.way_or_repair(scan.typed()):
            scan.mark(scan.tokens, ReadAs.NAME)
        return act


@dataclass(frozen=True, kw_only=True, eq=False)
class CampaignGame(Game[Target, AnyAttack]):
    """A game whose readers also know a campaign's objects, materials, attacks and rulings.

    Get one from `sunderkit.game`, `CampaignStore.game` or `CampaignGame.of`.

    Attributes:
        campaign: The entries.
        own_entries: One party member's entries, which win over the campaign's attacks.
    """

    campaign: Campaign
    own_entries: Entries = field(default_factory=dict)

    @staticmethod
    def of(campaign: Campaign, switches: Switches | None = None) -> "CampaignGame":
        """Lay a campaign over its game.

        Args:
            campaign: The campaign.
            switches: Rulings to use in place of the campaign's, such as a scene's own copy.

        Returns:
            The game with those entries, each of which is read only when it is used.

        Raises:
            UnknownNameError: If the campaign's `rules` names no game.
        """
        return CampaignGame._cached(campaign, switches, campaign.order, campaign.migrated)

    @staticmethod
    @lru_cache(maxsize=8)  # A server asks again with every request.
    def _cached(
        campaign: Campaign, switches: Switches | None, *rest_of_key: object
    ) -> "CampaignGame":
        """`rest_of_key` is what tells apart two campaigns that compare as equal."""
        base = game(campaign.rules)
        content = {each.name: getattr(base, each.name) for each in fields(base)}
        content["switches"] = campaign.switches if switches is None else switches
        return CampaignGame(**content, campaign=campaign)

    @property
    def name(self) -> str:
        """The campaign's name, or the game's if the campaign has none."""
        return self.campaign.name or self.rules

    @property
    def party(self) -> Mapping[str, Entries]:
        """The members, each with the names and texts of their entries."""
        return self.campaign.party

    @cached_property
    def materials(self) -> Materials:
        """The house materials, by name."""
        return Materials(self.campaign.materials, game(self.rules))

    @cached_property
    def catalogue_rows(self) -> Catalogue[Any]:
        """The game's catalogue with the house objects in it.

        A house entry takes the place of the row of its name, and takes over that row's other names.
        """
        rows = {words(row.name): row for row in self.tables.objects.rows}
        house = []
        for key, name in by_words(self.campaign.objects).items():
            row = rows.pop(key, None) or Row(name=name)
            house.append(
                _HouseRow(
                    name=name,
                    kind=row.kind,
                    substance=row.substance,
                    aliases=row.names[1:],
                    default_rank=row.default_rank,
                    text=self.campaign.objects[name],
                )
            )
        # A name of its own wins over an alias that another entry took on.
        house.sort(key=lambda row: not row.aliases)
        return Catalogue([*rows.values(), *house], self.tables.objects.custom_needs)

    def resolve(self, phrase: Phrase) -> tuple[Phrase, Target]:
        """Find the object that a phrase names, among the house entries first.

        Args:
            phrase: What an object's text says.

        Returns:
            The phrase with the entry's or the catalogue's own name, and the object.

        Raises:
            SunderError: If the name fits no object or several, or the rules refuse a word.
        """
        whole = (
            phrase.with_lead_in_name() if self._matching_rows(phrase.full_name, phrase) else phrase
        )
        rows = self._matching_rows(whole.name, phrase)
        if any(isinstance(row, _HouseRow) for row in rows):
            return self._plainest_match(rows, whole)
        if (
            not rows
            and not phrase.has_required_figures
            and (ending := self._entry_ending(phrase.name))
        ):
            words_before, name = ending
            return self._house_object(replace(phrase, name=name), words_before)
        try:
            return self._build_with_material([self.materials.named_in(phrase)])
        except UnknownNameError:
            close = self.catalogue_rows.names_close_to(phrase.name)
            if close != self.tables.objects.names_close_to(phrase.name):
                refusal = UnknownNameError(say.misspelt(name=phrase.name, offer=offer(close)))
                raise refusal.as_slip(phrase.name, close) from None
            raise

    def entry_texts(self, name: str) -> list[str]:
        """Give the text of a house object's entry, and of each entry that it builds on.

        Args:
            name: The entry's name, which may have describing words before it.

        Returns:
            The texts, beginning with the entry's own. There are none if no entry has that name.
        """
        if not self.catalogue_rows.exact(name) and (ending := self._entry_ending(name)):
            _, name = ending
        return [row.text for row in self._entry_chain(name)]

    def _plainest_match(self, rows: list[Row], phrase: Phrase) -> tuple[Phrase, Target]:
        """The plainest of the rows that fit, some of which are house entries."""
        if not (row := self.catalogue_rows.plainest(phrase.name)):
            raise self.catalogue_rows.ambiguous(phrase.name)
        if isinstance(row, _HouseRow):
            named, target = self._house_object(replace(phrase, name=row.name))
        else:
            named, target = self._build_with_material([self.materials.named_in(phrase)])
        if not rows[1:] or target.estimated:
            return named, target
        others = tuple(each.name for each in rows if each is not row)
        assumed = f"{shared.plainest(name=row.name)}{shared.also(others=others)}"
        working = (assumed, *(line for line in target.working if line != target.assumed))
        return named, replace(target, others=others, assumed=assumed, working=working)

    def _entry_ending(self, name: str) -> tuple[str, str] | None:
        """The words before a house entry's name, and that name, as in "old sun gate"."""
        for found in list(WORD.finditer(name))[1:]:
            row = self.catalogue_rows.exact(name[found.start() :])
            if row:
                return (name[: found.start()], row.name) if isinstance(row, _HouseRow) else None
        return None

    def _matching_rows(self, name: str, phrase: Phrase) -> list[Row]:
        """The rows that a name may mean. If all figures are typed, only a whole name counts."""
        if phrase.has_required_figures:
            return [row] if (row := self.catalogue_rows.exact(name)) else []
        return self.catalogue_rows.matches(name)

    def _house_object(self, typed: Phrase, words_before: str = "") -> tuple[Phrase, Target]:
        """The object for a house entry's name, with the typed clauses over the entry's own.

        `words_before`, such as "old " in "old sun gate", describe what the entry is built from.
        """
        rows = list(self._entry_chain(typed.name))
        phrases = [self.materials.named_in(self.grammar.read(plain(r.text, "entry"))) for r in rows]
        if words_before:
            phrases[-1] = replace(phrases[-1], name=words_before + phrases[-1].name)
        _, target = self._build_with_material([*reversed(phrases), typed])
        lines = [say.house_object(campaign=self.name, name=r.name, text=r.text) for r in rows]
        assumed = target.assumed if target.estimated or words_before else ""
        working = [line for line in target.working if line != target.assumed]
        if words_before and target.custom:
            assumed = self._note_on_unused_words(words_before, typed)
        shown = replace(typed, name=words_before + typed.name)
        return shown, replace(
            target,
            name=shown.name,
            title=shown.title(shown.name, is_custom=False),
            stem=shown.stem,
            custom=False,
            house=True,
            others=(),
            assumed=assumed,
            working=(*map(str, lines), *filter(None, [assumed]), *working),
        )

    def _note_on_unused_words(self, words_before: str, entry: Phrase) -> str:
        """Say that the words before an entry with figures of its own changed nothing.

        A word that should have changed the figures, such as a size, is refused instead.
        """
        # Imported late, so that a house entry starts without the everyday reader.
        from sunderkit.parsing.everyday.finding import reader_for

        parts = (
            reader_for(self.tables).read(f"{words_before} thing").without("other", "usual").parts
        )
        if parts:
            raise say.figures_of_its_own.refusal(
                offers=[entry], said=parts[0].text, name=entry.name
            )
        return str(say.changed_nothing(said=words_before.strip(" -")))

    def _entry_chain(self, name: str) -> Iterator[_HouseRow]:
        """An entry, then each that it builds on. One that names itself means the game's row."""
        above: tuple[str, ...] = ()
        row = self.catalogue_rows.exact(name)
        while isinstance(row, _HouseRow) and (not above or row.name != above[-1]):
            check_chain(row.name, above)
            above = (*above, row.name)
            yield row
            row = self.catalogue_rows.exact(self.grammar.read(plain(row.text, "entry")).name)

    def _build_with_material(self, phrases: list[Phrase]) -> tuple[Phrase, Target]:
        """The object with each phrase typed over the one before, and any house material."""
        key = self.materials.word.key
        material_at = max(
            (index for index, each in enumerate(phrases) if getattr(each, key)), default=0
        )
        if (name := getattr(phrases[material_at], key)) not in self.materials:
            named, target = self._stack_phrases(phrases, None, 0)
            if not (name := self.materials.of(target)):
                return named, target
        material = self.materials[name]
        named, target = self._stack_phrases(phrases, material, material_at)
        # The phrase and the title say what was typed, not what the material added.
        top = phrases[-1]
        added = said_by(material.clauses, words_of(type(top)))
        typed = named.changed(
            **{each: getattr(top, each) for each in (key, *(w.key for w in added))}
        )
        name = top.full_name if target.custom or not top.name else target.name
        return typed, replace(
            target,
            name=name,
            title=typed.title(name if top.name or target.custom else "", is_custom=target.custom),
            stem=typed.stem,
            rulings=(material.definition, *target.rulings),
        )

    def _stack_phrases(
        self, phrases: list[Phrase], material: Material | None, material_at: int
    ) -> tuple[Phrase, Target]:
        """Resolve each phrase over the one before.

        The material's clauses go under those of the phrase at `material_at`, which names it.
        """
        key, named = self.materials.word.key, None
        for index, phrase in enumerate(phrases):
            if (name := getattr(phrase, key)) in self.materials:
                phrase = phrase.changed(**{key: self.materials[name].substance})
            if material and index == material_at:
                under = replace(material.clauses, name=phrase.name, lead=phrase.lead)
                phrase = phrase.over(under)
            # Resolve each in turn. A partial name then finds its row before later figures
            # could make it a custom object.
            named, target = super().resolve(phrase.over(named) if named else phrase)
        assert named
        return named, target

    def with_entries(self, entries: Entries) -> Self:
        """Give the game as one party member uses it.

        Args:
            entries: The member's entries, by name.

        Returns:
            A game in which those names can be typed as attacks, ways in and repairs.
        """
        return replace(self, own_entries=entries)

    @cached_property
    def _attacks(self) -> AttackEntries:
        return AttackEntries(self.campaign.attacks, self.own_entries, game(self.rules))

    @cached_property
    def line_parser(self) -> ActLineParser[AnyAttack]:
        """The reader of an act's strict line, which knows the entries by name."""
        return _EntryLineParser(self, self._attacks)

    def spelt_out(self, text: str) -> str:
        """Put an entry's own text in place of its name.

        Args:
            text: An attack, a way in or a repair, which may begin with an entry's name.

        Returns:
            Text that means the same without the campaign.

        Raises:
            SunderError: If the text is empty or too long, or entries build on each other in a loop.
        """
        return self._attacks.spelt_out(plain(text, "way in"))
