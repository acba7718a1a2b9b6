"""What an object phrase comes to when no row of the catalogue will do as it stands."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from sunderkit.errors import UnknownNameError
from sunderkit.parsing.catalogue import Row
from sunderkit.parsing.everyday.assumed import assumed
from sunderkit.parsing.everyday.checking import check, check_substance, is_a_word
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
    return NameReader(tables.objects.has, tables.made_of)


def name_of(phrase: Phrase, reader: NameReader) -> Name:
    """Its name, with the words that describe it from outside that."""
    name, led = reader.read(phrase.full_name), {key for key, _ in phrase.lead}
    for says, key in zip(DESCRIBING, ("size", "build", phrase.substance_key), strict=True):
        name = name if key in led else name.given(says, getattr(phrase, key))
    return name.given("measure", "typed" if phrase.thickness else None)


def describe(
    phrase: Phrase,
    tables: ObjectTables[R],
    by_tables: Callable[[Description], R],
    left_to_estimate: Callable[[Name], Name],
) -> tuple[Name, Described[R], str]:
    """What its name says, the row that it comes to, and what was assumed."""
    reader = reader_for(tables)
    name = with_creature_size(name_of(phrase, reader), is_built_for=phrase.size_is_of_users)
    name = with_printed_row(name, reader, tables.objects)
    check(phrase, name, reader, tables.objects)
    feet = read_feet(phrase.thickness) if phrase.thickness else None
    estimator = Estimator(tables.objects, reader, by_tables)
    left = left_to_estimate(name)
    found = estimator.describe(left, phrase.kind, feet)
    return name, found, assumed(found, name, left, reader)


def custom_name(phrase: Phrase, tables: ObjectTables[R]) -> tuple[Name, str | None]:
    """With its substance: that of a substance word, or of a known weapon, armour or shield."""
    reader = reader_for(tables)
    if meant := tables.objects.one_slip_from(phrase.name, is_a_word):
        raise UnknownNameError(say.misspelt_row(name=phrase.name, meant=meant))
    name = name_of(phrase, reader)
    typed = getattr(phrase, phrase.substance_key)
    if typed and phrase.substance_key not in dict(phrase.lead):
        return name, typed
    said = reader.substances_in(name.text)
    # A label may have any word in it, so plain words for hard substances come before the rest.
    own = [e for e in said if " ".join(words(e.text)) in (*tables.made_of, *SUBSTANCES)]
    said = [e for e in own if reader.substance(e.value).family in SUBSTANCES] or own or said
    check_substance(phrase, replace(name, said=tuple(said)), reader)
    if said:
        return name, reader.in_game(said[0].value)
    is_gear = name.thing and name.thing.is_gear
    return name, reader.in_game(name.thing.substance) if name.thing and is_gear else None
