"""Entries joined by `then`, and entries that have it in them."""

import pytest

import sunderkit
from sunderkit import SunderError
from sunderkit.scenes import Add, Hit, SetAttacker

PLAIN = sunderkit.game("alacrity")
CLAW, BITE, AXE, MAUL = "2d6 slashing", "1d10 piercing", "4d10 slashing", "3d10+2 bludgeoning"


@pytest.fixture
def enter(store, coast):
    def set_(section, key, text):
        store.campaigns.set(coast, section, key, text)

    set_("attacks", "talon", CLAW)
    set_("attacks", "beak", BITE)
    set_("attacks", "owlbear", "2x talon then beak")
    set_("attacks", "trebuchet", "6d10, every 30min")
    set_("party", "Bron.both", "axe then maul")
    return set_


@pytest.fixture
def bron(enter, store, coast):
    house = store.campaigns.game(coast)
    return house.with_entries(house.party["Bron"])


@pytest.mark.parametrize(
    ("text", "swings"),
    [
        ("axe then maul", [AXE, MAUL]),
        ("both", [AXE, MAUL]),
        ("owlbear", [CLAW, CLAW, BITE]),
        ("2x owlbear then axe", [CLAW, CLAW, BITE, CLAW, CLAW, BITE, AXE]),
        ("both, ignore soak", [f"{AXE}, ignore soak", f"{MAUL}, ignore soak"]),
        ("axe, ignore soak then 9 maul", [f"{AXE}, ignore soak", "9 bludgeoning"]),
        ("14 both", ["14 slashing"]),
    ],
)
def test_names_stand_for_their_swings(bron, text, swings):
    assert bron.act(text).swings == tuple(map(PLAIN.attack, swings))


def test_an_entry_may_repeat_one_of_unlike_swings(enter, store, coast):
    enter("attacks", "pair", "2x owlbear, every 2 rounds")
    once = f"2x {CLAW} then {BITE}"
    expected = PLAIN.attack(f"{once} then {once}, every 2 rounds")
    assert store.campaigns.game(coast).act("pair") == expected


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("beak", "talon then owlbear", "loop"),
        ("odd", "talon then pick 60%", "way in"),
        ("odd", "talon then trebuchet", "different spans"),
        ("odd", "7x owlbear", "number of swings"),
    ],
)
def test_an_entry_that_cannot_be_one_attack_is_refused(enter, key, text, cause):
    with pytest.raises(SunderError, match=cause):
        enter("attacks", key, text)


def test_the_party_uses_it_where_it_is_quickest(bron):
    assert sunderkit.roles(bron, bron.target("cell door"))[0].entry == "both"


@pytest.mark.parametrize(
    ("usual", "total"), [("both", "9"), ("both", "9 both"), ("axe then maul", "9")]
)
def test_totals_in_a_scene_follow_its_swings(enter, store, coast, usual, total):
    actions = [Add("dwarven vault door", "Door"), SetAttacker("Bron", usual, on="Door")]
    scene = store.new("Vault", coast, actions=actions)
    made = [store.do(scene.id, Hit("Door", total, "Bron")).entry.blows for _ in range(2)]
    assert [blow.strike.attack.split(" (")[0] for (blow,) in made] == [
        "9 slashing",
        "9 bludgeoning",
    ]


def test_a_change_to_a_later_entry_in_hand_is_offered_and_not_taken(enter, store, coast):
    scene = store.new("Vault", coast, actions=[SetAttacker("Bron", "axe then maul")])
    enter("party", "Bron.maul", "5d10 bludgeoning")
    scene = store.scene(scene.id)
    assert scene.offered_party == ["a new maul for Bron"]
    assert scene.entries_of(scene.attacker("Bron"))["maul"] == MAUL
