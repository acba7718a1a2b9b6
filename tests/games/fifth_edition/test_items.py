"""Fifth edition's printed equipment and magic items."""

import pytest

import sunderkit

FIFTH = sunderkit.game("5e")


@pytest.mark.parametrize(
    ("target", "attack", "points"),
    [
        ("net", "4 bludgeoning", 0),
        ("net", "4 slashing", 4),
        ("mirror of life trapping", "3 bludgeoning", 6),
        ("soul bag", "9 force", 4),
        ("mummy lord's heart", "9 radiant", 0),
        ("mummy lord's heart", "9 fire", 9),
        ("rolling stone", "9 slashing", 0),
        ("resilient sphere", "90 force", 0),
        ("instant fortress", "30 slashing", 0),
        ("instant fortress", "30 fire", 15),
        ("instant fortress's door", "30 ballista", 30),
        ("instant fortress's roof", "30 bludgeoning, siege", 60),
    ],
)
def test_an_item_has_its_printed_traits(target, attack, points):
    assert not FIFTH.target(target).estimated
    assert sunderkit.hit(FIFTH.target(target), [FIFTH.attack(attack)])[0].points == points


@pytest.mark.parametrize("name", ["mirror", "bag", "web", "roof"])
def test_an_everyday_name_is_not_taken_for_a_magic_item(name):
    assert FIFTH.target(name).estimated


def test_a_magic_bonus_changes_no_figure_and_says_so():
    target = FIFTH.target("+3 warhammer")
    assert target.stats == FIFTH.target("warhammer").stats
    assert target.title == "+3 warhammer"
    assert "Its +3 changes no figure" in str(target)
