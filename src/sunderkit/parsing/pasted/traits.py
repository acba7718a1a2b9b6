"""Finding what a text says that an object is immune, resistant or vulnerable to."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from sunderkit.dice.parts import PHYSICAL
from sunderkit.errors import SunderError
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.wording import say
from sunderkit.text import likely_meant
from sunderkit.vocabulary.word_types import Several

_TRAIT = re.compile(
    r"\b(?:(?P<no>not|no|isn't|aren't|loses|ignores?|bypass\w*)\s(?:\w+\s)??)??"
    r"(?P<condition>condition\s)?(?:damage\s)?"
    r"(?:(?P<immune>immun(?:e|ity|ities)|no\sdamage\sfrom)"
    r"|(?P<resistant>resist(?:s|ant|ances?)?|half\sdamage\sfrom)"
    r"|(?P<vulnerable>vulnerab(?:le|ility|ilities)|double\sdamage\sfrom)"
    r"|(?P<weakness>weakness(?:es)?))\b(?P<link>\sto\b|\s?:)?\s?"
)
_KEYS = ("immune", "resistant", "vulnerable", "weakness")
_END = re.compile(r"\.(?:\s|$)|\0|\)|$")
_ITEM = re.compile(r"(?:(?!\s(?:and|or|&)\s)[^,;/])+")
_JOIN = re.compile(r"(?:[\s,;/]|\b(?:and|or)\b|&)*")
_EXCEPT = re.compile(r"\s?\(?(?:except|other\sthan|but|besides)\s(?:for\s)?")
_ONLY_IF = re.compile(r"\s?\(?(?:while|unless|if|until|when|during|as\slong)\b")
_NONMAGICAL = re.compile(r"\bnon-?\s?magic(?:al)?\b")
_SOURCE = re.compile(r"\s(?:from|by)\snon-?\s?magic(?:al)?\s\w+")
_LONGEST_LIST = 300


def traits_in(line: str, words: Mapping[str, Several]) -> Iterator[Statement]:
    """Find the immunities, resistances and weaknesses in a text.

    `line` is in lower case, with a null for each character of a figure. `words` has the game's word
    for each trait that it knows, by key.
    """
    marks = [
        found for found in _TRAIT.finditer(line) if not line.endswith("object ", 0, found.start())
    ]
    for at, mark in enumerate(marks):
        most = min(
            mark.end() + _LONGEST_LIST,
            *(each.start() for each in marks[at + 1 : at + 2]),
            len(line),
        )
        end = next(_END.finditer(line, mark.end(), most)).start()
        word = words.get(next(key for key in _KEYS if mark[key]))
        before = re.search(r"([a-z]+)[ -]$", line[max(0, mark.start() - 20) : mark.start()])
        if word and before and not mark["link"] and (names := _read(word, before[1])):
            yield Statement(word.key, names, mark.start() - len(before[0]), mark.end())
        elif not word or mark["no"] or mark["condition"]:
            stop = re.compile(r";|\n(?=[a-z]+\s)|$").search(line, mark.end(), end)
            yield Statement("", None, mark.start(), stop.start() if stop else end)
        else:
            yield from _listed(line, word, mark, end)


def _listed(line: str, word: Several, mark: re.Match[str], end: int) -> Iterator[Statement]:
    """The statements in the list after a trait's name, as in "immune to fire and poison"."""
    names, unused, last = _read_list(line, word, mark.end(), end)
    if _ONLY_IF.match(line, last, end) or not (names or unused):
        yield Statement("", None, mark.start(), end)
        return
    if not names:
        yield Statement("", (), mark.start(), last)
        return
    if exception := _EXCEPT.match(line, last, end):
        spared = re.findall("[a-z]+", line[exception.end() : end])
        if rest := _all_but(word, names[-1], spared):
            names[-1:] = rest
            last = end if {*spared} <= {*word.names, "and", "or", "damage"} else last
    if re.match(r"\s?\(?(?:that|except|excluding|other|not|made|but not)\b", line[last:end]):
        unused.append(Statement("", None, last, end))
    yield Statement(word.key, tuple(names), mark.start(), last)
    yield from unused


def _read_list(
    line: str, word: Several, start: int, end: int
) -> tuple[list[str], list[Statement], int]:
    """Read a list of damage types, up to the first thing that is no part of it.

    Returns the types, the items that name no type, and the place where the list stops.
    """
    groups: list[list[str]] = [[]]  # Split at semicolons, since "nonmagical" covers one group.
    unused, at, last = [], start, start
    while item := _ITEM.match(line, at, end):
        if text := _readable_start(word, item[0]):
            groups[-1].append(text)
            last = item.start() + len(text)
            if line[last : item.end()].strip():
                break
        elif _is_prose(item[0]):
            break
        else:
            last = item.end()
            if item[0].strip() not in ("", "object immunities"):
                _check_spelling(item[0], word)
                unused.append(Statement("", None, item.start(), item.end()))
        join = _JOIN.match(line, item.end(), end)
        assert join
        at = join.end()
        if ";" in join[0]:
            groups.append([])
    return [name for group in groups for name in _read_group(word, group)], unused, last


def _is_prose(item: str) -> bool:
    """Whether an item of a list is really the rest of the sentence."""
    return len(item.split()) > 3 or bool(re.search(r"\b(?:it|is|has|can|an?|the|with)\b", item))


def _all_but(word: Several, name: str, spared: list[str]) -> list[str]:
    """The types of a group such as "all" or "physical 5", less any that are spared."""
    group, *amount = name.split()
    every = [
        each
        for each in word.choices or word.names
        if each not in ("all", "physical") and " " not in each
    ]
    types = {"all": every, "physical": [*PHYSICAL]}.get(group, [])
    rest = [" ".join([each, *amount]) for each in types if each not in spared]
    return rest if len(rest) < len(types) else []


def _readable_start(word: Several, item: str) -> str:
    """As much of the item as names a type: "fire damage" of "fire damage each round"."""
    ends = [found.end() for found in re.finditer(r"[^\s(]+", item)][:6]
    return next((item[:end] for end in reversed(ends) if _read(word, _bare(item[:end]))), "")


def _bare(item: str) -> str:
    """An item's damage type alone, without words such as "nonmagical", or "all" if none is left."""
    item = _NONMAGICAL.sub("", _SOURCE.sub("", item))
    return " ".join(re.sub(r"\b(?:damage|attacks|weapons|other)\b", "", item).split()) or "all"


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
    with suppress(SunderError):
        if text.split()[0] in _first_words(word):
            return word.read(text)
    return ()


def _first_words(word: Several) -> set[str]:
    return {name.split()[0] for name in (*word.names, *(word.aliases or ()))}


def _check_spelling(item: str, word: Several) -> None:
    """Refuse an item that is a misspelt damage type, since its trait would be lost."""
    first = item.split()[0]
    if not first.endswith("ed"):  # A condition, such as "poisoned".
        for meant in likely_meant(first, word.names)[:1]:
            raise say.near_miss.refusal(said=first, meant=meant)
