"""Finding what a text says that an object is immune, resistant or vulnerable to."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from sunderkit.dice.parts import PHYSICAL
from sunderkit.errors import SunderError
from sunderkit.parsing.pasted.figures import Statement, blanked
from sunderkit.parsing.pasted.spelling import check_type_name
from sunderkit.vocabulary.word_types import Several, any_of

_KEYS = ("immune", "resistant", "vulnerable", "weakness")
_ADAMANTINE_KEY = "except_adamantine"
_CANNOT = r"(?:can't|cannot|can\snot|won't|(?:do|does|is|are)(?:n't|\snot))"
_HARM = r"(?:harm|damage|hurt|affect)"
_HARMED = r"(?:harmed|damaged|hurt|affected)"
_IT = r"(?:it|them|the\s[a-z]+(?:\s(?!and\b|but\b)[a-z]+)?)\b"
_AGAINST_IT = r"(?:(?:against|(?:dealt\s|done\s)?to)\s(?:it|them)\s)?"
_DOUBLE = r"(?:double|twice(?:\sthe|\sas\smuch)?)"
_TRAIT = re.compile(
    r"\b(?:(?P<no>not|no|isn't|aren't|loses|ignores?|bypass\w*)\s(?:\w+\s)??)??"
    r"(?P<condition>condition\s)?(?:damage\s)?"
    r"(?:(?P<immune>immun(?:e|ity|ities)|imm(?=[.:])|(?:no\sdamage|none|nothing)\sfrom|(?:impervious|invulnerable)(?=\sto\b)"
    rf"|un{_HARMED}\sby|{_CANNOT}\s(?:be\s)?{_HARMED}\sby|proof\sagainst)"
    r"|(?P<resistant>resist(?:s|ant|ances?)?|res(?=[.:])|half\s(?:(?:the\s)?damage\s)?from|halves)"
    rf"|(?P<vulnerable>vuln(?:erab(?:le|ility|ilities))?|{_DOUBLE}\s(?:damage\s)?from)"
    r"|(?P<weakness>weakness(?:es)?|weak(?=\s(?:\d|to\b|against\b|[a-z]+\s\d))))\b"
    r"(?:(?:(?<=vuln)|(?<=\bres)|(?<=\bimm))\.)?(?P<link>\s(?:to|against)\b|\s?:)?\s?"
)
# The ways to state a trait with its types before the verb, or inside the statement.
_AROUND_TYPES = {
    "immune": (
        rf"TYPES\s(?:{_CANNOT}\s{_HARM}\s{_IT}|ha(?:s|ve)\sno\seffect|do(?:es)?\snothing)",
        r"TYPES\s(?:deals?|do|does)\sno\sdamage",
        r"(?:takes?\sno|ignores?)\sTYPES(?<=damage)",
    ),
    "resistant": (
        rf"TYPES\s(?:(?:deals?|do|does)\s(?:only\s)?half(?:\sdamage)?|{_AGAINST_IT}(?:is|are)\shalved)",
        r"takes?\s(?:only\s)?half\sTYPES(?<=damage)",
    ),
    "vulnerable": (
        rf"TYPES\s(?:(?:deals?|do|does)\s{_DOUBLE}(?:\sdamage)?|{_AGAINST_IT}(?:is|are)\sdoubled)",
        rf"takes?\s{_DOUBLE}\sTYPES(?<=damage)",
    ),
}
# The ways to say that nothing but some types can harm a thing.
_ONLY_TYPES = (
    rf"(?:only|nothing\s(?:but|except))\sTYPES\s(?:(?:can|will)\s)?{_HARM}s?\s{_IT}",
    rf"(?:(?:only\s(?:be\s)?{_HARMED}|{_HARMED}\sonly)\s(?:by|with)"
    rf"|{_CANNOT}\sbe\s{_HARMED}\s(?:except|save|other\sthan)\s(?:by|with)"
    r"|(?:only\stakes?\sdamage|takes?\sdamage\sonly|takes?\sno\sdamage\sexcept)\sfrom)\sTYPES",
)
# A limit on harm that names no damage type, as in "can be harmed only by a wish".
_ONLY_OTHERS = re.compile(
    rf"\b(?:only\s(?:be\s)?{_HARMED}|{_HARMED}\sonly)\s(?:by|with)\s[^.;()\0]{{1,80}}"
)
# What may follow a trait. Anything else, such as "to creatures", may change its meaning.
_ENDS_CLAUSE = re.compile(
    rf"(?:\s(?:to|on|against)\s{_IT})?(?:\sat\sall)?(?=\s?(?:[,;.:()\0]|$)|\s(?:and|but|so)\b)"
)
_STARTS_CLAUSE = re.compile(r"(?:^|[,;:.(\0]\s?|\b(?:and|but|though|although|while)\s)$")

_END = re.compile(r"\.(?:[\s)]|$)|\0|\)|$")
_ITEM = re.compile(r"(?:(?!\s(?:and|or|&|\+)\s)[^,;/])+")
_JOIN = re.compile(r"(?:[\s,;/]|\b(?:and|or)\b|[&+])*")
_EXCEPTING = (
    r"except(?:ing)?|excluding|other\sthan|but(?:\snot)?|besides|save|apart\sfrom|bypassed\sby"
    r"|(?:(?:that|which)\s)?(?:aren't|isn't|(?:are\s|is\s)?not)|unless\s(?:it\sis|they\sare)"
)
_EXCEPT = re.compile(
    rf",?\s?(?P<bracket>\()?(?P<word>{_EXCEPTING})\s(?:(?:those|that|made|dealt)\s){{0,2}}"
    r"(?:(?:for|from|by|with|of|against)\s)?"
)
_ADAMANTINE = re.compile(r"(?:an?\s)?adamantine(?:\s(?:weapons?|attacks?|ones))?")
_ONLY_IF = re.compile(
    r"\s?\(?(?:while|unless|if|until|when|during|as\slong|(?:from|dealt)(?!\s(?:any|all)\b))\b"
)
_QUALIFIED = re.compile(r"\s?\(?(?:that|except|excluding|other|not|made|but not)\b")
_NONMAGICAL = re.compile(r"\bnon-?\s?magic(?:al)?\b")
_SOURCE = re.compile(r"\s(?:from|by)\snon-?\s?magic(?:al)?\s\w+")
_NO_TYPE = re.compile(
    r"\b(?:both|damage|attacks|weapons|other|else|(?:types?|forms?|kinds?)(?:\sof)?|all|any|anything)\b|[()]"
)
_ALL_OTHER = re.compile(r"\b(?:(?:all|any)\sother|(?:every|any)thing\selse)\b")
# A type with a verb of its own begins a new clause: "immune to cold, and fire melts it".
_HAS_OWN_VERB = re.compile(
    rf"\s{_AGAINST_IT}(?:is|are|has|have|can|will|do|does|deals?|[a-z]+s\s(?:it|them))\b"
)
_AMOUNT_FIRST = re.compile(r"(\d+)\s(?:to\s|against\s|vs\.?\s)?(?=[a-z])")
_LONGEST_LIST = 300


class TraitFinder:
    """Finds the immunities, resistances and weaknesses of one game's objects.

    Args:
        words: The game's word for each trait that it knows, by key.
        types_apart: The types that a group such as "all damage except force" does not take in.
    """

    def __init__(self, words: Mapping[str, Several], types_apart: Collection[str]) -> None:
        self._words, self._types_apart = words, types_apart
        self._immune = words.get("immune")
        names = (self._immune.choices or self._immune.names) if self._immune else ()
        self._types = [each for each in names if each != "all" and " " not in each]

    def find(self, line: str) -> Iterator[Statement]:
        """The traits in a sentence, which is in lower case and has nulls in place of figures."""
        around = list(self._stated_around_types(line))
        yield from around
        line = blanked(line, around)
        yield from (Statement("", None, *each.span()) for each in _ONLY_OTHERS.finditer(line))
        marks = [m for m in _TRAIT.finditer(line) if not line.endswith("object ", 0, m.start())]
        for at, mark in enumerate(marks):
            following = (each.start() for each in marks[at + 1 : at + 2])
            most = min(mark.end() + _LONGEST_LIST, *following, len(line))
            word = self._words.get(next(key for key in _KEYS if mark[key]))
            if word and (named_first := _type_before_trait(line, word, mark)):
                yield named_first
            elif not word or mark["no"] or mark["condition"]:
                end = _list_end(line, mark.end(), most)
                stop = re.compile(r";|\n(?=[a-z]+\s)|$").search(line, mark.end(), end)
                yield Statement("", None, mark.start(), stop.start() if stop else end)
            else:
                yield from self._listed(line, word, mark.span(), most)

    def _stated_around_types(self, line: str) -> Iterator[Statement]:
        """Traits that are stated by what types do, as in "fire can't harm it"."""
        if not self._immune:
            return
        for key, patterns in _AROUND_TYPES.items():
            for found, end in self._clauses(line, patterns):
                start = _start_of_clause(line, found)
                if start is None:
                    continue
                items = _items(line, max(start, found.start("types")), found.end("types"))
                word = self._words.get(key)
                names = [_read(word, _bare(item[0])) if word else () for item in items]
                if all(names):
                    yield _up_to_thing(line, Statement(key, sum(names, ()), start, end))
                else:
                    yield Statement("", None, start, end)
        for found, end in self._clauses(line, _ONLY_TYPES):
            whole = _up_to_thing(line, Statement("immune", ("all",), found.start(), end))
            yield from self._with_exceptions(line, whole, *found.span("types"))

    @cached_property
    def _list_of_types(self) -> str:
        """The pattern for a list of the game's damage types."""
        aliases = (self._immune and self._immune.aliases) or ()
        name = any_of([*self._types, *aliases, "adamantine"])
        one = rf"(?:{name})(?:\s(?:damage|attacks|weapons?))?"
        return rf"(?P<types>{one}(?:(?:,?\s(?:and|or)\s|,\s|/){one}){{0,12}})\b"

    def _clauses(self, line: str, patterns: Sequence[str]) -> Iterator[tuple[re.Match[str], int]]:
        """Each whole clause that has one of the patterns, and where it ends."""
        for pattern in patterns:
            for found in re.finditer(rf"\b{pattern.replace('TYPES', self._list_of_types)}", line):
                if ending := _ENDS_CLAUSE.match(line, found.end()):
                    yield found, ending.end()

    def _listed(
        self, line: str, word: Several, mark: tuple[int, int], most: int
    ) -> Iterator[Statement]:
        """The statements in the list after a trait's name, as in "immune to fire and poison"."""
        start, first = mark
        end = _list_end(line, first, most)
        names, unused, last = _read_list(line, word, first, end)
        exception = _EXCEPT.match(line, last, end) if names else None
        if exception and not self._names_exception(line, exception.end(), end):
            exception = None
        if (not exception and _ONLY_IF.match(line, last, end)) or not (names or unused):
            yield Statement("", None, start, end)
            return
        if not names:
            yield Statement("", (), start, last)
            return
        statement = Statement(word.key, tuple(names), start, last)
        if _ALL_OTHER.search(line, first, last):
            others = tuple(key for key in _KEYS if key not in (word.key, "immune"))
            statement = statement._replace(every_type=self._singly(names), yields_to=others)
        if exception:
            whole = statement._replace(end=exception.end())
            yield from self._with_exceptions(line, whole, exception.end(), end)
        elif "all" in names and "all" not in word.names:
            yield statement._replace(value=self._singly(names))
        else:
            yield statement
        if not exception and _QUALIFIED.match(line, last, end):
            unused.append(Statement("", None, last, end))
        yield from unused
        if "(" in line[last:end]:
            yield from self._listed_after_bracket(line, word, end + 1, most)

    def _listed_after_bracket(
        self, line: str, word: Several, start: int, most: int
    ) -> Iterator[Statement]:
        """The rest of a list, if it goes on after a bracket that is about one of its items."""
        goes_on = line.startswith((", ", " and "), start, most)
        resumed = _JOIN.match(line, start, most) if goes_on else None
        if resumed and _read_list(line, word, resumed.end(), _list_end(line, start, most))[0]:
            yield from self._listed(line, word, (resumed.end(), resumed.end()), most)

    def _names_exception(self, line: str, start: int, end: int) -> bool:
        """Whether the words after one such as "except" have a type, or adamantine, as an item."""
        return any(self._excepted(item[0]) for item in _items(line, start, end))

    def _excepted(self, item: str) -> tuple[str, ...]:
        """The type that an item of an exception names, or ("adamantine",), or () for any other."""
        if _ADAMANTINE.fullmatch(item.strip()):
            return ("adamantine",)
        names = _read(self._immune, _bare(item)) if self._immune else ()
        return tuple(each for each in names if each in self._types)

    def _with_exceptions(
        self, line: str, trait: Statement, start: int, end: int
    ) -> Iterator[Statement]:
        """The trait, less the exceptions listed from `start`. Any that cannot apply go unused."""
        assert isinstance(trait.value, tuple)
        names, singly = trait.value, self._singly(trait.value)
        covered = {_type_of(each) for each in singly}
        spared: set[str] = set()
        items, unread = self._exceptions_listed(line, start, end)
        for item in items:
            excepted = self._excepted(item[0])
            if excepted == ("adamantine",) and (types := self._adamantine_types(names)):
                yield Statement(_ADAMANTINE_KEY, types, *item.span(), acts_on=trait.acts_on)
            elif covered.intersection(excepted):
                spared.update(excepted)
            elif not excepted or trait.key == "immune" or excepted[0] not in self._types_apart:
                yield Statement("", None, *item.span())
        yield from unread
        if spared or ("all" in names and "all" not in self._words[trait.key].names):
            names = singly = tuple(each for each in singly if _type_of(each) not in spared)
        last = max([trait.end, *(item.end() for item in items)])
        yields_to = _KEYS[1:] if trait.key == "immune" else trait.yields_to
        yield trait._replace(value=names, end=last, every_type=singly, yields_to=yields_to)

    def _exceptions_listed(
        self, line: str, start: int, end: int
    ) -> tuple[list[re.Match[str]], list[Statement]]:
        """The items of a list of exceptions, and any last one that is prose and cannot be used."""
        items: list[re.Match[str]] = []
        for item in _items(line, start, end):
            if ";" in line[start : item.start()]:
                break
            if not self._excepted(item[0]) and _is_prose(item[0]):
                is_exception = item.start() == start or re.match(r"\s*(?:an?|the)\s", item[0])
                return items, [Statement("", None, *item.span())] if is_exception else []
            items.append(item)
        return items, []

    def _adamantine_types(self, names: Sequence[str]) -> tuple[str, ...]:
        """The physical types that "except adamantine" is about, after a list of those names."""
        if _ADAMANTINE_KEY not in self._words:
            return ()
        has_amounts = names[-1][-1].isdecimal()
        meant = names[-1:] if has_amounts else [e for e in names if "nonmagical" in e] or names
        covered = {_type_of(each) for each in self._singly(meant)}
        return tuple(each for each in PHYSICAL if each in covered)

    def _singly(self, names: Sequence[str]) -> tuple[str, ...]:
        """The names, with each group such as "all" or "physical 5" given type by type."""
        every = [each for each in self._types if each not in self._types_apart]
        groups = {"all": every, "damage": every, "physical": [*PHYSICAL]}
        return tuple(
            name.replace(_type_of(name), type_)
            for name in names
            for type_ in groups.get(_type_of(name), [_type_of(name)])
        )


