"""What a box of text fetches as it is typed in: matches, figures, and what its pickers show."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from sunderkit import AmbiguousNameError, SunderError, Target, UnknownNameError, limits
from sunderkit.errors import InvalidInputError
from sunderkit.model.pace import paced
from sunderkit.parsing.everyday import things
from sunderkit.parsing.everyday.finding import reader_for
from sunderkit.parsing.game import AnyGame, FoundObjects
from sunderkit.parsing.offers import works
from sunderkit.parsing.pace import EVERY, read_paced
from sunderkit.parsing.pickers import (
    attack_pickers,
    attack_to_pick_in,
    object_pickers,
    one_tap_words,
    pick_for_attack,
    pick_for_object,
)
from sunderkit.parsing.strict_text import (
    StrictText,
    nothing_found,
    several_objects,
    strict_act,
    strict_object,
)
from sunderkit.text import checked
from sunderkit.views.weapons import WeaponView, completions
from sunderkit.vocabulary.units import duration, read_span
from sunderkit.vocabulary.words import Word
from sunderkit.web.pages.queries import Query
from sunderkit.web.pages.rendering import render

_MOST_LEADING_WORDS = 5
_MOST_WEAPONS = 8
_MOST_THINGS = 6


@dataclass
class BoxQuestion(Query):
    rules: str = ""
    box: str = "object"  # Or "attack", or "act", which may also be a way in or a repair.
    adds: str = ""  # If it may be a whole room, with several objects to add.
    typed: str = ""
    pick: list[str] = field(default_factory=list)  # Each as "picker=value", in the order made.


@dataclass
class _Box:
    """What the page's script is told."""

    text: str
    pickers: dict[str, str] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)  # Picks left out of the text, and why.
    at_fault: list[str] = field(default_factory=list)  # Pickers whose word spoils the text.


def found_part(game: AnyGame, asked: BoxQuestion) -> str:
    """The text with its picks written in, what its pickers then show, and its matches or fault."""
    matches: dict[str, Target] = {}
    weapons: dict[str, WeaponView] = {}
    target = error = room = None
    if asked.box == "object":
        box, words = _picked(game, asked, pick_for_object, object_pickers), game.modifiers
        target, matches, error = _search(game, box.text)
        if error:
            room, error = _room(game, box.text, error)
    else:
        is_act, words = asked.box == "act", game.attack_words
        pickers = (_pick_for_act, _act_pickers) if is_act else (pick_for_attack, attack_pickers)
        box = _picked(game, asked, *pickers)
        weapons, error = _check_attack(game, game.act if is_act else game.attack, box.text)
    box.at_fault = _pickers_of(error.word, words, box) if error else []
    taps = one_tap_words(game, box.text) if target else {}
    strict = StrictText(box.text)
    with suppress(SunderError):
        strict = (strict_object if asked.box == "object" else strict_act)(game, box.text)
    found = {"matches": matches, "weapons": weapons, "taps": taps, "room": room, "strict": strict}
    return render("found.html", box=box, target=target, error=error, adds=asked.adds, **found)


def _room(
    game: AnyGame, text: str, fault: SunderError
) -> tuple[FoundObjects[Target] | None, SunderError | None]:
    """The objects to choose from in a text that is not about just one, or else its fault."""
    try:
        room = several_objects(game, text)
    except SunderError as refusal:
        return None, refusal
    if room is None:
        return None, fault
    if not room.found:
        return None, InvalidInputError(" ".join(nothing_found(room.skipped)))
    return room, None


def _picked(
    game: AnyGame,
    asked: BoxQuestion,
    pick: Callable[[AnyGame, str, str, str], str],
    shown: Callable[[AnyGame, str], dict[str, str]],
) -> _Box:
    box = _Box(asked.typed)
    for picker, _, value in (each.partition("=") for each in asked.pick):
        try:
            box.text = pick(game, box.text, picker, value)
        except SunderError as refusal:
            box.refused[picker] = str(refusal)
    box.pickers = shown(game, box.text)
    return box


