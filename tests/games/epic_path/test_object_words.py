"""The words for a bearer, a reinforcement, a creature's size and an interior wall."""

import pytest

from sunderkit import SunderError, game
from sunderkit.campaigns import Campaign
from sunderkit.campaigns.game import CampaignGame
from sunderkit.parsing.pickers import pick_for_object

EPIC_PATH = game("epic-path")


def figures(phrase, rules=EPIC_PATH):
    target = rules.target(phrase)
    return target.stats["dc"], target.points


@pytest.mark.parametrize(
    ("phrase", "unattended"),
    [
        ("jailer's shield", (19, 2)),
        ("wielded longsword", (23, 4)),
        ("orc's worn breastplate", (25, 4)),
        ("longsword held by the orc", (23, 4)),
        ("longsword (held)", (23, 4)),
        ("longsword, wielded by the orc", (23, 4)),
        ("chain, held", (23, 4)),
        ("sword in the orc's hand", (23, 4)),
        ("guards' spears", (19, 2)),
        ("his sword", (23, 4)),
        ("sword he is holding", (23, 4)),
        ("sword the guard holds", (23, 4)),
        ("spears the guards carry", (19, 2)),
        ("shield she is carrying", (19, 2)),
        ("shield hanging on his back", (19, 2)),
        ("wizard's staff of power", (19, 2)),
        ("worn amulet", (23, 2)),
        ("cloak worn by the king", (12, 1)),
        ("carried rope", (12, 1)),
        ("captain's longsword, dc +2", (25, 4)),
    ],
)
def test_a_word_for_a_bearer_asks_for_their_defense(phrase, unattended):
    with pytest.raises(SunderError, match='add "defense N"') as refused:
        EPIC_PATH.target(phrase)
    offers = [offer.text for offer in refused.value.offers]
    assert (offers, refused.value.word) == ([f"{phrase}, unattended"], "defense")
    assert figures(f"{phrase}, defense 27")[1] == 1
    assert figures(refused.value.former_reading) == unattended


@pytest.mark.parametrize(
    "phrase",
    [
        "jailer's door",
        "worn rope",
        "worn-out sword",
        "filcher's fork",
        "wizard's crystal ball",
        "door held shut",
        "door the guard holds",
        "bag of holding",
        "statuette holding a sword",
        "crate in the ship's hold",
        "guard's sword lying on the floor",
        "gate held by magic",
        "statue worn by the rain",
        "sword of the king's guard",
    ],
)
def test_such_a_word_on_what_nobody_bears_asks_nothing(phrase):
    assert figures(phrase) == figures(f"{phrase}, unattended")


@pytest.mark.parametrize("clause", ["defense 24", "md 24", "MD 24", "dc 24"])
def test_held_gear_has_its_bearers_defense_and_durability_1(clause):
    shield = EPIC_PATH.target(f"jailer's shield, {clause}")
    assert (shield.kind, shield.stats["dc"], shield.layers) == ("shield", 24, (1,))


def test_a_typed_dc_on_unattended_gear_keeps_its_durability():
    assert figures("jailer's shield, dc 24, unattended") == figures("shield, dc 24") == (24, 2)


def test_bare_gear_is_unattended_and_the_answer_offers_defense():
    assert '"defense N"' in EPIC_PATH.target("longsword").assumed
    assert "defense" not in EPIC_PATH.target("longsword, unattended").assumed
    assert "defense" not in EPIC_PATH.target("statue").assumed


def test_unattended_and_a_defense_contradict_each_other():
    with pytest.raises(SunderError, match="Only an attended") as refused:
        EPIC_PATH.target("unattended longsword, defense 20")
    assert figures(refused.value.former_reading) == (20, 1)


