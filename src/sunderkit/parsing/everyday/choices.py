"""Moving the size, build and substance out of a name, so that a picker can change them."""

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
    noun_start = name.text.find(name.noun)
    lifted = [
        each for each in name.parts_about(*DESCRIBING, "bigger") if each.span[1] <= noun_start
    ]
    lead = []
    values: dict[str, Any] = {}
    for each in lifted:
        key = {"substance": phrase.substance_key, "bigger": "size"}.get(
            each.category, each.category
        )
        lead.append((key, f"{each.text} "))
        values[key] = _picker_choice(phrase, key, each.value, name, reader)
    return replace(phrase, name=name.text_without(lifted), lead=tuple(lead), **values)


def _picker_choice(phrase: Phrase, key: str, value: str, name: Name, reader: NameReader) -> str:
    """The choice in the picker for `key` that stands for a value found in the name."""
    if key == phrase.substance_key:
        return reader.in_game(value)
    if value not in (*SIZES, *BUILDS):  # It is a number of sizes, from a word such as "giant".
        return name.size_from(name.usual_size)
    choices = next(word.choices for word in words_of(type(phrase)) if word.key == key)
    alike = (c for c in choices if any(m.value == value for m in meanings().get((c,), ())))
    return next(alike, value)
