"""What a page's pickers show for a text, and the text once one of them is changed.

The text is the only state, so a picker can never disagree with it. Pickers go by `Word.id`.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sunderkit import limits
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.parsing.everyday.choices import with_words_lifted
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.lifting import found_words, lift
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.sequence import has_then, split_at_then
from sunderkit.parsing.strict_text import strict_act
from sunderkit.text import checked, plain, quote
from sunderkit.vocabulary.words import Values, Word, said_by

_COMMON_SIZES = ("tiny", "small", "medium", "large", "huge")
_COMMON_SUBSTANCES = ("wood", "stone", "metal", "iron", "glass", "cloth")


def object_pickers(game: AnyGame, text: str) -> dict[str, str]:
    """The value of each picker that is set. Text that cannot be read sets none."""
    with suppress(SunderError):
        phrase = _phrase(game, text)
        return {w.id: w.picked(getattr(phrase, w.key)) for w in said_by(phrase, game.modifiers)}
    return {}


def one_tap_words(game: AnyGame, text: str) -> dict[Word, list[str]]:
    """For a name that was described: its size, build and substance, each with the usual choices."""
    phrase, target = game.understand(text)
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
    is_listed = game.table.has(phrase.name) and not target.estimated
    return bool(phrase.name) and not (target.custom or target.house or is_listed)


def pick_for_object(game: AnyGame, text: str, picker: str, value: str) -> str:
    """An empty value clears the picker, and any other ticks one that takes none."""
    word = _word(game.modifiers, picker)
    phrase = _phrase(game, text).changed(**{word.key: _value(word, value)})
    if not phrase.name:
        _check_no_word_becomes_the_name(game, phrase)
    return str(phrase)


def _check_no_word_becomes_the_name(game: AnyGame, phrase: Phrase) -> None:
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
    """With the catalogue's own name where there is one, so that figures cannot make it custom."""
    if not text.strip():
        return game.phrase_type()
    with suppress(SunderError):
        phrase, target = game.understand(text)
        is_described = _is_described(game, phrase, target)
        return with_words_lifted(phrase, game.tables) if is_described else phrase
    return game.read_phrase(text)


def attack_pickers(game: AnyGame, text: str) -> dict[str, str]:
    """The same for an attack, which may still lack its dice. Of unlike swings, what all share."""
    first, *later = _by_swing(game, text)
    return {id_: value for id_, value in first.items() if all(e.get(id_) == value for e in later)}


def _by_swing(game: AnyGame, text: str) -> list[dict[str, str]]:
    with suppress(SunderError):
        attack = game.attack(text)
        types = [word.id for word in game.attack_words if word.with_dice]
        runs = zip(_runs(attack), _pieces(attack.phrase), strict=True)
        return [
            dict.fromkeys(types if run.main_type else (), run.main_type) | _words_in(game, piece)
            for run, piece in runs
        ]
    with suppress(SunderError):
        return [_words_in(game, piece) for piece in _pieces(checked(text, "attack"))]
    return [{}]


def _words_in(game: AnyGame, text: str) -> dict[str, str]:
    shown: dict[str, str] = {}
    with suppress(SunderError):
        for word, found, _ in found_words(text, _lifted(game)):
            values = Values()
            values.record(word, found)
            shown |= {word.id: word.picked(values[word.key])} if word.meaning else {}
    return shown


def _runs(attack: AnyAttack) -> tuple[AnyAttack, ...]:
    return (attack, *attack.then)


def _pieces(text: str) -> list[str]:
    return split_at_then(text) if has_then(text) else [text]


def attack_to_pick_in(game: AnyGame, text: str) -> str:
    """The phrase for a pasted line, or else the text, which need not read yet."""
    with suppress(SunderError):
        if (strict := strict_act(game, text)).is_pasted:
            return strict.text
    return checked(text, "attack", limits.PASTED)


def pick_for_attack(game: AnyGame, text: str, picker: str, value: str) -> str:
    """The pick is for every swing."""
    word, text = _word(game.attack_words, picker), attack_to_pick_in(game, text)
    wanted = _value(word, value)
    pick = _pick_type if word.with_dice else _pick_word
    return " then ".join(pick(game, piece, word, wanted) for piece in _pieces(text))


def _pick_type(game: AnyGame, text: str, word: Word, wanted: object) -> str:
    if not lift(text, _lifted(game)).bare:
        if not wanted:
            return text
        raise InvalidInputError(
            f"Type the dice or a total first, then pick the {word.label.lower()}.", word=word.key
        )
    first, *later = (run.with_type(str(wanted or "")) for run in _runs(game.attack(text)))
    return replace(first, then=tuple(later)).phrase


def _pick_word(game: AnyGame, text: str, word: Word, wanted: object) -> str:
    def is_set(text: str) -> bool:
        return any(word.id in shown for shown in _by_swing(game, text))

    pieces = [text]
    if not _spans(game, text, word) and is_set(text):
        # It comes with a name or a shorthand, which is then spelt out.
        pieces = _pieces(game.attack(text).phrase)
    picked = " then ".join(_with_word(game, piece, word, wanted) for piece in pieces)
    if wanted == word.default and is_set(picked):
        raise InvalidInputError(
            f"{word.label} comes with the weapon's name. Take the name out to be rid of it.",
            word=word.key,
        )
    return picked


def _spans(game: AnyGame, text: str, word: Word) -> list[tuple[int, int]]:
    return [span for each, _, span in found_words(text, _lifted(game)) if each.key == word.key]


def _with_word(game: AnyGame, text: str, word: Word, wanted: object) -> str:
    for start, end in sorted(_spans(game, text, word), reverse=True):
        text = text[:start] + text[end:]
    clauses = (" ".join(clause.split()) for clause in [*text.split(","), word.says(wanted)])
    return ", ".join(filter(None, clauses))


def _lifted(game: AnyGame) -> list[Word]:
    return [word for word in game.attack_grammar if not word.with_dice]


def _word(among: Sequence[Word], picker: str) -> Word:
    if word := next((each for each in among if each.id == picker), None):
        return word
    raise InvalidInputError(f"There is no picker {quote(picker)}.")


def _value(word: Word, typed: str) -> object:
    if not checked(typed, word.label):
        return word.default
    values, text = Values(), plain(typed, word.label).lower()
    values.add(word, word.read, text.removesuffix("%").strip() if "%" in word.form else text)
    return values[word.key]
