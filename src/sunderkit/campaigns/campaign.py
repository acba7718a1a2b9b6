"""A campaign as it is stored: a game's name, and a table's own entries, each a phrase."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from sunderkit.errors import InvalidInputError, UnknownNameError
from sunderkit.games import game, rules_named
from sunderkit.model.rulings import Option, Switches, written_option
from sunderkit.naming import name_key
from sunderkit.text import did_you_mean, listing, one_line, one_of, quote
from sunderkit.vocabulary.names import Words, words

SECTIONS = ("rulings", "materials", "objects", "attacks", "party")

Entries = Mapping[str, str]


class CampaignEntry(NamedTuple):
    """One line of a campaign.

    Attributes:
        section: One of `SECTIONS`.
        key: The entry's name or the ruling's id. In the party it is like "Bron.axe".
        value: Its phrase, or the ruling's option as it is written.
    """

    section: str
    key: str
    value: str

    @property
    def path(self) -> str:
        """How a message names the entry, such as "objects.gate"."""
        return f"{self.section}.{self.key}"


@dataclass(frozen=True)
class Campaign:
    """A table's own entries over one game. It is frozen, so each change gives a new one.

    Attributes:
        name: Its name, which `-r` takes.
        rules: The name of the game that it builds on.
        rulings: The option for each ruling that is switched from its default, by id.
        materials: The text of each house material, by name.
        objects: The phrase of each house object, by name.
        attacks: The text of each house attack, way in or repair, by name.
        party: Each member's own attacks, ways in and repairs, by name.
        remarks: How the change that gave this campaign read what was pasted. Not stored.
        migrated: A notice for each text from an earlier release that was rewritten on loading.
    """

    name: str
    rules: str
    rulings: Mapping[str, Option] = field(default_factory=dict)
    materials: Entries = field(default_factory=dict)
    objects: Entries = field(default_factory=dict)
    attacks: Entries = field(default_factory=dict)
    party: Mapping[str, Entries] = field(default_factory=dict)
    remarks: tuple[str, ...] = field(default=(), compare=False)
    migrated: tuple[str, ...] = field(default=(), compare=False)

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def sections(self) -> dict[str, Mapping[str, Any]]:
        """The entries of each section, by the section's name."""
        return {section: getattr(self, section) for section in SECTIONS}

    @property
    def order(self) -> tuple[tuple[str, ...], ...]:
        """The names of its entries and members as they are listed, which `==` passes over."""
        return tuple(map(tuple, (*self.sections.values(), *self.party.values())))

    @property
    def switches(self) -> Switches:
        """The switched rulings, in the form that a game and its targets carry."""
        return tuple(sorted(self.rulings.items()))

    def entries(self) -> Iterator[CampaignEntry]:
        """Go through every entry.

        Returns:
            The entries, section by section, each section in its stored order.
        """
        for id_, option in self.rulings.items():
            yield CampaignEntry("rulings", id_, written_option(option))
        for section in ("materials", "objects", "attacks"):
            yield from (CampaignEntry(section, *pair) for pair in getattr(self, section).items())
        for member, entries in self.party.items():
            yield from (
                CampaignEntry("party", f"{member}.{key}", text) for key, text in entries.items()
            )

    def with_entry(self, section: str, key: str, value: object) -> Self:
        """Add or replace an entry, without checking that its phrase reads.

        Args:
            section: "rulings", "materials", "objects", "attacks" or "party".
            key: The entry's name or the ruling's id. In the party it is like "Bron.axe".
            value: The phrase, or the ruling's option.

        Returns:
            A new campaign. An entry that was replaced keeps its place and its spelling.

        Raises:
            InvalidInputError: If the section, the key or the value is not allowed.
        """
        section = read_section(section)
        changed: dict[str, Any]
        if section == "rulings":
            id_, option = read_ruling(self.rules, key, value)
            changed = {**self.rulings, id_: option}
            if option == game(self.rules).rulings[id_].default:
                del changed[id_]
        elif section == "party":
            member, key = _split_member(key)
            member = _known_name(member, self.party) or member
            entries = _with_text(self.party.get(member, {}), key, read_phrase(value))
            changed = {**self.party, member: entries}
        else:
            changed = _with_text(getattr(self, section), read_name(key), read_phrase(value))
        sections: dict[str, Any] = {section: changed}
        return replace(self, **sections)

    def with_tick(self, ruling: str, option: str, ticked: bool) -> Self:
        """Add one option to a ruling that is a list, or take it out.

        Args:
            ruling: The ruling's id.
            option: One of its options.
            ticked: True to add the option, and False to take it out.

        Returns:
            A new campaign. The first tick starts a list with that option alone.

        Raises:
            InvalidInputError: If the ruling is no list, or lacks the option.
        """
        id_, options = read_ruling(self.rules, ruling, option)
        if not isinstance(options, tuple):
            raise InvalidInputError(f"The ruling {id_} has no box for {quote(option)} to tick.")
        listed = self.rulings.get(id_)
        if not isinstance(listed, tuple):
            return self.with_entry("rulings", id_, options) if ticked else self
        others = [each for each in listed if each not in options]
        return self.with_entry("rulings", id_, [*others, *options] if ticked else others)

    def entry(self, section: str, key: str) -> CampaignEntry | None:
        """Find the entry that `with_entry` would replace.

        Args:
            section: "rulings", "materials", "objects", "attacks" or "party".
            key: The entry's name or the ruling's id. In the party it is like "Bron.axe".

        Returns:
            The entry, however its name is spelt, or None.

        Raises:
            InvalidInputError: If the section or the key is not allowed.
        """
        section = read_section(section)
        if section == "rulings":
            key = ruling_id(self.rules, key)
        elif section == "party":
            member, key = _split_member(key)
            member = _known_name(member, self.party) or member
            key = f"{member}.{by_words(self.party.get(member, {})).get(words(key))}"
        else:
            key = by_words(getattr(self, section)).get(words(read_name(key)), "")
        return next((e for e in self.entries() if (e.section, e.key) == (section, key)), None)

    def check_free(self, section: str, key: str, advice: str = "Choose another name.") -> None:
        """Refuse a key that is taken.

        Args:
            section: "rulings", "materials", "objects", "attacks" or "party".
            key: The entry's name or the ruling's id. In the party it is like "Bron.axe".
            advice: The sentence that ends the refusal.

        Raises:
            InvalidInputError: If there is an entry of that name.
        """
        if taken := self.entry(section, key):
            raise InvalidInputError(
                f"{self.name} already has {quote(taken.key)}, as {quote(taken.value)}. {advice}"
            )

    def renamed(self, section: str, was: str, key: str) -> Self:
        """Rename an entry. It keeps its place, since a member starts with their first entry.

        Args:
            section: "rulings", "materials", "objects", "attacks" or "party".
            was: The entry's key now.
            key: Its new key. In the party it may name another member.

        Returns:
            A new campaign, or this one if there is no such entry or it is a ruling.

        Raises:
            InvalidInputError: If the new key is taken or not allowed.
        """
        if not (old := self.entry(section, was)) or old.section == "rulings":
            return self
        if self.entry(section, key) != old:
            self.check_free(section, key)
        changed: dict[str, Any]
        if old.section == "party":
            (member, name), (owner, key) = _split_member(old.key), _split_member(key)
            if _known_name(owner, self.party) != member:
                return self.with_entry(section, f"{owner}.{key}", old.value).without(section, was)
            changed = {**self.party, member: _renamed(self.party[member], name, key)}
        else:
            changed = _renamed(getattr(self, old.section), old.key, read_name(key))
        sections: dict[str, Any] = {old.section: changed}
        return replace(self, **sections)

    def member(self, name: str) -> str:
        """Find a party member.

        Args:
            name: Their whole name, in any letter case.

        Returns:
            The name as it is stored.

        Raises:
            UnknownNameError: If the party has nobody of that name.
        """
        return _name_in(name, self.party, "the party")

    def with_member_renamed(self, member: str, name: str) -> Self:
        """Rename a party member, who keeps their entries and their place.

        Args:
            member: Their whole name now.
            name: Their new name.

        Returns:
            A new campaign.

        Raises:
            UnknownNameError: If there is no such member.
            InvalidInputError: If another member has the new name.
        """
        old, new = self.member(member), one_line(name, "member's name")
        if any(name_key(each) == name_key(new) for each in self.party if each != old):
            raise InvalidInputError(f"The party already has {quote(new)}. Choose another name.")
        for entry in self.party[old]:
            one_line(f"{new}.{entry}", "entry's name")  # It must still be short enough to type.
        return replace(self, party=_renamed(self.party, old, new))

    def without(self, section: str, key: str) -> Self:
        """Remove an entry, or put a ruling back to its default.

        Args:
            section: "rulings", "materials", "objects", "attacks" or "party".
            key: The entry's key. In the party, a member's name alone takes all their entries.

        Returns:
            A new campaign. A member with no entry left is gone from it.

        Raises:
            UnknownNameError: If there is no such entry.
            InvalidInputError: If the section or the key is not allowed.
        """
        section = read_section(section)
        changed: dict[str, Any]
        if section == "rulings":
            id_ = ruling_id(self.rules, key)
            changed = {each: option for each, option in self.rulings.items() if each != id_}
        elif section == "party" and "." in key and not _known_name(key, self.party):
            member, key = _split_member(key)
            member = _name_in(member, self.party, "the party")
            left = _without(self.party[member], key, f"{member}'s entries")
            changed = {name: each for name, each in {**self.party, member: left}.items() if each}
        else:
            changed = _without(getattr(self, section), key, f"the {section}")
        sections: dict[str, Any] = {section: changed}
        return replace(self, **sections)


