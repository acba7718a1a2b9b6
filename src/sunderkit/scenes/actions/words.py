"""Attack words that hold for one swing, such as "advantage, ranged" or a damage type."""

from contextlib import suppress
from dataclasses import fields, replace

from sunderkit import games
from sunderkit.damage.types import LIGHTNING, SHORT_TYPES
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.lexicon import TYPE_NAMES
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.sequence import texts_of_swings
from sunderkit.parsing.swing_text import SwingText
from sunderkit.scanner import Scan, texts_of, tokenize
from sunderkit.text import listing, plain, quote
from sunderkit.vocabulary.words import WHERE_WORDS_ARE_LISTED

_TYPE_WORDS = {*TYPE_NAMES, *SHORT_TYPES, *LIGHTNING}


def set_aside_notice(words: list[str], act: str) -> str:
    """The log's line for words that a swing, a try or a repair could not take."""
    return f"Set aside, as no use to this {act}: {listing(words)}."


class SwingWords:
    """The attack words that were given for one swing, and the means to put them on it.

    There are three sorts: a damage type, qualities such as "advantage", and words that say what
    a typed number is. Those that the swing cannot take are collected in `set_aside`.
    """

    def __init__(self, game: AnyGame, text: str) -> None:
        self.set_aside: list[str] = []
        self._game = game
        words = [word for word in game.attack_words if not word.with_dice]
        read = SwingText(Scan(plain(text, "attack words")), words)
        self._type = self._read_type(" ".join(read.rest.replace(",", " ").split()))
        attack_fields = {each.name for each in fields(game.attack_type)}
        self._defaults = {
            w.key: w.default for w in words if w.key in attack_fields & read.values.keys()
        }
        said = {
            word.key: spelt
            for word in words
            if word.key in read.values and (spelt := word.says(read.values[word.key]))
        }
        self._qualities = [said[key] for key in said if key in attack_fields]
        # The others say what a typed number is, such as points in place of a check.
        self._number_words = [said[key] for key in said if key not in attack_fields]

    def _read_type(self, text: str) -> str:
        """The damage type in the text that the other words left over. Anything else is refused."""
        if not text:
            return ""
        with suppress(SunderError):
            game = games.game(self._game.rules)
            probe = game.attack(f"1 {text}")
            is_type_alone = probe.main_type and not probe.set_aside
            if is_type_alone and probe == game.attack("1").with_type(probe.main_type):
                return probe.main_type
        refusal = InvalidInputError(f"{quote(text)} is not an attack word.")
        raise refusal.with_command_advice(WHERE_WORDS_ARE_LISTED)

    def typed(self, text: str, by: AnyAttack | None) -> AnyAttack:
        """Read a typed attack, with the damage type and the words for what its number is."""
        if self._number_words:
            first, *later = texts_of_swings(plain(text, "attack"))
            text = " then ".join([", ".join([first, *self._number_words]), *later])
        attack = self._game.attack(text, by=by)
        if self._type:
            # A type that only came with a weapon's name gives way, as it does to a typed one.
            if attack.main_type == "" or _TYPE_WORDS.isdisjoint(texts_of(tokenize(text))):
                return attack.with_type(self._type)
            if attack.main_type != self._type:
                self.set_aside.append(self._type)
        return attack

    def rolled(self, usual: AnyAttack) -> AnyAttack:
        """An attacker's own swing, with any damage type in place of their weapon's."""
        self.set_aside += self._number_words
        return usual.with_type(self._type) if self._type else usual

    def qualified(self, attack: AnyAttack) -> AnyAttack:
        """The swing with the qualities, each in place of any value that it had."""
        swing = replace(attack, **self._defaults)
        plain_game = games.game(self._game.rules)  # It takes no weapon's name for a party entry.
        for word in self._qualities:
            try:
                swing = plain_game.attack(f"{swing.phrase}, {word}", by=swing)
            except SunderError as error:
                if error.is_about_meaning:  # The word applies, but raises a question.
                    raise
                self.set_aside.append(word)
        return replace(swing, label=attack.label)