def joined_traits(statements: Sequence[Statement]) -> dict[str, tuple[str, ...]]:
    """The types of each trait, by key, from all the lists that are stated of one object.

    A group such as "all damage except force" leaves out any type that the object is immune to,
    and any that is named by a trait to which it yields.
    """
    named: dict[str, set[str]] = {key: set() for key in _KEYS}
    lists = [(each, each.value) for each in statements if isinstance(each.value, tuple)]
    for each, names in lists:
        if each.key in named and not each.every_type:
            named[each.key].update(name for name in names if "nonmagical" not in name)
    joined: dict[str, dict[str, None]] = {}
    for each, names in lists:
        taken = {_type_of(name) for key in each.yields_to for name in named[key]}
        kept = each.every_type if taken & {*map(_type_of, each.every_type)} else names
        if each.every_type and each.key != "immune":
            taken |= named["immune"]
        joined.setdefault(each.key, {}).update((n, None) for n in kept if _type_of(n) not in taken)
    return {key: tuple(names) for key, names in joined.items()}


def _start_of_clause(line: str, found: re.Match[str]) -> int | None:
    """Where a trait that is stated around its types begins, or None if they are not its subject.

    In "immune to cold, and fire is doubled", the first type belongs to the trait before.
    """
    before = line[max(0, found.start() - 12) : found.start()]
    if found.start("types") > found.start() or _STARTS_CLAUSE.search(before):
        return found.start()
    last_and = line.rfind(", and ", *found.span("types"))
    return last_and + len(", and ") if last_and >= 0 else None