def read_campaign_name(name: str) -> str:
    """A campaign's name on one line. A game's is refused, since it would always mean the game."""
    name = one_line(name, "campaign's name")
    if rules_named(name):
        raise InvalidInputError(f"{quote(name)} is a game's name. Give the campaign another.")
    return name


def read_section(section: str) -> str:
    """The section that was typed, in the singular or the plural."""
    typed = one_line(section, "section").lower()
    return one_of(f"{typed}s" if f"{typed}s" in SECTIONS else typed, SECTIONS, "section")


def read_ruling(rules: str, key: str, value: object) -> tuple[str, Option]:
    """A ruling's id and option, from what was typed for each."""
    id_ = ruling_id(rules, key)
    return id_, game(rules).rulings[id_].read(value)


def ruling_id(rules: str, key: str) -> str:
    """The id of one of the game's rulings, typed with hyphens, spaces or underscores."""
    return one_of(
        one_line(key, "ruling").replace(" ", "-").replace("_", "-"), game(rules).rulings, "ruling"
    )


def read_name(key: str) -> str:
    """An entry's name on one line, once it is known that a phrase could hold it."""
    name = one_line(key, "entry's name")
    if not any(letter.isalpha() for letter in name) or {",", ";"} & set(name):
        raise InvalidInputError(
            f"The name {quote(name)} needs a letter, and no comma or semicolon."
        )
    return name


