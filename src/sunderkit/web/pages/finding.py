"""What a box of text fetches as it is typed in: matches, figures, and what its pickers show."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from sunderkit import AmbiguousNameError, SunderError, Target, UnknownNameError, limits
from sunderkit.errors import InvalidInputError
from sunderkit.model.pace import paced
from sunderkit.parsing.copies import Copies
from sunderkit.parsing.everyday import things
from sunderkit.parsing.everyday.finding import reader_for
from sunderkit.parsing.everyday.structures import split_part
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.offers import works
from sunderkit.parsing.pace import EVERY, without_pace
from sunderkit.parsing.pasted.rooms import candidates_in, nothing_found, room_in, warnings_if_unsure
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.pickers import (
    attack_pickers,
    attack_to_pick_in,
    object_pickers,
    one_tap_words,
    pick_for_attack,
    pick_for_object,
)
from sunderkit.parsing.reading import ObjectAttempt, ReadAttempt, StrictText
from sunderkit.scanner import ReadAs
from sunderkit.text import checked
from sunderkit.views.weapons import WeaponView, completions
from sunderkit.vocabulary.units import duration, read_span
from sunderkit.vocabulary.words import Word
from sunderkit.web.pages.marking import MarkedRoom, marked_room
from sunderkit.web.pages.queries import Query
from sunderkit.web.pages.rendering import render
from sunderkit.wording import Line

_MOST_LEADING_WORDS = 5
_MOST_WEAPONS = 8
_MOST_THINGS = 6


@dataclass
class BoxQuestion(Query):
    """What a box sends as it is typed in, or as one of its pickers is changed."""

    rules: str = ""
    # "object", "attack", "act" for an attack, way in or repair, or "top" for the screen's top box,
    # which may add copies of an object or a whole room.
    box: str = "object"
    typed: str = ""
    pick: list[str] = field(default_factory=list)  # Each as "picker=value", in the order made.


@dataclass
class Box:
    """A box's text and the state of its pickers, for the page's script."""

    text: str
    pickers: dict[str, str] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)  # Picks left out of the text, and why.
    at_fault: list[str] = field(default_factory=list)  # Pickers whose word spoils the text.


@dataclass
class Findings:
    """What is shown under a box. Each field is a variable of `found.html`."""

    strict: StrictText
    error: SunderError | None = None
    target: Target | None = None
    matches: dict[str, Target] = field(default_factory=dict)  # By the text that gives each.
    weapons: dict[str, WeaponView] = field(default_factory=dict)  # By their text too.
    taps: dict[Word, list[str]] = field(default_factory=dict)  # Choices that take one tap.
    # By its label, a phrase for each of the target's parts. A part has its whole and the others.
    parts: dict[str, str] = field(default_factory=dict)
    room: MarkedRoom | None = None
    warnings: list[str] = field(default_factory=list)  # About the target.
    copies: int = 1  # The number of objects that the text would add.


def found_part(game: AnyGame, asked: BoxQuestion) -> str:
    """The HTML under a box: its text with the picks written in, and its matches or its fault."""
    box, found = findings(game, asked)
    return render("found.html", box=box, is_top=False, **vars(found))


def findings(game: AnyGame, asked: BoxQuestion) -> tuple[Box, Findings]:
    """Write a box's picks into its text, and find what to show under it.

    This runs for each keystroke, so the text is read once, and every part takes that reading.
    """
    is_top = asked.box == "top"
    if is_top and (copies := _copies(game, asked.typed)):
        box, found = _find_copies(game, asked, copies)
        words = game.modifiers
    elif is_top or asked.box == "object":
        box = _with_picks(game, asked, pick_for_object)
        found, words = _find_object(game, box, adds=is_top), game.modifiers
    else:
        is_act = asked.box == "act"
        box = _with_picks(game, asked, _pick_for_act if is_act else pick_for_attack)
        found, words = _find_act(game, box, is_act=is_act), game.attack_words
    box.at_fault = _pickers_of(found.error.word, words, box) if found.error else []
    return box, found


def _with_picks(
    game: AnyGame, asked: BoxQuestion, pick: Callable[[AnyGame, str, str, str], str]
) -> Box:
    """The box once each pick has been written into its text, or refused."""
    box = Box(asked.typed)
    for picker, _, value in (each.partition("=") for each in asked.pick):
        try:
            box.text = pick(game, box.text, picker, value)
        except SunderError as refusal:
            box.refused[picker] = str(refusal)
    return box


def _find_object(game: AnyGame, box: Box, *, adds: bool) -> Findings:
    """Read an object's box, set its pickers, and find what to show under it.

    With `adds`, the box may add several objects of a room at once.
    """
    attempt = game.object_parser.attempt(box.text)
    box.pickers = object_pickers(game, attempt)
    found = Findings(attempt.words or StrictText(box.text))
    found.target, found.matches, found.error = _search(game, attempt)
    if found.target and attempt.reading:
        found.taps = one_tap_words(game, attempt.reading)
        if whole := _whole_of(game, found.target):
            found.matches = {}  # "gate's bar" is whole, and is not on its way to "gate's barn".
            found.parts = {whole.name: whole.name}
        others = (each for each in (whole or found.target).parts if each != found.target.name)
        found.parts |= {halves.part: each for each in others if (halves := split_part(each))}
    if found.error or found.target:
        return _with_any_room(game, attempt, found, adds=adds)
    return found


def _whole_of(game: AnyGame, target: Target) -> Target | None:
    """The thing that the target is a part of, if it is one."""
    if halves := split_part(target.name):
        with suppress(SunderError):
            whole = game.target(halves.whole)
            return whole if target.name in whole.parts else None
    return None


def _with_any_room(
    game: AnyGame, attempt: ObjectAttempt[Target], found: Findings, *, adds: bool
) -> Findings:
    """What to show if the text is a room's description, and otherwise `found` as it is."""
    try:
        room = room_in(game, attempt)
    except SunderError as refusal:
        return replace(found, error=refusal)
    if room is None:
        return found
    marked = marked_room(room)
    # A box that takes one object keeps its figures, and so does a text with nothing else in it.
    if found.target and (not adds or len(candidates_in(room)) == len(room.found) == 1):
        return replace(found, room=marked, warnings=warnings_if_unsure(room))
    if not adds and not (room.found or room.doubtful):
        return Findings(StrictText(attempt.text), InvalidInputError(nothing_found(room)))
    if not candidates_in(room):
        marked = replace(marked, notices=[nothing_found(room)])
    return Findings(StrictText(attempt.text), room=marked)


