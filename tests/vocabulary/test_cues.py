"""A word's `cue` must be in every text that its pattern matches, or it would hide a spelling."""

import gc
from re import _parser  # The standard library has no public way to look inside a pattern.

import pytest

import sunderkit
from sunderkit.vocabulary.word_types import Flag
from sunderkit.vocabulary.words import Word


def can_match_without(pattern, cue):
    """Whether some match might lack the cue. Any doubt counts as yes."""
    return bool(progress_after(_parser.parse(pattern), cue, {""}))


def progress_after(nodes, cue, progress):
    """Follow every path through parsed `nodes`, and drop each path that spells the whole cue.

    Each member of `progress` is the start of the cue that some remaining path ends with.
    """
    for operator, argument in nodes:
        match operator.name:
            case "LITERAL":
                texts = (each + chr(argument) for each in progress)
                progress = {start_of_cue_ending(text, cue) for text in texts} - {cue}
            case "BRANCH":
                progress = set().union(*(progress_after(b, cue, progress) for b in argument[1]))
            case "SUBPATTERN":
                progress = progress_after(argument[-1], cue, progress)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                progress = progress_after_repeat(*argument, cue, progress)
            case "AT" | "ASSERT" | "ASSERT_NOT":
                pass  # These match no characters.
            case _:  # A class of characters, or the like, may interrupt the cue.
                progress = {""} if progress else set()
    return progress


def progress_after_repeat(least, most, nodes, cue, progress):
    for _ in range(least):
        progress = progress_after(nodes, cue, progress)
    # There are only as many kinds of progress as the cue has letters, so more turns add none.
    for _ in range(min(most - least, len(cue))):
        progress = progress | progress_after(nodes, cue, progress)
    return progress


def start_of_cue_ending(text, cue):
    while not cue.startswith(text):
        text = text[1:]
    return text


def words_in_use():
    for rules in ("alacrity", "epic-path", "5e", "pf1", "pf2"):
        game = sunderkit.game(rules)
        yield from game.grammar.words
        yield from game.attack_type.bound_words(game.tables)


def declared_words():
    """Every word that the package has made, so that none escapes by being in no game's lists."""
    return [each for each in gc.get_objects() if issubclass(type(each), Word)]


def test_no_cue_hides_a_spelling():
    in_use = [word for word in words_in_use() if word.cue]
    # A word with choices has its whole pattern only once a game has bound it to its tables.
    labels = {word.label for word in in_use}
    others = [word for word in declared_words() if word.cue and word.label not in labels]
    hiding = [
        (word.label, word.cue, word.spellings)
        for word in (*in_use, *others)
        if can_match_without(word.spellings, word.cue)
    ]
    assert hiding == []


@pytest.mark.parametrize(
    ("spelt", "cue", "hides"),
    [
        ("crit(?:ical)?(?: hit)?", "crit", False),
        ("(?:ignores?|ignoring) hardness", "hardness", False),
        ("interior|internal|indoor", "in", False),
        (r"\d+(?:/\d+)+", "/", False),
        ("crit(?:ical)?", "critical", True),
        ("siege|catapult", "siege", True),
        ("non ?lethal", "nonlethal", True),
        (r"\d+(?:/\d+)*", "/", True),
        ("ar[ck]ane", "arcane", True),
    ],
)
def test_the_check_tells_a_sound_cue_from_one_that_hides_a_spelling(spelt, cue, hides):
    assert can_match_without(Flag("Sample", spelt=spelt).spellings, cue) is hides
