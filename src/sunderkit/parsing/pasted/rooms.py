"""Telling a room's description from a text about one object, and listing what a room offers."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from sunderkit import limits
from sunderkit.errors import AmbiguousNameError, SunderError
from sunderkit.model.target import Target
from sunderkit.parsing.found import UNNAMED_CREATURE, FoundObject, FoundObjects, Source
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.pasted.cleaning import shortened
from sunderkit.parsing.pasted.wording import say
from sunderkit.parsing.reading import ObjectAttempt, ObjectReading
from sunderkit.text import first_few, listing, quote

_MOST_LISTED = 12


@dataclass(frozen=True)
class Candidate:
    """Something in a room that the GM may add to a scene.

    Attributes:
        number: Its place, from 1. The sure objects come first, then the doubtful, then attackers.
        kind: Whether it is a sure object, one that the GM should check, or an attacker.
        text: An object's strict phrase, or an attacker's "name: attack".
        found: The object, with the words that it came from. An attacker has none.
    """

    number: int
    kind: Literal["object", "doubtful", "attacker"]
    text: str
    found: FoundObject[Target] | None = None

    @property
    def doubt(self) -> str:
        """The sentences that say what to check before adding a doubtful object, or else ""."""
        return " ".join(self.found.doubts) if self.found else ""


def room_in(game: AnyGame, attempt: ObjectAttempt[Target]) -> FoundObjects[Target] | None:
    """What a text has in it, if it is a room's description. `attempt` read it as one object.

    None means that the attempt stands: the text is about one object, or is at fault.

    Raises:
        SunderError: If the text is too long for one object, and is no readable room either.
    """
    text, reading = attempt.text, attempt.reading
    if isinstance(text, str) and len(text) > limits.PASTED:
        return game.objects_in(text)
    if reading and (not reading.is_pasted or reading.phrase.is_alone):
        return None
    with suppress(SunderError):
        room = game.objects_in(text)
        if reading:
            return _room_around(game, reading, room)
        has_several = isinstance(attempt.refusal, AmbiguousNameError)
        if candidates_in(room) and (room.skipped or has_several):
            return room
        if room.creatures and has_several:
            return room
    return None


def _room_around(
    game: AnyGame, reading: ObjectReading[Target], room: FoundObjects[Target]
) -> FoundObjects[Target] | None:
    """The room, if a text that reads as one object has more in it for the GM to check."""
    if room.creatures and not (room.found or room.doubtful):
        # Its figures were read, as there are no others, so the GM may yet call it an object.
        attackers = tuple(each for each in room.creatures if each.attack or room.creatures[1:])
        doubt = Source("check", "", 0, 0, doubt=str(say.may_be_creature()))
        thing = FoundObject(reading.text, reading.value, (doubt,))
        return replace(room, doubtful=(thing,), creatures=attackers)
    if room.doubtful or room.creatures:
        return room
    has_more = room.unused or "\n" in room.text.strip()
    if len(room.found) != 1 or not has_more or game.object_parser.copies(reading.source):
        return None
    # The whole text is about this object, so it is the same here as wherever else it is pasted.
    only = replace(room.found[0], phrase=reading.text, target=reading.value)
    return replace(room, found=(only,))


def candidates_in(room: FoundObjects[Target]) -> list[Candidate]:
    """Everything in a room that may be added to a scene, numbered from 1."""
    listed: list[Candidate] = []
    for each in room.found:
        listed.append(Candidate(len(listed) + 1, "object", each.phrase, each))
    for each in room.doubtful:
        listed.append(Candidate(len(listed) + 1, "doubtful", each.phrase, each))
    for creature in room.creatures:
        if creature.attack:
            name = creature.name.replace(":", "") or UNNAMED_CREATURE
            listed.append(Candidate(len(listed) + 1, "attacker", f"{name}: {creature.attack}"))
    return listed


def left_out(room: FoundObjects[Target]) -> list[str]:
    """Sentences for the figures that give no candidate, and for the creatures with no attack."""
    is_a_creature = str(say.creature())
    lines = [each for each in room.skipped if not each.endswith(is_a_creature)]
    names = [each.name or UNNAMED_CREATURE for each in room.creatures if not each.attack]
    if names := list(dict.fromkeys(names)):
        what = "creatures" if names[1:] else "a creature"
        lines.append(f"Left out as {what}: {listing(first_few(names, _MOST_LISTED))}.")
    return lines


def unused_checks(room: FoundObjects[Target]) -> list[str]:
    """The sentence that quotes each DC that is no object's, if there is one."""
    checks = (each for each in room.unused if not each.creature)
    quoted = list(dict.fromkeys(quote(" ".join(each.words.split())) for each in checks))
    return [f"DCs not used: {', '.join(first_few(quoted, _MOST_LISTED))}."] if quoted else []


def nothing_found(room: FoundObjects[Target]) -> str:
    """What to say of a room that has no candidate."""
    lines = ["No object in the text has all its figures.", *left_out(room)]
    if room.creatures:
        lines.append("To use a creature as an object, type its name and figures, with commas.")
    return " ".join(lines)


def brief_assumptions(room: FoundObjects[Target], target: Target) -> list[str]:
    """An object's assumptions in their short forms, less what `unused_checks` says already."""
    listed = {str(say.unused(said=shortened(each.words))) for each in room.unused}
    briefly = dict(target.brief_forms)
    lines = (briefly.get(each, each) for each in target.assumptions if each not in listed)
    return list(filter(None, lines))


def source_lines(found: FoundObject[Target]) -> list[str]:
    """The line that quotes the words which gave an object's name and each of its figures."""
    quoted = dict.fromkeys(
        f"{_figure_from(each, found.target)} from {quote(' '.join(each.words.split()))}"
        for each in found.sources
        if not each.doubt
    )
    return [f"Took {', '.join(quoted)}."] if quoted else []


def _figure_from(source: Source, target: Target) -> str:
    """The figure that some words gave, such as "HP 24". A name or a trait has only its label."""
    start = f"{source.label} ".lower()
    figures = (each for each in target.figures if each.lower().startswith(start))
    trait = source.label.removesuffix(" to").lower() if start.endswith(" to ") else source.label
    return next((each for each in figures if each[len(start)].isdigit()), trait)


def lines_on_one_object(game: AnyGame, text: str) -> tuple[list[str], list[str]]:
    """For a paste that was read as one object: its `source_lines`, and any warning.

    The warnings are for an unsure reading, which is used as there is no other.
    """
    with suppress(SunderError):
        room = game.objects_in(text)
        things = room.found or room.doubtful
        sources = source_lines(things[0]) if len(things) == 1 else []
        return sources, warnings_if_unsure(room)
    return [], []


def warnings_if_unsure(room: FoundObjects[Target]) -> list[str]:
    """The sentences for a text that is taken as an object, though it has no sure one."""
    if room.found or not (room.doubtful or room.creatures):
        return []
    as_creature = "These figures may be a creature's. They are used, as the text has no others."
    doubts = room.doubtful[0].doubts if room.doubtful else (str(say.may_be_creature()),)
    return [as_creature if each == str(say.may_be_creature()) else each for each in doubts]
