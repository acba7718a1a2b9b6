"""A pasted room as a box shows it: what may be added, and its text with their words marked."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sunderkit.model.target import Target
from sunderkit.parsing.found import FoundObject, FoundObjects, Source
from sunderkit.parsing.pasted.rooms import (
    Candidate,
    brief_assumptions,
    candidates_in,
    left_out,
    unused_checks,
)
from sunderkit.parsing.pasted.secrecy import names_what_is_concealed, secret_word
from sunderkit.parsing.pasted.wording import say


class Mark(NamedTuple):
    """Some words of the text, and the number of the candidate that they are about, or else 0."""

    number: int
    source: Source

    @property
    def caption(self) -> str:
        """What the words are, such as "break" for that DC. Other figures are plain."""
        if self.source.doubt:
            return "check"
        if self.source.creature:
            return "creature" if self.source.label == "name" else ""
        use, _, figure = self.source.label.rpartition(" ")
        return use if figure == "DC" else ""


class Piece(NamedTuple):
    """A stretch of the text, and the marks over it. Objects that share a figure share a piece."""

    words: str
    marks: list[Mark]
    ending: list[Mark]  # The marks that end with this piece, so are labelled after it.


@dataclass(frozen=True)
class MarkedRoom:
    """What `room.html` shows.

    Attributes:
        candidates: What may be added or chosen.
        secret: The numbers of the objects that the text calls secret.
        notes: By an object's number, what was assumed of it alone.
        shared_notes: What was assumed of several objects, each with their numbers.
        notices: Sentences on what was left out.
        unused: The sentence that lists the unused DCs, if there are any.
        pieces: The whole text, or nothing if no word of it is marked.
    """

    candidates: list[Candidate]
    secret: set[int]
    notes: dict[int, list[str]]
    shared_notes: dict[str, list[int]]
    notices: list[str]
    unused: list[str]
    pieces: list[Piece]


def marked_room(room: FoundObjects[Target]) -> MarkedRoom:
    """Lay out what was found in a room's description, for the GM to check."""
    candidates = candidates_in(room)
    objects = {each.number: each.found for each in candidates if each.found}
    marks = _marks(room, candidates)
    secret = {
        number
        for number, each in objects.items()
        if secret_word(each.phrase) or names_what_is_concealed(each.target.name)
    }
    notes = {number: _notes(room, each) for number, each in objects.items()}
    said_of: dict[str, list[int]] = defaultdict(list)
    for number, lines in notes.items():
        for line in lines:
            said_of[line].append(number)
    shared = {line: numbers for line, numbers in said_of.items() if numbers[1:]}
    return MarkedRoom(
        candidates=candidates,
        secret=secret,
        notes={n: [each for each in lines if each not in shared] for n, lines in notes.items()},
        shared_notes=shared,
        notices=left_out(room),
        unused=unused_checks(room),
        pieces=_pieces(room.text, marks) if marks else [],
    )


def _marks(room: FoundObjects[Target], candidates: list[Candidate]) -> list[Mark]:
    """The marks for each object's words, each creature's, and each unused DC."""
    own = [
        Mark(each.number, source)
        for each in candidates
        if each.found
        for source in each.found.sources
    ]
    attackers = {
        each.text.partition(":")[0]: each.number for each in reversed(candidates) if not each.found
    }
    others = [Mark(attackers.get(each.creature, 0), each) for each in room.unused]
    # Words that raise a doubt are marked only as that.
    in_doubt = {mark.source.start for mark in own if mark.source.doubt and mark.source.words}
    marks = [
        mark for mark in own + others if mark.source.doubt or mark.source.start not in in_doubt
    ]
    return [mark for mark in marks if mark.source.words]


def _notes(room: FoundObjects[Target], found: FoundObject[Target]) -> list[str]:
    """What was assumed of an object. The marked text shows what was set aside, so that goes."""
    set_aside = str(say.set_aside(said="", more="")).removesuffix(".")
    lines = brief_assumptions(room, found.target)
    has_marks = any(source.words for source in found.sources)
    return [each for each in lines if not (has_marks and each.startswith(set_aside))]


def _pieces(text: str, marks: list[Mark]) -> list[Piece]:
    """Cut the text wherever a mark starts or ends."""
    starting: dict[int, list[Mark]] = defaultdict(list)
    for mark in marks:
        starting[mark.source.start].append(mark)
    cuts = sorted({0, len(text), *starting, *(mark.source.end for mark in marks)})
    pieces = []
    over: list[Mark] = []
    for start, end in pairwise(cuts):
        over = [mark for mark in (*over, *starting[start]) if mark.source.end > start]
        ending = [mark for mark in over if mark.source.end == end]
        pieces.append(Piece(text[start:end], over, ending))
    return pieces