def read_phrase(value: object) -> str:
    """An entry's value, once it is known to be text that is not empty."""
    if not isinstance(value, str):
        raise InvalidInputError(f"An entry is a phrase in quotes, and {quote(value)} is none.")
    # A paste keeps its line breaks until it has been read.
    return value if value.strip() else one_line(value, "entry")


def by_words(entries: Mapping[str, Any]) -> dict[Words, str]:
    """The names, under the words that make spellings of one name equal."""
    return {words(name): name for name in entries}


def _split_member(key: str) -> tuple[str, str]:
    """The member and the entry's name in a key such as "Bron.axe"."""
    member, dot, entry = one_line(key, "entry's name").rpartition(".")
    if not dot or not member.strip():
        raise InvalidInputError(
            f"A party entry has the member's name and its own, as in {quote(f'{entry}.axe')}."
        )
    return member.strip(), read_name(entry)


def _known_name(member: str, party: Mapping[str, Entries]) -> str | None:
    """The stored spelling of a name that was typed in any letter case, or None."""
    return next((name for name in party if name.casefold() == member.strip().casefold()), None)


def _with_text(entries: Entries, key: str, text: str) -> dict[str, str]:
    """The entries with this text under `key`, or under the spelling that they have for it."""
    return {**entries, by_words(entries).get(words(key), key): text}


def _renamed(entries: Mapping[str, Any], was: str, key: str) -> dict[str, Any]:
    return {key if each == was else each: text for each, text in entries.items()}


def _without(entries: Mapping[str, Any], key: str, where: str) -> dict[str, Any]:
    name = _name_in(key, entries, where)
    return {each: value for each, value in entries.items() if each != name}


def _name_in(key: str, entries: Mapping[str, Any], where: str) -> str:
    """The stored name for `key`, or a refusal that it is not in `where`, such as "the party"."""
    if name := _known_name(key, entries) or by_words(entries).get(
        words(one_line(key, "entry's name"))
    ):
        return name
    some = f" There are {listing(map(quote, list(entries)[:8]))}." if entries else ""
    raise UnknownNameError(
        f"There is no {quote(key)} in {where}.{did_you_mean(key, entries) or some}"
    )
