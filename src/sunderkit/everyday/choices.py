"""Changing what an estimate took: by a picker, or by one tap on a word."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from sunderkit.everyday.finding import DESCRIBING, name_of, reader_for
from sunderkit.everyday.naming import Name, NameReader, meanings
from sunderkit.everyday.substances import family_of
from sunderkit.everyday.words import BUILDS, SIZES, ObjectTables
from sunderkit.reading.phrase import Phrase
from sunderkit.reading.words import words_of

P = TypeVar("P", bound=Phrase)

_OFFERED = {
    "size": ("tiny", "small", "medium", "large", "huge"),
    "build": ("flimsy", "sturdy", "reinforced"),
    "substance": ("wooden", "stone", "iron", "glass", "cloth"),
}


class Variant(NamedTuple):
    word: str
    text: str  # The whole phrase with that word.
    is_taken: bool  # The estimate is of that already.


def variants(phrase: Phrase, tables: ObjectTables[Any], substance: str) -> dict[str, list[Variant]]:
    """The phrase with each other size, build and substance. `substance` is the one that it took."""
    reader, lifted = reader_for(tables), with_words_lifted(phrase, tables)
    name = name_of(phrase, reader)
    builds = [each.value for each in name.saying("build")] or [
        name.thing.build if name.thing else ""
    ]
    taken = (name.size_from(name.usual_size), *builds, family_of(substance))
    keys = ["size", "build", phrase.substance_key]

    def written(key: str, word: str) -> str:
        lead = [*(pair for pair in lifted.lead if pair[0] != key), (key, f"{word} ")]
        value: dict[str, Any] = {key: word}
        lead.sort(key=lambda pair: keys.index(pair[0]))
        return str(replace(lifted, lead=tuple(lead), **value))

    return {
        says: [Variant(w, written(key, w), family_of(w) in taken) for w in _OFFERED[says]]
        for says, key in zip(DESCRIBING, keys, strict=True)
    }


def with_words_lifted(phrase: P, tables: ObjectTables[Any]) -> P:
    """The same object, with each word that a picker can change moved out of its name."""
    if not phrase.name:
        return phrase
    reader, phrase = reader_for(tables), phrase.with_lead_in_name()
    name = reader.read(phrase.name)
    lifted = [
        e for e in name.saying(*DESCRIBING, "bigger") if e.span[1] <= name.text.find(name.noun)
    ]
    rest, lead = name.text, []
    values: dict[str, Any] = {}
    for each in lifted:
        start, end = each.span
        rest = rest[:start] + " " * (end - start) + rest[end:]
        key = {"substance": phrase.substance_key, "bigger": "size"}.get(each.says, each.says)
        lead.append((key, f"{each.text} "))
        values[key] = _picked(phrase, key, each.value, name, reader)
    return replace(phrase, name=" ".join(rest.split()).strip(" -,"), lead=tuple(lead), **values)


def _picked(phrase: Phrase, key: str, value: str, name: Name, reader: NameReader) -> str:
    """The picker's own word for the value."""
    if key == phrase.substance_key:
        return reader.in_game(value)
    if value not in (*SIZES, *BUILDS):
        return name.size_from(name.usual_size)
    choices = next(word.choices for word in words_of(type(phrase)) if word.key == key)
    alike = (c for c in choices if any(m.value == value for m in meanings().get((c,), ())))
    return next(alike, value)
