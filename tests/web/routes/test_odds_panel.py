"""A card's odds take every act that the command does, from wherever the job has got to."""

import pytest

import sunderkit
from sunderkit.model.ways import Way
from sunderkit.odds import wording
from sunderkit.scenes import Add, Deadline, Hit, SetAttacker, SetUp, outlook
from sunderkit.web.pages.odds import odds_panel
from sunderkit.web.pages.question import Question

WALL = "castle curtain wall with buttresses, 15 ft thick"


@pytest.mark.parametrize(
    ("rules", "phrase", "acts", "within"),
    [
        ("epic-path", WALL, ["3x +55 siege, every 30min"], "3 days"),
        ("epic-path", "palisade", ["+22 siege, every 1h", "repair 1, every 1d"], "2 days"),
        ("epic-path", "palisade", ["+22 siege, every 1h", "repair 1d6, every 1h"], "2 days"),
        ("pf1", "strong wooden door", ["1d8+6 slashing", "force +5"], "4"),
    ],
)
def test_its_answer_is_the_librarys(screen, rules, phrase, acts, within):
    game = sunderkit.game(rules)
    odds = sunderkit.assess(game.target(phrase), map(game.act, acts), within=within)
    answer = screen.odds(rules=rules, object=phrase, attack=acts, within=within, catalogue=True)
    assert answer.errors == {}
    for line in (wording.headline(odds), *wording.party_working(odds)):
        assert line in answer.text


def test_a_siege_is_charted_by_the_clock(screen):
    html = screen.odds(rules="epic-path", object=WALL, attack="3x +55 siege, every 30min").html
    assert "The chance by time" in html
    assert "Round" not in html


def test_a_way_alone_has_an_answer(screen):
    assert "15% a try" in screen.odds(rules="pf1", object="good wooden door", way="force +0").text


@pytest.mark.parametrize(
    ("form", "field", "index"),
    [
        ({"attack": ["+30 siege", "lockpick +5"]}, "attack", 1),
        ({"attack": "+30 siege, every 1h", "pace": "10min"}, "pace", 0),
    ],
)
def test_a_refusal_stands_by_its_field(screen, form, field, index):
    errors = screen.odds(rules="epic-path", object=WALL, **form).errors
    assert [*errors] == [(field, index)]


@pytest.mark.parametrize(
    ("rules", "phrase", "act", "so_far"),
    [
        ("alacrity", "strong wooden door", "2d10", {"remaining": 9}),
        ("pf1", "strong wooden door", "force +5", {"remaining": 9}),
        ("pf2", "wooden door, good lock", "pick +19", {"successes": 3}),
        ("pf2", "stuck wooden door", "force +3", {"jammed": True}),
    ],
)
def test_the_odds_are_from_here_for_an_act_and_for_another_way(rules, phrase, act, so_far):
    game = sunderkit.game(rules)
    target, act = game.target(phrase), game.act(act)
    ways = [act] if isinstance(act, Way) else []
    odds = sunderkit.assess(target, [act], within=2, ways=ways, **so_far)
    assert odds.chance == sunderkit.time_to_break(target, [act], **so_far).within(2)
    assert odds.chance != sunderkit.assess(target, [act], within=2).chance
    assert [each.chance for each in odds.alternatives] == pytest.approx([odds.chance] * len(ways))


def test_a_called_attack_roll_is_refused_at_its_box(screen):
    answer = screen.odds(rules="5e", object="chain", attack="17 to hit, 11 slashing")
    assert "Give the bonus" in answer.errors["attack", 0]


@pytest.mark.parametrize(
    ("rules", "phrase", "attacks", "way", "so_far"),
    [
        ("pf2", "wooden door, good lock", ["1d8+9 slashing"], "pick +19", {"successes": 3}),
        ("pf2", "wooden door, good lock", ["force +20"], "pick +19", {"successes": 3}),
        ("pf2", "wooden door, good lock", [], "pick +19", {"successes": 3}),
        ("pf2", "stuck wooden door", ["1d8+9 slashing"], "force +3", {"jammed": True}),
        ("pf2", "stuck wooden door", [], "force +3", {"jammed": True}),
        ("alacrity", "strong wooden door", [], "pick 60%", {}),
    ],
)
def test_another_way_starts_from_the_progress_whoever_attacks(
    screen, rules, phrase, attacks, way, so_far
):
    game = sunderkit.game(rules)
    target, acts = game.target(phrase), map(game.act, attacks)
    odds = sunderkit.assess(target, acts, within=2, ways=[game.way(way)], **so_far)
    shown = screen.odds(rules=rules, object=phrase, attack=attacks, way=way, within=2, **so_far)
    assert wording.headline(odds) in shown.text
    assert wording.other_way(odds, odds.alternatives[0]) in shown.text


CREWS = [
    ("alacrity", "strong wooden door, si 60", "2x 2d10", "1d10+3"),
    ("epic-path", "solid iron door", "3x +35 sunder", "+38 sunder, every 2 rounds"),
    ("5e", "iron door, hp 70", "2x +7 to hit, 2d6+4 slashing", "force +2, dc 22"),
    ("pf1", "strong wooden door, hp 30", "2x 1d8+6 slashing", "repair 1d4"),
    ("pf2", "wooden door, good lock", "2x 1d8+8 slashing", "pick +19"),
]


@pytest.mark.parametrize(("rules", "phrase", "first", "second"), CREWS)
def test_it_agrees_with_the_library_as_a_round_starts_and_with_the_card_all_through(
    store, rules, phrase, first, second
):
    crew = [SetAttacker("Ann", first, on=1), SetAttacker("Bob", second, on=1)]
    scene = store.new("S", rules, actions=[Add(phrase), SetUp(1, damage=2), *crew, Deadline(3)])
    thing, acts = scene.object(1), [each.act for each in scene.attackers]
    fresh = sunderkit.assess(thing.target, acts, within=3, remaining=thing.remaining)
    assert odds_panel(scene, thing, Question())["odds"].chance == pytest.approx(fresh.chance)
    chances = set()
    for _ in range(3):
        thing = scene.object(1)
        odds, card = odds_panel(scene, thing, Question())["odds"], outlook(scene, thing)
        assert (odds.chance, odds.mean) == pytest.approx((card.chance, card.mean))
        chances.add(odds.chance)
        scene = store.do("S", Hit(1, "0", by="Ann")).scene
    assert len(chances) == 3


def test_what_is_typed_joins_the_crew_and_is_not_stored(store, screen):
    actions = [Add("strong wooden door"), SetAttacker("Ann", "1d10", on=1), Deadline(9)]
    scene = store.new("S", "alacrity", actions=actions)
    acts = map(scene.game.act, ["1d10", "2d10"])
    odds = sunderkit.assess(scene.object(1).target, acts, within=3)
    assert wording.headline(odds) in screen.odds(1, scene=1, attack="2d10", within=3).text
    assert store.scene(1) == scene


def test_with_nobody_on_it_the_odds_count_the_scenes_attackers(screen, store):
    things = [Add("marble statue", "Statue"), Add("strong wooden door", "Door")]
    crew = [SetAttacker("Ann", "2d10 maul", "Statue"), SetAttacker("Mason", "repair 1", "Statue")]
    store.new("S", "alacrity", actions=[*things, *crew, Deadline(4)])
    game = sunderkit.game("alacrity")
    for typed, acts in [([], ["2d10 maul"]), (["3d10 axe"], ["3d10 axe"])]:
        odds = sunderkit.assess(game.target("strong wooden door"), map(game.act, acts), within=4)
        assert wording.headline(odds) in screen.odds(2, scene=1, attack=typed).text
