"""The one line that says what was taken for granted."""

from typing import Any

from sunderkit.parsing.everyday.estimating import Described
from sunderkit.parsing.everyday.naming import Name, NameReader
from sunderkit.parsing.everyday.substances import PLAIN_HEADS
from sunderkit.parsing.everyday.wording import say
from sunderkit.text import capitalized, quote
from sunderkit.vocabulary.names import SUBSTANCES, WITH_A_LOCK, words
from sunderkit.vocabulary.units import distance
from sunderkit.wording import Line


def assumed(found: Described[Any], name: Name, estimated: Name, reader: NameReader) -> str:
    """Word what was taken for granted in getting from a name to a row.

    Args:
        found: The row, and the description that it was chosen or estimated for.
        name: The name as it was typed.
        estimated: That name without the words that the game has rules of its own for.
        reader: The game's name reader, which knows its substances.
    """
    typed = name.parts_about("substance")
    substance = typed[-1].value if typed else found.description.substance.name
    in_game = reader.in_game(substance)
    is_same_family = reader.substance(in_game).family == reader.substance(substance).family
    details = _estimate_details(found, name, estimated) if found.is_estimate else []
    opening = (say.estimate if found.is_estimate else say.taken_as)(
        size=found.description.size,
        build=found.description.build,
        substance=in_game if is_same_family else substance,
        row=found.row.name,
        more="".join(f", {detail}" for detail in details),
    )
    lines = [
        opening,
        *_substance_notes(found, name, estimated, substance, in_game),
        *_unused_word_notes(name, estimated),
    ]
    return "".join(map(str, lines))


def _estimate_details(found: Described[Any], name: Name, estimated: Name) -> list[Line]:
    """The clauses that give an estimate's thickness, its weakness and the row that it follows."""
    thing, row = found.description, found.row
    details = []
    if thing.thicker != 1 or (row.inches and row.scales):
        inches = thing.inches if thing.is_measured else float(f"{float(thing.inches):.2g}")
        details.append(say.thick(feet=distance(inches / 12)))
    if name.parts_about("size", "bigger") != estimated.parts_about("size", "bigger"):
        details.append(say.built_for(size=name.size_from("medium")))
    if found.weakened_by:
        details.append(say.weakened(said=found.weakened_by))
    if not row.scales:
        details.append(say.nearest(row=row.name))
    elif thing.row:
        details.append(say.in_line(row=thing.row.name))
    return details


def _substance_notes(
    found: Described[Any], name: Name, estimated: Name, substance: str, in_game: str
) -> list[Line]:
    """The sentences that say how a substance was taken, such as "Brass counts as iron".

    `substance` is the one that was typed or is usual, and `in_game` is the game's nearest to it.
    """
    typed = name.parts_about("substance")
    typed_word = typed[-1].text.lower() if typed else substance
    notes = []
    is_games_own_word = words(typed_word) == words(in_game) or SUBSTANCES.get(typed_word) == in_game
    if not is_games_own_word and (typed or (found.is_estimate and found.row.scales)):
        notes.append(say.counts_as(said=capitalized(typed_word), substance=in_game))
    is_left_out = typed and not estimated.parts_about("substance")
    if is_left_out and substance in PLAIN_HEADS and found.description.substance.family == "wood":
        notes.append(say.only_its_head(said=capitalized(typed_word)))
    return notes


def _unused_word_notes(name: Name, estimated: Name) -> list[Line]:
    """The sentences that name an unknown noun, and the words that changed no figure."""
    notes = []
    if name.noun and not name.is_known:
        notes.append(say.unknown_noun(noun=name.noun))
    others = (part.text for part in name.parts_about("other", "magic") if part in estimated.parts)
    if unused := [quote(text) for text in others if not WITH_A_LOCK.search(text)]:
        notes.append(say.changed_nothing(said=unused))
    return notes
