"""A change to a campaign alters nothing else without a word."""

import pytest

from sunderkit import CampaignError, LimitError, SunderError, scenes


@pytest.fixture
def campaigns(store):
    return store.campaigns


def start(campaigns, rules, *entries):
    campaigns.new("K", rules)
    for entry in entries:
        campaigns.set("K", *entry)


@pytest.mark.parametrize(
    "user",
    [
        ("objects", "vault door", "starmetal door"),
        ("objects", "idol", "statue, made of starmetal"),
        ("materials", "moonmetal", "starmetal, si +1"),
    ],
)
def test_a_material_in_use_is_neither_removed_nor_renamed(campaigns, user):
    text = "metal, soak +5, si +20"
    start(campaigns, "alacrity", ("materials", "starmetal", text), user)
    before = campaigns.campaign("K")
    with pytest.raises(CampaignError, match=f'{user[1]}: It builds on "starmetal"'):
        campaigns.unset("K", "materials", "starmetal")
    with pytest.raises(CampaignError, match=user[1]):
        campaigns.set("K", "materials", "skymetal", text, was="starmetal")
    assert campaigns.campaign("K") == before
    campaigns.unset("K", *user[:2])
    assert not campaigns.unset("K", "materials", "starmetal").materials


def test_a_house_attack_in_use_does_not_give_way_to_the_games_weapon(campaigns):
    start(campaigns, "5e", ("attacks", "maul", "5d6 bludgeoning"), ("party", "Bron.usual", "maul"))
    with pytest.raises(CampaignError, match=r"Bron\.usual"):
        campaigns.unset("K", "attacks", "maul")


def test_a_change_to_one_of_the_games_substances_can_be_taken_back(campaigns):
    stone = ("materials", "stone", "stone, soak +2")
    start(campaigns, "alacrity", stone, ("objects", "idol", "stone statue"))
    assert not campaigns.unset("K", *stone[:2]).materials


def test_a_scene_is_offered_what_replaces_the_entry_in_hand(store, campaigns):
    start(campaigns, "alacrity", ("party", "Mira.dagger", "2d10 piercing"))
    store.new("S", "K", actions=[scenes.Add("thin stone wall", "W")])
    campaigns.set("K", "party", "Mira.picks", "pick 60%")
    campaigns.set("K", "party", "Mira.maul", "4d10 bludgeoning")
    assert store.scene("S").offered_party == []
    campaigns.unset("K", "party", "Mira.dagger")
    assert store.scene("S").offered_party == ["maul for Mira in place of dagger"]
    assert store.do("S", scenes.AdoptRulings()).scene.offered_party == []
    assert store.do("S", scenes.Hit("W", "20", by="Mira")).scene.object("W").remaining == 38


@pytest.mark.parametrize(
    ("name", "text", "type_"),
    [
        ("greataxe", "+7 to hit, 1d12+4", "slashing"),
        ("grandfather's warhammer", "1d8+2 + 1d6 fire", "bludgeoning"),
        ("Warhammer of Dawn", "1d8+2", "bludgeoning"),
        ("+1 longsword", "+8 to hit, 1d8+5", "slashing"),
        ("greataxe", "1d12+4 bludgeoning", "bludgeoning"),
        ("axe kick special", "1d4+1", ""),
    ],
)
def test_untyped_dice_take_the_type_of_the_weapon_in_the_name(campaigns, name, text, type_):
    start(campaigns, "5e", ("attacks", name, text))
    game = campaigns.game("K")
    assert game.attack(name).main_type == type_
    assert game.attack(f"{name} + 2d6 cold").main_type == type_
    if "fire" not in text:
        assert game.attack(f"12 {name}").main_type == type_


