"""What an object phrase comes to when no row of the catalogue will do as it stands."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from sunderkit.errors import UnknownNameError
from sunderkit.parsing.catalogue import Row
from sunderkit.parsing.everyday.assumed import assumed
from sunderkit.parsing.everyday.checking import check_name, check_substance, is_a_word
from sunderkit.parsing.everyday.creatures import with_creature_size
from sunderkit.parsing.everyday.description import Description
from sunderkit.parsing.everyday.estimating import Described, Estimator
from sunderkit.parsing.everyday.naming import Name, NameReader
from sunderkit.parsing.everyday.printed_rows import with_printed_row
from sunderkit.parsing.everyday.wording import say
from sunderkit.parsing.everyday.words import ObjectTables
from sunderkit.parsing.phrase import Phrase
from sunderkit.vocabulary.names import SUBSTANCES, words
from sunderkit.vocabulary.units import read_feet

R = TypeVar("R", bound=Row)

DESCRIBING = ("size", "build", "substance")


def reader_for(tables: ObjectTables[R]) -> NameReader:
    """The name reader for the game that has those tables."""
    return NameReader(tables.objects.has, tables.made_of)


def name_of(phrase: Phrase, reader: NameReader) -> Name:
    """Read a phrase's name, and add the size, build, substance and thickness from its clauses."""
    name, lead_keys = reader.read(phrase.full_name), {key for key, _ in phrase.lead}
    for category, key in zip(DESCRIBING, ("size", "build", phrase.substance_key), strict=True):
        if key not in lead_keys:  # A leading word is in the full name already.
            name = name.given(category, getattr(phrase, key))
    return name.given("measure", "typed" if phrase.thickness else None)


def describe(
    phrase: Phrase,
    tables: ObjectTables[R],
    by_tables: Callable[[Description], R],
    left_to_estimate: Callable[[Name], Name],
) -> tuple[Name, Described[R], str]:
    """Read a phrase as an everyday thing.

    Returns its name in parts, the row that it comes to, and the sentences on what was assumed.
    `by_tables` is the game's function that works out a row from a description. `left_to_estimate`
    takes out of the name the words that the game has its own rules for.
    """
    reader = reader_for(tables)
    name = with_creature_size(name_of(phrase, reader), is_built_for=phrase.size_is_of_users)
    name = with_printed_row(name, reader, tables.objects)
    check_name(phrase, name, reader, tables.objects)
    feet = read_feet(phrase.thickness) if phrase.thickness else None
    estimator = Estimator(tables.objects, reader, by_tables)
    left = left_to_estimate(name)
    found = estimator.describe(left, phrase.kind, feet)
    return name, found, assumed(found, name, left, reader, phrase.magic_phrasings)


def custom_name(phrase: Phrase, tables: ObjectTables[R]) -> tuple[Name, str | None]:
    """Read a custom object's name, and find the game's substance for it if it has one.

    The substance comes from a "made of" clause, or else from a word in the name, or else from
    the usual substance of a known weapon, armour or shield.
    """
    reader = reader_for(tables)
    if meant := tables.objects.one_slip_from(phrase.name, is_a_word):
        refusal = UnknownNameError(say.misspelt_row(name=phrase.name, meant=meant))
        raise refusal.as_slip(phrase.name, [meant])
    name = name_of(phrase, reader)
    typed = getattr(phrase, phrase.substance_key)
    if typed and phrase.substance_key not in dict(phrase.lead):
        return name, typed
    # A custom name may have any word in it, as "Ash's iron box" does. So the plain words for
    # hard substances count first, then other plain words, and common names such as "ash" last.
    named = reader.substances_in(name.text)
    plain = [each for each in named if " ".join(words(each.text)) in (*tables.made_of, *SUBSTANCES)]
    hard = [each for each in plain if reader.substance(each.value).family in SUBSTANCES]
    counted = hard or plain or named
    check_substance(phrase, replace(name, parts=tuple(counted)), reader)
    if counted:
        return name, reader.in_game(counted[0].value)
    if name.thing and name.thing.is_gear:
        return name, reader.in_game(name.thing.substance)
    return name, None
