from random import Random

import pytest

import sunderkit
from sunderkit import SunderError, hit, time_to_break

GAME = sunderkit.game("epic-path")
SOLIDS = [GAME.tables.solids[name] for name in GAME.tables.special]


@pytest.mark.parametrize(
    ("phrase", "dc", "layers", "needs_sunder"),
    [
        ("Rope (1\u201d thick)", 12, (1,), False),
        ("large Block of Stone (1' cube)", 28, (15,), True),
        ("iron manacles", 23, (3,), True),
        ("benches", 19, (2,), False),
        ("heavy portcullises", 47, (20,), True),
        ("cuprium infused table", 24, (7,), False),
        ("ironwood palisade, 6 ft thick", 65, (80, 16), False),
        ("ironwood shutters", 45, (13,), False),
        ("sturdy wood door shutters", 23, (3,), False),
        ("small mithral steel chest", 25, (1,), True),
        ("huge mithral chain", 33, (1,), True),
        ("titanic mithral chain", 53, (84,), True),
        ("argent rope", 12, (1,), False),
        ("rope reinforced with paramount alloy", 27, (26,), True),
        ("rope reinforced with siegestone", 14, (4,), True),
        ("rope reinforced with gold", 12, (1,), True),
        ("large brick wall, durability 10, 7.5 ft thick", 45, (10, 5), True),
        ("brick wall, 5' 6\" thick", 40, (30, 3), True),
        ("a 2 1/2-foot-thick brick wall", 40, (15,), True),
        ("brick wall (1/2 ft thick)", 40, (3,), True),
        ("wooden planks, 2 in thick", 25, (4,), False),
        ("huge adamantine chain, defense 20", 20, (1,), True),
        ("cloak, magic item, defense 20, durability 3", 20, (3,), False),
        ("adamantine gate, dc 50, durability 9", 50, (9,), True),
        ("hedge, wall, dc 9, durability 10, 10 ft thick, needs sunder", 9, (10, 10), True),
    ],
)
def test_figures_add_up_in_order(phrase, dc, layers, needs_sunder):
    target = GAME.target(phrase)
    assert (target.dc, target.layers, target.needs_sunder) == (dc, layers, needs_sunder)


def test_the_catalogue_is_whole():
    assert len(GAME.catalogue()) == 61


@pytest.mark.parametrize("material", SOLIDS, ids=[each.name for each in SOLIDS])
def test_a_material_goes_on_its_own_substance_and_no_other(material):
    for row in GAME.catalogue_rows:
        phrase = f"{material.name} {row.name}"
        if row.substance != material.applies_to:
            with pytest.raises(SunderError, match="inlaid with"):
                GAME.target(phrase)
        elif material.name == "ironwood":
            assert GAME.target(phrase).dc == GAME.target(row.ironwood_as).dc
        else:
            assert GAME.target(phrase).dc == row.dc + material.dc


def test_arguments_build_what_the_phrase_does():
    built = GAME.build("castle wall", size="huge", material="basalt", ramparts=True, thickness=15)
    assert built == GAME.target("huge basalt castle wall with ramparts, 15 ft thick")


@pytest.mark.parametrize(
    ("phrase", "mention"),
    [
        ("large huge chain", "more than one size"),
        ("gold chain, made of silver", "more than one material"),
        ("rope reinforced with ironwood", "metal or a stone"),
        ("chain, made of adamantne", "adamantine"),
        ("chain, defense 20, dc 30", "attended"),
        ("brick wall, 0 ft thick", "above zero"),
        ("brick wall, -5 ft thick", "not a length"),
        ("brick wall, 3 cubits thick", "ft or in"),
        ("brick wall, 501 ft thick", "101 layers"),
        ("brick wall, shutters", "Only a door"),
        ("war zorble, dc 30", "durability"),
        ("mithrl manacles", '"mithral manacles"'),
        ("gizmo, large, dc 9, durability 3", "before the name"),
        ("natural stone, 10ft", "10ft thick"),
    ],
)
def test_a_bad_phrase_is_refused_with_the_cause(phrase, mention):
    with pytest.raises(SunderError, match=mention):
        GAME.target(phrase)


@pytest.mark.parametrize(
    ("attack", "points"),
    [
        ("25 nat 20", 2),
        ("25 nat 20, no naturals", 1),
        ("+10 nat 20", 3),
        ("+25 take 10", 3),
        ("d20+14+1d1, take 10", 1),
        ("30 with an axe", 2),
        ("30 damage", 0),
        ("30 magic fire, sunder", 0),
        ("2d1+1 points", 3),
    ],
)
def test_attacks_on_dc_25(attack, points):
    assert hit(GAME.target("beam and post wall"), [GAME.attack(attack)])[0].points == points


def test_the_natural_roll_is_the_d20_that_is_kept():
    rope = GAME.target("rope")
    harm = time_to_break(rope, [GAME.attack("2d20kh1+30+1d4")]).harms[0]
    assert harm.chance == pytest.approx(1 - 1 / 400)


@pytest.mark.parametrize(
    "attack",
    [
        "2d20+5",
        "d20*2",
        "28 take 10",
        "+5 area 10 ft",
        "+5 sundre",
        "+15/+10",
        "28 points with an axe",
        "14 x 2",
        "3× +5",
    ],
)
def test_an_unclear_attack_is_refused(attack):
    with pytest.raises(SunderError):
        GAME.attack(attack)


@pytest.mark.parametrize(
    ("phrase", "attack", "result"),
    [
        ("steel chest", "99 sunder", "contents can be taken out"),
        ("tile roof", "99, large", "a Large creature"),
        ("brick wall", "199 siege, area 10 ft", "as large as the 10 ft area"),
        ("dirt", "199", "5-foot cube"),
        ("wooden planks", "99", "planks have a hole"),
        ("bow, weapon, defense 20", "20", "-2"),
        ("wand, magic item, defense 20", "20", "no benefit"),
        ("palanquin, vehicle, dc 20, durability 1", "20", "stops working"),
    ],
)
def test_what_broken_means(phrase, attack, result):
    strike = hit(GAME.target(phrase), [GAME.attack(attack)], Random(0))[0]
    assert strike.breached
    assert result in " ".join(strike.working)


def test_never_says_what_would_work(sunder):
    answer = sunder.prose('odds -r epic-path "cage door" +14')
    assert "Sunder weapon" in answer
    assert "+15 or more" in answer
