"""What a page's pickers show for a text, and the text once one of them is changed.

The text is the only state, so a picker can never disagree with it. Pickers go by `Word.id`.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sunderkit import limits
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.model.target import Target
from sunderkit.parsing.everyday.choices import with_words_lifted
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.reading import ObjectAttempt, ObjectReading, ReadAttempt
from sunderkit.parsing.sequence import texts_of_swings
from sunderkit.parsing.swing_text import SwingText, take_words
from sunderkit.scanner import Scan, span_of
from sunderkit.text import checked, plain, quote
from sunderkit.vocabulary.words import Values, Word, said_by

_COMMON_SIZES = ("tiny", "small", "medium", "large", "huge")
_COMMON_SUBSTANCES = ("wood", "stone", "metal", "iron", "glass", "cloth")


def object_pickers(game: AnyGame, attempt: ObjectAttempt[Target]) -> dict[str, str]:
    """The value of each picker that an object's text sets. Text that cannot be read sets none."""
    with suppress(SunderError):
        if phrase := _phrase_to_pick_in(game, attempt):
            said = said_by(phrase, game.modifiers)
            return {word.id: word.picked(getattr(phrase, word.key)) for word in said}
    return {}


def one_tap_words(game: AnyGame, reading: ObjectReading[Target]) -> dict[Word, list[str]]:
    """For a name that was described: its size, build and substance, each with the usual choices."""
    phrase, target = reading.phrase, reading.value
    if not _is_described(game, phrase, target):
        return {}
    words = {word.key: word for word in game.modifiers}
    own = (name for name in _COMMON_SUBSTANCES if name in game.tables.made_of)
    return {
        words["size"]: [each for each in words["size"].choices if each in _COMMON_SIZES],
        words["build"]: [*words["build"].choices[:3]],
        words[phrase.substance_key]: [*{family_of(name): name for name in own}.values()],
    }


def _is_described(game: AnyGame, phrase: Phrase, target: Target) -> bool:
    """Whether the figures were estimated from the name's words, and are from no row or entry."""
    is_listed = game.catalogue_rows.has(phrase.name) and not target.estimated
    return bool(phrase.name) and not (target.custom or target.house or is_listed)


def pick_for_object(game: AnyGame, text: str, picker: str, value: str) -> str:
    """An object's text with one picker changed.

    An empty value clears the picker. Any other value ticks a picker that is a checkbox.
    """
    word = _word_of_picker(game.modifiers, picker)
    phrase = _phrase(game, text).changed(**{word.key: _picked_value(word, value)})
    if not phrase.name:
        _check_no_word_becomes_the_name(game, phrase)
    return str(phrase)


def _check_no_word_becomes_the_name(game: AnyGame, phrase: Phrase) -> None:
    """Refuse a pick in a nameless phrase if, like "glass", it would be read back as the name."""
    try:
        read_back = _phrase(game, str(phrase))
    except SunderError:
        return  # The box shows this fault itself.
    kept = said_by(read_back, game.modifiers)
    for word, text in said_by(phrase, game.modifiers).items():
        if read_back.name and word not in kept:
            raise InvalidInputError(
                f"Type the object's name first, then pick {quote(text)}: "
                "here it would be read as the name.",
                word=word.key,
            )


def _phrase(game: AnyGame, text: str) -> Phrase:
    """The phrase that a pick changes, or the refusal of text whose words cannot be read."""
    return _phrase_to_pick_in(game, game.object_parser.attempt(text)) or game.read_phrase(text)


def _phrase_to_pick_in(game: AnyGame, attempt: ObjectAttempt[Target]) -> Phrase | None:
    """The phrase that the pickers show. None if the text's words cannot be read.

    It has the catalogue's own name where there is one, so that picked figures cannot make the
    object custom.
    """
    if not attempt.text.strip():
        return game.phrase_type()
    if reading := attempt.reading:
        if not _is_described(game, reading.phrase, reading.value):
            return reading.phrase
        with suppress(SunderError):
            return with_words_lifted(reading.phrase, game.tables)
    return attempt.words.value if attempt.words else None


def attack_pickers(game: AnyGame, attempt: ReadAttempt[object]) -> dict[str, str]:
    """The value of each picker that an attack's text sets, even if it still lacks its dice.

    Where the swings differ, a picker is set only if they all agree on it.
    """
    first, *later = _pickers_by_swing(game, attempt)
    return {
        picker: value
        for picker, value in first.items()
        if all(swing.get(picker) == value for swing in later)
    }