def _up_to_thing(line: str, trait: Statement) -> Statement:
    """The trait without the thing that it ends with, as "fire can't harm the door" does."""
    thing = re.compile(r"\s(?=the\s(?!damage))").search(line, trait.start, trait.end)
    return trait._replace(end=thing.start(), acts_on=thing.end()) if thing else trait


def _type_of(name: str) -> str:
    """The type or group in a name such as "fire 5" or "nonmagical slashing"."""
    return name.removeprefix("nonmagical ").rstrip("0123456789 ")


def _list_end(line: str, start: int, most: int) -> int:
    """The furthest that a list from `start` can reach. A bracket around an amount is part of it."""
    ends = (found.start() for found in _END.finditer(line, start, most))
    return next(at for at in ends if not re.search(r"\(\d+\)$", line[max(start, at - 5) : at + 1]))


def _items(line: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The items of a list, without the commas and conjunctions between them."""
    while item := _ITEM.match(line, start, end):
        yield item
        join = _JOIN.match(line, item.end(), end)
        assert join
        start = join.end()


def _type_before_trait(line: str, word: Several, mark: re.Match[str]) -> Statement | None:
    """A trait whose type comes first, as in "fire immunity" and "fire weakness 5"."""
    before = re.search(r"([a-z]+)[ -]$", line[max(0, mark.start() - 20) : mark.start()])
    if not before or mark["link"] or mark["no"]:
        return None
    start = mark.start() - len(before[0])
    if names := _read(word, before[1]):
        return Statement(word.key, names, start, mark.end())
    amount = re.match(r"(?:of\s)?(\d+)\b(?!\s(?:to|against)\b)", line[mark.end() : mark.end() + 20])
    if amount and (names := _read(word, f"{before[1]} {amount[1]}")):
        return Statement(word.key, names, start, mark.end() + amount.end())
    return None


def _read_list(
    line: str, word: Several, start: int, end: int
) -> tuple[list[str], list[Statement], int]:
    """Read a list of damage types, up to the first thing that is no part of it.

    Returns the types, the items that name no type, and the place where the list stops.
    """
    groups: list[list[str]] = [[]]  # Split at semicolons, since "nonmagical" covers one group.
    unused, last = [], start
    amount = ""  # One that comes first, as in "5 to fire and cold", is for each type after it.
    for item in _items(line, start, end):
        if ";" in line[last : item.start()]:
            groups.append([])
            amount = ""
        leading = _AMOUNT_FIRST.match(item[0].removeprefix("of "))
        amount = f" {leading[1]}" if leading else amount
        skipped = item[0].index(leading[0]) + leading.end() if leading else 0
        said = item[0][skipped:]
        shared = "" if re.search(r"\d", said) else amount
        text = _readable_start(word, said, shared)
        if text and item.start() > start and _HAS_OWN_VERB.match(said, len(text)):
            break
        if text:
            groups[-1].append(text + shared)
            last = item.start() + skipped + len(text)
            if line[last : item.end()].strip():
                break
        elif _is_prose(said) or _EXCEPT.match(said):
            break
        else:
            last = item.end()
            if said.strip() not in ("", "object immunities"):
                check_type_name(said, word.names)
                unused.append(Statement("", None, item.start(), item.end()))
    return [name for group in groups for name in _read_group(word, group)], unused, last


def _is_prose(item: str) -> bool:
    """Whether an item of a list is really the rest of the sentence."""
    return len(item.split()) > 3 or bool(re.search(r"\b(?:it|is|has|can|an?|the|with)\b", item))


def _readable_start(word: Several, item: str, amount: str) -> str:
    """As much of the item as names a type: "fire damage" of "fire damage each round"."""
    ends = [found.end() for found in re.finditer(r"[^\s(]+", item)][:7]
    end = next((end for end in reversed(ends) if _read(word, _bare(item[:end]) + amount)), 0)
    text, rest = item[:end], item[end:]
    # In "all conditions" and "cold iron", the word that was read only describes the next one.
    is_bare_group = text in ("all", "any", "all other", "any other", "other")
    goes_on = rest.strip() and not (_EXCEPT.match(rest) or _ONLY_IF.match(rest))
    return "" if (is_bare_group and goes_on) or re.match(r"\siron\b", rest) else text


def _bare(item: str) -> str:
    """An item's damage type and any amount, without words such as "nonmagical" or "damage".

    If no type is left, it is "all". Weapons or attacks in general are less than that, and stay.
    """
    if re.fullmatch(r"(?:all\s|any\s)?(?:weapons|attacks)(?:\s\d+)?", item):
        return item
    left = " ".join(_NO_TYPE.sub("", _NONMAGICAL.sub("", _SOURCE.sub("", item))).split())
    return left if re.search("[a-z]", left) or left == item.strip() else f"all {left}".strip()


def _read_group(word: Several, items: list[str]) -> Iterator[str]:
    """The types in a run of items.

    "Nonmagical" covers each type after it, and "from nonmagical attacks" covers them all.
    """
    is_nonmagical = any(map(_SOURCE.search, items))
    for item in items:
        is_nonmagical = is_nonmagical or bool(_NONMAGICAL.search(item))
        yield from _read(word, f"nonmagical {_bare(item)}" if is_nonmagical else _bare(item))


def _read(word: Several, text: str) -> tuple[str, ...]:
    """The types that the text names for that trait, or () if it cannot be read as any."""
    if text == "all" and word.key == "immune":  # A game without the word gets each type in turn.
        return (text,)
    with suppress(SunderError):
        if text.partition(" ")[0] in _first_words(word):
            return word.read(text)
    return ()


def _first_words(word: Several) -> set[str]:
    return {name.split()[0] for name in (*word.names, *(word.aliases or ()))}