def _check_attack(
    game: AnyGame, read: Callable[[str], object], text: str
) -> tuple[dict[str, WeaponView], SunderError | None]:
    """Texts that finish a half-typed name, which is no mistake, or else any fault."""
    try:
        if text.strip():
            read(text)
    except SunderError as refusal:
        if refusal.offers or len(text) > limits.TEXT:
            return {}, refusal
        finished = (each for each in completions(game, text).items() if works(read, each[0]))
        weapons = dict(islice(finished, _MOST_WEAPONS))
        return weapons, None if weapons else refusal
    return {}, None


def _pick_for_act(game: AnyGame, text: str, picker: str, value: str) -> str:
    if picker != EVERY.id:
        return pick_for_attack(game, text, picker, value)
    seconds = game.target_type.round_seconds
    every = read_span(value, seconds) if value.strip() else 1
    if every > 1 and not text.strip():
        raise InvalidInputError("Type what they do first, then give its pace.")
    without_pace: list[str] = []
    read_paced(attack_to_pick_in(game, text), seconds, without_pace.append)
    return paced(without_pace[0], every, seconds)


def _act_pickers(game: AnyGame, text: str) -> dict[str, str]:
    shown = attack_pickers(game, text)
    with suppress(SunderError):
        if (every := game.act(text).every) > 1:
            shown[EVERY.id] = duration(every, game.target_type.round_seconds, exact=True)
    return shown


def _pickers_of(key: str, words: Sequence[Word], box: _Box) -> list[str]:
    """Of several pickers for one word, those that are set."""
    ids = [word.id for word in words if word.key == key]
    return [each for each in ids if each in box.pickers] or ids


def _search(
    game: AnyGame, text: str
) -> tuple[Target | None, dict[str, Target], SunderError | None]:
    """The object, other matches for its name, and any fault."""
    matches: dict[str, Target] = {}
    try:
        matches = {} if _is_pasted(game, text) else _completions(game, text)
        target = game.target(text) if text.strip() else None
    except SunderError as refusal:
        # A name that is only half typed is no mistake.
        is_about_the_name = isinstance(refusal, AmbiguousNameError | UnknownNameError)
        is_unfinished = matches and (is_about_the_name or not refusal.word)
        return None, matches, None if is_unfinished else refusal
    if target and target.estimated and matches and not _has_known_noun(game, text):
        return None, matches, None  # As in "iron port".
    others = {key: each for key, each in matches.items() if not target or each.name != target.name}
    return target, others, None


def _is_pasted(game: AnyGame, text: str) -> bool:
    with suppress(SunderError):
        return strict_object(game, text).is_pasted
    return len(text) > limits.TEXT or "\n" in text


def _has_known_noun(game: AnyGame, text: str) -> bool:
    return reader_for(game.tables).read(game.understand(text)[0].full_name).is_known


def _completions(game: AnyGame, typed: str) -> dict[str, Target]:
    """Phrases that finish the name being typed, keeping the words before it and clauses after."""
    name, comma, clauses = checked(typed, "object").partition(",")
    words = name.split()
    for start in range(min(len(words), _MOST_LEADING_WORDS) or 1):
        before, search = words[:start], " ".join(words[start:])
        listed = [row.name for row in game.table.search(search)]
        everyday = things.search(search)[:_MOST_THINGS]
        # Words in front suit "marble statue" better than "marble standard furniture".
        found: dict[str, tuple[str, Target]] = {}
        for each in [*everyday, *listed[:_MOST_THINGS]] if before else [*listed, *everyday]:
            with suppress(SunderError):
                target = game.target(phrase := " ".join([*before, each]) + comma + clauses)
                # Words in front of a row's whole name are for it only if the game has a rule.
                if not target.custom and not (before and each not in everyday and target.assumed):
                    found.setdefault(target.title, (phrase, target))
        if found:
            return dict(sorted(found.values(), key=lambda pair: pair[1].estimated))
    return {}
