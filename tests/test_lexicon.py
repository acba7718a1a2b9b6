import re

import pytest

from sunderkit.lexicon import SPELT_NUMBER, SWING_COUNT, either, number_words, read_number


@pytest.mark.parametrize(
    ("text", "number"),
    [("one", 1), ("seventeen", 17), ("sixty", 60), ("twenty-five", 25), ("ninety nine", 99)],
)
def test_a_number_in_words_is_matched_whole_and_read(text, number):
    assert re.match(SPELT_NUMBER, f"{text} feet")[0] == text
    assert read_number(text) == number


def test_digits_capitals_and_words_for_how_often_are_read():
    assert [read_number(text) for text in ("12", "Two", "thrice")] == [12, 2, 3]


def test_a_range_of_number_words_has_both_ends():
    assert number_words(2, 4) == {"two": 2, "three": 3, "four": 4}


def test_either_prefers_the_longer_word():
    assert re.match(either(["a", "an"]), "an axe")[0] == "an"


@pytest.mark.parametrize(("text", "rest"), [("2x axe", "axe"), ("2 X 1d8", "1d8"), ("2xd6", "d6")])
def test_a_swing_count_leaves_the_attack(text, rest):
    found = SWING_COUNT.match(text)
    assert (found[1], text[found.end() :]) == ("2", rest)


def test_a_word_that_begins_with_x_is_no_swing_count():
    assert SWING_COUNT.match("2 xbow") is None