def _copies(game: AnyGame, text: str) -> Copies | None:
    """The count in a text such as "3 stone idols". A room that starts with a number has none."""
    copies = game.object_parser.copies(text)
    return None if not copies or room_in(game, game.object_parser.attempt(text)) else copies


def _find_copies(game: AnyGame, asked: BoxQuestion, copies: Copies) -> tuple[Box, Findings]:
    """Show one copy of a text such as "3 stone idols". Each text that replaces it has the count."""

    def with_count(text: str) -> str:
        return f"{copies.number}x {text}"

    box = _with_picks(game, replace(asked, typed=copies.text), pick_for_object)
    found = replace(_find_object(game, box, adds=False), room=None)
    box.text = asked.typed if box.text == copies.text else with_count(box.text)
    found.copies = copies.number
    found.matches = {with_count(text): each for text, each in found.matches.items()}
    if found.error:
        found.error.rewrite_offers(with_count)
        found.error.typed = with_count(found.error.typed)
    return box, found


def _find_act(game: AnyGame, box: Box, *, is_act: bool) -> Findings:
    """Read an attack's box, set its pickers, and find what to show under it.

    With `is_act` the box also takes a way in or a repair, and has a picker for the pace.
    """
    read = game.act_parser.act if is_act else game.act_parser.attack
    attempt = ReadAttempt.of(read, box.text)
    box.pickers = attack_pickers(game, attempt)
    if is_act and attempt.reading and (every := attempt.reading.value.every) > 1:
        box.pickers[EVERY.id] = duration(every, game.target_type.round_seconds, exact=True)
    found = Findings(attempt.reading or StrictText(box.text))
    if box.text.strip() and len(box.text) <= limits.TEXT and _may_end_in_half_a_name(attempt):
        found.weapons = _weapon_completions(game, read, box.text)
    if box.text.strip() and not found.weapons:  # A half-typed name is no mistake.
        found.error = attempt.refusal
    return found


