"""Which words count as English."""

import pytest

from sunderkit.parsing.everyday.dictionary import is_adjective, is_english


@pytest.mark.parametrize("word", ["rusted", "carved", "bloodied", "barred", "panicked"])
def test_a_participle_is_an_english_adjective(word):
    assert is_english(word)
    assert is_adjective(word)


@pytest.mark.parametrize("word", ["rustted", "lockked", "reinforsed"])
def test_a_misspelt_participle_is_neither(word):
    assert not is_english(word)
    assert not is_adjective(word)