def test_a_picker_or_an_argument_can_give_the_defense():
    assert figures(pick_for_object(EPIC_PATH, "jailer's shield", "bearer-s-defense", "24")) == (
        24,
        1,
    )
    assert EPIC_PATH.build("jailer's shield", defense=24).layers == (1,)
    with pytest.raises(SunderError, match="jailer's shield, unattended"):
        EPIC_PATH.build("jailer's shield")


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("captain's longsword", (30, 4)),
        ("captain's longsword, unattended", (30, 4)),
        ("prize, defense 25", (25, 1)),
        ("guard's spear", (22, 1)),
        ("guard's spear, unattended", (19, 2)),
        ("wielded blade, unattended", (23, 4)),
    ],
)
def test_house_entries_need_no_bearer_and_take_either_clause(phrase, expected):
    objects = {
        "captain's longsword": "longsword, dc 30",
        "prize": "orc's axe, unattended",
        "guard's spear": "spear, defense 22",
        "blade": "longsword",
    }
    house = CampaignGame.of(Campaign("Coast", "epic-path", objects=objects))
    assert figures(phrase, house) == expected


@pytest.mark.parametrize(
    ("phrase", "like"),
    [
        ("adamantine-reinforced sturdy wood door", "sturdy wood door reinforced with adamantine"),
        ("adamantine reinforced sturdy wood door", "sturdy wood door reinforced with adamantine"),
        ("huge old dolemetal-reinforced door", "huge door reinforced with dolemetal"),
        ("door, paramount-alloy-reinforced", "door reinforced with paramount alloy"),
        ("steel-reinforced sturdy wood door", "sturdy wood door reinforced with steel"),
        ("adamantine reinforced iron wall", "reinforced iron wall, made of adamantine"),
        ("iron-reinforced door", "iron-bound wood door"),
        ("ogre-sized sturdy wood door", "large sturdy wood door"),
        ("troll size chest", "large chest"),
        ("halfling door", "small door"),
        ("door for ogres", "large door"),
        ("halfling statue", "statue"),
        ("ogre's door", "large door"),
        ("door for giants", "huge door"),
        ("door built for a giant", "huge door"),
        ("partition wall", "wall, 1 ft thick"),
        ("inside wall", "wall, 1 ft thick"),
        ("brick wall, interior", "brick wall, 1 ft thick"),
        ("chest reinforced with iron", "reinforced chest"),
        ("reinforced iron-bound door", "iron-bound wood door"),
        ("huge ogre-sized door", "huge door"),
        ("interior brick wall", "brick wall, 1 ft thick"),
        ("internal wall", "wall, 1 ft thick"),
        ("interior brick wall, 3 ft thick", "brick wall, 3 ft thick"),
        ("interior door", "door"),
    ],
)
def test_a_word_in_the_name_means_what_its_clause_does(phrase, like):
    assert EPIC_PATH.target(phrase).stats == EPIC_PATH.target(like).stats


@pytest.mark.parametrize(
    "name", ["door", "oak door", "gate", "chest", "wardrobe", "table", "wall", "sturdy wood door"]
)
def test_both_spellings_of_a_reinforcement_agree_and_no_metal_is_below_iron(name):
    for material in EPIC_PATH.tables.hard:
        clause = EPIC_PATH.target(f"{name} reinforced with {material}")
        assert EPIC_PATH.target(f"{material}-reinforced {name}").stats == clause.stats
        assert EPIC_PATH.target(clause.stem).stats == clause.stats
    iron, adamantine = (figures(f"{each}-reinforced {name}") for each in ("iron", "adamantine"))
    assert adamantine == (iron[0] + 2, iron[1] + 2)


def test_the_answer_says_how_thick_an_interior_wall_is_taken_to_be():
    assumed = EPIC_PATH.target("interior brick wall").assumed
    assert "taken as 1 ft thick" in assumed
    assert "changed nothing" not in assumed


@pytest.mark.parametrize(
    "name", ["adamantine-bound door", "door with adamantine bands", "door bound in adamantine"]
)
def test_bands_of_a_special_metal_reinforce(name):
    assert EPIC_PATH.target(name).stats == EPIC_PATH.target("door reinforced with adamantine").stats