def _may_end_in_half_a_name(attempt: ReadAttempt[object]) -> bool:
    """Whether the last word was set aside or is at fault, or a refusal offers nothing better."""
    if attempt.reading:
        return any(span.role is ReadAs.SET_ASIDE for span in attempt.reading.spans[-1:])
    assert attempt.refusal
    cause = attempt.refusal.cause
    return not attempt.refusal.offers or (isinstance(cause, Line) and cause.id == "slip")


def _weapon_completions(
    game: AnyGame, read: Callable[[str], object], text: str
) -> dict[str, WeaponView]:
    """Texts that finish a half-typed weapon's name and that `read` accepts, with each weapon."""
    finished = (each for each in completions(game, text).items() if works(read, each[0]))
    return dict(islice(finished, _MOST_WEAPONS))


def _pick_for_act(game: AnyGame, text: str, picker: str, value: str) -> str:
    """An act's text with one picker changed: an attack's, or the one for its pace."""
    if picker != EVERY.id:
        return pick_for_attack(game, text, picker, value)
    seconds = game.target_type.round_seconds
    every = read_span(value, seconds) if value.strip() else 1
    if every > 1 and not text.strip():
        raise InvalidInputError("Type what they do first, then give its pace.")
    return paced(without_pace(attack_to_pick_in(game, text)), every, seconds)


def _pickers_of(key: str, words: Sequence[Word], box: Box) -> list[str]:
    """Return the pickers to mark for a word at fault: those that are set, or else all."""
    ids = [word.id for word in words if word.key == key]
    return [each for each in ids if each in box.pickers] or ids


def _search(
    game: AnyGame, attempt: ObjectAttempt[Target]
) -> tuple[Target | None, dict[str, Target], SunderError | None]:
    """The object, other matches for its name, and any fault."""
    try:
        matches = _completions(game, attempt.text) if _may_be_half_typed(attempt) else {}
    except SunderError as refusal:
        return None, {}, refusal
    if not attempt.text.strip():
        return None, matches, None
    if not (reading := attempt.reading):
        # A name that is only half typed is no mistake.
        is_unfinished = matches and not _blames_a_clause(attempt.refusal)
        return None, matches, None if is_unfinished else attempt.refusal
    target = reading.value
    if target.estimated and matches and not _has_known_noun(game, reading.phrase):
        return None, matches, None  # "iron port" is on its way to "iron portcullis".
    return target, {text: each for text, each in matches.items() if each.name != target.name}, None


def _may_be_half_typed(attempt: ObjectAttempt[Target]) -> bool:
    """Whether to look for ways to finish the name. A paste is whole as it comes."""
    if attempt.words:
        return not attempt.words.is_pasted
    return len(attempt.text) <= limits.TEXT and "\n" not in attempt.text


def _blames_a_clause(refusal: SunderError | None) -> bool:
    """Whether the fault is in one of the phrase's words, which no other name would mend."""
    is_about_the_name = isinstance(refusal, AmbiguousNameError | UnknownNameError)
    return bool(refusal and refusal.word) and not is_about_the_name


def _has_known_noun(game: AnyGame, phrase: Phrase) -> bool:
    return reader_for(game.tables).read(phrase.full_name).is_known


def _completions(game: AnyGame, typed: str) -> dict[str, Target]:
    """Phrases that finish the name being typed, keeping the words before it and clauses after."""
    name, comma, clauses = checked(typed, "object").partition(",")
    words = name.split()
    for start in range(min(len(words), _MOST_LEADING_WORDS) or 1):
        before, search = words[:start], " ".join(words[start:])
        listed = [row.name for row in game.catalogue_rows.search(search)]
        everyday = things.search(search)[:_MOST_THINGS]
        # Words in front suit "marble statue" better than "marble standard furniture".
        found: dict[str, tuple[str, Target]] = {}
        for each in [*everyday, *listed[:_MOST_THINGS]] if before else [*listed, *everyday]:
            with suppress(SunderError):
                phrase = " ".join([*before, each]) + comma + clauses
                target = game.object_parser.target(phrase)
                # Offer a row after other words only if the game has a rule for those words.
                if not target.custom and not (before and each not in everyday and target.assumed):
                    found.setdefault(target.title, (phrase, target))
        if found:
            return dict(sorted(found.values(), key=lambda pair: pair[1].estimated))
    return {}
