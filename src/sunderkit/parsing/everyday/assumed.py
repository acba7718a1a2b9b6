"""The one line that says what was taken for granted."""

from typing import Any

from sunderkit.parsing.everyday.estimating import Described
from sunderkit.parsing.everyday.naming import Name, NameReader
from sunderkit.parsing.everyday.substances import PLAIN_HEADS
from sunderkit.parsing.everyday.wording import say
from sunderkit.text import capitalized, quote
from sunderkit.vocabulary.names import SUBSTANCES, WITH_A_LOCK, words
from sunderkit.vocabulary.units import distance


def assumed(found: Described[Any], name: Name, estimated: Name, reader: NameReader) -> str:
    """`estimated` is the name without the words that the game has rules of its own for."""
    thing, row = found.description, found.row
    typed = name.saying("substance")[-1:]
    own = typed[0].value if typed else thing.substance.name
    in_game = reader.in_game(own)
    is_kin = reader.substance(in_game).family == reader.substance(own).family
    more = []
    if found.is_estimate:
        if thing.thicker != 1 or (row.inches and row.scales):
            inches = thing.inches if thing.is_measured else float(f"{float(thing.inches):.2g}")
            more.append(say.thick(feet=distance(inches / 12)))
        if name.saying("size", "bigger") != estimated.saying("size", "bigger"):
            more.append(say.built_for(size=name.size_from("medium")))
        if found.weakened_by:
            more.append(say.weakened(said=found.weakened_by))
        if not row.scales:
            more.append(say.nearest(row=row.name))
        elif thing.row:
            more.append(say.in_line(row=thing.row.name))
    lines = [
        (say.estimate if found.is_estimate else say.taken_as)(
            size=thing.size,
            build=thing.build,
            substance=in_game if is_kin else own,
            row=row.name,
            more="".join(f", {each}" for each in more),
        )
    ]
    said = typed[0].text.lower() if typed else own
    is_plain = words(said) == words(in_game) or SUBSTANCES.get(said) == in_game
    if not is_plain and (typed or (found.is_estimate and row.scales)):
        lines.append(say.counts_as(said=capitalized(said), substance=in_game))
    is_left_out = typed and not estimated.saying("substance")
    if is_left_out and own in PLAIN_HEADS and thing.substance.family == "wood":
        lines.append(say.only_its_head(said=capitalized(said)))
    if name.noun and not name.is_known:
        lines.append(say.unknown_noun(noun=name.noun))
    others = (e.text for e in name.saying("other", "magic") if e in estimated.said)
    if unused := [quote(text) for text in others if not WITH_A_LOCK.search(text)]:
        lines.append(say.changed_nothing(said=unused))
    return "".join(map(str, lines))
