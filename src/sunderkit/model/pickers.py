"""What a page's pickers show for a text, and the text once one of them is changed.

The text is the only state, so a picker can never disagree with it. Pickers go by `Word.id`.
"""

from collections.abc import Sequence
from contextlib import suppress

from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.game import AnyGame
from sunderkit.reading.lifting import found_words, lift
from sunderkit.reading.phrase import Phrase
from sunderkit.reading.words import Values, Word, said_by
from sunderkit.text import checked, plain, quote


def object_pickers(game: AnyGame, text: str) -> dict[str, str]:
    """The value of each picker that is set. Text that cannot be read sets none."""
    with suppress(SunderError):
        phrase = _phrase(game, text)
        return {w.id: w.picked(getattr(phrase, w.key)) for w in said_by(phrase, game.modifiers)}
    return {}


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
    if not checked(text, "object"):
        return game.phrase_type()
    with suppress(SunderError):
        return game.understand(text)[0]
    phrase: Phrase = game.grammar.read(plain(text, "object"))
    return phrase


def attack_pickers(game: AnyGame, text: str) -> dict[str, str]:
    """The same for an attack, which may still lack its dice."""
    shown = {}
    with suppress(SunderError):
        attack = game.attack(text)
        types = [word for word in game.attack_words if word.with_dice and attack.main_type]
        text, shown = attack.phrase, {word.id: attack.main_type for word in types}
    with suppress(SunderError):
        for word, found, _ in found_words(checked(text, "attack"), _lifted(game)):
            values = Values()
            values.record(word, found)
            shown |= {word.id: word.picked(values[word.key])} if word.meaning else {}
    return shown


def pick_for_attack(game: AnyGame, text: str, picker: str, value: str) -> str:
    word, text = _word(game.attack_words, picker), checked(text, "attack")
    wanted = _value(word, value)
    if word.with_dice:
        if not lift(text, _lifted(game)).bare:
            if not wanted:
                return text
            raise InvalidInputError(
                f"Type the dice or a total first, then pick the {word.label.lower()}.",
                word=word.key,
            )
        return game.attack(text).with_type(str(wanted or "")).phrase
    spans = [span for each, _, span in found_words(text, _lifted(game)) if each.key == word.key]
    if not spans and word.id in attack_pickers(game, text):
        # It comes with an entry's name, so the entry is spelt out.
        return pick_for_attack(game, game.attack(text).phrase, picker, value)
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:]
    pieces = (" ".join(piece.split()) for piece in [*text.split(","), word.says(wanted)])
    return ", ".join(filter(None, pieces))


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
