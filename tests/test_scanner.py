import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sunderkit.scanner import ReadAs, Scan, texts_of, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("2D6+3 Fire", ["2d6", "+", "3", "fire"]),
        ("3xd6", ["3", "x", "d6"]),
        ("4d6kh3,15slashing", ["4d6kh3", ",", "15", "slashing"]),
        ("thieves' tools w/o help", ["thieves'", "tools", "w/o", "help"]),
        ("[[2d6[fire]]]", ["(", "2d6", "[", "fire", "]", ")"]),
    ],
)
def test_a_line_is_split_into_dice_numbers_words_and_marks(text, tokens):
    assert texts_of(tokenize(text)) == tokens


@given(st.text("ad2x0 +-'/[]é.%", max_size=20))
def test_the_spans_cover_every_character_but_the_spaces(text):
    assert "".join(text[each.start : each.end] for each in tokenize(text)) == text.replace(" ", "")


def test_a_pattern_matches_whole_unread_tokens_with_hyphens_as_spaces():
    scan = Scan("1d8-2 Two-Handed (keen) 19.5")
    assert scan.take(re.compile("19"), ReadAs.WORD) == []
    assert scan.take(re.compile("two handed|keen"), ReadAs.SET_ASIDE)
    assert scan.find(re.compile("keen")) == []
    assert scan.typed(scan.unread) == "1d8-2 19.5"


def test_a_part_shares_its_roles_and_a_copy_does_not():
    scan = Scan("14 axe")
    scan.copy().mark(scan.tokens, ReadAs.FILLER)
    scan.part(scan.tokens[1:]).mark(scan.tokens[1:], ReadAs.NAME)
    assert scan.spans() == ((3, 6, ReadAs.NAME),)
