"""Which words of a pasted room are marked, and with what number and caption."""

from sunderkit import game
from sunderkit.web.pages.marking import marked_room


def marks_in(text):
    pieces = marked_room(game("5e").objects_in(text)).pieces
    return [(each.words, mark.number, mark.caption) for each in pieces for mark in each.marks]


def test_words_that_raise_a_doubt_are_marked_once_for_their_object():
    marks = marks_in("The gate has AC 16 and 30 hp. Working it loose is a DC 17 Strength check.")
    assert marks[3:] == [("DC 17 Strength check", 1, "check")]


def test_a_creatures_words_have_its_number_if_it_can_attack():
    marks = marks_in(
        "A wolf (AC 13, 11 hp) sleeps by an urn (AC 11, 3 hp).\n\n### Grubb\n*Large giant*\n\n"
        "**Armor Class** 11\n**Hit Points** 59\n\n"
        "***Maul.*** Melee Weapon Attack: +6 to hit. Hit: 11 (2d6 + 4) bludgeoning damage."
    )
    assert marks[:3] == [("wolf", 0, "creature"), ("AC 13", 0, ""), ("11 hp", 0, "")]
    assert marks[6:] == [
        ("Grubb", 2, "creature"),
        ("Armor Class 11", 2, ""),
        ("Hit Points 59", 2, ""),
    ]
