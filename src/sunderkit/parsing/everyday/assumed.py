"""The one line that says what was taken for granted."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from sunderkit.parsing.everyday.estimating import Described
from sunderkit.parsing.everyday.naming import Name, NamePart, NameReader
from sunderkit.parsing.everyday.substances import PLAIN_HEADS
from sunderkit.parsing.everyday.wording import say
from sunderkit.text import capitalized, quote
from sunderkit.vocabulary.names import SUBSTANCES, WITH_A_LOCK, words
from sunderkit.vocabulary.units import distance
from sunderkit.wording import Line


def assumed(
    found: Described[Any],
    name: Name,
    estimated: Name,
    reader: NameReader,
    magic_phrasings: Sequence[str] = (),
) -> str:
    """Word what was taken for granted in getting from a name to a row.

    Args:
        found: The row, and the description that it was chosen or estimated for.
        name: The name as it was typed.
        estimated: That name without the words that the game has rules of its own for.
        reader: The game's name reader, which knows its substances.
        magic_phrasings: The game's own ways to say what magic does. "{}" is the rest of the name.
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
        *_two_substance_notes(name, substance, reader),
        *_implied_notes(estimated),
        *_unused_word_notes(name, estimated),
        *_magic_notes(name, estimated, magic_phrasings),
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
        implied = {each.text: each.value for each in name.parts_about("build") if each.is_implied}
        details.append(say.weakened(said=[implied.get(each, each) for each in found.weakened_by]))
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
    typed = [each for each in name.parts_about("substance") if not each.is_implied]
    typed_word = typed[-1].text.lower() if typed else substance
    notes = []
    is_games_own_word = words(typed_word) == words(in_game) or SUBSTANCES.get(typed_word) == in_game
    if not is_games_own_word and (typed or (found.is_estimate and found.row.scales)):
        notes.append(say.counts_as(said=capitalized(typed_word), substance=in_game))
    is_left_out = typed and not estimated.parts_about("substance")
    if is_left_out and substance in PLAIN_HEADS and found.description.substance.family == "wood":
        notes.append(say.only_its_head(said=capitalized(typed_word)))
    return notes


def _two_substance_notes(name: Name, substance: str, reader: NameReader) -> list[Line]:
    """The sentence that says which substance must be broken, if the name has a second one."""
    own = [each.text for each in name.parts_about("substance", "own") if not each.is_implied]
    fittings = (each.text for each in name.parts_about("other") if each.text.startswith("with "))
    others = name.parts_about("second") + [
        each
        for text in fittings
        for each in reader.substances_in(text)
        if own and reader.substance(each.value).family != reader.substance(substance).family
    ]
    if not others:
        return []
    kept = own[-1] if own else substance
    return [say.must_be_broken(kept=kept.lower(), others=[each.text.lower() for each in others])]


def _implied_notes(name: Name) -> list[Line]:
    """A sentence for each word such as "toy", which says what that word did."""
    effects: dict[str, list[str]] = {}
    for part in name.parts:
        if part.is_implied:
            effects.setdefault(part.text, []).append(_effect_of(part))
    return [say.implied(said=word, effects=each) for word, each in effects.items()]


def _effect_of(part: NamePart) -> str:
    """What an implied part makes a thing, such as "smaller" or "sturdy"."""
    if part.category == "scale":
        return str(say.larger() if int(part.value) > 0 else say.smaller())
    if part.category == "thicker":
        return str(say.thicker() if Fraction(part.value) > 1 else say.thinner())
    return (
        str(say.of_substance(substance=part.value)) if part.category == "substance" else part.value
    )


def _magic_notes(name: Name, estimated: Name, phrasings: Sequence[str]) -> list[Line]:
    """The sentence on what magic might change, if the game has no rule for the typed word."""
    parts = [each for each in name.parts_about("magic") if each in estimated.parts]
    if not parts:
        return []
    said, bare = [quote(each.text) for each in parts], name.text_without(parts)
    if offers := [quote(each.format(bare), 80) for each in phrasings]:
        return [say.magic_with_words(said=said, offers=offers)]
    return [say.magic(said=said)]


def _unused_word_notes(name: Name, estimated: Name) -> list[Line]:
    """The sentences that name an unknown noun, and the words that changed no figure."""
    notes = []
    if name.noun and not name.is_known:
        notes.append(say.unknown_noun(noun=name.noun))
    notes += [say.length(said=part.text) for part in name.parts_about("length")]
    notes += [say.load(said=part.text) for part in name.parts_about("load")]
    implying = {part.text for part in name.parts if part.is_implied}
    others = (
        part.text
        for part in name.parts_about("other")
        if part in estimated.parts and part.text not in implying
    )
    if unused := [quote(text) for text in others if not WITH_A_LOCK.search(text)]:
        notes.append(say.changed_nothing(said=unused))
    return notes