def _pickers_by_swing(game: AnyGame, attempt: ReadAttempt[object]) -> list[dict[str, str]]:
    """The pickers that each part of "A then B" sets. Text that is no attack goes by its words."""
    if attempt.reading and isinstance(attack := attempt.reading.value, Attack):
        types = [word.id for word in game.attack_words if word.with_dice]
        runs = zip(_runs(attack), texts_of_swings(attack.phrase), strict=True)
        return [
            dict.fromkeys(types if run.main_type else (), run.main_type) | _words_in(game, piece)
            for run, piece in runs
        ]
    with suppress(SunderError):
        return [
            _words_in(game, piece) for piece in texts_of_swings(checked(attempt.text, "attack"))
        ]
    return [{}]


def _words_in(game: AnyGame, text: str) -> dict[str, str]:
    """The pickers that the words of one swing's text set, up to the first word at fault."""
    shown: dict[str, str] = {}
    with suppress(SunderError):
        for word, found, _ in take_words(Scan(text), game.attack_grammar):
            values = Values()
            values.record(word, found)
            shown |= {word.id: word.picked(values[word.key])} if word.meaning else {}
    return shown


def _runs(attack: AnyAttack) -> tuple[AnyAttack, ...]:
    """The parts of "A then B", each a run of like swings."""
    return (attack, *attack.then)


def attack_to_pick_in(game: AnyGame, text: str) -> str:
    """The text that a pick changes: a pasted line's phrase, or else the text, readable or not."""
    with suppress(SunderError):
        if (reading := game.read_act(text)).is_pasted:
            return reading.text
    return checked(text, "attack", limits.PASTED)


def pick_for_attack(game: AnyGame, text: str, picker: str, value: str) -> str:
    """An attack's text with one picker changed, in every swing. An empty value clears it."""
    word, text = _word_of_picker(game.attack_words, picker), attack_to_pick_in(game, text)
    wanted = _picked_value(word, value)
    pick = _pick_type if word.with_dice else _pick_word
    return " then ".join(pick(game, piece, word, wanted) for piece in texts_of_swings(text))


def _pick_type(game: AnyGame, text: str, word: Word, wanted: object) -> str:
    """One swing's text with the `wanted` damage type, which needs dice or a total to go on."""
    if not SwingText(Scan(text), game.attack_grammar).rest:
        if not wanted:
            return text
        raise InvalidInputError(
            f"Type the dice or a total first, then pick the {word.label.lower()}.", word=word.key
        )
    first, *later = (run.with_type(str(wanted or "")) for run in _runs(game.attack(text)))
    return replace(first, then=tuple(later)).phrase


def _pick_word(game: AnyGame, text: str, word: Word, wanted: object) -> str:
    """One swing's text with the `wanted` value for a word other than the damage type."""

    def is_set(text: str) -> bool:
        attempt = ReadAttempt.of(game.act_parser.attack, text)
        return any(word.id in shown for shown in _pickers_by_swing(game, attempt))

    pieces = [text]
    if not _spans(game, text, word) and is_set(text):
        # The word comes with a weapon's name or a shorthand. Spell that out, so as to change it.
        pieces = texts_of_swings(game.attack(text).phrase)
    picked = " then ".join(_with_word(game, piece, word, wanted) for piece in pieces)
    if wanted == word.default and is_set(picked):
        raise InvalidInputError(
            f"{word.label} comes with the weapon's name. Take the name out to be rid of it.",
            word=word.key,
        )
    return picked


def _spans(game: AnyGame, text: str, word: Word) -> list[tuple[int, int]]:
    """Each place in the text where the word is written."""
    return [
        span_of(tokens)
        for each, _, tokens in take_words(Scan(text), game.attack_grammar)
        if each.key == word.key
    ]


def _with_word(game: AnyGame, text: str, word: Word, wanted: object) -> str:
    """The text with the word taken out, and written again at the end with the `wanted` value."""
    for start, end in sorted(_spans(game, text, word), reverse=True):
        text = text[:start] + text[end:]
    clauses = (" ".join(clause.split()) for clause in [*text.split(","), word.says(wanted)])
    return ", ".join(filter(None, clauses))


def _word_of_picker(among: Sequence[Word], picker: str) -> Word:
    if word := next((each for each in among if each.id == picker), None):
        return word
    raise InvalidInputError(f"There is no picker {quote(picker)}.")


def _picked_value(word: Word, typed: str) -> object:
    """The word's value for what its picker sent. Nothing gives the word's default."""
    if not checked(typed, word.label):
        return word.default
    values, text = Values(), plain(typed, word.label).lower()
    values.add(word, word.read, text.removesuffix("%").strip() if "%" in word.form else text)
    return values[word.key]