def test_entries_may_differ_only_in_a_weapons_bonus(store, campaigns):
    plain, magic = ("party", "Bron.longsword", "1d8+4"), ("party", "Bron.+1 longsword", "1d8+5")
    start(campaigns, "5e", plain, magic)
    store.new("S", "K", actions=[scenes.Add("door, hp 99", "D")])
    bron = store.do("S", scenes.SetAttacker("Bron", "+1 longsword")).scene.attacker("Bron")
    assert (bron.in_hand, bron.attack.phrase) == (["+1 longsword"], "1d8+5 slashing")
    outcome = store.do("S", scenes.Hit("D", "14 +1 longsword", by="Bron"))
    assert outcome.scene.object("D").damage == 14


def test_taking_a_ruling_says_that_objects_keep_their_figures(store, campaigns):
    start(campaigns, "5e")
    store.new("S", "K", actions=[scenes.Add("rope"), scenes.Add("door")])
    campaigns.set("K", "rulings", "edition", "2014")
    outcome = store.do("S", scenes.AdoptRulings())
    kept, rope, advice = outcome.entry.working
    assert "keep their figures" in kept
    assert "edit the object" in advice
    assert rope == "Added again now, rope would have AC 11, HP 2, break DC 17."
    assert outcome.scene.object("rope").target.stats["break_dc"] == 20


def test_each_tick_leaves_the_others(campaigns):
    start(campaigns, "alacrity")
    assert campaigns.tick("K", "skips-soak", "acid", False).rulings == {}
    campaigns.tick("K", "skips-soak", "acid", True)
    ticked = campaigns.tick("K", "skips-soak", "force", True).rulings["skips-soak"]
    assert set(ticked) == {"acid", "force"}
    assert campaigns.tick("K", "skips-soak", "acid", False).rulings == {"skips-soak": ("force",)}
    with pytest.raises(SunderError, match="no box"):
        campaigns.tick("K", "halves", "up", True)


def test_a_reordered_party_comes_in_its_new_order(store, campaigns):
    head = 'name = "K"\nrules = "alacrity"\n'
    bron, mira = '[party.Bron]\naxe = "4d10"\n', '[party.Mira]\ndagger = "2d10"\n'
    for members, first in ((bron + mira, "Bron"), (mira + bron, "Mira")):
        campaigns.restore((head + members).encode(), force=True)
        assert store.new(first, "K").attackers[0].name == first


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x = " + "9" * 5_000, "digits"),
        ("objects.x = [0x" + "f" * 9_000 + "]", "digits"),
        ("a." * 20_000 + "a = 1", "parts"),
        ("[" + '"a" . ' * 20_000 + "a]", "parts"),
        ("x = {y = 1, " + "a." * 200_000 + "a = 1}", "parts"),
    ],
    ids=["decimal", "hexadecimal", "key", "heading", "inline key"],
)
def test_a_file_that_would_overwhelm_the_parser_is_refused(campaigns, line, cause):
    with pytest.raises(LimitError, match=f"Line 3 .* {cause}"):
        campaigns.restore(f'name = "B"\nrules = "5e"\n{line}\n'.encode())


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [("pick +9", "pick +9"), ("pick +9, dc 12", "pick +9, dc 12"), ("picks + 2", "pick +9")],
)
def test_a_way_with_its_own_bonus_does_not_add_to_an_entry(campaigns, typed, phrase):
    start(campaigns, "5e", ("attacks", "picks", "pick +7"))
    assert campaigns.game("K").act(typed).phrase == phrase


def test_a_changed_house_attack_is_offered_to_someone_outside_the_party(store, campaigns):
    start(campaigns, "5e", ("attacks", "sun lance", "3d10 fire"))
    store.new("S", "K", actions=[scenes.SetAttacker("Hire", "sun lance")])
    assert store.scene("S").offered_party == []
    campaigns.set("K", "attacks", "sun lance", "1d10 cold")
    assert store.scene("S").offered_party == ["a new sun lance for Hire"]
    assert store.do("S", scenes.AdoptRulings()).scene.attacker("Hire").attack.phrase == "1d10 cold"


def test_a_typed_dc_takes_the_place_of_an_entrys(campaigns):
    start(campaigns, "5e", ("attacks", "picks", "pick +8, dc 10"))
    assert campaigns.game("K").act("picks, dc 30").phrase == "pick +8, dc 30"
