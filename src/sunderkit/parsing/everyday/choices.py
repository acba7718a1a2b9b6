"""Getting at the words of a described name, so that a picker can change them."""

from dataclasses import replace
from typing import Any, TypeVar

from sunderkit.parsing.everyday.finding import DESCRIBING, reader_for
from sunderkit.parsing.everyday.naming import Name, NameReader, meanings
from sunderkit.parsing.everyday.words import BUILDS, SIZES, ObjectTables
from sunderkit.parsing.phrase import Phrase
from sunderkit.vocabulary.words import words_of

P = TypeVar("P", bound=Phrase)


def with_words_lifted(phrase: P, tables: ObjectTables[Any]) -> P:
    """The same object, with each word that a picker can change moved out of its name."""
    if not phrase.name:
        return phrase
    reader, phrase = reader_for(tables), phrase.with_lead_in_name()
    name = reader.read(phrase.name)
    lifted = [
        e for e in name.saying(*DESCRIBING, "bigger") if e.span[1] <= name.text.find(name.noun)
    ]
    lead = []
    values: dict[str, Any] = {}
    for each in lifted:
        key = {"substance": phrase.substance_key, "bigger": "size"}.get(each.says, each.says)
        lead.append((key, f"{each.text} "))
        values[key] = _picked(phrase, key, each.value, name, reader)
    return replace(phrase, name=name.text_without(lifted), lead=tuple(lead), **values)


def _picked(phrase: Phrase, key: str, value: str, name: Name, reader: NameReader) -> str:
    """The picker's own word for the value."""
    if key == phrase.substance_key:
        return reader.in_game(value)
    if value not in (*SIZES, *BUILDS):
        return name.size_from(name.usual_size)
    choices = next(word.choices for word in words_of(type(phrase)) if word.key == key)
    alike = (c for c in choices if any(m.value == value for m in meanings().get((c,), ())))
    return next(alike, value)
