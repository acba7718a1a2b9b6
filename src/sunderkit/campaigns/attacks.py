"""Attacks, ways in and repairs by name: a campaign's, and over them a party member's own."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sunderkit.campaigns.campaign import Entries, by_words
from sunderkit.campaigns.materials import check_chain
from sunderkit.campaigns.wording import say
from sunderkit.damage.attack_roll import NO_DAMAGE
from sunderkit.dice import parse
from sunderkit.errors import SunderError
from sunderkit.lexicon import DC_CLAUSE, DETERMINERS, either, swing_count_pattern
from sunderkit.model.acts import RepairWork
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.model.ways import Way
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.pace import read_paced
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.parsing.sequence import has_then, joined, split_at_then
from sunderkit.parsing.talk.names import names_in, without_name
from sunderkit.scanner import Scan
from sunderkit.text import close_matches, plain
from sunderkit.vocabulary.names import Words, lowered, words

# Where more of the attack may follow a name: "sun lance, apply soak", "axe + 1d6 fire".
_MORE = re.compile(r"[,;]| ?\+| plus |$", re.IGNORECASE)
ENHANCEMENT = re.compile(r"\+[0-9] (?=[^\W\d])")  # A name may begin with one: "+1 longsword".
_FLAT_BONUS = re.compile(r" ?\+[0-9]+(?![0-9d])")
# Splits an entry's text into any count of swings and the rest: "2x claw" gives "2" and "claw".
_COUNTED = re.compile(rf"(?:{swing_count_pattern()} )?(.*)", re.IGNORECASE)
# A total or dice that is called out for an entry: "14 maul", "14 with the maul", "maul 14".
_TOTAL_FIRST = re.compile(rf"([+-]?\d[\dd+-]*) (?:with )?(?:{either(DETERMINERS)} )?", re.I)
_TOTAL_LAST = re.compile(r"[ :-]{1,3}(\d[\dd+-]*)(?=[,; ]|$)", re.IGNORECASE)

# Entries that build on one another, outermost first, each with whether it is a member's own.
_Chain = tuple[tuple[str, bool], ...]


class _EntryUse(NamedTuple):
    """A text that names an entry, taken apart. "14 maul, crit" has all three parts.

    Attributes:
        name: The entry's name as it is stored.
        total: The total or dice called out for it, or "".
        more: The words after the name, with their comma or sign, or "".
    """

    name: str
    total: str
    more: str


class AttackEntries:
    """Reads text that names an entry.

    Args:
        house: The campaign's attacks, ways in and repairs.
        own: One party member's, which win over those.
        game: The plain game, which reads an entry's text.
    """

    def __init__(self, house: Entries, own: Entries, game: AnyGame) -> None:
        self._house = house
        self._own = own
        self._game = game
        self._house_names = by_words(house)
        self._names = self._house_names | by_words(own)

    def attack(self, line: str, by: AnyAttack | None) -> AnyAttack | None:
        """The attack for a text that names an entry, or None if it names none.

        Words after the name apply to every swing. A total called out for an entry of unlike swings
        is for the swing `by` if that is one of them, and otherwise for the first.
        """
        if not (use := self._find_use(line)):
            return None
        label, chain = self._label(use.name), ((use.name, use.name in self._own),)
        try:
            attack = self._read_entry(chain, "" if use.total else use.more)
            if use.total:
                if attack.then:
                    attack = by if by and by.label == label else attack.swings[0]
                attack = attack.called_out(self._called_total(use, attack), None)
        except SunderError as error:
            error.span = None  # Its offers are whole texts already.
            raise
        later = tuple(replace(each, label=label) for each in attack.then)
        return replace(attack, label=label, then=later)

    def members_attack(self, line: str, party: Mapping[str, Entries]) -> AnyAttack | None:
        """The attack for talk that names one party member and an entry of theirs, or else None."""
        named = [] if self._own else names_in(line, party, self._game)
        if len(named) != 1:
            return None
        attack = AttackEntries(self._house, party[named[0]], self._game).attack(line, None)
        return attack and without_name(attack, named[0])

    def _called_total(self, use: _EntryUse, by: AnyAttack) -> AnyAttack:
        """What was called out for an entry. A refusal's offers keep the entry's name."""

        def with_name(piece: str) -> str:
            total, comma, more = piece.partition(",")
            return f"{total.strip()} {use.name}{comma}{more}"

        try:
            return self._game.attack(use.total + use.more, by=by)
        except SunderError as error:
            error.rewrite_offers(lambda text: " then ".join(map(with_name, text.split(" then "))))
            raise

    def _is_damage(self, text: str) -> bool:
        """Whether the text is an attack by itself, even one that is refused as ambiguous."""
        try:
            self._game.attack(text)
        except SunderError as error:
            return error.is_about_meaning
        return True

    def is_named(self, line: str) -> bool:
        """Whether the line names an entry."""
        return self._find_use(line) is not None

    def way_or_repair(self, line: str) -> Way | RepairWork | None:
        """The way in or repair for a text that names such an entry, or else None."""
        if not (use := self._find_use(line)):
            return None
        text, game = self._expanded_text(use.name, is_own=use.name in self._own), self._game
        scan, lines = Scan(text), game.line_parser
        if has_then(scan) or not lines.speaks_of_way_or_repair(scan):
            return None
        if DC_CLAUSE.search(use.more):  # A DC that is typed takes the place of the entry's own.
            text = DC_CLAUSE.sub("", text)
        seconds = game.target_type.round_seconds
        try:
            act = read_paced(Scan(text + use.more), seconds, lines.read_way_or_repair)
        except SunderError as error:
            error.offer_whole(text + use.more)
            error.span = None  # The span is in the entry's text, and not in what was typed.
            raise
        if act and use.total:
            if isinstance(act, RepairWork):
                act = replace(act, dice=parse(use.total))
            elif use.total.isdecimal():
                act = act.called_out(game.way(use.total, called=True))
            elif self._is_called_way(line):  # The name is only the verb of "picks the lock, 18".
                return None
            else:
                raise say.total_for_way.refusal(name=use.name)
        return act and replace(act, label=self._label(use.name))

    def _is_called_way(self, line: str) -> bool:
        """Whether the plain game reads the line as a try with its total."""
        try:
            return self._game.way(line, called=True).total is not None
        except SunderError:
            return False

    def better_refusal(self, line: str, party: Mapping[str, Entries]) -> SunderError | None:
        """A refusal for unreadable text that names another member's entry, or misspells one."""
        for member, entries in party.items():
            if use := AttackEntries({}, entries, self._game)._find_use(line):
                return say.anothers_entry.refusal(name=use.name, member=member)
        typed = " ".join(re.findall(r"[^\W\d]{2,}", _name_and_more(line)[0].lower()))
        close = close_matches(typed, (name.lower() for name in self._names.values()), 0.75)
        return (
            say.near_entry.refusal(typed=typed, close=close[0]).as_slip(typed, close[:1])
            if close and typed != close[0]
            else None
        )

    def spelt_out(self, line: str) -> str:
        """The text, with an entry's own in place of its name."""
        name, more = _name_and_more(line)
        if not (known := self._names.get(words(name))):
            return line
        text = self._expanded_text(known, is_own=known in self._own) + more
        gains_swings = has_then(Scan(text)) and not has_then(Scan(line))
        attack = self.attack(line, None) if gains_swings else None
        return attack.phrase if attack else text

    def _label(self, name: str) -> str:
        """The attack's label: a member's entry by name, and the campaign's as a house attack."""
        return name if name in self._own else str(say.house_attack(name=name))

    def _find_use(self, line: str) -> _EntryUse | None:
        """The entry that a line names, with any total before or after the name. None if none."""
        readings = [("", line)]
        if first := _TOTAL_FIRST.match(line):
            readings.append((first[1], line[first.end() :]))
        if last := _TOTAL_LAST.search(line.partition(",")[0]):
            readings.append((last[1], line[: last.start()] + line[last.end() :]))
        for total, text in readings:
            name, more = _name_and_more(text)
            if known := self._names.get(words(name)):
                return (
                    None if self._is_whole_way(text, known, more) else _EntryUse(known, total, more)
                )
        return self._among_talk(line) or self._in_place_of_weapon(line, self._names)

    def _among_talk(self, line: str) -> _EntryUse | None:
        """The entry that table talk names with a total, as in "Bron hits for 14 with sun lance"."""
        scan = Scan(line)
        spoken = [token for token in scan.tokens if token.text != "-"]
        stems = [words(token.text) for token in spoken]
        places = (
            (name, spoken[at : at + len(name)])
            for name in sorted(self._names, key=len, reverse=True)
            for at in range(len(spoken))
            if stems[at] == name[:1] and sum(stems[at : at + len(name)], ()) == name
        )
        for name, tokens in places:
            rest = ReadAttempt.of(self._game.read_act, scan.rewritten(tokens, " "))
            attack = rest.reading and rest.reading.is_spoken and rest.reading.value
            # With a weapon still in the rest, the name is only part of that weapon's.
            is_total = isinstance(attack, Attack) and not getattr(attack, "weapon", "")
            if is_total or (rest.refusal and rest.refusal.word == NO_DAMAGE):
                return _EntryUse(self._names[name], rest.text.strip(), "")
        return None

    def _is_whole_way(self, text: str, entry: str, more: str) -> bool:
        """Whether it is a way with its own bonus, as "pick +9" is beside an entry named picks."""
        if not _FLAT_BONUS.match(more):
            return False
        own_text = self._expanded_text(entry, is_own=entry in self._own)
        return self._game.is_way(text) and self._game.is_way(own_text)

    def _in_place_of_weapon(self, line: str, names: Mapping[Words, str]) -> _EntryUse | None:
        """The entry named where the game would find a weapon, as in "+7 to hit, maul".

        An entry that has a weapon's name wins over that weapon.
        """
        squeezed = re.sub("[ '-]", "", line.lower())
        if not any("".join(name) in squeezed for name in names):
            return None
        from sunderkit.damage.weapons import armory_of, letters

        by_letters = {letters(name): name for name in names.values()}
        for weapon, start, end, _ in armory_of(self._game).mentions(lowered(line)):
            known = by_letters.get(letters(line[start:end])) or by_letters.get(letters(weapon.name))
            if known and not self._is_way_or_repair(line):
                rest = ", ".join(filter(None, (e.strip(" ,") for e in (line[:start], line[end:]))))
                is_total = self._is_damage(rest)
                return _EntryUse(known, rest, "") if is_total else _EntryUse(known, "", f", {rest}")
        return None

    def _is_way_or_repair(self, line: str) -> bool:
        """Whether the line is a way in or a repair. In "force +5, ram" the ram is no weapon."""
        try:
            return self._game.line_parser.read_way_or_repair(Scan(line)) is not None
        except SunderError:
            return True

    def _expanded_text(self, name: str, *, is_own: bool, above: tuple[str, ...] = ()) -> str:
        """An entry's text, with any house attack that it begins with spelt out.

        `above` has the entries that led here, so that a loop is refused.
        """
        text = plain((self._own if is_own else self._house)[name], "entry")
        _, after_count = _COUNTED.findall(text)[0]
        start = len(text) - len(after_count)
        first, more = _name_and_more(text[start:])
        under = self._house_names.get(words(first))
        use = None if under else self._in_place_of_weapon(text[start:], self._house_names)
        if use and not use.total:
            under, more = use.name, use.more
        if not under or (under == name and not is_own):
            return self._with_weapons_type(name, text)
        above = above if is_own else (*above, name)
        check_chain(under, above)
        return text[:start] + self._expanded_text(under, is_own=False, above=above) + more

    def _with_weapons_type(self, name: str, text: str) -> str:
        """An entry's text. If it is untyped and named for a weapon, it gets that weapon's type."""
        try:
            attack = self._game.attack(text)
        except SunderError:
            return text  # It is a way in or a repair, or its fault is named when it is read.
        if attack.main_type or attack.then:
            return text
        from sunderkit.damage.weapons import armory_of

        armory = armory_of(self._game)
        noun = lowered(name).partition(" of ")[0]  # A "warhammer of dawn" is a warhammer.
        weapons = [each.weapon for each in armory.mentions(noun) if each.end == len(noun)]
        if not (weapons and weapons[0].is_wielded and armory.has_types):
            return text
        return attack.with_type(weapons[0].type).phrase

    def _read_entry(self, chain: _Chain, more: str) -> AnyAttack:
        """The attack of the chain's last entry, with the words `more` added to each swing.

        Each piece of "claw then bite" may name another entry.
        """
        name, is_own = chain[-1]
        text = self._expanded_text(name, is_own=is_own)
        if not has_then(Scan(text)):
            return self._game.attack(text + more)
        return read_paced(
            Scan(plain((self._own if is_own else self._house)[name], "entry")),
            self._game.target_type.round_seconds,
            lambda scan: joined(
                [self._read_piece(each.typed(), chain, more) for each in split_at_then(scan)]
            ),
        )

    def _read_piece(self, text: str, chain: _Chain, more: str) -> AnyAttack:
        """One piece of an entry's "A then B", which is another entry's name or a plain attack."""
        count, rest = _COUNTED.findall(text)[0]
        first, own_more = _name_and_more(rest)
        if not (entry := self._entry_under(first, chain)):
            return self._game.attack(text + more)
        check_chain(entry[0], tuple(name for name, is_own in chain if is_own == entry[1]))
        return self._read_entry((*chain, entry), own_more + more).repeated(int(count or 1))

    def _entry_under(self, name: str, chain: _Chain) -> tuple[str, bool] | None:
        """The entry that `name` means inside the chain's last entry, and whether it is a member's.

        A member's entry may name their other entries. An entry's own name never means itself.
        """
        _, is_own = chain[-1]
        known = self._names.get(words(name))
        if is_own and known and known in self._own and (known, True) != chain[-1]:
            return known, True
        known = self._house_names.get(words(name))
        return (known, False) if known and (known, False) != chain[-1] else None


def _name_and_more(text: str) -> tuple[str, str]:
    """The part of a text that may be an entry's name, and whatever follows it."""
    enhancement = ENHANCEMENT.match(text)
    end = next(_MORE.finditer(text, enhancement.end() if enhancement else 0)).start()
    return text[:end], text[end:]
